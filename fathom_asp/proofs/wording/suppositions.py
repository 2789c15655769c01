"""The wording of level `cases`."""

from collections.abc import Sequence

from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Fact
from fathom_asp.model.puzzle import MIDDLE
from fathom_asp.proofs.wording.placement import homes_of
from fathom_asp.proofs.wording.scene import Scene, a_ship, number

SUPPOSITIONS = {
    "cell-trial": "Cell trial",
    "ship-trial": "Ship trial",
    "every-case-agrees": "Every case agrees",
    "nested-trial": "Nested trial",
}

_MOST_LISTED = 8


def suppose(scene: Scene, supposition: Fact) -> str:
    subject = supposition.subject
    scene.note(subject)
    if isinstance(subject, Berth):
        return f"Suppose {_ship(scene, subject)} is at {subject}, with water around it."
    if supposition.kind == "ship" and (middle := _undecided_middle(scene, subject)):
        way = "across" if middle.row == subject.row else "up and down"
        return f"Suppose the middle at {middle} runs {way}, so that {subject} is ship."
    return f"Suppose {subject} is {supposition.kind}."


def _ship(scene: Scene, berth: Berth) -> str:
    only = scene.puzzle.fleet.count(berth.length) == 1
    return f"the {ship_name(berth.length)}" if only else a_ship(berth.length)


def _undecided_middle(scene: Scene, cell: Cell) -> Cell | None:
    for given, piece in scene.puzzle.givens().items():
        if piece == MIDDLE and abs(given.row - cell.row) + abs(given.col - cell.col) == 1:
            return given
    return None


def opening(scene: Scene, suppositions: Sequence[Fact]) -> str:
    """The question that the cases answer."""
    subject = suppositions[0].subject
    if isinstance(subject, Cell):
        if len(suppositions) > 1:
            return f"{subject} is either ship or water."
        return f"Can {subject} be {suppositions[0].kind}?"
    if len(homes := scene.berths_for(subject.length)) <= _MOST_LISTED:
        return homes_of(scene, subject.length, homes)
    scene.noted.clear()
    scene.passed_over.clear()
    places = listed((supposition.subject for supposition in suppositions), "or")
    return f"Can {_ship(scene, subject)} lie at {places}?"


def closing(scene: Scene, cases: int, agreed: bool) -> str:
    if agreed:
        return f"{'Either way' if cases == 2 else f'In all {number(cases)} cases'} {scene.outcome}."
    return f"So {scene.outcome}."
