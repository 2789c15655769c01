"""A fleet as people type it: lengths, words, sentences or a drawing."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from fathom_asp.formats import fleet_numbers, fleets
from fathom_asp.formats.entry import Entry
from fathom_asp.formats.syntax import parse_tree
from fathom_asp.formats.values import Tallies, quoted, undashed, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import SHIP_NAMES, counted, ship_name

ADVICE = (
    "List the ships' lengths (3 2 2 1 1 1) or name them (1 cruiser, 2 destroyers, 3 submarines)."
)

_LENGTHS = {"sub": 1, "cargo": 6, "tanker": 7} | {name: n for n, name in SHIP_NAMES.items()}
_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMERALS = {word: str(n) for n, word in enumerate(_WORDS.split(), 1)}
_NUMERALS |= {f"{word}{'es' if word == 'six' else 's'}": f"{n}s" for word, n in _NUMERALS.items()}
_MAX_TEXT = 20_000
_KIND = "sub(?:marine)?|destroyer|cruiser|carrier|tanker"
_COUNTED = (
    rf"(?<![0-9x.])[0-9]+\W{{1,3}}([\w-]+ ){{0,2}}?({_KIND}|battleship)s?\b"
    r"|\b(ship|boat)s? of (each (length|size)|lengths? [0-9] to)|\b1 of each:"
    rf"|[0-9] (ship|boat)s? (of|with|that)\b|[0-9] [0-9]+-|({_KIND})s? ?[:=x×|,] ?[0-9]"
)
_BRACKETED = r"(?<=[0-9]) ?\(([0-9]+)\)"
"""As in `3 (2)`, where one number is a length and the other a count."""
_TOTAL = (
    r"(?i)(total:? )?(?P<total>[0-9]{1,4}) "
    r"((?P<ships>ships|boats)|cells|squares|segments)( total| in total| in all)?\)[ .]*"
)
_LENGTH_LIST = r"(?<![\w.-])[0-9]{1,2}(?:(?:,? and |, ?| )[0-9]{1,2}\b){2,}"


def parse_fleet(text: str) -> fleets.Fleet:
    """Ship lengths, longest first, from a list of lengths or from words."""
    if re.fullmatch(r"(?i)\s*(the )?(classic|standard|usual)( fleet)?\W*", text):
        return fleets.CLASSIC
    numbers = plain_numbers(text)
    if numbers is not None:
        return from_lengths(numbers)
    if fleet := _less_its_total(text):
        return fleet
    try:
        paired = re.fullmatch(rf"([\s,;]*\b[0-9]+{_BRACKETED})+\s*", text)
        items = _items(re.sub(_BRACKETED, r"x\1", text) if paired else text)
    except InputError as error:
        cause = f"cannot read the fleet {quoted(text.strip())}: {error.cause}"
        raise InputError(cause, line=error.line if "\n" in text else None, advice=ADVICE) from None
    pairs = _either_way([item.children[0] for item in items if item.data == "pair"])
    pairs += [_length_and_count(item) for item in items if item.data != "pair"]
    return _checked(fleets.from_pairs(pairs))


def _less_its_total(text: str) -> fleets.Fleet:
    """The fleet before a closing `(6 ships)` or `(10 cells)`, which would pass for a length."""
    listed, _, aside = text.rpartition("(")
    if not (summed := re.fullmatch(_TOTAL, aside)):
        return ()
    # If other ships have such a bracket, this one too is about its own ship.
    if re.search(r"(?i)(ship|boat)s?\b[^(]*\)" if summed["ships"] else r"\(", listed):
        return ()
    try:
        fleet, total = parse_fleet(listed), int(summed["total"])
    except InputError:
        return ()
    if summed["ships"] and len(fleet) != total:
        raise InputError(f"the fleet lists {counted(len(fleet), 'ship')}, and not {total}")
    return fleet if summed["ships"] or (sum(fleet) == total and fleet[0] != fleet[-1]) else ()


def plain_numbers(text: str) -> list[int] | None:
    """The numbers of a bare list. Most fleets are one, and start-up is spared a second grammar."""
    if len(text) > _MAX_TEXT:
        raise InputError("the fleet is far too long for any board")
    if re.search(rf'[^0-9\s,;|"()\[\]{{}}]|{_BRACKETED}', undashed(text)):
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


def typed_fleet(label: str, text: str, rows: Tallies, cols: Tallies) -> fleets.Fleet:
    """The fleet in a typed puzzle, where the tallies can show what was meant."""
    if re.search(r"[)\]], ?[(\[]", text[:_MAX_TEXT]):
        text = re.sub(r"[(\[]([0-9]+), ?([0-9]+)[)\]]", r"\1x\2", text)
    numbers = plain_numbers(text)
    if numbers is None:
        if re.search("(?i)length|size", label) or re.match(r" *\{[0-9]+:", text):
            text = re.sub(r"([0-9]+):(?= ?[0-9])", r"length \1:", text)
        try:
            return _in_the_sense_that_fits(text, fleets.totals(rows, cols))
        except InputError:
            if fleets.totals(rows, cols) and (fleet := in_sentences(f"fleet {text}", rows, cols)):
                return fleet
            raise
    digits = text.strip()
    if len(numbers) == 1 and len(digits) > 2 and digits.isdigit():
        numbers = [int(digit) for digit in digits]  # Run together, as tallies may be.
    if meant := fleets.meant_as_counts(numbers, rows, cols):
        raise InputError(
            f"these numbers look like counts of ships ({in_words(meant)}),"
            " but a fleet lists each ship's length",
            advice=f"Write  fleet: {fleets.spelled(meant)}",
        )
    return from_lengths(numbers) if numbers else ()


def _in_the_sense_that_fits(text: str, totals: set[int]) -> fleets.Fleet:
    """`destroyer (2)` is a length and `destroyer 2` a count, unless only the other way fits."""
    fleet, other = parse_fleet(text), re.sub(r"\(([0-9]+)\)", r" x\1", text)
    if (first := re.match(rf"(?i)\W*({_KIND}|battleship)\W+([0-9])\b", text)) and other == text:
        own_length = _named_length(first[1].lower()) == int(first[2])
        other = re.sub(r"[ \t,;|:=-]+([0-9]+)", r" (\1)", text) if own_length else text
    return parse_fleet(other) if sum(fleet) not in totals and cells_in(other) in totals else fleet


def cells_in(text: str) -> int:
    """The number of ship cells in a fleet, or -1 if it cannot be read."""
    with suppress(InputError):
        return sum(parse_fleet(text))
    return -1


def is_fleet(text: str) -> bool:
    """Whether a line with no label is a list of ships and nothing else."""
    try:
        items = _items(text)
    except InputError:
        return False
    kinds = {item.data for item in items}
    return kinds <= {"counted", "tallied", "ship"} and (len(items) > 1 or kinds != {"ship"})


def counts_ships(text: str, kinds: int = 1) -> bool:
    """Whether prose gives the numbers of so many kinds of ship, or a list of their lengths."""
    text = _plain(text)
    phrases = [found[0] for found in re.finditer(_COUNTED, text)]
    # "10 Battleships puzzles" names the game.
    if len([phrase for phrase in phrases if not phrase.endswith("battleships")]) >= kinds:
        return True
    lengths = rf"{_LENGTH_LIST}|[0-9]x[0-9]+,? [0-9]+x[0-9]"
    return bool(re.search(rf"\b(fleet|ships?|boats?|lengths?)\b.{{0,60}}?({lengths})", text))


def in_sentences(text: str, rows: Tallies, cols: Tallies) -> fleets.Fleet:
    """The one fleet that prose tells of and that fits the tallies, or none."""
    adjective = rf"(?<=[0-9]) (?!and|of)[a-z]+(?= ({_KIND}|battleship))"
    text = re.sub(adjective, "", _plain(text[:_MAX_TEXT]))
    totals, told = fleets.totals(rows, cols), counts_ships(text)
    readings = []
    passages = [text, *re.split(r"[.!?] ", text)] if re.search("ship|boat|sub|er", text) else []
    for passage in passages:
        with suppress(InputError):
            tree = parse_tree("fleet", Entry(passage), "", start="start_in_prose")
            readings.append(fleets.from_pairs(map(_length_and_count, tree.find_data("counted"))))
    with suppress(InputError):
        readings += [parse_fleet(text.rpartition(": ")[2])] if told else []
    for found in re.findall(_LENGTH_LIST, text):
        numbers = [int(number) for number in re.findall("[0-9]+", found)]
        if told or (len(numbers) > 3 and sorted(numbers) in (numbers, numbers[::-1])):
            with suppress(InputError):
                readings.append(from_lengths(numbers))
    if totals:
        fitting = {fleet for fleet in readings if sum(fleet) in totals and (told or fleet[1:])}
        return fitting.pop() if len(fitting) == 1 else ()
    least = fleets.fewest_cells(rows, cols)
    sure = counts_ships(text, kinds=2)
    return next((fleet for fleet in readings if sure and fleet and sum(fleet) >= least), ())


def in_numbers(lines: Sequence[str], rows: Tallies, cols: Tallies) -> set[fleets.Fleet]:
    """The fleets that fit the tallies, and that these lines could state in any words."""
    plain = [_plain(line[:_MAX_TEXT]) for line in lines]
    named = re.search(rf"\b({_KIND}|battleship)s?\b", " ".join(plain))
    return fleet_numbers.fitting(plain, fleets.totals(rows, cols), bool(named))


def _plain(text: str) -> str:
    """In lower case, with digits for numerals, and no bullets or emphasis."""
    text = re.sub(r"(?m)^ *[-•·*] +|\*\*|['`]", "", text.lower())
    text = re.sub("[+x]", "#", text) if not text.strip("+x ,\n") else text
    text = re.sub("a (pair|couple) of", "2", text.replace("a single", "1"))
    text = re.sub("[a-z]+", lambda word: _NUMERALS.get(word[0], word[0]), re.sub(" +", " ", text))
    # In "one 4, two 3s", ships go by their lengths. Only the plural tells that from a plain list.
    named, count = re.subn(r"\b([0-9]+) ([0-9]+)s?\b(?!-| [0-9]+s)", r"\1 \2-ship", text)
    return named if count > 1 and re.search(r"[0-9] [0-9]s\b", text) else text


def _checked(fleet: fleets.Fleet) -> fleets.Fleet:
    if not fleet:
        raise InputError("the fleet has no ships", advice=ADVICE)
    return fleet


@lru_cache(maxsize=16)  # A fleet is parsed to recognise it, to place it and to read it.
def _items(text: str) -> list[Any]:
    def mixed(items: list[Any]) -> bool:
        return {"length", "ship"} <= {item.data for item in items}

    text = _plain(text)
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
    if item.data == "ship":
        name = item.children[0]
        if name.type == "NAME" and name.endswith("s"):
            if not item.children[-1].strip("()").isdigit():
                raise InputError(f"the fleet does not say how many {name} it has", advice=ADVICE)
            return _named_length(name), _number_in(item.children[-1])
        return _length(item), 1
    count, ship = item.children if item.data == "counted" else item.children[::-1]
    if count.type == "BOXES":
        return _length(ship), count.count("[") or _number_in(count.partition("of")[2])
    return _length(ship), 1 if count.type == "ARTICLE" else whole(count, "a count of ships")


def _length(ship: Any) -> int:
    last = ship.children[-1]
    return {"DRAWN": len, "NAME": _named_length}.get(last.type, _number_in)(last)


def _named_length(name: str) -> int:
    return _LENGTHS[name.removeprefix("aircraft").replace(" ", "").removesuffix("s")]


def _number_in(text: str) -> int:
    return whole(re.sub(r"[^0-9]", "", text), "a number in the fleet")


def _either_way(words: list[str]) -> list[tuple[int, int]]:
    """`2x3` may be two cruisers or three destroyers. No fleet lists one length twice."""
    pairs = [tuple(map(_number_in, re.split("[x×*:]", word))) for word in words]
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
