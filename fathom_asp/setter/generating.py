"""Make puzzles to order."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from random import Random

from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.model.puzzle import MAX_SIDE, UNKNOWN, WATER, Grid, Puzzle, symbol_at
from fathom_asp.proofs.explaining import explain_by
from fathom_asp.setter.clues import with_tallies
from fathom_asp.setter.drafts import Draft
from fathom_asp.setter.layouts import lay_out, leeway, usual_fleet
from fathom_asp.setter.techniques import technique_level, uses

_LARGE = 150
_MOST_LEAN = 4


def generate(
    size: tuple[int, int],
    level: Level,
    *,
    seed: int,
    number: int = 1,
    fleet: Iterable[int] | None = None,
    hidden: int = 0,
    technique: str | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[int], None] | None = None,
) -> Puzzle:
    """A puzzle of `size` (rows, columns) that `level` finishes and the level below does not.

    Without any one of its givens, `level` would not finish it. It has `hidden` hidden tallies, and
    its explanation uses `technique`. Each `seed` stands for a series of puzzles, of which this is
    the `number`th. `progress` is called with the count of layouts tried.

    Raises InputError for a request that cannot be met, and OutOfTime after `time_limit` seconds.
    """
    blank = _blank(size, fleet)
    _check_request(blank, level, hidden, technique)
    deadline = Deadline(time_limit)
    # With the whole request in it, one seed does not give two sets of puzzles the same solutions.
    random = Random(f"{seed}/{number}/{level}/{hidden}/{technique}")
    shape = f"{blank.height}x{blank.width}"
    layouts = 0
    lean = _first_lean(blank, level)
    try:
        for attempt in count(1):
            pool = (lay_out(blank, random, deadline) for _ in range(2 ** abs(lean)))
            layout = (min if lean < 0 else max)(pool, key=leeway)
            layouts = attempt
            if progress:
                progress(layouts)
            frame = _framed(blank, layout, hidden, random)
            puzzle = Draft(frame, layout, random, deadline).at_level(level, technique)
            if puzzle and (technique is None or _uses(puzzle, level, technique, deadline)):
                return replace(puzzle, id=f"{shape}-{level}-{seed}-{number}")
            # Layouts with more leeway make harder puzzles, which use more techniques.
            lean = min(lean + 1, _MOST_LEAN)
    except OutOfTime:
        pass
    if not layouts:
        raise OutOfTime(
            f"out of time after {time_limit:g} s, before finding a way to fit the fleet"
            f" on a {shape} board"
        )
    raise OutOfTime(
        f"out of time after {time_limit:g} s and {layouts} layout{'s' * (layouts != 1)}, with no"
        f" {shape} puzzle at level {level}{f' that uses {technique}' if technique else ''}"
    )


def _blank(size: tuple[int, int], fleet: Iterable[int] | None) -> Puzzle:
    height, width = size
    if not all(type(side) is int and 1 <= side <= MAX_SIDE for side in size):
        raise InputError(f"the board is {height}x{width}; a side is 1 to {MAX_SIDE}")
    lengths = usual_fleet(height, width) if fleet is None else tuple(fleet)
    return Puzzle((None,) * height, (None,) * width, lengths, (UNKNOWN * width,) * height)


def _check_request(blank: Puzzle, level: Level, hidden: int, technique: str | None) -> None:
    rank = level_rank(level)
    tallies = blank.height + blank.width
    if not 0 <= hidden <= tallies:
        raise InputError(f"cannot hide {hidden} tallies: the board has {tallies}")
    if technique is not None and level_rank(own := technique_level(technique)) > rank:
        raise InputError(f"{technique} belongs to level {own}, so no {level} puzzle uses it")
    if technique == "fleet-total" and not hidden:
        raise InputError("fleet-total works out hidden tallies, so some must be hidden")


def _first_lean(blank: Puzzle, level: Level) -> int:
    """A layout is picked from 2**abs(lean): the one with most leeway, or if negative with least."""
    if blank.height * blank.width <= _LARGE:
        return _MOST_LEAN - 1 if level == "cases" else 0
    # A large board tends to be far too hard, and every given that makes up for it costs time.
    return 0 if level == "cases" else -_MOST_LEAN


def _framed(blank: Puzzle, layout: Grid, hidden: int, random: Random) -> Puzzle:
    """The layout's tallies, less the hidden ones."""
    lines = blank.lines()
    shown = random.sample(lines, len(lines) - hidden)
    tallies = (sum(symbol_at(layout, cell) != WATER for cell in blank.cells(n)) for n in shown)
    return with_tallies(blank, zip(shown, tallies, strict=True))


def _uses(puzzle: Puzzle, level: Level, technique: str, deadline: Deadline) -> bool:
    explanation = explain_by(puzzle, level, deadline)
    if explanation.status == "timeout":
        raise OutOfTime("out of time")
    return any(use.technique == technique for use in uses(explanation))
