"""Steps as plain text."""

import textwrap
from collections.abc import Iterable, Iterator

from fathom_asp.proofs.explanation import Step


def step_lines(
    steps: Iterable[Step], width: int = 100, indent: str = "", *, bold: bool = False
) -> Iterator[str]:
    """Numbered steps, with each supposition as an indented block. `bold` picks out the names."""
    for step in steps:
        head = f"{indent}{step.label:>2}. "
        margin = " " * len(head)
        name = step.name if step.name.endswith("?") else f"{step.name}."
        first, *rest = wrapped(f"{name} {step.text}", head, margin, width)
        yield first.replace(name, f"\x1b[1m{name}\x1b[0m", 1) if bold else first
        yield from rest
        for case in step.cases:
            yield from wrapped(case.text, margin, margin, width)
            yield from step_lines(case.steps, width, margin + " ", bold=bold)
        yield from wrapped(step.conclusion, margin, margin, width)


def wrapped(text: str, head: str, margin: str, width: int) -> list[str]:
    """Lines that start with `head` and then `margin`. A berth's name is never broken."""
    return textwrap.wrap(
        text,
        max(width, len(margin) + 30),
        initial_indent=head,
        subsequent_indent=margin,
        break_on_hyphens=False,
        break_long_words=False,
    )
