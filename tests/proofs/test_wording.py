"""No decision depends on how a sentence is worded."""

from dataclasses import replace

import pytest

from fathom_asp import explain, read, verify
from fathom_asp.engine.rulebook import Rulebook, _built_in
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.reasons.reason import Direct
from fathom_asp.proofs.reasons.trials import Trial
from tests.data import PUZZLES
from tests.proofs.samples import crowded

NONSENSE = "Twas brillig"


def families(kind):
    return [kind, *(own for child in kind.__subclasses__() for own in families(child))]


def talk_nonsense(monkeypatch):
    """Every sentence of the rules and of the reasons. Returns the rulebook."""
    words = dict.fromkeys(("says", "reads", "description"), NONSENSE)
    files = [
        file._replace(techniques=tuple(replace(t, **words) for t in file.techniques))
        for file in _built_in()
    ]
    monkeypatch.setattr("fathom_asp.engine.rulebook._built_in", lambda: files)
    for kind in families(Direct):
        for method in ("template", "sentence"):
            monkeypatch.setattr(kind, method, lambda *_: NONSENSE)
    for method in ("conclusion", "_where"):
        monkeypatch.setattr(Trial, method, lambda *_: NONSENSE)
    monkeypatch.setattr(Trial, "_supposition", lambda *_: (NONSENSE, NONSENSE))
    return Rulebook()


def without_words(value):
    if isinstance(value, dict):
        prose = ("text", "conclusion")
        return {key: without_words(part) for key, part in value.items() if key not in prose}
    return list(map(without_words, value)) if isinstance(value, list) else value


@pytest.mark.parametrize(
    "puzzle",
    [crowded(25), read(PUZZLES / "10-crosscurrent.txt")],
    ids=["cases", "expert"],
)
def test_nonsense_for_every_sentence_leaves_the_same_steps(monkeypatch, puzzle):
    plain = explain(puzzle)
    garbled = explain(puzzle, rulebook=talk_nonsense(monkeypatch))
    # The opening and the endgame are the narrator's own.
    argued = [step for step in walk(garbled.steps[1:]) if step.technique != "endgame"]
    assert argued and all(NONSENSE[1:] in step.text + step.conclusion for step in argued)
    steps = [without_words(own.to_json(detail=True)["steps"]) for own in (plain, garbled)]
    assert steps[0] == steps[1] and verify(garbled).status == "valid"
