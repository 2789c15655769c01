% Two lines side by side, cut into blocks of two by two and single places.
%
% A Band is lines(A,B). Its place I is the two cells where a line across meets it.

#include "../berths.lp".

%! Two-line capacity (expert, weight 7.6)
%  A block of 2x2 holds at most two ship cells. Count so what two lines side by side can hold. If
%  that is only just enough, each line across that is outside the blocks gives all it can.
%
%! because  band(Band)
%! replaces two-line-band
%! fires    fleet: 2 1 1
%           . ~ . .  2        . ~ . .
%           . ~ . .  1   =>   . ~ . .
%           ~ ~ ~ ~  ?        ~ ~ ~ ~
%           . . . .  ?        ~ . . .
%           1 ? ? ?
%! reads    Rows 1 and 2 need 3, but the 2x2 block r1c3-r2c4 holds at most 2 and column 1 gives at
%           most 1. That is just enough and uses up column 1, so r4c1 is water.
%! not      column 1 = 2
deduce(ship(Cell),two_line_capacity(Band)) :-
    must_bear(Band,I,J), slot(Band,I,Cell), #count { Other : slot(Band,I,Other) } = J.
deduce(water(Cell),two_line_capacity(Band)) :-
    must_bear(Band,I,J), allows(Band,I,Across,J),
    in(Cell,Across), blank(Cell), not slot(Band,I,Cell).

% slot(Band,I,Cell): a cell of place I that is not water.
abutting(lines(A,B),TallyA+TallyB) :-
    beside(A,B), A < B, tally(A,TallyA), tally(B,TallyB), not needs(A,0), not needs(B,0).
slot(lines(A,B),I,Cell) :- abutting(lines(A,B),_), at((A;B),I,Cell), not water(Cell).

% A block says something only if it has three such cells, and only in a crowded band.
block_at(Band,I) :- slot(Band,I,_), #count { Cell : slot(Band,(I;I+1),Cell) } > 2.
band(Band,Tally) :- abutting(Band,Tally), block_at(Band,_), #count { I : slot(Band,I,_) } <= Tally.

% bears(Band,I,J): place I holds at most J, by its cells or by what the line across allows.
place(lines(A,B),I,Across) :- band(lines(A,B),_), at(A,I,Cell), in(Cell,Across), Across != A.
allows(Band,I,Across,Need+N) :-
    place(Band,I,Across), needs(Across,Need), N = #count { Cell : slot(Band,I,Cell), ship(Cell) }.
bears(Band,I,J) :- place(Band,I,_), J = #count { Cell : slot(Band,I,Cell) }.
bears(Band,I,1) :- allows(Band,I,_,1).

% before(Band,I,N), behind(Band,I,N): the places before I, or after it, hold at most N.
before(Band,1,0)     :- band(Band,_).
before(Band,I+1,N+J) :- before(Band,I,N), bears(Band,I,J), band(Band,Tally), N+J < Tally.
before(Band,I+2,N+2) :- before(Band,I,N), block_at(Band,I), band(Band,Tally), N+2 < Tally.
behind(Band,I,0)     :- place(Band,I,_), not place(Band,I+1,_).
behind(Band,I-1,N+J) :- behind(Band,I,N), bears(Band,I,J), band(Band,Tally), N+J < Tally.
behind(Band,I-2,N+2) :- behind(Band,I,N), block_at(Band,I-1), band(Band,Tally), N+2 < Tally.

% must_bear(Band,I,J): the other places leave J cells for this one.
must_bear(Band,I,Tally-N-M) :-
    band(Band,Tally), before(Band,I,N), behind(Band,I,M), slot(Band,I,_), N+M < Tally.
