% The big ships, taken together. A Class is lengths(Least,Most): the ships of one length, or of that
% length and more. None is a submarine.
%
% Yields  kind(Class)  member(Berth,Class)
%         class(Class,N)      N such ships are left, two or more, with berths few enough to count
%         meets(Berth,Line)   a berth of such a class has a cell in a line that needs little

#include "choices.lp".

kind(lengths(K,(K;M))) :- left(K,_), K > 1, longest_left(M).
member(B,lengths(Least,Most)) :- kind(lengths(Least,Most)), length(B,K), Least <= K <= Most.
class(lengths(Least,Most),N) :-
    kind(lengths(Least,Most)), N = #sum { Left,K : left(K,Left), Least <= K <= Most }, N > 1,
    #count { B : member(B,lengths(Least,Most)) } <= 100.

meets(B,Line) :-
    class(Class,_), member(B,Class), covers(B,Cell), in(Cell,Line),
    needs(Line,Need), Need <= 1.
