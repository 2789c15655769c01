% "Picture a ship here: then that line cannot be filled." These go on from squeezes.lp.
%
% Reads   tight_line(Line)      it has few fillings
%         spoils(Way,Filling)   with the way taken, the filling could not be

#include "../tight_lines.lp".

survives(Way,Line,F) :- in_play(F), filling(Line,F), denial(Way,_), not spoils(Way,F).

%! Line squeeze (expert, weight 9)
%  A mark or a ship is false if it would leave a tight line no filling: by touching it, or by taking
%  a ship that the line cannot do without. Here the odd tally needs the only cruiser.
%
%! because  after(Way,line(Line))
%! replaces length-budget, five-and-one
%! fires    fleet: 3 2 2
%           . . . . . .  5
%           ~ ~ ~ ~ ~ ~  ?
%           . . . . ~ ~  ?
%           ? ? ? ? ? ?
%           struck: r3c1-r3c3
%! reads    No cruiser lies at r3c1-3. Otherwise, with no ship over 2 left, row 1 cannot make
%           its 5: it gets at most four of c1-6.
%! not      fleet = 3 3 2
deduce(Fact,line_squeeze(Way,Line)) :-
    denial(Way,Fact), tight_line(Line), not survives(Way,Line,_).

%! Rival needs (expert, weight 9.5)
%  A line needs a filling, a length needs a place, and a ship cell needs a ship. A mark or a ship is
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
%! reads    r3c5 is ship. Otherwise, the cruiser fits only at r1c1-3, and row 3 must be c1 or c3.
%           They always clash by overfilling column 1 or 3.
%! not      column 3 = 2
deduce(Fact,rival_needs(Way,One,Other)) :-
    denial(Way,Fact), hard_up(Way,One), hard_up(Way,Other), One < Other, not agree(Way,One,Other).
agree(Way,One,Other) :-
    last_means(Way,One,M), last_means(Way,Other,N), One < Other, not at_odds(M,N).

% last_means(Way,Need,M): the need would be hard up, and the filling or berth M could still meet it.
% The two needs share one step's list, so each may have only half of it.
hard_up(Way,line(Line)) :-
    denial(Way,_), tight_line(Line), 0 < #count { F : survives(Way,Line,F) } <= alternatives/2.
hard_up(Way,length(K)) :-
    denial(Way,_), left(K,_), 0 < #count { B : length(B,K), stays(Way,B) } <= alternatives/2.
hard_up(Way,owner(Cell)) :-
    denial(Way,_), stray(Cell), not covers(Way,Cell),
    0 < #count { B : covers(B,Cell), stays(Way,B) } <= alternatives/2.

last_means(Way,line(Line),F)  :- hard_up(Way,line(Line)), survives(Way,Line,F).
last_means(Way,length(K),B)   :- hard_up(Way,length(K)), length(B,K), stays(Way,B).
last_means(Way,owner(Cell),B) :- hard_up(Way,owner(Cell)), covers(B,Cell), stays(Way,B).

% Two means are at odds if one floods a cell of the other.
at_odds(M,N) :- sinks(M,N).
at_odds(N,M) :- sinks(M,N).
sinks(M,N)   :- at_stake(M), floods(M,Cell), puts(N,Cell), at_stake(N).
at_stake(M)  :- last_means(_,_,M).
weigh(F)     :- in_play(F).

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
%! reads    r3c1 and r3c6 are ship. Otherwise, row 3, with no ship over 2 and only two destroyers
%           left, must be c1-2+c4-5 or c2-3+c5-6, which would leave row 1 no filling for lack of
%           destroyers.
%! not      r1c5 = .
deduce(Fact,rationed_line(Line)) :- shared(rationed(Line),Fact).

choice(rationed(Line),1) :- tight_line(Line).
holds(rationed(Line))    :- tight_line(Line).
option(rationed(Line),F) :- tight_line(Line), filling(Line,F), usable(F).
seek(rationed(Line),(ship;water;berths)) :- tight_line(Line).

% Picture each filling in turn, and drop it if a parallel line loses every filling.
tried(F)      :- way(rationed(_),F).
spends(F,K,N) :- way(rationed(_),F), takes(F,K,N).
dropped(rationed(Line),F) :-
    way(rationed(Line),F), tight_line(Other), axis(Line,Axis), axis(Other,Axis), Other != Line,
    spoils(F,G) : filling(Other,G), usable(G).
