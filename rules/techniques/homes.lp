% Where the big ships lie, counted line by line.
%
% A Class is lengths(Least,Most): the ships of one length, or of that length and more.

#include "../choices.lp".

kind(lengths(K,(K;M))) :- left(K,_), K > 1, longest_left(M).
member(B,lengths(Least,Most)) :- kind(lengths(Least,Most)), length(B,K), Least <= K <= Most.
class(lengths(Least,Most),N) :-
    kind(lengths(Least,Most)), N = #sum { Left,K : left(K,Left), Least <= K <= Most }, N > 1,
    #count { B : member(B,lengths(Least,Most)) } <= 100.
lodger(Line,Class,B) :- class(Class,_), member(B,Class), along(B,Line).

% Two berths along a line can both be taken if they do not touch and its tally has room.
apart(A,B) :-
    lodger(Line,Class,A), lodger(Line,Class,B), A = span(K,_,I), B = span(J,_,H), I+K < H,
    K+J <= Tally : tally(Line,Tally).
too_much(A,B) :-
    apart(A,B), A = span(K,Line,_), B = span(J,_,_), tally(Line,Tally),
    #count { Cell : in(Cell,Line), ship(Cell), not covers(A,Cell), not covers(B,Cell) } > Tally-K-J.

% fits(Line,Class,J): the line has room for J ships of the class.
fits(Line,Class,1) :- lodger(Line,Class,B), open(B).
fits(Line,Class,2) :-
    lodger(Line,Class,A), lodger(Line,Class,B), apart(A,B), open(A), open(B), not too_much(A,B).
fits(Line,lengths(K,Most),J) :-
    fits(Line,lengths(K,Most),2), class(lengths(K,Most),N), J = 3..N, J*K <= Tally : tally(Line,Tally).

few_homes(Class) :- class(Class,_), #count { Line : fits(Line,Class,1) } <= alternatives.

% narrow_for(Line,Class): the line has room for just one cell of such ships, so only one meets it.
meets(B,Line) :- class(Class,_), member(B,Class), covers(B,Cell), in(Cell,Line), narrowing(Line).
gate(Line,Class) :- class(Class,_), member(A,Class), member(B,Class), meets(A,Line), meets(B,Line), A < B.
within_reach(Cell,Class) :- class(Class,_), member(B,Class), open(B), covers(B,Cell).
narrow_for(Line,Class) :-
    gate(Line,Class), tally(Line,Tally),
    #count { Cell : in(Cell,Line), ship(Cell), not within_reach(Cell,Class) } >= Tally-1.

%! Narrow line (expert, weight 6, lasting)
%  A line that needs only one more cell lets only one ship through. The other ships of that kind
%  lie at berths that keep clear of it.
%
%! because  narrow(Line,Class)
%! says     {needs}, so at most one of {Class} meets it. {options}. {agreed}.
%! fires    fleet: 3 3
%           . ~ . ~ .  ?        . ~ . ~ .
%           . ~ . ~ .  1        . ~ . ~ .
%           . ~ . ~ .  ?   =>   . ~ . ~ .
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           . . . . ~  ?        . * * . ~
%           ? ? ? ? ?
%! reads    Row 2 needs 1, so at most one of the two cruisers meets it. So one is at r5c1-r5c3 or
%           r5c2-r5c4. Each makes r5c2 and r5c3 ship.
%! not      row 2 = 2
choice(past(Line,Class),N-1) :- gate(Line,Class), class(Class,N).
option(past(Line,Class),B)   :- gate(Line,Class), member(B,Class), not meets(B,Line).
seek(past(Line,Class),ship) :- gate(Line,Class).
seek(past(Line,Class),water) :- gate(Line,Class), margin(0).
holds(past(Line,Class))      :- narrow_for(Line,Class).

deduce(Fact,narrow_line(Line,Class)) :- shared(past(Line,Class),Fact).

%! No way past (expert, weight 4, lasting)
%  A line lets only one ship through, and too few berths keep clear of it for the others.
%
%! because  narrow(Line,Class)
%! says     {needs}, so at most one of {Class} meets it. {options}.
%! fires    fleet: 3 3
%           . ~ . ~ .  ?
%           . ~ . ~ .  1
%           . ~ . ~ .  ?
%           ? ? ? ? ?
%! reads    Row 2 needs 1, so at most one of the two cruisers meets it. No berth keeps clear of it.
%! not      row 2 = 2
deduce(impossible,no_way_past(Line,Class)) :-
    narrow_for(Line,Class), class(Class,N),
    #count { B : member(B,Class), open(B), not meets(B,Line) } < N-1.

%! Big-ship homes (expert, weight 6.5, lasting)
%  Count how many big ships each line has room for. If that is only just enough, each line holds
%  its share.
%
%! because  homes(Class,Line)
%! says     {homes}. {options}. {agreed}.
%! fires    fleet: 3 3
%           . . . .  ?        . * * .
%           ~ ~ ~ ~  ?   =>   ~ ~ ~ ~
%           . . . .  ?        . * * .
%           ? ? ? ?
%! reads    The two cruisers fit only along rows 1 and 3 (one each). So one is at r1c1-r1c3 or
%           r1c2-r1c4. Each makes r1c2 and r1c3 ship.
%! not      fleet = 3 2
choice(home(Line,Class,J),J)  :- lodger(Line,Class,_), J = 1.
choice(home(Line,Class,2),2)  :- lodger(Line,Class,A), lodger(Line,Class,B), apart(A,B).
option(home(Line,Class,J),B)  :- choice(home(Line,Class,J),_), lodger(Line,Class,B).
seek(home(Line,Class,J),(ship;water;berths)) :- choice(home(Line,Class,J),_).
holds(home(Line,Class,J)) :-
    choice(home(Line,Class,J),_), class(Class,N), few_homes(Class),
    #count { Other,I : fits(Other,Class,I), Other != Line } <= N-J.

deduce(Fact,big_ship_homes(Line,Class)) :- shared(home(Line,Class,_),Fact).

%! Too few homes (expert, weight 4, lasting)
%  The lines have room for fewer big ships than are left.
%
%! because  homes(Class)
%! says     {homes}.
%! fires    fleet: 3 3
%           . . . . .  ?
%           . ~ . ~ .  ?
%           ? ? ? ? ?
%! reads    The two cruisers fit only along row 1 (one).
%! not      fleet = 3 2
deduce(impossible,too_few_homes(Class)) :-
    class(Class,N), few_homes(Class), #count { Line,J : fits(Line,Class,J) } < N.
