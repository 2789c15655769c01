% Level placement: counting the submarines.

% small(Cell): no longer ship can cover it.
small(Cell) :- usable(Cell), ships(1,_), closed(B) : through(Cell,B), not length(B,1).

% holds_submarines(Line,N): longer ships leave it at least N short of its tally.
holds_submarines(Line,N) :-
    ships(1,All), not at_rest(1), gaps(Line,Gaps), tally(Line,Tally), N = 1..All+1, N <= Tally,
    Gaps+N <= #count { Cell : in(Cell,Line), small(Cell) }.
holds_submarines(Line,N) :-
    ships(1,All), not at_rest(1), span(Line,_), N = 1..All+1,
    N <= #count { R,C : found((1,row(R),C)), in((R,C),Line) }.

evidence(submarines,(Line,N)) :- mode(round), holds_submarines(Line,N).

% -- Submarine census --
% Once some rows, or some columns, account for all the submarines, there are none elsewhere.
% Rows and columns are never added together: they may count the same submarine.
counted_outside(Line,N) :-
    ships(1,All), not at_rest(1), axis(Line,Axis), N = 1..All,
    N <= #count { Other,J : holds_submarines(Other,J), axis(Other,Axis), Other != Line }.

deduce(out((1,row(R),C)),submarine_census(Axis)) :-
    berth((1,row(R),C)), in((R,C),Line), axis(Line,Axis), ships(1,All),
    All <= #count { N : counted_outside(Line,N);
                    Y,X : found((1,row(Y),X)), in((Y,X),Line), (Y,X) != (R,C) }.

deduce(impossible,too_many_submarines(Axis)) :-
    ships(1,All), Axis = (row;col),
    All < #count { Line,N : holds_submarines(Line,N), axis(Line,Axis) }.

% -- Last submarine --
% If a row and a column both want the last submarine, it lies where they cross.
one_submarine_left :-
    mode(round), ships(1,All), All-1 = #count { B : found(B), length(B,1) }.
wants_submarine(Line) :-
    one_submarine_left, holds_submarines(Line,N),
    N > #count { R,C : found((1,row(R),C)), in((R,C),Line) }.

deduce(ship((R,C)),last_submarine((R,C))) :-
    wants_submarine(row(R)), wants_submarine(col(C)), in_play((R,C)).
