"""Steps as plain text."""

import textwrap
from collections.abc import Iterable, Iterator

from fathom_asp.proofs.explanation import Step


def step_lines(steps: Iterable[Step], width: int = 100, indent: str = "") -> Iterator[str]:
    """Numbered steps, with each supposition as an indented block."""
    for step in steps:
        head = f"{indent}{step.label:>2}. "
        margin = " " * len(head)
        stop = "" if step.name.endswith("?") else "."
        yield from _wrapped(f"{step.name}{stop} {step.text}", head, margin, width)
        for case in step.cases:
            yield from _wrapped(case.text, margin, margin, width)
            yield from step_lines(case.steps, width, margin + " ")
        yield from _wrapped(step.conclusion, margin, margin, width)


def _wrapped(text: str, head: str, margin: str, width: int) -> list[str]:
    return textwrap.wrap(
        text,
        max(width, len(margin) + 30),
        initial_indent=head,
        subsequent_indent=margin,
        break_on_hyphens=False,
        break_long_words=False,
    )
