% Lets one grounding serve later positions: further marks are passed in as assumptions.
%
% ship/1 and water/1 then grow, and all that is built on them. blank/1, needs/2, left/2 and berth/1
% stay as they were grounded, so a rule that is run this way uses them only to say where to look.
% What it concludes about a cell that has been marked since, either way, is not taken.

{ later(ship(Cell)); later(water(Cell)) } :- blank(Cell).

ship(Cell)  :- later(ship(Cell)).
water(Cell) :- later(water(Cell)).
