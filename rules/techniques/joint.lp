% What a berth does to the rest of the board.

#include "../choices.lp".

%! Draining berth (expert, weight 5, lasting)
%  A berth is struck out if its water, together with the rest of the lines that it fills, would
%  leave a line short. Here it fills columns 1 and 2, and row 3 gets nothing.
%
%! because  drains(Line)
%! says     {supposed} would {uses_up}leave {Line} short.
%! fires    fleet: 2 2 1
%           . . . . ~ ~  ?
%           ~ ~ ~ ~ ~ ~  ?
%           . . ~ ~ ~ ~  1
%           ~ ~ ~ . . .  ?
%           1 1 ? ? ? ?
%           struck: r1c1-r1c2
%! reads    A destroyer at r1c1-r1c2 would fill columns 1 and 2 and leave row 3 short.
%! not      column 1 = 2
probe(B) :- berth(B).

deduce(out(B),draining_berth(Line)) :-
    berth(B), threatens(B,Line), tally(Line,Tally),
    #count { Cell : in(Cell,Line), not water(Cell), not floods(B,Cell) } < Tally.

%! Joint placement (expert, weight 6, lasting)
%  A berth is struck out if a ship there would leave the ships of some length too few berths, by
%  touching them or by overfilling a line.
%
%! because  length(K)
%! says     {options}. {agreed}.
%! fires    fleet: 3 3
%           . . .  ?
%           . . .  ?
%           . . .  ?
%           ? ? ?
%           struck: r2c1-r2c3 r1c2-r3c2
%! reads    The two cruisers take two of r1c1-r1c3, r1c1-r3c1, r1c2-r3c2, r1c3-r3c3, r2c1-r2c3 and
%           r3c1-r3c3. A cruiser at r1c2-r3c2 or r2c1-r2c3 would leave fewer than two of them, by
%           touch.
%! not      fleet = 3
seek(length(K),berths) :- left(K,_).
deduce(out(B),joint_placement(K)) :- shared(length(K),out(B)).

%! Compatible sets (expert, weight 8)
%  When the last two ships of a length have few berths, some pairs of those clash. Whatever would
%  leave them only berths that all clash with each other is false.
%
%! because  pairs(K)
%! says     {options}. {crowded}.
%! fires    fleet: 2 2 1 1
%           . . ~ . . ~  2        . . ~ . . ~
%           ~ ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~ ~
%           . . ~ . ~ .  2   =>   * * ~ ~ ~ ~
%           ~ ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~ ~
%           . ~ . ~ . ~  ?        . ~ . ~ . ~
%           ? ? ? ? ? ?
%! reads    The two destroyers take two of r1c1-r1c2, r1c4-r1c5 and r3c1-r3c2. Water at r3c1 or
%           r3c2, or a ship at r3c4 or r3c6 would leave them only r1c1-r1c2 and r1c4-r1c5, which
%           clash. So r3c1 and r3c2 are ship, and r3c4 and r3c6 are water. That finishes a
%           destroyer.
%! not      row 1 = ?
last_two(K) :- left(K,2), K > 1, #count { B : length(B,K) } <= alternatives.
seek(length(K),berths) :- last_two(K).
pair(K,A,B) :- last_two(K), length(A,K), length(B,K), A < B, not clash(A,B).

either_puts(A,B,Cell)   :- pair(_,A,B), puts((A;B),Cell).
either_floods(A,B,Cell) :- pair(_,A,B), floods((A;B),Cell).
either_clashes(A,B,C)   :- pair(_,A,B), clash((A;B),C).

deduce(ship(Cell),compatible_sets(K)) :-
    pair(K,C,D), either_puts(C,D,Cell), either_puts(A,B,Cell) : pair(K,A,B).
deduce(water(Cell),compatible_sets(K)) :-
    pair(K,C,D), either_floods(C,D,Cell), either_floods(A,B,Cell) : pair(K,A,B).
deduce(out(Other),compatible_sets(K)) :-
    pair(K,C,D), either_clashes(C,D,Other), not length(Other,K),
    either_clashes(A,B,Other) : pair(K,A,B).
