"""From puzzles to a picture or a booklet: work out what is said of each, and have it drawn."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from fathom_asp.engine.search import SearchResult, solve
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.rendering.design import BreakIn, Design, Exhibit
from fathom_asp.rendering.documents import as_puzzles, save
from fathom_asp.rendering.picture import draw_svg, picture
from fathom_asp.system.installation import require

if TYPE_CHECKING:
    from fathom_asp.engine.rulebook import Rulebook
    from fathom_asp.rendering.fonts import Fonts

KINDS = ("svg", "png", "pdf")
_MOST_QUOTED_WORDS = 45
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
) -> bytes:
    """Draw one puzzle as `svg` or `png`, or any number as a `pdf` booklet, and return the file.

    It is also written to `path`, whose ending is the default `format`; with neither, it is SVG.
    The other arguments are the options of `fathom-asp render`. Raises InputError.
    """
    ending = "svg" if path is None else str(path).rpartition(".")[2]
    design = Design(title, solution, labels, font, paper, per_page, ratings, sort, hints)
    publisher = Publisher((format or ending).lower(), design)
    chosen = as_puzzles(puzzles)
    if publisher.kind != "pdf" and len(chosen) != 1:
        raise InputError(f"there are {len(chosen)} puzzles, and a picture holds one; write a PDF")
    for number, puzzle in enumerate(chosen, 1):
        if faults := publisher.printable(puzzle)[1]:
            faults[0].source = f"puzzle {number}"
            raise faults[0]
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

    def __init__(self, kind: str, design: Design) -> None:
        if kind not in KINDS:
            raise InputError(f"cannot draw {kind!r}; choose from {', '.join(KINDS)}")
        if kind != "pdf" and design.hints:
            raise InputError("hints are a section of a booklet, so they need a PDF")
        self.kind = kind
        self._design = design
        self._fonts: Fonts | None = None
        if kind != "svg":
            require("pdf", f"writing a {kind.upper()}")
            from fathom_asp.rendering import fonts

            self._fonts = fonts.Fonts(design.font)
            self._fonts.require(design.title or "", "the title", bold=True)

    def printable(self, puzzle: Puzzle) -> tuple[Puzzle, list[InputError]]:
        """The puzzle less any title or author that would be misprinted, and the reasons."""
        texts = {"title": puzzle.title, "author": puzzle.author}
        if self.kind != "pdf" and self._design.title is not None:
            texts["title"] = self._design.title
        if self.kind == "pdf" and self._design.solution:
            texts["author"] = None
        faults = []
        for name, text in texts.items():
            try:
                if self._fonts and text:
                    self._fonts.require(text, f"the {name}", bold=name == "title")
            except InputError as error:
                faults.append(error)
                texts[name] = None
        return replace(puzzle, title=texts["title"], author=texts["author"]), faults

    def publish(self, exhibits: Sequence[Exhibit]) -> bytes:
        design, fonts = self._design, self._fonts
        exhibits = [
            replace(exhibit, puzzle=self.printable(exhibit.puzzle)[0]) for exhibit in exhibits
        ]
        if fonts and self.kind == "pdf":
            from fathom_asp.rendering.booklet import make_booklet

            return make_booklet(exhibits, design, fonts)
        [exhibit] = exhibits
        caption = " · ".join(filter(None, ["Solution" * design.solution, exhibit.remark]))
        if fonts is None:
            return draw_svg(
                exhibit.puzzle, exhibit.solution, caption, labels=design.labels
            ).encode()
        from fathom_asp.rendering.pdf import write_png

        return write_png(
            picture(exhibit.puzzle, exhibit.solution, caption, labels=design.labels), fonts
        )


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
    if design.sort or (design.ratings and not design.solution):
        from fathom_asp.setter.scoring import grade
        from fathom_asp.setter.trail import follow

        try:
            level, score, _ = grade(
                follow(puzzle, "expert", deadline, survey=True, rulebook=rulebook)
            )
            exhibit = replace(exhibit, level=level, score=score)
        except OutOfTime:
            exhibit = replace(exhibit, remark="not rated in time")
    if design.hints:
        try:
            exhibit = replace(exhibit, hint=_break_in(puzzle, deadline, rulebook))
        except OutOfTime:
            exhibit = replace(exhibit, remark=exhibit.remark or "no hint found in time")
    return result, exhibit


def _break_in(puzzle: Puzzle, deadline: Deadline, rulebook: "Rulebook | None") -> BreakIn | None:
    from fathom_asp.proofs.explaining import explain_by
    from fathom_asp.proofs.outlining import break_in
    from fathom_asp.rendering.views import looked_at

    explanation = explain_by(puzzle, "cases", deadline, rulebook=rulebook)
    if explanation.status == "timeout" and explanation.level == "basic":
        raise OutOfTime("out of time")
    if step := break_in(explanation.steps):
        first = next(item for item in explanation.outline if step.label in item.steps)
        # A booklet's reader has no manual to say what the technique is, so a short step is quoted.
        whole = not (step.cases or step.cites) and len(step.text.split()) <= _MOST_QUOTED_WORDS
        return BreakIn(
            f"{first.text}\n{step.text}" if whole else first.text,
            step.board,
            tuple(looked_at(step)),
        )
    return None
