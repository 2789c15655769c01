% "Picture a ship here: then too little can get through." These go on from squeezes.lp.

#include "../rooms.lp".
#include "../bundles.lp".

%! Cross squeeze (expert, weight 8.7)
%  A ship or a ship cell is false if it would leave the rows unable to give two columns what they
%  need, or the other way round.
%
%! because  after(Way,cross(Bundle))
%! fires    fleet: 1 1 1 1
%           . . . . .  1        . ~ . ~ .
%           . ~ . ~ .  ?   =>   . ~ . ~ .
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           . ~ . ~ .  1        . ~ . ~ .
%           2 ? 1 ? ?
%! reads    r1c2 is water. Otherwise, with its corners water and row 1 full, columns 1 and 3 need
%           3. The tally of row 4 allows 1, and the other rows have no open cell there. That is too
%           few.
%! not      row 4 = 2
deduce(Fact,cross_squeeze(Way,Bundle)) :-
    surplus(Bundle,N), withheld(Way,Bundle,_,_), pictured(Way,Fact),
    #count { Across,J : withheld(Way,Bundle,Across,J) } > N.

% This sets no berth against another, so it can look at more of them than the other squeezes.
in_sight :- #count { B : berth(B) } <= 200.
pictured(B,out(B))               :- in_sight, along(B,_), of_interest(out(B)).
pictured(spot(Cell),water(Cell)) :- in_sight, of_interest(water(Cell)).
weigh(Way) :- pictured(Way,_).

% surplus(Bundle,N): the lines across could give it N cells more than it needs, and that is few.
surplus(S,Most-Need) :-
    in_sight, candidate(S,Need), S = lines(_,_), Need <= Most <= Need+4,
    Most = #sum { N,Across : openings(S,Across,Cells), most(Across,Cells,N) }.
bundle(S,Need) :- surplus(S,_), candidate(S,Need).

% withheld(Way,Bundle,Across,J): that line could no longer give the bundle J cells.
withheld(Way,S,Across,J) :-
    pictured(Way,_), wets(Way,Cell), inside(S,Across,Cell), might_give(S,Across,J),
    #count { Other : inside(S,Across,Other), not wets(Way,Other) } < J.
withheld(Way,S,Across,J) :-
    pictured(Way,_), part(Way,span(K,Across,_)), needs(Across,Need), might_give(S,Across,J),
    K > Need-J, #count { Cell : puts(Way,Cell), beyond(S,Across,Cell) } > Need-J.

%! Bottlenecks (expert, weight 9.2)
%  A line that needs one more cell lets one ship through, however many places cross it. A mark or a
%  ship is false if the big ships, counted so, would have too few homes.
%
%! because  after(Way,necks(Class))
%! fires    fleet: 3 3
%           . ~ . ~ .  ?        . ~ . ~ .
%           . ~ . ~ .  1        . ~ . ~ .
%           . ~ . ~ .  ?   =>   . ~ . ~ .
%           ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
%           . . . . ~  ?        . * . . ~
%           ? ? ? ? ?
%! reads    r5c2 is ship. Otherwise, only one of the two cruisers fits: every place meets row 2,
%           which needs 1.
%! not      row 2 = 2
deduce(Fact,bottlenecks(Way,Class)) :-
    denial(Way,Fact), to_place(Way,Class,Ships), neck(Way,Class,_),
    #count { Line : neck(Way,Class,Line) } <= 3,
    #count { Line,0 : neck(Way,Class,Line); Line,J : room_past(Way,Class,Line,J) } < Ships.

% lodges(Way,Class,B): the berth would stay, and is one of few enough to count.
countable(Way,Class) :-
    to_place(Way,Class,Ships), 1 < Ships <= alternatives,
    #count { B : member(B,Class), stays(Way,B) } <= 3*alternatives.
lodges(Way,Class,B) :- countable(Way,Class), member(B,Class), stays(Way,B).

% passes(Way,Class,Line,B): a ship at B would take the one cell that the line would still need.
last_cell(Way,Line) :-
    countable(Way,_), needs(Line,Need), #count { Cell : puts(Way,Cell), in(Cell,Line) } = Need-1.
passes(Way,Class,Line,B) :-
    lodges(Way,Class,B), covers(B,Cell), blank(Cell), not puts(Way,Cell),
    in(Cell,Line), last_cell(Way,Line).

% A strait is passed from several lines. It is a neck, unless all its berths pass another too.
strait(Way,Class,Line) :-
    passes(Way,Class,Line,_), #count { Own : passes(Way,Class,Line,B), along(B,Own) } > 1.
first_through(Way,Class,Line,First) :-
    strait(Way,Class,Line), First = #min { B : passes(Way,Class,Line,B) }.
within(Way,Class,Line,Other) :-
    first_through(Way,Class,Line,First), passes(Way,Class,Other,First), Other != Line,
    strait(Way,Class,Other), passes(Way,Class,Other,B) : passes(Way,Class,Line,B).
needless(Way,Class,Line) :- within(Way,Class,Line,Other), not within(Way,Class,Other,Line).
needless(Way,Class,Line) :- within(Way,Class,Line,Other), Other < Line.
neck(Way,Class,Line) :- strait(Way,Class,Line), not needless(Way,Class,Line).

% room_past(Way,Class,Line,J): as room/4, for the berths that pass no neck.
necked(Way,Class,B) :- neck(Way,Class,Line), passes(Way,Class,Line,B).
past(Way,Class,B)   :- neck(Way,Class,_), lodges(Way,Class,B), not necked(Way,Class,B).
room_past(Way,Class,Line,1) :- past(Way,Class,B), along(B,Line).
room_past(Way,Class,Line,J) :-
    past(Way,Class,A), side_by_side(Line,Class,A,B), past(Way,Class,B), room(Way,Class,Line,J).
