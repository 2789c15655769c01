% Level expert: tiling the board with blocks of two by two, in each of the four ways.
%
% No block serves two ships, and a ship of length K needs (K+1)/2 of them.

blocks_needed(Need) :- left(_,_), Need = #sum { N*((K+1)/2),K : left(K,N) }.

% A Tiling is the shift (Down,Across) of the blocks, of which only a few can be told.
tiling((0..1,0..1)) :- blocks_needed(_), #count { Cell : pending(Cell) } <= 4*alternatives.
block((Y,X),((R+Y)/2,(C+X)/2),(R,C)) :- tiling((Y,X)), pending((R,C)).

% -- Block packing --
% If the ships left need every block that has a pending cell, each block holds ship.
full_tiling(T) :-
    tiling(T), blocks_needed(Need), Need <= alternatives,
    Need = #count { Block : block(T,Block,_) }.
still_tiled :-
    full_tiling(_), not overtaken,
    still_found(K) : ships(K,_); water(Cell) : was(water(Cell)), cell(Cell).

deduce(ship(Cell),block_packing(T)) :-
    full_tiling(T), block(T,Block,Cell), was_blank(Cell),
    Other = Cell : block(T,Block,Other); still_tiled.

% No ship may then take an extra block, or turn all of a block to water.
deduce(out(B),block_packing(T)) :-
    full_tiling(T), live(B), B = (K,_,_),
    (K+1)/2 < #count { Block : covers(B,Cell), block(T,Block,Cell) }, still_tiled.
deduce(out(B),block_packing(T)) :-
    full_tiling(T), live(B), block(T,Block,_), borders(B,Cell) : block(T,Block,Cell); still_tiled.

evidence(blocks(T),(Block,Cell)) :- full_tiling(T), block(T,Block,Cell).
