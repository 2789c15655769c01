% The scout: what marks that are added later do to the berths. Only lasting techniques are loaded, so
% one grounding shows all that could follow from any of them. It is read, and never solved.

#defined deduce/2.

{ later(out(B)) } :- berth(B).

tip(span(K,Line,I),Cell) :- berth(span(K,Line,I)), at(Line,(I-1;I+K),Cell).
tip(span(1,row(R),C),(R+(-1;1),C)) :- berth(span(1,row(R),C)).
found(B) :- berth(B), ship(Cell) : covers(B,Cell); water(Cell) : tip(B,Cell).

% -- What closes a berth that was open when this was grounded --
closed(B) :- later(out(B)).
closed(B) :- covers(B,Cell), water(Cell).
closed(B) :- touches(B,Cell), ship(Cell).

% It would overfill its own line, or a line that it crosses.
closed(B) :-
    along(B,Line), tally(Line,Tally), length(B,K),
    Tally-K < #count { Cell : in(Cell,Line), ship(Cell), not covers(B,Cell) }.
shut(Cell) :-
    blank(Cell), in(Cell,Line), tally(Line,Tally),
    Tally <= #count { Other : in(Other,Line), ship(Other), Other != Cell }.
closed(B) :- covers(B,Cell), shut(Cell).

% All ships of its length are found elsewhere. That is quadratic, so not done for very many.
comparable(K) :- left(K,_), #count { B : length(B,K) } <= 150.
closed(B) :-
    comparable(K), length(B,K), left(K,N),
    N <= #count { Other : length(Other,K), found(Other), Other != B }.

#show.
