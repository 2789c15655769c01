% Redundant constraints for search.lp. They remove no solution, but let the solver count.
% They take time to ground, so they are added only for a large or crowded fleet, little of it given.

#defined tally/2.

% -- Ships of each exact length --

berth(Line,P,L) :- run(Line,P,L), ships(L,_), not at(Line,P+L).

:- run(Line,P,L), not berth(Line,P,L), not run(Line,P,L+1).
:- ships(L,N), L > 1, not N { berth(Line,P,L) } N.

% -- Ships in each line --
% What the solver learns about a line then holds wherever along it the ships lie.

% holds(Line,Length,K): at least K of the ships along Line are this long or longer.
holds(Line,L,K) :- tally(Line,T), at_least(L,N), K = 1..T/L, K <= N, K { run(Line,P,L) }.

:- holds(Line,L,K), K > 1, not holds(Line,L,K-1).
:- holds(Line,L,K), L > 2, not holds(Line,L-1,K).

% The lines hold the whole fleet between them.
:- at_least(L,N), not N { holds(Line,L,K); run(Line,P,L) : not tally(Line,_) } N.

% crossed(Line,Place): a ship crosses Line here, and goes on into the next line.
crossed(row(R),C) :- ship(R,C), ship(R+1,C).
crossed(col(C),R) :- ship(R,C), ship(R,C+1).

% The ships along a line and those across it share its tally.
:- tally(Line,T), T < #sum { 2,K,2 : holds(Line,2,K); 1,K,L : holds(Line,L,K), L > 2;
                             1,P : crossed(Line,P) }.

% -- A crowded board --
% A ship of length L touches 2*(L+1) of the grid's corner points, and no two ships touch the same.
% So the number of untouched points is known. That is worth saying only when they are few.

spare(N) :- size(H,W), Points = (H+1)*(W+1),
            N = #sum { Points; -2*(L+1)*Count,L : ships(L,Count) }, N < Points/8.

% untouched(Row,Col): no ship touches the point at this cell's bottom right.
untouched(R,C) :- spare(_), size(H,W), R = 0..H, C = 0..W,
                  not ship(R,C), not ship(R,C+1), not ship(R+1,C), not ship(R+1,C+1).

:- spare(N), not N { untouched(R,C) } N.

% Cut into blocks of 2x2, the board has at most one ship in each, and a ship of length L reaches
% into (L+1)/2 of them or more. That bounds the number of empty blocks.

spare_blocks(N) :- size(H,W), Blocks = ((H+1)/2)*((W+1)/2),
                   N = #sum { Blocks; -((L+1)/2)*Count,L : ships(L,Count) }, N <= Blocks/8.

empty_block(R,C) :- spare_blocks(_), size(H,W), R = 1..H, C = 1..W, R\2 = 1, C\2 = 1,
                    not ship(R,C), not ship(R,C+1), not ship(R+1,C), not ship(R+1,C+1).

:- spare_blocks(N), N < { empty_block(R,C) }.
