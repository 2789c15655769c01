"""Turn a chain of reasons into the numbered steps that a person reads."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from string import ascii_lowercase
from typing import Any

from fathom_asp.model.geometry import Line
from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks, in_order, joined, strikes
from fathom_asp.proofs.explanation import Case, Focus, Step
from fathom_asp.proofs.grouping import MOST_WORDS, Audience, is_water
from fathom_asp.proofs.ordering import reordered, struck_for
from fathom_asp.proofs.phrases import abridged, outcome, sentences
from fathom_asp.proofs.reasons.berths import Length, Owner, Unreachable
from fathom_asp.proofs.reasons.chains import is_refutation
from fathom_asp.proofs.reasons.claims import MOST_CLAIMS
from fathom_asp.proofs.reasons.denials import Starves, only_starves, starved_by
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Context, Direct, Reason, Remark
from fathom_asp.proofs.reasons.starving import dropped
from fathom_asp.proofs.reasons.trials import ByCases, Trial
from fathom_asp.proofs.recall import Recall

_CASE_WEIGHT = 5.0
_CASE_WORDS = 20  # Its own, and some for keeping it in mind.
_ROOM_FOR_POINTERS = 50

_OPENING = "Water goes round ships and into full lines, now and after every step."


def narrate(chain: Sequence[Reason]) -> tuple[Step, ...]:
    narrator = Narrator()
    return (*narrator.tell(chain), *narrator.finish())


def tersely(chain: Sequence[Reason]) -> tuple[tuple[Step, ...], "Narrator"]:
    """The steps for a reader who knows the bookkeeping, unless they have nothing else."""
    plain = all("bookkeeping" in reason.technique.traits for reason in chain)
    narrator = Narrator(Audience() if plain else Audience(True, opened=True, knows_pieces=True))
    return (*narrator.tell(chain), *narrator.finish()), narrator


def cost_as_case(chain: Sequence[Reason]) -> float:
    """About the words that a chain would take inside a case."""
    inner = Narrator(Audience(terse=True).inside_a_case())
    inner.tell(chain)
    inner.finish()
    return inner.cost


def _label(index: int, depth: int) -> str:
    """1, 2, 3 on the main line; a, b, c in a case; A, B, C in a case within it; then a', A'."""
    if depth == 0:
        return str(index + 1)
    letters = ascii_lowercase[index % 26] * (1 + index // 26)
    return (letters if depth % 2 else letters.upper()) + "'" * ((depth - 1) // 2)


def _expected_words(context: Context, recounts: bool) -> float:
    """Fitted to the sentences of hard proofs, which it misses by about four words."""
    first, *others = context.peers
    own = 3 + first.words / 4 + first.size + first.listed / 3
    asides = len({*context.starved.values()}) + bool(first.marks.struck) + recounts
    spared = 8 * bool(context.recalled) + 5 * len(others)
    return float(max(own + 5 * asides + 3 * bool(context.grounds) - spared, 3))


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


class Narrator:
    """Tells a chain a reason at a time. A step is given out once no later reason can join it."""

    def __init__(self, audience: Audience | None = None, outer: "Narrator | None" = None) -> None:
        self.audience = audience or Audience()
        self._recall: Recall = Recall(outer._recall if outer else None)
        self._count = 0
        self._group: list[Any] = []
        self._remarks: list[str] = []
        self._waiting_remarks: list[str] = []
        self._stated: dict[Direct, str] = dict(outer._stated) if outer else {}
        """The reasons that were told in full, with their labels."""
        self.reasons: dict[str, Sequence[Reason]] = {}
        """What each step tells, under its label."""
        self.cost = 0.0
        """About the words of the steps so far, from their reasons and not their sentences."""

    def tell(self, chain: Iterable[Reason]) -> list[Step]:
        steps = []
        for reason in reordered(chain):
            if isinstance(reason, Remark):
                waits = reason.ahead or not self._group
                (self._waiting_remarks if waits else self._remarks).append(reason.text)
                continue
            last = self._group[-1] if self._group else None
            both = last and last.joined_by(reason)
            if both and (not (others := self._group[:-1]) or self.audience.joins(others, both)):
                self._group[-1] = both
                continue
            direct = isinstance(last, Direct) and isinstance(reason, Direct)
            while self._group and not (direct and self.audience.joins(self._group, reason)):
                steps.append(self._next_step())
            self._group.append(reason)
            self._take_remarks()
        return steps

    def _take_remarks(self) -> None:
        self._remarks, self._waiting_remarks = self._remarks + self._waiting_remarks, []

    def finish(self) -> list[Step]:
        steps = []
        self._take_remarks()
        while self._group:
            steps.append(self._next_step())
        return steps

    def _next_step(self) -> Step:
        """Strikes that end the group were for a reason that did not join it, and stay for that."""
        group, self._group = self._group, []
        if isinstance(group[0], ByCases):
            return self._enter(group, self._argument(*group))
        if any(reason.gist is Unreachable for reason in group):
            while only_starves(group[-1]):
                self._group.insert(0, group.pop())
        return self._enter(group, self._direct(group, self._text(group)))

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
            bulk = sum(2 if isinstance(pointers[r], Line) else 4 for r in both if r in pointers)
            if sum(own.size for own in both) > MOST_CLAIMS or bulk > _ROOM_FOR_POINTERS:
                parts.append([])
            parts[-1].append(reason)
        for part in parts:
            text = "The rest is water."
            self.cost += 4 + 2 * len(pointers.keys() & part)
            if pointed := [reason for reason in part if reason in pointers]:
                grounds = self._recall.aside(struck_for(pointed))
                where = _in_turn(filter(None, map(pointers.get, pointed)))
                start = "Finish in this order" if pointed[1:] else "Finish here"
                lead = [start if part is parts[0] else "Then", grounds]
                text = f"{', '.join(filter(None, lead))}: {where}."
            step = replace(self._direct(part, text), technique="endgame", name="Endgame")
            steps.append(self._enter(part, step))
        return steps

    def _enter(self, group: Sequence[Reason], step: Step) -> Step:
        self._count += 1
        if step.cases:
            self._recall.fresh = joined(reason.marks for reason in group).struck
        if not self.audience.depth:
            self._recall.see(group[0].board.finished)
        self.audience.last_said = [
            r for r in group if self.audience.terse and isinstance(r, Direct) and not is_water(r)
        ]
        self.reasons[step.label] = group
        self._recall.enter(step.label, joined(r.marks for r in group), group[0].board.frame)
        if self._remarks:
            step, self._remarks = replace(step, remarks=tuple(self._remarks)), []
        return step

    # -- In words --

    def _text(self, group: Sequence[Direct]) -> str:
        self._recall.starved |= starved_by(reason for reason in group if reason.gist is Starves)
        texts = [_OPENING] * self.audience.opens(group)
        self.audience.opened |= bool(texts)
        contexts = self.audience.contexts(group)
        if not (contexts or texts):
            first = [reason for reason in group if reason.gist == group[0].gist]
            contexts = [Context(first, brief=True)]
        fresh = joined(peer.marks for context in contexts for peer in context.peers).struck
        for context in contexts:
            reason, struck, cited = context.peers[0], struck_for(context.peers), []
            stated = () if reason.technique.says else reversed(self._stated)
            if earlier := next((r for r in stated if reason.recalls(r) is not None), None):
                cells, cited = reason.recalls(earlier), [self._stated[earlier]]
                struck = frozenset(berth for berth in struck if not berth & ~cells)
            elif not reason.technique.says:
                self._stated[reason] = self._label
            grounds, starving = self._recall.grounds(struck, reason, cited)
            starved = {berth: n for berth, n in self._recall.starved.items() if berth in struck}
            context = context._replace(grounds=grounds, starved=starved, recalled=earlier)
            texts.append(self._said(context, starving))
            fresh |= struck
        self._recall.fresh = fresh
        return " ".join(texts)

    def _said(self, context: Context, starving: dict[int, Line]) -> str:
        """A reason's sentence, after what it takes for granted."""
        reason, counted, out = context.peers[0], "", ""
        if (
            self.audience.terse
            and (self._count or self.audience.depth)
            and 1 in reason.premises.lengths
        ):
            counted = self._recall.new_submarines(reason.board)
        if isinstance(reason, Length | Owner):  # It names the ships that it places.
            self._recall.see(reason.after.finished & {*reason.ways})
        # What counts as named does not depend on cramping, as later steps are priced by it.
        if starving and not isinstance(reason, Unreachable):  # Its own sentence names the lines.
            out, exactly = dropped(reason.board, starving, context)
            self._recall.name(starving, self._label, exactly)
        if reason.gist is Starves and (struck := starved_by(context.peers)):
            self._recall.name(struck, self._label, dropped(reason.board, struck, context)[1])
        self.cost += _expected_words(context, bool(counted))

        def arranged(out: str, sentence: str) -> list[str]:
            """Just before a result, the starved places would seem to give it."""
            aside = out and reason.starts_with_result
            return (f"{sentence} ({out})" if aside else f"{out} {sentence}").split()

        words = counted.split() + arranged(out, reason.sentence(context))
        if words[MOST_WORDS:]:
            cramped = context._replace(cramped=True)
            out = out and dropped(reason.board, starving, cramped)[0]
            words = arranged(out, reason.sentence(cramped))
        return " ".join(words)

    @property
    def _label(self) -> str:
        return _label(self._count, self.audience.depth)

    def _step(self, group: Sequence[Reason], text: str, cited: Marks, **more: Any) -> Step:
        """`cited` are the marks that its own claims read, of which the strikes are pointed to."""
        board, marks = group[0].board, joined(reason.marks for reason in group)
        frame, techniques = board.frame, [reason.technique for reason in group]
        technique = _chief(group).technique
        cites = tuple(self._recall.labels(strikes(cited.struck)))
        others = "any other would starve {}"
        if isinstance(group[0], Trial) and (grounds := self._recall.aside(cited.struck, others)):
            text += f" ({sentences(grounds)}.)"
        if all(own.built_in for own in techniques):
            # Only the text gives way. The claims keep the whole argument.
            bare = outcome(frame, marks.without_strikes) or "some places are ruled out"
            bare = "this position is impossible" if marks.impossible else bare
            spare = sentences(f"{bare}, by an argument that only the detail has room for.")
            text = abridged(text, MOST_WORDS) or abridged(spare, MOST_WORDS)
        return Step(
            self._label,
            "contradiction" if marks.impossible else technique.key,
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

    def _argument(self, trial: ByCases) -> Step:
        self.audience.brief, board, cases = True, trial.board, []
        if not self.audience.depth:
            self._recall.see(board.finished)
        for (marks, chain), (text, subject) in zip(trial.cases, trial.suppositions(), strict=True):
            inner, frame = Narrator(self.audience.inside_a_case(), self), board.frame
            steps = (*inner.tell(chain), *inner.finish())
            self.cost += _CASE_WORDS + inner.cost
            cells = frame.ship_and_water(board.news(marks))
            places = tuple(map(frame.berth_at, in_order(marks.struck))), frame.lists(marks)
            cases.append(
                Case(text, steps, *cells, is_refutation(chain), *places, trial.line, subject)
            )
        question, known, evidence = trial.opening()
        trial.note_list(listed := Premises(board, board.frame.start))
        inside = [step for case in cases for step in case.steps]
        used = {label for step in inside for label in step.depends_on}
        return self._step(
            [trial],
            f"{question} {known}".strip(),
            listed.marks,
            evidence=evidence,
            cases=tuple(cases),
            conclusion=sentences(trial.conclusion()),
            claims=tuple(trial.claims()),
            weight=round(_CASE_WEIGHT * len(cases) + sum(step.weight for step in inside), 1),
            depends_on=tuple(self._recall.labels(listed.marks, used)),
        )
