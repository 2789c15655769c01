% A choice is a short list of ways, some of which must be taken. Techniques declare one by
%
%     choice(Choice,N)     N of its ways are taken ...
%     holds(Choice)        ... when this is so
%     option(Choice,Way)   its ways
%     seek(Choice,Kind)    whether to look for ship cells, water or berths to strike
%
% and get back shared(Choice,Fact): what is true whichever are taken. It is enough that fewer than
% N of the ways fail to give the fact.

#include "effects.lp".
#defined seek/2. #defined dropped/2.

% A step lists no more ways than this. A longer list is search.
#const alternatives = 8.

% For each mark that a supposition is expected to add to a line, a choice may lose so many ways; and
% so many are allowed for where its ways are set against other berths, which costs far more.
#const choice_growth = 20.
#const rival_growth = 4.

% The ships of one length take some of that length's berths.
choice(length(K),N)  :- left(K,N).
holds(length(K))     :- left(K,_).
option(length(K),B)  :- length(B,K).

% short(Choice): it is, or a supposition may soon make it, short enough to list.
short(G) :- seek(G,_), #count { W : option(G,W) } <= alternatives+leeway*choice_growth.
way(G,W) :- short(G), option(G,W).
weigh(W) :- way(G,W), seek(G,(water;berths)).
weigh(W) :- way(_,W), not berth(W).
puts(B,Cell) :- way(_,B), covers(B,Cell), blank(Cell).
usable(B) :- open(B).
listable(G) :-
    short(G), holds(G), #count { W : way(G,W), usable(W), not found(W) } <= alternatives.
stands(G,W) :- way(G,W), usable(W), not dropped(G,W).

% -- Ship: they all cover it --
may_cover(G,Cell) :- seek(G,ship), way(G,W), puts(W,Cell).
shared(G,ship(Cell)) :-
    listable(G), choice(G,N), may_cover(G,Cell), #count { W : stands(G,W), not puts(W,Cell) } < N.

% -- Water: they all flood it --
may_sink(G,Cell) :- seek(G,water), way(G,W), may_flood(W,Cell).
shared(G,water(Cell)) :-
    listable(G), choice(G,N), may_sink(G,Cell), #count { W : stands(G,W), not floods(W,Cell) } < N.

% -- A berth: they all clash with it, by touching it or by overfilling a line together --
narrow(G) :- seek(G,berths), #count { W : option(G,W) } <= alternatives+leeway*rival_growth.
rival(W)  :- narrow(G), way(G,W).

% Within a supposition only big ships are worth striking out in this way.
rivalry :- rival(_).
contested(B,Cell) :- rivalry, covers(B,Cell), length(B,K), K > leeway.

near(W,B) :- rival(W), wets(W,Cell), contested(B,Cell).
near(W,B) :- rival(W), berth(W), covers(W,Cell), contested(B,Cell), B != W.
near(W,B) :- rival(W), not berth(W), puts(W,Cell), touches(B,Cell), length(B,K), K > leeway.

piece_of(B,B) :- contested(B,_), along(B,_).
piece_of(B,span(1,Line,I)) :- contested(B,Cell), blank(Cell), at(Line,I,Cell), not along(B,Line).
abreast(span(K,Line,I),span(J,Line,H)) :-
    rival(W), part(W,span(K,Line,I)), lacks(span(K,Line,I),N), piece_of(_,span(J,Line,H)),
    N-J < (leeway+1)/2, |2*I+K-2*H-J| > K+J.
overfill(S,T) :-
    abreast(S,T), S = span(K,Line,I), T = span(J,_,H), tally(Line,Tally),
    Tally-K-J < #count { P : at(Line,P,Cell), ship(Cell), not I <= P < I+K, not H <= P < H+J }.

clash(W,B) :- near(W,B).
clash(W,B) :- rival(W), part(W,S), overfill(S,T), piece_of(B,T), not near(W,B).

may_bar(G,B) :- narrow(G), way(G,W), near(W,B).
may_bar(G,B) :- narrow(G), way(G,W), part(W,S), abreast(S,T), piece_of(B,T).
shared(G,out(B)) :-
    listable(G), choice(G,N), may_bar(G,B), #count { W : stands(G,W), not clash(W,B) } < N.
