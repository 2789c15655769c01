% Level expert: what a berth or a filling does to the rest of the board.

% -- Draining berth --
% A berth is struck out if its water, with that of the lines it fills, leaves a line short.
suspect(B) :- watched(B).
suspect(B) :- was_ship(Cell), pending(Cell), through(Cell,B), live(B).
weigh((whole(B),none)) :- suspect(B).

deduce(out(B),draining_berth(B,Line)) :-
    suspect(B), W = (whole(B),none), told_flaw(W,short(Line)), failed(W), not overtaken.

% -- Effects of a filling --
% Drop the fillings of a line that leave no room elsewhere, and keep what the others share.
spell(line(Line),Line,Split) :- split(Line,Split), had_need(Line,Need), Need > 0.
stands(line(Line)) :- still_split(Line).

deduce(Fact,filling_effects(Line)) :- agreed(line(Line),Fact).
