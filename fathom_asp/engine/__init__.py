"""Runs the programs in rules/ with clingo."""
