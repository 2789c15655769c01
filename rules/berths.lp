% Where ships can lie.
%
% A Stretch is (Length,Line,I): Length cells of Line from place I. A Berth is a stretch that a ship
% of the fleet might fill. Submarines lie in rows.
%
% Yields  closed(Berth)  no ship lies there, as anyone can see from the board, or it is struck out
%         found(Berth)   a finished ship lies there

longest(M) :- M = #max { K : ships(K,_) }.

% -- Sites: the berths that the fixed facts leave --
most(Line,Tally) :- tally(Line,Tally).
most(Line,Span)  :- span(Line,Span), not tally(Line,_).

stretch((1,Line,I))   :- slot(Line,I,_).
stretch((K+1,Line,I)) :-
    stretch((K,Line,I)), slot(Line,I+K,_), most(Line,Most), K < Most, longest(M), K < M.
covers((K,Line,I),Cell) :- stretch((K,Line,I)), J = I..I+K-1, at(Line,J,Cell).

% end(Stretch,Cell): Cell lies just beyond an end. A lone cell has four ends.
end((K,Line,I),Cell) :- stretch((K,Line,I)), K > 1, J = (I-1;I+K), slot(Line,J,Cell).
end((1,row(R),C),Cell) :-
    stretch((1,row(R),C)), Cell = ((R-1,C);(R+1,C);(R,C-1);(R,C+1)), usable(Cell).

shape((K,Line,I)) :- stretch((K,Line,I)), ships(K,_), K > 1.
shape((1,row(R),C)) :- stretch((1,row(R),C)), ships(1,_).

% borders(Berth,Cell): a ship there would touch Cell.
borders(B,Cell) :- shape(B), end(B,Cell).
borders((K,Line,I),Cell) :- shape((K,Line,I)), beside(Line,Side), J = I-1..I+K, slot(Side,J,Cell).

suits((1,row(R),C),(R,C))     :- given((R,C),submarine).
suits((K,row(R),C),(R,C))     :- given((R,C),left),   ships(K,_), K > 1.
suits((K,row(R),C-K+1),(R,C)) :- given((R,C),right),  ships(K,_), K > 1.
suits((K,col(C),R),(R,C))     :- given((R,C),top),    ships(K,_), K > 1.
suits((K,col(C),R-K+1),(R,C)) :- given((R,C),bottom), ships(K,_), K > 1.
suits((K,Line,I-J),Cell)      :- given(Cell,middle), at(Line,I,Cell), ships(K,_), J = 1..K-2.

unfit(B) :- given(Cell,Piece), Piece != ship, covers(B,Cell), not suits(B,Cell).
unfit(B) :- fixed(ship(Cell)), borders(B,Cell).
unfit(B) :- mode(closure), shape(B), not was(open(B)).
site(B)  :- shape(B), not unfit(B).

% Redundant: a length that is finished for good needs no other berths grounded.
anchored(B) :- site(B), fixed(ship(Cell)) : covers(B,Cell); #false : end(B,_).
at_rest(K)  :- ships(K,N), N <= #count { Line,I : anchored((K,Line,I)) }.
berth((K,Line,I)) :- site((K,Line,I)), not at_rest(K).
berth(B) :- anchored(B).

length((K,Line,I),K) :- berth((K,Line,I)).
berths(K,N) :- ships(K,_), N = #count { B : length(B,K) }.
through(Cell,B) :- berth(B), covers(B,Cell).
was_open(B) :- berth(B), was(open(B)).

% -- Found and closed --
run(S)   :- stretch(S), ship(Cell) : covers(S,Cell).
found(B) :- berth(B), run(B), water(Cell) : end(B,Cell).
all_found(K) :- ships(K,N), N <= #count { B : found(B), length(B,K) }.

closed(B) :- through(Cell,B), water(Cell).
closed(B) :- berth(B), borders(B,Cell), ship(Cell).
closed(B) :- berth(B), known(out(B)).

% It would take its own line past the tally.
closed((K,Line,I)) :-
    berth((K,Line,I)), K > 1, tally(Line,Tally),
    Tally-K < #count { Cell : ship(Cell), in(Cell,Line), not covers((K,Line,I),Cell) }.

% All ships of its length are found elsewhere. The second form says so without negation.
closed(B) :- mode(round), length(B,K), all_found(K), not found(B).
closed(B) :-
    mode(closure), length(B,K), ships(K,N), comparable(K),
    N <= #count { Other : found(Other), length(Other,K), Other != B }.

% Setting each berth against all the others is quadratic.
comparable(K) :- berths(K,N), N <= 200.

evidence(open,B)  :- mode(round), berth(B), not closed(B).
evidence(found,B) :- mode(round), found(B).
