"""Check a proof, whichever way the caller has it."""

import json
from typing import Any

from fathom_asp.checker.proof import Verification, verify_json
from fathom_asp.model.errors import InputError


def verify(proof: Any) -> Verification:
    """Replay an Explanation, or the JSON of `explain --json --detail`, from its puzzle alone.

    No technique and no search is used. Raises InputError if the proof is malformed.
    """
    if isinstance(proof, str | bytes):
        try:
            proof = json.loads(proof)
        except (ValueError, RecursionError) as error:
            cause = (
                f"this is not JSON that can be read: {getattr(error, 'msg', 'it nests too deep')}"
            )
            raise InputError(cause, advice="Make a proof with explain --json --detail.") from None
    return verify_json(proof.to_json(detail=True) if hasattr(proof, "steps") else proof)
