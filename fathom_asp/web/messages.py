"""Messages that were worded for the command line, fit for a page that has none."""

import re
from copy import copy

from fathom_asp.model.errors import FathomError, InputError

_TERMINAL = re.compile(r"(?<![\w-])--[a-z]{2}|`fathom-asp ")
_CLAUSE_END = re.compile(r"(?<=[.;\n])(?=\s)")
_FLEET_ADVICE = "Add a line like  fleet: 3 2 2 1 1 1  or fill in the fleet box."


def for_the_page(text: str) -> str:
    """The text without its clauses that name an option or a command."""
    kept = "".join(part for part in _CLAUSE_END.split(text) if not _TERMINAL.search(part))
    return text if kept == text else re.sub(r";$", ".", kept.strip())


def error_text(error: FathomError) -> str:
    """An error's place and excerpt are the user's own words, and stay as they are."""
    if not isinstance(error, InputError):
        return str(error)
    error, advice = copy(error), error.advice or ""
    error.cause = for_the_page(error.cause) or error.cause
    error.advice = _FLEET_ADVICE if "--fleet" in advice else for_the_page(advice)
    return str(error)
