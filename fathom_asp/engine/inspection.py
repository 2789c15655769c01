"""Read a user's rule file, and check what the engine assumes of it. Mistakes name their line."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple
from zlib import crc32

from fathom_asp.engine.declarations import (
    Technique,
    blocks,
    techniques_in,
    unindented,
    unread_lines,
    without_comments,
    without_dead_declarations,
)
from fathom_asp.engine.rulebook import INCLUDE, RuleFile, shared_rules, with_includes
from fathom_asp.engine.solver import Node, safety_complaints, syntax_tree
from fathom_asp.engine.terms import STRING
from fathom_asp.model.errors import InputError

TOOLKITS = {"board", "runs", "berths", "effects", "choices", "fillings"}
TOOLKITS |= {"clashes", "limits", "aftermath", "rooms", "tight_lines", "classes", "bundles"}
MOST_CHARACTERS = 200_000

Predicate = tuple[str, int]

_DEDUCE = ("deduce", 2)
_POSITION = {("ship", 1), ("water", 1), ("blank", 1), ("known", 1), ("tally", 2), ("given", 2)}
_GROWING = {("ship", 1), ("water", 1), ("closed", 1), ("found", 1)}
_HARMLESS = ("Rule", "Comment", "Defined")
_BANNED = {
    "script": "a rule file may not hold a script",
    "include": 'only the shared rules can be included, each on its line as  #include "choices.lp".',
}
_MESSAGE = re.compile(r"<\w+>:(\d+):[\d:-]+ (?:error|note): ([^\n]*)")


class Mention(NamedTuple):
    """An atom. `sign` is 1 where more of it helps its rule, -1 where less does, and else 0."""

    predicate: Predicate
    sign: int
    node: Node
    direct: bool


class Rule(NamedTuple):
    node: Node
    heads: list[Mention]
    body: list[Mention]


def check_rules(text: str, path: str) -> RuleFile:
    """Raises InputError."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"a rule file has at most {MOST_CHARACTERS:,} characters", path)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = unindented(without_dead_declarations(text))
    includes = tuple(dict.fromkeys(["berths", *INCLUDE.findall(text)]))
    code = INCLUDE.sub(lambda m: "" if m[1] in TOOLKITS else m[0], without_comments(text))
    _check_characters(code, path)
    nodes, complaints = syntax_tree(code)
    _complain(complaints, path, text)
    rules = [_rule(node, path) for node in nodes if node.kind not in _HARMLESS[1:]]
    _complain(safety_complaints(code), path, text)
    shared = "".join(shared_rules(name)[1] for name in with_includes(includes))
    private = _check_names(rules, shared, path)
    found = [t for line, block in blocks(text) for t in techniques_in(block, path, line, False)]
    techniques = list({technique.key: technique for technique in reversed(found)}.values())[::-1]
    if not techniques:
        advice = (
            "For example: deduce(water(Cell),empty_line(Line)) :- "
            "tally(Line,0), in(Cell,Line), blank(Cell)."
        )
        raise InputError("this file has no deduce(Fact,Why) rule", path, advice=advice)
    loops = _check_strata(rules, path)
    if lasting := [technique for technique in techniques if "lasting" in technique.traits]:
        _check_lasting(
            rules, [_rule(n, path) for n in syntax_tree(shared)[0] if n.kind == "Rule"], lasting
        )
    suffix = f"_{crc32(path.encode(errors='replace')):x}"
    parts = [(_key(rule, path), _source(rule, code, private, suffix)) for rule in rules]
    unread = tuple(unread_lines(text, techniques))
    return RuleFile(tuple(techniques), includes, tuple(parts), loops, unread)


def _check_characters(code: str, path: str) -> None:
    """What clingo's parser must not see: it would follow an #include, and it cannot report an
    error near a character of several bytes without ending the process."""
    strings = re.compile(STRING)
    for number, line in enumerate(code.split("\n"), 1):
        if banned := re.search(r"#\s*(script|include)|[^\t -~]", strings.sub("", line)):
            cause = _BANNED.get(banned[1], f"{banned[0]!r} has no place in a rule")
            raise InputError(cause, path, number)
        for escape in re.findall(r"\\.", "".join(strings.findall(line))):
            if escape[1] not in '\\"n':
                cause = f'a string may not hold {escape}; its only escapes are \\\\, \\" and \\n'
                raise InputError(cause, path, number)


def _complain(messages: list[str], path: str, text: str) -> None:
    if found := _MESSAGE.findall("\n".join(messages[:1])):
        line = min(int(found[0][0]), text.rstrip().count("\n") + 1)
        cause = ": ".join(what.removesuffix(" in:") for _, what in found)
        advice = "Each variable must appear in a plain atom of the body." * ("unsafe" in cause)
        raise InputError(cause, path, line, text.split("\n")[line - 1].strip(), advice)


def _nodes(part: Any) -> Iterator[Node]:
    if isinstance(part, Node):
        yield part
        yield from _nodes(list(part.parts.values()))
    elif isinstance(part, list):
        for item in part:
            yield from _nodes(item)


def _rule(node: Node, path: str) -> Rule:
    def refuse(cause: str) -> InputError:
        return InputError(cause, path, node.begin[0])

    if node.kind != "Rule":
        raise refuse("a rule file holds only rules, with no directive such as #show or #const")
    head = node.parts["head"]
    if head.kind != "Literal":
        raise refuse("a technique makes no choice, so a rule has one plain atom as its head")
    if head.parts["atom"].kind != "SymbolicAtom" or head.parts["sign"]:
        raise refuse("write a contradiction as deduce(impossible,Why), not as a constraint")
    if any(part.parts.get("external") or part.kind == "TheoryAtom" for part in _nodes(node)):
        raise refuse("a rule may not call out to a script or a theory")
    body = [use for part in node.parts["body"] for use in _uses(part, 1, True)]
    return Rule(node, list(_uses(head, 1, True)), body)


def _uses(node: Node, sign: int, direct: bool) -> Iterator[Mention]:
    parts = node.parts
    if node.kind == "Literal":
        yield from _uses(
            parts["atom"], -sign if parts["sign"] == 1 else sign, direct and not parts["sign"]
        )
    elif node.kind == "SymbolicAtom":
        term = parts["symbol"]
        for atom in term.parts["arguments"] if term.kind == "Pool" else [term]:
            predicate = atom.parts.get("name", "-"), len(atom.parts.get("arguments", ()))
            yield Mention(predicate, sign, atom, direct)
    elif node.kind == "ConditionalLiteral":
        yield from _uses(parts["literal"], sign, False)
        for literal in parts["condition"]:
            yield from _uses(literal, -sign, False)
    elif node.kind in ("BodyAggregate", "Aggregate"):
        # Comparisons 1 and 2 are < and <=, and 0 and 3 are > and >=.
        guards = ((parts["left_guard"], 1), (parts["right_guard"], -1))
        ways = {
            side * {0: -1, 1: 1, 2: 1, 3: -1}.get(g.parts["comparison"], 0)
            for g, side in guards
            if g
        }
        sign *= ways.pop() if len(ways) == 1 and not parts.get("function") else 0
        for element in parts["elements"]:
            for literal in (
                *element.parts["condition"],
                *filter(None, [element.parts.get("literal")]),
            ):
                yield from _uses(literal, sign, False)


def _check_names(rules: list[Rule], shared: str, path: str) -> set[Predicate]:
    """The file's own predicates. They are renamed, so that they clash with no others."""
    nodes = syntax_tree(shared)[0]
    known = {
        u.predicate for n in nodes if n.kind == "Rule" for u in _uses(n.parts["head"], 1, True)
    }
    inputs = {(n.parts["name"], n.parts["arity"]) for n in nodes if n.kind == "Defined"}
    hooks = inputs | {("choice", 2), ("holds", 1), ("option", 2)} & known
    known |= inputs | {("size", 2), ("ships", 2)}
    own = {use.predicate for rule in rules for use in rule.heads}
    for rule in rules:
        line = rule.node.begin[0]
        for use in rule.heads:
            if use.predicate in _POSITION | _GROWING:
                cause = "{}/{} is the position, which no rule may change".format(*use.predicate)
                raise InputError(cause, path, line, advice="Conclude with deduce(Fact,Why).")
            if use.predicate[0] == "deduce" and use.predicate != _DEDUCE:
                raise InputError("deduce takes a fact and a reason: deduce(Fact,Why)", path, line)
        for use in rule.body:
            if use.predicate not in known | own - {_DEDUCE}:
                names = sorted(f"{name}/{arity}" for name, arity in known | own - {_DEDUCE})
                close = get_close_matches(name := "/".join(map(str, use.predicate)), names, n=1)
                advice = f"Did you mean {close[0]}?" if close else "docs/rules.md lists the words."
                cause = f"{name} is not in the vocabulary, nor defined here"
                raise InputError(cause, path, use.node.begin[0], advice=advice)
    return own - hooks - {_DEDUCE}


def _check_strata(rules: list[Rule], path: str) -> tuple[int, ...]:
    """The lines of the rules that feed on themselves.

    A predicate that depends on its own absence is refused: it would be a choice in disguise.
    """
    loops = []
    reads: dict[Predicate, set[Predicate]] = {}
    for rule in rules:
        for head in rule.heads:
            reads.setdefault(head.predicate, set()).update(use.predicate for use in rule.body)
    for rule in rules:
        for use in rule.body:
            reached = [use.predicate]
            for predicate in reached:
                reached += reads.get(predicate, set()).difference(reached)
            if any(head.predicate in reached for head in rule.heads):
                if not use.direct:
                    cause = "depends on itself through a negation or a count, which is a choice"
                    raise InputError(f"{use.predicate[0]} {cause}", path, use.node.begin[0])
                loops.append(rule.node.begin[0])
    return tuple(loops)


def _check_lasting(rules: list[Rule], shared: list[Rule], lasting: list[Technique]) -> None:
    """Within a supposition, marks are only ever added, and must not switch such a rule off."""
    trends: dict[Predicate, set[int]] = {predicate: {1} for predicate in _GROWING}
    before = -1
    while before != (before := sum(map(len, trends.values()))):
        for rule in (*shared, *rules):
            moved = {
                use.sign * trend for use in rule.body for trend in trends.get(use.predicate, ())
            }
            for head in rule.heads:
                trends.setdefault(head.predicate, set()).update(moved)
    keys = {technique.key: technique for technique in lasting}
    for rule in rules:
        if technique := keys.get(_key(rule, lasting[0].path) or ""):
            for use in rule.body:
                if any(use.sign * trend != 1 for trend in trends.get(use.predicate, ())):
                    undone = f"a further mark could undo its use of {use.predicate[0]}"
                    cause = f"{technique.key} is declared lasting, but {undone}"
                    advice = "Ask for marks, never for their absence; or drop `lasting`."
                    raise InputError(cause, technique.path, use.node.begin[0], advice=advice)


def _key(rule: Rule, path: str) -> str | None:
    """The technique that a deduce rule is for."""
    if rule.heads[0].predicate != _DEDUCE:
        return None
    why = rule.heads[0].node.parts["arguments"][1]
    name = why.parts.get("name") or why.parts.get("symbol", "")
    if not re.fullmatch(r"[a-z]\w*", name) or why.kind == "Variable":
        cause = "the second argument of deduce names the technique, as in my_rule(Line)"
        raise InputError(cause, path, rule.node.begin[0])
    return str(name).replace("_", "-")


def _source(rule: Rule, code: str, private: set[Predicate], suffix: str) -> str:
    (first, start), (last, end) = rule.node.begin, rule.node.end
    lines = [line.encode() for line in code.split("\n")[first - 1 : last]]
    lines[-1] = lines[-1][: end - 1]
    uses = (use for use in (*rule.heads, *rule.body) if use.predicate in private)
    for (line, column), name in sorted(
        {(u.node.begin, u.predicate[0]) for u in uses}, reverse=True
    ):
        text, place = lines[line - first], column - 1 + len(name)
        lines[line - first] = text[:place] + suffix.encode() + text[place:]
    lines[0] = lines[0][start - 1 :]
    return b"\n".join(lines).decode()
