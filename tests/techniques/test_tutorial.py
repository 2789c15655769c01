"""docs/tutorial.md, followed to the letter."""

import re
import shlex
from functools import partial
from pathlib import Path

from click.testing import CliRunner

from fathom_asp.cli.main import cli
from fathom_asp.study.hunting import hunt

TUTORIAL = (Path(__file__).resolve().parents[2] / "docs" / "tutorial.md").read_text("utf-8")
FILES = dict(re.findall(r"as `([\w.]+)`[^`]*```\w+\n(.*?)```", TUTORIAL, re.DOTALL))


def test_each_command_prints_what_the_tutorial_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("fathom_asp.cli.techniques.hunt", partial(hunt, count=60))
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    commands = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)+)", TUTORIAL, re.MULTILINE)
    assert len(commands) == TUTORIAL.count("\n$ ") > 5
    for command, quoted in commands:
        printed = ""
        for part in command.split(" | "):
            printed = CliRunner().invoke(cli, shlex.split(part)[1:], input=printed).stdout
        assert quoted.rstrip() in printed, command
