"""Programs that run in a helper process."""

import os
import subprocess
import sys
from itertools import count

import pytest

from fathom_asp import OutOfTime
from fathom_asp.engine import helper
from fathom_asp.engine.solver import Program, grounded
from fathom_asp.model.deadline import Deadline
from tests.cli.running import HARBOUR

ENDLESS = "p :- N = 1..2000000000, N*N = 2."


def apart(text, deadline=None):
    return grounded(Program, deadline or Deadline(), text, ["0"], apart=True)


def test_a_grounding_is_stopped_at_the_deadline_and_nothing_is_left_running():
    helper.dismiss_idle()
    process = apart("p.")._helper._process
    with pytest.raises(OutOfTime):
        apart(ENDLESS, Deadline(0.1))
    assert process.poll() is not None


def test_a_helper_is_used_again_until_it_has_worked_its_time(monkeypatch):
    helper.dismiss_idle()
    first = apart("p.")._helper
    second = apart("q.")._helper
    assert first is second
    monkeypatch.setattr(helper, "_LIFE_SECONDS", 0)
    first = apart("p.")._helper
    assert not first.usable and apart("q.").model(()) == ["q"]


def test_the_time_out_of_a_host_is_not_taken_for_a_crash():
    class Ringing(Deadline):
        @property
        def passed(self):
            if next(looks):  # The first look is before the call.
                raise TimeoutError("the host's own")
            return False

    looks = count()
    with pytest.raises(TimeoutError, match="the host's own"):
        apart(ENDLESS, Ringing())


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_a_signal_to_the_callers_group_does_not_reach_a_helper():
    program = apart("p.")
    assert os.getpgid(program._helper._process.pid) != os.getpgrp()


def test_a_program_outlives_its_helper():
    program = apart("p.")
    program._helper.end()
    assert program.model(()) == ["p"]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_crash_is_an_error_with_a_cause():
    class Killing(Deadline):
        @property
        def passed(self):
            if victims and (process := victims.pop()):
                process.kill()
            return False

    helper.dismiss_idle()
    victims = []
    program = apart("{ p(1..60) }.", Killing())
    with pytest.raises(helper.SolverDied, match="crashed"):
        victims += [program._helper._process, None]  # The first look is before the call.
        program.search((), 1, True)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_ctrl_c_that_lands_in_a_finalizer_still_ends_the_command():
    program = """
import clingo, signal
from fathom_asp.cli.main import main
free = clingo.Control.__del__
def interrupted(control):
    clingo.Control.__del__ = free
    signal.default_int_handler(signal.SIGINT, None)
clingo.Control.__del__ = interrupted
signal.signal(signal.SIGINT, signal.default_int_handler)
main()"""
    command = [sys.executable, "-c", program, "solve", HARBOUR]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")


def test_a_helper_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit")
    helper.dismiss_idle()
    monkeypatch.setattr(sys, "path", ["", *sys.path])
    monkeypatch.chdir(tmp_path)
    assert apart("p.").model(()) == ["p"]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_ground_rules_that_do_not_fit_on_the_disk_are_not_used():
    program = """
import resource
from fathom_asp.cli.main import main
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
main()
"""
    hard = os.path.join(os.path.dirname(HARBOUR), "10-crosscurrent.txt")
    command = [sys.executable, "-B", "-c", program, "explain", hard]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "cannot write to the temporary folder" in done.stderr
