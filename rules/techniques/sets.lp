% Level expert: listing the sets of places that several ships can take together.
%
% A Group is lengths(Least,Most), the ships of those lengths at their berths, or strips(K), the
% ships of K or more, each at one stretch of K cells within it.

% -- The groups, and the places that each can take --
grouped(lengths(Least,Most),K) :- left(Least,_), left(Most,_), left(K,_), Least <= K, K <= Most.
grouped(strips(Least),K) :-
    left(Least,_), Least > 1, left(Long,_), Long > Least, left(K,_), K >= Least.
group(G,N) :- grouped(G,_), N = #sum { Left,K : grouped(G,K), left(K,Left) }, N > 1.

% A length has no more berths than strips, so one with many settles the matter.
modest(G) :- group(G,_), N <= alternatives : grouped(G,K), live_berths(K,N).
spot(G,whole(B),B) :- modest(G), G = lengths(_,_), grouped(G,K), B = (K,_,_), live(B).
spot(G,strip(S),S) :-
    modest(G), G = strips(Least), grouped(G,K), live((K,Line,I)), S = (Least,Line,I..I+K-Least).
few_spots(G) :- modest(G), #count { S : spot(G,_,S) } <= alternatives.

% -- The sets of places that do not touch --
too_near(G,S,T) :- few_spots(G), spot(G,_,S), spot(G,_,T), covers(S,Cell), covers(T,Cell).
too_near(G,S,T) :- few_spots(G), spot(G,_,S), spot(G,_,T), covers(S,Cell), borders(T,Cell).

% picked(Group,N,Way) is a set of N places; addable(Group,Way,Stretch) may come next.
picked(G,0,none)  :- few_spots(G).
addable(G,none,S) :- few_spots(G), spot(G,_,S).
picked(G,N+1,(Item,W)) :- picked(G,N,W), group(G,All), N < All, addable(G,W,S), spot(G,Item,S).
addable(G,(Item,W),T) :-
    picked(G,_,(Item,W)), spot(G,Item,S), addable(G,W,T), T < S, not too_near(G,S,T).

% Berths are picked longest first, so the length that each turn calls for is known.
turn(G,K,Before..Before+N-1) :-
    few_spots(G), grouped(G,K), left(K,N), Before = #sum { M,J : grouped(G,J), left(J,M), J > K }.
in_turn(G,none) :- few_spots(G).
in_turn(G,(strip(S),W)) :- in_turn(G,W), picked(G,_,(strip(S),W)).
in_turn(G,(whole(B),W)) :- in_turn(G,W), picked(G,N+1,(whole(B),W)), B = (K,_,_), turn(G,K,N).

candidate(G,W) :- group(G,N), picked(G,N,W), in_turn(G,W).
stands(G) :- few_spots(G), still_closed(K) : grouped(G,K).
evidence(places(G),S) :- telling(G), spot(G,_,S).

% -- Compatible sets --
deduce(Fact,compatible_sets(Least,Most)) :- agreed(lengths(Least,Most),Fact).

% -- Virtual ships --
deduce(Fact,virtual_ships(K)) :- agreed(strips(K),Fact).
