"""Replay the JSON of `explain --json --detail`, and name the first step that fails."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any, Literal

from fathom_asp.checker.board import Board, Frame, Marks, union
from fathom_asp.checker.claims import MOST_CLAIMS, Argument, Claim, Rejected, require
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.puzzle import UNKNOWN, WATER, Puzzle, marked_cells

MOST_DEPTH = 50
MOST_LISTED = 200


@dataclass(frozen=True)
class Verification:
    """`step` and `cause` say what failed or went unchecked. `effort` is most claims in a step."""

    status: Literal["valid", "invalid", "unchecked"]
    step: str | None = None
    cause: str | None = None
    effort: int = 0

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def verify_json(proof: Any) -> Verification:
    """Check a proof. Raises InputError if it is malformed."""
    if not isinstance(proof, dict) or not isinstance(clues := proof.get("puzzle"), dict):
        raise InputError('this has no "puzzle"', advice="Make it with explain --json --detail.")
    try:
        replay = _Replay(Puzzle(*(clues[key] for key in ("rows", "cols", "fleet", "grid"))))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"the proof's puzzle is malformed: {error}") from None
    try:
        replay.whole(proof)
    except Rejected as fault:
        return Verification("invalid", replay.place, str(fault), replay.effort)
    except (KeyError, TypeError, ValueError, AttributeError, IndexError, OverflowError) as error:
        place = f"step {replay.place}" if replay.place else "the proof"
        what = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(f"{place} is malformed: {what}"[:200]) from None
    if replay.unchecked:
        return Verification("unchecked", *replay.unchecked[0], replay.effort)
    return Verification("valid", effort=replay.effort)


class _Replay:
    def __init__(self, puzzle: Puzzle) -> None:
        self.frame = Frame(puzzle)
        self.place: str | None = None
        self.effort = 0
        self.unchecked: list[tuple[str | None, str]] = []

    def whole(self, proof: dict[str, Any]) -> None:
        start = self.frame.start.marked(self.marks(proof.get("start", {})))
        board = self.steps(proof["steps"], start, "", 0)
        self.place, status = None, proof["status"]
        if status == "none" and board and not proof["steps"]:
            if not proof.get("claims"):
                self.unchecked.append((None, "the cause has no claims"))
                return
            board = None if self.claims(proof["claims"], board).impossible else board
        require((status == "none") == (board is None), "the steps do not bear out the status")
        if board is None:
            return
        if "grid" in proof:
            require(self.grid(proof["grid"]) == (board.ship, board.water), "the grid differs")
        if "why" in proof or "why_not" in proof:
            berth = self.berth(proof["why_not"] if "why_not" in proof else [proof["why"]] * 2)
            told = board.closed(berth) or berth in board.finished
            done = told if "why_not" in proof else not berth & board.blank
            require(done or status != "solved", "the question is not answered")
        elif status == "solved" or not board.blank:
            require(not board.blank, "some cells are not settled")
            require(status in ("solved", "hint", "timeout"), "every cell is settled")
            require(
                self.obeys(board) or status == "timeout", "the result breaks the puzzle's rules"
            )
        require(status in ("solved", "stuck", "multiple", "timeout", "hint"), "unknown status")
        if status == "multiple":
            boards = {Board(self.frame, *self.grid(grid)) for grid in proof["solutions"]}
            require(len(boards) > 1 and all(map(self.obeys, boards)), "two solutions are not shown")

    def obeys(self, board: Board) -> bool:
        frame = self.frame
        return (
            not (board.blank or frame.corners(board.ship) & board.ship)
            and not (frame.start.ship & board.water or frame.start.water & board.ship)
            and not any(map(board.need, frame.tallies))
            and Counter(ship.bit_count() for ship in board.finished) == frame.fleet
            and all(map(frame.suits, board.finished))
        )

    def steps(self, steps: list[Any], board: Board | None, path: str, depth: int) -> Board | None:
        """The board after some steps, or None if they end in a contradiction."""
        if depth > MOST_DEPTH:
            raise ValueError(f"cases nest more than {MOST_DEPTH} deep")
        for step in steps:
            self.place = place = f"{path}{step['label']}"
            if board is None:
                raise Rejected("it comes after a contradiction")
            stated = self.marks(step)._replace(impossible=step["technique"] == "contradiction")
            argument = self.claims(step.get("claims", []), board)
            for number, case in enumerate(step["cases"], 1):
                supposed = self.marks(case["suppose"])._replace(struck=frozenset())
                end = self.steps(
                    case["steps"], board.marked(supposed), f"{place}/{number}.", depth + 1
                )
                self.place = place
                require(case["refuted"] == (end is None), f"case {number} does not end as it says")
                argument.cases.append((supposed, end))
            if step["cases"]:
                argument.accept(last := Claim("so", marks=stated), argument.gives(last))
            if step["cases"] or step.get("claims"):
                shown = argument.board
                argument.accept(
                    Claim("so", marks=stated),
                    Marks(shown.ship, shown.water, shown.struck, argument.impossible),
                )
            else:
                self.unchecked.append((place, "it has no claims"))
            board = None if stated.impossible else board.marked(stated)
            require(not board or not board.ship & board.water, "it marks a cell ship and water")
        return board

    def claims(self, claims: list[Any], board: Board) -> Argument:
        self.effort = max(self.effort, len(claims))
        require(len(claims) <= MOST_CLAIMS, f"it has more than {MOST_CLAIMS} claims")
        argument = Argument(board)
        for number, claim in enumerate(map(self.claim, claims), 1):
            try:
                argument.accept(claim, argument.gives(claim))
            except Rejected as fault:
                raise Rejected(f"claim {number}: {fault}") from None
        argument.scope(Claim("so"))
        return argument

    def claim(self, fields: dict[str, Any]) -> Claim:
        lines = [Line(key == "cols", n) for key in ("rows", "cols") for n in fields.get(key, ())]
        numbers = [fields.get("weight", 0), fields.get("amount", 0), *fields.get("lengths", ())]
        if not self.frame.lines.keys() >= set(lines) or any(type(n) is not int for n in numbers):
            raise ValueError("a line is off the board, or a number is not whole")
        if any(len(fields.get(key, ())) > MOST_LISTED for key in ("berths", "fillings")):
            raise ValueError(f"a claim lists more than {MOST_LISTED} alternatives")
        return Claim(
            form=str(fields["form"]),
            lines=tuple(lines),
            lengths=tuple(numbers[2:]),
            cells=self.cells(fields.get("cells", ())),
            berths=tuple(map(self.berth, fields.get("berths", ()))),
            fillings=tuple(map(self.cells, fields.get("fillings", ()))),
            points=self.cells(fields.get("points", ()), first=0),
            supposed=self.marks(fields.get("suppose", {}))._replace(struck=frozenset()),
            weight=numbers[0],
            amount=numbers[1],
            inside=bool(fields.get("inside")),
            marks=self.marks(fields)._replace(impossible=bool(fields.get("impossible"))),
        )

    def marks(self, fields: dict[str, Any]) -> Marks:
        struck = frozenset(map(self.berth, fields.get("struck", ())))
        return Marks(
            self.cells(fields.get("ship", ())), self.cells(fields.get("water", ())), struck
        )

    def cells(self, pairs: Any, first: int = 1) -> int:
        height, width = self.frame.puzzle.height, self.frame.puzzle.width
        for row, col in pairs:
            if not (first <= row <= height and first <= col <= width):
                raise ValueError(f"[{row}, {col}] is off the board")
        return self.frame.cells(pairs)

    def berth(self, ends: Any) -> int:
        self.cells(ends)
        return self.frame.cells(Berth.between(*(Cell(*end) for end in ends)).cells)

    def grid(self, rows: Any) -> tuple[int, int]:
        marked = {self.cells([cell]): symbol for cell, symbol in marked_cells(rows)}
        ship = union(cell for cell, symbol in marked.items() if symbol not in (WATER, UNKNOWN))
        return ship, union(marked) & ~ship
