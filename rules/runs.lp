% Runs of ship cells, and the ships that they finish.
%
% Yields  run(Span)        every cell of it is ship, and the cells just beyond it are not
%         end(Run,Cell)    Cell lies just beyond an end; a lone cell has four ends
%         finished(Run)    water lies at every end, so it is a whole ship
%         moored(Cell)     Cell is part of a finished ship
%         stray(Cell)      Cell is ship, and part of no finished one
%         pending(Cell)    Cell is stray or blank
%         left(Length,N)   N ships of this length, one or more, are unfinished

#include "board.lp".

begun(span(1,Line,I)) :-
    known(ship(Cell)), at(Line,I,Cell), at(Line,I-1,Before), not known(ship(Before)).
begun(span(K+1,Line,I)) :- begun(span(K,Line,I)), at(Line,I+K,Cell), known(ship(Cell)).
chain(span(K,Line,I))   :- begun(span(K,Line,I)), at(Line,I+K,Cell), not known(ship(Cell)).

run(span(K,Line,I))   :- chain(span(K,Line,I)), K > 1.
run(span(1,row(R),C)) :- chain(span(1,row(R),C)), chain(span(1,col(C),R)).

end(span(K,Line,I),Cell) :- run(span(K,Line,I)), at(Line,(I-1;I+K),Cell).
end(span(1,row(R),C),(R+(-1;1),C)) :- run(span(1,row(R),C)).

finished(Run) :- run(Run), Run = span(K,_,_), ships(K,_), known(water(Cell)) : end(Run,Cell).
moored(Cell)  :- finished(span(K,Line,I)), at(Line,I..I+K-1,Cell).
stray(Cell)   :- known(ship(Cell)), not moored(Cell).
pending(Cell) :- stray(Cell).
pending(Cell) :- blank(Cell).

left(K,All-N)   :- ships(K,All), N = #count { Line,I : finished(span(K,Line,I)) }, N < All.
longest_left(M) :- left(M,_), not left(K,_) : ships(K,_), K > M.
