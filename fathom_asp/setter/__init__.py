"""The setter's bench: check, rate and generate puzzles."""
