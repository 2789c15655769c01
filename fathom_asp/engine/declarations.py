"""Read the `%!` comments in which a technique declares itself. docs/rules.md has the syntax."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from fathom_asp.engine.terms import STRING, functor
from fathom_asp.model.errors import InputError
from fathom_asp.model.levels import LEVELS, Level

TRAITS = ("lasting", "bookkeeping", "merges", "routine")
FIELDS = ("because", "says", "fires", "reads", "not", "replaces", "within")

_BLOCK = re.compile(r"^(?=%! *[^a-z\s])", re.MULTILINE)
_HEADING = re.compile(r"%! *([^(]+?) *(?:\((.*)\))? *")
_REMARK = r"not[ \t]+(?!row|col|fleet)[a-z]{2}[^=\n]*$|because \w+ \w|fires (?!fleet)[a-z]"
"""Words that only begin as a field does."""
_FIELD = re.compile(rf"^%! *(?!{_REMARK})({'|'.join(FIELDS)})\b", re.MULTILINE)
_MEANT = rf"[ \t]*% ?![^\S\n]*((?!{_REMARK})({'|'.join(FIELDS)})\b|.*\((basic|placement|expert)\b)"
"""A field or a heading, even one that is mistyped."""
_COMMENT = re.compile(rf"({STRING})|%\*.*?\*%|%[^\n]*(?:\n%(?!\*)[^\n]*)*", re.DOTALL)
_HEAD = re.compile(r"(?:^|(?<=\.))\s*(?=deduce\s*\()", re.MULTILINE)


@dataclass(frozen=True)
class Technique:
    """One way to deduce. `key` names it in JSON and in options; `weight` is its effort.

    `variables` are the arguments of its Why as the rule writes them, which `because` and `says` may
    use. `picture` is a position where it fires, `reads` its sentence there, and `near_miss` a
    change after which it must not. Any one of the techniques that it is `within` gives all that it
    does.
    """

    key: str
    name: str
    level: Level = "basic"
    weight: float = 0
    description: str = ""
    path: str = field(default="", repr=False)
    line: int = field(default=1, repr=False)
    source: str = field(default="", repr=False)
    traits: frozenset[str] = field(default=frozenset(), repr=False)
    variables: tuple[str, ...] = field(default=(), repr=False)
    contradiction: bool = field(default=False, repr=False)
    because: str = field(default="", repr=False)
    says: str = field(default="", repr=False)
    picture: str = field(default="", repr=False)
    reads: str = field(default="", repr=False)
    near_miss: str = field(default="", repr=False)
    replaces: tuple[str, ...] = field(default=(), repr=False)
    built_in: bool = field(default=False, repr=False)
    within: tuple[str, ...] = field(default=(), repr=False)

    def __hash__(self) -> int:
        return hash(self.key)

    def line_of(self, field: str) -> int:
        """Where a field of its declaration stands, or else its heading."""
        found = re.search(rf"(?m)^%! *{field}\b", self.source)
        return self.line + self.source.count("\n", 0, found.start() if found else 0)


def without_comments(text: str) -> str:
    """The code alone, on the lines where it was."""
    return _COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)


def unindented(text: str) -> str:
    """With each declaration at the margin. Other comments may begin with `%!` and stay put."""

    def moved(comments: re.Match[str]) -> str:
        flush = re.sub(r"(?m)^[ \t]+", "", comments[0])
        return flush if _FIELD.search(flush) else comments[0]

    return re.sub(r"(?m)(?:^[ \t]*%.*\n\n*)+", moved, text)


def without_dead_declarations(text: str) -> str:
    """A declaration within a block comment is an ordinary comment."""
    return _COMMENT.sub(lambda m: m[0].replace("%!", "% ") if m[0][:2] == "%*" else m[0], text)


def unread_lines(text: str, techniques: Iterable[Technique]) -> list[int]:
    """The lines that seem to declare something, and that none of these techniques has taken."""
    taken = set[int]()
    for own in (own for own in techniques if _BLOCK.match(own.source)):
        fields = _fields(own.source, own.path, own.line)
        # An example or a near miss with nothing in it is not tested either.
        idle = {name for name in ("fires", "not") if not any(fields.get(name, {}).values())}
        taken.update([own.line], *(fields[name] for name in fields.keys() - idle - {"description"}))
    meant = (number for number, line in enumerate(text.split("\n"), 1) if re.match(_MEANT, line))
    return [number for number in meant if number not in taken]


def blocks(text: str) -> Iterator[tuple[int, str]]:
    """What comes before the first declaration, then each one's block, with their first lines."""
    line = 1
    for block in _BLOCK.split(text):
        yield line, block
        line += block.count("\n")


def techniques_in(block: str, path: str, line: int, built_in: bool) -> list[Technique]:
    """The techniques that a block's rules deduce by. Its declaration is for the first of them."""
    code = without_comments(block)
    heads: dict[str, list[list[str]]] = {}
    places: dict[str, int] = {}
    for match in _HEAD.finditer(code):
        if len(head := functor(code[match.end() :])[1]) == 2:
            name, variables = functor(head[1])
            heads.setdefault(name, []).append([head[0], *variables])
            places.setdefault(name, line + code.count("\n", 0, match.end()))
    declared = _declaration(block, path, line) if _BLOCK.match(block) else {}
    if declared and not heads:
        cause = "this technique is declared, but no deduce rule follows"
        last = line + block.rstrip().count("\n")
        advice = f"It ends on line {last}. A %! line that starts with a capital opens another."
        raise InputError(cause, path, line, advice=advice * (not code.strip()))
    found: list[Technique] = []
    for name, rules in heads.items():
        plain = {"name": name.replace("_", " ").capitalize(), "line": places[name]}
        found.append(
            Technique(
                key=name.replace("_", "-"),
                path=path,
                source=block.strip("\n"),
                variables=tuple(rules[0][1:]),
                contradiction=all(rule[0] == "impossible" for rule in rules),
                built_in=built_in,
                **(plain if found else plain | declared),  # type: ignore[arg-type]
            )
        )
    return found


def _declaration(block: str, path: str, first: int) -> dict[str, object]:
    heading = block.partition("\n")[0]
    if not (match := _HEADING.fullmatch(heading.rstrip())):
        raise InputError("write a heading as: %! Name (level, weight 2)", path, first, heading)
    declared: dict[str, object] = {"name": match[1], "line": first}
    traits = set()
    for note in filter(None, (note.strip() for note in (match[2] or "").split(","))):
        if note in LEVELS[:-1]:
            declared["level"] = note
        elif note in TRAITS:
            traits.add(note)
        elif weight := re.fullmatch(r"weight +([0-9]{1,2}(\.[0-9]+)?)", note):
            declared["weight"] = float(weight[1])
        else:
            choices = ", ".join((*LEVELS[:-1], "weight N (below 100, as in 2.5)", *TRAITS))
            raise InputError(f"{note!r} is none of: {choices}", path, first, heading)
    fields = _fields(block, path, first).items()
    texts = {name: [*filter(None, lines.values())] for name, lines in fields}
    said = {name: " ".join(lines) for name, lines in texts.items()}
    return declared | {
        **{name: said.get(name, "") for name in ("description", "because", "says", "reads")},
        "traits": frozenset(traits),
        "picture": "\n".join(texts.get("fires", ())),
        "near_miss": said.get("not", ""),
        **{n: tuple(said.get(n, "").replace(",", " ").split()) for n in ("replaces", "within")},
    }


def _fields(block: str, path: str, first: int) -> dict[str, dict[int, str]]:
    """The text of the description and of each field below a heading, by its lines' numbers."""
    fields: dict[str, dict[int, str]] = {(current := "description"): {}}
    for number, line in enumerate(block.split("\n")[1:], first + 1):
        if line.startswith("%*") or line.partition("%")[0].strip():
            break
        remark = line.startswith("% ") and line[2:3].strip() and fields.keys() - {"description"}
        if not line.startswith("%") or remark or not (current or _FIELD.match(line)):
            current = ""  # Only a further field takes the declaration up again.
            continue
        if line.startswith("%!"):
            current, line = (*line[2:].split(None, 1), "", "")[:2]
            if current not in FIELDS:
                raise InputError(f"{current!r} is none of: {', '.join(FIELDS)}", path, number)
        fields.setdefault(current, {})[number] = line.lstrip("% ").rstrip()
    return fields
