% What a berth does to the rest of the board.

#include "../choices.lp".

%! Draining place (expert, weight 5, lasting)
%  A place is struck out if its water, together with the rest of the lines that it fills, would
%  leave a line short. Here it fills columns 1 and 2, and row 3 gets nothing.
%
%! because  drains(Line)
%! fires    fleet: 2 2 1
%           . . . . ~ ~  ?
%           ~ ~ ~ ~ ~ ~  ?
%           . . ~ ~ ~ ~  1
%           ~ ~ ~ . . .  ?
%           1 1 ? ? ? ?
%           struck: r1c1-r1c2
%! reads    A destroyer at r1c1-2 would fill columns 1 and 2 and leave row 3 short.
%! not      column 1 = 2
probe(B) :- of_interest(out(B)).

deduce(out(B),draining_berth(Line)) :-
    berth(B), threatens(B,Line), tally(Line,Tally),
    #count { Cell : in(Cell,Line), not water(Cell), not floods(B,Cell) } < Tally.

%! Joint placement (expert, weight 6, lasting)
%  A place is struck out if a ship there would leave the ships of some length too few places, by
%  touching them or by overfilling a line.
%
%! because  length(K)
%! fires    fleet: 3 3
%           . . .  ?
%           . . .  ?
%           . . .  ?
%           ? ? ?
%           struck: r2c1-r2c3 r1c2-r3c2
%! reads    The two cruisers are among r1c1-3, r1-3c1, r1-3c2, r1-3c3, r2c1-3 and r3c1-3. None is
%           at r1-3c2 or r2c1-3, as it would clash with every other place.
%! not      fleet = 3
seek(length(K),berths) :- left(K,_).
deduce(out(B),joint_placement(K)) :- shared(length(K),out(B)).
