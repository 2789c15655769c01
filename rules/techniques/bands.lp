% Level expert: two lines side by side, finished ships aside.
%
% A window is a stretch of places where either line has a pending cell. Every ship is followed by
% an empty place or the end of its window, and only a ship that crosses both lines puts two cells
% in one place. So the tallies, plus one for each ship that keeps to one line, come to no more than
% the places plus one for each window.

band((A,B)) :- owed(A,X), X > 0, beside(A,B), A < B, owed(B,Y), Y > 0.
side((A,B),A,B) :- band((A,B)).
side((A,B),B,A) :- band((A,B)).
place(Band,I,Cell) :- side(Band,Line,_), slot(Line,I,Cell), pending(Cell).
place(Band,I)      :- place(Band,I,_).

% loners(Band,N): at most N ships keep to one line.
loners((A,B),Room-X-Y) :-
    band((A,B)), owed(A,X), owed(B,Y), Room = #count { I : place((A,B),I); I+1 : place((A,B),I) }.
reaching(M) :- M = #max { K : left(K,_) }, left(_,_).

% Only a band with little room to spare has anything to say.
snug(Band) :- loners(Band,N), reaching(M), Band = (A,B), owed(A,X), owed(B,Y), (N-1)*M < |X-Y|+M.

% keeps_to(Berth,Line,Other,N): it has N cells in Line and none in Other.
keeps_to((K,Line,I),Line,Other,K) :- side(Band,Line,Other), snug(Band), live((K,Line,I)).
keeps_to(B,Line,Other,1) :-
    side(Band,Line,Other), snug(Band), slot(Line,I,Cell), through(Cell,B), live(B),
    B = (_,Own,_), Own != Line, at(Other,I,Next), not covers(B,Next).

still_band((A,B)) :-
    snug((A,B)), not overtaken, still(A), still(B), reaching(M),
    found(S) : was(found(S)), covers(S,Cell), in(Cell,(A;B));
    still_found(K) : ships(K,_), K > M.

% -- Siegel's 5-and-1 --
% With no ship longer than 4, a 5 and a 1 within 7 places leave no room for the 1 to stand alone.
five_and_one(Band,Light,First,Last) :-
    side(Band,Heavy,Light), owed(Heavy,5), owed(Light,1), reaching(M), M <= 4,
    First = #min { I : place(Band,I) }, Last = #max { I : place(Band,I) }, Last-First < 7.

deduce(out(B),five_and_one(Light,Heavy,First,Last)) :-
    five_and_one(Band,Light,First,Last), Last-First = 6,
    side(Band,Light,Heavy), keeps_to(B,Light,Heavy,_), still_band(Band).

% Within 6, a crossing ship anywhere but at an end leaves only 3 places for the other 4 cells.
deduce(water(Cell),five_and_one(Light,Heavy,First,Last)) :-
    five_and_one(Band,Light,First,Last), Last-First = 5,
    side(Band,Light,Heavy), slot(Light,First+1..Last-1,Cell), was_blank(Cell), still_band(Band).

% -- Two-line band --
% Crossing ships add to both lines alike, so the difference is made up by ships that keep to one.
deduce(out(B),two_line_band(Band)) :-
    side(Band,Line,Other), keeps_to(B,Line,Other,K), owed(Line,X), owed(Other,Y),
    loners(Band,N), reaching(M), (N-1)*M < |X-K-Y|, still_band(Band).

% With no place to spare, every window is used from end to end.
packed((A,B)) :- loners((A,B),N), reaching(M), owed(A,X), owed(B,Y), (N-1)*M < |X-Y|.
deduce(ship(Cell),two_line_band(Band)) :-
    packed(Band), place(Band,I,Cell), was_blank(Cell), J = (I-1;I+1), not place(Band,J),
    Other = Cell : place(Band,I,Other); still_band(Band).

evidence(places(Band),I)      :- snug(Band), place(Band,I).
evidence(loners(Band),N)      :- snug(Band), loners(Band,N).
evidence(owed(Line),N)        :- snug(Band), side(Band,Line,_), owed(Line,N).
evidence(reaching,M)          :- reaching(M).
