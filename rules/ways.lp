% A dilemma is a short list of ways to put down some ship cells, one of which is right.
%
% A Way is a list of items: (Item,(Item,...,none)). An Item is whole(Berth), a ship, or
% strip(Stretch), ship cells that may go on. Techniques declare
%
%     candidate(Dilemma,Way)   these are all the ways ...
%     stands(Dilemma)          ... wherever this guard holds
%
% and get back what follows whichever way is right:
%
%     agreed(Dilemma,Fact)
%
% A way is dropped for one of the reasons that a berth is: it leaves a line short, or the ships of
% some length too few berths. Techniques may ask about any other way by weigh(Way).

#defined candidate/2. #defined stands/1. #defined weigh/1.

% -- What a way puts down --
rest_of(W,W)    :- candidate(_,W).
rest_of(W,W)    :- weigh(W).
rest_of(W,Rest) :- rest_of(W,(_,Rest)).
item(W,Item)    :- rest_of(W,(Item,_)).

an_item(Item) :- item(_,Item).
body(whole(B),Cell) :- an_item(whole(B)), covers(B,Cell), was_blank(Cell).
body(strip(S),Cell) :- an_item(strip(S)), covers(S,Cell), was_blank(Cell).
wash(whole(B),Cell) :- an_item(whole(B)), borders(B,Cell), was_blank(Cell).
wash(strip(S),Cell) :-
    an_item(strip(S)), covers(S,(R,C)), Cell = ((R-1;R+1),(C-1;C+1)), was_blank(Cell).

puts(W,Cell)   :- item(W,Item), body(Item,Cell).
enters(W,Line) :- puts(W,Cell), blank_in(Cell,Line).
excess(W,Line,N-Need) :-
    enters(W,Line), had_need(Line,Need), N = #count { Cell : puts(W,Cell), blank_in(Cell,Line) }.
exceeds(W) :- excess(W,_,N), N > 0.

short_list(D) :- candidate(D,_), #count { W : candidate(D,W), not exceeds(W) } <= alternatives.
way(D,W)   :- short_list(D), candidate(D,W), not exceeds(W).
weighed(W) :- way(_,W).
weighed(W) :- weigh(W).

% -- The water that it brings: by touching, or by using up the tally of a line --
washes(W,Cell) :- weighed(W), item(W,Item), wash(Item,Cell).
drains(W,Cell,Line) :-
    weighed(W), excess(W,Line,0), blank_in(Cell,Line), not puts(W,Cell), not washes(W,Cell).
sinks(W,Cell) :- washes(W,Cell).
sinks(W,Cell) :- drains(W,Cell,_).

% Only the berths of a length that has few are watched.
#const watch_limit = 16.
watched(B) :- live_berths(K,N), N <= watch_limit, B = (K,_,_), live(B).
watched_at(Cell,B) :- watched(B), covers(B,Cell), was_blank(Cell).
watched_by(Cell,B) :- watched(B), borders(B,Cell), was_blank(Cell).

bumps(W,B) :- way(_,W), washes(W,Cell), watched_at(Cell,B).
bumps(W,B) :- way(_,W), puts(W,Cell), watched_by(Cell,B).
dries(W,B,Line) :- way(_,W), drains(W,Cell,Line), watched_at(Cell,B), not bumps(W,B).
bars(W,B) :- bumps(W,B).
bars(W,B) :- dries(W,B,_).

% -- Flaws --
sunk_in(W,Line,Cell) :- sinks(W,Cell), blank_in(Cell,Line).
flaw(W,short(Line)) :-
    weighed(W), slack(Line,Slack), had_need(Line,Need), Need > 0,
    Slack < #count { Cell : sunk_in(W,Line,Cell) }.
flaw(W,homeless(K)) :-
    way(_,W), left(K,N), live_berths(K,All), All <= alternatives,
    All-N < #count { Line,I : bars(W,(K,Line,I)) }.

% One flaw is enough to tell.
told_flaw(W,Flaw) :- flaw(W,Flaw), Flaw >= Other : flaw(W,Other).
viable(D,W) :- way(D,W), not flaw(W,_).

% -- What the viable ways share --
first_way(D,W) :- viable(D,W), W <= Other : viable(D,Other).
common(D,ship(Cell))  :- first_way(D,First), puts(First,Cell), puts(W,Cell) : viable(D,W).
common(D,water(Cell)) :- first_way(D,First), sinks(First,Cell), sinks(W,Cell) : viable(D,W).
common(D,out(B)) :-
    first_way(D,First), bars(First,B), not settling(D), bars(W,B) : viable(D,W).
settling(D) :- first_way(D,First), puts(First,Cell), puts(W,Cell) : viable(D,W).
settling(D) :- first_way(D,First), sinks(First,Cell), sinks(W,Cell) : viable(D,W).
telling(D)  :- common(D,_).

% Where the flawed ways agree with the rest, the argument does without their flaws.
disputed(D) :- common(D,ship(Cell)), way(D,W), not puts(W,Cell).
disputed(D) :- common(D,water(Cell)), way(D,W), not sinks(W,Cell).
disputed(D) :- common(D,out(B)), way(D,W), not bars(W,B).
dropped(D,W) :- disputed(D), way(D,W), flaw(W,_).
kept(D,W)    :- telling(D), way(D,W), not dropped(D,W).

evidence(ways(D),W)      :- telling(D), way(D,W).
evidence(flaw(D,W),Flaw) :- dropped(D,W), told_flaw(W,Flaw).

% -- Guards --
failed(W) :-
    told_flaw(W,short(Line)), still(Line),
    still_ship(Full) : sunk_in(W,Line,Cell), drains(W,Cell,Full).
failed(W) :-
    told_flaw(W,homeless(K)), still_closed(K), still_ship(Full) : dries(W,(K,_,_),Full).

narrowed(D) :-
    telling(D), stands(D), not overtaken,
    still_ship(Line) : candidate(D,W), excess(W,Line,N), N > 0;
    failed(W) : dropped(D,W).

agreed(D,ship(Cell))  :- common(D,ship(Cell)), narrowed(D).
agreed(D,water(Cell)) :-
    common(D,water(Cell)), narrowed(D), still_ship(Line) : kept(D,W), drains(W,Cell,Line).
agreed(D,out(B)) :-
    common(D,out(B)), narrowed(D), still_ship(Line) : kept(D,W), dries(W,B,Line).
