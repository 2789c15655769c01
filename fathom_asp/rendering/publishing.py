"""From puzzles to a picture or a booklet: work out what is said of each, and have it drawn."""

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from fathom_asp.engine.search import SearchResult, solve
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.rendering.design import Design, Exhibit
from fathom_asp.rendering.documents import as_puzzles, save
from fathom_asp.rendering.picture import picture
from fathom_asp.rendering.scene import in_black
from fathom_asp.rendering.svg import write_svg
from fathom_asp.system.installation import require

if TYPE_CHECKING:
    from fathom_asp.engine.rulebook import Rulebook
    from fathom_asp.rendering.fonts import Fonts

KINDS = ("svg", "png", "pdf")
_REMARKS = {"unique": "", "multiple": "has several solutions", "none": "has no solution"}


def render(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    title: str | None = None,
    solution: bool = False,
    labels: bool = False,
    font: str | os.PathLike[str] | None = None,
    paper: str = "a4",
    per_page: int | None = None,
    ratings: bool = True,
    sort: bool = False,
    hints: bool = False,
    rulebook: "Rulebook | None" = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    margin: float | None = None,
    gutter: float = 0,
    black: bool = False,
    rules_page: bool = True,
) -> bytes:
    """Draw one puzzle as `svg` or `png`, or any number as a `pdf` booklet, and return the file.

    It is also written to `path`, whose ending is the default `format`; with neither, it is SVG.
    The other arguments are the options of `fathom-asp render`. Raises InputError, and warns of
    small print and of a title that no font can set.
    """
    ending = "svg" if path is None else str(path).rpartition(".")[2]
    design = Design(title, solution, labels, font, paper, per_page, ratings, sort, hints)
    design = replace(design, margin=margin, gutter=gutter, black=black, rules_page=rules_page)
    publisher = Publisher((format or ending).lower(), design, warnings.warn)
    chosen = as_puzzles(puzzles)
    if publisher.kind != "pdf" and len(chosen) != 1:
        raise InputError(f"there are {len(chosen)} puzzles, and a picture holds one; write a PDF")
    exhibits: list[Exhibit] = []
    for number, puzzle in enumerate(chosen, 1):
        result, exhibit = examine(puzzle, publisher.kind, design, rulebook, time_limit)
        if result and solution and not exhibit.solution:
            if result.status == "timeout":
                raise OutOfTime("out of time looking for a solution")
            raise InputError(f"puzzle {number} has no solution to draw")
        exhibits.append(exhibit)
    document = publisher.publish(exhibits)
    if path is not None:
        save(path, document)
    return document


class Publisher:
    """Makes one kind of file. What is bound to fail is refused before any puzzle is solved."""

    def __init__(self, kind: str, design: Design, warn: Callable[[str], None]) -> None:
        if kind not in KINDS:
            raise InputError(f"cannot draw {kind!r}; choose from {', '.join(KINDS)}")
        if kind != "pdf" and design.hints:
            raise InputError("hints are a section of a booklet, so they need a PDF")
        self.kind = kind
        self._design, self._warn = design, warn
        self._fonts: Fonts | None = None
        if kind != "svg":
            require("pdf", f"writing a {kind.upper()}")
            from fathom_asp.rendering import fonts

            self._fonts = fonts.Fonts(design.font)

    def publish(self, exhibits: Sequence[Exhibit]) -> bytes:
        design, fonts = self._design, self._fonts
        if fonts and self.kind == "pdf":
            from fathom_asp.rendering.booklet import make_booklet

            design = replace(design, title=self._printable(design.title, "the title"))
            exhibits = [replace(e, puzzle=self._named(e.puzzle)) for e in exhibits]
            return make_booklet(exhibits, design, fonts, self._warn)
        [exhibit] = exhibits
        title = exhibit.puzzle.title if design.title is None else design.title
        puzzle = self._named(replace(exhibit.puzzle, title=title))
        caption = " · ".join(filter(None, ["Solution" * design.solution, exhibit.remark]))
        scene = picture(puzzle, exhibit.solution, caption, labels=design.labels)
        scene = in_black(scene) if design.black else scene
        if fonts is None:
            return write_svg(scene, puzzle.title or puzzle.id).encode()
        from fathom_asp.rendering.pdf import write_png

        return write_png(scene, fonts)

    def _named(self, puzzle: Puzzle) -> Puzzle:
        title = self._printable(puzzle.title, "the title")
        return replace(puzzle, title=title, author=self._printable(puzzle.author, "the author"))

    def _printable(self, text: str | None, name: str) -> str | None:
        if self._fonts and text:
            text, warning = self._fonts.printable(text, name)
            if warning:
                self._warn(warning)
        return text


def examine(
    puzzle: Puzzle, kind: str, design: Design, rulebook: "Rulebook | None", time_limit: float | None
) -> tuple[SearchResult | None, Exhibit]:
    """Work out all that is printed with a puzzle. A picture of it alone needs no search."""
    if kind != "pdf" and not design.solution:
        return None, Exhibit(puzzle)
    deadline = Deadline(time_limit)
    result = solve(puzzle, time_limit=time_limit)
    late = "may have several solutions" if result.solutions else "not solved in time"
    solution = next(iter(result.solutions), None)
    exhibit = Exhibit(puzzle, solution, remark=_REMARKS.get(result.status, late))
    if kind != "pdf" or result.status != "unique":
        return result, exhibit
    rated = design.sort or (design.ratings and not design.solution)
    if not (rated or design.hints):
        return result, exhibit
    from fathom_asp.proofs.explaining import explain_by
    from fathom_asp.rendering.tips import tip_for
    from fathom_asp.setter.scoring import grade
    from fathom_asp.setter.trail import follow

    try:
        trail = follow(puzzle, "expert", deadline, survey=True, rulebook=rulebook)
        level, score, _ = grade(trail)
        exhibit = replace(exhibit, level=level, score=score)
        if design.hints:
            explanation = explain_by(puzzle, "cases", deadline, rulebook=rulebook)
            if explanation.level != level:
                deadline.check()
            exhibit = replace(exhibit, hint=tip_for(explanation, trail))
    except OutOfTime:
        late = "no hint found in time" if exhibit.level else "not rated in time"
        exhibit = replace(exhibit, remark=late)
    return result, exhibit
