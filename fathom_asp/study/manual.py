"""The two files that are written from the rulebook: `python -m fathom_asp.study.manual`."""

import textwrap
from itertools import groupby
from pathlib import Path

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rulebook import Rulebook, standard_rulebook
from fathom_asp.system.files import write_atomically
from fathom_asp.system.installation import data_dir

_OPENING = """\
# Techniques

Every step of an explanation names one of these techniques, and the key under each name is the
step's `technique` in JSON. None supposes anything, lists more than eight alternatives, or assumes
that the solution is unique. [Rules](rules.md) has the words that they use, the arguments by cases,
and how to write another. An **Endgame** (`endgame`) is a closing run of `basic` steps, told as one.
This page is made from the declarations in `rules/techniques/`.

In the pictures `.` is open, `~` is water, `*` is ship and `?` is a hidden tally. The position is on
the left. What follows is on the right, or after `struck:`. A picture shows one technique at work,
even where an easier one would get as far.
"""

_CONTRADICTIONS = """\
## Contradictions

A contradiction ends a false supposition, or shows that the puzzle has no solution. In JSON its
`technique` is always `contradiction`. The keys here are those of the rules.
"""

_PROGRAM = """\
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
"""


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, 100, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def _entry(technique: Technique) -> str:
    about = f"`{technique.key}`. {technique.description}"
    if old := ", ".join(f"`{key}`" for key in technique.replaces):
        about += f" It also answers to {old}."
    picture, reads = f"```text\n{technique.picture}\n```", _wrapped(technique.reads, "> ")
    return f"### {technique.name}\n\n{_wrapped(about)}\n\n{picture}\n\n{reads}\n"


def techniques_page(rulebook: Rulebook) -> str:
    parts = [_OPENING]
    for level, group in groupby((t for t in rulebook if not t.contradiction), lambda t: t.level):
        parts += [f"## Level `{level}`\n", *map(_entry, group)]
    parts += [_CONTRADICTIONS, *(_entry(t) for t in rulebook if t.contradiction)]
    return "\n".join(parts)


def propagation_program(rulebook: Rulebook) -> str:
    paths = dict.fromkeys(technique.path.removeprefix("rules/") for technique in rulebook)
    return _PROGRAM + "".join(f'#include "{path}".\n' for path in paths)


def written_files() -> dict[str, str]:
    rulebook = standard_rulebook()
    return {
        "docs/techniques.md": techniques_page(rulebook),
        "rules/propagate.lp": propagation_program(rulebook),
    }


if __name__ == "__main__":
    for name, text in written_files().items():
        write_atomically(Path(data_dir("rules")).parent / name, text)
