"""A solve in a few lines: the opening, the idea, the turning points and the run home."""

from collections.abc import Mapping, Sequence
from itertools import takewhile, zip_longest

from fathom_asp.model.levels import level_rank
from fathom_asp.model.names import counted
from fathom_asp.proofs.explanation import Focus, Highlight, Step
from fathom_asp.proofs.ideas import gain, idea, in_consequence, in_passing, payoff, starved_out
from fathom_asp.proofs.phrases import sentences
from fathom_asp.proofs.pivots import pivot_of
from fathom_asp.proofs.reasons.berths import Unreachable
from fathom_asp.proofs.reasons.reason import Reason
from fathom_asp.proofs.reasons.shortages import only_starves
from fathom_asp.proofs.themes import main_subject, theme

MOST_WORDS = 150
_SPARE_WORDS = 10
"""For the verdict that is printed after it."""
_MOST_TURNS = 6
_MOST_BASIC_TURNS = 3
_SLIGHT = 1 / 4
"""Where cases are most of the work, a step under this share of the longest is passed by."""
_BOOKKEEPING = ("given-piece", "full-line", "corners")
_PLAIN = ("exact-fit", "finished-ship", "endgame")


def where_to_look(step: Step) -> tuple[str, Focus]:
    """The first rung of a hint: the ship, line or cell that a step turns on."""
    pivot = pivot_of(step)
    if pivot.lengths:
        return f"look at where {pivot} can still go.", pivot.focus
    text = f"look {'at' if pivot.focus.lines else 'around'} {pivot}."
    return text if str(pivot) else "", pivot.focus


def _notable(steps: Sequence[Step]) -> list[Step]:
    """The steps that are not easy for a proof of this kind; or else the least routine."""
    beyond = [step for step in steps if step.technique not in _BOOKKEEPING]
    hard = [step for step in beyond if step.level != "basic"]
    if arguments := [step.weight for step in steps if step.cases]:
        hard = [step for step in hard if step.level != "placement"]
        if 2 * sum(arguments) > sum(step.weight for step in hard):
            hard = [step for step in hard if step.cases or step.weight >= _SLIGHT * max(arguments)]
    return hard or [s for s in beyond if s.technique not in _PLAIN] or beyond[:1] or [*steps[:1]]


def _turn(step: Step, group: Sequence[Reason], then: str = "") -> Highlight:
    """The idea of a step's hardest reason, the first cells that come of it, and `then` more."""

    def rank(reason: Reason) -> tuple[int, ...]:
        level, plain = level_rank(reason.technique.level), "bookkeeping" in reason.technique.traits
        marks = reason.marks
        return marks.impossible, level, not plain, bool(marks.cells), not only_starves(reason)

    chief = max(group, key=rank)
    settling = next((reason for reason in group[group.index(chief) :] if reason.marks.cells), None)
    if isinstance(settling, Unreachable) and only_starves(chief):
        return Highlight(sentences(starved_out(group)) + then, (step.label,))
    told = idea(chief)
    # Cases need the room for their ideas. But right after one, "then" would seem to be within it.
    tacit = bool(step.cases) and not then
    text = told + in_consequence(chief, tacit) if told else where_to_look(step)[0]
    if settling and not (chief.marks.impossible or (told and chief is settling)):
        text += f" Then {gain(settling)}."
    text = sentences(text.strip()) or "Some places are ruled out."
    return Highlight(text + then, (step.label,))


def _settled(steps: Sequence[Step]) -> str:
    return counted(sum(len(step.ship) + len(step.water) for step in steps), "cell")


def _opening(steps: Sequence[Step], reasons: Mapping[str, Sequence[Reason]]) -> str:
    """Hard steps that are slight beside the cases are still work for a reader."""
    if hard := [reasons[step.label] for step in steps if step.level == "expert"]:
        work = counted(len(hard), "hard step")
        if subject := main_subject(hard):
            work += f"{', mostly' * bool(hard[1:])} about {subject}"
        return f"The opening settles {_settled(steps)} with {work}."
    manner = "routine" if _is_basic(steps) else "easy"
    return f"The opening is {manner}, and settles {_settled(steps)}."


def _is_basic(steps: Sequence[Step]) -> bool:
    return all(step.level == "basic" for step in steps)


def _stretch(text: str, steps: Sequence[Step]) -> list[Highlight]:
    return [Highlight(text, tuple(step.label for step in steps))] if steps else []


def _words(items: Sequence[Highlight]) -> int:
    """Each line is printed after two more words, such as `Step 3.`"""
    return sum(len(item.text.split()) + 2 for item in items)


def _bridged(
    steps: Sequence[Step], reasons: Mapping[str, Sequence[Reason]], turns: Mapping[int, Highlight]
) -> list[Highlight]:
    """The turns in order. Cases that lie between two are owned up to, as they may be most work."""
    items, places = list[Highlight](), sorted(turns)
    for place, later in zip_longest(places, places[1:], fillvalue=0):
        items.append(turns[place])
        if tried := [at for at in range(place + 1, later) if steps[at].cases]:
            text = in_passing([reasons[steps[at].label][0] for at in tried])
            items += _stretch(sentences(text), steps[tried[0] : tried[-1] + 1])
    return items


def outline(
    steps: Sequence[Step], reasons: Mapping[str, Sequence[Reason]]
) -> tuple[Highlight, ...]:
    """`reasons` holds what each step tells, under its label."""
    if not steps:
        return ()
    notable = {step.label for step in _notable(steps)}
    notable |= {step.label for step in steps if step.technique == "contradiction"}
    turns = [place for place, step in enumerate(steps) if step.label in notable]

    def sequel(place: int) -> list[Step]:
        return [*takewhile(lambda later: later.label not in notable, steps[place + 1 :])]

    def told_by(some: Sequence[Step]) -> list[Reason]:
        return [reason for step in some for reason in reasons[step.label]]

    def worth(place: int) -> float:
        """A step matters for its level, its work, and the ship cells that it leads to."""
        step = steps[place]
        ship = 2 * len(step.ship) + sum(len(later.ship) for later in sequel(place))
        return 6 * level_rank(step.level) + step.weight / 4 + min(ship, 12)

    before, after = steps[: turns[0]], steps[turns[-1] + 1 :]
    start = _opening(before, reasons)
    if subjects := theme(told_by(steps[turns[0] :])):
        start += f" What follows keeps returning to {subjects}."
    opening = _stretch(start, before)
    unfinished = reasons[steps[-1].label][-1].after.blank
    home = f"Counting settles {_settled(after)} more." if unfinished else "The rest is counting."
    if not _is_basic(after):
        home = f"Lighter steps settle {f'{_settled(after)} more' if unfinished else 'the rest'}."
    ends = [*opening, *_stretch(home, after)]
    room = MOST_WORDS - _SPARE_WORDS - _words(ends)
    most = _MOST_BASIC_TURNS if steps[turns[0]].level == "basic" else _MOST_TURNS
    chosen: dict[int, Highlight] = {}
    seen = set()
    for place in dict.fromkeys([turns[0], turns[-1], *sorted(turns, key=worth, reverse=True)]):
        step, pivot = steps[place], pivot_of(steps[place])
        topic = step.technique, pivot.lengths or pivot.focus
        if topic in seen and not step.cases and place != turns[-1]:
            continue
        seen.add(topic)
        then = "" if place == turns[-1] else payoff(told_by(sequel(place)))
        more = chosen | {place: _turn(step, reasons[step.label], then)}
        if not chosen or _words(_bridged(steps, reasons, more)) <= room:
            chosen = more
        if len(chosen) == most:
            break
    return (*opening, *_bridged(steps, reasons, chosen), *ends[len(opening) :])
