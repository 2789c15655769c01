"""Word a hint as a ladder, and a check of the marks as a verdict."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fathom_asp.aide.answers import Argument, Hint, Verdict
from fathom_asp.aide.reasoning import Reasoner
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.marks import joined
from fathom_asp.model.names import PIECE_NAMES, listed
from fathom_asp.model.position import Position
from fathom_asp.model.puzzle import SHAPES, SHIP
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.outlining import where_to_look
from fathom_asp.proofs.phrases import are, cell_list, outcome, sentences
from fathom_asp.proofs.questions import verdict_on_berth
from fathom_asp.proofs.reasons.cells import OwnPiece
from fathom_asp.proofs.reasons.reason import Reason

UNSOLVABLE = "This puzzle has no solution. `fathom-asp check` shows how to mend it."


def verdict_on(reasoner: Reasoner, marks: Mapping[Cell, str]) -> Verdict:
    if reasoner.allows(marks):
        return Verdict("right", "Right so far." if marks else "You have no marks in ink yet.")
    if not reasoner.allows({}):
        return Verdict("unsolvable", UNSOLVABLE)
    if wrong := sorted(cell for cell in marks if not reasoner.allows({cell: marks[cell]})):
        detail = f"Your mark{'s' * (len(wrong) > 1)} at {are(wrong, 'wrong')}."
        if shapes := [c for c in wrong if marks[c] in SHAPES and reasoner.allows({c: SHIP})]:
            drawn = listed(dict.fromkeys(PIECE_NAMES[marks[cell]] for cell in shapes), "or")
            detail += f" {are(shapes, 'ship')}, but not as drawn ({drawn})."
        return Verdict("mistake", "At least one of your marks is wrong.", detail, tuple(wrong))
    clash = dict(marks)
    for cell in marks:
        rest = {other: symbol for other, symbol in clash.items() if other != cell}
        if not reasoner.allows(rest):
            clash = rest
    return Verdict(
        "mistake",
        "Each of your marks fits some solution, but no solution has them all.",
        f"Your marks at {cell_list(clash)} cannot all stand.",
        clash=tuple(sorted(clash)),
    )


def hint_from(reasoner: Reasoner, marks: Mapping[Cell, str], position: Position) -> Hint:
    """The next step from a position, which is what the player sees."""
    verdict = verdict_on(reasoner, marks)
    if verdict.status == "unsolvable":
        return Hint("stuck", (verdict.text,))
    if verdict.status == "mistake":
        rungs = (f"{verdict.text} A hint would only lead you astray.", verdict.detail)
        return Hint("mistake", rungs, mistakes=verdict.mistakes, clash=verdict.clash)
    if not position.blank:
        return Hint("solved", ("The puzzle is solved.",))
    if not (chain := _from_pieces(marks, position) or reasoner.next_cells(position)):
        text = "No cell is forced: several solutions fit this board. Choose a cell and go on."
        return Hint("stuck", (text,))
    return _ladder(chain)


def hints_from(reasoner: Reasoner, marks: Mapping[Cell, str], position: Position) -> list[Hint]:
    """Each different step on offer, easiest first; or the one hint that says why there is none."""
    ways = []
    if reasoner.allows(marks):
        ways = [_from_pieces(marks, position), *reasoner.every_step(position)]
    return list(map(_ladder, filter(None, ways))) or [hint_from(reasoner, marks, position)]


class Footing(NamedTuple):
    """Where a proof starts, in words and as a position, and the marks that it takes on trust."""

    basis: str
    position: Position
    marks: Mapping[Cell, str]


def by_the_clues(reasoner: Reasoner) -> Footing:
    return Footing("By the clues alone", reasoner.frame.start, {})


def why_not_from(reasoner: Reasoner, berth: Berth, footing: Footing) -> Argument:
    """Why no ship lies at a berth such as `r2c3-r2c6`, or why one does."""
    basis, position, _ = footing
    chain = reasoner.answer(berth, position)
    verdict = verdict_on_berth(chain[-1].after if chain else position, berth, bool(chain))
    return Argument(f"{basis}, {verdict}", position.grid, narrate(chain))


def _from_pieces(marks: Mapping[Cell, str], position: Position) -> Sequence[Reason]:
    """With the rules off, a piece that the player drew may have more to say."""
    reasons = (OwnPiece.of(position, cell, symbol) for cell, symbol in marks.items())
    return next(([reason] for reason in reasons if reason and reason.marks.cells), [])


def _ladder(chain: Sequence[Reason]) -> Hint:
    steps, cells = narrate(chain), joined(reason.marks for reason in chain).without_strikes
    look, where = where_to_look(next((s for s in steps if s.ship or s.water), steps[-1]))
    names = listed(f"{name} ({level})" for name, level in {s.name: s.level for s in steps}.items())
    result = f"So {outcome(chain[0].board.frame, cells)}."
    rungs = (sentences(look), f"The technique: {names}.", "The argument:", result)
    return Hint("hint", rungs, steps, where)
