% The board and the position on it: the words that every technique uses.
%
% A Cell is (Row,Col), from 1. A Line is row(Row) or col(Col).
% A Fact is ship(Cell), water(Cell) or out(Berth).
%
% Reads   size(Rows,Cols)  ships(Length,Count)  tally(Line,N)  given(Cell,Piece)
%         known(Fact)      the position
%         fixed(Fact)      the part of it that never changes while this grounding is in use
%         was(Fact)        a snapshot of it, which says where costly rules are worth grounding
%
% Every technique yields deduce(Fact,Why) or deduce(impossible,Why). Why names the technique and
% its subject. What it has to list for a reader, it yields as evidence(Subject,Item).

#defined tally/2. #defined given/2. #defined known/1. #defined fixed/1. #defined was/1.
#defined evidence/2.

% A step lists no more alternatives than this. A longer list is search.
#const alternatives = 8.

% -- Geometry --
cell((R,C)) :- size(H,W), R = 1..H, C = 1..W.
span(row(R),W) :- size(H,W), R = 1..H.
span(col(C),H) :- size(H,W), C = 1..W.
axis(row(R),row) :- span(row(R),_).
axis(col(C),col) :- span(col(C),_).

% at(Line,I,Cell): Cell is place I of Line. A frame of water runs round the board.
at(row(R),C,(R,C)) :- size(H,W), R = 0..H+1, C = 0..W+1.
at(col(C),R,(R,C)) :- size(H,W), R = 0..H+1, C = 0..W+1.
fixed(water(Cell)) :- at(row(_),_,Cell), not cell(Cell).

beside(row(R),row(R-1;R+1)) :- span(row(R),_).
beside(col(C),col(C-1;C+1)) :- span(col(C),_).

% -- The position --
fixed(water(Cell)) :- given(Cell,water).
fixed(ship(Cell))  :- given(Cell,Piece), Piece != water.

water(Cell) :- fixed(water(Cell)).
water(Cell) :- known(water(Cell)).
ship(Cell)  :- fixed(ship(Cell)).
ship(Cell)  :- known(ship(Cell)).

% Rules count over the cells that are not fixed water, and conclude only about those in play.
usable(Cell)  :- cell(Cell), not fixed(water(Cell)).
in_play(Cell) :- usable(Cell), not fixed(ship(Cell)).
in(Cell,Line) :- usable(Cell), at(Line,_,Cell).
slot(Line,I,Cell) :- usable(Cell), at(Line,I,Cell).

% gaps(Line,N): N of the usable cells of Line are water in the end.
gaps(Line,Usable-Tally) :- tally(Line,Tally), Usable = #count { Cell : in(Cell,Line) }.

% -- The snapshot --
was_ship(Cell)  :- fixed(ship(Cell)).
was_ship(Cell)  :- was(ship(Cell)).
was_blank(Cell) :- in_play(Cell), not was(ship(Cell)), not was(water(Cell)).
had_blanks(Line,N) :- span(Line,_), N = #count { Cell : in(Cell,Line), was_blank(Cell) }.
had_need(Line,Tally-N) :- tally(Line,Tally), N = #count { Cell : in(Cell,Line), was_ship(Cell) }.

% A rule file that was grounded too narrowly for the position says so, and is grounded anew.
#defined outgrown/0.

% A rule that leans on the snapshot asks that it still holds, so it is sound in any position.
still(Line) :-
    span(Line,_),
    ship(Cell) : in(Cell,Line), was(ship(Cell));
    water(Cell) : in(Cell,Line), was(water(Cell)).
