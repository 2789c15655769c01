% The sets of two or three parallel lines that are worth a cross count: those whose need is close to
% the most that the lines across could give them.
%
% Yields  bundle(Bundle,Need)           Bundle is lines(A,B) or lines(A,B,C)
%         inside(Bundle,Across,Cell)    a blank cell of a line across, within the bundle
%         beyond(Bundle,Across,Cell)    one outside it
%         might_give(Bundle,Across,J)   J is no more than its cells inside, nor than its need

#include "effects.lp".

hungry(Line,Axis,Need) :- needs(Line,Need), Need > 0, axis(Line,Axis).
few_hungry(Axis,Most)  :- Axis = (row;col), Most = (12;30), #count { L : hungry(L,Axis,_) } <= Most.

candidate(lines(A,B),NeedA+NeedB) :-
    few_hungry(Axis,30), hungry(A,Axis,NeedA), hungry(B,Axis,NeedB), A < B.
candidate(lines(A,B,C),Need+NeedC) :-
    few_hungry(Axis,12), candidate(lines(A,B),Need), hungry(B,Axis,_), hungry(C,Axis,NeedC), B < C.

% opening(Line,Across,N): N is 1 if the two cross at a blank cell, and otherwise 0.
unsettled(Line,Axis)   :- blank(Cell), in(Cell,Line), axis(Line,Axis).
opening(Line,Across,1) :-
    hungry(Line,_,_), in(Cell,Line), blank(Cell), in(Cell,Across), Across != Line.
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
    candidate(S,Need),
    #sum { N,Across : openings(S,Across,Cells), most(Across,Cells,N) } <= Need.
strand(S,(A;B))   :- bundle(S,_), S = lines(A,B).
strand(S,(A;B;C)) :- bundle(S,_), S = lines(A,B,C).
inside(S,Across,Cell) :-
    strand(S,Line), in(Cell,Line), blank(Cell), in(Cell,Across), Across != Line.
might_give(S,Across,1..N) :- bundle(S,_), openings(S,Across,Cells), most(Across,Cells,N).
beyond(S,Across,Cell) :-
    might_give(S,Across,1), in(Cell,Across), blank(Cell), not inside(S,Across,Cell).
