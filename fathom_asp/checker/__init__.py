"""Checks a proof from the puzzle alone. It knows no technique, and never searches."""
