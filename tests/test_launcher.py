"""run.py installs once, and mends an installation that was cut short."""

import subprocess

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """The modules that are run, in an environment that has a Python and nothing else."""
    python, started = tmp_path / "bin" / "python", []
    python.parent.mkdir()
    python.touch()
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", python)
    monkeypatch.setattr(subprocess, "call", lambda words, **_: started.append(words[2]))
    return started


def test_an_environment_without_pip_is_mended_and_installed_into_once(commands):
    run.set_up("")
    run.set_up("")
    assert commands == ["ensurepip", "pip", "compileall"]


def test_a_failed_installation_is_tried_again(commands, monkeypatch):
    run.PYTHON.with_name("pip").touch()
    with monkeypatch.context() as failing, pytest.raises(SystemExit, match="installation failed"):
        failing.setattr(subprocess, "call", lambda *_, **__: 1)
        run.set_up("")
    run.set_up("")
    assert commands == ["pip", "compileall"]
