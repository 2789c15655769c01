"""The `fathom-asp` command: finds the subcommand, runs it, and turns its end into an exit code."""

import _thread
import gc
import os
import signal
import sys
import threading
import time
from importlib import import_module
from typing import Any, NoReturn

import click

from fathom_asp.cli import exits, output
from fathom_asp.cli.failures import as_failure, failure_status

COMMANDS = {
    "explain": "Solve a puzzle step by step, as a person would.",
    "solve": "Find the solution, and whether it is the only one.",
    "compare": "Set each level of reasoning beside the full search.",
    "convert": "Write puzzles in another format.",
    "hint": "Give the next step from your position.",
    "review": "Judge your own argument, statement by statement.",
    "assist": "Solve with the aide, in the terminal.",
    "serve": "Solve with the aide, in the browser.",
    "check": "Say what is wrong with a puzzle, and how to mend it.",
    "rate": "Say how hard a puzzle is.",
    "generate": "Make new puzzles.",
    "booklet": "Make a graded set of puzzles, and print it.",
    "render": "Draw puzzles as SVG or as a PDF booklet.",
    "verify": "Check a proof, without the rules.",
    "techniques": "List the rulebook, show a technique, or test your own.",
}
"""Each is the attribute `command` of the module of its name, and may return an exit code."""

_RESEND_SECONDS = 0.01
_lost_interrupt = threading.Event()


class _Commands(click.Group):
    """Imports only the command that is asked for, to keep start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"fathom_asp.cli.{cmd_name}").command
            return command
        if ctx.resilient_parsing:
            return None
        from difflib import get_close_matches

        if close := get_close_matches(cmd_name, COMMANDS, n=1):
            ctx.fail(f"There is no command {cmd_name!r}. Did you mean {close[0]!r}?")
        ctx.fail(f"There is no command {cmd_name!r}. Choose from {', '.join(COMMANDS)}.")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> NoReturn:
        # Caught here, because click would turn Ctrl-C and a closed pipe into exit 1.
        try:
            code = super().invoke(ctx)
            if _lost_interrupt.is_set():
                time.sleep(1)  # It is on its way.
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, Exception) as error:
            code = _report(error)
        finally:
            output.show_status("")
        if code == exits.OUT_OF_TIME and (rules := ctx.meta.get("rules")):
            output.note(f"Note: if a rule of {' or '.join(rules)} never ends, no limit will do.")
        ctx.exit(code or exits.DONE)


@click.group(
    "fathom-asp",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nExample:\n  fathom-asp explain puzzle.txt\n\n"
    "Exit codes: 0 done; 1 no solution, several, stuck or a wrong mark; 2 bad input; "
    "3 out of time. `fathom-asp COMMAND --help` tells more.",
)
@click.version_option(package_name="fathom-asp", message="fathom-asp %(version)s")
def cli() -> None:
    """Explain, solve and set Solitaire Battleships puzzles."""


def _report(error: BaseException) -> int:
    """Tell the user why the command ended early, and choose the exit code."""
    if isinstance(error, BrokenPipeError):
        return exits.CLOSED_PIPE
    if not isinstance(error, Exception) or isinstance(error, click.Abort):
        output.note("Interrupted.")
        return exits.INTERRUPTED
    failure = as_failure(error)
    output.complain(failure)
    return exits.FOR_STATUS[failure_status(failure)]


def _put_off_first_collection() -> None:
    """Spare start-up its garbage collections, which find nothing.

    Later ones must run as usual: a few small objects in a cycle can hold a whole ground program.
    """
    usual = gc.get_threshold()

    def restore(_phase: str, _details: object) -> None:
        gc.set_threshold(*usual)
        gc.callbacks.remove(restore)

    gc.callbacks.append(restore)
    gc.set_threshold(60_000)


def _treat_termination_as_ctrl_c() -> None:
    """Let `kill` and a closed terminal unwind the command, so that what it has made is kept."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def _on_lost_exception(lost: Any) -> None:
    """Python drops an exception that is raised in a finalizer. A Ctrl-C is sent again."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        # From another thread, so that it comes once the finalizer is over.
        threading.Timer(_RESEND_SECONDS, _thread.interrupt_main).start()
        _lost_interrupt.set()
    else:
        sys.__unraisablehook__(lost)


def main() -> NoReturn:
    """Run the command line and end the process."""
    _put_off_first_collection()
    # Reading a picture loads NumPy, whose idle threads would cost more than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _treat_termination_as_ctrl_c()
    sys.unraisablehook = _on_lost_exception
    output.prepare_streams()
    try:
        cli.main(prog_name="fathom-asp")
    except SystemExit as ending:
        code = ending.code if isinstance(ending.code, int) else exits.ERROR
    except (KeyboardInterrupt, OSError) as error:
        code = _report(error)
    # An orderly shutdown would try the failed write again, or pull clingo's memory from under a
    # thread of the server's that is still using it.
    if not output.flush_streams() or threading.active_count() > 1:
        os._exit(code)
    gc.freeze()  # Spares the collections at shutdown.
    sys.exit(code)
