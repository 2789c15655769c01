"""What every command shares: help, picking a puzzle, and output that cannot be written."""

import errno
import os
import subprocess
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from fathom_asp.cli import output, windows
from fathom_asp.cli.inputs import Inputs
from fathom_asp.cli.main import COMMANDS, cli
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle
from tests.cli.running import COMMAND, HARBOUR, as_jsonl, fathom


def named(name):
    return Puzzle([1], [1], [1], ["."], id=name)


@pytest.fixture
def collection(tmp_path):
    path = tmp_path / "collection.jsonl"
    path.write_text(as_jsonl(named("3"), named("b")) + "{oops\n" + as_jsonl(named("d")))
    return str(path)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_with_an_example(name):
    done = CliRunner().invoke(cli, [name, "--help"])
    assert done.exit_code == 0
    assert f"fathom-asp {name}" in done.stdout.partition("Example")[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["slove"], "Did you mean 'solve'?"),
        (["solve"], "Missing argument"),
        (["solve", "nowhere.txt"], "nowhere.txt: no such file"),
        (["solve", HARBOUR, "--time-limit", "nan"], "give a number of seconds"),
        (["solve", HARBOUR, "--jobs", "0"], "--jobs"),
        (["solve", HARBOUR, "--fleet", "many"], "fleet"),
        (["solve", HARBOUR, "--nth", "2"], "there is no puzzle 2: the input holds 1"),
        (["solve", HARBOUR, "--id", "x"], "no puzzle has the ID 'x'"),
        (["solve", HARBOUR, "--id", "x", "--nth", "1"], "not both"),
    ],
)
def test_bad_usage_is_exit_2_with_the_cause(arguments, message):
    done = CliRunner().invoke(cli, list(map(str, arguments)))
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_puzzle_is_picked_by_id_or_by_position(collection):
    assert Inputs([collection], id="d").one().id == "d"
    assert Inputs([collection], id="3").one().id == "3"
    assert Inputs([collection], nth=2).one().id == "b"
    assert Inputs([collection, str(HARBOUR)], nth=5).one().title == "Harbour"
    with pytest.raises(InputError, match="line 3"):
        Inputs([collection], nth=3).one()
    with pytest.raises(InputError, match=r"(?s)several puzzles.*--nth"):
        Inputs([collection]).one()


def test_a_nameless_puzzle_is_placed_within_its_own_input(collection):
    last = list(Inputs([collection, str(HARBOUR)]).entries())[-1]
    assert (last.position, last.place) == (5, f"{HARBOUR}, puzzle 1")


def test_an_id_cannot_steer_the_terminal():
    lines = as_jsonl(named("\x1b[2J"), named("⚓"))
    done = fathom("solve", "-", stdin=lines, PYTHONIOENCODING="ascii")
    assert "== \\x1b[2J ==" in done.stdout and "== \\u2693 ==" in done.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
@pytest.mark.parametrize("command", [["solve"], ["convert", "--to", "json"]])
def test_a_closed_pipe_ends_the_command_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, *command, HARBOUR, HARBOUR], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_reported_once():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "solve", HARBOUR], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr.startswith(b"Error: cannot write the output")
    assert done.stderr.count(b"\n") == 1


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_is_declined(no_colour, coloured):
    ours, theirs = pytest.importorskip("pty").openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_colour}
    subprocess.run([*COMMAND, "solve", HARBOUR], stdout=theirs, env=environment, check=True)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[" in shown) == coloured


def test_windows_has_its_own_word_for_a_closed_pipe(monkeypatch):
    monkeypatch.setattr(windows, "HERE", True)
    monkeypatch.setattr("sys.stdout", Mock(**{"write.side_effect": OSError(errno.EINVAL, "")}))
    with pytest.raises(BrokenPipeError):
        output.say("text")


@pytest.mark.parametrize("obeys", [True, False])
def test_windows_gets_colour_only_if_its_console_obeys(monkeypatch, obeys):
    kernel = Mock(**{"GetStdHandle.return_value": 7, "SetConsoleMode.return_value": obeys})
    monkeypatch.setattr(windows, "HERE", True)
    monkeypatch.setattr(windows, "_kernel", lambda: kernel)
    monkeypatch.setattr("sys.stdout", Mock(encoding="utf-8"))
    monkeypatch.setenv("TERM", "")
    monkeypatch.setenv("NO_COLOR", "")
    assert output.terminal_style().colour == obeys


def test_a_picture_is_read_only_once(tmp_path, monkeypatch):
    (path := tmp_path / "book.pdf").write_bytes(b"%PDF-")
    read = Mock(side_effect=lambda *_, **__: iter(map(named, "abc")))
    monkeypatch.setattr("fathom_asp.cli.inputs.read_entries", read)
    inputs = Inputs([str(path)])
    for _ in range(3):
        assert [entry.id for entry in inputs.entries()] == ["a", "b", "c"]
    assert read.call_count == 1
