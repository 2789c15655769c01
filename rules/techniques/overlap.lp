% Level placement: what all the places for a ship have in common.

% -- Overlap and common water --
wanted(length(K),cells) :- ships(K,_).

deduce(ship(Cell),overlap(K))       :- shared(length(K),ship(Cell)).
deduce(water(Cell),common_water(K)) :- shared(length(K),water(Cell)).

% -- Whose piece? --
% A ship cell belongs to one of the berths through it.
stray(Cell) :- was_ship(Cell), #false : through(Cell,B), was(found(B)).
choice(owner(Cell),1) :- stray(Cell).
wanted(owner(Cell),cells) :- stray(Cell).
applies(owner(Cell))  :- stray(Cell), ship(Cell).
belongs(B,owner(Cell)) :- stray(Cell), through(Cell,B).

deduce(Fact,whose_piece(Cell)) :- shared(owner(Cell),Fact).

% A cell that became ship after the snapshot gets the cheap half: the neighbour in all its berths.
outgrown :- mode(round), was_blank(Cell), ship(Cell), not found(B) : through(Cell,B).
few_owners(Cell) :-
    was_blank(Cell), ship(Cell), All = #count { B : through(Cell,B) },
    All-alternatives <= #count { B : through(Cell,B), closed(B) }.

deduce(ship(Next),whose_piece((R,C))) :-
    few_owners((R,C)), end((1,row(R),C),Next), in_play(Next),
    closed(B) : through((R,C),B), not covers(B,Next).

% -- Stranding berth --
% A berth is struck out if the water round it leaves a ship cell no berth of its own: it blocks a
% middle both ways, or cuts a run down to a length that is used up.
cuts(B,Owner) :- option(owner(_),Owner), covers(Owner,Cell), borders(B,Cell), was_open(B).

threatens(B,Cell) :- option(owner(Cell),Owner), cuts(B,Owner), not covers(B,Cell).
deduce(out(B),stranding_berth(B,Cell)) :-
    threatens(B,Cell), ship(Cell), closed(Owner) : through(Cell,Owner), not cuts(B,Owner).
