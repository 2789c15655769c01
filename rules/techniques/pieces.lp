% Level basic: what one piece says about its neighbours.

corner((R,C),Cell) :- usable((R,C)), Cell = ((R-1;R+1),(C-1;C+1)), usable(Cell).

% -- Corners --
% Ships are straight and never touch, so the diagonal neighbours of a ship cell are water.
deduce(water(Other),corners(Cell)) :- ship(Cell), corner(Cell,Other), in_play(Other).

% -- Given piece --
% An end has ship at its flat side and water elsewhere. A submarine has no flat side.
flat_side((R,C),(R,C+1)) :- given((R,C),left).
flat_side((R,C),(R,C-1)) :- given((R,C),right).
flat_side((R,C),(R+1,C)) :- given((R,C),top).
flat_side((R,C),(R-1,C)) :- given((R,C),bottom).

round_side((R,C),Cell) :-
    given((R,C),(submarine;left;right;top;bottom)),
    Cell = (R-1..R+1,C-1..C+1), Cell != (R,C), not flat_side((R,C),Cell).

deduce(ship(Other),given_piece(Cell))  :- flat_side(Cell,Other), in_play(Other).
deduce(water(Other),given_piece(Cell)) :- round_side(Cell,Other), in_play(Other).

% -- Blocked middle --
% Water beside a middle rules out that direction, and a ship cell beside it picks that one.
flank(Cell,Line,Other) :- given(Cell,middle), at(Line,I,Cell), at(Line,(I-1;I+1),Other).
lies_along(Cell,Line) :- flank(Cell,Line,Other), ship(Other).
lies_along(Cell,Line) :- flank(Cell,Across,Other), water(Other), in(Cell,Line), Line != Across.

deduce(ship(Other),blocked_middle(Cell,Line)) :-
    lies_along(Cell,Line), flank(Cell,Line,Other), in_play(Other).
deduce(water(Other),blocked_middle(Cell,Line)) :-
    lies_along(Cell,Line), flank(Cell,Across,Other), Across != Line, in_play(Other).

% -- Contradictions --
deduce(impossible,ships_touch(Cell,Other)) :-
    ship(Cell), corner(Cell,Other), ship(Other), Cell < Other.

deduce(impossible,broken_piece(Cell,Other)) :- flat_side(Cell,Other), water(Other).
deduce(impossible,broken_piece(Cell,Other)) :- round_side(Cell,Other), ship(Other).
deduce(impossible,broken_middle(Cell)) :-
    lies_along(Cell,Line), flank(Cell,Line,Other), water(Other).

deduce(impossible,ship_and_water(Cell)) :- ship(Cell), water(Cell).
