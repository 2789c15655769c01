"""Make puzzles to order."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from hashlib import blake2b
from random import Random, SystemRandom

from fathom_asp.engine.rulebook import Rulebook, standard_rulebook
from fathom_asp.formats import parse_fleet
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.levels import Level
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.setter.clues import as_deadline
from fathom_asp.setter.drawn import Drawing, fleet_of, layout_of
from fathom_asp.setter.orders import (
    CellName,
    Order,
    Scores,
    Size,
    blank_puzzle,
    levels_scoring,
    parse_cells,
    parse_score,
    parse_size,
)
from fathom_asp.setter.symmetry import Symmetry
from fathom_asp.setter.techniques import drill_key, technique_level
from fathom_asp.setter.workshop import Workshop


def generate(
    size: Size | None = None,
    level: Level | None = None,
    *,
    seed: int | None = None,
    number: int = 1,
    fleet: Iterable[int] | str | None = None,
    hidden: int = 0,
    technique: str | None = None,
    drill: bool = False,
    layout: Drawing | None = None,
    keep: Iterable[CellName] = (),
    symmetry: Symmetry | None = None,
    max_givens: int | None = None,
    rulebook: Rulebook | None = None,
    time_limit: float | Deadline | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[int], None] | None = None,
    crux: str | None = None,
    score: str | Scores | None = None,
    max_words: int | None = None,
    max_hidden: int | None = None,
) -> Puzzle:
    """A puzzle that `level` finishes and the level below does not.

    `size` is "6x8" or (6, 8). `layout` is the solution to use: a picture's rows, a puzzle, or a
    file with either. The other arguments are the options of `fathom-asp generate`, with the same
    defaults. Each `seed` stands for a series of puzzles, of which this is the `number`th.
    `score` is "40-55" or (40, 55). `progress` is called with the count of tries.

    Raises InputError for a request that cannot be met, and OutOfTime after `time_limit` seconds.
    """
    deadline = as_deadline(time_limit)
    blank, drawn = _board(size, fleet, layout, deadline)
    book = standard_rulebook() if rulebook is None else rulebook
    technique = None if technique is None else drill_key(technique, book)
    crux = None if crux is None else drill_key(crux, book)
    scores = None if score is None else parse_score(score)
    seed = random_seed() if seed is None else seed
    level = level or _level(crux or technique, scores, book, Random(f"{seed}/{number}"))
    clues = parse_cells(keep, blank), symmetry, max_givens
    path = crux, scores, max_words
    order = Order(blank, level, book, drawn, hidden, technique, drill, *clues, *path, max_hidden)
    # With the request in it, one seed does not give two sets of puzzles the same solutions.
    request = seed, number, level, hidden, technique, *(path if order.has_wishes else ())
    workshop = Workshop(order, Random("/".join(map(str, request))), deadline, progress)
    try:
        puzzle = workshop.from_layout(drawn) if drawn else workshop.from_scratch()
    except OutOfTime:
        spent = f" after {time_limit:g} s" if isinstance(time_limit, int | float) else ""
        raise OutOfTime(f"out of time{spent}, {workshop.shortfall()}") from None
    clues_print = blake2b(str(puzzle.to_json()).encode(), digest_size=3).hexdigest()
    return replace(puzzle, id=f"{order.shape}-{level}-{clues_print}-{seed}-{number}")


def _level(technique: str | None, score: Scores | None, book: Rulebook, random: Random) -> Level:
    levels = levels_scoring(score) if score else {}
    if technique:
        return technique_level(technique, book)
    return random.choices([*levels], [*levels.values()])[0] if levels else "placement"


def random_seed() -> int:
    return SystemRandom().randrange(1_000_000)


def _board(
    size: Size | None, fleet: Iterable[int] | str | None, layout: Drawing | None, deadline: Deadline
) -> tuple[Puzzle, Grid | None]:
    """The puzzle with no clues, and the solution if the setter has chosen it."""
    if not isinstance(fleet, Iterable | None):
        raise InputError(f"{fleet!r} is not a fleet; list the ships' lengths")
    lengths = parse_fleet(fleet) if isinstance(fleet, str) else fleet and tuple(fleet)
    if layout is None:
        return blank_puzzle(*parse_size(10 if size is None else size), lengths), None
    drawn = layout_of(layout, None if lengths is None else tuple(lengths), deadline)
    height, width = len(drawn), len(drawn[0])
    if size is not None and (asked := parse_size(size)) != (height, width):
        raise InputError(f"the layout is {height}x{width}, and the size is {asked[0]}x{asked[1]}")
    return blank_puzzle(height, width, fleet_of(drawn)), drawn
