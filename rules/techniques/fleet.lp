% What the ships still to find say.

#include "../berths.lp".

reachable(Cell) :- open(B), covers(B,Cell).

%! Finished ship (basic, weight 0.6, bookkeeping, routine)
%  A run as long as the longest ship left is a whole ship, so water closes both its ends.
%
%! because  run(Run)
%! says     {Run} is a whole {Run:ship}, as no ship left is longer, so {outcome}.
%! fires    fleet: 2 1
%           . * * .  ?        ~ * * ~
%           . . . .  ?   =>   . . . .
%           . . . .  ?        . . . .
%           ? ? ? ?
%! reads    r1c2-3 is a whole destroyer, as no ship left is longer, so r1c1 and r1c4 are water.
%! not      fleet = 3 1
deduce(water(Cell),finished_ship(Run)) :-
    run(Run), Run = span(K,_,_), longest_left(K), end(Run,Cell), blank(Cell).

%! Too long (basic, weight 1.4)
%  A cell that would join two runs into more than the longest ship left is water.
%
%! because  run(Cell)
%! within   no-room
%! says     {Cell} would join two runs into a ship of {Length}, and none that long is left: it is
%           water.
%! fires    fleet: 3 2 1
%           * * . * .  ?        * * ~ * .
%           . . . . .  ?   =>   . . . . .
%           . . . . .  ?        . . . . .
%           ? ? ? ? ?
%! reads    r1c3 would join two runs into a ship of 4, and none that long is left: it is water.
%! not      fleet = 4 2 1
deduce(water(Cell),too_long(Cell,Length)) :-
    end(One,Cell), end(Other,Cell), One < Other, blank(Cell), longest_left(M),
    One = span(K,_,_), Other = span(J,_,_), Length = K+1+J, Length > M.

%! Must grow (basic, weight 1.5)
%  A run that cannot be a whole ship goes on at its one open end. Here the only submarine is found.
%
%! because  run(Run)
%! says     {unfinished}, so {Run} must go on to {cells}.
%! fires    fleet: 2 2 1
%           o ~ . .  ?        o ~ . .
%           ~ ~ . .  ?   =>   ~ ~ . .
%           * . . .  ?        * * . .
%           ~ ~ . .  ?        ~ ~ . .
%           ? ? ? ?
%! reads    The submarine is found, so r3c1 must go on to r3c2.
%! not      fleet = 2 2 1 1
deduce(ship(Cell),must_grow(Run)) :-
    run(Run), not berth(Run), end(Run,Cell), blank(Cell),
    water(Other) : end(Run,Other), Other != Cell.

%! No room (basic, weight 2, lasting)
%  A cell that no place covers is water.
%
%! because  unreachable
%! fires    fleet: 2
%           . ~ . .  ?   =>   ~ ~ . .
%           ~ . . .  ?        ~ . . .
%           ? ? ? ?
%! reads    No ship left can cover r1c1: water.
%! not      fleet = 2 1
deduce(water(Cell),no_room) :- blank(Cell), not reachable(Cell).

%! Only places (basic, weight 1.8, lasting)
%  When a length has just as many places as ships, all are taken, with water around them.
%
%! because  length(K)
%! says     {options}{taken}.
%! fires    fleet: 3 1
%           . . . ~  ?        * * * ~
%           ~ ~ . .  ?   =>   ~ ~ ~ ~
%           . . ~ .  ?        . . ~ .
%           ? ? ? ?
%! reads    The cruiser fits only at r1c1-3, with water around it.
%! not      r1c4 = .
scarce(K) :- left(K,N), #count { B : length(B,K) } < 150, #count { B : length(B,K), open(B) } <= N.
taken(B) :-
    scarce(K), left(K,N), length(B,K),
    #count { Other : length(Other,K), open(Other), Other != B } < N.

deduce(ship(Cell),only_berths(K))  :- taken(B), length(B,K), covers(B,Cell), blank(Cell).
deduce(water(Cell),only_berths(K)) :- taken(B), length(B,K), touches(B,Cell).

%! Too many (basic, weight 1.5, lasting)
%  More ships of one length are finished than the fleet has.
%
%! because  length(K)
%! fires    fleet: 2 1
%           o ~ o  ?
%           ~ ~ ~  ?
%           . . .  ?
%           ? ? ?
%! reads    That makes two submarines, at r1c1 and r1c3, and the fleet has one.
%! not      fleet = 2 1 1
deduce(impossible,too_many(K)) :-
    ships(K,N), #count { Line,I : finished(span(K,Line,I)); B : found(B), length(B,K) } > N.

%! Too few places (basic, weight 1.6, lasting)
%  A length has fewer places than ships.
%
%! because  length(K)
%! fires    fleet: 3
%           . ~ .  ?
%           . . ~  ?
%           ? ? ?
%! reads    The cruiser has no place left.
%! not      r2c3 = .
deduce(impossible,too_few_berths(K)) :- left(K,N), #count { B : length(B,K), open(B) } < N.

%! No owner (basic, weight 2, lasting)
%  No ship that is left can cover a ship cell.
%
%! because  owner(Cell)
%! fires    fleet: 2 1
%           * * * .  ?
%           . . . .  ?
%           . . . .  ?
%           ? ? ? ?
%! reads    No ship left can cover the piece at r1c1-3.
%! not      fleet = 3 1
deduce(impossible,no_owner(Cell)) :- ship(Cell), not moored(Cell), not reachable(Cell).
deduce(impossible,no_owner(Cell)) :-
    finished(span(K,Line,I)), known(out(span(K,Line,I))), at(Line,I,Cell).
