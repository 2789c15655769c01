"""Steps as plain text."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence

from fathom_asp.proofs.explanation import Claim, Highlight, Step

WIDEST = 100
"""Longer lines are hard to read, however wide the terminal."""

Drawer = Callable[[Step, int], str]
"""Draws the board that stands before a step, or nothing, inside a margin of so many columns."""


def step_lines(
    steps: Iterable[Step],
    width: int = WIDEST,
    indent: str = "",
    *,
    bold: bool = False,
    detail: bool = False,
    draw: Drawer | None = None,
) -> Iterator[str]:
    """Numbered steps, with each supposition as an indented block.

    `bold` picks out the names, and `detail` adds the claims.
    """
    for step in steps:
        head = f"{indent}{step.label:>2}. "
        margin = " " * len(head)
        if draw and (drawing := draw(step, len(margin))):
            yield from ("", *textwrap.indent(drawing, margin).splitlines(), "")
        name = lead_in(step.name)
        first, *rest = wrapped(f"{name} {step.text}", head, margin, width)
        yield first.replace(name, f"\x1b[1m{name}\x1b[0m", 1) if bold else first
        yield from rest
        yield from wrapped(remarks(step), margin, margin, width)
        if detail:
            yield from claim_lines(step.claims, margin + "  ", width)
        for case in step.cases:
            yield from wrapped(case.text, margin, margin, width)
            yield from step_lines(
                case.steps, width, margin + " ", bold=bold, detail=detail, draw=draw
            )
        yield from wrapped(step.conclusion, margin, margin, width)


def lead_in(name: str) -> str:
    """A technique's name as it stands before a step's text."""
    return name if name.endswith("?") else f"{name}."


def remarks(step: Step) -> str:
    quoted = "; ".join(f'"{words}"' for words in step.remarks)
    return quoted and f"In the writer's words, which are not checked: {quoted}"


def span(labels: Sequence[str], dash: str = "-") -> str:
    return f"Steps {labels[0]}{dash}{labels[-1]}" if labels[1:] else f"Step {labels[0]}"


def claim_lines(claims: Iterable[Claim], margin: str, width: int) -> Iterator[str]:
    for claim in claims:
        own = margin + "  " * claim.inside
        yield from wrapped(claim.text, f"{own}- ", f"{own}  ", width)


def outline_lines(outline: Sequence[Highlight], width: int = WIDEST) -> Iterator[str]:
    for highlight in outline:
        head = f"{span(highlight.steps)}."
        yield from wrapped(highlight.text, f"{head:<13}", " " * 13, width)


def wrapped(text: str, head: str, margin: str, width: int) -> list[str]:
    """Lines that start with `head` and then `margin`. A berth's name is never broken."""
    return textwrap.wrap(
        text,
        max(min(width, WIDEST), len(margin) + 30),
        initial_indent=head,
        subsequent_indent=margin,
        break_on_hyphens=False,
        break_long_words=False,
    )
