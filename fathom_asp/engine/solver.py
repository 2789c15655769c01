"""The only module that talks to clingo. Plain values go in and come out."""

import atexit
import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import clingo

from fathom_asp.model.deadline import Deadline
from fathom_asp.system.installation import data_dir

Term: TypeAlias = "int | str | tuple[Term, ...]"
"""A number, a constant, or a function as (name, *arguments). A tuple's name is empty."""

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 5.0
_ASIDE = "grounding"


@cache
def rule_text(name: str) -> str:
    """The text of rules/<name>.lp."""
    return (data_dir("rules") / f"{name}.lp").read_text(encoding="utf-8")


@cache  # Never outgrows clingo's own table of symbols.
def _decode(symbol: clingo.Symbol) -> Term:
    if symbol.type == clingo.SymbolType.Number:
        return symbol.number
    arguments = symbol.arguments
    return (symbol.name, *map(_decode, arguments)) if arguments else symbol.name


def parsed(text: str) -> Term:
    return _decode(clingo.parse_term(text))


@atexit.register
def _await_groundings() -> None:
    """A grounding that was left behind would crash once clingo's memory is freed under it."""
    for thread in threading.enumerate():
        if thread.name == _ASIDE:
            thread.join(_GRACE_SECONDS)
            if thread.is_alive():
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(int(hasattr(sys, "last_value")))


class _Brake:
    """Ends a grounding at the deadline, the next time that it yields anything."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._deadline.check()


class Program:
    """A ground program that can be solved many times. Use it from one thread at a time."""

    def __init__(
        self, texts: Iterable[str], options: Sequence[str], deadline: Deadline, brake: bool = False
    ) -> None:
        """`brake` slows the grounding, but can stop it: for rules that may never end."""
        self.deadline = deadline
        self._control = clingo.Control(["--warn=none", *options])
        if brake:
            self._control.register_observer(_Brake(deadline))  # type: ignore[arg-type]
        self._control.enable_cleanup = False  # It only pays when more is to be grounded.
        self._control.add("\n".join(texts))
        self._ground()

    def _ground(self) -> None:
        self._run_aside(self._control.ground)

    def prepare(self) -> None:
        """Preprocess now, since the first search would do it deaf to the deadline."""
        self._run_aside(lambda: self._control.solve([1, -1]))

    def _run_aside(self, work: Callable[[], object]) -> None:
        # Such work cannot be cancelled, so it runs where it can be left behind.
        self.deadline.check()
        failures: list[Exception] = []

        def attempt() -> None:
            try:
                work()
            except Exception as error:
                failures.append(error)

        thread = threading.Thread(target=attempt, name=_ASIDE, daemon=True)
        thread.start()
        thread.join(_POLL_SECONDS)
        while thread.is_alive():
            self.deadline.check()
            thread.join(_POLL_SECONDS)
        if failures:
            raise failures[0]

    def literals(self, name: str, arity: int) -> dict[Term, int]:
        """The solver's literal for each ground atom of a predicate."""
        atoms = self._control.symbolic_atoms.by_signature(name, arity)
        return {_decode(atom.symbol): atom.literal for atom in atoms}

    def model(self, assumptions: Sequence[int]) -> list[Term]:
        """The shown atoms of the one model that the assumptions leave."""
        self.deadline.check()
        with self._control.solve(assumptions, yield_=True) as handle:
            return [_decode(symbol) for symbol in next(iter(handle)).symbols(shown=True)]

    def search(
        self, on_model: Callable[[Callable[[], list[Term]]], bool], assumptions: Sequence[int] = ()
    ) -> bool:
        """Offer each model until `on_model` returns False; say whether all were seen.

        `on_model` gets a function that decodes the shown atoms, which costs time.
        """

        def offer(model: clingo.Model) -> bool:
            return on_model(lambda: [_decode(symbol) for symbol in model.symbols(shown=True)])

        self.deadline.check()
        with self._control.solve(assumptions, on_model=offer, async_=True) as handle:
            while not handle.wait(_POLL_SECONDS):
                self.deadline.check()
            return bool(handle.get().exhausted)

    def all_models(self, assumptions: Sequence[int]) -> list[list[Term]] | None:
        """Each model's shown atoms, or None if a limit among the options ended the search.

        Cheaper than `search`, but deaf to the deadline: `--solve-limit` must keep it short.
        """
        found: list[list[Term]] = []

        def keep(model: clingo.Model) -> None:
            found.append([_decode(symbol) for symbol in model.symbols(shown=True)])

        return found if self._control.solve(assumptions, on_model=keep).exhausted else None

    def effort(self) -> tuple[int, int]:
        """The choices and conflicts of the last search."""
        solvers = self._control.statistics["solving"]["solvers"]
        return int(solvers["choices"]), int(solvers["conflicts"])


class Clauses:
    """A ground program, from clingo's aspif format. Only the rules asked for are parsed."""

    def __init__(self, aspif: str) -> None:
        self._bodies: dict[int, list[str]] = {}
        self.chosen: set[int] = set()
        for line in aspif.split("\n"):
            if line.startswith("1 0 1 "):
                head, body = line[6:].split(" ", 1)
                self._bodies.setdefault(int(head), []).append(body)
            elif line.startswith("1 1 "):
                count, *atoms = map(int, line[4:].split())
                self.chosen.update(atoms[:count])

    def rules(self, atom: int) -> list[tuple[int, list[int]]]:
        """Each rule for an atom: a bound, and literals of which so many must hold."""
        rules = []
        for body in self._bodies.get(atom, ()):
            weighted, bound, *rest = map(int, body.split())
            if weighted:
                pairs = zip(rest[1::2], rest[2::2], strict=True)
                rest = [literal for literal, weight in pairs for _ in range(weight)]
            rules.append((bound, rest))
        return rules


class Lookahead(Program):
    """A Horn program that says what follows from each of many literals, by propagation alone."""

    def _ground(self) -> None:
        from tempfile import TemporaryDirectory

        # Through a file, the ground rules arrive ten times as fast as through an observer.
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self._aspif = Path(self._folder.name) / "ground.aspif"
        self._control.register_backend(clingo.control.BackendType.Aspif, str(self._aspif))
        try:
            super()._ground()
        except BaseException:
            self._folder.cleanup()
            raise

    def texts(self, name: str, arity: int) -> dict[int, str]:
        """Each ground atom of a predicate under its literal, as text: cheaper than as a term."""
        return {
            a.literal: str(a.symbol) for a in self._control.symbolic_atoms.by_signature(name, arity)
        }

    def watch(self, bits: dict[int, int], triable: Iterable[int]) -> None:
        """Report consequences as the union of `bits`, which gives a mask for each literal."""
        self._trials = _Trials(bits, list(triable))
        self._control.register_propagator(self._trials)  # type: ignore[arg-type]
        with self._folder:
            self._trials.prepare(())
            self._run_aside(self._control.solve)  # The file is whole once the solver has begun.
            self.clauses = Clauses(self._aspif.read_text(encoding="ascii"))

    def consequences(self, base: Sequence[int], trials: Sequence[int]) -> list[int | None]:
        """What follows from `base` with each trial in turn; None for a contradiction."""
        self.deadline.check()
        results = self._trials.prepare(trials)
        self._control.solve(base)
        return results


class _Trials:
    """Steers one solve: decide a trial, note what propagates, take the trial back."""

    def __init__(self, bits: dict[int, int], triable: list[int]) -> None:
        self._bits, self._triable = bits, triable
        self._solver_literal: dict[int, int] = {}
        self._masks: dict[int, int] = {}
        self._always = 0
        self._stop = 0

    def prepare(self, trials: Sequence[int]) -> list[int | None]:
        self._waiting = enumerate(trials)
        self._results: list[int | None] = [None] * len(trials)
        self._index = self._current = self._base = 0
        return self._results

    def init(self, init: clingo.PropagateInit) -> None:
        if self._stop:
            return
        self._stop = init.add_literal()
        self._solver_literal = {literal: init.solver_literal(literal) for literal in self._triable}
        self._masks = dict.fromkeys((self._stop, *self._solver_literal.values()), 0)
        for literal, mask in self._bits.items():
            watched = init.solver_literal(literal)
            self._masks[watched] = self._masks.get(watched, 0) | mask
        for watched, mask in self._masks.items():
            if init.assignment.is_true(watched):
                self._always |= mask
            else:
                init.add_watch(watched)

    def decide(self, thread_id: int, assignment: clingo.Assignment, fallback: int) -> int:
        for index, literal in self._waiting:
            self._index, self._current = index, self._solver_literal[literal]
            value = assignment.value(self._current)
            if value is None:
                return self._current
            if value:
                self._results[self._index] = self._always | self._base
        self._current = self._stop
        return self._stop

    def propagate(self, control: clingo.PropagateControl, changes: Sequence[int]) -> None:
        mask = reduce(or_, map(self._masks.__getitem__, changes))
        if not self._current:
            if control.assignment.decision_level == 0:
                self._always |= mask
            self._base |= mask
        elif self._current == self._stop:
            control.add_clause([], tag=True)
        elif self._current in changes:
            self._results[self._index] = self._always | self._base | mask
            control.add_clause([-self._current], tag=True)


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
