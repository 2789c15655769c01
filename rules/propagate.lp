% The propagation program: its one answer set shows what follows from a position in one step.
%
%     fathom-asp convert puzzle.txt --to lp | python -m clingo rules/propagate.lp -
%
% Reads   the puzzle, as search.lp does
%         known(Fact)       what is settled beyond the givens: ship(Cell), water(Cell), out(Berth)
% Shows   offer(Fact,Why)   Why names the technique and its subject; Fact may be `impossible`
%
% To take the next step, state each Fact on offer as known(Fact) and run it again.
% This file is written by `python -m fathom_asp.study.manual`.

#include "engine/offers.lp".
#include "techniques/pieces.lp".
#include "techniques/lines.lp".
#include "techniques/fleet.lp".
#include "techniques/tallies.lp".
#include "techniques/overlap.lp".
#include "techniques/gaps.lp".
#include "techniques/submarines.lp".
#include "techniques/homes.lp".
#include "techniques/narrow.lp".
#include "techniques/blocks.lp".
#include "techniques/joint.lp".
#include "techniques/cross_count.lp".
#include "techniques/line_fillings.lp".
#include "techniques/bands.lp".
#include "techniques/squeezes.lp".
#include "techniques/bottlenecks.lp".
#include "techniques/rivals.lp".
