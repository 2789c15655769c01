% Level expert: the lines draw their ships from one stock.
%
% A Kind is lengths(Least,Most) or parity(odd). A range is one length, or it reaches the shortest
% or the longest ship. A Scope is the lines that are added up: row, col or both. A submarine lies
% in a row and in a column, so a kind with submarines keeps to one axis.

of_kind(lengths(Least,Most),K) :-
    left(Least,_), left(Most,_), left(K,_), Least <= K, K <= Most,
    Least = Most : left(Short,_), 1 < Short, Short < Least, left(Long,_), Long > Most.
of_kind(parity(odd),K) :- left(K,_), K \ 2 = 1, left(Other,_), Other \ 2 = 1, Other != K.
supply(Kind,N) :- of_kind(Kind,_), N = #sum { Left,K : of_kind(Kind,K), left(K,Left) }.

scope(Kind,(row;col)) :- of_kind(Kind,1).
scope(Kind,both)      :- supply(Kind,_), not of_kind(Kind,1).
within(Line,(Axis;both)) :- axis(Line,Axis).

spends(Kind,Split,N) :-
    supply(Kind,_), a_split(Split), N = #sum { Count,K : of_kind(Kind,K), takes(Split,K,Count) }.
has_split(Line) :- split(Line,_).
may_spend(Kind,Line,N) :- split(Line,Split), spends(Kind,Split,N).
least(Kind,Line,N) :- may_spend(Kind,Line,N), N > 0, N <= M : may_spend(Kind,Line,M).
utmost(Kind,Line,N) :- may_spend(Kind,Line,N), N > 0, N >= M : may_spend(Kind,Line,M).

% -- Length budget --
% What some lines cannot do without is not there for the others.
unspent(Kind,Scope,All-Spent) :-
    supply(Kind,All), scope(Kind,Scope),
    Spent = #sum { N,Line : least(Kind,Line,N), within(Line,Scope) }, Spent > 0, Spent <= All,
    #count { Line : least(Kind,Line,_), within(Line,Scope) } <= alternatives.
still_spent(Kind,Scope) :-
    unspent(Kind,Scope,_), not overtaken,
    still_found(K) : of_kind(Kind,K);
    still_split(Line) : least(Kind,Line,_), within(Line,Scope).

% A berth is counted if it may be one of the ships that those lines take.
counted(Kind,Scope,B) :-
    unspent(Kind,Scope,0), least(Kind,Line,_), within(Line,Scope), stride(Line,_,whole(B),_,_).
deduce(out(B),length_budget(Kind,Scope)) :-
    unspent(Kind,Scope,0), of_kind(Kind,K), B = (K,_,_), live(B), not counted(Kind,Scope,B),
    still_spent(Kind,Scope).

% -- Rationed line --
% A line can take no more than the others leave it.
ration(Kind,Scope,Line,Free+N) :- unspent(Kind,Scope,Free), within(Line,Scope), least(Kind,Line,N).
ration(Kind,Scope,Line,Free) :-
    unspent(Kind,Scope,Free), Free > 0, within(Line,Scope), has_split(Line), not least(Kind,Line,_).
spell(at_most(Kind,Scope,Line,Most),Line,Split) :-
    ration(Kind,Scope,Line,Most), utmost(Kind,Line,Could), Could > Most,
    split(Line,Split), spends(Kind,Split,N), N <= Most.
stands(at_most(Kind,Scope,Line,Most)) :-
    telling(at_most(Kind,Scope,Line,Most)), still_spent(Kind,Scope), still_split(Line).

deduce(Fact,rationed_line(Kind,Scope,Line,Most)) :- agreed(at_most(Kind,Scope,Line,Most),Fact).

evidence(least(Kind,Scope),(Line,N)) :-
    unspent(Kind,Scope,_), least(Kind,Line,N), within(Line,Scope).
evidence(kind(Kind),K) :- of_kind(Kind,K).

% -- Line quota --
% A line must take what the others have no room for.
offers_berth(Kind,Line) :- scope(Kind,both), of_kind(Kind,K), live((K,Line,_)).
leeway(Kind,Room-All) :-
    scope(Kind,both), supply(Kind,All), has_split(Line) : offers_berth(Kind,Line);
    Room = #sum { N,Line : utmost(Kind,Line,N) }, Room >= All,
    #count { Line : utmost(Kind,Line,_) } <= alternatives.
spell(at_least(Kind,Line,Most-Leeway),Line,Split) :-
    leeway(Kind,Leeway), utmost(Kind,Line,Most), may_spend(Kind,Line,Could), Could < Most-Leeway,
    split(Line,Split), spends(Kind,Split,N), N >= Most-Leeway.
stands(at_least(Kind,Own,Least)) :-
    telling(at_least(Kind,Own,Least)),
    still_closed(K) : of_kind(Kind,K);
    still_split(Line) : offers_berth(Kind,Line).

deduce(Fact,line_quota(Kind,Line,Least)) :- agreed(at_least(Kind,Line,Least),Fact).

evidence(utmost(Kind),(Line,N)) :- leeway(Kind,_), utmost(Kind,Line,N).
