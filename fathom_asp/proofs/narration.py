"""Turn a chain of reasons into the numbered steps that a person reads."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from string import ascii_lowercase
from typing import Any, cast

from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks, in_order, joined, strikes
from fathom_asp.model.puzzle import SUBMARINE
from fathom_asp.proofs.explanation import Case, Focus, Step
from fathom_asp.proofs.phrases import sentences, some_ships
from fathom_asp.proofs.reasons.chains import is_refutation
from fathom_asp.proofs.reasons.claims import MOST_CLAIMS
from fathom_asp.proofs.reasons.denials import Denial
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Context, Direct, Reason
from fathom_asp.proofs.reasons.supposals import MOST_LISTED
from fathom_asp.proofs.reasons.trials import Trial

_CASE_WEIGHT = 5.0


def narrate(chain: Sequence[Reason]) -> tuple[Step, ...]:
    narrator = Narrator()
    return (*narrator.tell(chain), *narrator.finish())


def _label(index: int, depth: int) -> str:
    """1, 2, 3 on the main line; a, b, c in a case; A, B, C in a case within it; then a', A'."""
    if depth == 0:
        return str(index + 1)
    letters = ascii_lowercase[index % 26] * (1 + index // 26)
    return (letters if depth % 2 else letters.upper()) + "'" * ((depth - 1) // 2)


def _joins(group: Sequence[Direct], reason: Direct, brief: bool) -> bool:
    """Whether a reason is told in the same step as those before it."""
    both, last, traits = [*group, reason], group[-1], reason.technique.traits
    if not all(own.size for own in both) or sum(own.size for own in both) > MOST_CLAIMS:
        return False
    if "routine" in traits or (brief and "bookkeeping" in traits):
        return bool(group[0].marks.cells or last.marks.cells)
    if "merges" in traits:
        return all(earlier.technique is reason.technique for earlier in group)
    alike = reason.technique is last.technique
    if alike and isinstance(reason, Denial) and reason.gathers:
        supposals = sum(len(getattr(own, "supposals", ())) for own in both)
        return supposals <= MOST_LISTED or not reason.marks.cells
    # Strikes are told with the step that they serve, or with more of their kind.
    if any(earlier.marks.cells for earlier in group) or group[MOST_LISTED - 1 :]:
        return False
    used = reason.premises(reason.board).struck
    serves = any(used & earlier.marks.struck for earlier in group) and not reason.marks.impossible
    return serves or (alike and not reason.marks.cells)


def _sentence_of(reason: Direct) -> object:
    """Neighbours with the same key share a sentence."""
    merges = reason.merges and "merges" in reason.technique.traits and not reason.marks.impossible
    return (reason.technique, type(reason)) if merges else id(reason)


class Narrator:
    """Tells a chain a reason at a time. A step is given out once no later reason can join it.

    `questions` holds what each argument by cases asks, under its label.
    """

    def __init__(self, outer: "Narrator | None" = None, counted_on: Iterable[int] = ()) -> None:
        self._depth: int = outer._depth + 1 if outer else 0
        self._told: list[tuple[str, Marks]] = [*outer._told] if outer else []
        self._lists: dict[object, str] = dict(outer._lists) if outer else {}
        self._counted_on = set(counted_on)
        self._count, self._brief = 0, outer is not None
        self._group: list[Any] = []
        self.reasons: dict[str, Sequence[Reason]] = {}
        """What each step tells, under its label."""

    def tell(self, chain: Iterable[Reason]) -> list[Step]:
        steps = []
        for reason in chain:
            last = self._group[-1] if self._group else None
            if isinstance(last, Trial) and (both := last.joined_by(reason)):
                self._group = [both]
                continue
            direct = isinstance(last, Direct) and isinstance(reason, Direct)
            if not (direct and _joins(self._group, cast("Direct", reason), self._brief)):
                steps += self.finish()
            self._group.append(reason)
        return steps

    def finish(self) -> list[Step]:
        group, self._group = self._group, []
        if not group:
            return []
        step = self._argument(*group) if isinstance(group[0], Trial) else self._direct(group)
        self._count += 1
        self.reasons[step.label] = group
        self._told.append((step.label, joined(reason.marks for reason in group)))
        return [step]

    @property
    def _label(self) -> str:
        return _label(self._count, self._depth)

    def _labels(self, marks: Marks) -> tuple[str, ...]:
        return tuple(label for label, made in self._told if made & marks)

    def _recall(self, listing: object) -> str | None:
        label = self._lists.setdefault(listing, self._label)
        return None if label == self._label else label

    def _citing(self, labels: Sequence[str]) -> str:
        """` (Steps 3, 5-7.)`"""
        order = [label for label, _ in self._told]
        spans = []
        for _, run in groupby(enumerate(labels), lambda pair: order.index(pair[1]) - pair[0]):
            first, *rest = (label for _, label in run)
            alike = rest[1:] and first.isdigit() == rest[-1].isdigit()
            alike = alike and first.islower() == rest[-1].islower()
            spans.append(f"{first}-{rest[-1]}" if alike else ", ".join([first, *rest]))
        return f" (Step{'s' * (len(labels) > 1)} {', '.join(spans)}.)" if labels else ""

    def _step(self, group: Sequence[Reason], text: str, cited: Marks, **more: Any) -> Step:
        """`cited` are the marks that its own claims read, of which the strikes are pointed to."""
        board, marks = group[0].board, joined(reason.marks for reason in group)
        frame, techniques = board.frame, [reason.technique for reason in group]
        leading = [t for t in techniques if "bookkeeping" not in t.traits] or techniques[:1]
        technique = max(leading, key=lambda t: (level_rank(t.level), t.weight))
        cites = self._labels(strikes(cited.struck))
        return Step(
            self._label,
            "contradiction" if marks.impossible else technique.key,
            "Contradiction" if marks.impossible else technique.name,
            technique.level,
            text + self._citing(cites),
            *frame.ship_and_water(Marks() if marks.impossible else marks),
            struck=tuple(map(frame.berth_at, in_order(marks.struck))),
            cites=cites,
            board=board.grid,
            puzzle=frame.puzzle,
            **more,
        )

    def _direct(self, group: list[Direct]) -> Step:
        runs = [list(run) for _, run in groupby(group, _sentence_of)]
        text = " ".join(
            run[0].sentence(Context(run, before, self._brief, self._recall))
            for before, run in zip([[], *runs], runs, strict=False)
        )
        claims, premises = [r.claims() for r in group], [r.premises() for r in group]
        lines = {line for own in premises for line in own.lines}
        if group[0].technique.key != "exact-fit":  # Its evidence is just the line that it fills.
            lines.update(line for own in premises for line in own.limits)
        # The water that is folded into a step is no part of its evidence.
        leading = claims if group[0].marks.struck else claims[: len(runs[0])]
        foci = [claim.evidence for own in leading for claim in own]
        cells = tuple(sorted({cell for focus in foci for cell in focus.cells}))
        berths = tuple(dict.fromkeys(berth for focus in foci for berth in focus.berths))
        read = joined(own.marks for own in premises)
        return self._step(
            group,
            text + self._finishes(group),
            read,
            evidence=Focus(cells, tuple(sorted(lines)), berths),
            claims=tuple(claim for own in claims for claim in own),
            weight=round(sum(run[0].technique.weight for run in runs), 1),
            depends_on=self._labels(read),
        )

    def _finishes(self, group: list[Direct]) -> str:
        """Ships that the step finishes without saying so. In a case, those that it counts on."""
        before, after = group[0].board, group[-1].after
        new = (after.finished - before.finished).difference(*(r.announced for r in group))
        lengths = [ship.bit_count() for ship in new if before.frame.givens.get(ship) != SUBMARINE]
        lengths = [length for length in lengths if length in self._counted_on or not self._depth]
        if not lengths or not after.blank or group[-1].marks.impossible:
            return ""
        return f" That finishes {some_ships(lengths)}."

    def _argument(self, trial: Trial) -> Step:
        self._brief, board, cases = True, trial.board, []
        for fact, chain in trial.branches:
            inner = Narrator(self, (k for reason in chain for k in reason.premises().lengths))
            supposed = board.frame.ship_and_water(board.news(board.frame.supposing(fact)))
            steps = (*inner.tell(chain), *inner.finish())
            cases.append(Case(trial.supposition(fact), steps, *supposed, is_refutation(chain)))
        question, known, evidence = trial.opening()
        trial.note_list(listed := Premises(board, board.frame.start))
        inside = [step for case in cases for step in case.steps]
        used = {*self._labels(listed.marks), *(label for s in inside for label in s.depends_on)}
        return self._step(
            [trial],
            f"{question} {known}".strip(),
            listed.marks,
            evidence=evidence,
            cases=tuple(cases),
            conclusion=sentences(trial.conclusion()),
            claims=tuple(trial.claims()),
            weight=round(_CASE_WEIGHT * len(cases) + sum(step.weight for step in inside), 1),
            depends_on=tuple(label for label, _ in self._told if label in used),
        )
