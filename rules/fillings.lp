% The ways to meet one tally. Techniques ask for a line by lay_out(Line).
%
% A Filling is a list of spans with water between them: then(Last,then(Earlier,...,none)).
% A span of two or more is a whole ship; a lone cell is a submarine or part of a crossing ship.
%
% Yields  few_ways(Line)   its tally can be met in few enough ways to go through
%         filling(Line,F)  piece(F,Span)  fills(F,Cell)  skips(F,Cell)
%         usable(F)        the ships left can make it

#include "choices.lp".
#defined lay_out/1.

% ways(N,K,W): K of N cells can be picked in W ways, where that is not too many to go through.
ways(Need+Spare,0,1) :- needs(Line,Need), spares(Line,Spare).
ways(N,K+1,W*(N-K)/(K+1)) :- ways(N,K,W), 2*K < N, W*(N-K)/(K+1) <= 300.
few_ways(Line) :-
    needs(Line,Need), spares(Line,Spare), Need > 0, Spare > 0, ways(Need+Spare,(Need;Spare),_).

% Within a supposition, the fillings of a line that needs one cell say too little for their cost.
worth_listing(Line) :- few_ways(Line), needs(Line,Need), Need > leeway.

% makes(Berth,Span): a ship at Berth shows in the span's line as just that span.
makes(B,B) :- lay_out(Line), along(B,Line).
makes(B,span(1,Line,I)) :-
    lay_out(Line), at(Line,I,Cell), covers(B,Cell), not along(B,Line).
made(S)    :- makes(B,S), open(B).
may_lay(S) :- makes(_,S).

% laid(Line,I,N,F): F puts N ship cells before place I, where a new span may begin.
% Finished ships are passed over like water.
may_skip(Line,I) :- lay_out(Line), at(Line,I,Cell), not known(ship(Cell)).
may_skip(Line,I) :- lay_out(Line), at(Line,I,Cell), moored(Cell).
owed(Line,Tally-N) :-
    tally(Line,Tally), lay_out(Line), N = #count { Cell : in(Cell,Line), moored(Cell) }.
ahead(Line,I,N) :-
    lay_out(Line), at(Line,I,_),
    N = #count { J : at(Line,J,Cell), J >= I, not known(water(Cell)), not moored(Cell) }.

laid(Line,1,0,none) :- lay_out(Line).
laid(Line,I+1,N,F) :-
    laid(Line,I,N,F), may_skip(Line,I), owed(Line,Owed), ahead(Line,I+1,More), N+More >= Owed.
laid(Line,I+K+1,N+K,then(span(K,Line,I),F)) :-
    laid(Line,I,N,F), may_lay(span(K,Line,I)), may_skip(Line,I+K), owed(Line,Owed), N+K <= Owed.
laid_out(Line,F) :- laid(Line,I,Owed,F), owed(Line,Owed), not at(Line,I+1,_).

tail(F,F)    :- laid_out(_,F).
tail(F,Rest) :- tail(F,then(_,Rest)).
piece(F,S)   :- tail(F,then(S,_)).

% It takes more ships of one length than are left.
takes(F,K,N) :- piece(F,span(K,_,_)), K > 1, N = #count { I : piece(F,span(K,_,I)) }.
filling(Line,F) :- laid_out(Line,F), N <= Left : takes(F,K,N), left(K,Left).

fills(F,Cell) :- filling(_,F), piece(F,span(K,Line,I)), at(Line,I..I+K-1,Cell).
skips(F,Cell) :- filling(Line,F), in(Cell,Line), blank(Cell), not fills(F,Cell).

lies_in(F,Line) :- weigh(F), filling(Line,F).
puts(F,Cell) :- weigh(F), fills(F,Cell), blank(Cell).
wets(F,Cell) :- weigh(F), skips(F,Cell).
wets(F,Cell) :-
    weigh(F), fills(F,(R,C)), Cell = ((R-1;R+1),(C-1;C+1)), blank(Cell).

void(F) :- filling(_,F), piece(F,S), not made(S).
void(F) :- skips(F,Cell), ship(Cell).
void(F) :- filling(Line,F), takes(F,K,N), used_elsewhere(Line,K,N).
used_elsewhere(Line,K,N) :-
    lay_out(Line), left(K,Left), K > 1, N = 2..Left,
    Left-N < #count { B : length(B,K), found(B), not along(B,Line) }.

% Its lone cells may need more submarines than are left.
crossed(S) :- makes(B,S), S = span(1,_,_), along(B,_), open(B).
void(F) :-
    filling(Line,F), left(1,Left), piece(F,span(1,_,_)),
    Left < #count { I : piece(F,span(1,Line,I)), not crossed(span(1,Line,I)) }.

usable(F) :- filling(_,F), not void(F).

choice(line(Line),1) :- lay_out(Line).
holds(line(Line))    :- lay_out(Line).
option(line(Line),F) :- filling(Line,F).
