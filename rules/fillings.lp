% The ways to meet one tally. Techniques ask for a line by lay_out(Line).
%
% A Filling is a list of stretches with water between them: (Last,(Earlier,...,none)).
% A stretch of two or more is a whole ship; a lone cell is a submarine or part of a crossing ship.
%
% Yields  filling(Line,F)  piece(F,Stretch)  fills(F,Cell)  skips(F,Cell)
%         void(F)          the position rules F out

% lone(Stretch,Berth): Berth would show as this one cell in the stretch's line.
lone((1,Line,I),(K,Own,J)) :-
    lay_out(Line), slot(Line,I,Cell), through(Cell,(K,Own,J)), Own != Line.
lone((1,row(R),C),(1,row(R),C)) :- lay_out(row(R)), berth((1,row(R),C)).

flooded(S) :- covers(S,Cell), was(water(Cell)).
may_lay(S) :- lone(S,_), not flooded(S).
may_lay((K,Line,I)) :- lay_out(Line), berth((K,Line,I)), K > 1, not flooded((K,Line,I)).

% laid(Line,I,N,F): F puts N ship cells before place I, where a new stretch may begin.
may_skip(Line,I) :- lay_out(Line), at(Line,I,Cell), not was_ship(Cell).
left_from(Line,I,N) :-
    lay_out(Line), at(Line,I,_),
    N = #count { J : slot(Line,J,Cell), J >= I, not was(water(Cell)) }.

laid(Line,1,0,none) :- lay_out(Line).
laid(Line,I+1,N,F) :-
    laid(Line,I,N,F), may_skip(Line,I), tally(Line,Tally), left_from(Line,I+1,Left), N+Left >= Tally.
laid(Line,I+K+1,N+K,((K,Line,I),F)) :-
    laid(Line,I,N,F), may_lay((K,Line,I)), may_skip(Line,I+K), tally(Line,Tally), N+K <= Tally.

filling(Line,F) :- laid(Line,(Span+1;Span+2),Tally,F), span(Line,Span), tally(Line,Tally).

tail(F,F)    :- filling(_,F).
tail(F,Rest) :- tail(F,(_,Rest)).
piece(F,S)   :- tail(F,(S,_)).
fills(F,Cell) :- piece(F,S), covers(S,Cell).
skips(F,Cell) :- filling(Line,F), in(Cell,Line), was_blank(Cell), not fills(F,Cell).

no_place(S) :- may_lay(S), S = (1,_,_), closed(B) : lone(S,B).
no_place(S) :- may_lay(S), S = (K,_,_), K > 1, closed(S).

void(F) :- piece(F,S), no_place(S).
void(F) :- skips(F,Cell), ship(Cell).

% It would use more ships of one length than the rest of the board leaves.
uses(F,K,N) :- piece(F,(K,_,_)), K > 1, N = #count { I : piece(F,(K,_,I)) }, N > 1.
overdraws(Line,K,N) :-
    filling(Line,F), uses(F,K,N), ships(K,All),
    All-N < #count { Other,I : found((K,Other,I)), Other != Line }.
void(F) :- filling(Line,F), uses(F,K,N), overdraws(Line,K,N).
