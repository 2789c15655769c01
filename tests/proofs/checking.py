"""Hold an explanation's published steps against the enumerator's solutions."""

from fathom_asp.model.position import Fact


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
