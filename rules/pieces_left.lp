% What each cell could still be, and where the missing ships can still go. This is a view of the
% open berths for the aide to show: it deduces nothing.
%
% Yields  evidence(Cell,(Piece,Length))   Cell could be that Piece of a ship of that Length
%         evidence(Cell,(water,0))
%         evidence(homes,Berth)           a ship that is still missing could lie there

spent(Line) :- tally(Line,Tally), Tally <= #count { Cell : ship(Cell), in(Cell,Line) }.

% The player may have turned off the rules that fill a spent line with water.
overfills(B) :- berth(B), covers(B,Cell), not ship(Cell), in(Cell,Line), spent(Line).
available(B) :- berth(B), not closed(B), not overfills(B).

ends(row(R),left,right) :- span(row(R),_).
ends(col(C),top,bottom) :- span(col(C),_).

shows((1,Line,I),I,submarine) :- berth((1,Line,I)).
shows((K,Line,I),I,First)     :- berth((K,Line,I)), K > 1, ends(Line,First,_).
shows((K,Line,I),I+K-1,Last)  :- berth((K,Line,I)), K > 1, ends(Line,_,Last).
shows((K,Line,I),J,middle)    :- berth((K,Line,I)), J = I+1..I+K-2.

evidence(Cell,(Piece,K)) :- available((K,Line,I)), shows((K,Line,I),J,Piece), at(Line,J,Cell).
evidence(Cell,(water,0)) :- cell(Cell), not ship(Cell).
evidence(homes,B)        :- available(B), not found(B).
