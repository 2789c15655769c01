% A tally set against the cells around it.

#include "../effects.lp".

% hidden(Axis,N): the rows, or the columns, whose tallies are hidden hold N ship cells in all.
hidden(Axis,Fleet-Shown) :-
    axis(Some,Axis), not tally(Some,_),
    Fleet = #sum { K*N,K : ships(K,N) },
    Shown = #sum { Tally,Line : tally(Line,Tally), axis(Line,Axis) }.
in_hidden(Cell,Axis) :-
    hidden(Axis,_), axis(Line,Axis), not tally(Line,_), in(Cell,Line), not known(water(Cell)).

%! Middle by tally (placement, weight 2, lasting)
%  A middle cannot lie along a line whose tally has no room for both its neighbours.
%
%! because  piece(Cell,Line)
%! within   no-room, whose-piece
%! fires    fleet: 3 1
%           . . . . .  ?        . * . . .
%           . # . . .  2   =>   ~ # ~ . .
%           . . . . .  ?        . * . . .
%           ? ? ? ? ?
%! reads    Row 2 needs 1 more, too few for both sides of the middle at r2c2, so that runs up and
%           down: r1c2 and r3c2 are ship, and r1-3c1 and r1-3c3 are water.
%! not      row 2 = 3
cramped(Cell,Line) :-
    given(Cell,middle), at(Line,I,Cell), tally(Line,Tally),
    #count { J : at(Line,J,Other), ship(Other), |J-I| > 1 } > Tally-3.

deduce(ship(Other),middle_by_tally(Cell,Line)) :-
    cramped(Cell,Line), at(Across,I,Cell), Across != Line, at(Across,(I-1;I+1),Other), blank(Other).
deduce(water(Other),middle_by_tally(Cell,Line)) :-
    cramped(Cell,Line), at(Line,I,Cell), at(Line,(I-1;I+1),Other), blank(Other).

%! Fleet total (placement, weight 2, lasting)
%  The rows with hidden tallies hold the cells of the fleet that the other rows leave. Taken as one
%  line, they can be full or an exact fit. So can columns.
%
%! because  hidden(Axis)
%! fires    fleet: 2 1
%           . . . .  2        . . . .
%           . . . .  ?   =>   ~ ~ ~ ~
%           . . . .  1        . . . .
%           ? ? ? ?
%! reads    The fleet has 3 cells and the other rows show 3, which leaves 0 for row 2, so r2c1-4 are
%           water.
%! not      fleet = 2 1 1
deduce(water(Cell),fleet_total(Axis)) :-
    hidden(Axis,N), in_hidden(Cell,Axis), blank(Cell),
    #count { Other : in_hidden(Other,Axis), ship(Other), Other != Cell } >= N.
deduce(ship(Cell),fleet_total(Axis)) :-
    hidden(Axis,N), in_hidden(Cell,Axis), blank(Cell),
    #count { Other : in_hidden(Other,Axis), not water(Other), Other != Cell } < N.

%! Wrong total (placement, weight 2, lasting)
%  The rows with hidden tallies, or the columns, have more ship cells than the fleet leaves them, or
%  too few cells left.
%
%! because  hidden(Axis)
%! fires    fleet: 2 1
%           . . . .  2
%           ~ ~ ~ ~  0
%           * . * .  ?
%           ? ? ? ?
%! reads    The fleet has 3 cells and the other rows show 2, which leaves 1 for row 3, but 2 are
%           marked.
%! not      fleet = 2 1 1
deduce(impossible,wrong_total(Axis)) :-
    hidden(Axis,N), #count { Cell : in_hidden(Cell,Axis), ship(Cell) } > N.
deduce(impossible,wrong_total(Axis)) :-
    hidden(Axis,N), #count { Cell : in_hidden(Cell,Axis), not water(Cell) } < N.

%! Crowded neighbour (placement, weight 2.5, lasting)
%  A ship cell turns two cells of each neighbouring line to water. Where that line cannot spare
%  them, the cell is water.
%
%! because  pinches(Line)
%! within   draining-cell, starving-berth
%! fires    fleet: 2 1
%           . . . .  ?   =>   . ~ ~ .
%           . . . .  3        . . . .
%           ? ? ? ?
%! reads    A ship at r1c2 or r1c3 would leave row 2 short: water.
%! not      row 2 = 2
pinched(Line,I) :-
    tally(Line,Tally), spares(Line,Spare), Spare <= soon_pinched, at(Line,I,_),
    #count { J : at(Line,J,Cell), not water(Cell), |J-I| != 1 } < Tally.

deduce(water(Cell),crowded_neighbour(Line)) :-
    pinched(Line,I), beside(Line,Side), at(Side,I,Cell), blank(Cell).

%! Draining cell (placement, weight 3.2, lasting)
%  A ship cell may also use up its own row or column. If that water, with the water at its corners,
%  leaves a line short, the cell is water.
%
%! because  drains(Line)
%! within   starving-berth
%! fires    fleet: 2 1 1
%           . . . .  ?        . ~ . .
%           . . . .  2   =>   . . . .
%           . . . .  ?        . . . .
%           . . . .  ?        . . . .
%           ? 1 ? ?
%! reads    A ship at r1c2 would fill column 2 and leave row 2 short: water.
%! not      column 2 = 2
probe(spot(Cell)) :- of_interest(water(Cell)).

deduce(water(Cell),draining_cell(Line)) :-
    threatens(spot(Cell),Line), tally(Line,Tally),
    #count { Other : in(Other,Line), not water(Other), not floods(spot(Cell),Other) } < Tally.

%! Starving place (placement, weight 4, lasting)
%  A place is struck out if the water around it would leave a line short.
%
%! because  starves(Line)
%! fires    fleet: 2 1 1
%           . . . .  2
%           . . . .  ?
%           . . . .  ?
%           ? ? ? ?
%           struck: r2c1-r2c2
%! reads    A destroyer at r2c1-2 would leave row 1 short.
%! not      row 1 = 1
grazes(B,Line,Cell) :- tight(Line,_), in(Cell,Line), touches(B,Cell).
grazes(B,Line)      :- grazes(B,Line,_).
sunk(Line,Cell)     :- tight(Line,_), in(Cell,Line), blank(Cell), water(Cell).

deduce(out(B),starving_berth(Line)) :-
    grazes(B,Line), spares(Line,Spare),
    Spare < #count { Cell : grazes(B,Line,Cell); Cell : sunk(Line,Cell) }.
