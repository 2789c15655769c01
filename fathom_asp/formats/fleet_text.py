"""A fleet as people type it."""

from fathom_asp.formats.fleets import Fleet, from_pairs
from fathom_asp.formats.values import whole


def parse_fleet(text: str) -> Fleet:
    return from_pairs((whole(word, "a length"), 1) for word in text.replace(",", " ").split())
