% Added to search.lp: keep the solutions that have what is supposed, and lack what is doubted.
%
% A Place is (Top,Left,Bottom,Right), the ends of a ship.
%
% Reads   says(Statement,Fact)  Statement is supposed or doubted. A Fact is ship(Row,Col),
%                               water(Row,Col), out(Place), one_of(List) or impossible
%         among(List,Place)

#defined says/2. #defined among/2. #defined ship/2.

% -- Define --

named(Place) :- says(_,out(Place)).
named(Place) :- among(_,Place).

covers((T,L,B,R),T..B,L..R) :- named((T,L,B,R)).
round((T,L,B,R),Y,X) :- named((T,L,B,R)), Y = T-1..B+1, X = L-1..R+1, not covers((T,L,B,R),Y,X).

lies(Place) :- named(Place), ship(Y,X) : covers(Place,Y,X); not ship(Y,X) : round(Place,Y,X).

fails(S) :- says(S,ship(R,C)), not ship(R,C).
fails(S) :- says(S,water(R,C)), ship(R,C).
fails(S) :- says(S,out(Place)), lies(Place).
fails(S) :- says(S,one_of(List)), not lies(Place) : among(List,Place).
fails(S) :- says(S,impossible).

% -- Check --

:- fails(supposed).
:- not fails(doubted).
