"""The collection runner: order, lost workers, bounded reading and Ctrl-C."""

import itertools
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from fathom_asp.cli import output, progress, windows, workers
from fathom_asp.cli.collection import in_order
from fathom_asp.model.errors import FathomError
from tests.cli.running import HARBOUR, as_jsonl, fathom, json_lines
from tests.cli.test_solve import ENDLESS, UNIQUE
from tests.strategies import random_puzzle


@pytest.fixture(params=sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def method(request, monkeypatch):
    monkeypatch.setattr(workers, "_start_method", lambda: request.param)
    return request.param


def started(method, *arguments, before=""):
    """The command in a process group of its own, with workers that start by this method."""
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"from fathom_asp.cli import main, workers; workers._start_method = lambda: {method!r}\n"
        f"{before}\nmain.main()"
    )
    return subprocess.Popen(
        [sys.executable, "-c", script, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def eventful(item):
    """The worker's process ID, after whatever the item asks for."""
    if item == "die":
        os._exit(7)
    if item == "raise":
        raise ZeroDivisionError
    if item == "dawdle":
        time.sleep(0.7)
    return os.getpid()


def test_a_dying_worker_or_a_fault_costs_one_item(method):
    items = ["dawdle", "die", "work", "raise", "work"]
    order, outcomes = zip(*in_order(eventful, items, 2, census=()), strict=True)
    assert list(order) == items
    assert [isinstance(each, FathomError) for each in outcomes] == [False, True, False, True, False]
    assert "died (exit code 7)" in str(outcomes[1])
    assert "ZeroDivisionError" in str(outcomes[3])
    assert multiprocessing.active_children() == []


def test_reading_stays_a_bounded_way_ahead_of_a_slow_item(method):
    numbers = itertools.count()
    items = itertools.chain(["dawdle"], numbers)
    with closing(in_order(eventful, items, 2, census=())) as outcomes:
        assert next(outcomes)[0] == "dawdle"
    assert next(numbers) <= 502
    assert multiprocessing.active_children() == []


def test_the_output_is_the_same_for_any_jobs_and_any_company():
    puzzles = [random_puzzle(random.Random(seed), sides=(6, 6)) for seed in range(40)]
    one = fathom("solve", "-", "--json", stdin=as_jsonl(*puzzles))
    three = fathom("solve", "-", "--json", "--jobs", 3, stdin=as_jsonl(*puzzles[::-1]))
    assert one.stdout.splitlines() == three.stdout.splitlines()[::-1]
    assert {line["status"] for line in json_lines(one.stdout)} == {"unique", "multiple"}


def test_the_bar_shows_the_share_done(monkeypatch):
    shown = []
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_COUNTING_SECONDS", 60)
    monkeypatch.setattr(output, "can_show_status", lambda: True)
    monkeypatch.setattr(output, "show_status", shown.append)
    bar = progress.Progress(range(6))
    bar.done = 2
    bar.draw()
    assert shown[0].startswith(f"[{'#' * 10}{'-' * 20}] 2/6")


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_stops_the_workers_and_keeps_what_was_written(tmp_path, method):
    path = tmp_path / "slow.jsonl"
    path.write_text(as_jsonl(UNIQUE, ENDLESS, ENDLESS))
    with started(method, "solve", path, "--json", "--count", "--jobs", 2) as process:
        first = process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        # The pipes close only when the workers, which share them, have ended too.
        rest, errors = process.communicate(timeout=30)
    assert [line["id"] for line in json_lines(first + rest)] == ["one"]
    assert (process.returncode, errors) == (130, "Interrupted.\n")


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_a_worker_is_deaf_to_ctrl_c_from_its_birth(method):
    pester = """
import os, time
start = workers.Workers._start
def pestered(self):
    line = start(self)
    for _ in range(30):
        os.kill(self._processes[line].pid, signal.SIGINT)
        time.sleep(0.01)
    return line
workers.Workers._start = pestered"""
    with started(method, "solve", HARBOUR, HARBOUR, before=pester) as process:
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (0, "")


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_termination_keeps_the_puzzles_made(tmp_path, send):
    path = tmp_path / "made.jsonl"
    options = ["--size", "6x6", "--level", "basic", "--count", 5000, "-o", path]
    with started("fork", "generate", *options) as process:
        assert process.stderr.readline().startswith("Made 1 ")
        getattr(os, send)(process.pid, signal.SIGTERM)
        _, errors = process.communicate(timeout=30)
    assert process.returncode == 130 and "Traceback" not in errors
    assert list(tmp_path.iterdir()) == [path] and json_lines(path.read_text())


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    monkeypatch.setattr(windows, "HERE", True)
    pool = workers.Workers(eventful, 100)
    pool._busy = dict.fromkeys(range(62))
    assert not pool.has_room
