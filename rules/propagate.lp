% The propagation program: its one answer set shows what follows from a position in one step.
%
%     fathom-asp convert puzzle.txt --to lp | python -m clingo rules/propagate.lp -
%
% Reads   the puzzle, as search.lp does
%         known(Fact)       what is settled beyond the givens: ship(Cell), water(Cell), out(Berth)
% Shows   offer(Fact,Why)   Why names the technique and its subject; Fact may be `impossible`
%
% To take the next step, state each Fact on offer as known(Fact) and run it again.

#include "board.lp".
#include "berths.lp".
#include "choices.lp".
#include "fillings.lp".
#include "snapshot.lp".
#include "ways.lp".
#include "splits.lp".

% -- Level basic --
#include "techniques/lines.lp".
#include "techniques/pieces.lp".
#include "techniques/runs.lp".
#include "techniques/fleet.lp".

% -- Level placement --
#include "techniques/tallies.lp".
#include "techniques/fleet_total.lp".
#include "techniques/overlap.lp".
#include "techniques/last_gap.lp".
#include "techniques/submarines.lp".

% -- Level expert --
#include "techniques/joint.lp".
#include "techniques/homes.lp".
#include "techniques/line_fillings.lp".
#include "techniques/side_effects.lp".
#include "techniques/sets.lp".
#include "techniques/budget.lp".
#include "techniques/cross_count.lp".
#include "techniques/bands.lp".
#include "techniques/blocks.lp".

mode(round).

% -- The snapshot is the position itself --
was(ship(Cell))  :- known(ship(Cell)).
was(water(Cell)) :- known(water(Cell)).
was(found(B))    :- found(B).
was_open(B)      :- berth(B), not closed(B).

% -- Only what is new is shown --
offer(ship(Cell),Why)  :- deduce(ship(Cell),Why), not ship(Cell).
offer(water(Cell),Why) :- deduce(water(Cell),Why), not water(Cell).
offer(out(B),Why)      :- deduce(out(B),Why), not closed(B).
offer(impossible,Why)  :- deduce(impossible,Why).

#show offer/2.
