"""`fathom-asp assist`."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from fathom_asp.aide import Aide
from fathom_asp.cli import exits, options, output
from fathom_asp.cli.conversation import Conversation
from fathom_asp.cli.failures import as_failure
from fathom_asp.cli.games import level_option, open_game, saved_path
from fathom_asp.cli.inputs import Inputs, puzzle_inputs
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import FathomError, InputError, OutOfTime


@click.command(
    "assist",
    epilog=options.examples(
        "assist puzzle.txt --level off", "assist saved-game.json < commands.txt"
    ),
)
@puzzle_inputs(as_games=True)
@level_option
@options.rulebook
@options.time_limit
def command(inputs: Inputs, level: str | None, rulebook: Rulebook, time_limit: float) -> int:
    """Solve at a prompt: say what a cell is, and see what follows. Type `help` there.

    INPUT is a puzzle or a saved game. Commands may also be piped in, one a line.
    """
    if "-" in inputs.arguments:
        raise InputError(
            "assist reads its commands from standard input, so give the puzzle as a file"
        )
    interactive = sys.stdin is not None and sys.stdin.isatty()
    aide = open_game(inputs, level, time_limit, rulebook)
    talk = Conversation(aide, rulebook, saved_path(inputs), interactive)
    with _guarded(talk):
        talk.greet()
    for line in _typed_lines(talk) if interactive else _piped_lines():
        with _guarded(talk):
            talk.hear(line)
        if talk.over:
            break
    return exits.ERROR if talk.save_failed else exits.DONE


@contextmanager
def _guarded(talk: Conversation) -> Iterator[None]:
    """Let no failure end the game. At a terminal, Ctrl-C stops only the work at hand."""
    deadline = Deadline(talk.aide.time_limit)
    usual = signal.getsignal(signal.SIGINT)
    if talk.interactive:
        signal.signal(signal.SIGINT, lambda *_: deadline.cancel())

    def progress(done: int, total: int) -> None:
        output.show_status(f"Working: {done} of {total} cells. Ctrl-C stops.")

    try:
        with talk.aide.working(deadline, progress):
            yield
    except BrokenPipeError:
        raise
    except OutOfTime:
        output.complain(FathomError("stopped, or out of time, before there was an answer"))
    except Exception as error:
        output.say()  # If it is the output that has failed, this ends the game.
        output.complain(as_failure(error))
    finally:
        signal.signal(signal.SIGINT, usual)
        output.show_status("")


def _piped_lines() -> Iterator[str]:
    for data in sys.stdin.buffer if sys.stdin else ():
        line = data.decode("utf-8-sig", errors="replace").strip()
        if line and not line.startswith("%"):
            yield line


class _CtrlC(BaseException):
    """Typed at the prompt."""


def _raise_ctrl_c(*_: object) -> None:
    raise _CtrlC


def _typed_lines(talk: Conversation) -> Iterator[str]:
    with suppress(ImportError):  # Windows has no readline; its console keeps a history itself.
        _complete_with(talk)
    # KeyboardInterrupt is left to stand for `kill` and a closed terminal, which end the game.
    signal.signal(signal.SIGINT, _raise_ctrl_c)
    while True:
        try:
            with _warming_up(talk.aide):
                line = input("\nfathom> ")
            yield line
        except _CtrlC:
            output.say("\nType quit to leave.")
        except UnicodeDecodeError:
            output.complain(FathomError("that is not text"))
        except EOFError:
            output.say()
            yield "quit"


@contextmanager
def _warming_up(aide: Aide) -> Iterator[None]:
    """Let the aide work ahead while the person thinks, and stop it when they have spoken."""
    deadline = Deadline(aide.time_limit)

    def work() -> None:
        # A failure here is met again, and reported, if the person asks for the same work.
        with suppress(Exception), aide.working(deadline):
            aide.warm_up()

    thread = threading.Thread(target=work, name="warming up", daemon=True)
    thread.start()
    try:
        yield
    finally:
        deadline.cancel()
        thread.join()


def _complete_with(talk: Conversation) -> None:
    import readline

    def complete(start: str, number: int) -> str | None:
        before = readline.get_line_buffer()[: readline.get_begidx()].lower().split()
        if before[:1] in (["save"], ["load"]):
            words = _paths(start)
        else:
            words = [f"{word} " for word in talk.words_after(before) if word.startswith(start)]
        return words[number] if number < len(words) else None

    readline.set_completer(complete)
    readline.set_completer_delims(" =;")
    editline = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if editline else "tab: complete")


def _paths(start: str) -> list[str]:
    from glob import escape, glob

    found = sorted(glob(escape(os.path.expanduser(start)) + "*"))
    return [path + os.sep if os.path.isdir(path) else path for path in found]
