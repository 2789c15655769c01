"""Damage valid inputs at random."""

import random
import re
import zlib
from base64 import b64decode
from functools import cache

from fathom_asp.formats import WRITABLE, write_puzzles
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle
from tests.formats import test_accounting, test_posts, test_readers, test_typed
from tests.formats.support import COVE, bare, everything, written

SPLINTERS = [
    *"0123456789?.,;:|/\\-_%#&=()[]{}<>\"'\n\t @xSvz*+~^\x00\x1b\xa0²٣İß…",
    "\n\n",
    "99999",
]
SPLINTERS += ["9" * 5000, "null", "1e999", "\\ud800", "%2F", "fleet:", "rows:", "[]", "{}", "true"]


def seeds():
    texts = [*test_readers.EXACT.values(), *test_readers.SPELLINGS]
    texts += [written(COVE, name) for name in WRITABLE if name != "ist"]
    texts.append("ROW" + " 2" * 10 + "\nCOLUMN" + " 2" * 10 + "\n1\nHINT 0 2 C\n")
    texts.append("Try pzv.jp/p.html?" + written(COVE, "pzprv3").replace("\n", "/") + " today")
    texts.append(test_readers.saved_game("P0,1,4,2,-,W", "S" + "W" * 20))
    texts.append('title: "a"\nFleet: a cruiser (3), 2 x destroyer, 3x1\n' + test_typed.SHEET)
    return texts


def typed_seeds():
    texts = [*test_typed.FORMS.values(), *test_posts.FORMS.values(), *test_posts.LAYOUTS]
    own = test_accounting
    texts += [own.COURSE + own.ROLL + own.CONSTRAINTS, f"n = 6;\n{own.SOURCE}{own.LENGTHS}"]
    texts += [f"2×#, 2×##, 1×####\nr\\c | 1 2 3 4 5 6\n{own.NUMBERED}{own.COLUMNS}"]
    return texts + [f"{words}\n{test_posts.BOARD}" for words in test_posts.FLEETS]


def shuffled(rng: random.Random, texts):
    """The lines of a few texts, with some moved, dropped or doubled."""
    lines = "\n".join(rng.sample(texts, rng.choice([1, 1, 2, 3]))).split("\n")
    for _ in range(rng.choice([1, 2, 5, 30])):
        line = lines.pop(rng.randrange(len(lines))) if lines else ""
        for _ in range(rng.choice([0, 1, 1, 1, 2])):
            lines.insert(rng.randint(0, len(lines)), line)
    return "\n".join(lines)


def mutated(rng: random.Random, text):
    if (data := re.search(r"&p=([\w+/=]+)&a=x$", text)) and rng.random() < 0.8:
        drawing = zlib.decompress(b64decode(data[1]), wbits=-15).decode()
        return test_readers.packed(mutated(rng, drawing))
    for _ in range(rng.choice([1, 1, 2, 4, 10])):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 1, 1, 2, 8, 40, len(text)])
        source = rng.randint(0, len(text))
        patch = rng.choice(["", rng.choice(SPLINTERS), text[source : source + rng.randint(1, 30)]])
        if rng.random() < 0.1:
            text = text.replace(text[start : start + 1] or "\n", patch[:8])[:20_000]
        else:
            text = text[:start] + patch + text[end:]
    return text


def check(data, format=None):
    """Each entry must be a clean error, or a puzzle that survives being written as text."""
    for item in everything(data, format=format):
        if isinstance(item, InputError):
            assert item.source == "input"
            assert str(item).replace("\n", "").replace("\xa0", "").isprintable()
            assert len(str(item)) < 2000
        else:
            assert isinstance(item, Puzzle)
            _survives_as_text(item)


@cache  # Most damage leaves the same few puzzles.
def _survives_as_text(puzzle):
    if max(filter(None, puzzle.rows + puzzle.cols), default=0) < 100:
        again = everything("".join(write_puzzles([puzzle], "text")).encode())
        assert list(map(bare, again)) == [bare(puzzle)]
