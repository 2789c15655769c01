"""Two independent checks of an explanation, made from its published steps alone."""

from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.geometry import Berth
from fathom_asp.model.position import Fact, grid_facts

ROUTINE = ("corners", "finished-ship")


def cell_facts(step_or_case):
    ships = {Fact("ship", cell) for cell in step_or_case.ship}
    return ships | {Fact("water", cell) for cell in step_or_case.water}


def conclusions(step):
    return cell_facts(step) | {Fact("out", berth) for berth in step.struck}


def assert_sound(steps, solutions):
    """Each step holds in every solution that fits the suppositions around it."""
    for step in steps:
        assert not (step.technique == "contradiction" and solutions), step
        for fact in conclusions(step):
            assert all(fact.holds_in(solution) for solution in solutions), (fact, step)
        for case in step.cases:
            fitting = [s for s in solutions if all(f.holds_in(s) for f in cell_facts(case))]
            assert_sound(case.steps, fitting)


class Replay:
    """Each step follows by its technique from the cells shown and the strikes that it cites."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.tiers = Tiers(puzzle, "expert", Deadline(), traceable=True)

    def check(self, steps):
        self._steps(steps, set(grid_facts(self.puzzle.grid)), {})

    def _steps(self, steps, cells, strikes):
        cells, strikes = set(cells), dict(strikes)
        for step in steps:
            position = cells.union(*(strikes[label] for label in step.cites))
            claimed = conclusions(step)
            assert claimed.isdisjoint(cells), step
            if step.cases:
                proved = self._cases(step, position, strikes)
            elif step.technique == "contradiction":
                assert step is steps[-1]
                assert self._finds(position, lambda offered: any(not d.facts for d in offered)), (
                    step
                )
                return cells
            else:
                proved = self._direct(step, position, claimed)
            assert proved and self._with_routine(position | proved, claimed), step
            cells |= cell_facts(step)
            strikes[step.label] = claimed - cells
        return cells

    def _direct(self, step, position, claimed):
        proved = set()

        def enough(offered):
            proved.update(f for d in offered if d.technique == step.technique for f in d.facts)
            proved.intersection_update(claimed)
            return proved and self._with_routine(position | proved, claimed)

        self._finds(position, enough)
        return proved

    def _finds(self, position, test):
        """Whether some tier's offers pass the test, grounding afresh only if need be."""
        for fresh in (False, True):
            self.tiers.settle(position)
            for number in range(self.tiers.count):
                if fresh:
                    self.tiers.drop(number)
                if test(self.tiers.deductions(number, position)):
                    return True
        return False

    def _with_routine(self, position, claimed):
        while not claimed <= position:
            offered = [d for number in (0, 1) for d in self.tiers.deductions(number, position)]
            new = {f for d in offered if d.technique in ROUTINE for f in d.facts} & claimed
            if not new:
                return False
            position = position | new
        return True

    def _cases(self, step, position, strikes):
        cells = {fact for fact in position if fact.kind != "out"}
        supposed = [self._supposition(step, case, cells) for case in step.cases]
        ends = [self._steps(c.steps, cells | cell_facts(c), strikes) for c in step.cases]
        for case in step.cases:
            assert case.refuted == (
                bool(case.steps) and case.steps[-1].technique == "contradiction"
            )
        if step.technique != "every-case-agrees":
            assert all(case.refuted for case in step.cases), step
            return {fact.opposite for fact in supposed}
        if isinstance(supposed[0].subject, Berth):
            neither = position | {fact.opposite for fact in supposed}
            assert "too-few-berths" in {d.technique for d in self.tiers.deductions(1, neither)}
        else:
            assert supposed[0] == supposed[1].opposite
        live = [end for end, case in zip(ends, step.cases, strict=True) if not case.refuted]
        return cell_facts(step).intersection(*live)

    def _supposition(self, step, case, cells):
        for berth in step.evidence.berths:
            if f"is at {berth}," in case.text:
                fact = Fact("ship_at", berth)
                assert cell_facts(case) == set(fact.spelled_out(self.puzzle)) - cells
                return fact
        [fact] = cell_facts(case)
        return fact
