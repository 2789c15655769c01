"""Write a claim as the checker reads it, and as a person does. docs/proofs.md has the forms."""

from collections.abc import Iterable, Sequence
from typing import Any

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import Marks, in_order
from fathom_asp.model.position import Frame
from fathom_asp.proofs.explanation import Claim, Focus, ends, pairs
from fathom_asp.proofs.phrases import outcome, sentences

MOST_CLAIMS = 40


def claim(
    frame: Frame,
    form: str,
    says: str,
    marks: Marks = Marks(),
    *,
    lines: Iterable[Line] = (),
    cells: int = 0,
    berths: Iterable[int] = (),
    **more: Any,
) -> Claim:
    """What it `says` is followed by the `marks` that it concludes. `more` are further fields."""
    focus = Focus(frame.cells_in(cells), tuple(sorted(lines)), tuple(map(frame.berth_at, berths)))
    fields = {"form": form, **focus.to_json(), **more, **marks_json(frame, marks)}
    result = "this is impossible" if marks.impossible else outcome(frame, marks)
    text = sentences(", so ".join(filter(None, (says, result))) + ".")
    return Claim(text, focus, False, {key: part for key, part in fields.items() if part})


def supposing(frame: Frame, supposed: Marks, says: str, inner: Sequence[Claim]) -> list[Claim]:
    """A supposition, and the claims that are made inside it."""
    whole = supposed.ship and supposed.water == frame.ring(supposed.ship)
    cells = () if whole else frame.cells_in(supposed.ship or supposed.water)
    focus = Focus(cells, (), (frame.berth_at(supposed.ship),) if whole else ())
    fields = {"form": "suppose", "suppose": marks_json(frame, supposed)}
    inside = (Claim(c.text, c.evidence, True, {**c.fields, "inside": True}) for c in inner)
    return [Claim(f"Suppose {says}.", focus, False, fields), *inside]


def so(frame: Frame, marks: Marks, recalls: Sequence[int] = ()) -> Claim:
    """What the cases and the last list leave no doubt about. It `recalls` a writer's by line."""
    result = "too few of the alternatives are left" if marks.impossible else outcome(frame, marks)
    fields = {"form": "so", **marks_json(frame, marks)} | ({"recalls": recalls} if recalls else {})
    return Claim(f"So {result}.", Focus(), False, fields)


def marks_json(frame: Frame, marks: Marks) -> dict[str, Any]:
    fields = {
        "ship": pairs(frame.cells_in(marks.ship)),
        "water": pairs(frame.cells_in(marks.water)),
        "struck": ends(map(frame.berth_at, in_order(marks.struck))),
        "one_of": list(map(ends, frame.lists(marks))),
        "impossible": marks.impossible,
    }
    return {key: part for key, part in fields.items() if part}
