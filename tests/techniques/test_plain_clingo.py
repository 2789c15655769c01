"""rules/propagate.lp, run as a user would run it."""

import json
import re
import subprocess
import sys

import pytest

from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.engine.terms import position_text
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Frame, facts_of
from fathom_asp.study.examples import example_of
from tests.data import RULES
from tests.techniques.soundness import all_offers


def answer(board):
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "clingo",
            RULES / "propagate.lp",
            "-",
            "0",
            "--outf=2",
            "--warn=no-file-included",
        ],
        input=puzzle_facts(board.frame.puzzle) + position_text(board),
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    [witness] = json.loads(done.stdout)["Call"][0]["Witnesses"]
    return witness["Value"]


def start(key):
    return Frame(example_of(standard_rulebook()[key]).puzzle).start


@pytest.mark.parametrize("key", ["line-fillings", "corners", "narrow-line"])
def test_it_offers_what_the_tiers_do(key):
    board = start(key)
    board = board.marked(Marks(struck=frozenset(board.all_berths()[:1])))
    shown = [re.fullmatch(r"offer\(\w+\(.*?\)\),([a-z_]+)\b.*", atom)[1] for atom in answer(board)]
    offers = [d.technique.key for d in all_offers(board) for _ in facts_of(d.marks)]
    assert key in offers
    assert sorted(name.replace("_", "-") for name in shown) == sorted(offers)


def test_it_names_a_contradiction():
    assert "offer(impossible,line_over(row(1)))" in answer(start("line-over"))
