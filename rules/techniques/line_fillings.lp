% Listing the ways to meet one tally.

#include "../fillings.lp".

% ways(N,K,W): K of N cells can be picked in W ways, where that is not too many to go through.
ways(Need+Spare,0,1) :- needs(Line,Need), spares(Line,Spare).
ways(N,K+1,W*(N-K)/(K+1)) :- ways(N,K,W), 2*K < N, W*(N-K)/(K+1) <= 252.
listed(Line) :-
    needs(Line,Need), spares(Line,Spare), Need > 0, Spare > 0, ways(Need+Spare,(Need;Spare),_).
lay_out(Line) :- listed(Line).

%! Line fillings (expert, weight 7, lasting)
%  List the ways in which the ships left can meet one tally. What all the fillings share is true,
%  in the line and beside it.
%
%! because  line(Line)
%! says     {options}. {agreed}.
%! replaces five-and-one, two-line-band
%! fires    fleet: 2 2 2
%           . . . . . .  4        . * . . * .
%           ~ ~ ~ ~ ~ ~  ?   =>   ~ ~ ~ ~ ~ ~
%           . . . ~ ~ ~  ?        . . . ~ ~ ~
%           ? ? ? ? ? ?
%! reads    With no ship over 2 left and no crossing ship possible at r1c1 or r1c4, row 1 can make
%           its 4 only as c1-2+c4-5, c1-2+c5-6 or c2-3+c5-6. Each makes r1c2 and r1c5 ship.
%! not      fleet = 3 2 1
seek(line(Line),(ship;water;berths)) :- listed(Line).
deduce(Fact,line_fillings(Line)) :- shared(line(Line),Fact).

%! Effects of a filling (expert, weight 9)
%  Drop the fillings of a line that would leave another line short, or some ships too few berths,
%  and keep what the rest share. Here c1-2 would fill both columns that row 3 can use.
%
%! because  tested(Line)
%! says     {options}. {dropped}. {agreed}.
%! replaces length-budget, rationed-line
%! fires    fleet: 2 2 1
%           . . . . ~ ~  2        ~ . * . ~ ~
%           ~ ~ ~ ~ ~ ~  ?   =>   ~ ~ ~ ~ ~ ~
%           . . ~ ~ ~ ~  1        . . ~ ~ ~ ~
%           ~ ~ ~ . . .  ?        ~ ~ ~ . . .
%           1 1 ? ? ? ?
%! reads    With only one submarine left, row 1 can make its 2 only as c1-2, c2-3 or c3-4. But c1-2
%           would fill columns 1 and 2 and leave row 3 short. The rest each make r1c3 ship, and r1c1
%           water.
%! not      column 2 = ?
choice(tested(Line),1) :- listed(Line).
holds(tested(Line))    :- listed(Line).
option(tested(Line),F) :- listed(Line), filling(Line,F).
seek(tested(Line),(ship;water;berths)) :- listed(Line).
probe(F) :- way(tested(_),F).

dropped(tested(Line),F) :-
    way(tested(Line),F), threatens(F,Other), tally(Other,Tally),
    #count { Cell : in(Cell,Other), not water(Cell), not floods(F,Cell) } < Tally.
dropped(tested(Line),F) :-
    way(tested(Line),F), left(K,N), #count { B : length(B,K) } <= 2*alternatives,
    #count { B : length(B,K), open(B), not clash(F,B) } < N.

deduce(Fact,filling_effects(Line)) :- shared(tested(Line),Fact).

%! No filling (expert, weight 6, lasting)
%  The ships left cannot meet the tally of a line.
%
%! because  line(Line)
%! says     {options}.
%! fires    fleet: 2 2
%           . . . . .  3
%           ~ ~ ~ ~ ~  ?
%           . . . . .  ?
%           ? ? ? ? ?
%! reads    With no ship over 2 left and no crossing ship possible at r1c1, r1c2, r1c4 or r1c5, row
%           1 cannot make its 3.
%! not      r2c1 = .
deduce(impossible,no_filling(Line)) :- listed(Line), not usable(F) : filling(Line,F).
