"""A program written against the last release keeps working.

released.json is what tests/surface.py printed there, with its technique keys and the phrases and
reasons that a rule file could name. The routes and the saved games are held in tests/web.
"""

import json
from pathlib import Path

import pytest

from fathom_asp import load_rulebook
from fathom_asp.engine.rulebook import by_cases
from fathom_asp.proofs.reasons.kinds import KINDS
from fathom_asp.proofs.reasons.reason import PHRASES
from fathom_asp.setter.techniques import technique_level
from tests import surface

RELEASED = json.loads((Path(__file__).parent / "released.json").read_text(encoding="utf-8"))


def still_callable(old, new):
    """Old arguments keep their names, places and defaults, and new ones are optional."""
    by_name = {own[0]: own for own in new}
    placed = [[own[0] for own in some if own[1] != "KEYWORD_ONLY"] for some in (old, new)]
    kept = all(own[0] in by_name and own[2:] in ([], by_name[own[0]][2:]) for own in old)
    added = (own for own in new if own[0] not in {name for name, *_ in old})
    return kept and placed[0] == placed[1][: len(placed[0])] and all(own[2:] for own in added)


def test_names_and_signatures():
    library = surface.library()
    for name, members in RELEASED["library"].items():
        for member, old in members.items():
            new = library[name][member]
            assert old is None or still_callable(old, new), (name, member, old, new)


@pytest.mark.parametrize(("part", "now"), [("flags", surface.flags), ("json", surface.json_keys)])
def test_flags_and_json_keys(part, now):
    offered = now()
    for command, old in RELEASED[part].items():
        assert set(old) - set(offered[command]) == set(), command


def test_technique_keys():
    for key in (key for key in RELEASED["techniques"] if not by_cases(key)):
        assert len(load_rulebook(without=key)) == len(load_rulebook()) - 1, key
    assert {key: technique_level(key) for key in RELEASED["drills"]} == RELEASED["drills"]


def test_the_words_of_a_declaration():
    assert set(RELEASED["reasons"]) <= KINDS.keys() and set(RELEASED["phrases"]) <= PHRASES
