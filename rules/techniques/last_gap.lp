% Level placement: a line with one water cell left to place.

% -- Last gap --
% The gap cannot lie where it would leave a run too long, or too many ships of one length.
one_gap(Line) :- had_blanks(Line,Blanks), had_need(Line,Blanks-1), Blanks > 1.
lay_out(Line) :- one_gap(Line).

outgrown :-
    gaps(Line,Gaps), had_blanks(Line,Blanks), had_need(Line,Need), Blanks > Need+1,
    Gaps-1 = #count { Cell : in(Cell,Line), water(Cell) }.

deduce(ship(Cell),last_gap(Line)) :-
    one_gap(Line), still(Line), in(Cell,Line), was_blank(Cell),
    void(F) : filling(Line,F), skips(F,Cell).
