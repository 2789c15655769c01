% A line that only one big ship can get through.

#include "../classes.lp".

% gate(Line,Class): several berths of the class meet the line.
gate(Line,Class) :- class(Class,_), line(Line), #count { B : member(B,Class), meets(B,Line) } > 1.

within_reach(Cell,Class) :- class(Class,_), member(B,Class), open(B), covers(B,Cell).

% narrow_for(Line,Class): other ships take all of its tally but one cell.
narrow_for(Line,Class) :-
    gate(Line,Class), tally(Line,Tally),
    #count { Cell : in(Cell,Line), ship(Cell), not within_reach(Cell,Class) } >= Tally-1.

%! Narrow line (expert, weight 6, lasting)
%  A line that needs only one more cell lets only one ship through. The other ships of that kind
%  lie at places that keep clear of it.
%
%! because  narrow(Line,Class)
%! fires    fleet: 3 3
%           . ~ . ~ .  ?        . ~ . ~ .
%           . ~ . ~ .  1        . ~ . ~ .
%           . ~ . ~ .  ?   =>   . ~ . ~ .
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           . . . . ~  ?        . * * . ~
%           ? ? ? ? ?
%! reads    At most one of the two cruisers meets row 2, which needs 1; so one lies at r5c1-3 or
%           r5c2-4. Each covers r5c2-3.
%! not      row 2 = 2
% All but one of the ships take berths past the line.
choice(past(Line,Class),N-1) :- gate(Line,Class), class(Class,N).
option(past(Line,Class),B)   :- gate(Line,Class), member(B,Class), not meets(B,Line).
holds(past(Line,Class))      :- narrow_for(Line,Class).
seek(past(Line,Class),(ship;water)) :- gate(Line,Class).

deduce(Fact,narrow_line(Line,Class)) :- shared(past(Line,Class),Fact).

%! No way past (expert, weight 4, lasting)
%  A line lets only one ship through, and too few places keep clear of it for the others.
%
%! because  narrow(Line,Class)
%! fires    fleet: 3 3
%           . ~ . ~ .  ?
%           . ~ . ~ .  1
%           . ~ . ~ .  ?
%           ? ? ? ? ?
%! reads    Every place for the two cruisers (r1-3c1, r1-3c3 and r1-3c5) meets row 2, which
%           needs 1.
%! not      row 2 = 2
deduce(impossible,no_way_past(Line,Class)) :-
    narrow_for(Line,Class), class(Class,N),
    #count { B : member(B,Class), open(B), not meets(B,Line) } < N-1.
