import os
import subprocess

import pytest

from fathom_asp.model.puzzle import Puzzle
from tests.cli.running import COMMAND, HARBOUR, as_jsonl, fathom, invoke, json_lines

TITLED = Puzzle([2, 0], [1, 1], [2], ["..", ".."], id="one", title="Fjärd ⚓")
HIDDEN = Puzzle([2, None], [1, 1], [2], ["..", ".."], id="hidden")


def test_several_inputs_become_one_file(tmp_path):
    target = tmp_path / "all.jsonl"
    done = invoke("convert", HARBOUR, "-", "--to", "json", "-o", target, stdin=as_jsonl(TITLED))
    assert (done.returncode, done.stdout) == (0, "")
    titles = [line["title"] for line in json_lines(target.read_text(encoding="utf-8"))]
    assert titles == ["Harbour", "Fjärd ⚓"]
    assert list(tmp_path.iterdir()) == [target]


def test_output_is_utf8_whatever_the_terminal_takes():
    done = fathom("convert", "-", "--to", "text", stdin=as_jsonl(TITLED), PYTHONIOENCODING="ascii")
    assert "title: Fjärd ⚓" in done.stdout


def test_a_refusal_names_the_puzzle_and_leaves_the_old_file(tmp_path):
    target = tmp_path / "old.txt"
    target.write_text("old")
    done = invoke("convert", "-", "--to", "ist", "-o", target, stdin=as_jsonl(HIDDEN))
    assert done.returncode == 2
    assert "puzzle hidden: the ist format cannot express" in done.stderr
    assert target.read_text() == "old"


def test_a_bad_entry_does_not_stop_the_rest_but_is_never_overwritten(tmp_path):
    source = tmp_path / "mixed.jsonl"
    content = as_jsonl(TITLED) + "{oops\n" + as_jsonl(HIDDEN)
    source.write_text(content)
    done = invoke("convert", source, "--to", "json")
    assert [line["id"] for line in json_lines(done.stdout)] == ["one", "hidden"]
    assert done.returncode == 2 and "line 2" in done.stderr
    assert "left as it was" in invoke("convert", source, "--to", "json", "-o", source).stderr
    assert source.read_text() == content
    assert list(tmp_path.iterdir()) == [source]


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    target = tmp_path / "no-such-folder" / "out.lp"
    done = invoke("convert", HARBOUR, "--to", "lp", "-o", target)
    assert done.returncode == 2
    assert f"cannot write {target}" in done.stderr


def test_a_folder_is_not_taken_for_a_file(tmp_path):
    done = invoke("convert", HARBOUR, "--to", "lp", "-o", f"{tmp_path}/new/")
    assert done.returncode == 2 and "names a folder" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not os.path.exists("/dev/stdout"), reason="needs /dev/stdout")
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_log_that_is_appended_to_is_kept(tmp_path, name):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        subprocess.run([*COMMAND, "convert", HARBOUR, "--to", "lp", "-o", name], stdout=stream)
    assert log.read_text().startswith("earlier\n") and "size(6,6)" in log.read_text()
