% What is left for the other ships, once one way is taken. Nothing further is deduced from it.
%
% The ways are each berth, each spot(Cell) and each dry(Cell), which is water at that cell.
%
% Yields  denial(Way,Fact)    Fact is true if the way is false
%         rest(Way,Length,N)  N ships of this length would be left
%         stays(Way,Berth)    the berth would still be open for one of them

#include "choices.lp".
#defined tried/1. #defined look_far/0.

% Each way is set against each berth, which is too much work while there are very many.
in_reach :- #count { B : berth(B) } <= 120.
% On a large board the alternative, a trial, is dearer too.
in_reach :- size(H,Wide), H*Wide >= 400, #count { B : berth(B) } <= 180.
% And it is little work for the few facts that a review asks about.
in_reach :- look_far, #count { B : berth(B) } <= 180.

denial(B,out(B))               :- in_reach, of_interest(out(B)).
denial(spot(Cell),water(Cell)) :- in_reach, of_interest(water(Cell)).
denial(dry(Cell),ship(Cell))   :- in_reach, of_interest(ship(Cell)).
wets(dry(Cell),Cell) :- denial(dry(Cell),_).

tried(W) :- denial(W,_).
weigh(W) :- tried(W).
weigh(B) :- in_reach, berth(B).
rival(W) :- tried(W).
rival(B) :- in_reach, berth(B).

spends(B,K,1) :- denial(B,_), length(B,K).
rest(W,K,All-Spent) :- tried(W), left(K,All), Spent = #sum { N : spends(W,K,N) }.
stays(W,B) :- rest(W,K,N), N > 0, length(B,K), B != W, not clash(W,B).
