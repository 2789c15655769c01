% Level basic: what one tally says.

% -- Full line --
% With every ship cell found, the rest is water.   2 | * . *  =>  * ~ *
deduce(water(Cell),full_line(Line)) :-
    tally(Line,Tally), in(Cell,Line), in_play(Cell),
    Tally <= #count { Other : ship(Other), in(Other,Line), Other != Cell }.

% -- Exact fit --
% With no cell to spare, every open one is ship.   2 | . ~ .  =>  * ~ *
deduce(ship(Cell),exact_fit(Line)) :-
    gaps(Line,Gaps), in(Cell,Line), in_play(Cell),
    Gaps <= #count { Other : water(Other), in(Other,Line), Other != Cell }.

% -- Contradictions --
deduce(impossible,line_over(Line)) :-
    tally(Line,Tally), Tally < #count { Cell : ship(Cell), in(Cell,Line) }.

deduce(impossible,line_short(Line)) :-
    gaps(Line,Gaps), Gaps < #count { Cell : water(Cell), in(Cell,Line) }.
