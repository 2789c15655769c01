% What one tally says.

#include "../board.lp".

%! Full line (basic, weight 0.5, lasting, bookkeeping, merges)
%  Once a line has all its ship cells, the rest of it is water.
%
%! because  tally(Line)
%! fires    fleet: 2 1 1
%           * . * .  2        * ~ * ~
%           . . . .  ?   =>   . . . .
%           . . . .  ?        . . . .
%           ? ? ? ?
%! reads    Row 1 has its 2, so r1c2 and r1c4 are water.
%! not      r1c3 = .
full(Line) :- tally(Line,Tally), #count { Cell : in(Cell,Line), ship(Cell) } >= Tally.
deduce(water(Cell),full_line(Line)) :- full(Line), in(Cell,Line), blank(Cell).

%! Exact fit (basic, weight 1, lasting)
%  A line that needs as many cells as it has open takes them all.
%
%! because  tally(Line)
%! fires    fleet: 2 1 1
%           . ~ . ~  2        * ~ * ~
%           . . . .  ?   =>   . . . .
%           . . . .  ?        . . . .
%           ? ? ? ?
%! reads    Row 1 needs 2 and only r1c1 and r1c3 are open, so both are ship.
%! not      r1c4 = .
exact(Line) :- tally(Line,Tally), #count { Cell : in(Cell,Line), not water(Cell) } <= Tally.
deduce(ship(Cell),exact_fit(Line)) :- exact(Line), in(Cell,Line), blank(Cell).

%! Line over (basic, weight 0.8, lasting)
%  A line has more ship cells than its tally.
%
%! because  tally(Line)
%! fires    fleet: 1 1
%           * . *  1
%           . . .  ?
%           . . .  ?
%           ? ? ?
%! reads    Row 1 takes 1 but has 2: r1c1 and r1c3.
%! not      row 1 = 2
deduce(impossible,line_over(Line)) :-
    tally(Line,Tally), #count { Cell : in(Cell,Line), ship(Cell) } > Tally.

%! Line short (basic, weight 0.9, lasting)
%  A line has fewer open cells than it needs.
%
%! because  tally(Line)
%! fires    fleet: 2
%           . ~ ~  2
%           . . .  ?
%           ? ? ?
%! reads    Row 1 needs 2, with only r1c1 open.
%! not      r1c2 = .
deduce(impossible,line_short(Line)) :-
    tally(Line,Tally), #count { Cell : in(Cell,Line), not water(Cell) } < Tally.
