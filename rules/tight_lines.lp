% What one way does to the lines that have few fillings.
%
% Yields  tight_line(Line)      it has few fillings
%         in_play(Filling)      one of those
%         spoils(Way,Filling)   with the way taken, the filling could not be

#include "aftermath.lp".
#include "fillings.lp".

lay_out(Line)    :- in_reach, few_ways(Line).
tight_line(Line) :- lay_out(Line), #count { F : filling(Line,F), usable(F) } <= 3*alternatives.
in_play(F)       :- tight_line(Line), filling(Line,F), usable(F).

% It leaves no ship for one of its spans; or marks a cell that it skips; or uses a ship it needs.
spoils(Way,F) :- in_play(F), tried(Way), piece(F,Span), not still_made(Way,Span).
spoils(Way,F) :- in_play(F), tried(Way), skips(F,Cell), puts(Way,Cell).
spoils(Way,F) :-
    in_play(F), takes(F,K,N), spends(Way,K,_), rest(Way,K,Left), N > Left, not piece(F,Way).

% A span can still be filled by a ship that stays, or by the way's own ship.
still_made(Way,Span) :- tight_line(Line), makes(B,Span), Span = span(_,Line,_), stays(Way,B).
still_made(B,Span)   :- tight_line(Line), makes(B,Span), Span = span(_,Line,_), denial(B,_).
