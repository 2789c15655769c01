"""Run the command line as a user would."""

import json
import os
import subprocess
import sys

from click.testing import CliRunner

from fathom_asp.cli.main import cli
from tests.data import PUZZLES

COMMAND = [sys.executable, "-m", "fathom_asp"]
HARBOUR = PUZZLES / "01-harbour.txt"


def fathom(*arguments, stdin="", **environment):
    """A finished process, with its output as text. It must not have ended in a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        timeout=100,
    )
    assert "Traceback" not in done.stderr and "a fault in fathom-asp" not in done.stderr
    return done


def invoke(*arguments, stdin=""):
    """As `fathom`, but in this process, which is far quicker. It has no terminal or environment."""
    done = CliRunner().invoke(cli, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert "a fault in fathom-asp" not in done.stderr
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def as_jsonl(*puzzles):
    return "".join(json.dumps(puzzle.to_json()) + "\n" for puzzle in puzzles)
