% What it does to put down some ship cells.
%
% A Way is a berth, a filling of a line, or spot(Cell), one ship cell. Techniques ask what it
% floods by weigh(Way), and also which lines it threatens by probe(Way).
%
% Yields  floods(Way,Cell)      Cell would be water: the way touches it, or uses up its line
%         tight(Line,N)         the line may be unable to spare more than N cells
%         threatens(Way,Line)   the cells that it floods may be more than Line can spare

#include "berths.lp".
#defined weigh/1. #defined probe/1.

weigh(W) :- probe(W).

% How many further marks a supposition is expected to add to one line. With no supposition, none.
#const leeway = 0.

tight(Line,N) :-
    spares(Line,Spare), needs(Line,Need), Need > 0, longest_left(M), N = Spare-leeway..M+1.

% puts(Way,Cell) and wets(Way,Cell): the blank cells that it makes ship, and those that it touches.
puts(spot(Cell),Cell)  :- weigh(spot(Cell)).
wets(spot((R,C)),Cell) :- weigh(spot((R,C))), Cell = ((R-1;R+1),(C-1;C+1)), blank(Cell).
puts(B,Cell)    :- weigh(B), covers(B,Cell), blank(Cell).
wets(B,Cell)    :- weigh(B), touches(B,Cell).
lies_in(B,Line) :- weigh(B), along(B,Line).

% part(Way,Span): Span is what the way has of one line.
part(B,B) :- weigh(B), along(B,_).
part(W,span(1,Line,I)) :- weigh(W), puts(W,Cell), at(Line,I,Cell), not lies_in(W,Line).

% lacks(Span,N): with Span filled, its line would need N more.
lacks(span(K,Line,I),Need-New) :-
    part(_,span(K,Line,I)), needs(Line,Need),
    New = #count { J : at(Line,J,Cell), J = I..I+K-1, blank(Cell) }.
outside(span(K,Line,I),Cell) :-
    lacks(span(K,Line,I),N), N <= leeway, at(Line,J,Cell), blank(Cell), not I <= J < I+K.
uses_up(S,Cell) :-
    outside(S,Cell), lacks(S,N),
    N <= #count { Other : outside(S,Other), ship(Other), Other != Cell }.

floods(W,Cell) :- wets(W,Cell).
floods(W,Cell) :- part(W,S), uses_up(S,Cell).

may_flood(W,Cell) :- wets(W,Cell).
may_flood(W,Cell) :- part(W,S), outside(S,Cell).
reaches(W,Line) :-
    probe(W), may_flood(W,Cell), in(Cell,Line), spares(Line,Spare), Spare < 7,
    not lies_in(W,Line).
threatens(W,Line) :-
    reaches(W,Line), spares(Line,Spare), needs(Line,Need), Need > 0,
    Spare-leeway/2 < #count { Cell : may_flood(W,Cell), in(Cell,Line) }.
