% The search program: each answer set is one solution of the puzzle.
%
% Reads   size(Height,Width)  ships(Length,Count)  tally(Line,N)  given(Cell,Piece)
% Shows   ship(Cell)

#defined tally/2. #defined given/2.

cell((1..H,1..W)) :- size(H,W).
{ ship(Cell) } :- cell(Cell), not given(Cell,water).

:- ship((R,C)), ship((R+1,C+1)).
:- ship((R,C)), ship((R+1,C-1)).

:- tally(row(R),N), not N { ship((R,C)) } N.
:- tally(col(C),N), not N { ship((R,C)) } N.

longest(M) :- M = #max { L : ships(L,_) }.
across(R,C,2) :- ship((R,C)), ship((R,C+1)), not ship((R,C-1)).
across(R,C,L+1) :- across(R,C,L), ship((R,C+L)), longest(M), L <= M.
down(R,C,2) :- ship((R,C)), ship((R+1,C)), not ship((R-1,C)).
down(R,C,L+1) :- down(R,C,L), ship((R+L,C)), longest(M), L <= M.
:- across(R,C,M+1), longest(M).
:- down(R,C,M+1), longest(M).
berth(L,row(R),C) :- across(R,C,L), not ship((R,C+L)).
berth(L,col(C),R) :- down(R,C,L), not ship((R+L,C)).
berth(1,row(R),C) :- ship((R,C)), not ship((R-1,C)), not ship((R+1,C)), not ship((R,C-1)), not ship((R,C+1)).
:- berth(L,Line,Start), not ships(L,_).
:- ships(L,N), not N { berth(L,Line,Start) } N.

:- given(Cell,Piece), Piece != water, not ship(Cell).
:- given((R,C),submarine), not berth(1,row(R),C).
:- given((R,C),left), not across(R,C,2).
:- given((R,C),top), not down(R,C,2).
:- given((R,C),right), not berth(L,row(R),C-L+1) : ships(L,_), L > 1.
:- given((R,C),bottom), not berth(L,col(C),R-L+1) : ships(L,_), L > 1.
:- given((R,C),middle), not 2 { ship((R,C-1)); ship((R,C+1)); ship((R-1,C)); ship((R+1,C)) }.

#show ship/1.
