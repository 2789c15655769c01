"""Turn a chain of reasons into the numbered steps that a person reads."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import Any

from fathom_asp.model.geometry import Line
from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks, in_order, joined, strikes
from fathom_asp.proofs.explanation import Case, Focus, Step, walk
from fathom_asp.proofs.grouping import MOST_WORDS, Audience, is_water
from fathom_asp.proofs.ideas import foretold
from fathom_asp.proofs.ordering import struck_for
from fathom_asp.proofs.pacing import Pacer, Saying
from fathom_asp.proofs.phrases import abridged, outcome, sentences
from fathom_asp.proofs.reasons.chains import is_refutation
from fathom_asp.proofs.reasons.claims import MOST_CLAIMS
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Direct, Reason
from fathom_asp.proofs.reasons.shortages import only_starves
from fathom_asp.proofs.reasons.starving import dropped
from fathom_asp.proofs.reasons.trials import ByCases, Trial

_CASE_WEIGHT = 5.0
_ROOM_FOR_POINTERS = 50
_END_IN_SIGHT = 6  # Steps. A longer case has a heading that says how it will end.

_OTHERS_STARVE = "any other would starve {}"
_OPENING = "Water goes round ships and into full lines, now and after every deduction."
_OPENING_A_CASE = "Within a case, water goes round ships and into full lines."


def narrate(chain: Sequence[Reason], audience: Audience | None = None) -> tuple[Step, ...]:
    narrator = Narrator(audience)
    return (*narrator.tell(chain), *narrator.finish())


def tersely(chain: Sequence[Reason]) -> tuple[Step, ...]:
    return narrate(chain, Audience.adept(chain))


def _said(saying: Saying, cramped: bool) -> str:
    """A reason's sentence, after what it takes for granted."""
    (context, submarines, starving, out), reason = saying, saying.context.peers[0]
    if cramped:
        context, submarines = context._replace(cramped=True), ""
        out = out and dropped(reason.board, starving, context)[0]
    own = reason.sentence(context)
    # Just before a result, the starved places would seem to give it.
    parts = (own, f"({out})") if out and reason.starts_with_result else (out, own)
    return " ".join(f"{submarines} {' '.join(parts)}".split())


def _chief(group: Sequence[Reason]) -> Reason:
    """The reason that a step is named for: its hardest, but not one that only clears the way."""
    leading = [r for r in group if "bookkeeping" not in r.technique.traits] or [group[0]]
    hardest = max(level_rank(reason.technique.level) for reason in leading)
    leading = [reason for reason in leading if level_rank(reason.technique.level) == hardest]
    return max(leading, key=lambda reason: (not only_starves(reason), reason.technique.weight))


def _in_turn(pointers: Iterable[Line | str]) -> str:
    """`rows 4, 2; the cruiser; column 3`: the order is kept."""
    parts = []
    for vertical, run in groupby(pointers, lambda p: p.vertical if isinstance(p, Line) else None):
        names = [str(getattr(pointer, "number", pointer)) for pointer in run]
        noun = ("column" if vertical else "row") + "s" * (len(names) > 1)
        parts += names if vertical is None else [f"{noun} {', '.join(names)}"]
    return "; ".join(parts)


class Narrator(Pacer):
    """Words and builds each step as it is closed."""

    def __init__(self, audience: Audience | None = None, outer: Pacer | None = None) -> None:
        super().__init__(audience, outer)
        self._steps: list[Step] = []

    def tell(self, chain: Iterable[Reason]) -> list[Step]:
        """The steps that no later reason can join."""
        self._hear(chain)
        return self._new_steps()

    def finish(self) -> list[Step]:
        self._close_all()
        return self._new_steps()

    def _new_steps(self) -> list[Step]:
        steps, self._steps = self._steps, []
        return steps

    def run_home(self, chain: Sequence[Direct]) -> list[Step]:
        """The routine that ends a proof, as a list of where to look."""
        water = list(takewhile(is_water, chain))
        if not (rest := chain[len(water) :]):
            return self.tell(chain)
        if self._group and only_starves(self._group[-1]):  # What that was for is not routine.
            return self.tell([*water, rest[0]]) + self.run_home(rest[1:])
        steps, parts = self.tell(water), [list[Direct]()]
        if self.audience.opened and all(isinstance(r, Direct) and is_water(r) for r in self._group):
            parts, self._group = [self._group], []
        steps += self.finish()
        # Plain water needs no pointer, and nor does anything after the last ship cell.
        pointers = {
            r: r.pointer() for r in rest if not is_water(r) and rest[-1].after.ship != r.board.ship
        }
        for reason in rest:
            both = [*parts[-1], reason]
            bulk = sum(2 if isinstance(pointers[r], Line) else 5 for r in both if r in pointers)
            if sum(own.size for own in both) > MOST_CLAIMS or bulk > _ROOM_FOR_POINTERS:
                parts.append([])
            parts[-1].append(reason)
        for part in parts:
            text = "The rest is water."
            self.cost += 4 + 2 * len(pointers.keys() & part)
            if pointed := {reason: pointers[reason] for reason in part if reason in pointers}:
                start = "Finish in this order" if len(pointed) > 1 else "Finish here"
                text = f"{start if part is parts[0] else 'Then'}{self._pointing(pointed)}."
            steps.append(replace(self._direct(part, text), technique="endgame", name="Endgame"))
            self._enter(part)
        return steps

    def _pointing(self, pointers: Mapping[Direct, Line | str]) -> str:
        """`: row 2; column 4`. Grounds that only one item needs stand by it, and others first."""
        leaning = [reason for reason in pointers if struck_for([reason])]
        items, grounds = dict(pointers), ""
        if leaning[1:] or not all(map(pointers.get, leaning)):
            grounds = self._recall.aside(struck_for(leaning))
        elif why := self._recall.aside(struck_for(leaning), _OTHERS_STARVE):
            items[leaning[0]] = f"{pointers[leaning[0]]} ({why})"
        return f", {grounds}" * bool(grounds) + f": {_in_turn(filter(None, items.values()))}"

    def _on_direct(self, group: list[Direct], opens: bool, sayings: Sequence[Saying]) -> None:
        telling = [own for own in sayings if "routine" not in own.context.peers[0].technique.traits]
        for cramped, said in ((False, sayings), (True, sayings), (True, telling or sayings)):
            text = " ".join([*[_OPENING] * opens, *(_said(own, cramped) for own in said)])
            if len(text.split()) <= MOST_WORDS:
                break
        self._steps.append(self._direct(group, text))

    def _step(self, group: Sequence[Reason], text: str, cited: Marks, **more: Any) -> Step:
        """`cited` are the marks that its own claims read, of which the strikes are pointed to."""
        board, marks = group[0].board, joined(reason.marks for reason in group)
        frame, techniques = board.frame, [reason.technique for reason in group]
        technique = _chief(group).technique
        if isinstance(group[0], Trial):
            older = cited.struck - self._recall.fresh
            if grounds := self._recall.aside(older, _OTHERS_STARVE):
                text += f" ({sentences(grounds)}.)"
        cites = tuple(self._recall.labels(strikes(cited.struck), self._recall.pointed_to))
        if all(own.built_in for own in techniques):
            # Only the text gives way. The claims keep the whole argument.
            places = "some places are ruled out" * bool(marks.struck or not marks.cells)
            bare = ", and ".join(filter(None, (outcome(frame, marks.without_strikes), places)))
            bare = "this position is impossible" if marks.impossible else bare
            spare = sentences(f"{bare}, by an argument that only the detail has room for.")
            text = abridged(text, MOST_WORDS) or abridged(spare, MOST_WORDS)
        # That key says that a step ends in one, whatever a user's rule may be called.
        key = technique.key + "-rule" * (technique.key == "contradiction")
        return Step(
            self._label,
            "contradiction" if marks.impossible else key,
            "Contradiction" if marks.impossible else technique.name,
            technique.level,
            text,
            *frame.ship_and_water(Marks() if marks.impossible else marks),
            struck=tuple(map(frame.berth_at, in_order(marks.struck))),
            cites=cites,
            board=board.grid,
            puzzle=frame.puzzle,
            one_of=frame.lists(marks),
            ruled_out=self._recall.ruled_out,
            remarks=tuple(self._remarks),
            **more,
        )

    def _direct(self, group: list[Direct], text: str) -> Step:
        runs = [list(run) for _, run in groupby(group, lambda reason: reason.gist)]
        claims = {reason: reason.claims() for reason in group}
        leading = [r for r in group if "bookkeeping" not in r.technique.traits] or runs[0]
        foci = [claim.evidence for reason in leading for claim in claims[reason]]
        cells = tuple(sorted({cell for focus in foci for cell in focus.cells}))
        berths = tuple(dict.fromkeys(berth for focus in foci for berth in focus.berths))
        read = joined(reason.premises.marks for reason in group)
        return self._step(
            group,
            text,
            read,
            evidence=Focus(cells, tuple(sorted(self._tallies(group, leading))), berths),
            claims=tuple(claim for own in claims.values() for claim in own),
            weight=round(sum(run[0].technique.weight for run in runs), 1),
            depends_on=tuple(self._recall.labels(read)),
        )

    def _tallies(self, group: list[Direct], leading: list[Direct]) -> set[Line]:
        """The lines that a step rests on. For its folded water, only those that it fills."""
        said = [r for r in group if r in leading or not self.audience.unsaid(r)]
        lines = {line for reason in said for line in reason.premises.lines}
        board, techniques = group[0].board, {reason.technique.key for reason in leading}
        read = {line for reason in group for line in reason.premises.lines}
        lines.update(line for line in read if line in board.frame.tallies and board.need(line))
        if techniques != {"exact-fit"}:  # That needs only its own line.
            lines.update(line for reason in said for line in reason.premises.limits)
        if len(techniques) > 1:  # The ships of one reason may close places for the next.
            lines.update(group[-1].after.filled_by(joined(r.marks for r in leading[:-1]).ship))
        return lines

    def _on_cases(self, trial: ByCases, opens: bool, cases: Sequence["Narrator"]) -> None:
        opening = (_OPENING if self.audience.terse else _OPENING_A_CASE) * opens
        told = [tuple(case._new_steps()) for case in cases]
        self._steps.append(self._argument(trial, opening, told))

    def _argument(self, trial: ByCases, opening: str, told: Sequence[tuple[Step, ...]]) -> Step:
        board, frame, cases = trial.board, trial.board.frame, []
        each = zip(trial.cases, trial.suppositions(), told, strict=True)
        for (marks, chain), (text, subject), steps in each:
            cells = frame.ship_and_water(board.news(marks))
            places = tuple(map(frame.berth_at, in_order(marks.struck))), frame.lists(marks)
            cases.append(
                Case(text, steps, *cells, is_refutation(chain), *places, trial.line, subject)
            )
        question, known, evidence = trial.opening()
        if isinstance(trial, Trial) and not (told[1:] or question):
            far = len([*walk(told[0])]) > _END_IN_SIGHT
            known = sentences(foretold(trial, far)) or known
        trial.note_list(listed := Premises(board, board.frame.start))
        inside = [step for case in cases for step in case.steps]
        used = {label for step in inside for label in step.depends_on}
        return self._step(
            [trial],
            " ".join(filter(None, (opening, question, known))),
            listed.marks,
            evidence=evidence,
            cases=tuple(cases),
            conclusion=sentences(trial.conclusion()),
            claims=tuple(trial.claims()),
            weight=round(_CASE_WEIGHT * len(cases) + sum(step.weight for step in inside), 1),
            depends_on=tuple(self._recall.labels(listed.marks, used)),
        )
