"""The puzzles that a command was given: INPUT, --from, --fleet, --id and --nth."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, count, islice, tee
from typing import NamedTuple

import click

from fathom_asp import formats
from fathom_asp.cli import options, output
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import printable
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.pictures import is_picture
from fathom_asp.sources.reading import READABLE, placing_errors, read_entries


class InputEntry(NamedTuple):
    """A puzzle, or the reason that it could not be read, with its place in the input."""

    content: Puzzle | InputError
    source: str
    position: int = 1
    """From 1, through all the inputs, as --nth counts."""
    number: int = 1
    """From 1, within its own input."""
    notes: tuple[str, ...] = ()
    alone: bool = False
    """Whether the command has no other entry to work on."""

    @property
    def puzzle(self) -> Puzzle:
        if isinstance(self.content, InputError):
            raise self.content
        return self.content

    @property
    def id(self) -> str | None:
        return self.content.id if isinstance(self.content, Puzzle) else None

    @property
    def name(self) -> str:
        """What to call the puzzle in a heading or a table. Safe to print."""
        title = self.content.title if isinstance(self.content, Puzzle) else None
        return printable(self.id or title or self.place)

    @property
    def place(self) -> str:
        """Where to find the puzzle, for a message."""
        if self.id:
            return f"{self.source}, puzzle {self.id}"
        lone = self.alone and self.number == 1
        return self.source if lone else f"{self.source}, puzzle {self.number}"

    def tell_notes(self) -> None:
        for text in self.notes:
            output.note(f"Note: {text}")

    def say_heading(self) -> None:
        """Name the puzzle above its result, if it is one of several."""
        if not self.alone:
            output.say(f"{'' if self.position == 1 else chr(10)}== {self.name} ==")


@dataclass(frozen=True)
class Inputs:
    """Where the puzzles are, how to read them, and which to pick."""

    arguments: Sequence[str]
    format: str | None = None
    fleet: Sequence[int] | None = None
    id: str | None = None
    nth: int | None = None
    as_games: bool = False

    def __post_init__(self) -> None:
        if self.id is not None and self.nth is not None:
            raise click.UsageError("Pick a puzzle with --id or with --nth, not both.")

    @cached_property
    def first(self) -> InputEntry:
        return next(self.entries())

    def entries(self) -> Iterator[InputEntry]:
        """The entries picked, read as they are needed. Each call starts from the first."""
        picked = self._picked()
        first = list(islice(picked, 2))
        if len(first) == 1:
            yield first[0]._replace(alone=True)
        else:
            yield from chain(first, picked)

    def one(self) -> Puzzle:
        """The puzzle, for a command that works on exactly one. Raises InputError."""
        entry, puzzle = self.first, self.first.puzzle
        if not entry.alone:
            raise InputError(
                "there are several puzzles, and this command takes one",
                ", ".join(self.arguments) if len(self.arguments) > 1 else entry.source,
                advice="Pick one with --nth N" + ("." if self.id else " or --id ID."),
            )
        entry.tell_notes()
        return puzzle

    @cached_property
    def _readers(self) -> list[Callable[[], Iterable[InputEntry]]]:
        """Each gives one input's entries, as often as it is called. A pipe is read only once."""
        return list(map(self._reader, self.arguments))

    def _reader(self, argument: str) -> Callable[[], Iterable[InputEntry]]:
        try:
            data, source = formats.load(argument)
        except InputError as error:
            return partial(list, [InputEntry(error, argument)])
        if is_picture(data):  # A picture or a PDF is too slow to be read twice.
            [kept] = tee(self._read(data, source), 1)
            return lambda: tee(kept)[1]
        return partial(self._read, data, source)

    def _read(self, data: bytes, source: str) -> Iterator[InputEntry]:
        notes: list[str] = []
        numbers = count(1)
        try:
            for content in read_entries(
                data,
                source,
                format=self.format,
                fleet=self.fleet,
                note=notes.append,
                as_games=self.as_games,
            ):
                yield InputEntry(content, source, number=next(numbers), notes=tuple(notes))
                notes.clear()
        except InputError as error:
            yield InputEntry(error, source, number=next(numbers))

    def _picked(self) -> Iterator[InputEntry]:
        position, found = 0, False
        unread: InputError | None = None
        contents = chain.from_iterable(reader() for reader in self._readers)
        for position, unplaced in enumerate(contents, 1):
            entry = unplaced._replace(position=position)
            if self.id in (None, entry.id) and self.nth in (None, position):
                found = True
                yield entry
            elif isinstance(entry.content, InputError):
                unread = unread or entry.content
            if position == self.nth:
                break
        if not found:
            raise self._nothing_picked(position, unread)

    def _nothing_picked(self, total: int, unread: InputError | None) -> InputError:
        if self.id is not None:
            cause = f"no puzzle has the ID {self.id!r}"
        else:
            cause = f"there is no puzzle {self.nth or 1}: the input holds {total}"
        advice = f"Not everything could be read. {unread}" if unread else None
        return InputError(cause, advice=advice)


def argument_file(path: str, others: Sequence[str], puzzle: Puzzle) -> bytes:
    """The text of a person's argument about a puzzle, once it is known to read."""
    from fathom_asp.model.position import Frame
    from fathom_asp.proofs.arguments.reading import read_argument

    if path == "-" and path in others:
        raise click.UsageError("The puzzle and the argument cannot both be standard input.")
    data, source = formats.load(path)
    with placing_errors(source):
        read_argument(data, Frame(puzzle))
    return data


def puzzle_inputs(
    *, required: bool = True, metavar: str = "INPUT...", as_games: bool = False
) -> options.Decorator:
    """Give a command INPUT and the options for reading it, as its parameter `inputs`."""
    metavar = metavar if required else "[INPUT]"
    return options.gathered(
        "inputs",
        partial(Inputs, as_games=as_games),
        click.argument("arguments", nargs=-1, required=required, metavar=metavar),
        click.option(
            "--from",
            "format",
            type=click.Choice(list(READABLE), case_sensitive=False),
            metavar="FORMAT",
            help=f"Read this format instead of detecting it: {', '.join(READABLE)}.",
        ),
        options.fleet(help='Use this fleet, such as "3 2 2 1 1 1".'),
        click.option("--id", metavar="ID", help="Take only the puzzle with this ID."),
        options.number("--nth", least=1, help="Take only the Nth puzzle."),
    )
