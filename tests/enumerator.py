"""A plain backtracking solver that shares nothing with rules/: the tests' second opinion."""


def solutions(puzzle, limit=None):
    """Every solution, as grids of shaped pieces, or the first `limit` of them."""
    height, width = len(puzzle.rows), len(puzzle.cols)
    givens = {
        (r, c): symbol
        for r, row in enumerate(puzzle.grid)
        for c, symbol in enumerate(row)
        if symbol != "."
    }
    fleet = sorted(puzzle.fleet, reverse=True)
    places = {length: list(_places(length, height, width, givens)) for length in set(fleet)}
    rows, cols, laid, found = [0] * height, [0] * width, [], []

    def tallies_hold(test):
        pairs = zip(rows + cols, (*puzzle.rows, *puzzle.cols), strict=True)
        return all(tally is None or test(count, tally) for count, tally in pairs)

    def lay(index, first, blocked):
        if index == len(fleet):
            pieces = {cell: piece for ship in laid for cell, piece in ship.items()}
            covered = all(cell in pieces for cell, symbol in givens.items() if symbol != "~")
            if covered and tallies_hold(lambda count, tally: count == tally):
                found.append(
                    tuple(
                        "".join(pieces.get((r, c), "~") for c in range(width))
                        for r in range(height)
                    )
                )
            return
        same_next = index + 1 < len(fleet) and fleet[index + 1] == fleet[index]
        for number, (ship, around) in enumerate(places[fleet[index]][first:], first):
            if limit is not None and len(found) >= limit:
                return
            if not blocked.isdisjoint(ship):
                continue
            for r, c in ship:
                rows[r] += 1
                cols[c] += 1
            if tallies_hold(lambda count, tally: count <= tally):
                laid.append(ship)
                lay(index + 1, number + 1 if same_next else 0, blocked | around)
                laid.pop()
            for r, c in ship:
                rows[r] -= 1
                cols[c] -= 1

    lay(0, 0, frozenset())
    return found


def _places(length, height, width, givens):
    directions = [(0, 1, "<>"), (1, 0, "^v")] if length > 1 else [(0, 1, "oo")]
    for down, across, (head, tail) in directions:
        shape = (head + "#" * (length - 2) + tail)[:length]
        for r in range(height - down * (length - 1)):
            for c in range(width - across * (length - 1)):
                ship = {(r + down * i, c + across * i): shape[i] for i in range(length)}
                around = {(y + a, x + b) for y, x in ship for a in (-1, 0, 1) for b in (-1, 0, 1)}
                fits = all(givens.get(cell, "*") in ("*", piece) for cell, piece in ship.items())
                if fits and all(givens.get(cell, "~") == "~" for cell in around - set(ship)):
                    yield ship, around
