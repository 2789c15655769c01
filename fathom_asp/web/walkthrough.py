"""An explanation as one self-contained web page."""

import json
import re
from html import escape

from fathom_asp.model.names import printable
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explanation import Explanation
from fathom_asp.web.assets import look_css, page, static_text
from fathom_asp.web.frames import explanation_frames, puzzle_json
from fathom_asp.web.written import written_proof

_MODULES = ("dom", "marks", "key", "board", "fleet", "transcript", "player", "walkthrough")
_STYLES = ("page.css", "board.css", "proof.css")
_MODULE_SYNTAX = re.compile(r"^import .*\n|^export ", re.MULTILINE)


def walkthrough_page(puzzle: Puzzle, explanation: Explanation) -> str:
    """HTML that steps through the explanation on a board, and fetches nothing.

    On paper, or without JavaScript, it is the proof written out.
    """
    frames = explanation_frames(puzzle, explanation)
    data = {"puzzle": puzzle_json(puzzle), "frames": frames}
    author = f" · by {puzzle.author}" if puzzle.author else ""
    return page(
        "walkthrough.html",
        title=escape(printable(puzzle_json(puzzle)["title"])),
        byline=escape(printable(f"{puzzle.height}×{puzzle.width}{author}")),
        proof=written_proof(puzzle, frames),
        style=look_css() + "".join(map(static_text, _STYLES)),
        # No text of the user's can end the script element once `<` is spelled out.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=_MODULE_SYNTAX.sub("", "".join(static_text(f"{name}.js") for name in _MODULES)),
    )
