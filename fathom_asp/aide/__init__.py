"""Solve alongside a person: statements, their consequences, hints and checks."""

from fathom_asp.aide.aide import Aide
from fathom_asp.aide.answers import Argument, Board, Hint, Piece, Verdict
from fathom_asp.aide.statements import Statement

__all__ = ["Aide", "Argument", "Board", "Hint", "Piece", "Statement", "Verdict"]
