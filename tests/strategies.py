"""Random small puzzles, most of them with several solutions."""

import random

from hypothesis import strategies as st

from fathom_asp.model.puzzle import Puzzle, shaped


def random_puzzle(rng, sides=(3, 6), ships=(2, 6), longest=4, hide=0.2, reveal=0.08):
    """A puzzle read off a random layout, so that it has at least one solution."""
    height, width = rng.randint(*sides), rng.randint(*sides)
    taken, fleet = set(), []
    lengths = [min(rng.randint(1, longest), max(height, width)) for _ in range(rng.randint(*ships))]
    for length in sorted(lengths, reverse=True):
        places = [
            [(r + down * i, c + (1 - down) * i) for i in range(length)]
            for down in (0, 1)
            for r in range(height - down * (length - 1))
            for c in range(width - (1 - down) * (length - 1))
        ]
        near = {(r + a, c + b) for r, c in taken for a in (-1, 0, 1) for b in (-1, 0, 1)}
        if free := [place for place in places if near.isdisjoint(place)]:
            taken.update(rng.choice(free))
            fleet.append(length)
    layout = shaped(
        tuple("".join("~*"[(r, c) in taken] for c in range(width)) for r in range(height))
    )
    hidden = rng.choice([0, 0, hide, 2 * hide])

    def tally(line):
        return None if rng.random() < hidden else sum(symbol != "~" for symbol in line)

    def given(symbol):
        if rng.random() >= reveal:
            return "."
        return "*" if symbol != "~" and rng.random() < 0.3 else symbol

    return Puzzle(
        rows=[tally(row) for row in layout],
        cols=[tally(col) for col in zip(*layout, strict=True)],
        fleet=fleet,
        grid=["".join(map(given, row)) for row in layout],
    )


def small_puzzles(**options):
    return st.integers(0, 2**32).map(lambda seed: random_puzzle(random.Random(seed), **options))
