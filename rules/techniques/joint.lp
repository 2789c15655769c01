% Level expert: ships that have to make room for each other.

% Only berths that matter are worth striking: those of big ships, and those of a small choice.
contested(B) :- was_open(B), length(B,K), K > 2.
contested(B) :- was_open(B), length(B,K), K <= 2, not crowded(K).
crowded(K)   :- ships(K,_), #count { B : length(B,K), was_open(B) } > choice_size.
rival_at(Cell,B) :- contested(B), covers(B,Cell).
rival_part(S,B)  :- contested(B), part(B,S).

outgrown :-
    mode(round), crowded(K), #count { B : length(B,K), not closed(B) } <= choice_size.

% Setting options against berths is costly, so it waits until a choice is nearly listable.
narrow(G) :- wanted(G,berths), options(G,All), All <= 2*alternatives.
outgrown  :- wanted(G,berths), listable(G), not narrow(G).

% clash(Option,Berth): the two cannot both hold a ship.
is_option(B) :- narrow(G), option(G,B).
reach(O,Cell) :- is_option(O), covers(O,Cell).
reach(O,Cell) :- is_option(O), borders(O,Cell).
touches(O,B)  :- reach(O,Cell), rival_at(Cell,B), B != O.
clash(O,B)    :- touches(O,B).

% Together they would take a line past its tally.
rival((K,Line,I),(J,Line,H)) :-
    is_option(O), part(O,(K,Line,I)), rival_part((J,Line,H),_), |2*I+K-2*H-J| > K+J,
    had_need(Line,Need), Need-K-J < margin.
overfills(S,T) :-
    rival(S,T), S = (K,Line,_), T = (J,_,_), tally(Line,Tally),
    Tally-K-J < #count { Cell : ship(Cell), in(Cell,Line), not covers(S,Cell), not covers(T,Cell) }.
clash(O,B) :- is_option(O), part(O,S), overfills(S,T), rival_part(T,B), not touches(O,B), B != O.

may_clash(G,B) :- narrow(G), option(G,O), touches(O,B).
may_clash(G,B) :- narrow(G), option(G,O), part(O,S), rival(S,T), rival_part(T,B).

% A berth is struck out if a ship there leaves a choice too few options.
shared(G,out(B)) :-
    listable(G), may_clash(G,B), beyond(G,Enough),
    Enough <= #count { O : option(G,O), closed(O), O != B; O : option(G,O), clash(O,B) }.

% -- Joint placement --
wanted(length(K),berths) :- ships(K,_).
deduce(out(B),joint_placement(K)) :- shared(length(K),out(B)).
