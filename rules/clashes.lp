% When a way and a berth cannot both be taken. A technique asks about a way with rival(Way).
%
% Yields  clash(Way,Berth)   they touch, or together they overfill a line
%         near(Way,Berth)    they touch

#include "effects.lp".
#defined rival/1.

clash(Way,B) :- near(Way,B).
clash(Way,B) :- rival(Way), part(Way,S), overfill(S,T), piece_of(B,T), not near(Way,B).

% contested(Berth,Cell): a berth worth striking out, and a cell of it. Within a supposition, only
% the big ships are worth that.
rivalry :- rival(_).
contested(B,Cell) :- rivalry, covers(B,Cell), length(B,K), K > leeway.

% -- They touch --
near(Way,B) :- rival(Way), wets(Way,Cell), contested(B,Cell).
near(Way,B) :- rival(Way), berth(Way), covers(Way,Cell), contested(B,Cell), B != Way.
near(Way,B) :- rival(Way), not berth(Way), puts(Way,Cell), touches(B,Cell), length(B,K), K > leeway.

% -- They overfill a line --
% piece_of(Berth,Span): the berth's share of one line.
piece_of(B,B) :- contested(B,_), along(B,_).
piece_of(B,span(1,Line,I)) :- contested(B,Cell), blank(Cell), at(Line,I,Cell), not along(B,Line).

% abreast(S,T,N): two spans lie apart in one line, which would need only N more with both filled.
abreast(span(K,Line,I),span(J,Line,H),N-New) :-
    sought(span(K,Line,I)), lacks(span(K,Line,I),N), takes_up(span(J,Line,H),New), N-New < leeway,
    |2*I+K-2*H-J| > K+J.
sought(S) :- rival(Way), part(Way,S).
takes_up(span(J,Line,H),New) :-
    piece_of(_,span(J,Line,H)), New = #count { P : at(Line,P,Cell), P = H..H+J-1, blank(Cell) }.

% They pass its tally as it stands, or with the ship cells marked since.
overfill(S,T) :- abreast(S,T,N), N < 0.
overfill(S,T) :-
    abreast(S,T,N), N >= 0, S = span(_,Line,_), T = span(J,_,H),
    N < #count { P : outside(S,Cell), at(Line,P,Cell), ship(Cell), not H <= P < H+J }.
