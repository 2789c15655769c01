"""A fleet as people type it: lengths, words or a drawing."""

import re
from collections.abc import Sequence
from typing import Any

from fathom_asp.formats import fleets
from fathom_asp.formats.entry import Entry
from fathom_asp.formats.syntax import parse_tree
from fathom_asp.formats.values import quoted, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import SHIP_NAMES, ship_name

ADVICE = (
    "List the ships' lengths (3 2 2 1 1 1) or name them (1 cruiser, 2 destroyers, 3 submarines)."
)

_LENGTHS = {"sub": 1} | {name: length for length, name in SHIP_NAMES.items()}
_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMERALS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_WORDS.split(), 1)}
_MAX_TEXT = 20_000


def parse_fleet(text: str) -> fleets.Fleet:
    """Ship lengths, longest first, from a list of lengths or from words."""
    if re.fullmatch(r"(?i)\s*(the )?(classic|standard|usual)( fleet)?\W*", text):
        return fleets.CLASSIC
    numbers = plain_numbers(text)
    if numbers is not None:
        return from_lengths(numbers)
    try:
        items = _items(text.lower())
    except InputError as error:
        raise InputError(
            f"cannot read the fleet {quoted(text.strip())}: {error.cause}", advice=ADVICE
        ) from None
    pairs = _either_way([item.children[0] for item in items if item.data == "pair"])
    pairs += [_length_and_count(item) for item in items if item.data != "pair"]
    return _checked(fleets.from_pairs(pairs))


def plain_numbers(text: str) -> list[int] | None:
    """The numbers of a bare list. Most fleets are one, and start-up is spared a second grammar."""
    if len(text) > _MAX_TEXT:
        raise InputError("the fleet is far too long for any board")
    if re.fullmatch(r"\s*[0-9]+(-[0-9]+){2,}\s*", text):
        text = text.replace("-", " ")
    if re.search(r'[^0-9\s,;|"()\[\]{}]', text):
        return None
    return [whole(word, "a ship's length") for word in re.findall(r"[0-9]+", text)]


def from_lengths(lengths: Sequence[int]) -> fleets.Fleet:
    try:
        return _checked(fleets.from_pairs((length, 1) for length in lengths))
    except InputError as error:
        raise InputError(error.cause, advice=ADVICE) from None


def in_words(fleet: fleets.Fleet) -> str:
    counts = {length: fleet.count(length) for length in fleet}
    return ", ".join(f"{count} {ship_name(length, count)}" for length, count in counts.items())


def is_fleet(text: str) -> bool:
    """Whether a line with no label counts ships by name, as no title does."""
    if len(text) > 500 or not re.search("(?i)sub|destroyer|cruiser|ship|carrier|length", text):
        return False
    try:
        items = _items(text.lower())
    except InputError:
        return False
    if len(items) == 1 and items[0].data != "counted":
        # "Battleships" and "Battleship 12" are titles; "Battleship x1" and "Cruisers 2" are not.
        unlike_title = re.search("[x×:=]", text) or "battle" not in text.lower()
        return items[0].data == "tallied" and bool(unlike_title)
    return all(item.data in ("counted", "tallied", "ship") for item in items)


def _checked(fleet: fleets.Fleet) -> fleets.Fleet:
    if not fleet:
        raise InputError("the fleet has no ships", advice=ADVICE)
    return fleet


def _items(text: str) -> list[Any]:
    def mixed(items: list[Any]) -> bool:
        return {"length", "ship"} <= {item.data for item in items}

    text = re.sub(" +", " ", text)
    items: list[Any] = parse_tree("fleet", Entry(text), ADVICE).children
    if mixed(items):
        # A spreadsheet keeps a count and its ship in separate cells.
        items = parse_tree("fleet", Entry(re.sub(r"[,;|\t]", " ", text)), ADVICE).children
    if mixed(items):
        raise InputError("it is unclear which numbers are lengths and which are counts")
    return items


def _length_and_count(item: Any) -> tuple[int, int]:
    if item.data == "length":
        return whole(item.children[0], "a ship's length"), 1
    if item.data == "drawn":
        return len(item.children[0]), 1
    if item.data == "ship":
        name = item.children[0]
        if name.type == "NAME" and name.endswith("s"):
            if not item.children[-1].strip("()").isdigit():
                raise InputError(f"the fleet does not say how many {name} it has", advice=ADVICE)
            return _named_length(name), _number_in(item.children[-1])
        return _length(item), 1
    count, ship = item.children if item.data == "counted" else item.children[::-1]
    return _length(ship), _NUMERALS.get(str(count)) or whole(count, "a count of ships")


def _length(ship: Any) -> int:
    last = ship.children[-1]
    return _number_in(last) if last.type == "SIZE" else _named_length(last)


def _named_length(name: str) -> int:
    return _LENGTHS[name.removeprefix("aircraft").replace(" ", "").removesuffix("s")]


def _number_in(text: str) -> int:
    return whole(re.sub(r"[^0-9]", "", text), "a number in the fleet")


def _either_way(words: list[str]) -> list[tuple[int, int]]:
    """`2x3` may be two cruisers or three destroyers. No fleet lists one length twice."""
    pairs = [tuple(map(_number_in, re.split("[x×*]", word))) for word in words]
    readings = {
        tuple(sorted((pair[way], pair[1 - way]) for pair in pairs))
        for way in (0, 1)
        if len({pair[way] for pair in pairs}) == len(pairs)
    }
    if len(readings) != 1:
        raise InputError(
            f"in {quoted(' '.join(words))} it is unclear which numbers are the lengths",
            advice=ADVICE,
        )
    return list(readings.pop())
