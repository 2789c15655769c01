"""The techniques in use: the project's own, less some, with a user's added."""

import re
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from fathom_asp.engine.declarations import Technique, blocks, techniques_in, without_comments
from fathom_asp.model.errors import InputError
from fathom_asp.model.levels import level_rank
from fathom_asp.model.names import listed
from fathom_asp.system.installation import data_files, data_text

INCLUDE = re.compile(r'^#include "(?:\.\./)?(\w+)\.lp"\.', re.MULTILINE)
PLAIN_WATER = frozenset({"bookkeeping", "merges"})
"""The traits of the techniques that put water round ships and in full lines."""
LITERAL = "literal"
"""The trait of one that shares its reason with one that is off, and must not do that one's work."""


def _trial(name: str, description: str, *replaces: str) -> Technique:
    key = name.lower().replace(" ", "-")
    return Technique(key, name, "cases", description=description, replaces=replaces, built_in=True)


CELL_TRIAL = _trial(
    "Cell trial",
    "Suppose that a cell is ship, or water, and reach a contradiction. It is then the opposite.",
)
SHIP_TRIAL = _trial(
    "Ship trial",
    "Suppose a ship at a place, and reach a contradiction. That rules out the place, but other "
    "ships may still use its cells. What the places that are left agree on is true.",
    "every-case-agrees",
)
NESTED_TRIAL = _trial("Nested trial", "A trial that needs a further one inside it.")
SUPPOSITIONS = {own.key: own for own in (CELL_TRIAL, SHIP_TRIAL, NESTED_TRIAL)}
"""The arguments by cases. They are made of other techniques, and have no rules of their own."""


def by_cases(key: str) -> Technique | None:
    """The argument by cases that has this key, or has replaced the one that had."""
    return next((t for t in SUPPOSITIONS.values() if key in (t.key, *t.replaces)), None)


class RuleFile(NamedTuple):
    """`parts` is its code: each piece with the technique that needs it, or None if all do.

    `loops` are the lines of a user's rules that feed on themselves, and `unread` those of a
    declaration that nothing has taken.
    """

    techniques: tuple[Technique, ...]
    includes: tuple[str, ...]
    parts: tuple[tuple[str | None, str], ...]
    loops: tuple[int, ...] = ()
    unread: tuple[int, ...] = ()


@cache
def shared_rules(name: str) -> tuple[tuple[str, ...], str]:
    """The files that rules/<name>.lp includes, and its own code."""
    code = without_comments(data_text(f"rules/{name}.lp"))
    return tuple(INCLUDE.findall(code)), INCLUDE.sub("", code)


def with_includes(names: Iterable[str]) -> list[str]:
    """These shared files and all that they include, each once."""
    return list(dict.fromkeys(own for name in names for own in _closure(name)))


@cache
def _closure(name: str) -> tuple[str, ...]:
    return (*with_includes(shared_rules(name)[0]), name)


@cache
def _built_in() -> tuple[RuleFile, ...]:
    files = []
    for name in data_files("rules/techniques", ".lp"):
        text = data_text(name)
        techniques: list[Technique] = []
        parts = []
        for line, block in blocks(text):
            techniques += (own := techniques_in(block, name, line, built_in=True))
            parts.append((own[0].key if own else None, INCLUDE.sub("", without_comments(block))))
        files.append(RuleFile(tuple(techniques), tuple(INCLUDE.findall(text)), tuple(parts)))
    return tuple(files)


class Rulebook:
    """The techniques in use, easiest first. `load_rulebook` makes one with a user's own."""

    def __init__(self, files: Iterable[RuleFile] = (), without: Iterable[str] = ()) -> None:
        self._files = [*_built_in(), *files]
        every = [technique for file in self._files for technique in file.techniques]
        self._techniques = {technique.key: technique for technique in reversed(every)}
        # A user's key wins, or each new technique of ours could stop some file from loading.
        self.replacing = [t for t in every if not t.built_in and self[t.key].built_in]
        off = [self[name] for name in (*without, *(own.key for own in self.replacing))]
        self._techniques = {}
        for technique in sorted(every, key=_rank):
            if technique in off:
                continue
            if any(technique.because == own.because and not own.contradiction for own in off):
                technique = replace(technique, traits=technique.traits | {LITERAL})
            if (twin := self._techniques.setdefault(technique.key, technique)) is not technique:
                cause = f"{twin.key} is already a technique, in {twin.path}"
                raise InputError(cause, technique.path, technique.line, advice="Rename one.")

    def __iter__(self) -> Iterator[Technique]:
        return iter(self._techniques.values())

    def __len__(self) -> int:
        return len(self._techniques)

    def __contains__(self, key: object) -> bool:
        return key in self._techniques

    def __getitem__(self, name: str) -> Technique:
        """A technique by its key, its name, or the key of one that it has replaced."""
        if name in self._techniques:
            return self._techniques[name]
        key = re.sub(r"[\s_]+", "-", name.strip().lower())
        for technique in self:
            if (
                key in (technique.key, *technique.replaces)
                or name.lower() == technique.name.lower()
            ):
                return technique
        from difflib import get_close_matches

        close = get_close_matches(key, self._techniques, n=1)
        advice = f"Did you mean {close[0]}?" if close else "`fathom-asp techniques` lists them."
        if by_cases(key):
            advice = "It is an argument by cases, which has no rule. Level expert makes none."
        elif key == "endgame":
            advice = "It is a closing run of basic steps, told as one, and has no rule."
        raise InputError(f"the rulebook has no technique {name[:60]!r}", advice=advice)

    def restricted(self, keys: Collection[str]) -> "Rulebook":
        """The same rulebook with only these techniques."""
        book = copy(self)
        book._techniques = {key: own for key, own in self._techniques.items() if key in keys}
        return book

    def shared_files(self, techniques: Collection[Technique]) -> list[str]:
        """The files of rules/ that these techniques are built on."""
        files = self._files_of(techniques)
        return with_includes(name for file, _ in files for name in file.includes)

    def program(self, techniques: Collection[Technique], *drivers: str) -> str:
        """The code of just these techniques, with all that it needs and some more shared files."""
        shared = with_includes(["board", *self.shared_files(techniques), *drivers])
        own = [
            code
            for file, keys in self._files_of(techniques)
            for key, code in file.parts
            if key is None or key in keys
        ]
        return "\n".join([*(shared_rules(name)[1] for name in shared), *own, ""])

    def likeliest_endless(self, techniques: Collection[Technique]) -> tuple[str, int | None]:
        """The file and the line of a rule of theirs that feeds on itself, or else all the files."""
        files = [file for file, _ in self._files_of(techniques)]
        loops = ((file.techniques[0].path, line) for file in files for line in file.loops)
        return next(loops, (listed((file.techniques[0].path for file in files), "or"), None))

    def _files_of(self, techniques: Collection[Technique]) -> list[tuple[RuleFile, set[str]]]:
        wanted = {(technique.path, technique.key) for technique in techniques}
        paths = {path for path, _ in wanted}
        files = (f for f in self._files if f.techniques and f.techniques[0].path in paths)
        keys = ((f, {t.key for t in f.techniques if (t.path, t.key) in wanted}) for f in files)
        return [(file, own) for file, own in keys if own]


def _rank(technique: Technique) -> tuple[int, float, bool]:
    return level_rank(technique.level), technique.weight, technique.built_in


@cache
def standard_rulebook() -> Rulebook:
    return Rulebook()
