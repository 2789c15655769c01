% Level placement: the rows with hidden tallies, or the columns, taken as one line.

% hidden(Axis,N): those lines hold N ship cells between them.
hidden(Axis,Fleet-Shown) :-
    axis(Some,Axis), not tally(Some,_),
    Fleet = #sum { K*N,K : ships(K,N) },
    Shown = #sum { Tally,Line : tally(Line,Tally), axis(Line,Axis) }.
in_hidden(Cell,Axis) :- in(Cell,Line), axis(Line,Axis), not tally(Line,_).

% -- Fleet total --
hidden_full(Axis) :- hidden(Axis,N), N <= #count { Cell : ship(Cell), in_hidden(Cell,Axis) }.
hidden_fit(Axis) :-
    hidden(Axis,N), Usable = #count { Cell : in_hidden(Cell,Axis) },
    Usable-N <= #count { Cell : water(Cell), in_hidden(Cell,Axis) }.

deduce(water(Cell),fleet_total(Axis)) :-
    hidden_full(Axis), in_hidden(Cell,Axis), in_play(Cell), not ship(Cell).
deduce(ship(Cell),fleet_total(Axis)) :-
    hidden_fit(Axis), in_hidden(Cell,Axis), in_play(Cell), not water(Cell).
