% A line with one water cell left to place.

#include "../fillings.lp".

%! Last gap (placement, weight 4)
%  In a line with one water cell left to place, the gap cannot lie where it would leave runs that
%  the fleet lacks. Here it would leave a 4, or two 2s.
%
%! because  gap(Line)
%! fires    fleet: 3 2 1
%           . . . . .  4        * . * . *
%           ~ ~ ~ ~ ~  ?   =>   ~ ~ ~ ~ ~
%           . . . . .  ?        . . . . .
%           ? ? ? ? ?
%! reads    Row 1 can spare only one cell. Water at r1c1, r1c3 or r1c5 would force a ship longer
%           than 3, or too many destroyers, so r1c1, r1c3 and r1c5 are ship.
%! not      fleet = 3 2 2
lay_out(Line) :- spares(Line,1), needs(Line,Need), Need > 0.

deduce(ship(Cell),last_gap(Line)) :-
    spares(Line,1), lay_out(Line), in(Cell,Line), blank(Cell),
    fills(F,Cell) : filling(Line,F), usable(F).
