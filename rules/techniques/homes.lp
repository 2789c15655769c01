% Level expert: which lines the big ships lie in.
%
% A Class is (Least,Most): the ships of one length, or of that length and more.

class((K,M)) :- ships(K,_), K > 1, not at_rest(K), longest(M).
class((K,K)) :- mode(round), class((K,_)).
member(B,(Least,Most)) :- class((Least,Most)), length(B,K), Least <= K, K <= Most.
several((Least,Most),N) :-
    class((Least,Most)), N = #sum { Count,K : ships(K,Count), Least <= K, K <= Most }, N > 1.

#const class_size = 64.
fleet_has(Class,N) :- several(Class,N), #count { B : member(B,Class), was_open(B) } <= class_size.
outgrown :-
    mode(round), several(Class,_), not fleet_has(Class,_),
    #count { B : member(B,Class), not closed(B) } <= class_size.

along(Line,Class,B) :- fleet_has(Class,_), member(B,Class), B = (_,Line,_).

% room(Line,Class,J): by its tally and its span, Line might hold J ships of the class.
room(Line,(K,Most),J) :-
    along(Line,(K,Most),_), most(Line,Tally), span(Line,Span), fleet_has((K,Most),N),
    J = 1..N, J*K <= Tally, J*(K+1) <= Span+1.

% lacks(Line,Class,J): as things stand, it cannot.
pair(Line,Class,A,B) :-
    room(Line,Class,2), along(Line,Class,A), along(Line,Class,B), most(Line,Tally),
    A = (K,_,I), B = (J,_,H), I+K < H, K+J <= Tally.
broken(A,B) :- pair(_,_,A,B), closed((A;B)).
broken(A,B) :-
    pair(Line,_,A,B), A = (K,_,_), B = (J,_,_), tally(Line,Tally),
    Tally-K-J < #count { Cell : ship(Cell), in(Cell,Line), not covers(A,Cell), not covers(B,Cell) }.

lacks(Line,Class,1) :- room(Line,Class,1), closed(B) : along(Line,Class,B).
lacks(Line,Class,J) :- room(Line,Class,J), J > 1, broken(A,B) : pair(Line,Class,A,B).

few_homes(Class) :-
    fleet_has(Class,_), All = #count { Line : room(Line,Class,1) },
    All-alternatives <= #count { Line : lacks(Line,Class,1) }.

evidence(homes(Class),(Line,J)) :-
    mode(round), few_homes(Class), room(Line,Class,J), not lacks(Line,Class,J).

% -- Big-ship homes --
% If the lines can only just hold the class between them, each holds its share.
spare(Class,All-N) :- fleet_has(Class,N), All = #count { Line,J : room(Line,Class,J) }.

choice(home(Line,Class,J),J) :- room(Line,Class,J), J <= 2.
wanted(home(Line,Class,J),(cells;berths)) :- choice(home(Line,Class,J),_).
belongs(B,home(Line,Class,J)) :- choice(home(Line,Class,J),_), along(Line,Class,B).
applies(home(Line,Class,J)) :-
    choice(home(Line,Class,J),_), few_homes(Class), spare(Class,Spare),
    Spare < #count { Other,I : lacks(Other,Class,I), Other != Line;
                     I : room(Line,Class,I), I >= J }.

deduce(Fact,big_ship_homes(Line,Class,J)) :- shared(home(Line,Class,J),Fact).

deduce(impossible,too_few_homes(Class)) :-
    few_homes(Class), spare(Class,Spare), Spare < #count { Line,J : lacks(Line,Class,J) }.
