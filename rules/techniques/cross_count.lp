% Level expert: what the lines across can supply to two or three parallel lines.

#const pair_limit = 30.
#const triple_limit = 12.

hungry(Line,Axis,Need) :- in_reach, had_need(Line,Need), Need > 0, axis(Line,Axis).
hungry_lines(Axis,N)   :- Axis = (row;col), N = #count { Line : hungry(Line,Axis,_) }.

% opening(Line,Across,N): N is 1 if the two cross at a blank cell, and otherwise 0.
unsettled(Line,Axis) :- blank_in(_,Line), axis(Line,Axis).
opening(Line,Across,1) :- hungry(Line,_,_), blank_in(Cell,Line), in(Cell,Across), Across != Line.
opening(Line,Across,0) :-
    hungry(Line,Axis,_), unsettled(Across,Other), Other != Axis, not opening(Line,Across,1).

% A Bundle is (A,B) or (A,B,C). meets(Bundle,Across,N): N blank cells of Across lie in it.
bundle((A,B),Axis,NeedA+NeedB) :-
    hungry_lines(Axis,N), N <= pair_limit, hungry(A,Axis,NeedA), hungry(B,Axis,NeedB), A < B.
bundle((A,B,C),Axis,Need+NeedC) :-
    hungry_lines(Axis,N), N <= triple_limit, bundle((A,B),Axis,Need), hungry(C,Axis,NeedC), B < C.
meets((A,B),Across,X+Y) :- bundle((A,B),_,_), opening(A,Across,X), opening(B,Across,Y).
meets((A,B,C),Across,X+Y) :- bundle((A,B,C),_,_), meets((A,B),Across,X), opening(C,Across,Y).

% gives(Across,Cells,N): from that many blank cells, its tally lets it supply N.
gives(Across,Cells,Need) :- unsettled(Across,_), Cells = 1..3, had_need(Across,Need), Need < Cells.
gives(Across,Cells,Cells) :-
    unsettled(Across,_), Cells = 1..3, Need >= Cells : had_need(Across,Need).

% -- Cross count --
% If the lines across can only just supply the need, each gives all that it can.
just_met(Bundle) :-
    bundle(Bundle,_,Need),
    Need = #sum { N,Across : meets(Bundle,Across,Cells), gives(Across,Cells,N) }.
bundled(Bundle,(A;B))   :- just_met(Bundle), Bundle = (A,B).
bundled(Bundle,(A;B;C)) :- just_met(Bundle), Bundle = (A,B,C).
inside(Bundle,Cell)     :- bundled(Bundle,Line), blank_in(Cell,Line).

still_met(Bundle) :-
    just_met(Bundle), not overtaken, still(Line) : bundled(Bundle,Line);
    still_ship(Across) : meets(Bundle,Across,Cells), had_need(Across,Need), Need < Cells.

deduce(ship(Cell),cross_count(Bundle)) :-
    still_met(Bundle), meets(Bundle,Across,Cells), gives(Across,Cells,Cells),
    blank_in(Cell,Across), inside(Bundle,Cell).
deduce(water(Cell),cross_count(Bundle)) :-
    still_met(Bundle), meets(Bundle,Across,Cells), Cells > 0, had_need(Across,Need), Need <= Cells,
    still_ship(Across), blank_in(Cell,Across), not inside(Bundle,Cell).

evidence(demand(Bundle),Need) :- just_met(Bundle), bundle(Bundle,_,Need).
evidence(supply(Bundle),(Across,N)) :-
    just_met(Bundle), meets(Bundle,Across,Cells), gives(Across,Cells,N), N > 0.
