"""Hold a proof's JSON against the enumerator's solutions. It uses nothing of the product."""


def cells(grid, water):
    marked = ((r, c, s) for r, row in enumerate(grid, 1) for c, s in enumerate(row, 1) if s != ".")
    return {(r, c) for r, c, symbol in marked if (symbol == "~") == water}


def has_ship_at(solution, ends):
    (top, left), (bottom, right) = sorted(map(tuple, ends))
    shown = "".join(row[left - 1 : right] for row in solution[top - 1 : bottom])
    return shown == "o" or shown[0] + shown[1:].lstrip("#") in ("<>", "^v")


def shows(solution, marks):
    ship, water = ({*map(tuple, marks.get(kind, ()))} for kind in ("ship", "water"))
    struck = any(has_ship_at(solution, ends) for ends in marks.get("struck", ()))
    return ship <= cells(solution, False) and water <= cells(solution, True) and not struck


def holds(steps, solutions):
    """Whether each step is true in all the solutions that fit the suppositions round it."""
    return all(
        all(step["technique"] != "contradiction" and shows(grid, step) for grid in solutions)
        and all(
            holds(case["steps"], [grid for grid in solutions if shows(grid, case["suppose"])])
            for case in step.get("cases", ())
        )
        for step in steps
    )
