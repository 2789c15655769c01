"""Turn moves into the numbered steps that a person reads, on the board that the reader has."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from string import ascii_lowercase

from fathom_asp.checker.board import Board, Marks, union
from fathom_asp.checker.claims import MOST_CLAIMS
from fathom_asp.engine.rulebook import SUPPOSITIONS
from fathom_asp.engine.terms import berth_at, cells_in, common, in_order, joined, new_on
from fathom_asp.model.geometry import Line
from fathom_asp.model.levels import level_rank
from fathom_asp.proofs.cases import is_open
from fathom_asp.proofs.explanation import Case, Focus, Step
from fathom_asp.proofs.moves import AGREEMENT, TRIAL, Move
from fathom_asp.proofs.publishing import focus_of, grid_of, published
from fathom_asp.proofs.support import Support
from fathom_asp.proofs.unfolding import MOST_LISTED, berths_of_length
from fathom_asp.proofs.wording import suppositions
from fathom_asp.proofs.wording.phrases import sentences, some_ships
from fathom_asp.proofs.wording.scene import Scene
from fathom_asp.proofs.wording.slots import alternatives

_CASE_WEIGHT = 5.0


def narrate(board: Board, moves: Iterable[Move]) -> tuple[Step, ...]:
    """The steps for moves that start from `board`."""
    narrator = Narrator(board)
    return (*narrator.tell(moves), *narrator.finish())


def _label(index: int, depth: int) -> str:
    """1, 2, 3 on the main line; a, b, c in a case; A, B, C in a case within it; then a', A'."""
    if depth == 0:
        return str(index + 1)
    letters = ascii_lowercase[index % 26] * (1 + index // 26)
    return (letters if depth % 2 else letters.upper()) + "'" * ((depth - 1) // 2)


def _sibling(last: Move, move: Move) -> bool:
    if not (last.technique == move.technique == TRIAL and not last.settles_cells):
        return False
    one, other = (own.branches[0].guess for own in (last, move))
    alike = other.kind == "placed" and one.cells.bit_count() == other.cells.bit_count()
    return alike and not any(replace(move, claims=()).rests_on(last.board))


def _citing(labels: Sequence[str], order: Sequence[str]) -> str:
    """` (Steps 3, 5-7.)`"""
    runs = [
        [label for _, label in run]
        for _, run in groupby(enumerate(labels), lambda pair: order.index(pair[1]) - pair[0])
    ]
    spans = (
        f"{run[0]}-{run[-1]}"
        if run[2:]
        and run[0].isdigit() == run[-1].isdigit()
        and run[0].islower() == run[-1].islower()
        else ", ".join(run)
        for run in runs
    )
    return f" (Step{'s' * (len(labels) > 1)} {', '.join(spans)}.)" if labels else ""


def _lengths_used(moves: Sequence[Move]) -> set[int]:
    """The lengths whose finished ships matter to these moves, at any depth."""
    lengths = {k for m in moves for k in Support(m.board, m.claims, m.board.frame.start).lengths}
    return lengths.union(*(_lengths_used(b.moves) for move in moves for b in move.branches))


class Narrator:
    """Tells moves one at a time. A step is given out once no later move can join it."""

    def __init__(self, board: Board, outer: "Narrator | None" = None) -> None:
        self.board = board
        self._depth: int = outer._depth + 1 if outer else 0
        self._told: list[tuple[str, Marks]] = [*outer._told] if outer else []
        self._lists: dict[object, str] = dict(outer._lists) if outer else {}
        self._count = 0
        self.broken = False
        self.counted_on: set[int] = set()
        self._brief = outer is not None
        self._group: list[Move] = []

    def tell(self, moves: Iterable[Move]) -> list[Step]:
        steps = []
        for move in moves:
            if self.broken or not (told := self._on_this_board(move)):
                continue
            if self._group and _sibling(last := self._group[-1], told):
                marks, branches = joined([last.marks, told.marks]), last.branches + told.branches
                self._group = [replace(told, board=last.board, marks=marks, branches=branches)]
            else:
                steps += [] if self._group and self._joins(told) else self.finish()
                self._group.append(told)
            self.board, self.broken = self.board.marked(told.marks), told.is_contradiction
        return steps

    def finish(self) -> list[Step]:
        group, self._group = self._group, []
        if group and group[0].branches:
            self._brief = True
            return [self._argument(group[0])]
        return [self._direct(group)] if group else []

    def _on_this_board(self, move: Move) -> Move | None:
        """The move as the reader will see it; None if the reader has its marks already."""
        marks = new_on(self.board, move.marks)
        if move.board == self.board or not any(marks):
            return move if any(marks) else None
        if move.deduction and move.claims:
            again = Move.of(self.board, move.deduction._replace(marks=move.marks))
            if again and (
                again.is_contradiction or not any(new_on(self.board.marked(again.marks), marks))
            ):
                return again
            return replace(move, board=self.board, marks=marks, claims=())
        return replace(move, board=self.board, marks=marks)

    def _joins(self, move: Move) -> bool:
        group = self._group
        if not (move.deduction and move.claims and all(m.claims and m.deduction for m in group)):
            return False
        if sum(len(earlier.claims) for earlier in (*group, move)) > MOST_CLAIMS:
            return False
        traits = move.deduction.technique.traits
        if "routine" in traits or (self._brief and "bookkeeping" in traits):
            return group[0].settles_cells or group[-1].settles_cells
        if "merges" in traits:
            return all(earlier.technique == move.technique for earlier in group)
        if "{supposed}" in move.deduction.technique.says and group[-1].technique == move.technique:
            return (
                sum(claim.form == "suppose" for m in (*group, move) for claim in m.claims)
                <= MOST_LISTED
                or not move.settles_cells
            )
        # Strikes are told with the step that they serve, or with more of their kind.
        if any(earlier.settles_cells for earlier in group):
            return False
        struck = Support(move.board, move.claims, move.board).struck
        alike = not move.settles_cells and move.technique == group[-1].technique
        return alike or (not move.is_contradiction and any(struck & m.marks.struck for m in group))

    def _scenes(self, group: Sequence[Move]) -> list[Scene]:
        """A scene for each sentence. Bookkeeping of one kind makes one, wherever it stands."""
        runs: list[list[Move]] = []
        for move in group:
            merges = move.deduction and "merges" in move.deduction.technique.traits and move.claims
            if merges and runs and runs[-1][0].technique == move.technique:
                runs[-1].append(move)
            else:
                runs.append([move])
        scenes: list[Scene] = []
        for run in runs:
            assert run[0].deduction
            claims = [claim for move in run for claim in move.claims]
            marks = joined(move.marks for move in run)
            scene = Scene(run[0].board, run[0].deduction, claims, marks, self._brief)
            scene.repeats = (
                bool(scenes) and scenes[-1].deduction.technique is scene.deduction.technique
            )
            scene.fresh = (
                scenes[-1].marks.ship if scenes and scenes[-1].claims[0].form != "piece" else 0
            )
            if (listing := alternatives.list_claim(claims)) and len(
                listing.berths + listing.fillings
            ) > 3:
                key = listing._replace(marks=Marks())
                label = self._lists.setdefault(key, own := _label(self._count, self._depth))
                scene.listed_in = None if label == own else label
            if "{homes}" in scene.deduction.technique.says:
                rooms = [
                    (t.lengths or scene.frame.own_line(t.berths[0]), t.amount)
                    for t in scene.main("term")
                ]
                label = self._lists.setdefault(
                    tuple(rooms), own := _label(self._count, self._depth)
                )
                scene.counted_in = None if label == own else label
            scenes.append(scene)
        return scenes

    def _direct(self, group: list[Move]) -> Step:
        board, marks = group[0].board, joined(move.marks for move in group)
        scenes = self._scenes(group)
        techniques = [scene.deduction.technique for scene in scenes]
        leading = [t for t in techniques if "bookkeeping" not in t.traits] or techniques[:1]
        technique = max(leading, key=lambda t: (level_rank(t.level), t.weight))
        supports = [scene.support for scene in scenes]
        cites = self._labels(Marks(struck=frozenset().union(*(s.struck for s in supports))))
        text = " ".join(scene.sentence() for scene in scenes) + self._finishes(scenes)
        text += _citing(cites, [label for label, _ in self._told])
        claims = [claim for move in group for claim in move.claims]
        lines = {line for s in supports for line in s.lines}
        if technique.key != "exact-fit":
            lines.update(line for s in supports for line in s.limits)
        if not claims:
            lines.update(part for part in scenes[0].deduction.subject if isinstance(part, Line))
        rests_on = (
            joined(s.marks for s in supports) if claims else group[0].rests_on(board.frame.start)
        )
        step = Step(
            label="",
            technique="contradiction" if marks.impossible else technique.key,
            name="Contradiction" if marks.impossible else technique.name,
            level=technique.level,
            text=text,
            evidence=focus_of(
                board, claims[: len(scenes[0].claims) if not group[0].marks.struck else None], lines
            ),
            cites=cites,
            claims=published(board, claims),
            weight=round(sum(t.weight for t in techniques), 1),
        )
        return self._record(step, board, marks, rests_on)

    def _finishes(self, scenes: list[Scene]) -> str:
        """Ships that the step finishes without saying so."""
        before, after = scenes[0].board, scenes[-1].board.marked(scenes[-1].marks)
        new = after.finished - before.finished
        for scene in scenes:
            if scene.deduction.technique.key in ("finished-ship", "only-berths", "given-piece"):
                whole = scene.board.marked(scene.marks).finished - scene.board.finished
                new -= {b for b in whole if b.bit_count() == 1 or scene.claims[0].form != "piece"}
        new -= {ship for ship in new if before.frame.givens.get(ship) == "o"}
        if self._depth:  # In a case, only those that a later step counts on.
            new = frozenset(ship for ship in new if ship.bit_count() in self.counted_on)
        if not new or not after.blank or scenes[-1].marks.impossible:
            return ""
        return f" That finishes {some_ships(map(int.bit_count, new))}."

    def _labels(self, marks: Marks) -> tuple[str, ...]:
        return tuple(label for label, made in self._told if any(common(made, marks)))

    def _record(self, step: Step, board: Board, marks: Marks, rests_on: Marks) -> Step:
        frame, label = board.frame, _label(self._count, self._depth)
        step = replace(
            step,
            label=label,
            ship=cells_in(frame, marks.ship),
            water=cells_in(frame, marks.water),
            struck=tuple(berth_at(frame, berth) for berth in in_order(marks.struck)),
            depends_on=self._labels(rests_on),
            board=grid_of(board),
            puzzle=frame.puzzle,
        )
        self._count += 1
        self._told.append((label, marks))
        return step

    def _argument(self, move: Move) -> Step:
        board, frame = move.board, move.board.frame
        branches = [branch for branch in move.branches if is_open(branch.guess, board)]
        guesses = [branch.guess for branch in branches]
        about: int | Line | None = guesses[0].cells.bit_count()
        if guesses[0].kind == "placed":
            text = suppositions.where_is(board, guesses[0].cells.bit_count(), bool(move.claims))
        else:
            text, about = suppositions.why_this_cell(board, guesses[0].cells)
        homes = [berths_of_length(board, about)] if isinstance(about, int) else []
        support = Support(board, homes, frame.start)
        cases = []
        for branch in branches:
            supposed = new_on(board, branch.guess.marks(frame))
            inner = Narrator(board.marked(supposed), self)
            inner.counted_on = _lengths_used(branch.moves)
            steps = (*inner.tell(branch.moves), *inner.finish())
            ship, water = cells_in(frame, supposed.ship), cells_in(frame, supposed.water)
            cases.append(
                Case(suppositions.suppose(board, branch.guess), steps, ship, water, branch.refuted)
            )
        inside = [step for case in cases for step in case.steps]
        key = "ship-trial" if guesses[0].kind == "placed" else "cell-trial"
        key = "nested-trial" if any(step.cases for step in inside) else key
        key = AGREEMENT if move.technique == AGREEMENT else key
        listed = homes if move.claims else []
        cites = self._labels(Marks(struck=support.struck)) if listed else ()
        cells = union(guess.cells for guess in guesses if guess.kind != "placed")
        berths = homes[0].berths if listed else [g.cells for g in guesses if g.kind == "placed"]
        step = Step(
            label="",
            technique=key,
            name=SUPPOSITIONS[key].name,
            level="cases",
            text=text + _citing(cites, [label for label, _ in self._told]),
            evidence=Focus(
                cells_in(frame, cells),
                (about,) if isinstance(about, Line) else (),
                tuple(berth_at(frame, berth) for berth in berths),
            ),
            cites=cites,
            cases=tuple(cases),
            conclusion=sentences(
                suppositions.closing(board, guesses, move.marks, key == AGREEMENT)
            ),
            claims=published(board, listed),
            weight=round(_CASE_WEIGHT * len(cases) + sum(step.weight for step in inside), 1),
        )
        outer = {label for label, _ in self._told}
        step = self._record(step, board, move.marks, support.marks if listed else Marks())
        used = {*step.depends_on, *(label for inner in inside for label in inner.depends_on)}
        return replace(
            step, depends_on=tuple(label for label, _ in self._told if label in used & outer)
        )
