% "Picture a ship here: then the others no longer fit."
%
% A squeeze pictures one Way, which is a ship, a ship cell or a water cell, and counts what the
% other ships would have left. Nothing is deduced in between, which is what sets it apart from
% a trial.
%
% Reads   denial(Way,Fact)    Fact is true if the way is false
%         rest(Way,Length,N)  N ships of this length would be left
%         stays(Way,Berth)    the berth would still be open for one of them

#include "../rooms.lp".

%! Compatible sets (expert, weight 8)
%  The last two ships of a length have few places, and some pairs of those clash. Whatever would
%  leave them only places that all clash with each other is false.
%
%! because  after(Way,pair(K))
%! fires    fleet: 2 2 1 1
%           . . ~ . . ~  2        . . ~ . . ~
%           ~ ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~ ~
%           . . ~ . ~ .  2   =>   * . ~ . ~ .
%           ~ ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~ ~
%           . ~ . ~ . ~  ?        . ~ . ~ . ~
%           ? ? ? ? ? ?
%! reads    r3c1 is ship. Otherwise, the two destroyers have only r1c1-2 and r1c4-5, which clash by
%           overfilling row 1.
%! not      row 1 = ?
deduce(Fact,compatible_sets(Way,K)) :-
    denial(Way,Fact), last_pair(Way,K), not pair_fits(Way,K).

last_pair(Way,K) :-
    denial(Way,_), rest(Way,K,2), #count { B : length(B,K), stays(Way,B) } <= alternatives.
for_pair(Way,K,B) :- last_pair(Way,K), length(B,K), stays(Way,B).
pair_fits(Way,K)  :- for_pair(Way,K,A), for_pair(Way,K,B), A < B, not clash(A,B).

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
%! reads    r1c1 is ship. Otherwise, row 1 needs two submarines, as nothing longer fits there; one
%           is left.
%! not      fleet = 2 1 1
deduce(Fact,submarine_squeeze(Way,Axis)) :-
    denial(Way,Fact), rest(Way,1,Left), Axis = (row;col),
    #sum { N,Line : shortfall(Way,Line,N), axis(Line,Axis) } > Left.

% shortfall(Way,Line,N): longer ships would leave N of the line's tally to the submarines.
shortfall(Way,Line,Owed-N) :-
    denial(Way,_), owes(Line,Owed),
    N = #count { Cell : in(Cell,Line), supplied(Way,Cell) }, N < Owed.
owes(Line,Tally-N) :-
    tally(Line,Tally), N = #count { Cell : in(Cell,Line), moored(Cell) }, N < Tally.

% A longer ship could still cover the cell, or the pictured ship does.
supplied(Way,Cell) :- along(B,_), stays(Way,B), covers(B,Cell).
supplied(B,Cell)   :- denial(B,_), covers(B,Cell).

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
%! reads    r1c2 is ship. Otherwise, only one of the two cruisers fits, in row 3.
%! not      fleet = 3
deduce(Fact,homes_squeeze(Way,Class)) :-
    denial(Way,Fact), to_place(Way,Class,Ships), Ships <= alternatives,
    #count { Line,J : room(Way,Class,Line,J) } < Ships.
