"""`fathom-asp explain`."""

import sys
from dataclasses import replace
from functools import partial
from typing import Any

import click

from fathom_asp.cli import exits, options, output
from fathom_asp.cli.batch import Batch, batch_options
from fathom_asp.cli.destinations import check_destinations
from fathom_asp.cli.inputs import InputEntry, argument_file, puzzle_inputs
from fathom_asp.cli.progress import counting
from fathom_asp.model.levels import LEVELS
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explaining import explain
from fathom_asp.proofs.explanation import Explanation, present
from fathom_asp.proofs.planning import EFFORTS
from fathom_asp.rendering.report import Printout

# A board with so many cells takes long enough that even a pipe gets its steps as they come.
_SLOW_CELLS = 400


def _page_name(
    _context: click.Context, _parameter: click.Parameter, path: str | None
) -> str | None:
    if path and path.lower().endswith(".pdf"):
        raise click.BadParameter(
            "this writes a web page. Name it .html, and print it to PDF from a browser."
        )
    return path


@click.command(
    "explain",
    epilog=options.examples(
        "explain puzzle.txt",
        "explain puzzle.txt --outline",
        "explain puzzle.txt --why r3c5 --detail",
        "explain puzzle.txt --position my-marks.txt --why-not r2c3-r2c6",
        "explain puzzle.txt --shortest --effort thorough",
        "explain puzzle.txt --html walkthrough.html",
        "explain puzzle.txt --markdown post.md",
        "explain puzzle.txt --to-argument > argument.txt",
        "explain puzzle.txt --plan argument.txt --markdown post.md",
    ),
)
@puzzle_inputs()
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    default="cases",
    show_default=True,
    help="The hardest techniques to use. Only cases supposes anything.",
)
@click.option("--why", metavar="CELL", help="Only the steps that this cell depends on: r3c5 or C5.")
@click.option("--why-not", metavar="PLACE", help="Suppose a ship here and refute it: r2c3-r2c6.")
@options.position
@click.option(
    "--shortest", is_flag=True, help="Take a short trial over a long grind, whatever its level."
)
@click.option(
    "--effort",
    type=click.Choice(list(EFFORTS), case_sensitive=False),
    default="normal",
    show_default=True,
    help="How hard to look for a short argument by cases. Thorough spends the time limit on it.",
)
@click.option(
    "--plan",
    type=click.Path(readable=False),
    metavar="ARGUMENT",
    help="Go through the statements and cases of your own argument, as `review` reads it.",
)
@click.option("--to-argument", is_flag=True, help="Print the proof as an argument, to be edited.")
@click.option("--outline", is_flag=True, help="Tell the solve in at most 150 words.")
@options.detail
@click.option("--boards", is_flag=True, help="Draw the board after each step.")
@click.option(
    "--html",
    type=click.Path(readable=False),
    callback=_page_name,
    metavar="FILE",
    help="Also write the explanation of one puzzle as a page to step through or print.",
)
@click.option(
    "--markdown",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Also write it as a post, with diagrams. With -, print the post instead.",
)
@options.rulebook
@batch_options
def command(
    batch: Batch,
    position: str | None,
    plan: str | None,
    to_argument: bool,
    outline: bool,
    detail: bool,
    boards: bool,
    html: str | None,
    markdown: str | None,
    **asked: Any,
) -> int:
    """Solve a puzzle step by step, as a person would, giving the reason for each step."""
    if asked["why"] is not None and asked["why_not"] is not None:
        raise click.UsageError("Ask --why or --why-not, not both.")
    inputs, paths = batch.inputs, [path for path in (html, markdown) if path is not None]
    if to_argument and (outline or "-" in paths):
        raise click.UsageError("--to-argument takes standard output, and so does another option.")
    if paths.count("-") + batch.as_json > 1:
        taker = "--json" if batch.as_json else "--html"
        raise click.UsageError(f"{taker} takes standard output, so name a file instead of -.")
    check_destinations(*paths)

    def printout(puzzle: Puzzle) -> Printout:
        return Printout(puzzle, output.terminal_style(), output.terminal_width(), boards, detail)

    def show(entry: InputEntry, explanation: Explanation, begun: Printout | None = None) -> int:
        told = begun or printout(entry.puzzle)
        words = partial(told.outline if outline else told.rest, explanation)
        fields = explanation.to_json(detail=detail)
        if to_argument:
            from fathom_asp.proofs.arguments import writing

            fields["argument"] = writing.to_argument(explanation)
            words = partial(str.rstrip, fields["argument"])
        return max(batch.tell(entry, fields, words), _exit_code(explanation))

    lone = not batch.as_json and inputs.first.alone and isinstance(inputs.first.content, Puzzle)
    if not (lone or position or paths or plan is not None):
        return batch.run(partial(_explain, **asked), show)
    puzzle = inputs.one()
    if position:
        from fathom_asp.cli.games import with_position

        puzzle = with_position(puzzle, position, batch.time_limit)
        if code := _mistake(puzzle, batch, detail):
            if paths:
                output.note("Note: with no proof to tell, no page or post is written.")
            return code
        asked["position"] = puzzle.marks
    if plan is not None:
        asked["plan"] = argument_file(plan, inputs.arguments, puzzle)
    # Steps are printed as they become final, where someone may be waiting for them.
    begun = printout(puzzle)
    waited_for = sys.stdout.isatty() or puzzle.height * puzzle.width >= _SLOW_CELLS
    if waited_for and not (batch.as_json or outline or to_argument or position or "-" in paths):
        asked["on_step"] = lambda step: output.say(begun.step(step))
    explanation = _explain(puzzle, time_limit=batch.time_limit, **asked)
    if html:
        from fathom_asp.web.walkthrough import walkthrough_page

        output.write_document([walkthrough_page(puzzle, explanation)], html)
    if markdown:
        from fathom_asp.rendering.post import markdown_post

        output.write_document([markdown_post(puzzle, explanation, detail=detail)], markdown)
    if "-" in paths:
        return _exit_code(explanation)
    return show(inputs.first, explanation, begun)


def _exit_code(explanation: Explanation) -> int:
    wrong = explanation.plan and explanation.plan.wrong
    return max(exits.FOR_STATUS[explanation.status], exits.NO if wrong else exits.DONE)


def _mistake(puzzle: Puzzle, batch: Batch, detail: bool) -> int:
    """Say which marks are wrong, if any are: no proof is built on them."""
    from fathom_asp.aide import Aide

    verdict = Aide(puzzle, None, time_limit=batch.time_limit).check()
    if verdict.status == "unsolvable":
        output.note("Note: a search finds that the puzzle has no solution, whatever is marked.")
    if verdict.status != "mistake":
        return exits.DONE
    fields = {"status": "mistake", "steps": [], "mistakes": verdict.mistakes + verdict.clash}
    fields |= present(puzzle=detail and replace(puzzle, marks=None).to_json())
    return batch.tell(batch.inputs.first, fields, lambda: f"{verdict.text} {verdict.detail}")


def _explain(puzzle: Puzzle, **asked: Any) -> Explanation:
    with counting("Reasoning: {} of {} cells settled") as progress:
        return explain(puzzle, progress=progress, **asked)
