% The board and the position on it. With runs.lp and berths.lp, this is the vocabulary in which
% every technique is written; docs/rules.md lists its words.
%
% A Cell is (Row,Col), from 1. A Line is row(Row) or col(Col).
% A Span is span(Length,Line,I): Length cells of Line from place I. Submarines lie in rows.
% A Fact is ship(Cell), water(Cell) or out(Span).
%
% Reads   size(Rows,Cols)  ships(Length,Count)  tally(Line,N)  given(Cell,Piece)
%         known(Fact)      the position

#defined tally/2. #defined given/2. #defined known/1.

% -- Geometry --
cell((R,C)) :- size(H,W), R = 1..H, C = 1..W.
axis(row(1..H),row) :- size(H,_).
axis(col(1..W),col) :- size(_,W).
line(Line) :- axis(Line,_).
in((R,C),(row(R);col(C))) :- cell((R,C)).
beside(row(R),row(R-1;R+1)) :- line(row(R)).
beside(col(C),col(C-1;C+1)) :- line(col(C)).

% at(Line,I,Cell): Cell is place I of Line. Just beyond each end lies a cell of water.
at(row(R),C,(R,C)) :- size(H,W), R = 1..H, C = 0..W+1.
at(col(C),R,(R,C)) :- size(H,W), R = 0..H+1, C = 1..W.
known(water((1..H,(0;W+1)))) :- size(H,W).
known(water(((0;H+1),1..W))) :- size(H,W).

% -- The position --
known(water(Cell)) :- given(Cell,water).
known(ship(Cell))  :- given(Cell,Piece), Piece != water.

ship(Cell)  :- known(ship(Cell)).
water(Cell) :- known(water(Cell)).
blank(Cell) :- cell(Cell), not known(ship(Cell)), not known(water(Cell)).

% Of the blank cells of Line, needs(Line,N) are ship and spares(Line,N) are water.
needs(Line,Tally-N) :- tally(Line,Tally), N = #count { Cell : known(ship(Cell)), in(Cell,Line) }.
spares(Line,N-Need) :- needs(Line,Need), N = #count { Cell : in(Cell,Line), blank(Cell) }.
