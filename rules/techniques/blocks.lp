% Cutting the board into blocks of two by two, in each of the four ways.
%
% No block serves two ships, and a ship of length K reaches into at least (K+1)/2 of them.

#include "../berths.lp".

% A tiling is shifted Down and Across by 0 or 1. Only a few blocks can be told.
blocks_needed(Need) :- Need = #sum { N*((K+1)/2),K : left(K,N) }, Need <= 8.
block(Down,Across,((R+Down+1)/2,(C+Across+1)/2),(R,C)) :-
    blocks_needed(_), Down = 0..1, Across = 0..1, pending((R,C)).

%! Block packing (expert, weight 8)
%  No two ships share a block of 2x2, and a ship needs a block for every two cells, rounded up. If
%  the ships left need all the blocks that are not water, each block holds ship, and no ship takes
%  more blocks than it must.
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
