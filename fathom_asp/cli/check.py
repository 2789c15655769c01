"""`fathom-asp check`."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

import click

from fathom_asp.cli import options, output
from fathom_asp.cli.batch import Batch, batch_options
from fathom_asp.cli.inputs import InputEntry, puzzle_inputs
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.rendering.terminal import draw_board, draw_solutions
from fathom_asp.setter.checking import Report, check
from fathom_asp.setter.repairs import Repair
from fathom_asp.setter.symmetry import fingerprint, solution_print


@click.command(
    "check", epilog=options.examples("check puzzle.txt", "check collection.jsonl --json")
)
@puzzle_inputs()
@batch_options
def command(batch: Batch) -> int:
    """Say whether a puzzle has exactly one solution, and if not, how to mend it.

    With no solution, name the clues that clash and each single edit that mends it. With several,
    show two, and givens that leave one. With one, list the clues that could be dropped.
    Of several puzzles, name each that repeats an earlier one or its solution, even turned.
    --json holds each repair as a whole puzzle.
    """
    firsts: dict[bytes, tuple[int, str]] = {}
    solved: dict[bytes, tuple[int, str]] = {}

    def show(entry: InputEntry, report: Report) -> int:
        first, name = firsts.setdefault(fingerprint(entry.puzzle), (entry.position, entry.name))
        fields, paragraphs = report.to_json(), _paragraphs(entry.puzzle, report, batch.time_limit)
        if first != entry.position:
            fields["same_as"] = first
            repeat = f"A repeat: the same as puzzle {first} ({name}), up to turning and mirroring."
            paragraphs = chain([repeat], paragraphs)
        if report.status == "unique":
            key = solution_print(report.solutions[0])
            twin, name = solved.setdefault(key, (entry.position, entry.name))
            if twin != entry.position == first:
                fields["same_solution_as"] = twin
                alike = f"Alike: puzzle {twin} ({name}) has the same solution, with other clues."
                paragraphs = chain([alike], paragraphs)
        return batch.tell(entry, fields, lambda: "\n\n".join(paragraphs))

    return batch.run(check, show)


def _paragraphs(puzzle: Puzzle, report: Report, time_limit: float) -> Iterator[str]:
    describe = {"none": _none, "multiple": _several, "unique": _one}.get(report.status)
    if describe:
        yield from describe(puzzle, report)
    if not report.complete:
        loss = "so this advice is not complete" if describe else "before counting the solutions"
        yield f"Out of time after {time_limit:g} s, {loss}. Raise --time-limit to go on."


def _none(puzzle: Puzzle, report: Report) -> Iterator[str]:
    yield f"No solution: {report.cause or 'no layout of the fleet meets all the clues'}."
    if (clash := report.clash) and clash.phrases:
        if clash.givens:
            yield draw_board(puzzle, puzzle.grid, output.terminal_style(), highlight=clash.givens)
        count = len(clash.givens) + len(clash.tallies)
        heading = f"These {count} clues cannot all hold, though any {count - 1} of them can:"
        yield _list(heading if count > 1 else "This clue cannot hold:", clash.phrases)
    if report.repairs:
        which = "Each of these edits" if report.repairs[1:] else "This edit"
        yield _list(f"{which} leaves exactly one solution:", list(_edits(report.repairs)))
    elif report.complete:
        yield (
            "No single edit leaves exactly one solution. There may be more than one mistake,\n"
            "or the puzzle that was meant may have several solutions."
        )


def _edits(repairs: Sequence[Repair]) -> Iterator[str]:
    """One sentence an edit, but one for all the far moves of a given."""
    groups: dict[object, list[Repair]] = {}
    for repair in repairs:
        far = repair.kind == "move-given" and not repair.is_nudge
        groups.setdefault(repair.cells[0] if far else repair, []).append(repair)
    for first, *others in groups.values():
        if others:
            places = listed((repair.cells[1] for repair in (first, *others)), "or")
            yield f"{first.text.removesuffix(f'{first.cells[1]}.')}{places}."
        else:
            yield first.text


def _several(puzzle: Puzzle, report: Report) -> Iterator[str]:
    yield f"Several solutions. These two differ in the {len(report.differences)} cells marked [ ]."
    yield draw_solutions(puzzle, report.solutions, output.terminal_style(), output.terminal_width())
    if report.repairs:
        which = "Each of these" if report.repairs[1:] else "This"
        yield _list(f"{which} leaves exactly one solution:", [r.text for r in report.repairs])


def _one(puzzle: Puzzle, report: Report) -> Iterator[str]:
    yield "Sound: exactly one solution."
    if (spare := report.spare) and spare.phrases:
        yield _list(
            "Any single one of these givens or tallies could go, though the puzzle may get harder:",
            spare.phrases,
        )
        if report.complete and not spare.givens and puzzle.givens():
            yield "Every given is needed."
    elif report.complete:
        yield "Every clue is needed."


def _list(heading: str, items: Sequence[str]) -> str:
    width = max(output.terminal_width() - 1, 20)
    fill = partial(textwrap.fill, width=width, initial_indent="  - ", subsequent_indent="    ")
    return "\n".join([heading, *map(fill, items)])
