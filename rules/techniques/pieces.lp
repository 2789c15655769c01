% What one piece says about its neighbours.

#include "../board.lp".

% An end has a flat side, where its ship goes on. All its other sides are round.
flat_side((R,C),(R,C+1)) :- given((R,C),left).
flat_side((R,C),(R,C-1)) :- given((R,C),right).
flat_side((R,C),(R+1,C)) :- given((R,C),top).
flat_side((R,C),(R-1,C)) :- given((R,C),bottom).

round_side((R,C),Cell) :-
    given((R,C),(submarine;left;right;top;bottom)),
    Cell = (R-1..R+1,C-1..C+1), Cell != (R,C), not flat_side((R,C),Cell).

% A middle has two flanks along its row and two along its column.
flank(Cell,Line,Other) :- given(Cell,middle), at(Line,I,Cell), at(Line,(I-1;I+1),Other).
lies_along(Cell,Line)  :- flank(Cell,Line,Other), ship(Other).
lies_along(Cell,Line)  :- flank(Cell,Across,Other), water(Other), in(Cell,Line), Line != Across.

%! Given piece (basic, weight 0.1, lasting, bookkeeping, merges)
%  An end goes on at its flat side and has water everywhere else. A submarine has water all around.
%
%! because  piece(Cell)
%! fires    fleet: 2 1
%           . . . .  ?        ~ ~ ~ .
%           . ^ . .  ?   =>   ~ ^ ~ .
%           . . . .  ?        ~ * ~ .
%           . . . .  ?        . . . .
%           ? ? ? ?
%! reads    The top end at r2c2 goes on to r3c2. Its other neighbours are water.
%! not      r2c2 = *
deduce(ship(Other),given_piece(Cell))  :- flat_side(Cell,Other), blank(Other).
deduce(water(Other),given_piece(Cell)) :- round_side(Cell,Other), blank(Other).

%! Corners (basic, weight 0.2, lasting, bookkeeping, merges, routine)
%  Ships are straight and never touch, so the cells at the corners of a ship cell are water.
%
%! because  corners(Cell)
%! fires    fleet: 2 1
%           . . . .  ?        ~ . ~ .
%           . * . .  ?   =>   . * . .
%           . . . .  ?        ~ . ~ .
%           ? ? ? ?
%! reads    The corners of r2c2 are water.
%! not      r2c2 = .
deduce(water(Other),corners(Cell)) :-
    ship(Cell), Cell = (R,C), Other = ((R-1;R+1),(C-1;C+1)), blank(Other).

%! Blocked middle (basic, weight 1, lasting)
%  Water or the edge beside a middle rules out that direction. A ship cell beside it picks that one.
%
%! because  piece(Cell)
%! fires    fleet: 3 1
%           . # . .  ?        * # * .
%           . . . .  ?   =>   . ~ . .
%           . . . .  ?        . . . .
%           ? ? ? ?
%! reads    The middle at r1c2 lies against the edge, so it runs across: r1c1 and r1c3 are ship, and
%           r2c1-3 are water.
%! not      r1c2 = *
deduce(ship(Other),blocked_middle(Cell,Line)) :-
    lies_along(Cell,Line), flank(Cell,Line,Other), blank(Other).
deduce(water(Other),blocked_middle(Cell,Line)) :-
    lies_along(Cell,Line), flank(Cell,Across,Other), Across != Line, blank(Other).

%! Ships touch (basic, weight 1, lasting)
%  Two ship cells meet at a corner.
%
%! because  corners(Cell)
%! replaces ship-and-water
%! fires    fleet: 2 1
%           * . .  ?
%           . * .  ?
%           . . .  ?
%           ? ? ?
%! reads    The ships at r1c1 and r2c2 touch at a corner.
%! not      r2c2 = .
deduce(impossible,ships_touch(Cell,Other)) :-
    ship(Cell), Cell = (R,C), Other = (R+1,(C-1;C+1)), ship(Other).

%! Broken piece (basic, weight 1, lasting)
%  A given end or submarine has a neighbour that its shape forbids.
%
%! because  piece(Cell)
%! fires    fleet: 2
%           < ~ .  ?
%           . . .  ?
%           ? ? ?
%! reads    The left end at r1c1 must go on to r1c2, which is water.
%! not      r1c1 = ^
deduce(impossible,broken_piece(Cell,Other)) :- flat_side(Cell,Other), water(Other).
deduce(impossible,broken_piece(Cell,Other)) :- round_side(Cell,Other), ship(Other).

%! Broken middle (basic, weight 1, lasting)
%  A middle can run neither across nor up and down.
%
%! because  piece(Cell)
%! fires    fleet: 3
%           . # ~  ?
%           . . .  ?
%           ? ? ?
%! reads    The middle at r1c2 can run neither across nor up and down.
%! not      r1c3 = .
deduce(impossible,broken_middle(Cell)) :-
    lies_along(Cell,Line), flank(Cell,Line,Other), water(Other).
