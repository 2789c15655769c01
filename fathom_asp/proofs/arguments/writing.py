"""Write a proof in the language of arguments, for a person to edit."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from fathom_asp.model.geometry import Berth, Cell, runs
from fathom_asp.model.marks import IMPOSSIBLE, Marks, in_order, joined, strikes
from fathom_asp.model.names import listed, printable, ship_name
from fathom_asp.model.position import Frame
from fathom_asp.proofs.explanation import Claim, Explanation, Step
from fathom_asp.proofs.phrases import clause, one_of, outcome
from fathom_asp.proofs.pivots import is_plain_water

INDENT = "    "


def to_argument(explanation: Explanation) -> str:
    """The text of an argument that `review` reads. A player's marks become one supposition."""
    if (puzzle := explanation.puzzle) is None:
        raise ValueError("this explanation has no puzzle")
    frame = Frame(puzzle)
    lines = list(_steps(frame, explanation.steps))
    if explanation.cause and not lines:
        lines = [f"impossible because {explanation.cause}"]
    if explanation.start:
        marks = frame.start.news(frame.read(explanation.start))
        lines = [f"suppose {'; '.join(_facts(frame, marks))}", *(INDENT + own for own in lines)]
    title = printable(puzzle.title or puzzle.id or "")
    return "".join(f"{line}\n" for line in [f"% {title}"] * bool(title) + lines)


def _steps(frame: Frame, steps: Iterable[Step], inside: bool = False) -> Iterator[str]:
    for step in steps:
        for case in step.cases:
            yield f"suppose {case.subject}  % step {step.label}"
            yield from (INDENT + line for line in _steps(frame, case.steps, inside=True))
        parts = [part for marks in _concluded(frame, step) for part in _lines_of(marks, inside)]
        lines = ["; ".join(_facts(frame, part)) for part in parts]
        lists = (own for own in step.one_of if len({berth.length for berth in own}) == 1)
        lines += (one_of(frame, frozenset(map(frame.bits_of, own))) for own in lists)
        if lines and not step.cases:
            placing = [n for n, part in enumerate(parts) if part.ship and not parts[-1].impossible]
            lines[max(placing, default=-1)] += f" because {_why(frame, step)}  % step {step.label}"
        yield from lines


def _why(frame: Frame, step: Step) -> str:
    """Its text, less an opening that only repeats the statement."""
    return clause(clause(step.text).removeprefix(f"{outcome(frame, _whole(frame, step))}. "))


def _whole(frame: Frame, step: Step) -> Marks:
    struck = frozenset(map(frame.bits_of, step.struck))
    return Marks(frame.cells(step.ship), frame.cells(step.water), struck)


def _lines_of(marks: Marks, inside: bool) -> Iterator[Marks]:
    """In a case they share a line: once some are known, the same reason may give only a clash."""
    struck = (strikes(berths) for _, berths in groupby(in_order(marks.struck), int.bit_count))
    cells = Marks(marks.ship), Marks(water=marks.water), marks & IMPOSSIBLE
    return filter(None, [marks] if inside else [*struck, *cells])


def _concluded(frame: Frame, step: Step) -> list[Marks]:
    """In the order of its claims, so that no statement takes more than one of its reasons.

    The water round ships and in full lines goes without saying, unless the step has nothing else.
    """
    fails = Marks(impossible=step.technique == "contradiction")
    whole = _whole(frame, step)
    claims = (own for own in step.claims if not (own.inside or is_plain_water(own)))
    parts = [joined(_marks(frame, own) for own in alike) for _, alike in groupby(claims, _kind)]
    if step.technique == "endgame":
        return [Marks(whole.ship) or whole]
    if step.cases or not any(parts):
        parts = [whole]
    board, said = frame.start.marked(frame.read(step.board)), list[Marks]()
    for marks in filter(None, parts):
        board = board.marked(marks)
        plain = frame.corners(board.ship) | frame.within(board.filled_by(board.ship))
        said.append(marks - Marks(water=plain) if marks.ship else marks)
    return [*said, fails]


def _kind(claim: Claim) -> object:
    """Basic claims of one form, such as exact fits, can share a statement."""
    form = claim.fields["form"]
    return (
        form
        if form in ("tally", "piece") or (form == "berths" and not claim.evidence.berths)
        else id(claim)
    )


def _marks(frame: Frame, claim: Claim) -> Marks:
    ship, water = (frame.cells(claim.fields.get(key, ())) for key in ("ship", "water"))
    struck = (Berth.between(Cell(*a), Cell(*b)) for a, b in claim.fields.get("struck", ()))
    return Marks(ship, water, frozenset(map(frame.bits_of, struck)))


def _facts(frame: Frame, marks: Marks) -> Iterator[str]:
    for length, berths in groupby(in_order(marks.struck), int.bit_count):
        yield f"no {ship_name(length)} is at {listed(map(frame.berth_at, berths), 'or')}"
    for what, cells in zip(("ship", "water"), frame.ship_and_water(marks), strict=True):
        if cells:
            yield f"{', '.join(map(str, runs(cells)))} {'are' if cells[1:] else 'is'} {what}"
    yield from ["impossible"] * marks.impossible
