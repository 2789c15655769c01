% The search program: each answer set is one solution of the puzzle.
%
%     fathom-asp convert puzzle.txt --to lp | python -m clingo rules/search.lp - 0
%
% A Line is row(Row) or col(Col), and a Place is a cell's number along it. All count from 1.
%
% Reads   size(Height,Width)
%         ships(Length,Count)       the fleet has Count ships of this length
%         tally(Line,N)             Line holds exactly N ship cells; absent when hidden
%         given((Row,Col),Piece)    water, ship, submarine, left, right, top, bottom or middle
% Shows   ship(Row,Col)

#defined tally/2.
#defined given/2.

% -- Givens --
% These are facts, so the grounder leaves out every ship that would cross known water.

% end(Piece,Down,Across): the step from this end to the rest of its ship.
end(left,0,1).  end(right,0,-1).  end(top,1,0).  end(bottom,-1,0).

piece(R,C)     :- given((R,C),Piece), Piece != water.
piece(R+Y,C+X) :- given((R,C),Piece), end(Piece,Y,X).

water(R,C)     :- given((R,C),water).
water(R+Y,C+X) :- given((R,C),Piece), Piece != water, Piece != ship, Piece != middle,
                  Y = -1..1, X = -1..1, (Y,X) != (0,0), not end(Piece,Y,X).

% -- Guess --

{ ship(R,C) } :- size(H,W), R = 1..H, not tally(row(R),0),
                            C = 1..W, not tally(col(C),0), not water(R,C).

% -- Define --

% at(Line,Place): the same ship cells, seen along rows and columns alike.
at(row(R),C) :- ship(R,C).
at(col(C),R) :- ship(R,C).

submarine(R,C) :- ship(R,C), not ship(R-1,C), not ship(R+1,C), not ship(R,C-1), not ship(R,C+1).

% at_least(Length,N): N ships are this long or longer. N is 0 just past the longest.
at_least(L,N) :- ships(Length,_), L = 2..Length+1, N = #sum { Count,M : ships(M,Count), M >= L }.

% run(Line,Place,Length): a ship starts at Place, and is this long or longer.
run(Line,P,2)   :- at(Line,P), at(Line,P+1), not at(Line,P-1), not tally(Line,1).
run(Line,P,L+1) :- run(Line,P,L), at(Line,P+L), at_least(L+1,_), not tally(Line,L).

% -- Check --

% Ships are straight and do not touch, so no two ship cells meet at a corner.
:- ship(R,C), ship(R+1,C+(-1;1)).

:- tally(Line,N), not N { at(Line,P) } N.

:- at_least(L,N), not N { run(Line,P,L) } N.
:- ships(1,N), not N { submarine(R,C) } N.
:- submarine(R,C), not ships(1,_).

:- piece(R,C), not ship(R,C).
:- given((R,C),middle), not 2 { ship(R-1,C); ship(R+1,C); ship(R,C-1); ship(R,C+1) }.

#show ship/2.
