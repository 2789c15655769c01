"""Links or game IDs, one a line or amid the words of a message."""

import re
from collections.abc import Callable, Iterator

from fathom_asp.formats.entry import Entry, Unread
from fathom_asp.formats.values import quoted
from fathom_asp.model.errors import InputError

_MAX_WORDS = 50
"""Lines of a message above or below its links."""
_LINE = re.compile(r"(?m)^[^\S\n]*(?!//|#(?!m=))[^\s%].*")
_LINK_LIKE = re.compile(r"/\w+/|://|\d[:#]\S|\?\w|\d,\d+,\d|\S{60}")
_MORE = re.compile(r"[ \t]*\n[> \t]*([\w/+=%&,.:-]+)(.*)")


def listed_links(
    text: str, link: re.Pattern[str], parse: Callable[[Entry], object]
) -> Iterator[Entry]:
    """An entry a link. Plain words before the first or after the last go to it as its `value`."""
    held: list[Entry] = []
    words: list[Entry] = []
    first = True
    for entry in _lines(text, link, parse):
        linked = link.search(entry.text)
        if not linked and len(words) < _MAX_WORDS and not _LINK_LIKE.search(entry.text):
            words.append(entry)
            continue
        yield from held
        if first and linked:
            _pass_over(words, entry)
        else:
            yield from words
        held, words, first = [entry], [], False
    if held:
        _pass_over(words, held[0])
    yield from held or words


def _pass_over(words: list[Entry], entry: Entry) -> None:
    entry.value = " ".join([entry.value or "", *(line.text for line in words)])
    entry.notes += [Unread(f"line {own.line} holds no link: {quoted(own.text)}") for own in words]


def _lines(text: str, link: re.Pattern[str], parse: Callable[[Entry], object]) -> Iterator[Entry]:
    position, number = 0, 1
    while found := _LINE.search(text, position):
        number += text.count("\n", position, found.start())
        line, position = found[0].strip(), found.end()
        if (first := link.search(line)) and link.search(line, first.end()):
            words = (match[0] for match in re.finditer(r"\S+", line))
            yield from (Entry(word, number) for word in words if link.search(word))
            continue
        if first:
            line, position = _unwrapped(text, line, position, link, parse)
        yield Entry(line, number)
        number += text.count("\n", found.end(), position)


def _unwrapped(
    text: str, line: str, end: int, link: re.Pattern[str], parse: Callable[[Entry], object]
) -> tuple[str, int]:
    """A link with the lines that a mail program broke off it, and where they end."""
    pieces, ends, doubtful = [line], [end], False
    while not doubtful and len(pieces) < 1000 and (more := _MORE.match(text, ends[-1])):
        if link.search(more[0]) or "://" in more[0]:
            break
        pieces.append(more[1] + more[2].rstrip())
        ends.append(more.end())
        doubtful = bool(
            more[2].strip(" >)") or re.fullmatch(r"([A-Z]?[a-z]+|[A-Z]{2,})[.,]?|-+", more[1])
        )
    whole = len(pieces)
    # A last line that could be words is taken only if the link needs it.
    for count in (whole - 1, whole) if doubtful else (whole, whole - 1) if whole > 1 else ():
        try:
            parse(Entry(joined := "".join(pieces[:count]), fleet=(1,)))
        except InputError:
            continue
        return joined, ends[count - 1]
    return ("".join(pieces), ends[-1]) if whole > 2 else (line, end)
