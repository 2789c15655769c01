"""Every phrase that a technique's `says` may ask for."""

from fathom_asp.proofs.wording import alternatives, counting, simple
from fathom_asp.proofs.wording.scene import SLOTS

__all__ = ["SLOTS", "alternatives", "counting", "simple"]
