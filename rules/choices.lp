% "Whichever way it goes ...": what a short list of ways has in common.
%
% If N of the ways must be taken, and fewer than N of them are without some fact, then one that is
% taken has it. With N = 1: they all have it. A technique declares its list by
%
%     choice(Choice,N)     N of its ways are taken ...
%     holds(Choice)        ... when this is so
%     option(Choice,Way)   its ways
%     dropped(Choice,Way)  any that it has ruled out
%     seek(Choice,Kind)    whether to look for `ship` cells, `water`, or `berths` to strike
%
% Yields  shared(Choice,Fact)

#include "clashes.lp".
#defined seek/2. #defined dropped/2.

% The first choice: the ships of one length take some of that length's berths.
choice(length(K),N) :- left(K,N).
holds(length(K))    :- left(K,_).
option(length(K),B) :- length(B,K).

% -- What the ways share --
shared(Choice,ship(Cell)) :-
    listable(Choice), choice(Choice,N), may_cover(Choice,Cell),
    #count { Way : stands(Choice,Way), not puts(Way,Cell) } < N.

shared(Choice,water(Cell)) :-
    listable(Choice), choice(Choice,N), may_sink(Choice,Cell),
    #count { Way : stands(Choice,Way), not floods(Way,Cell) } < N.

shared(Choice,out(B)) :-
    listable(Choice), choice(Choice,N), may_bar(Choice,B),
    #count { Way : stands(Choice,Way), not clash(Way,B) } < N.

% A way stands while it is still possible. The list must be short enough for one step.
usable(B) :- open(B).
stands(Choice,Way) :- way(Choice,Way), usable(Way), not dropped(Choice,Way).
listable(Choice) :-
    short(Choice), holds(Choice),
    #count { Way : way(Choice,Way), usable(Way), not found(Way) } <= alternatives.

% -- Where to look: only at short lists, and only at what one of their ways affects --
short(Choice)  :- seek(Choice,_), #count { Way : option(Choice,Way) } <= soon_listed.
narrow(Choice) :- seek(Choice,berths), #count { Way : option(Choice,Way) } <= soon_compared.
way(Choice,Way) :- short(Choice), option(Choice,Way).

puts(B,Cell) :- way(_,B), covers(B,Cell), blank(Cell).
weigh(Way)   :- way(Choice,Way), seek(Choice,(water;berths)).
weigh(Way)   :- way(_,Way), not berth(Way).
rival(Way)   :- way(Choice,Way), narrow(Choice).

may_cover(Choice,Cell) :- seek(Choice,ship), way(Choice,Way), puts(Way,Cell).
may_sink(Choice,Cell)  :- seek(Choice,water), way(Choice,Way), may_flood(Way,Cell).
may_bar(Choice,B)      :- narrow(Choice), way(Choice,Way), near(Way,B).
may_bar(Choice,B)      :- crowds(Choice,Span), piece_of(B,Span).
crowds(Choice,T)       :- narrow(Choice), way(Choice,Way), part(Way,S), abreast(S,T,_).
