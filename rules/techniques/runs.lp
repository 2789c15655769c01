% Level basic: how far a run of ship cells reaches.

none_left_from(K) :- longest(M), K = 2..2*M+1, all_found(J) : ships(J,_), J >= K.

% -- Finished ship --
% A run as long as the longest ship left is whole: the capping half of "too long".
deduce(water(Cell),finished_ship((K,Line,I))) :-
    berth((K,Line,I)), run((K,Line,I)), none_left_from(K+1),
    end((K,Line,I),Cell), in_play(Cell), not ship(Cell).

% -- Too long --
% A cell that would join two runs into more than the longest ship left is water.   * * . *
deduce(water(Cell),too_long(Line,I)) :-
    slot(Line,I,Cell), in_play(Cell), not ship(Cell), longest(M),
    Before = 1..M, run((Before,Line,I-Before)),
    run((After,Line,I+1)),
    none_left_from(Before+After+1).

% -- Must grow --
% A run that cannot be a whole ship, and has one open end, goes on there.
unfinished(S) :- run(S), not berth(S).
unfinished(S) :- run(S), closed(S).

deduce(ship(Cell),must_grow(S)) :-
    unfinished(S), end(S,Cell), in_play(Cell), water(Other) : end(S,Other), Other != Cell.
