"""Hand a proof to the checker, whichever way the caller has it."""

import json
from typing import Any

from fathom_asp.checker.fields import Malformed
from fathom_asp.checker.replay import Verification, check_proof
from fathom_asp.model.errors import InputError

_ADVICE = "Make a proof with explain --json --detail, or give review those options."


def verify(proof: Any) -> Verification:
    """Replay an Explanation, or the JSON of `explain --json --detail`, from its puzzle alone.

    No technique and no search is relied on. Raises InputError if the proof is malformed.
    """
    if isinstance(proof, str | bytes):
        try:
            proof = json.loads(proof)
        except (ValueError, RecursionError) as error:
            raise not_json(error) from None
    proof = proof.to_json(detail=True) if hasattr(proof, "steps") else proof
    if not isinstance(proof, dict) or "puzzle" not in proof:
        raise InputError('this has no "puzzle"', advice=_ADVICE)
    try:
        result = check_proof(proof)
        asks = proof.get("status") == "solved" and ("why" in proof or "why_not" in proof)
        if result.status == "unchecked" and asks and "solution" not in proof:
            return check_proof(proof | _a_solution(proof))
    except Malformed as error:
        raise InputError(str(error)) from None
    return result


def not_json(error: Exception, first_line: int = 1) -> InputError:
    if not isinstance(error, json.JSONDecodeError):
        return InputError("this JSON is too deep, or holds too long a number", line=first_line)
    cause = f"this is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    return InputError(cause, line=first_line + error.lineno - 1, advice=_ADVICE)


def _a_solution(proof: dict[str, Any]) -> dict[str, Any]:
    """Look for the solution that an earlier release left out of an answer to `why`.

    The checker confirms it, as it would the proof's own.
    """
    from fathom_asp.engine.search import solve
    from fathom_asp.model.geometry import Cell
    from fathom_asp.model.puzzle import SHIP, WATER, Puzzle, marked_cells, with_symbols

    clues, start = proof["puzzle"], proof.get("start", {})
    pieces = marked_cells(start.get("pieces", ()))
    grid = with_symbols(clues["grid"], pieces)
    for key, symbol in (("ship", SHIP), ("water", WATER)):
        blank = {Cell(*cell) for cell in start.get(key, ())}.difference(dict(marked_cells(grid)))
        grid = with_symbols(grid, ((cell, symbol) for cell in blank))
    found = solve(Puzzle(clues["rows"], clues["cols"], clues["fleet"], grid)).solutions
    return {"solution": found[0], "solutions": found} if found else {}
