"""A ground program as a circuit, from the marks that may be added to the deductions that follow.

It is read from the rules that clingo grounded, and knows no technique. Every wire is off until the
marks turn it on, and then stays on: `not a` is a wire of its own, on once `a` can no longer hold.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

OFF, ON = 0, 1


class Hop(NamedTuple):
    """One conclusion of one deduction: once `wire` is on, so is `mark`. OFF is a contradiction.

    Hops with the same `why` can be told as one step, which costs a reader `effort`. Unless it is
    `whole`, each mark costs a little more. A hop of a higher `tier` is looked for less often.
    """

    atom: str
    wire: int
    mark: int
    why: str
    effort: int
    whole: bool
    tier: int


class Circuit:
    """A wire is on when `needs[wire]` of its `inputs[wire]` are. Inputs have lower numbers."""

    def __init__(self, aspif: str, marks: Iterable[int]) -> None:
        """`marks` are the literals that are set from outside. They get the first wires."""
        self._wires = {literal: wire for wire, literal in enumerate(marks, ON + 1)}
        self.first_gate = len(self._wires) + ON + 1
        self.needs = [1] * self.first_gate
        self.inputs: list[tuple[int, ...]] = [()] * self.first_gate
        self.readers: list[list[int]] = [[] for _ in self.needs]
        self._gates: dict[tuple[int, tuple[int, ...]], int] = {}
        self._bodies: dict[int, list[str]] = {}
        # Most rules are facts, which one pass finds.
        for atom in re.findall(r"\n1 0 1 (\d+) 0 0(?=\n)", aspif):
            self._wires[int(atom)], self._wires[-int(atom)] = ON, OFF
        for head, body in re.findall(r"\n1 0 1 (\d+) (?!0 0\n)(.*)", aspif):
            self._bodies.setdefault(int(head), []).append(body)
        # That a mark is not chosen yet says nothing.
        for choice in re.findall(r"\n1 1 (.*)", aspif):
            count, *atoms = map(int, choice.split())
            self._wires.update((-atom, OFF) for atom in atoms[:count])

    def wire(self, literal: int) -> int:
        """The wire of a literal. Only the rules behind it are read."""
        wires = self._wires
        if literal in wires:
            return wires[literal]
        wires[literal] = OFF  # So a rule that rests on itself adds nothing.
        rules = []
        for body in self._bodies.get(abs(literal), ()):
            weighted, bound, *parts = map(int, body.split())
            if weighted:
                pairs = zip(parts[1::2], parts[2::2], strict=True)
                parts = [part for part, weight in pairs for _ in range(weight)]
            if literal < 0:  # An atom is false once each of its rules has too many false parts.
                bound, parts = len(parts) - bound + 1, [-part for part in parts]
            inputs = [wires[part] if part in wires else self.wire(part) for part in parts]
            rules.append(inputs[0] if len(inputs) == bound == 1 else self._gate(bound, inputs))
        need = 1 if literal > 0 else len(rules)
        wires[literal] = wire = rules[0] if len(rules) == 1 else self._gate(need, rules)
        return wire

    def _gate(self, need: int, inputs: list[int]) -> int:
        need -= inputs.count(ON)
        inputs = [wire for wire in inputs if wire > ON]
        if not 0 < need <= len(inputs):
            return ON if need <= 0 else OFF
        if need in (1, len(inputs)):
            inputs = list(set(inputs))
            need = min(need, len(inputs))
        if len(inputs) == 1:
            return inputs[0]
        key = need, tuple(sorted(inputs))
        if (gate := self._gates.setdefault(key, len(self.needs))) == len(self.needs):
            self.needs.append(need)
            self.inputs.append(key[1])
            self.readers.append([])
            for wire in inputs:
                self.readers[wire].append(gate)
        return gate

    def behind(self, wires: Iterable[int]) -> list[int]:
        """The gates that these wires rest on, in an order that works."""
        gates, new = set[int](), set(wires)
        while new:
            gates |= new
            new = set().union(*map(self.inputs.__getitem__, new)) - gates
        return sorted(gate for gate in gates if gate >= self.first_gate)
