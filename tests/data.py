"""The product's data folders."""

from pathlib import Path

from fathom_asp.system.installation import data_dir

PUZZLES, RULES = Path(data_dir("puzzles")), Path(data_dir("rules"))
