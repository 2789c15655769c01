"""Puzzles, geometry and names. Depends on nothing else in the package."""
