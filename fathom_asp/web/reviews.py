"""A review for the page: each statement with the boards that its verdict speaks of."""

from collections.abc import Sequence

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import Puzzle, marked_cells
from fathom_asp.proofs.arguments.results import Judgement, Review
from fathom_asp.proofs.explanation import Step
from fathom_asp.rendering.look import MARKED, PENCILLED, SUPPOSED
from fathom_asp.rendering.reviews import commentary, false_cells, summary
from fathom_asp.web.frames import Film, Json, picture

_MOST_LIT = 12


def review_json(puzzle: Puzzle, review: Review) -> Json:
    statements, certain = [], puzzle.grid
    scopes: list[dict[Cell, str]] = [{}]  # The origins of the cells that were stated.
    for own in review.statements:
        certain = certain if own.depth else own.board
        del scopes[own.depth + 1 :]
        pencil = dict(marked_cells(own.board)).keys() - dict(marked_cells(certain))
        statements.append(
            _statement(puzzle, review, own, dict.fromkeys(pencil, PENCILLED) | scopes[-1])
        )
        cells = [Cell(*pair) for key in ("ship", "water") for pair in own.says.get(key, ())]
        if own.verdict == "supposed":
            scopes.append(dict.fromkeys(cells, SUPPOSED) | scopes[-1])
        elif own.verdict in ("follows", "leap") and not own.depth:
            scopes[0] |= dict.fromkeys(cells, MARKED)
    end = picture(puzzle, review.grid, scopes[0])
    return {
        "status": review.status,
        "statements": statements,
        "summary": summary(review),
        "end": end,
    }


def _statement(puzzle: Puzzle, review: Review, own: Judgement, origins: dict[Cell, str]) -> Json:
    def frames(steps: Sequence[Step]) -> list[Json]:
        return (
            Film(puzzle, steps[0].board, origins).frames(steps, min(own.depth, 1)) if steps else []
        )

    says, blamed = own.says, {"blamed": false_cells(own) if own.solution else ()}
    lights = {
        "ship": says.get("ship", ()),
        "water": says.get("water", ()),
        "struck": says.get("struck", ())[:_MOST_LIT],
        "evidence": {"berths": [berth for berths in says.get("one_of", ()) for berth in berths]},
    }
    return {
        **{key: getattr(own, key) for key in ("line", "depth", "text", "because", "verdict")},
        "commentary": commentary(review, own),
        "board": picture(puzzle, own.board, origins) | lights | blamed,
        "frames": frames(own.steps),
        "easier": frames(own.easier),
        "solution": own.solution and picture(puzzle, own.solution, {}) | blamed,
    }
