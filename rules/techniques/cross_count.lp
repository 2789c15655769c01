% What the lines across can supply to two or three parallel lines.
%
% A Bundle is lines(A,B) or lines(A,B,C).

#include "../effects.lp".

hungry(Line,Axis,Need) :- needs(Line,Need), Need > 0, axis(Line,Axis).
few_hungry(Axis,Most)  :- Axis = (row;col), Most = (12;30), #count { L : hungry(L,Axis,_) } <= Most.

candidate(lines(A,B),NeedA+NeedB) :-
    few_hungry(Axis,30), hungry(A,Axis,NeedA), hungry(B,Axis,NeedB), A < B.
candidate(lines(A,B,C),Need+NeedC) :-
    few_hungry(Axis,12), candidate(lines(A,B),Need), hungry(B,Axis,_), hungry(C,Axis,NeedC), B < C.

% opening(Line,Across,N): N is 1 if the two cross at a blank cell, and otherwise 0.
unsettled(Line,Axis)   :- blank(Cell), in(Cell,Line), axis(Line,Axis).
opening(Line,Across,1) :- hungry(Line,_,_), in(Cell,Line), blank(Cell), in(Cell,Across), Across != Line.
opening(Line,Across,0) :-
    hungry(Line,Axis,_), unsettled(Across,Other), Other != Axis, not opening(Line,Across,1).
openings(lines(A,B),Across,X+Y) :-
    candidate(lines(A,B),_), opening(A,Across,X), opening(B,Across,Y).
openings(lines(A,B,C),Across,X+Y) :-
    candidate(lines(A,B,C),_), openings(lines(A,B),Across,X), opening(C,Across,Y).
most(Across,Cells,Need)  :- Cells = 0..3, needs(Across,Need), Need < Cells.
most(Across,Cells,Cells) :- Cells = 0..3, line(Across), Need >= Cells : needs(Across,Need).

% Only a bundle with little to spare has anything to say.
bundle(S,Need) :-
    candidate(S,Need), margin(Margin),
    #sum { N,Across : openings(S,Across,Cells), most(Across,Cells,N) } <= Need+Margin/2.
strand(S,(A;B))   :- bundle(S,_), S = lines(A,B).
strand(S,(A;B;C)) :- bundle(S,_), S = lines(A,B,C).
inside(S,Across,Cell) :-
    strand(S,Line), in(Cell,Line), blank(Cell), in(Cell,Across), Across != Line.

% gives(Bundle,Across,J): that line can give J cells to the bundle. It has so many there that are
% not water, and its tally is not spent elsewhere.
might_give(S,Across,1..N) :- bundle(S,_), openings(S,Across,Cells), most(Across,Cells,N).
beyond(S,Across,Cell) :-
    might_give(S,Across,1), in(Cell,Across), blank(Cell), not inside(S,Across,Cell).
spent_beyond(S,Across,J) :-
    might_give(S,Across,J), needs(Across,Need),
    #count { Cell : beyond(S,Across,Cell), ship(Cell) } > Need-J.
gives(S,Across,J) :-
    might_give(S,Across,J), not spent_beyond(S,Across,J),
    #count { Cell : inside(S,Across,Cell), not water(Cell) } >= J.

%! Cross count (expert, weight 7.5, lasting)
%  Two or three columns need some cells between them. Each row can give no more than its own need,
%  nor than its open cells there. If that is only just enough, every row gives all it can. Likewise
%  for rows.
%
%! because  cross(Bundle)
%! says     {supply}. {enough}.
%! fires    fleet: 1 1 1 1
%           . ~ . .  1        . ~ . ~
%           ~ ~ ~ ~  ?        ~ ~ ~ ~
%           . ~ . .  1   =>   . ~ . ~
%           ~ ~ ~ ~  ?        ~ ~ ~ ~
%           . ~ . .  ?        * ~ * .
%           2 ? 2 ?
%! reads    Columns 1 and 3 need 4. The tallies of rows 1 and 3 allow them 2, and in the other rows
%           they have 2 open cells. That is just enough, so r5c1 and r5c3 are ship, and r1c4 and
%           r3c4 are water. That finishes a submarine.
%! not      row 1 = 2
% due(Bundle,Across,J): the other lines across leave J cells for this one to give.
due(S,Across,J) :-
    bundle(S,Need), might_give(S,Across,J),
    #count { Other,I : gives(S,Other,I), Other != Across } <= Need-J.

deduce(ship(Cell),cross_count(Bundle)) :-
    due(Bundle,Across,J), inside(Bundle,Across,Cell),
    #count { Other : inside(Bundle,Across,Other), not water(Other), Other != Cell } < J.
deduce(water(Cell),cross_count(Bundle)) :-
    due(Bundle,Across,J), needs(Across,Need), beyond(Bundle,Across,Cell),
    #count { Other : beyond(Bundle,Across,Other), ship(Other), Other != Cell } >= Need-J.

%! Short supply (expert, weight 6, lasting)
%  The rows cannot give two or three columns the cells that they need, or the other way round.
%
%! because  cross(Bundle)
%! says     {supply}. {enough}.
%! fires    fleet: 1 1 1 1
%           . ~ . .  1
%           ~ ~ ~ ~  ?
%           . ~ . .  1
%           ~ ~ ~ ~  ?
%           . ~ . .  1
%           2 ? 2 ?
%! reads    Columns 1 and 3 need 4. The tallies of rows 1, 3 and 5 allow them 3, and in the other
%           rows they have no open cell. That is too few.
%! not      row 5 = 2
deduce(impossible,short_supply(Bundle)) :-
    bundle(Bundle,Need), #count { Across,J : gives(Bundle,Across,J) } < Need.
