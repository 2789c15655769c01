% Where the big ships lie, counted line by line.

#include "../classes.lp".

% lodger(Line,Class,B): a ship of the class could lie along the line, at B.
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
% From three up only the tally is checked. Too much room is safe: it only weakens the count.
fits(Line,lengths(K,Most),J) :-
    fits(Line,lengths(K,Most),2), class(lengths(K,Most),N), J = 3..N,
    J*K <= Tally : tally(Line,Tally).

% A step names every line that has room, so there must be few.
few_homes(Class) :- class(Class,_), #count { Line : fits(Line,Class,1) } <= alternatives.

%! Big-ship homes (expert, weight 6.5, lasting)
%  Count how many big ships each line has room for. If that is only just enough, each line holds
%  its share.
%
%! because  homes(Class,Line)
%! fires    fleet: 3 3
%           . . . .  ?        . * * .
%           ~ ~ ~ ~  ?   =>   ~ ~ ~ ~
%           . . . .  ?        . * * .
%           ? ? ? ?
%! reads    The two cruisers fit only in rows 1 and 3, one each. The one in row 1 covers r1c2-3.
%! not      fleet = 3 2
% home(Line,Class,J): J ships lie along the line, if the others have room only for the rest.
choice(home(Line,Class,1),1)  :- lodger(Line,Class,_).
choice(home(Line,Class,2),2)  :- lodger(Line,Class,A), lodger(Line,Class,B), apart(A,B).
option(home(Line,Class,J),B)  :- choice(home(Line,Class,J),_), lodger(Line,Class,B).
seek(home(Line,Class,J),(ship;water;berths)) :-
    choice(home(Line,Class,J),_), Class = lengths(Least,_), Least >= least_housed.
holds(home(Line,Class,J)) :-
    choice(home(Line,Class,J),_), class(Class,N), few_homes(Class),
    #count { Other,I : fits(Other,Class,I), Other != Line } <= N-J.

deduce(Fact,big_ship_homes(Line,Class)) :- shared(home(Line,Class,_),Fact).

%! Too few homes (expert, weight 4, lasting)
%  The lines have room for fewer big ships than are left.
%
%! because  homes(Class)
%! fires    fleet: 3 3
%           . . . . .  ?
%           . ~ . ~ .  ?
%           ? ? ? ? ?
%! reads    Only one of the two cruisers fits, in row 1.
%! not      fleet = 3 2
deduce(impossible,too_few_homes(Class)) :-
    class(Class,N), few_homes(Class), #count { Line,J : fits(Line,Class,J) } < N.
