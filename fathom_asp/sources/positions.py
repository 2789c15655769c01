"""Inputs that are not puzzles: a player's position, and a setter's layout of ships."""

from fathom_asp.formats import read_layout, read_position

__all__ = ["read_layout", "read_position"]
