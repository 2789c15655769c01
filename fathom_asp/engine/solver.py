"""The only module that talks to clingo. Plain values go in and come out."""

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeAlias

import clingo

from fathom_asp.model.deadline import Deadline
from fathom_asp.resources import data_dir

Term: TypeAlias = "int | str | tuple[Term, ...]"
"""A number, a constant, or a function as (name, *arguments). A tuple's name is empty."""

_POLL_SECONDS = 0.05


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


class Program:
    """A ground program that can be solved many times. Use it from one thread at a time."""

    def __init__(self, texts: Iterable[str], options: Sequence[str], deadline: Deadline) -> None:
        self.deadline = deadline
        self._control = clingo.Control(["--warn=none", *options])
        self._control.add("\n".join(texts))
        self._ground()

    def _ground(self) -> None:
        # Grounding cannot be cancelled, so it runs where it can be left behind.
        self.deadline.check()
        control = self._control
        failures: list[Exception] = []

        def ground() -> None:
            try:
                control.ground()
            except Exception as error:
                failures.append(error)

        thread = threading.Thread(target=ground, name="grounding", daemon=True)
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

    def effort(self) -> tuple[int, int]:
        """The choices and conflicts of the last search."""
        solvers = self._control.statistics["solving"]["solvers"]
        return int(solvers["choices"]), int(solvers["conflicts"])
