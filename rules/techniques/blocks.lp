% Cutting the board into blocks of two by two, in each of the four ways.
%
% No block serves two ships, and a ship of length K reaches into at least (K+1)/2 of them.

#include "../berths.lp".

% A tiling is shifted Down and Across by 0 or 1. Only a few blocks can be told.
blocks_needed(Need) :- Need = #sum { N*((K+1)/2),K : left(K,N) }, Need <= 8.
block(Down,Across,((R+Down+1)/2,(C+Across+1)/2),(R,C)) :-
    blocks_needed(_), Down = 0..1, Across = 0..1, pending((R,C)).

% The four tilings together have a block round each grid point, and a ship of length K reaches into
% 2K+2 of those. Only a fleet that leaves few of them over is worth counting in this way.
points_over(Over) :-
    size(H,W), Need = #sum { N*(2*K+2),K : ships(K,N) }, Over = (H+1)*(W+1)-Need, Over <= 8.
at_point((R-(0;1),C-(0;1)),(R,C)) :- points_over(_), cell((R,C)).
cut_off(Point) :- at_point(Point,_), water(Cell) : at_point(Point,Cell).

%! Block packing (expert, weight 8, lasting)
%  No two ships share a block of 2x2, and a ship needs a block for every two cells, rounded up. If
%  the ships left need all the blocks that are not water, each block holds ship, and no ship takes
%  more blocks than it must. A fleet that nearly fills the board may need every block of all four
%  tilings at once: then each grid point has a ship cell beside it.
%
%! because  blocks(Down,Across)
%! fires    fleet: 1 1 1
%           . ~ . .  ?        * ~ . .
%           ~ ~ . .  ?   =>   ~ ~ . .
%           . . ~ ~  ?        . . ~ ~
%           . . ~ ~  ?        . . ~ ~
%           ? ? ? ?
%! reads    Cut the board into 2x2 blocks, one from r1c1. No two ships share a block, and three are
%           left for three submarines, needing three. That is just enough, so r1c1 is ship.
%! not      r3c3 = .
packed(Down,Across) :-
    blocks_needed(Need), Down = 0..1, Across = 0..1,
    #count { Block : block(Down,Across,Block,_) } = Need.

deduce(ship(Cell),block_packing(Down,Across)) :-
    packed(Down,Across), block(Down,Across,Block,Cell), blank(Cell),
    Other = Cell : block(Down,Across,Block,Other).
deduce(out(B),block_packing(Down,Across)) :-
    packed(Down,Across), length(B,K),
    #count { Block : covers(B,Cell), block(Down,Across,Block,Cell) } > (K+1)/2.

no_point_to_spare :- points_over(Over), #count { Point : cut_off(Point) } >= Over.
deduce(ship(Cell),block_packing(any,any)) :-
    no_point_to_spare, at_point(Point,Cell), blank(Cell),
    water(Other) : at_point(Point,Other), Other != Cell.

%! Too few points (expert, weight 5, lasting)
%  No two ships touch the same grid point, and water cuts off more points than the fleet can spare.
%
%! because  points
%! fires    fleet: 3 1 1
%           . . .  ?
%           . . .  ?
%           ~ . .  ?
%           ? ? ?
%! reads    A ship of n cells touches 2n+2 grid points, the corners of its cells, and shares none.
%           So the fleet needs all 16 on the board. The water at r3c1 cuts off one.
%! not      r3c1 = .
deduce(impossible,too_few_points) :- points_over(Over), #count { Point : cut_off(Point) } > Over.
