% What all the places for a ship have in common.

#include "../choices.lp".

% A ship cell belongs to one of the berths through it.
choice(owner(Cell),1) :- pending(Cell).
holds(owner(Cell))    :- pending(Cell), ship(Cell).
option(owner(Cell),B) :- pending(Cell), covers(B,Cell).

%! Overlap (placement, weight 3, lasting)
%  A cell that the ships of one length cover, whichever places they take, is ship.
%
%! because  length(K)
%! fires    fleet: 3 1
%           . . . .  ?        . * * .
%           . ~ . ~  ?   =>   . ~ . ~
%           ~ . ~ .  ?        ~ . ~ .
%           ? ? ? ?
%! reads    The cruiser is at r1c1-3 or r1c2-4. Each covers r1c2-3.
%! not      r3c1 = .
seek(length(K),ship) :- left(K,_).
deduce(ship(Cell),overlap(K)) :- shared(length(K),ship(Cell)).

%! Whose piece? (placement, weight 3.5, lasting)
%  A ship cell belongs to one of the places through it, of any length. What they all cover is ship,
%  and what they all rule out is water.
%
%! because  owner(Cell)
%! fires    fleet: 3
%           . * . .  ?   =>   . * * .
%           . . . .  ?        ~ ~ ~ ~
%           ? ? ? ?
%! reads    r1c2 can only be part of r1c1-3 or r1c2-4. Each covers r1c3, and makes r2c1-4 water.
%! not      fleet = 2
seek(owner(Cell),ship)  :- pending(Cell).
seek(owner(Cell),water) :- stray(Cell).
deduce(Fact,whose_piece(Cell)) :- shared(owner(Cell),Fact).

%! Common water (placement, weight 4, lasting)
%  A cell that the ships of one length rule out, whichever places they take, is water. A place rules
%  out the cells that it touches, and the rest of each line that it fills.
%
%! because  length(K)
%! fires    fleet: 3 1
%           . . . .  ?        . . . .
%           . ~ . ~  ?   =>   ~ ~ ~ ~
%           ~ . ~ .  ?        ~ . ~ .
%           ? ? ? ?
%! reads    The cruiser is at r1c1-3 or r1c2-4. Each covers r1c2-3, and makes r2c1 and r2c3 water.
%! not      r3c3 = .
seek(length(K),water) :- left(K,_).
deduce(water(Cell),common_water(K)) :- shared(length(K),water(Cell)).

%! Stranding place (placement, weight 4.5, lasting)
%  A place is struck out if it would touch every ship that some ship cell could belong to, or take
%  away the only one: a piece that must be part of the last cruiser keeps that from lying elsewhere.
%
%! because  excludes(owner(Cell))
%! fires    fleet: 3 2
%           * . . .  ?
%           ~ . . .  ?
%           . . . .  ?
%           ? ? ? ?
%           struck: r2c3-r2c4
%! reads    A destroyer at r2c3-4 would touch every ship that r1c1 can be part of.
%! not      r2c1 = .
cuts(B,Owner) :-
    stray(Cell), option(owner(Cell),Owner),
    covers(Owner,Other), touches(B,Other).
nears(B,Cell) :- stray(Cell), option(owner(Cell),Owner), cuts(B,Owner), not covers(B,Cell).

deduce(out(B),stranding_berth(Cell)) :-
    nears(B,Cell), cuts(B,Owner) : option(owner(Cell),Owner), open(Owner).

% claims(Cell,K): only the last ship of length K can cover it.
claims(Cell,K) :-
    left(K,1), K > 1, option(owner(Cell),B), length(B,K), stray(Cell),
    length(Owner,K) : option(owner(Cell),Owner), open(Owner).

deduce(out(B),stranding_berth(Cell)) :- claims(Cell,K), length(B,K), not covers(B,Cell).
