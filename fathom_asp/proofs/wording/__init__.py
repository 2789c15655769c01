"""What each technique is called and how a step of it is said."""

# The order of these imports ranks the techniques.
# isort: off
from fathom_asp.proofs.wording import basic, placement, expert, ways, counting  # noqa: F401
from fathom_asp.proofs.wording import contradictions  # noqa: F401
from fathom_asp.proofs.wording.catalogue import TECHNIQUES, Technique

__all__ = ["TECHNIQUES", "Technique"]
