"""`fathom-asp serve`."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress

import click

from fathom_asp.cli import exits, options, output
from fathom_asp.cli.games import level_option, open_game, saved_path
from fathom_asp.cli.inputs import Inputs, puzzle_inputs
from fathom_asp.engine.rulebook import Rulebook


@click.command(
    "serve", epilog=options.examples("serve", "serve puzzle.txt --level off --port 8000")
)
@puzzle_inputs(required=False, as_games=True)
@level_option
@options.rulebook
@options.number(
    "--port",
    least=0,
    most=65535,
    help="Listen on this port of 127.0.0.1 (default 8642, or a free one if that is taken).",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.time_limit
def command(
    inputs: Inputs,
    level: str | None,
    rulebook: Rulebook,
    port: int | None,
    no_browser: bool,
    time_limit: float,
) -> int:
    """Solve with the aide in your browser. The page is served to this machine alone.

    INPUT, a puzzle or a saved game, is what the page opens with.
    """
    from fathom_asp.web.app import create_app
    from fathom_asp.web.running import HOST, listening

    opening = open_game(inputs, level, time_limit).to_json() if inputs.arguments else None
    resumed = bool(opening and saved_path(inputs))
    server = listening(
        create_app(opening, level, time_limit, resumed=resumed, rulebook=rulebook), port
    )
    address = f"http://{HOST}:{server.port}/"
    output.say(f"The aide is at {address} (Ctrl-C stops it)")
    if not no_browser and sys.stdout.isatty() and _has_desktop():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.serve_forever()
    return exits.DONE


def _has_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, displays))
