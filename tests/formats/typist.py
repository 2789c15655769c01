"""Type a puzzle out in a random mixture of people's habits."""

from collections import Counter

from fathom_asp.model.names import PIECE_NAMES, ship_name

OURS = "~o<>^v#*"
ALPHABETS = [OURS, "WSLRTBM*", "wslrtbm*", "≈●◀▶▲▼■*", "~O<>^V#*", "~○◄►△▽□*"]
TITLES = ["Sunday", "Puzzle 12", "Rätsel für Sonntag, Nr. 12", "# Storm", "No. 7", "2026-03-01"]
TITLES += ["Battleships", "TEST 1", "Battleship 3", "**Hard** (10x10)", "Ships, ahoy", "#4"]
COURSE_NAMES = ["submarine", "destroyer", "cruiser", "battleship", "carrier", "cargo", "tanker"]
NUMERALS = ["", "one", "two", "three", "four", "five", "six"]


def fleet_lines(rng, fleet):
    counts = Counter(fleet).items()
    words = [f"{count} {ship_name(length, count)}" for length, count in counts]
    spelt = [f"{NUMERALS[n] if n < 7 else n} {ship_name(length, n)}" for length, n in counts]
    times = [f"{count}×{'#' * length}" for length, count in counts]
    label = rng.choice(["fleet: ", "Fleet: ", "FLEET : ", "Ships: ", "fleet = "])
    return rng.choice(
        [
            [label + " ".join(map(str, fleet))],
            [label + ", ".join(map(str, reversed(fleet)))],
            [label + ", ".join(words)],
            [label + " and ".join(spelt).upper()],
            [label + "; ".join(f"{ship_name(length)} x{count}" for length, count in counts)],
            [", ".join(words)],
            [rng.choice([label, ""]) + ", ".join(times)],
            [f"ship_lengths = {list(fleet)};"],
            [COURSE_NAMES[length - 1] for length in fleet],
            [label.strip(), *(f"- {word}" for word in words)],
        ]
    )


def shown(tallies):
    return ["?" if n is None else str(n) for n in tallies]


def lists_of(puzzle, *labels):
    return zip(labels, (puzzle.rows, puzzle.cols), strict=True)


def table(rng, puzzle, blank):
    """The rows of fields, the line of column tallies, and any labelled lists."""
    letters = dict(zip(OURS, rng.choice(ALPHABETS), strict=True)) | {".": blank}
    down, across = shown(puzzle.rows), shown(puzzle.cols)
    side = rng.choice(["left", "right", "right", "label"])
    end = rng.choice(["above", "below", "below", "label"])
    rows = [
        ([n] * (side == "left"), [letters[symbol] for symbol in row], [n] * (side == "right"))
        for n, row in zip(down, puzzle.grid, strict=True)
    ]
    header = ([""] * (side == "left"), across, [""] * (side == "right"))
    comma = rng.choice([" ", ", "])
    labels = [f"{rng.choice(['rows', 'Row totals'])}: {comma.join(down)}"] * (side == "label")
    labels += [f"{rng.choice(['cols', 'COLUMNS'])}: {comma.join(across)}"] * (end == "label")
    return rows, header, end, labels


def placed(body, header, end):
    return [header] * (end == "above") + body + [header] * (end == "below")


def as_sheet(rng, puzzle):
    rows, header, end, labels = table(rng, puzzle, rng.choice(["", "", "."]))
    mark = rng.choice(",;\t|")
    quote = '"' if mark in ",;" and rng.random() < 0.2 else ""
    edge = "|" if mark == "|" else ""

    def line(parts):
        return edge + mark.join(quote + f + quote for part in parts for f in part) + edge

    return placed(list(map(line, rows)), line(header), end), labels


def as_picture(rng, puzzle):
    frame = rng.choice(["", "", "bar", "+-|", "┼─│", "--|"])
    framed = len(frame) == 3 and frame != "bar"
    rows, header, end, labels = table(rng, puzzle, rng.choice("..-_·" + " " * framed))
    gap = rng.choice(["", " ", " ", "  "])
    pitch = max(map(len, header[1])) if gap else 1
    bar = frame[2] if framed else "|" if frame else ""

    def line(parts, gap=gap, bar=bar):
        left, cells, right = parts
        middle = gap.join(cell.rjust(pitch) for cell in cells)
        edges = [bar if framed or part else "" for part in (left, right)]
        margin = " " * bool(gap)
        start = "".join(n.rjust(2) + " " for n in left)
        return f"{start}{edges[0]}{margin}{middle}{margin}{edges[1]} {''.join(right)}"

    body = list(map(line, rows))
    if framed:
        rule = frame[0] + frame[1] * (len(line(rows[0]).strip(" 0123456789?")) - 2) + frame[0]
        body = [rule, *body, rule]
    spaced = gap or " " * (max(map(len, header[1])) > 1 or rng.random() < 0.5)
    return placed(body, line(header, spaced, " " * len(bar)), end), labels


def as_course_file(rng, puzzle):
    spelt = str.maketrans("#~", "X_")
    lines = [f"board {puzzle.height} {puzzle.width}"]
    lines += [f"{label} {' '.join(shown(ns))}" for label, ns in lists_of(puzzle, "rows", "cols")]
    givens = puzzle.givens().items()
    return lines, [f"constraint {r - 1} {c - 1} {s.translate(spelt)}" for (r, c), s in givens]


def as_source_code(rng, puzzle):
    names = rng.choice([("row_counts", "col_counts"), ("per_row", "per_col"), ("rows", "cols")])
    assign, end = rng.choice([(" = ", ";"), (" := ", ""), ("=", "")])
    lines = [f"n{assign}{puzzle.height}{end}"] * (puzzle.height == puzzle.width)
    lines += [
        f"{name}{assign}[{', '.join(shown(ns))}]{end}" for name, ns in lists_of(puzzle, *names)
    ]
    givens = puzzle.givens().items()
    return lines, [f"{PIECE_NAMES[symbol].split()[0]} at {cell}" for cell, symbol in givens]


def as_numbered_picture(rng, puzzle):
    """With a corner label, and the columns' numbers on one line or two."""
    numbers = range(1, puzzle.width + 1)
    tens = "      " + " ".join(f"{n // 10 or '':>2}" for n in numbers)
    corner = rng.choice(["r\\c | ", "y/x | ", "      "])
    lines = [tens] * (puzzle.width > 9) + [corner + " ".join(f"{n % 10:>2}" for n in numbers)]
    for n, (row, tally) in enumerate(zip(puzzle.grid, shown(puzzle.rows), strict=True), 1):
        lines.append(f"{n:>3} |  {'  '.join(row)} | {tally}")
    return [*lines, "      " + " ".join(n.rjust(2) for n in shown(puzzle.cols))], []


MANNERS = [*[as_picture] * 3, *[as_sheet] * 2, as_course_file, as_source_code, as_numbered_picture]


def typed(rng, puzzle):
    """The puzzle's lines."""
    picture, labels = rng.choice(MANNERS)(rng, puzzle)
    blocks = rng.choice([[labels, picture], [picture, labels]])
    blocks.insert(rng.choice([0, 2]), fleet_lines(rng, puzzle.fleet))
    if rng.random() < 0.4:
        blocks.insert(0, [rng.choice(TITLES)])
    return [line for block in blocks if block for line in block + [""] * rng.randint(0, 1)]


def saved(rng, lines):
    """The bytes of a file with these lines."""
    indent = rng.choice(["", "", "    ", "\xa0 "])
    lines = [indent + line + rng.choice(["", " "]) for line in lines]
    if rng.random() < 0.2:
        lines = [rng.choice(["```", "```text"]), *lines, "```"]
    ending = rng.choice(["\n", "\r\n", "\r", "\n\n"])
    text = ending.join(lines) + rng.choice(["", ending])
    if rng.random() < 0.1:
        text = text.replace(" ", rng.choice("\xa0\u2009\u3000"))
    try:
        return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]))
    except UnicodeEncodeError:
        return text.encode()
