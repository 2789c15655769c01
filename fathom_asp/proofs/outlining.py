"""A solve in a few lines: the break-in, the steps that matter, and where routine takes over."""

from collections.abc import Sequence

from fathom_asp.model.names import ship_name
from fathom_asp.proofs.explanation import Highlight, Step
from fathom_asp.proofs.wording.phrases import are, counted, line_list, sentences

MOST_WORDS = 150
_MOST_NAMED = 3
_ROUTINE = 1.3  # A step that weighs no more is a matter of counting one line.


def _subject(step: Step) -> str:
    berths, lines = step.evidence.berths, step.evidence.lines
    if step.cases:
        return (
            step.text.split("?")[0] + "?"
            if step.text.startswith("Wh")
            else f"try {line_list(lines) or step.evidence.cells[0]}."
        )
    lengths = {berth.length for berth in berths}
    if len(lengths) == 1 and (len(lines) != 1 or not (step.struck or lengths == {1})):
        return f"look at where a {ship_name(*lengths)} can go."
    if 0 < len(lines) <= _MOST_NAMED:
        return f"look at {line_list(lines)}."
    near = step.evidence.cells or step.ship or step.water
    return f"look around {near[0]}." if near else ""


def _result(step: Step) -> str:
    if step.technique == "contradiction":
        return "the clues contradict each other"
    cells, what = (step.ship, "ship") if step.ship else (step.water, "water")
    if not cells:
        first, others = step.struck[0], len(step.struck) - 1
        more = f", with {counted(others, 'other berth')}" * bool(others)
        return f"a {ship_name(first.length)} at {first} is ruled out{more}"
    return are(cells, what) if len(cells) <= 2 * _MOST_NAMED else f"{len(cells)} cells are {what}"


def _highlight(step: Step, lead: str = "") -> Highlight:
    text = f"{lead}{_subject(step)} {step.name.rstrip('?')} shows that {_result(step)}."
    return Highlight(sentences(text.strip()), (step.label,))


def outline(steps: Sequence[Step]) -> tuple[Highlight, ...]:
    if not steps:
        return ()
    beyond = [
        step for step in steps if step.technique not in ("given-piece", "full-line", "corners")
    ]
    notable = [
        step
        for step in beyond
        if step.level != "basic" or step.technique not in ("exact-fit", "finished-ship")
    ]
    first = next(
        (step for step in beyond if step.level != "basic"), (notable or beyond or steps)[0]
    )
    after = [step for step in notable if steps.index(step) > steps.index(first)]
    ranked = sorted(after, key=lambda step: (step.level == "basic", -step.weight))
    last = max(map(steps.index, [first, *(step for step in after if step.level != "basic")]))
    for count in range(min(len(ranked), 6), -1, -1):
        chosen = [s for s in after if s in ranked[:count] and (s.level != "basic" or count <= 2)]
        items = [
            _highlight(
                first, "To break in, " if not first.text.startswith("Wh") else "The break-in. "
            )
        ]
        items += map(_highlight, chosen)
        if rest := steps[max([last, *map(steps.index, chosen)]) + 1 :]:
            text = (
                f"The last {counted(len(rest), 'step') if rest[1:] else 'step'} "
                f"{'are' if rest[1:] else 'is'} routine."
            )
            items.append(Highlight(text, tuple(step.label for step in rest)))
        # Each line is printed after two more words, such as `Step 3.`
        if sum(len(item.text.split()) + 2 for item in items) <= MOST_WORDS - 10:
            break
    return tuple(items)
