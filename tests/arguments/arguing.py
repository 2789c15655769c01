"""Arguments to review: damaged proofs, and random ones whose truth an enumerator knows."""

import re
from collections import Counter
from typing import NamedTuple

from fathom_asp import InputError, explain, review, to_argument, verify
from tests import enumerator
from tests.proofs.forging import damaged
from tests.strategies import random_puzzle

NAMES = {1: "submarine", 2: "destroyer", 3: "cruiser", 4: "battleship"}
PIECES = {"<": "left end", ">": "right end", "^": "top end", "v": "bottom end", "#": "middle"}


def with_one_negated(text, rng):
    """The line's number, and the text. The line is outside any supposition."""
    lines = text.splitlines()
    number = rng.choice([n for n, line in enumerate(lines) if re.match(r"r\d|no ", line)])
    fact = lines[number].partition(" because")[0]
    swapped = {"ship": "water", "water": "ship", "no": "a"}
    lines[number] = re.sub(r"^no\b|\b(ship|water)$", lambda word: swapped[word[0]], fact)
    return number + 1, "\n".join(lines)


def without_middle_third(text):
    """A supposition goes or stays with its whole block."""
    units = re.split(r"\n(?=\S)", text.strip())
    return "\n".join(units[: len(units) // 3] + units[2 * len(units) // 3 :])


class Solution(NamedTuple):
    grid: tuple
    ships: set


def _solution(grid):
    ships = set()
    for r, row in enumerate(grid, 1):
        ships |= {(r, own.start() + 1, r, own.end()) for own in re.finditer("<#*>|o", row)}
    for c, col in enumerate(map("".join, zip(*grid, strict=True)), 1):
        ships |= {(own.start() + 1, c, own.end(), c) for own in re.finditer(r"\^#*v", col)}
    return Solution(grid, ships)


def _places(puzzle, k):
    rows, cols = range(1, puzzle.height + 1), range(1, puzzle.width + 1)
    ends = (
        (r, c, r + d * (k - 1), c + (1 - d) * (k - 1)) for r in rows for c in cols for d in (0, 1)
    )
    return sorted({own for own in ends if own[2] in rows and own[3] in cols})


def _name(place):
    return f"r{place[0]}c{place[1]}" + f"-r{place[2]}c{place[3]}" * (place[:2] != place[2:])


def _length(place):
    return place[2] - place[0] + place[3] - place[1] + 1


def random_fact(rng, puzzle):
    """Its words, and a function that says if a solution has it."""
    k, negated = rng.choice(puzzle.fleet), rng.random() < 0.5
    (r, c, *_), (y, x, *_) = rng.sample(_places(puzzle, 1), 2)
    some = rng.sample(_places(puzzle, k), min(rng.choice([1, 1, 2, 3]), len(_places(puzzle, k))))
    piece, a, no = rng.choice(sorted(PIECES)), "no" if negated else "a", "not " * negated
    line, axis, n = rng.choice([("row", 0, r), ("column", 1, c)])

    def ship(own, row, col):
        return own.grid[row - 1][col - 1] != "~"

    def of_length(own):
        return [place for place in own.ships if _length(place) == k]

    what = "water" if negated else "ship"
    forms = [
        *[(f"r{r}c{c} is {what}", lambda own: ship(own, r, c))] * 4,
        *[
            (
                f"{a} {NAMES[k]} is at {' or '.join(map(_name, some))}",
                lambda own: own.ships & {*some},
            )
        ]
        * 2,
        *[
            (
                f"{line} {n} holds {a} {NAMES[k]}",
                lambda own: any(p[axis] == p[axis + 2] == n for p in of_length(own)),
            )
        ]
        * 2,
        (f"r{r}c{c} is {no}a {PIECES[piece]}", lambda own: own.grid[r - 1][c - 1] == piece),
        (
            f"r{r}c{c} is {no}part of a {NAMES[k]}",
            lambda own: any(p[0] <= r <= p[2] and p[1] <= c <= p[3] for p in of_length(own)),
        ),
        (f"r{r}c{c} or r{y}c{x} is {no}ship", lambda own: ship(own, r, c) or ship(own, y, x)),
    ]
    words, holds = rng.choice(forms)
    if " or " in words and "is not ship" in words:
        words = f"r{r}c{c} and r{y}c{x} are water"
    return words, lambda own: bool(holds(own)) != negated


def random_block(rng, puzzle, solutions, size, depth=0):
    """Lines, each with the solutions in which it fails, or None for a supposition."""
    for _ in range(size):
        facts = [random_fact(rng, puzzle) for _ in range(rng.choice([1] * 7 + [2]))]
        words = "; ".join(words for words, _ in facts)
        holding = [own for own in solutions if all(holds(own) for _, holds in facts)]
        luck, indent = rng.random(), "  " * depth
        if luck < 0.2 and depth < 3:
            yield f"{indent}suppose {words}", None
            yield from random_block(rng, puzzle, holding, rng.randint(1, 3), depth + 1)
            if rng.random() < 0.6:
                yield f"{indent}  impossible", holding
        elif luck < 0.35 and depth < 3:
            yield from _split(rng, puzzle, solutions, words, holding, indent)
        elif luck < 0.6 or len(holding) == len(solutions):
            yield indent + words, [own for own in solutions if own not in holding]


def _split(rng, puzzle, solutions, words, holding, indent):
    """The same statement in both cases of a cell, and then after them."""
    r, c, *_ = rng.choice(_places(puzzle, 1))
    failing = [own for own in solutions if own not in holding]
    for what in ("ship", "water"):
        yield f"{indent}suppose r{r}c{c} is {what}", None
        case = [own for own in failing if (own.grid[r - 1][c - 1] == "~") == (what == "water")]
        yield f"{indent}  {words}", case
    yield indent + words, failing


def random_argument(rng, size=10):
    """A small puzzle with several solutions, all of those, and the lines of an argument."""
    while True:
        puzzle = random_puzzle(rng, sides=(4, 6), ships=(3, 6), longest=3, hide=0.3, reveal=0.02)
        solutions = [_solution(grid) for grid in enumerator.solutions(puzzle, 301)]
        if 1 < len(solutions) <= 300:
            return puzzle, solutions, list(random_block(rng, puzzle, solutions, size))


def is_true(result, solutions):
    """Whether the verdicts in a review's JSON are right about what each statement `says`."""

    def has(own, says):
        cells = all(
            (own.grid[r - 1][c - 1] == "~") == (key == "water")
            for key in ("ship", "water")
            for r, c in says.get(key, ())
        )
        lists = [says.get("struck", ()), *says.get("one_of", ())]
        struck, *one_of = (
            any((*min(ends), *max(ends)) in own.ships for ends in berths) for berths in lists
        )
        return cells and not struck and all(one_of) and not says.get("impossible")

    scopes = [solutions]
    for statement in result.get("statements", ()):
        del scopes[statement["depth"] + 1 :]
        holding = [own for own in scopes[-1] if has(own, statement["says"])]
        if statement["verdict"] == "supposed":
            scopes.append(holding)
        elif (statement["verdict"] == "wrong") == (holding == scopes[-1]):
            return False
    return result["status"] != "complete"


def against_the_enumerator(rng, count):
    """Count the verdicts, and the faults."""
    figures = Counter()
    while figures["statements"] < count:
        puzzle, _, lines = random_argument(rng)
        text = "\n".join(line for line, _ in lines)
        result, planned = review(puzzle, text), explain(puzzle, plan=text)
        faults = Counter()
        for (_, failing), own in zip(lines, result.statements, strict=True):
            if failing is None:
                faults["disagreements"] += own.verdict != "supposed"
                continue
            figures.update(["statements", own.verdict])
            if failing:
                faults["disagreements"] += own.solution not in [grid for grid, _ in failing]
            else:
                faults["disagreements"] += own.verdict not in ("follows", "leap")
        faults["invalid reviews"] += verify(result).status != "valid"
        faults["invalid plans"] += verify(planned).status != "valid"
        faults["wrong when written back"] += bool(
            review(puzzle, to_argument(planned)).lines("wrong")
        )
        figures.update(faults)
        if any(faults.values()):
            print(+faults, puzzle.to_json(), repr(text), verify(result), verify(planned))
    return figures


def damaged_reviews(rng, count):
    """What the checker says of one review, damaged in many ways; `unsound` if it is fooled."""
    puzzle, solutions, lines = random_argument(rng, 5)
    whole = review(puzzle, "\n".join(line for line, _ in lines)).to_json(detail=True)
    figures = Counter()
    for _ in range(count):
        forged = damaged(rng, whole) | {"puzzle": whole["puzzle"]}
        try:
            status = verify(forged).status
        except InputError:
            status = "malformed"
        figures["unsound" if status == "valid" and not is_true(forged, solutions) else status] += 1
    return figures
