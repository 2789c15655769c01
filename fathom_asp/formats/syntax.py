"""Parse with the grammars in grammar/. Lark is imported on first use."""

import os
import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from fathom_asp.formats.entry import Entry, on_line
from fathom_asp.formats.values import Tallies, quoted, tallies
from fathom_asp.model.errors import InputError
from fathom_asp.system.installation import data_text

if TYPE_CHECKING:
    from lark import Lark

MAX_TOKENS = 60_000
"""About twice what a full 50x50 board takes in the wordiest format."""


@cache
def parser(grammar: str) -> "Lark":
    from lark import Lark

    text = data_text(f"grammar/{grammar}.lark")
    starts = re.findall(r"(?m)^\??(start\w*):", text)
    return Lark(text, parser="lalr", start=starts, cache=_cache_file(grammar))


def _cache_file(grammar: str) -> str | bool:
    """Building a parser takes longer than solving most puzzles, so its tables are kept.

    Lark's own place for them is the shared temporary folder, where others could plant a pickle.
    """
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    folder = os.path.join(caches, "fathom-asp")
    if os.path.isabs(folder):  # With no home to be found, it would land among the user's files.
        with suppress(OSError):
            os.makedirs(folder, mode=0o700, exist_ok=True)
    return os.access(folder, os.W_OK) and os.path.join(folder, f"{grammar}.parser")


def parse_tree(grammar: str, entry: Entry, advice: str, start: str = "start") -> Any:
    """The entry's tree, with its tokens' lines counted as in the whole input."""
    from lark import UnexpectedCharacters, UnexpectedToken

    session = parser(grammar).parse_interactive(entry.text, start)
    last = None
    try:
        for count, token in enumerate(session.iter_parse()):
            last = token
            if count > MAX_TOKENS:
                raise InputError("this is far too long for a puzzle; a side is 1 to 50")
        tree = session.feed_eof(last)  # type: ignore[no-untyped-call]
    except UnexpectedCharacters as error:
        cause, line = f"unexpected {quoted(error.char)}", error.line
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        cause = "this ends too soon" if ended else f"unexpected {quoted(str(error.token))}"
        line = error.line
    else:
        for token in tree.scan_values(lambda value: value is not None) if entry.line != 1 else ():
            token.line += entry.line - 1
        return tree
    raise InputError(cause, line=entry.line + max(line, 1) - 1, advice=advice)


def tallies_in(tokens: list[Any], axis: str) -> Tallies:
    if not tokens:
        raise InputError(f"there are no {axis} tallies")
    with on_line(tokens[0].line):
        return tallies(tokens, axis)
