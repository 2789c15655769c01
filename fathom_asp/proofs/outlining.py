"""A solve in a few lines: the break-in, the steps that matter, and where routine takes over."""

from collections.abc import Mapping, Sequence

from fathom_asp.model.names import counted, ship_name
from fathom_asp.proofs.explanation import Focus, Highlight, Step
from fathom_asp.proofs.phrases import are, cell_list, line_list, sentences
from fathom_asp.proofs.reasons.reason import Reason
from fathom_asp.proofs.reasons.trials import Trial

MOST_WORDS = 150
_MOST_NAMED = 4
_BOOKKEEPING = ("given-piece", "full-line", "corners")
_PLAIN = ("exact-fit", "finished-ship")


def where_to_look(step: Step) -> tuple[str, Focus]:
    """The broadest part of a step's evidence, which gives least away."""
    cells, lines, berths = step.evidence.cells, step.evidence.lines, step.evidence.berths
    lengths = {berth.length for berth in berths}
    if len(berths) > 1 and len(lengths) == 1 and len(lines) != 1:
        return f"look at where a {ship_name(*lengths)} can still go.", Focus(berths=berths)
    if lines:
        return f"look at {line_list(lines)}.", Focus(lines=lines)
    near = (cells or (berths[0].cells if berths else ()) or step.ship or step.water)[:_MOST_NAMED]
    return f"look around {cell_list(near)}." * bool(near), Focus(cells=near)


def _result(step: Step) -> str:
    if step.technique == "contradiction":
        return "the clues contradict each other"
    cells, what = (step.ship, "ship") if step.ship else (step.water, "water")
    if not cells:
        first, others = step.struck[0], len(step.struck) - 1
        more = f", with {counted(others, 'other berth')}" * bool(others)
        return f"a {ship_name(first.length)} at {first} is ruled out{more}"
    return are(cells, what) if len(cells) <= _MOST_NAMED + 2 else f"{len(cells)} cells are {what}"


def _highlight(step: Step, question: str, first: bool) -> Highlight:
    lead = ("The break-in. " if question else "To break in, ") * first
    subject = question or where_to_look(step)[0]
    text = f"{lead}{subject} {step.name.rstrip('?')} shows that {_result(step)}."
    return Highlight(sentences(text.strip()), (step.label,))


def outline(
    steps: Sequence[Step], reasons: Mapping[str, Sequence[Reason]]
) -> tuple[Highlight, ...]:
    """`reasons` holds what each step tells, under its label."""
    questions = {n: r.opening()[0] for n, (r, *_) in reasons.items() if isinstance(r, Trial)}
    if not steps:
        return ()
    beyond = [step for step in steps if step.technique not in _BOOKKEEPING]
    notable = [s for s in beyond if s.level != "basic" or s.technique not in _PLAIN]
    [first, *_] = [step for step in beyond if step.level != "basic"] or notable or beyond or steps
    after = [step for step in notable if steps.index(step) > steps.index(first)]
    ranked = sorted(after, key=lambda step: (step.level == "basic", -step.weight))
    last = max(map(steps.index, [first, *(step for step in after if step.level != "basic")]))
    for count in range(min(len(ranked), 6), -1, -1):
        chosen = [s for s in after if s in ranked[:count] and (s.level != "basic" or count <= 2)]
        items = [_highlight(s, questions.get(s.label, ""), s is first) for s in (first, *chosen)]
        if rest := steps[max([last, *map(steps.index, chosen)]) + 1 :]:
            which = f"{len(rest)} steps are" if rest[1:] else "step is"
            items.append(Highlight(f"The last {which} routine.", tuple(s.label for s in rest)))
        # Each line is printed after two more words, such as `Step 3.`
        if sum(len(item.text.split()) + 2 for item in items) <= MOST_WORDS - 10:
            break
    return tuple(items)
