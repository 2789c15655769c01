"""`fathom-asp convert`."""

import re
from collections.abc import Iterator

import click

from fathom_asp.cli import exits, options, output
from fathom_asp.cli.batch import report_failure
from fathom_asp.cli.destinations import check_destinations, is_one_of, would_replace
from fathom_asp.cli.inputs import InputEntry, Inputs, puzzle_inputs
from fathom_asp.cli.progress import Progress
from fathom_asp.formats import Inexpressible, load, write_puzzles
from fathom_asp.formats.entry import Unread
from fathom_asp.formats.json import other_keys
from fathom_asp.formats.loading import as_text
from fathom_asp.formats.registry import format_of
from fathom_asp.formats.values import quoted
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import FathomError, InputError, OutOfTime
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.pictures import is_picture
from fathom_asp.sources.reading import read_entries
from fathom_asp.system.files import is_ordinary_file

_EXTRAS = {"title": "a title is", "author": "an author is", "id": "an ID is", "marks": "marks are"}
_COMMENT_SIGN = r"(?<!\S)%|%(?= )|(?<![^\s,;\]])//|/\*|(?<=[\]},;]) *#|\A#(?=.*\n\s*[\[{])"
_COMMENT = rf"(?:{_COMMENT_SIGN})[^\w\n]{{0,80}}(\w[\w ]*)"


@click.command(
    "convert",
    epilog=options.examples(
        "convert puzzle.txt --to puzzlink", "convert *.txt --to json -o collection.jsonl"
    ),
)
@puzzle_inputs()
@options.to_format(required=True)
@options.output_file
@options.time_limit
def command(inputs: Inputs, target: str, path: str | None, time_limit: float) -> int:
    """Write puzzles in another format.

    A puzzle that the format cannot express is reported and left out, and then no existing file is
    replaced. Formats that hold a solution get it from the search, within the time limit.
    """
    check_destinations(path, in_place=True)
    code = exits.DONE
    current: InputEntry

    def puzzles() -> Iterator[Puzzle]:
        nonlocal current
        progress = Progress(inputs.entries())
        for current in inputs.entries():
            current.tell_notes()
            if isinstance(current.content, InputError):
                leave_out(None, current.content)
            else:
                yield current.content
            progress.done += 1
            progress.draw()

    def solutions(puzzle: Puzzle) -> list[Grid]:
        from fathom_asp.engine.search import find_solutions

        nonlocal code
        try:
            return find_solutions(puzzle, Deadline(time_limit))
        except OutOfTime:
            code = exits.OUT_OF_TIME
            raise Inexpressible("a puzzle that was not solved within the time limit") from None

    def leave_out(_puzzle: Puzzle | None, error: InputError) -> None:
        nonlocal code
        code = max(code, report_failure(current, error))

    def chunks() -> Iterator[str]:
        written = write_puzzles(puzzles(), target, solver=solutions, refuse=leave_out)
        kept = [*written] if path and is_one_of(path, inputs.arguments) else None
        yield from written if kept is None else kept
        if path and would_replace(path):
            loss = "puzzles are missing" if code else kept and _loss(path, inputs, "".join(kept))
            if loss:
                raise FathomError(f"{path} is left as it was, since {loss} from the output")

    output.write_document(chunks(), path)
    if code and path and is_ordinary_file(path):
        output.note(f"Note: {path} has none of the puzzles that are named above.")
    return code


def _loss(path: str, inputs: Inputs, written: str) -> str:
    """What an input would lose by being replaced. The layout of text does not count."""
    from fathom_asp.aide.saving import saved_game

    data = load(path)[0]
    if is_picture(data):
        return "the picture is missing"
    if saved_game(data):
        return "the game's moves are missing"
    after: dict[object, list[Puzzle]] = {}
    for puzzle in read_entries(written, path):
        if isinstance(puzzle, Puzzle):
            after.setdefault(_clues(puzzle), []).append(puzzle)
    notes: list[str] = []
    for old in read_entries(
        data, path, format=inputs.format, fleet=inputs.fleet, note=notes.append
    ):
        if not (isinstance(old, Puzzle) and after.get(_clues(old))):
            return "puzzles or their fleets are missing"
        new = after[_clues(old)].pop(0)
        for name, words in _EXTRAS.items():
            if getattr(old, name) not in (None, getattr(new, name)):
                return f"{words} missing"
    if any(isinstance(note, Unread) for note in notes):
        return "what was ignored is missing"
    text = as_text(data)
    if format_of(text, inputs.format).name == "json":
        for key in other_keys(text):
            return f"the key {quoted(key)} is missing"
    # A title may hold what looks like one.
    comments, kept = ({*re.findall(_COMMENT, own)} for own in (text, written))
    return "a comment is missing" * bool(comments - kept)


def _clues(puzzle: Puzzle) -> object:
    return puzzle.rows, puzzle.cols, puzzle.fleet, puzzle.grid
