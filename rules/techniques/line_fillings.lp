% Listing the ways to meet one tally.

#include "../fillings.lp".

lay_out(Line) :- few_ways(Line).

%! Line fillings (expert, weight 7, lasting)
%  List the ways in which the ships left can meet one tally. What all the fillings share is true,
%  in the line and beside it.
%
%! because  line(Line)
%! fires    fleet: 2 2 2
%           . . . . . .  4        . * . . * .
%           ~ ~ ~ ~ ~ ~  ?   =>   ~ ~ ~ ~ ~ ~
%           . . . ~ ~ ~  ?        . . . ~ ~ ~
%           ? ? ? ? ? ?
%! reads    Row 1, with no ship over 2 and no submarine left, must be c1-2+c4-5, c1-2+c5-6 or
%           c2-3+c5-6. Each covers r1c2 and r1c5.
%! not      fleet = 3 2 1
seek(line(Line),(ship;water;berths)) :- worth_listing(Line).
deduce(Fact,line_fillings(Line)) :- shared(line(Line),Fact).

%! Effects of a filling (expert, weight 9)
%  Drop the fillings of a line that would leave another line short, or some ships too few places,
%  and keep what the rest share. Here c1-2 would fill both columns that row 3 can use.
%
%! because  tested(Line)
%! fires    fleet: 2 2 1
%           . . . . ~ ~  2        ~ . * . ~ ~
%           ~ ~ ~ ~ ~ ~  ?   =>   ~ ~ ~ ~ ~ ~
%           . . ~ ~ ~ ~  1        . . ~ ~ ~ ~
%           ~ ~ ~ . . .  ?        ~ ~ ~ . . .
%           1 1 ? ? ? ?
%! reads    Row 1, with only one submarine left, must be c2-3 or c3-4, as c1-2 would fill columns 1
%           and 2 and leave row 3 short. Each covers r1c3, and makes r1c1 water.
%! not      column 2 = ?
choice(tested(Line),1) :- few_ways(Line).
holds(tested(Line))    :- few_ways(Line).
option(tested(Line),F) :- few_ways(Line), filling(Line,F).
seek(tested(Line),(ship;water;berths)) :- few_ways(Line).
probe(F) :- way(tested(_),F).

dropped(tested(Line),F) :-
    way(tested(Line),F), threatens(F,Other), tally(Other,Tally),
    #count { Cell : in(Cell,Other), not water(Cell), not floods(F,Cell) } < Tally.
dropped(tested(Line),F) :-
    way(tested(Line),F), left(K,N), #count { B : length(B,K) } <= 2*alternatives,
    #count { B : length(B,K), open(B), not clash(F,B) } < N.

deduce(Fact,filling_effects(Line)) :- shared(tested(Line),Fact), dropped(tested(Line),F), usable(F).

%! No filling (expert, weight 6, lasting)
%  The ships left cannot meet the tally of a line.
%
%! because  line(Line)
%! fires    fleet: 2 2
%           . . . . .  3
%           ~ ~ ~ ~ ~  ?
%           . . . . .  ?
%           ? ? ? ? ?
%! reads    With no ship over 2 and no submarine left, row 1 cannot make its 3.
%! not      r2c1 = .
deduce(impossible,no_filling(Line)) :- few_ways(Line), not usable(F) : filling(Line,F).
