% A choice is a set of berths of which some must be taken. Techniques declare one by
%
%     choice(Choice,N)        N of its berths are taken ...
%     applies(Choice)         ... once this holds
%     belongs(B,Choice)       its berths
%     wanted(Choice,Kind)     whether to look for cells, for berths to strike, or both
%
% and get back what follows whichever are taken:
%
%     shared(Choice,Fact)

#const choice_size = 48.

% The ships of one length take some of that length's berths.
choice(length(K),N)  :- ships(K,N), not at_rest(K).
applies(length(K))   :- choice(length(K),_).
belongs(B,length(K)) :- length(B,K).

% Only choices that were small in the snapshot are grounded, over the berths that were open.
options(G,N) :- choice(G,_), N = #count { B : belongs(B,G), was_open(B) }, N <= choice_size.
option(G,B)  :- options(G,_), belongs(B,G), was_open(B).

% listable(Choice): it applies, and a step can name all that is left of it.
listable(G) :-
    options(G,All), applies(G),
    All-alternatives <= #count { B : option(G,B), closed(B); B : option(G,B), found(B) },
    closed(B) : belongs(B,G), not was_open(B).

outgrown :-
    mode(round), wanted(G,_), not options(G,_), applies(G),
    #count { B : belongs(B,G), not closed(B), not found(B) } <= alternatives.

% A strike that the snapshot relied on is not part of this position.
outgrown :- mode(round), berth(B), not was_open(B), not closed(B).

% Tallies are watched only in lines that were within a margin of being used up.
#const margin = 2.
outgrown :-
    mode(round), had_need(Line,Need), Need > margin+1,
    margin < #count { Cell : in(Cell,Line), ship(Cell), was_blank(Cell) }.

% beyond(Choice,N): once N options are ruled out, too few are left.
beyond(G,All-N+1) :- options(G,All), choice(G,N).

% part(Berth,Stretch): the cells that an option has in one tallied line.
part(B,B) :- was_open(B), B = (_,Line,_), tally(Line,_).
part(B,(1,Across,J)) :-
    was_open(B), B = (_,Line,_), covers(B,Cell), at(Across,J,Cell), Across != Line, tally(Across,_).

% uses_up(Stretch,Cell): with Stretch filled, its line has no room for Cell as well.
nearly_fills((K,Line,I)) :- option(_,B), part(B,(K,Line,I)), had_need(Line,Need), Need-K <= margin.
uses_up((K,Line,I),Cell) :-
    nearly_fills((K,Line,I)), tally(Line,Tally),
    in(Cell,Line), was_blank(Cell), not covers((K,Line,I),Cell),
    Tally-K <= #count { J : ship(Other), slot(Line,J,Other), Other != Cell,
                            not covers((K,Line,I),Other) }.

may_cover(G,Cell) :- wanted(G,cells), option(G,B), covers(B,Cell), was_blank(Cell).
shared(G,ship(Cell)) :-
    listable(G), may_cover(G,Cell), choice(G,N),
    Without = #count { B : option(G,B), not covers(B,Cell) },
    Without-N < #count { B : option(G,B), not covers(B,Cell), closed(B) }.

% rules_out(Berth,Cell): the berth is closed, or a ship there makes Cell water.
rules_out(B,Cell) :- option(_,B), borders(B,Cell), was_blank(Cell).
rules_out(B,Cell) :- option(_,B), part(B,S), uses_up(S,Cell).

may_flood(G,Cell) :- wanted(G,cells), option(G,B), borders(B,Cell), was_blank(Cell).
may_flood(G,Cell) :-
    may_fill(G,Line), in(Cell,Line), was_blank(Cell).
may_fill(G,Line) :- wanted(G,cells), option(G,B), part(B,(K,Line,I)), nearly_fills((K,Line,I)).
shared(G,water(Cell)) :-
    listable(G), may_flood(G,Cell), beyond(G,Enough),
    Enough <= #count { B : option(G,B), closed(B); B : option(G,B), rules_out(B,Cell) }.
