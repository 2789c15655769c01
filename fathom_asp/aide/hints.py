"""Word a hint as a ladder, and a check of the marks as a verdict."""

from collections.abc import Collection, Mapping

from fathom_asp.aide.answers import Argument, Hint, Verdict
from fathom_asp.aide.reasoning import Reasoner
from fathom_asp.aide.statements import readings
from fathom_asp.engine.terms import joined
from fathom_asp.model.geometry import Cell
from fathom_asp.model.names import PIECE_NAMES, listed, parse_berth, ship_name
from fathom_asp.model.position import Fact, cells_of
from fathom_asp.proofs.explanation import Focus, Step
from fathom_asp.proofs.wording.phrases import are, cell_list, line_list
from fathom_asp.proofs.wording.suppositions import verdict_on_berth

_UNSOLVABLE = "This puzzle has no solution. `fathom-asp check` shows how to mend it."
_MOST_NAMED = 4


def verdict_on(reasoner: Reasoner, marks: Mapping[Cell, str]) -> Verdict:
    if reasoner.allows(marks):
        return Verdict("right", "Right so far." if marks else "You have made no marks yet.")
    if not reasoner.allows({}):
        return Verdict("unsolvable", _UNSOLVABLE)
    if wrong := sorted(cell for cell in marks if not reasoner.allows({cell: marks[cell]})):
        detail = f"Your mark{'s' * (len(wrong) > 1)} at {are(wrong, 'wrong')}."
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


def hint_from(reasoner: Reasoner, marks: Mapping[Cell, str], position: Collection[Fact]) -> Hint:
    """The next step from a position, which is what the player sees."""
    verdict = verdict_on(reasoner, marks)
    if verdict.status == "unsolvable":
        return Hint("stuck", (verdict.text,))
    if verdict.status == "mistake":
        rungs = (f"{verdict.text} A hint would only lead you astray.", verdict.detail)
        return Hint("mistake", rungs, mistakes=verdict.mistakes, clash=verdict.clash)
    if len(position) == reasoner.puzzle.height * reasoner.puzzle.width:
        return Hint("solved", ("The puzzle is solved.",))
    steps = _from_pieces(reasoner, marks, position)
    steps = steps or reasoner.worded(position, reasoner.next_cells(position))[1]
    if not steps:
        text = "No cell is forced: several solutions fit this board. Choose a cell and go on."
        return Hint("stuck", (text,))
    return _ladder(steps)


def hints_from(
    reasoner: Reasoner, marks: Mapping[Cell, str], position: Collection[Fact]
) -> list[Hint]:
    """Each different step on offer, easiest first; or the one hint that says why there is none."""
    if not reasoner.allows(marks) or _from_pieces(reasoner, marks, position):
        return [hint_from(reasoner, marks, position)]
    ways = (reasoner.worded(position, moves)[1] for moves in reasoner.every_step(position))
    return [_ladder(steps) for steps in ways] or [hint_from(reasoner, marks, position)]


def why_not_from(
    reasoner: Reasoner, name: str, marks: Mapping[Cell, str], position: Collection[Fact]
) -> Argument:
    """Why no ship lies at a berth such as `r2c3-r2c6`, or why one does. Marks count if right."""
    berth = parse_berth(name, reasoner.puzzle)
    if not reasoner.allows({}):
        return Argument(_UNSOLVABLE, reasoner.worded(position, [])[0])
    basis = "From this board"
    if not reasoner.allows(marks):
        basis, position = "By the clues alone", reasoner.givens
    moves = reasoner.against(berth, position)
    start, steps = reasoner.worded(position, moves)
    board = reasoner.board(position).marked(joined(move.marks for move in moves))
    return Argument(f"{basis}, {verdict_on_berth(board, berth, bool(steps))}", start, steps)


def _from_pieces(
    reasoner: Reasoner, marks: Mapping[Cell, str], position: Collection[Fact]
) -> tuple[Step, ...]:
    """With the rules off, a piece that the player drew may have more to say."""
    for cell, symbol in marks.items():
        ways = readings(reasoner.puzzle, cell, symbol)
        ways = [way for way in ways if not any(fact.opposite in position for fact in way)]
        if len(ways) == 1 and (new := [fact for fact in ways[0] if fact not in position]):
            ship, water = tuple(cells_of(new, "ship")), tuple(cells_of(new, "water"))
            text = f"To fit your {PIECE_NAMES[symbol]} at {cell}, {outcome(ship, water)}."
            focus = Focus(cells=(cell,))
            return (Step("1", "given-piece", "Your piece", "basic", text, ship, water, (), focus),)
    return ()


def outcome(ship: Collection[Cell], water: Collection[Cell]) -> str:
    return ", and ".join(filter(None, (are(ship, "ship"), are(water, "water"))))


def _ladder(steps: tuple[Step, ...]) -> Hint:
    ship = [cell for step in steps for cell in step.ship]
    water = [cell for step in steps for cell in step.water]
    main = next(step for step in steps if step.ship or step.water)
    look, where = _where(main)
    names = listed(f"{name} ({level})" for name, level in {s.name: s.level for s in steps}.items())
    rungs = (look, f"The technique: {names}.", "The argument:", f"So {outcome(ship, water)}.")
    return Hint("hint", rungs, steps, where)


def _where(step: Step) -> tuple[str, Focus]:
    """The broadest part of a step's evidence, which gives least away."""
    cells, lines, berths = step.evidence.cells, step.evidence.lines, step.evidence.berths
    lengths = {berth.length for berth in berths}
    if len(berths) > 1 and len(lengths) == 1 and len(lines) != 1:
        return f"Look at where a {ship_name(*lengths)} can still go.", Focus(berths=berths)
    if lines:
        return f"Look at {line_list(lines)}.", Focus(lines=lines)
    near = cells or (berths[0].cells if berths else ()) or step.ship or step.water
    named = near[:_MOST_NAMED]
    return f"Look around {cell_list(named)}.", Focus(cells=named)
