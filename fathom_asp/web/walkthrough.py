"""An explanation as one self-contained web page."""

import json
import re
from html import escape

from fathom_asp.model.names import printable
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explanation import Explanation
from fathom_asp.web.assets import look_css, page, static_text
from fathom_asp.web.frames import explanation_frames, puzzle_json

_MODULES = ("dom.js", "board.js", "fleet.js", "player.js", "walkthrough.js")
_STYLES = ("page.css", "board.css")
_MODULE_SYNTAX = re.compile(r"^import .*\n|^export ", re.MULTILINE)


def walkthrough_page(puzzle: Puzzle, explanation: Explanation) -> str:
    """HTML that steps through the explanation on a board, and fetches nothing."""
    data = {"puzzle": puzzle_json(puzzle), "frames": explanation_frames(puzzle, explanation)}
    return page(
        "walkthrough.html",
        title=escape(printable(puzzle_json(puzzle)["title"])),
        style=look_css() + "".join(map(static_text, _STYLES)),
        # No text of the user's can end the script element once `<` is spelled out.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=_MODULE_SYNTAX.sub("", "".join(map(static_text, _MODULES))),
    )
