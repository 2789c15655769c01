% The closure: each deduction becomes known at once. Without negation over the position, the
% solver's unit propagation alone reaches the fixpoint, so a supposition is tried in microseconds.
% This only suggests what to suppose. Every step that is shown is derived again, round by round.

mode(closure).

known(Fact) :- deduce(Fact,_), Fact != impossible.
:- deduce(impossible,_).

% -- What can be supposed --
{ suppose(ship(Cell)); suppose(water(Cell)) } :- in_play(Cell).
{ suppose(out(B)); suppose(ship_at(B)) } :- berth(B).

known(ship(Cell))  :- suppose(ship(Cell)).
known(water(Cell)) :- suppose(water(Cell)).
known(out(B))      :- suppose(out(B)).
known(ship(Cell))  :- suppose(ship_at(B)), covers(B,Cell), in_play(Cell).
known(water(Cell)) :- suppose(ship_at(B)), borders(B,Cell), in_play(Cell).

#show.
