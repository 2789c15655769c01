% Where the unfinished ships can lie.
%
% A Berth is a span that covers no water, touches no other ship cell, suits the given pieces,
% keeps within every tally, and has not been struck out.
%
% Yields  berth(B)  length(B,K)  along(B,Line)  covers(B,Cell)
%         touches(B,Cell)  a ship there would touch this blank cell
%         open(B)          nothing that is being supposed rules it out
%         found(B)         what is being supposed makes it a finished ship

#include "runs.lp".
#defined closed/1. #defined found/1.

% -- Berths grow along a line, a cell at a time, counting the blank cells that they take --
crowded(Side,I-1..I+1) :- known(ship(Cell)), at(Line,I,Cell), beside(Line,Side).
spent(Cell) :- needs(Line,N), N <= 0, in(Cell,Line).
clear(Line,I,1) :- blank(Cell), not spent(Cell), at(Line,I,Cell), not crowded(Line,I).
clear(Line,I,0) :- known(ship(Cell)), not moored(Cell), at(Line,I,Cell), not crowded(Line,I).

stretch(span(1,Line,I),New) :- clear(Line,I,New), at(Line,I-1,Before), not known(ship(Before)).
stretch(span(K+1,Line,I),New+More) :-
    stretch(span(K,Line,I),New), longest_left(M), K < M, clear(Line,I+K,More),
    not needs(Line,New+More-1).

site(span(K,Line,I)) :-
    stretch(span(K,Line,I),_), left(K,_), at(Line,I+K,After), not known(ship(After)).

suits(span(1,row(R),C),(R,C))     :- given((R,C),submarine).
suits(span(K,row(R),C),(R,C))     :- given((R,C),left),   left(K,_), K > 1.
suits(span(K,row(R),C-K+1),(R,C)) :- given((R,C),right),  left(K,_), K > 1.
suits(span(K,col(C),R),(R,C))     :- given((R,C),top),    left(K,_), K > 1.
suits(span(K,col(C),R-K+1),(R,C)) :- given((R,C),bottom), left(K,_), K > 1.
suits(span(K,Line,I-J),Cell)      :-
    given(Cell,middle), not moored(Cell), at(Line,I,Cell), left(K,_), J = 1..K-2.

unfit(span(1,col(C),R)) :- site(span(1,col(C),R)).
unfit(span(K,Line,I-J)) :-
    given(Cell,Piece), Piece != water, Piece != ship, not moored(Cell),
    at(Line,I,Cell), left(K,_), J = 0..K-1, not suits(span(K,Line,I-J),Cell).

berth(B) :- site(B), not unfit(B), not known(out(B)).
open(B)  :- berth(B), not closed(B).

length(span(K,Line,I),K)    :- berth(span(K,Line,I)).
along(span(K,Line,I),Line)  :- berth(span(K,Line,I)), K > 1.
covers(span(K,Line,I),Cell) :- berth(span(K,Line,I)), at(Line,I..I+K-1,Cell).

touches(span(K,Line,I),Cell) :- berth(span(K,Line,I)), at(Line,(I-1;I+K),Cell), blank(Cell).
touches(span(K,Line,I),Cell) :-
    berth(span(K,Line,I)), beside(Line,Side), at(Side,I-1..I+K,Cell), blank(Cell).
