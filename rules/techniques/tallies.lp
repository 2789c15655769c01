% Level placement: a tally set against the cells around it.

% -- Middle by tally --
% A middle cannot lie along a line that has no room for both its neighbours.
cramped(Cell,Line) :-
    given(Cell,middle), at(Line,I,Cell), tally(Line,Tally),
    Tally-3 < #count { J : ship(Other), slot(Line,J,Other), |J-I| > 1 }.

deduce(ship(Other),middle_by_tally(Cell,Line)) :-
    cramped(Cell,Line), at(Across,I,Cell), Across != Line,
    at(Across,(I-1;I+1),Other), in_play(Other).
deduce(water(Other),middle_by_tally(Cell,Line)) :-
    cramped(Cell,Line), at(Line,I,Cell), at(Line,(I-1;I+1),Other), in_play(Other).

% -- Crowded neighbour --
% A ship cell costs each line beside it two cells, which that line may not have to spare.
pinched(Line,I) :-
    gaps(Line,Gaps), span(Line,Span), I = 1..Span,
    Gaps < #count { J : slot(Line,J,Cell), water(Cell); J : slot(Line,J,_), |J-I| = 1 }.

deduce(water(Cell),crowded_neighbour(Line)) :-
    pinched(Line,I), beside(Line,Side), slot(Side,I,Cell), in_play(Cell).

% -- Starving berth --
% A berth is struck out if the water round it leaves a line short.
% wets(Berth,Line,Part): it floods Line from one place to another, or just those two places.
wets((K,Line,I),Side,all(I-1,I+K))  :- berth((K,Line,I)), beside(Line,Side).
wets((K,Line,I),Line,ends(I-1,I+K)) :- berth((K,Line,I)).
wets((K,row(R),C),col(C-1;C+K),all(R-1,R+1))  :- berth((K,row(R),C)).
wets((K,col(C),R),row(R-1;R+K),all(C-1,C+1))  :- berth((K,col(C),R)).
wets((K,row(R),C),col(C..C+K-1),ends(R-1,R+1)) :- berth((K,row(R),C)).
wets((K,col(C),R),row(R..R+K-1),ends(C-1,C+1)) :- berth((K,col(C),R)).

flood(Line,Part) :- wets(_,Line,Part), tally(Line,_).
floods(Line,all(From,To),Cell)  :- flood(Line,all(From,To)), slot(Line,From..To,Cell).
floods(Line,ends(From,To),Cell) :- flood(Line,ends(From,To)), slot(Line,(From;To),Cell).

starved(Line,Part) :-
    flood(Line,Part), gaps(Line,Gaps),
    Gaps < #count { Cell : in(Cell,Line), water(Cell); Cell : floods(Line,Part,Cell) }.

deduce(out(B),starving_berth(B,Line)) :- wets(B,Line,Part), starved(Line,Part).
