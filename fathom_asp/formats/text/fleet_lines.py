"""Lines of a fleet that only their neighbours tell from a title or a row."""

import re
from collections.abc import Iterable, Iterator

from fathom_asp.formats.text.lines import DRAWN_SHIP, Kind, Strip

# Alone, "Battleship 1" is a title and "o o o" a row. Each pattern has the form of its neighbour.
_DRAWN = re.compile(f"(({DRAWN_SHIP})( +|$))+")
_DOUBTFUL = (
    (re.compile(r"(?i)battle ?ships?[\s,;|-]+[0-9]"), re.compile(r"(?i)[a-z ]+[\s,;|-][0-9]+")),
    (_DRAWN, _DRAWN),
)
_LONGEST_RUN = 20


def with_fleets_marked(strips: Iterable[Strip]) -> Iterator[Strip]:
    """The same lines, a doubtful one marked as `ships` where it adjoins a list in its own form."""
    waiting: list[Strip] = []
    previous: Strip | None = None
    for strip in strips:
        if previous and not waiting and _joins(strip, previous, strip.blanks_above):
            strip = _as_ships(strip)
        marked = [strip]
        while waiting and _joins(waiting[-1], marked[0], marked[0].blanks_above):
            marked.insert(0, _as_ships(waiting.pop()))
        if _is_doubtful(strip) and len(waiting) < _LONGEST_RUN:
            waiting.append(strip)
        else:
            yield from (*waiting, *marked)
            waiting = []
        previous = strip
    yield from waiting


def _words(strip: Strip) -> str:
    return (strip.value or strip.text.partition("%")[0]).strip("-•· ")


def _is_doubtful(strip: Strip) -> bool:
    unmarked = strip.kind in (Kind.PROSE, Kind.ROW)
    return unmarked and any(own.fullmatch(_words(strip)) for own, _ in _DOUBTFUL)


def _joins(strip: Strip, other: Strip, blanks_between: int) -> bool:
    # A list may be double-spaced, but "Battleships 2" set apart is the puzzle's name.
    spacing = 0 if "ships" in strip.value.lower() else 1
    if blanks_between > spacing or not _is_doubtful(strip):
        return False
    if other.key == "fleet":
        return not other.value and other.number < strip.number
    words, others = _words(strip), _words(other)
    return (
        other.key == "ships"
        and "battle" not in others.lower()
        and any(own.fullmatch(words) and form.fullmatch(others) for own, form in _DOUBTFUL)
    )


def _as_ships(strip: Strip) -> Strip:
    words, blanks = _words(strip), strip.blanks_above
    return Strip(strip.number, strip.text, Kind.FIELD, (), "ships", words, blanks)
