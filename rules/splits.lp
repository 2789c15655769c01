% How the ships left can make up what a line is owed.
%
% A Split is the ships that a line takes for itself: those along it, and a submarine for each lone
% cell that no longer ship can cross. It is written as a number with one digit for each length.
%
% Yields  split(Line,Split)  takes(Split,Length,N)
% Guard   still_split(Line)
%
% Techniques ask for the ways behind some splits of a line by spell(Dilemma,Line,Split).

#const line_limit = 12.
#const split_limit = 1000000.

% digit(K,Unit,Most): a ship of length K counts Unit, and Most of them are left.
stock(K,N) :- left(K,N).
stock(K,0) :- in_reach, longest(M), K = 1..M+1, not left(K,_).
digit(1,1,N) :- stock(1,N).
digit(K+1,Unit*(Most+1),N) :- digit(K,Unit,Most), stock(K+1,N), Unit <= split_limit/(Most+1).

splittable(Line) :-
    longest(M), digit(M+1,_,_), owed(Line,Owed), Owed > 0, had_blanks(Line,N), N <= line_limit.

% -- A walk along the line, from one pending cell to the next --
halt(Line,I) :- splittable(Line), slot(Line,I,Cell), pending(Cell).
onward(Line,I,Next,Cells) :-
    splittable(Line), span(Line,Span), I = 1..Span+2,
    Next = #min { J : halt(Line,J), J >= I; J : J = Span+1 },
    Cells = #count { J : halt(Line,J), J >= I }.

crossed(Line,Cell) :-
    live(B), B = (K,Own,_), K > 1, covers(B,Cell), in(Cell,Line), Line != Own.

% stride(Line,I,Item,Cells,Length): Item lays Cells from place I, and takes a ship of Length.
stride(Line,I,whole((K,Line,I)),K,K) :- splittable(Line), live((K,Line,I)), K > 1.
stride(Line,I,strip((1,Line,I)),1,0) :- halt(Line,I), at(Line,I,Cell), crossed(Line,Cell).
stride(Line,I,whole((1,row(R),C)),1,1) :-
    halt(Line,I), at(Line,I,(R,C)), live((1,row(R),C)), not crossed(Line,(R,C)).

% A State is (Line,Place,Owed,Split).
state((Line,First,Owed,0)) :- onward(Line,1,First,_), owed(Line,Owed).
state(To) :- hop(_,_,To).
hop((Line,I,Owed,Split),gap,(Line,Next,Owed,Split)) :-
    state((Line,I,Owed,Split)), slot(Line,I,Cell), was_blank(Cell),
    onward(Line,I+1,Next,Cells), Owed <= Cells.
hop((Line,I,Owed,Split),Item,(Line,Next,Owed-1,Split)) :-
    state((Line,I,Owed,Split)), Owed > 0, stride(Line,I,Item,1,0),
    onward(Line,I+2,Next,Cells), Owed-1 <= Cells.
hop((Line,I,Owed,Split),Item,(Line,Next,Owed-K,Split+Unit)) :-
    state((Line,I,Owed,Split)), stride(Line,I,Item,K,K), K <= Owed,
    digit(K,Unit,Most), Split/Unit \ (Most+1) < Most,
    onward(Line,I+K+1,Next,Cells), Owed-K <= Cells.

split(Line,Split) :- span(Line,Span), state((Line,Span+1,0,Split)).
a_split(Split)    :- split(_,Split).
takes(Split,K,N)  :- a_split(Split), digit(K,Unit,Most), N = Split/Unit \ (Most+1), N > 0.

% -- Spelling out the walks, back from their ends --
#defined spell/3.
last_state(D,(Line,Span+1,0,Split)) :- spell(D,Line,Split), span(Line,Span).
passed(D,State) :- last_state(D,State).
passed(D,From)  :- passed(D,To), hop(From,_,To).

% Each fork adds a way at least, so with too many there is no short list to find.
few_forks(D) :-
    spell(D,_,_),
    #sum { 1,From,Item,To : passed(D,To), hop(From,Item,To); 1,State : last_state(D,State);
           -1,State : passed(D,State) } < alternatives.

trail(D,State,none)    :- few_forks(D), last_state(D,State).
trail(D,From,W)        :- trail(D,To,W), hop(From,gap,To).
trail(D,From,(Item,W)) :- trail(D,To,W), hop(From,Item,To), Item != gap.
walk(D,W) :- trail(D,(Line,First,_,_),W), onward(Line,1,First,_).
candidate(D,W) :- few_walks(D), walk(D,W).
few_walks(D)   :- few_forks(D), #count { W : walk(D,W) } <= alternatives.

% -- Guard --
unlaid(Line,B) :- splittable(Line), berth(B), B = (K,Line,_), K > 1, not was_open(B).
unlaid(Line,B) :-
    halt(Line,I), at(Line,I,Cell), not crossed(Line,Cell),
    through(Cell,B), not was_open(B).
rationed(Line,K) :- stride(Line,_,_,K,K), left(K,N), owed(Line,Owed), (N+1)*K <= Owed.

still_split(Line) :-
    splittable(Line), still(Line),
    closed(B) : unlaid(Line,B);
    found(B) : was(found(B)), covers(B,Cell), in(Cell,Line);
    still_found(K) : rationed(Line,K).
