% Level expert: listing the ways to meet one tally.

#const filling_limit = 252.

% ways(N,K,W): K of N cells can be picked in W ways, where that is within the limit.
ways(N,0,1) :- had_blanks(_,N).
ways(N,K+1,W*(N-K)/(K+1)) :- ways(N,K,W), 2*K < N, W*(N-K)/(K+1) <= filling_limit.
listed(Line) :- had_blanks(Line,N), had_need(Line,K), 0 < K, K < N, ways(N,(K;N-K),_).
lay_out(Line) :- listed(Line).

settled(Cell) :- mode(round), ship(Cell).
settled(Cell) :- mode(round), water(Cell).
outgrown :- tally(Line,_), not listed(Line), in(Cell,Line), was_blank(Cell), settled(Cell).

few_fillings(Line) :-
    listed(Line), still(Line), All = #count { F : filling(Line,F) },
    All-alternatives <= #count { F : filling(Line,F), void(F) }.

evidence(fillings(Line),F) :- mode(round), few_fillings(Line), filling(Line,F), not void(F).

% -- Line fillings --
% What all the fillings share is true, in the line and in the lines beside it.
deduce(ship(Cell),line_fillings(Line)) :-
    few_fillings(Line), in(Cell,Line), was_blank(Cell), void(F) : filling(Line,F), skips(F,Cell).

unused(S) :- few_fillings(Line), may_lay(S), S = (_,Line,_), void(F) : piece(F,S).
deduce(water(Cell),line_fillings(Line)) :-
    few_fillings(Line), in(Cell,Line), was_blank(Cell),
    unused((K,Line,I)) : may_lay((K,Line,I)), covers((K,Line,I),Cell).

% shades(F,I): F makes place I of both neighbouring lines water.
shades(F,(J-1;J+1)) :- piece(F,(K,_,I)), J = I..I+K-1.
shaded(Line,I) :-
    few_fillings(Line), span(Line,Span), I = 1..Span,
    void(F) : filling(Line,F), not shades(F,I).
deduce(water(Cell),line_fillings(Line)) :-
    shaded(Line,I), beside(Line,Side), slot(Side,I,Cell), was_blank(Cell).

deduce(out(S),line_fillings(Line)) :- unused(S), S = (K,Line,_), K > 1.
deduce(out(B),line_fillings(Line)) :- unused(S), S = (1,Line,_), lone(S,B).

evidence(pieces(Line),S) :- mode(round), listed(Line), may_lay(S), S = (_,Line,_), not no_place(S).
deduce(impossible,no_filling(Line)) :- listed(Line), still(Line), void(F) : filling(Line,F).
