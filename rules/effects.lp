% What it does to the cells around, to put some ship down.
%
% A Way is a berth, a filling of a line, or spot(Cell), which is one ship cell. A technique asks
% about a way with weigh(Way), or with probe(Way) if it also wants to know what it threatens.
%
% Yields  puts(Way,Cell)        it makes this blank cell ship
%         floods(Way,Cell)      it makes this blank cell water
%         threatens(Way,Line)   it may flood more of the line than the line can spare
%         tight(Line,N)         the line may be unable to spare more than N cells

#include "berths.lp".
#include "limits.lp".
#defined weigh/1. #defined probe/1.

weigh(Way) :- probe(Way).

% -- A way floods the cells that it touches, and the rest of each line that it fills --
floods(Way,Cell) :- wets(Way,Cell).
floods(Way,Cell) :- part(Way,Span), uses_up(Span,Cell).

% A ship cell touches its corners, and a whole ship all the cells round it.
puts(spot(Cell),Cell)  :- weigh(spot(Cell)).
wets(spot((R,C)),Cell) :- weigh(spot((R,C))), Cell = ((R-1;R+1),(C-1;C+1)), blank(Cell).

puts(B,Cell)    :- weigh(B), covers(B,Cell), blank(Cell).
wets(B,Cell)    :- weigh(B), touches(B,Cell).
lies_in(B,Line) :- weigh(B), along(B,Line).

% part(Way,Span): its share of one line. That is all of a ship along it, or one cell that crosses.
part(B,B) :- weigh(B), along(B,_).
part(Way,span(1,Line,I)) :- weigh(Way), puts(Way,Cell), at(Line,I,Cell), not lies_in(Way,Line).

% lacks(Span,N): with the span filled, its line would need N more.
lacks(span(K,Line,I),Need-New) :-
    part(_,span(K,Line,I)), needs(Line,Need),
    New = #count { J : at(Line,J,Cell), J = I..I+K-1, blank(Cell) }.

% outside(Span,Cell): a blank cell in the rest of a line that the span fills, or nearly.
outside(span(K,Line,I),Cell) :-
    lacks(span(K,Line,I),N), N <= leeway, at(Line,J,Cell), blank(Cell), not I <= J < I+K.

% The line is full if whatever it lacks has been marked since, in other cells.
uses_up(Span,Cell) :-
    outside(Span,Cell), lacks(Span,N),
    N <= #count { Other : outside(Span,Other), ship(Other), Other != Cell }.

% -- Where to look for a line that is left short --
may_flood(Way,Cell) :- wets(Way,Cell).
may_flood(Way,Cell) :- part(Way,Span), outside(Span,Cell).

reaches(Way,Line) :-
    probe(Way), may_flood(Way,Cell), in(Cell,Line), not lies_in(Way,Line),
    spares(Line,Spare), Spare <= most_spare.

% One cell is quicker to check than each ship through it, so a supposition looks further for those.
margin(Way,0)               :- probe(Way).
margin(spot(Cell),2*leeway) :- probe(spot(Cell)).

threatens(Way,Line) :-
    reaches(Way,Line), margin(Way,More), spares(Line,Spare), needs(Line,Need), Need > 0,
    Spare-More < #count { Cell : may_flood(Way,Cell), in(Cell,Line) }.

tight(Line,N) :-
    spares(Line,Spare), needs(Line,Need), Need > 0, longest_left(M), N = Spare-leeway..M+1.
