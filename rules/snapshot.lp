% The snapshot as the last techniques see it. They argue about the snapshot alone, so the grounder
% does their work. Each then ends in a guard: the part of the snapshot that its argument used
% must hold in the position.
%
% Yields  live(Berth)      it was open, and no finished ship lay there
%         left(Length,N)   N ships of that length were unfinished
%         pending(Cell)    it was blank, or a cell of an unfinished ship
%         owed(Line,N)     N of the pending cells of Line are ship
%         slack(Line,N)    N of its blank cells are water
% Guards  still(Line)  still_ship(Line)  still_found(Length)  still_closed(Length)

% With more blank cells than this, the grounding would cost more than it is likely to find.
#const blank_limit = 400.
in_reach :- #count { Cell : was_blank(Cell) } <= blank_limit.

live(B) :- in_reach, was_open(B), not was(found(B)).
left(K,All-Found) :-
    in_reach, ships(K,All), Found = #count { Line,I : was(found((K,Line,I))) }, Found < All.
live_berths(K,N) :- left(K,_), N = #count { Line,I : live((K,Line,I)) }.

finished(Cell) :- was(found(B)), covers(B,Cell).
pending(Cell)  :- in_reach, was_blank(Cell).
pending(Cell)  :- in_reach, was_ship(Cell), not finished(Cell).
owed(Line,Tally-N) :-
    in_reach, tally(Line,Tally), N = #count { Cell : in(Cell,Line), finished(Cell) }.

blank_in(Cell,Line) :- in_reach, was_blank(Cell), in(Cell,Line).
slack(Line,Blanks-Need) :- in_reach, had_blanks(Line,Blanks), had_need(Line,Need).

% -- Guards --
% Once another cell is settled, an argument would still be sound, but its figures out of date.
overtaken :- was_blank(Cell), ship(Cell).
overtaken :- was_blank(Cell), water(Cell).

still_ship(Line) :- span(Line,_), ship(Cell) : in(Cell,Line), was_ship(Cell).
still_found(K)   :- ships(K,_), found((K,Line,I)) : was(found((K,Line,I))).
still_closed(K)  :- left(K,_), still_found(K), closed(B) : length(B,K), not was_open(B).
