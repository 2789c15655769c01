% Lets search.lp be ground once for a series of puzzles with one size and one fleet.
% It is then given no tallies and no givens: each puzzle's clues are assumptions about
%
%     water_bit(Line,Bit)    the number of water cells in Line, in binary
%     ship(Row,Col)          the cells that a given shows to be ship or water
%     middle(Row,Col)

line(row(1..H),W) :- size(H,W).
line(col(1..W),H) :- size(H,W).

% Each layout has one such choice, so a hidden tally, whose bits stay free, repeats no solution.
{ water_bit(Line,2**E) } :- line(Line,N), E = 0..5, 2**E <= N.
:- line(Line,N), not N #sum { 1,P : at(Line,P); Bit,water,Bit : water_bit(Line,Bit) } N.

middle(R,C) :- ship(R,C-1), ship(R,C), ship(R,C+1).
middle(R,C) :- ship(R-1,C), ship(R,C), ship(R+1,C).
