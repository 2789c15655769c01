% Level basic: what the ships still to find say.

% -- No room --
% A cell that no open berth covers is water.
no_room(Cell) :- usable(Cell), closed(B) : through(Cell,B).
deduce(water(Cell),no_room) :- no_room(Cell), in_play(Cell).

% -- Only berths --
% With just as many berths as ships of a length, all are taken. The second form has no negation.
scarce(K) :- ships(K,N), berths(K,All), All-N <= #count { B : closed(B), length(B,K) }.

taken(B) :- mode(round), length(B,K), scarce(K), not closed(B).
taken(B) :-
    mode(closure), length(B,K), ships(K,N), berths(K,All), comparable(K),
    All-N <= #count { Other : closed(Other), length(Other,K), Other != B }.

deduce(ship(Cell),only_berths(K))  :- taken(B), length(B,K), covers(B,Cell), in_play(Cell).
deduce(water(Cell),only_berths(K)) :- taken(B), length(B,K), borders(B,Cell), in_play(Cell).

% -- Contradictions --
deduce(impossible,no_owner(Cell)) :- no_room(Cell), ship(Cell).

deduce(impossible,too_many(K)) :- ships(K,N), N < #count { B : found(B), length(B,K) }.

deduce(impossible,too_few_berths(K)) :-
    ships(K,N), berths(K,All), All-N < #count { B : closed(B), length(B,K) }.
