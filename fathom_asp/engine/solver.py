"""The only module that talks to clingo. Plain values go in, and atoms come out as text."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, cast

import clingo

from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import FathomError

_POLL_SECONDS = 0.05


class TooManyRules(FathomError):
    """A grounding passed its `most_rules`."""


class Models(NamedTuple):
    """The shown atoms of the first models, how many there were, and whether that is all of them."""

    shown: list[list[str]]
    total: int
    exhausted: bool


class _Meter:
    def __init__(self, most_rules: int) -> None:
        self._left = most_rules

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._left -= 1
        if self._left < 0:
            raise TooManyRules


class Program:
    """A ground program that can be solved many times. Use it from one thread at a time."""

    def __init__(
        self, deadline: Deadline, text: str, options: Sequence[str], most_rules: int = 0
    ) -> None:
        """`most_rules` slows the grounding, but can stop it: for rules that may never end."""
        self.deadline = deadline
        self._control = clingo.Control(["--warn=none", *options])
        if most_rules:
            self._control.register_observer(_Meter(most_rules))  # type: ignore[arg-type]
        self._ground(text)

    def _ground(self, text: str) -> None:
        self.deadline.check()
        self._control.enable_cleanup = False  # It only pays when more is to be grounded.
        self._control.add(text)
        self._control.ground()

    def literals(self, name: str, arity: int) -> dict[str, int]:
        """The solver's literal for each ground atom of a predicate."""
        atoms = self._control.symbolic_atoms.by_signature(name, arity)
        return {str(atom.symbol): atom.literal for atom in atoms}

    def model(self, assumptions: Sequence[int]) -> list[str]:
        """The shown atoms of the one model that the assumptions leave."""
        self.deadline.check()
        with self._control.solve(assumptions, yield_=True) as handle:
            return list(map(str, next(iter(handle)).symbols(shown=True)))

    def search(
        self, assumptions: Sequence[int], kept: int, counting: bool = False, brief: bool = False
    ) -> Models:
        """Up to `kept` models; with `counting`, the rest are counted. It stops at the deadline.

        A `brief` search is cheaper, but deaf to the deadline: `--solve-limit` must keep it short.
        """
        shown: list[list[str]] = []
        total = 0

        # clingo leaves this in a reference cycle. It must not mention `self`, or the ground program
        # would outlive the search until the next garbage collection.
        def keep(model: clingo.Model) -> bool:
            nonlocal total
            if (total := total + 1) <= kept:
                shown.append(list(map(str, model.symbols(shown=True))))
            return counting or total < kept

        if brief:
            exhausted = self._control.solve(assumptions, on_model=keep).exhausted
            return Models(shown, total, bool(exhausted))
        with self._control.solve(assumptions, on_model=keep, async_=True) as handle:
            while not (self.deadline.passed or handle.wait(_POLL_SECONDS)):
                pass
            handle.cancel()
            return Models(shown, total, bool(handle.get().exhausted))

    def effort(self) -> tuple[int, int]:
        """The choices and conflicts of the last search."""
        solvers = self._control.statistics["solving"]["solvers"]
        return int(solvers["choices"]), int(solvers["conflicts"])


Kind = TypeVar("Kind", bound=Program)


def grounded(kind: type[Kind], deadline: Deadline, *arguments: Any, apart: bool) -> Kind:
    """A program, run `apart` in a helper process unless it is sure to be quick and small."""
    if not apart:
        return kind(deadline, *arguments)
    from fathom_asp.engine.helper import Remote

    return cast("Kind", Remote(kind, deadline, *arguments))


class Written(Program):
    """A program whose ground rules are wanted, and not its models."""

    def __init__(self, deadline: Deadline, text: str, options: Sequence[str], aspif: str) -> None:
        """The ground rules go to the file `aspif`: ten times as fast as through an observer."""
        self.deadline = deadline
        self._control = clingo.Control(["--warn=none", *options])
        self._control.register_backend(clingo.control.BackendType.Aspif, aspif, replace=True)
        self._ground(text)
        self._control.solve()  # With no solver behind it, this only ends the file.


class Node(NamedTuple):
    """A piece of a rule file's syntax tree. `begin` and `end` are a line and a byte, from 1."""

    kind: str
    begin: tuple[int, int]
    end: tuple[int, int]
    parts: dict[str, Any]


def syntax_tree(text: str) -> tuple[list[Node], list[str]]:
    """A program's statements, and clingo's complaints about its syntax. Nothing is run."""
    from clingo import ast

    def plain(part: Any) -> Any:
        if isinstance(part, ast.ASTSequence):
            return [plain(item) for item in part]
        if not isinstance(part, ast.AST):
            return part if part is None or isinstance(part, int | str) else str(part)
        fields: dict[str, Any] = dict(part.items())
        ends = fields.pop("location", ())
        begin, end = [(place.line, place.column) for place in ends] or [(0, 0)] * 2
        return Node(part.ast_type.name, begin, end, {k: plain(v) for k, v in fields.items()})

    nodes: list[Node] = []
    messages: list[str] = []
    with suppress(RuntimeError):
        ast.parse_string(
            text, lambda node: nodes.append(plain(node)), logger=lambda _, m: messages.append(m)
        )
    return nodes[1:], messages


def safety_complaints(text: str) -> list[str]:
    """What clingo objects to before it grounds anything, such as an unsafe variable."""
    messages: list[str] = []
    control = clingo.Control(["--warn=none"], logger=lambda _, message: messages.append(message))
    with suppress(RuntimeError):
        control.add(text)
        control.ground([])
    return messages
