"""Explain, solve and set Solitaire Battleships puzzles."""
