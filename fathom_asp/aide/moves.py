"""A game's moves as an argument, and what a review of them can teach the player."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from fathom_asp.aide.consequences import Consequences
from fathom_asp.aide.history import History, Pencil
from fathom_asp.aide.reasoning import Reasoner
from fathom_asp.aide.statements import WHOLE_SHIP, Statement, Turn, places, standing
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Cell
from fathom_asp.model.levels import LEVELS
from fathom_asp.model.names import PIECE_NAMES
from fathom_asp.model.puzzle import SHAPES
from fathom_asp.proofs.arguments.judging import Appraisal, Judge
from fathom_asp.proofs.arguments.reading import read_argument
from fathom_asp.proofs.arguments.results import Review
from fathom_asp.proofs.arguments.reviewing import reviewed
from fathom_asp.proofs.arguments.writing import INDENT
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.narration import tersely
from fathom_asp.proofs.phrases import a_ship
from fathom_asp.proofs.reasons.chains import cost
from fathom_asp.proofs.reasons.reason import Reason

_MOST_PRACTISED = 3


@dataclass
class _Pencilled:
    """The turns and inner trials of one trial, and the statements that stood at its end."""

    moves: list["Turn | _Pencilled"] = field(default_factory=list)
    standing: tuple[Statement, ...] = ()


def review_in_game(reasoner: Reasoner, history: History, argument: str | None) -> Review:
    """A player's move may lean on whatever the game's own level fills in."""
    tiers = reasoner.tiers("expert")
    level = history.level if argument is None and history.level in LEVELS else "basic"
    rules = Consequences(reasoner, "expert" if level == "cases" else str(level))
    text = argument
    if text is None:
        text = _as_argument(history, lambda statements: rules.of(statements).broken)
    block = read_argument(text, tiers.frame)
    review, appraisals = reviewed(Judge(tiers, block, str(level), reasoner.progress), block)
    return _with_lessons(review, appraisals, tiers) if argument is None else review


def _as_argument(history: History, fails: Callable[[tuple[Statement, ...]], bool]) -> str:
    """A line for each turn. A trial that was kept is ink; any other supposes its first mark.

    `fails` says whether some statements run into a contradiction at a glance.
    """
    trials = [_Pencilled()]

    def end_trial(played: int) -> None:
        turns = (turn for layer in history.layers(played) for turn in layer)
        trials[-1].standing = standing(history.puzzle, turns)
        trials[-2].moves.append(trials.pop())

    for played, turn in enumerate(history.turns[: history.played]):
        if turn is Pencil.TRY:
            trials.append(_Pencilled())
        elif turn is Pencil.KEEP:
            kept = trials.pop()
            trials[-1].moves += kept.moves
        elif turn is Pencil.RUB_OUT:
            end_trial(played)
        else:
            trials[-1].moves.append(standing(history.puzzle, [turn]))
    while trials[1:]:
        end_trial(history.played)
    return "".join(f"{line}\n" for line in _lines(trials[0].moves, fails))


def _lines(
    moves: Sequence["Turn | _Pencilled"], fails: Callable[[tuple[Statement, ...]], bool]
) -> Iterator[str]:
    for move in moves:
        if not isinstance(move, _Pencilled):
            yield from filter(None, ["; ".join(map(_fact, move))])
            continue
        # A pencil mark that was taken back was a slip of the hand, not a supposition.
        stood = {(cell, said.symbol) for said in move.standing for cell in said.cells}
        kept = [own if isinstance(own, _Pencilled) else _still(own, stood) for own in move.moves]
        first = next((own for own in kept if own and not isinstance(own, _Pencilled)), None)
        before = kept.index(first) if first else len(kept)
        yield from _lines(kept[:before], fails)
        if inside := list(_lines(kept[before:], fails)):
            yield f"suppose {inside[0]}"
            yield from (
                INDENT + line for line in inside[1:] + ["impossible"] * fails(move.standing)
            )


def _still(turn: Turn, stood: set[tuple[Cell, str]]) -> Turn:
    return tuple(said for said in turn if all((cell, said.symbol) in stood for cell in said.cells))


def _fact(said: Statement) -> str:
    where, name, several = places(said.cells), PIECE_NAMES.get(said.symbol), bool(said.cells[1:])
    if said.symbol == WHOLE_SHIP:
        return f"{a_ship(len(said.cells))} is at {where}"
    if said.symbol in SHAPES:
        name = f"{name}s" if several else f"a {name}"
    return f"{where} {'are' if several else 'is'} {name}"


def _with_lessons(review: Review, appraisals: Sequence[Appraisal], tiers: Tiers) -> Review:
    """Add the easier step that each leap or mistake passed over, and the techniques to practise."""
    statements, missed = list(review.statements), list[Reason]()
    with suppress(OutOfTime):
        for number, appraisal in enumerate(appraisals):
            if appraisal.board and appraisal.verdict in ("leap", "wrong"):
                line = MainLine(tiers, appraisal.board)
                line.play_water()
                easier: Chain = [] if line.broken else next(line.steps(), [])
                gives_it = easier and easier[-1].marks & appraisal.said.says
                if (
                    easier
                    and not gives_it
                    and (not appraisal.chain or cost(easier) < cost(appraisal.chain))
                ):
                    statements[number] = replace(statements[number], easier=tersely(easier))
                missed += easier or appraisal.chain
    names = Counter(r.technique.name for r in missed if "bookkeeping" not in r.technique.traits)
    practise = tuple(name for name, _ in names.most_common(_MOST_PRACTISED))
    return replace(review, statements=tuple(statements), moves=True, practise=practise)
