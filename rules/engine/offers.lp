% Shows what the techniques deduce, if it is new.

#defined deduce/2. #defined berth/1. #defined later/1.

old(ship(Cell))  :- ship(Cell).
old(water(Cell)) :- water(Cell).
old(ship(Cell))  :- later(water(Cell)).
old(water(Cell)) :- later(ship(Cell)).
old(out(B))      :- deduce(out(B),_), B = span(_,_,_), not berth(B).

offer(Fact,Why) :- deduce(Fact,Why), not old(Fact).

#show offer/2.
