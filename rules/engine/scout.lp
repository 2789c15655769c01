% The scout: on top of later.lp, each deduction becomes a mark at once. Only lasting techniques are
% loaded, so the solver's unit propagation alone reaches the fixpoint, without any search.

#defined deduce/2.

{ later(out(B)) } :- berth(B).

:- deduce(ship(Cell),_), blank(Cell), not later(ship(Cell)).
:- deduce(water(Cell),_), blank(Cell), not later(water(Cell)).
:- deduce(out(B),_), berth(B), not later(out(B)).
:- deduce(impossible,_).
:- ship(Cell), water(Cell).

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

% -- What can be supposed. Not supposing a mark says nothing of it, so these are atoms apart. --
{ idle }.
{ suppose(ship(Cell)); suppose(water(Cell)) } :- blank(Cell).
{ suppose(out(B)); suppose(placed(B)) } :- berth(B).

:- suppose(ship(Cell)), not later(ship(Cell)).
:- suppose(water(Cell)), not later(water(Cell)).
:- suppose(out(B)), not later(out(B)).
:- suppose(placed(B)), covers(B,Cell), blank(Cell), not later(ship(Cell)).
:- suppose(placed(B)), touches(B,Cell), not later(water(Cell)).

#show.
