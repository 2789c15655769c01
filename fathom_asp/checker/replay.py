"""The checker's verdict on a proof, a hint or a review."""

from dataclasses import asdict, dataclass
from typing import Literal

from .claims import Rejected, require
from .fields import Malformed, items
from .reviews import check_review
from .steps import Json, Replay


@dataclass(frozen=True)
class Verification:
    """`step` and `cause` say what failed or went unchecked. `effort` is most claims in a step.

    `not_shown` lists what a valid proof takes for granted, or implies without proving.
    """

    status: Literal["valid", "invalid", "unchecked"]
    step: str | None = None
    cause: str | None = None
    effort: int = 0
    not_shown: tuple[str, ...] = ()

    def to_json(self) -> Json:
        return {key: value for key, value in asdict(self).items() if value != ()}


def check_proof(proof: Json) -> Verification:
    """Check the JSON of `explain --json --detail`, `hint` or `review`. Raises Malformed."""
    replay = Replay()
    try:
        for part in (proof, *items(proof, "all", dict)):
            same = all(part.get(key) == proof.get(key) for key in ("puzzle", "start"))
            require(
                same and (part is proof or "all" not in part), "a hint of `all` is out of place"
            )
            start = replay.start(part)
            if "statements" in part:
                check_review(replay, part, start)
            else:
                replay.whole(part, start)
    except Rejected as fault:
        return Verification("invalid", replay.place, str(fault), replay.effort)
    except Malformed as error:
        place = f"step {replay.place[:200]}" if replay.place else "the proof"
        raise Malformed(f"{place} is malformed: {error}") from None
    if replay.unchecked:
        return Verification("unchecked", *replay.unchecked[0], replay.effort)
    return Verification("valid", None, None, replay.effort, tuple(dict.fromkeys(replay.not_shown)))
