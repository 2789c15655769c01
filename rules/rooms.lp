% How many big ships each line would have room for, once one way is taken.
%
% Yields  to_place(Way,Class,N)    N ships of the class would be left
%         room(Way,Class,Line,J)   the line would have room for J of them

#include "aftermath.lp".
#include "classes.lp".

to_place(Way,lengths(Least,Most),Ships) :-
    denial(Way,_), kind(lengths(Least,Most)),
    Ships = #sum { N,K : rest(Way,K,N), Least <= K <= Most }.

% From three up only the line's tally is checked. Too much room is safe: it only weakens the count.
room(Way,Class,Line,1) :- denial(Way,_), member(B,Class), stays(Way,B), along(B,Line).
room(Way,Class,Line,2) :- side_by_side(Line,Class,A,B), stays(Way,A), stays(Way,B).
room(Way,lengths(K,Most),Line,J) :-
    room(Way,lengths(K,Most),Line,2), size(H,Wide), J = 3..(H+Wide)/K,
    J*K <= Tally : tally(Line,Tally).

side_by_side(Line,Class,A,B) :-
    in_reach, member(A,Class), along(A,Line), member(B,Class), along(B,Line),
    A < B, not clash(A,B).
