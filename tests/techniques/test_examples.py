"""Each technique on the position that the manual draws for it, and on a near miss."""

import random
import re
from dataclasses import replace

import pytest

from fathom_asp.engine.solver import rule_text
from fathom_asp.engine.tiers import TIERS
from fathom_asp.proofs.wording import TECHNIQUES
from fathom_asp.proofs.wording.suppositions import SUPPOSITIONS
from tests.techniques.examples import EXAMPLES, PAGE, read_picture
from tests.techniques.soundness import (
    Truth,
    check_position,
    check_premises,
    new_tiers,
    revealed,
    told,
)

# One change to each example, after which its conclusion is false in some solution.
NEAR_MISSES = {
    "given-piece": "r2c2 = *",
    "corners": "r2c2 = .",
    "full-line": "r1c3 = .",
    "finished-ship": "fleet = 3 1",
    "blocked-middle": "r1c2 = *",
    "exact-fit": "r1c4 = .",
    "too-long": "fleet = 4 2 1",
    "must-grow": "fleet = 2 2 1 1",
    "only-berths": "r1c4 = .",
    "no-room": "fleet = 2 1",
    "middle-by-tally": "row 2 = 3",
    "fleet-total": "fleet = 2 1 1",
    "crowded-neighbour": "row 2 = 2",
    "overlap": "r3c1 = .",
    "whose-piece": "fleet = 2",
    "common-water": "r3c3 = .",
    "last-gap": "fleet = 3 2 2",
    "last-submarine": "fleet = 2 1 1",
    "starving-berth": "row 1 = 1",
    "stranding-berth": "r2c1 = .",
    "submarine-census": "r2c1 = .",
    "joint-placement": "fleet = 3",
    "line-fillings": "fleet = 3 2 1",
    "big-ship-homes": "fleet = 3 2",
    "draining-berth": "column 1 = 2",
    "compatible-sets": "r2c4 = .",
    "virtual-ships": "fleet = 4 2",
    "filling-effects": "column 2 = ?",
    "cross-count": "row 1 = 2",
    "length-budget": "fleet = 3 3 2 2 1",
    "rationed-line": "r1c5 = .",
    "line-quota": "r3c5 = .",
    "five-and-one": "r1c7 = .",
    "two-line-band": "r1c6 = .",
    "block-packing": "r3c3 = .",
    "line-over": "row 1 = 2",
    "line-short": "r1c2 = .",
    "ships-touch": "r2c2 = .",
    "broken-piece": "r1c1 = ^",
    "broken-middle": "r1c3 = .",
    "ship-and-water": "r1c1 = *",
    "too-many": "fleet = 2 1 1",
    "too-few-berths": "r2c3 = .",
    "no-owner": "fleet = 3 1",
    "too-many-submarines": "r2c1 = .",
    "too-few-homes": "fleet = 3 2",
    "no-filling": "r2c1 = .",
}

# Positions that tempt a player into the false conclusion that is drawn.
SHORTCUTS = {
    "a need is one ship": """
        fleet: 4 2 2
        . . . . .  4   =>   . . * . .
        ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
        . . . . .  ?        . . . . .
        ? ? ? ? ?""",
    "a cell with one open side goes on": """
        fleet: 2 1
        * . .  ?   =>   * * .
        ~ ~ .  ?        ~ ~ .
        . . .  ?        . . .
        ? ? ?""",
    "a run stops short of a length that is used up": """
        fleet: 3 2 1
        * . . .  ?   =>   * ~ . .
        ~ ~ ~ .  ?        ~ ~ ~ .
        < > ~ .  ?        < > ~ .
        ~ ~ ~ .  ?        ~ ~ ~ .
        . . . .  ?        . . . .
        ? ? ? ?""",
    "a short gap is water": """
        fleet: 3
        . . .  ?        . . .
        ~ . ~  ?   =>   ~ ~ ~
        . . .  ?        . . .
        ? ? ?""",
    "a row and a column want different submarines": """
        fleet: 1 1
        . ~ .  1        . ~ .
        ~ ~ ~  ?   =>   ~ ~ ~
        . ~ .  ?        . ~ ~
        1 ? ?""",
    "5 and 1 must cross within 8 places": """
        fleet: 4 1 1
        . . . . . . . .  5
        . . . . . . . .  1
        ? ? ? ? ? ? ? ?
        struck: r2c8""",
}


def reasons(tier):
    """The keys of the techniques that a tier's rules deduce by."""
    text = "\n".join(map(rule_text, tier.files))
    names = re.findall(r"^deduce\((?:\w+|\w+\(.*?\)),([a-z_]+)[()].*:-", text, re.MULTILINE)
    return {name.replace("_", "-") for name in names}


TIER_OF = {key: number for number, tier in enumerate(TIERS) for key in reasons(tier)}


def offered_by(key, truth, tiers, position):
    offered = check_position(truth, tiers, TIER_OF[key], position)
    return [deduction for deduction in offered if deduction.technique == key]


def concludes(deductions, conclusion):
    return bool(deductions) and conclusion <= {fact for d in deductions for fact in d.facts}


def test_every_technique_has_rules_wording_a_picture_and_a_near_miss():
    assert set(TECHNIQUES) == set(TIER_OF) == set(EXAMPLES) == set(NEAR_MISSES)


@pytest.mark.parametrize("key", TECHNIQUES)
def test_the_manual_gives_its_name_and_level(key):
    technique, example = TECHNIQUES[key], EXAMPLES[key]
    assert TIERS[TIER_OF[key]].level == technique.level
    if technique.contradiction:
        assert (example.level, example.conclusion) == ("Contradictions", set())
    else:
        assert (example.name, example.level) == (technique.name, technique.level)
        assert example.conclusion


def test_the_manual_lists_the_arguments_by_cases():
    listed = re.findall(r"^\| ([\w ]+) \| `([a-z-]+)` \|", PAGE, re.MULTILINE)
    assert {key: name for name, key in listed} == SUPPOSITIONS


@pytest.mark.parametrize("key", TECHNIQUES)
def test_it_fires_and_holds_in_every_solution(key):
    _, _, position, conclusion = EXAMPLES[key]
    # Only the shaped pieces stay givens, so the rules must ask for each other cell that they use.
    grid = [re.sub("[~*]", ".", row) for row in position.puzzle.grid]
    puzzle = replace(position.puzzle, grid=grid)
    truth, tiers = Truth(puzzle, limit=None), new_tiers(puzzle, traceable=True)
    tiers.settle(position.facts)

    deductions = offered_by(key, truth, tiers, position.facts)
    assert concludes(deductions, conclusion)
    assert truth.count(position.facts) > 1 or TECHNIQUES[key].contradiction
    for deduction in deductions:
        check_premises(truth, deduction, position.facts)
    step = told(deductions[0], position.facts, tiers)
    assert step.technique == ("contradiction" if TECHNIQUES[key].contradiction else key)
    assert step.text.endswith(".")

    # The same grounding stays sound with a fact missing, and in positions of other solutions.
    for fact in position.facts:
        offered_by(key, truth, tiers, position.facts - {fact})
    rng = random.Random(key)
    for solution in rng.sample(truth.grids, min(10, len(truth.grids))):
        offered_by(key, truth, tiers, revealed(rng, puzzle, solution, rng.random()))


@pytest.mark.parametrize("key", TECHNIQUES)
def test_it_holds_back_on_a_near_miss(key):
    _, _, position, conclusion = EXAMPLES[key]
    position = position.changed(NEAR_MISSES[key])
    truth, tiers = Truth(position.puzzle), new_tiers(position.puzzle)
    tiers.settle(position.facts)
    assert not truth.follows(conclusion, position.facts)
    assert not concludes(offered_by(key, truth, tiers, position.facts), conclusion)


@pytest.mark.parametrize("shortcut", SHORTCUTS)
def test_no_technique_takes_an_unsound_shortcut(shortcut):
    position, conclusion = read_picture(SHORTCUTS[shortcut])
    [tempting] = conclusion
    truth, tiers = Truth(position.puzzle), new_tiers(position.puzzle)
    tiers.settle(position.facts)
    assert not truth.follows(conclusion, position.facts)
    for number in range(len(TIERS)):
        offered = check_position(truth, tiers, number, position.facts)
        assert all(tempting not in deduction.facts for deduction in offered)


def text_of(key, position):
    tiers = new_tiers(position.puzzle, traceable=True)
    tiers.settle(position.facts)
    deduction = offered_by(key, Truth(position.puzzle, limit=None), tiers, position.facts)[0]
    return told(deduction, position.facts, tiers).text


def test_last_gap_says_what_is_wrong_with_each_gap():
    text = text_of("last-gap", EXAMPLES["last-gap"].position)
    assert "at r1c1 or r1c5 it would leave a run longer than any ship left" in text
    assert "at r1c3 it would leave two destroyers, more than are left" in text
