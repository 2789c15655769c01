% One ship, or one mark, set against a count of what the other ships would have left.

#include "../aftermath.lp".
#include "../fillings.lp".

% A Class is the ships of one length, or of that length and more. Not one of these is a submarine.
range(lengths(K,(K;M))) :- in_reach, left(K,_), K > 1, longest_left(M).
in_range(B,lengths(Least,Most)) :- range(lengths(Least,Most)), length(B,K), Least <= K <= Most.
to_place(W,lengths(Least,Most),Ships) :-
    denial(W,_), range(lengths(Least,Most)), Ships = #sum { N,K : rest(W,K,N), Least <= K <= Most }.

% spoils(Way,Filling): the way leaves no ship for one of its spans, or marks a cell that it skips.
lay_out(Line) :- in_reach, few_ways(Line).
tight_line(Line) :- lay_out(Line), #count { F : filling(Line,F), usable(F) } <= 3*alternatives.
in_play(F) :- tight_line(Line), filling(Line,F), usable(F).

still_made(W,S) :- tight_line(Line), makes(B,S), S = span(_,Line,_), stays(W,B).
still_made(B,S) :- tight_line(Line), makes(B,S), S = span(_,Line,_), denial(B,_).
spoils(W,F) :- in_play(F), piece(F,S), tried(W), not still_made(W,S).
spoils(W,F) :- in_play(F), skips(F,Cell), puts(W,Cell), tried(W).
spoils(W,F) :- in_play(F), takes(F,K,N), spends(W,K,_), rest(W,K,Left), N > Left, not piece(F,W).

%! Berth squeeze (expert, weight 7.5)
%  A mark or a ship is false if it would leave some ships too few berths, however many they had.
%
%! because  after(Way,length(K))
%! says     {options}.
%! fires    fleet: 2 2
%           . . . . ~ ~  ?
%           ~ ~ ~ ~ ~ ~  ?
%           . . . ~ ~ ~  ?
%           ? 1 ? ? ? ?
%           struck: r1c2-r1c3
%! reads    Picture a destroyer at r1c2-r1c3. The last destroyer has no berth left. So none lies
%           there.
%! not      fleet = 2
deduce(Fact,berth_squeeze(Way,K)) :-
    denial(Way,Fact), rest(Way,K,N), N <= alternatives, #count { B : length(B,K), stays(Way,B) } < N.

%! Compatible sets (expert, weight 8)
%  Two ships have few berths, and some pairs of those clash. Whatever would leave them only berths
%  that all clash with each other is false.
%
%! because  after(Way,pairs(K,J))
%! says     {crowded}.
%! fires    fleet: 2 2 1 1
%           . . ~ . . ~  2        . . ~ . . ~
%           ~ ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~ ~
%           . . ~ . ~ .  2   =>   * . ~ . ~ .
%           ~ ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~ ~
%           . ~ . ~ . ~  ?        . ~ . ~ . ~
%           ? ? ? ? ? ?
%! reads    Picture water at r3c1. The two destroyers have only r1c1-r1c2 and r1c4-r1c5, and those
%           do not fit together, by touch or by the tally of row 1. So r3c1 is ship.
%! not      row 1 = ?
% The two are of one length, or the last of each of two lengths.
few_stay(W,K) :- rest(W,K,1..2), #count { B : length(B,K), stays(W,B) } <= alternatives.
couple(W,K,K) :- few_stay(W,K), rest(W,K,2).
couple(W,K,J) :-
    few_stay(W,K), few_stay(W,J), K > J, rest(W,K,1), rest(W,J,1),
    #count { B : length(B,(K;J)), stays(W,B) } <= alternatives.

deduce(Fact,compatible_sets(Way,K,J)) :-
    denial(Way,Fact), couple(Way,K,J),
    clash(A,B) : length(A,K), stays(Way,A), length(B,J), stays(Way,B), A != B.

%! Submarine squeeze (expert, weight 8.5)
%  A mark or a ship is false if it would keep longer ships out of so many cells that the rows, or
%  the columns, would need more submarines than are left.
%
%! because  after(Way,census(Axis))
%! says     {short}. {enough}.
%! fires    fleet: 2 2 1
%           . . ~ . ~  2        * . ~ . ~
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           . . . ~ .  ?   =>   . . . ~ .
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           . . . . ~  ?        . . . . ~
%           ? ? ? ? ?
%! reads    Picture water at r1c1. Row 1 needs 2, and only submarines fit there. That takes two, and
%           just one is left. So r1c1 is ship.
%! not      fleet = 2 1 1
supplied(W,Cell) :- denial(W,_), stays(W,B), along(B,_), covers(B,Cell).
supplied(B,Cell) :- denial(B,_), covers(B,Cell).
owes(Line,Tally-N) :- tally(Line,Tally), N = #count { Cell : in(Cell,Line), moored(Cell) }, N < Tally.
shortfall(W,Line,Owed-N) :-
    denial(W,_), owes(Line,Owed), N = #count { Cell : in(Cell,Line), supplied(W,Cell) }, N < Owed.

deduce(Fact,submarine_squeeze(Way,Axis)) :-
    denial(Way,Fact), rest(Way,1,Left), Axis = (row;col),
    #sum { N,Line : shortfall(Way,Line,N), axis(Line,Axis) } > Left.

%! Homes squeeze (expert, weight 8.5)
%  A mark or a ship is false if the lines would then have room for fewer big ships than are left.
%
%! because  after(Way,homes(Class))
%! says     {homes}.
%! replaces virtual-ships, line-quota
%! fires    fleet: 3 3
%           . . . . ~  ?        . * . . ~
%           ~ ~ ~ ~ ~  ?   =>   ~ ~ ~ ~ ~
%           . . . . .  ?        . . . . .
%           ? ? ? ? ?
%! reads    Picture water at r1c2. The two cruisers fit only along row 3 (one). So r1c2 is ship.
%! not      fleet = 3
side_by_side(Line,Class,A,B) :-
    in_range(A,Class), along(A,Line), in_range(B,Class), along(B,Line), A < B, not clash(A,B).

% room(Way,Class,Line,J): the line would have room for J ships of the class.
room(W,Class,Line,1) :- denial(W,_), in_range(B,Class), stays(W,B), along(B,Line).
room(W,Class,Line,2) :- side_by_side(Line,Class,A,B), stays(W,A), stays(W,B).
room(W,lengths(K,Most),Line,J) :-
    room(W,lengths(K,Most),Line,2), size(H,Wide), J = 3..(H+Wide)/K, J*K <= Tally : tally(Line,Tally).

deduce(Fact,homes_squeeze(Way,Class)) :-
    denial(Way,Fact), to_place(Way,Class,Ships), Ships <= alternatives,
    #count { Line,J : room(Way,Class,Line,J) } < Ships.

%! Narrow squeeze (expert, weight 8.8)
%  A mark or a ship is false if a line would then let only one ship through, and too few berths
%  would keep clear of it.
%
%! because  after(Way,narrow(Line,Class))
%! says     {needs}, so at most one of {Class} meets it. {options}.
%! fires    fleet: 3 3
%           . ~ . ~ .  ?        . ~ . ~ .
%           . ~ . ~ .  1        . ~ . ~ .
%           . ~ . ~ .  ?   =>   . ~ . ~ .
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           . . . . ~  ?        . * . . ~
%           ? ? ? ? ?
%! reads    Picture water at r5c2. Row 2 needs 1, so at most one of the two cruisers meets it. No
%           berth keeps clear of it. So r5c2 is ship.
%! not      row 2 = 2
enters(B,Line) :- in_reach, covers(B,Cell), in(Cell,Line), clear_of_strays(Line).
clear_of_strays(Line) :- line(Line), moored(Cell) : in(Cell,Line), ship(Cell).
narrowed(W,Line) :-
    denial(W,_), needs(Line,Need), 0 < Need < 4, Put = Need-1, Put = 0 : not berth(W);
    #count { Cell : puts(W,Cell), in(Cell,Line) } = Put.

deduce(Fact,narrow_squeeze(Way,Line,Class)) :-
    denial(Way,Fact), narrowed(Way,Line), to_place(Way,Class,Ships), Ships > 1,
    #count { B : in_range(B,Class), stays(Way,B), not enters(B,Line) } < Ships-1.

%! Line squeeze (expert, weight 9)
%  A mark or a ship is false if it would leave a tight line no filling: by touching it, or by taking
%  a ship that the line cannot do without. Here the odd tally needs the only cruiser.
%
%! because  after(Way,line(Line))
%! says     {options}.
%! replaces length-budget, two-line-band, five-and-one
%! fires    fleet: 3 2 2
%           . . . . . .  5
%           ~ ~ ~ ~ ~ ~  ?
%           . . . . ~ ~  ?
%           ? ? ? ? ? ?
%           struck: r3c1-r3c3
%! reads    Picture a cruiser at r3c1-r3c3. With no ship over 2 left, row 1 cannot make its 5. So
%           none lies there.
%! not      fleet = 3 3 2
deduce(Fact,line_squeeze(Way,Line)) :-
    denial(Way,Fact), tight_line(Line), spoils(Way,F) : filling(Line,F), usable(F).

%! Rationed line (expert, weight 10)
%  Drop the fillings of a line that would leave another line no filling, as when both need the same
%  ships, and keep what the rest share. Here row 1 takes a destroyer, so row 3 is not 2+2.
%
%! because  rationed(Line)
%! says     {options}. {dropped}. {agreed}.
%! fires    fleet: 2 2 1 1 1
%           . . . . ~ ~  3        . . . . ~ ~
%           ~ ~ ~ ~ ~ ~  ?   =>   ~ ~ ~ ~ ~ ~
%           . . . . . .  4        * . . . . *
%           ? ? ? ? ? ?
%! reads    With no ship over 2 left, row 3 can make its 4 only as c1-2+c4-5, c1-2+c4+c6, c1-2+c5-6,
%           c1+c3-4+c6, c1+c3+c5-6 or c2-3+c5-6. But c1-2+c4-5 or c2-3+c5-6 would leave row 1 no
%           filling, with no ship over 1 left. The rest each make r3c1 and r3c6 ship.
%! not      r1c5 = .
choice(rationed(Line),1) :- tight_line(Line).
holds(rationed(Line))    :- tight_line(Line).
option(rationed(Line),F) :- tight_line(Line), filling(Line,F), usable(F).
seek(rationed(Line),(ship;water;berths)) :- tight_line(Line).

tried(F) :- way(rationed(_),F).
spends(F,K,N) :- way(rationed(_),F), takes(F,K,N).
dropped(rationed(Line),F) :-
    way(rationed(Line),F), tight_line(Other), axis(Line,Axis), axis(Other,Axis), Other != Line,
    spoils(F,G) : filling(Other,G), usable(G).

deduce(Fact,rationed_line(Line)) :- shared(rationed(Line),Fact).
