"""Turn moves into the numbered steps that a person reads."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.position import Fact, berths_of, cells_of
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explanation import Case, Step
from fathom_asp.proofs.folding import Paragraph, paragraphs
from fathom_asp.proofs.moves import Move
from fathom_asp.proofs.wording import TECHNIQUES, suppositions
from fathom_asp.proofs.wording.scene import Scene


def narrate(puzzle: Puzzle, position: Iterable[Fact], moves: Sequence[Move]) -> tuple[Step, ...]:
    """The steps for moves that start from `position`."""
    return _Narrator(puzzle, set(position), {}, {}, depth=0).steps(moves)


def _label(index: int, depth: int) -> str:
    """1, 2, 3 on the main line; a, b, c in a case; A, B, C in a case within it; then a', A'."""
    if depth == 0:
        return str(index + 1)
    letters = ascii_lowercase[index % 26] * (1 + index // 26)
    return (letters if depth % 2 else letters.upper()) + "'" * ((depth - 1) // 2)


class _Narrator:
    def __init__(
        self,
        puzzle: Puzzle,
        position: set[Fact],
        struck: dict[Berth, str],
        said: dict[str, str],
        depth: int,
    ) -> None:
        self._puzzle = puzzle
        self._position = position
        self._struck = struck
        self._said = said
        self._depth = depth

    def steps(self, moves: Sequence[Move]) -> tuple[Step, ...]:
        return tuple(
            self._step(paragraph, _label(index, self._depth))
            for index, paragraph in enumerate(paragraphs(moves, in_case=self._depth > 0))
        )

    def _scene(self, moves: Sequence[Move]) -> Scene:
        facts = [fact for move in moves for fact in move.facts]
        evidence, brief = moves[0].evidence, self._depth > 0
        return Scene(self._puzzle, self._position, self._struck, facts, evidence, brief, self._said)

    def _step(self, paragraph: Paragraph, label: str) -> Step:
        main, *followers = paragraph
        scene = self._scene(main)
        cases: tuple[Case, ...] = ()
        closing = []
        if main[0].branches:
            key, text, cases = self._argument(main, scene)
            name = suppositions.SUPPOSITIONS[key]
            level = "cases"
            closing.append(suppositions.closing(scene, len(cases), key == "every-case-agrees"))
        else:
            technique = TECHNIQUES[main[0].technique]
            key = "contradiction" if technique.contradiction else technique.key
            name, level, text = technique.name, technique.level, self._say(main, scene)
        direct = [move for group in paragraph for move in group if not move.branches]
        relied_on = {*berths_of(f for move in direct for f in move.rests_on), *scene.passed_over}
        cites = [cited for berth, cited in self._struck.items() if berth in relied_on]
        cites = list(dict.fromkeys(cites))
        if cites:
            text += f" (Step{'s' if cites[1:] else ''} {', '.join(cites)}.)"
        self._record(main, label)
        self._said.update(dict.fromkeys(scene.reusable, label))
        for group in followers:
            closing.append(self._say(group, self._scene(group)))
            self._record(group, label)
        if not cases:
            text, closing = " ".join([text, *closing]), []
        facts = [fact for group in paragraph for move in group for fact in move.facts]
        return Step(
            label=label,
            technique=key,
            name=name,
            level=level,  # type: ignore[arg-type]
            text=text,
            ship=tuple(cells_of(facts, "ship")),
            water=tuple(cells_of(facts, "water")),
            struck=tuple(berths_of(facts)),
            evidence=scene.focus,
            cites=tuple(cites),
            cases=cases,
            conclusion=" ".join(closing),
        )

    def _say(self, moves: Sequence[Move], scene: Scene) -> str:
        technique = TECHNIQUES[moves[0].technique]
        if not technique.merges:
            return technique.say(scene, *moves[0].subject)
        return technique.say(scene, [m.subject if m.subject[1:] else m.subject[0] for m in moves])

    def _record(self, moves: Sequence[Move], label: str) -> None:
        for move in moves:
            self._position.update(move.facts)
            self._struck.update(dict.fromkeys(berths_of(move.facts), label))

    def _argument(self, moves: Sequence[Move], scene: Scene) -> tuple[str, str, tuple[Case, ...]]:
        branches = [branch for move in moves for branch in move.branches]
        text = suppositions.opening(scene, [branch.supposition for branch in branches])
        cases = []
        for branch in branches:
            supposed = set(branch.facts) - self._position
            inside = self._position | supposed
            narrator = _Narrator(
                self._puzzle, inside, dict(self._struck), dict(self._said), self._depth + 1
            )
            cases.append(
                Case(
                    text=suppositions.suppose(scene, branch.supposition),
                    steps=narrator.steps(branch.moves),
                    ship=tuple(cells_of(supposed, "ship")),
                    water=tuple(cells_of(supposed, "water")),
                    refuted=branch.refuted,
                )
            )
        if moves[0].technique != "trial":
            key = moves[0].technique
        elif any(move.branches for branch in branches for move in branch.moves):
            key = "nested-trial"
        else:
            key = (
                "cell-trial" if isinstance(branches[0].supposition.subject, Cell) else "ship-trial"
            )
        return key, text, tuple(cases)
