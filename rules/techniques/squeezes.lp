% One ship, or one mark, set against a count of what the other ships would have left.
%
% Each rule takes a Way and its denial, and says why the board with that way on it is impossible.
% Nothing is deduced in between, which is what sets these apart from a trial.
% The three files below explain the words that docs/rules.md does not.

#include "../aftermath.lp".
#include "../classes.lp".
#include "../fillings.lp".

% to_place(Way,Class,N): N ships of the class would be left.
to_place(W,lengths(Least,Most),Ships) :-
    denial(W,_), kind(lengths(Least,Most)), Ships = #sum { N,K : rest(W,K,N), Least <= K <= Most }.

% A tight line is one with few fillings.
lay_out(Line) :- in_reach, few_ways(Line).
tight_line(Line) :- lay_out(Line), #count { F : filling(Line,F), usable(F) } <= 3*alternatives.
in_play(F) :- tight_line(Line), filling(Line,F), usable(F).

% still_made(Way,Span): a ship could still fill the span: one that stays, or the way's own ship.
still_made(W,S) :- tight_line(Line), makes(B,S), S = span(_,Line,_), stays(W,B).
still_made(B,S) :- tight_line(Line), makes(B,S), S = span(_,Line,_), denial(B,_).

% spoils(Way,Filling): the way leaves no ship for one of its spans, marks a cell that it skips, or
% uses a ship that it needs.
spoils(W,F) :- in_play(F), piece(F,S), tried(W), not still_made(W,S).
spoils(W,F) :- in_play(F), skips(F,Cell), puts(W,Cell), tried(W).
spoils(W,F) :- in_play(F), takes(F,K,N), spends(W,K,_), rest(W,K,Left), N > Left, not piece(F,W).

%! Compatible sets (expert, weight 8)
%  The last two ships of a length have few berths, and some pairs of those clash. Whatever would
%  leave them only berths that all clash with each other is false.
%
%! because  after(Way,pair(K))
%! fires    fleet: 2 2 1 1
%           . . ~ . . ~  2        . . ~ . . ~
%           ~ ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~ ~
%           . . ~ . ~ .  2   =>   * . ~ . ~ .
%           ~ ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~ ~
%           . ~ . ~ . ~  ?        . ~ . ~ . ~
%           ? ? ? ? ? ?
%! reads    Picture water at r3c1. The two destroyers have only r1c1-r1c2 and r1c4-r1c5, and no two
%           of those fit together, by touch or by the tally of row 1. So r3c1 is ship.
%! not      row 1 = ?
deduce(Fact,compatible_sets(Way,K)) :-
    denial(Way,Fact), rest(Way,K,2), #count { B : length(B,K), stays(Way,B) } <= alternatives,
    clash(A,B) : length(A,K), stays(Way,A), length(B,K), stays(Way,B), A < B.

%! Rival needs (expert, weight 9.5)
%  A line needs a filling, a length needs a berth, and a ship cell needs a ship. A mark or a ship is
%  false if it would leave two such needs only a few ways, none of which fit together.
%
%! because  after(Way,clash(One,Other))
%! fires    fleet: 3 1 1
%           . . . ~ ~  ?        . . . ~ ~
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           . ~ . ~ .  1   =>   . ~ . ~ *
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           ~ . ~ . .  ?        ~ . ~ . .
%           1 ? 1 ? ?
%! reads    Picture water at r3c5. The cruiser fits only at r1c1-r1c3. Row 3 can make its 1 only as
%           c1 or c3. No way for the one fits with any for the other, by touch or by the tally of
%           column 1 or 3. So r3c5 is ship. That finishes a submarine.
%! not      column 3 = 2
% means(Way,Need,M): M would still be a way to meet the need.
means(Way,line(Line),F)  :- denial(Way,_), in_play(F), filling(Line,F), not spoils(Way,F).
means(Way,length(K),B)   :- denial(Way,_), length(B,K), stays(Way,B).
means(Way,owner(Cell),B) :-
    denial(Way,_), ship(Cell), covers(B,Cell), stays(Way,B), not covers(Way,Cell).
hard_up(Way,Need) :- means(Way,Need,_), #count { M : means(Way,Need,M) } <= alternatives/2.

% Have the cells that each filling puts and floods worked out, as they are for berths.
weigh(F) :- in_play(F).

% Two ways are at odds if one floods a cell of the other.
offer_of(Way,Need,M) :- hard_up(Way,Need), means(Way,Need,M).
candidate_way(M) :- offer_of(_,_,M).
sinks(M,N) :- candidate_way(M), floods(M,Cell), puts(N,Cell), candidate_way(N).
at_odds(M,N) :- sinks(M,N).
at_odds(N,M) :- sinks(M,N).

deduce(Fact,rival_needs(Way,One,Other)) :-
    denial(Way,Fact), hard_up(Way,One), hard_up(Way,Other), One < Other,
    at_odds(M,N) : offer_of(Way,One,M), offer_of(Way,Other,N).

%! Submarine squeeze (expert, weight 8.5)
%  A mark or a ship is false if it would keep longer ships out of so many cells that the rows, or
%  the columns, would need more submarines than are left.
%
%! because  after(Way,census(Axis))
%! fires    fleet: 2 2 1
%           . . ~ . ~  2        * . ~ . ~
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           . . . ~ .  ?   =>   . . . ~ .
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           . . . . ~  ?        . . . . ~
%           ? ? ? ? ?
%! reads    Picture water at r1c1. Row 1 needs 2, and only submarines fit the open cells. That takes
%           two, and just one is left. So r1c1 is ship.
%! not      fleet = 2 1 1
% supplied(Way,Cell): a longer ship could still cover the cell, or the way itself does.
supplied(W,Cell) :- denial(W,_), stays(W,B), along(B,_), covers(B,Cell).
supplied(B,Cell) :- denial(B,_), covers(B,Cell).
owes(Line,Tally-N) :-
    tally(Line,Tally), N = #count { Cell : in(Cell,Line), moored(Cell) }, N < Tally.
shortfall(W,Line,Owed-N) :-
    denial(W,_), owes(Line,Owed), N = #count { Cell : in(Cell,Line), supplied(W,Cell) }, N < Owed.

deduce(Fact,submarine_squeeze(Way,Axis)) :-
    denial(Way,Fact), rest(Way,1,Left), Axis = (row;col),
    #sum { N,Line : shortfall(Way,Line,N), axis(Line,Axis) } > Left.

%! Homes squeeze (expert, weight 8.5)
%  A mark or a ship is false if the lines would then have room for fewer big ships than are left.
%
%! because  after(Way,homes(Class))
%! replaces virtual-ships, line-quota
%! fires    fleet: 3 3
%           . . . . ~  ?        . * . . ~
%           ~ ~ ~ ~ ~  ?   =>   ~ ~ ~ ~ ~
%           . . . . .  ?        . . . . .
%           ? ? ? ? ?
%! reads    Picture water at r1c2. The two cruisers fit only along row 3 (one). So r1c2 is ship.
%! not      fleet = 3
side_by_side(Line,Class,A,B) :-
    in_reach, member(A,Class), along(A,Line), member(B,Class), along(B,Line),
    A < B, not clash(A,B).

% room(Way,Class,Line,J): the line would have room for J ships of the class.
room(W,Class,Line,1) :- denial(W,_), member(B,Class), stays(W,B), along(B,Line).
room(W,Class,Line,2) :- side_by_side(Line,Class,A,B), stays(W,A), stays(W,B).
room(W,lengths(K,Most),Line,J) :-
    room(W,lengths(K,Most),Line,2), size(H,Wide), J = 3..(H+Wide)/K,
    J*K <= Tally : tally(Line,Tally).

deduce(Fact,homes_squeeze(Way,Class)) :-
    denial(Way,Fact), to_place(Way,Class,Ships), Ships <= alternatives,
    #count { Line,J : room(Way,Class,Line,J) } < Ships.

%! Line squeeze (expert, weight 9)
%  A mark or a ship is false if it would leave a tight line no filling: by touching it, or by taking
%  a ship that the line cannot do without. Here the odd tally needs the only cruiser.
%
%! because  after(Way,line(Line))
%! replaces length-budget, two-line-band, five-and-one
%! fires    fleet: 3 2 2
%           . . . . . .  5
%           ~ ~ ~ ~ ~ ~  ?
%           . . . . ~ ~  ?
%           ? ? ? ? ? ?
%           struck: r3c1-r3c3
%! reads    Picture a cruiser at r3c1-r3c3. With no ship over 2 left, row 1 cannot make its 5. So no
%           cruiser lies at r3c1-r3c3.
%! not      fleet = 3 3 2
deduce(Fact,line_squeeze(Way,Line)) :-
    denial(Way,Fact), tight_line(Line), spoils(Way,F) : filling(Line,F), usable(F).

%! Rationed line (expert, weight 10)
%  Drop the fillings of a line that would leave another line no filling, as when both need the same
%  ships, and keep what the rest share. Here row 1 takes a destroyer, so row 3 is not 2+2.
%
%! because  rationed(Line)
%! fires    fleet: 2 2 1 1 1
%           . . . . ~ ~  3        . . . . ~ ~
%           ~ ~ ~ ~ ~ ~  ?   =>   ~ ~ ~ ~ ~ ~
%           . . . . . .  4        * . . . . *
%           ? ? ? ? ? ?
%! reads    With no ship over 2 left, row 3 can make its 4 only as c1-2+c4-5, c1-2+c4+c6, c1-2+c5-6,
%           c1+c3-4+c6, c1+c3+c5-6 or c2-3+c5-6. But c1-2+c4-5 or c2-3+c5-6 would finish two
%           destroyers and leave row 1 no filling, with no ship over 1 left. The rest each make r3c1
%           and r3c6 ship.
%! not      r1c5 = .
choice(rationed(Line),1) :- tight_line(Line).
holds(rationed(Line))    :- tight_line(Line).
option(rationed(Line),F) :- tight_line(Line), filling(Line,F), usable(F).
seek(rationed(Line),(ship;water;berths)) :- tight_line(Line).

% Try each filling as a way, and drop it if a parallel line loses every filling.
tried(F) :- way(rationed(_),F).
spends(F,K,N) :- way(rationed(_),F), takes(F,K,N).
dropped(rationed(Line),F) :-
    way(rationed(Line),F), tight_line(Other), axis(Line,Axis), axis(Other,Axis), Other != Line,
    spoils(F,G) : filling(Other,G), usable(G).

deduce(Fact,rationed_line(Line)) :- shared(rationed(Line),Fact).
