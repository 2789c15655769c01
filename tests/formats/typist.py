"""Type a puzzle out in a random mixture of people's habits."""

from collections import Counter

from fathom_asp.model.names import ship_name

OURS = "~o<>^v#*"
ALPHABETS = [OURS, "WSLRTBM*", "wslrtbm*", "≈●◀▶▲▼■*", "~O<>^V#*", "~○◄►△▽□*"]
TITLES = ["Sunday", "Puzzle 12", "Rätsel für Sonntag, Nr. 12", "# Storm", "No. 7", "2026-03-01"]
TITLES += ["Battleships", "TEST 1", "Battleship 3", "**Hard** (10x10)", "Ships, ahoy", "#4"]
NUMERALS = ["", "one", "two", "three", "four", "five", "six"]


def fleet_lines(rng, fleet):
    counts = Counter(fleet).items()
    words = [f"{count} {ship_name(length, count)}" for length, count in counts]
    spelt = [f"{NUMERALS[n] if n < 7 else n} {ship_name(length, n)}" for length, n in counts]
    label = rng.choice(["fleet: ", "Fleet: ", "FLEET : ", "Ships: ", "fleet = "])
    return rng.choice(
        [
            [label + " ".join(map(str, fleet))],
            [label + ", ".join(map(str, reversed(fleet)))],
            [label + ", ".join(words)],
            [label + " and ".join(spelt).upper()],
            [label + "; ".join(f"{ship_name(length)} x{count}" for length, count in counts)],
            [", ".join(words)],
            [label.strip(), *(f"- {word}" for word in words)],
        ]
    )


def table(rng, puzzle, blank):
    """The rows of fields, the line of column tallies, and any labelled lists."""
    letters = dict(zip(OURS, rng.choice(ALPHABETS), strict=True)) | {".": blank}
    down, across = (["?" if n is None else str(n) for n in ns] for ns in (puzzle.rows, puzzle.cols))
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


def typed(rng, puzzle):
    """The puzzle's lines."""
    picture, labels = rng.choice([as_picture, as_picture, as_sheet])(rng, puzzle)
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
