"""The rulebook as something to read, extend and test."""
