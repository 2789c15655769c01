"""Hints that take much telling."""

from dataclasses import replace

from fathom_asp import Aide, read
from tests.data import PUZZLES

MAELSTROM = read(PUZZLES / "12-maelstrom.txt")
TOP = ("~~~~~~^~~~", "~~~~~~#~~~")


def hint_at(*rows):
    return Aide(replace(MAELSTROM, marks=TOP + rows)).hint()


def test_cells_that_need_the_same_places_ruled_out_come_in_one_hint():
    upper = ("~~.~.~#~..", "^~~~.~v~..", "v~o~~~~~~~", "~~~~..~...")
    hint = hint_at(*upper, "~~.~......", "...~......", "...~......", "~~.~......")
    assert {(3, 9), (4, 9)} <= {*hint.water}


def test_a_step_that_is_too_long_loses_its_corners_and_keeps_its_argument(monkeypatch):
    monkeypatch.setattr("fathom_asp.proofs.narration.MOST_WORDS", 57)
    upper = ("~~.~.~#~~.", "^~~~.~v~~.", "v~o~~~~~~~", "~~~~*~~.~.")
    [step] = hint_at(*upper, "~~.~.~~.~.", "...~.....~", "...~.....~", "~~.~..~...").steps
    assert (8, 6) in step.water and "r8c6" not in step.text
    assert "the last three submarines" in step.text and len(step.text.split()) <= 57
