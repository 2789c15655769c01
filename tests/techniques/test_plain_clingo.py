"""rules/propagate.lp, run as a user would run it."""

import json
import re
import subprocess
import sys

import pytest

from fathom_asp.engine.solver import rule_text
from fathom_asp.engine.terms import stated
from fathom_asp.engine.tiers import TIERS
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.position import Fact
from fathom_asp.resources import data_dir
from tests.techniques.examples import EXAMPLES
from tests.techniques.soundness import all_offers


def answer(puzzle, known=()):
    done = subprocess.run(
        [sys.executable, "-m", "clingo", data_dir("rules") / "propagate.lp", "-", "0", "--outf=2"],
        input=puzzle_facts(puzzle) + stated("known", known),
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    [witness] = json.loads(done.stdout)["Call"][0]["Witnesses"]
    return witness["Value"]


def test_it_includes_the_files_of_every_tier():
    included = re.findall(r'#include "(.+)\.lp"', rule_text("propagate"))
    assert set(included) == {"board", *(name for tier in TIERS for name in tier.files)}


@pytest.mark.parametrize(
    ("key", "known"),
    [
        ("rationed-line", []),
        ("corners", [Fact("water", Cell(1, 1)), Fact("out", Berth(2, Line(True, 2), 1))]),
        ("two-line-band", [Fact("ship", Cell(1, 1))]),
    ],
)
def test_it_offers_what_the_tiers_do(key, known):
    position = EXAMPLES[key].position
    offers = all_offers(position.puzzle, {*position.facts, *known})
    shown = {
        re.fullmatch(r"(offer\(\w+\(.*?\)\)),([a-z_]+)\b.*", atom).groups()
        for atom in answer(position.puzzle, known)
    }
    assert key in dict(offers)
    assert shown == {
        (stated("offer", [fact]).removesuffix(")."), technique.replace("-", "_"))
        for technique, fact in offers
    }


def test_it_names_a_contradiction():
    assert "offer(impossible,line_over(row(1)))" in answer(EXAMPLES["line-over"].position.puzzle)
