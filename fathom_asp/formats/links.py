"""Lists of links or game IDs, one a line."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from fathom_asp.formats.entry import Entry, one_a_line

_MAX_HEADING = 5


def listed_links(text: str, link: re.Pattern[str]) -> Iterator[Entry]:
    """An entry a line. A few lines of plain words above the first link are a heading."""
    lines = one_a_line(text)
    first = list(islice(lines, _MAX_HEADING + 1))
    for place, entry in enumerate(first):
        if link.search(entry.text):
            entry.notes += [f"line {above.line} is taken for a heading" for above in first[:place]]
            first = first[place:]
            break
        if re.search(r"/\w+/|://|\d[:#]\S|\?\w", entry.text):
            break
    for entry in chain(first, lines):
        if len(list(islice(link.finditer(entry.text), 2))) < 2:
            yield entry
        else:
            words = (match[0] for match in re.finditer(r"\S+", entry.text))
            yield from (Entry(word, entry.line) for word in words if link.search(word))
