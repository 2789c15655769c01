"""A board whose unknown cells are spaces, so that only its position places a symbol."""

from fathom_asp.formats.text.lines import Strip
from fathom_asp.formats.text.rows import Row, stray_number
from fathom_asp.model.errors import InputError

_ADVICE = "Write . for each unknown cell."


def read_aligned(
    rows: list[Strip], headers: list[Strip], width: int, notes: list[str]
) -> list[Row]:
    spans = _within_frame(rows, width)
    if not spans:
        spans = _under_tallies(headers, width)
        if not spans or not all(_encloses(row, spans) for row in rows):
            raise InputError(
                "the rows have cells left out, and do not line up with the column tallies",
                line=rows[0].number,
                advice=_ADVICE,
            )
        notes.append("spaces are read as unknown cells, lined up with the column tallies")
    return [_placed(row, spans) for row in rows]


def _bars(row: Strip) -> list[int]:
    return [token.column for token in row.tokens if token.kind == "BAR"]


def _within_frame(rows: list[Strip], width: int) -> list[range]:
    """The characters that each column of cells takes, as the width of the frame shows."""
    frames = {(bars[0], bars[-1]) if (bars := _bars(row)) else (0, 0) for row in rows}
    if len(frames) > 1:
        return []
    left, right = frames.pop()
    for pitch, margin, size in ((1, 0, 1), (2, 0, 1), (2, 1, 1), (3, 0, 3), (3, 1, 2), (4, 0, 3)):
        if right - left - 1 == 2 * margin + pitch * (width - 1) + size:
            starts = range(left + 1 + margin, right - margin, pitch)
            return [range(start, start + size) for start in starts]
    return []


def _under_tallies(headers: list[Strip], width: int) -> list[range]:
    for header in headers:
        spans = [range(token.column, token.column + len(token.text)) for token in header.tallies]
        if len(spans) == 1:
            spans = [range(column, column + 1) for column in spans[0]]
        if len(spans) == width:
            return spans
    return []


def _encloses(row: Strip, spans: list[range]) -> bool:
    """Whether the row's outer bars, if it has any, stand clear of the columns."""
    bars = _bars(row)
    return not any(spans[0].start <= bar < spans[-1].stop for bar in bars[:1] + bars[-1:])


def _placed(row: Strip, spans: list[range]) -> Row:
    cells = [" "] * len(spans)
    left: list[str] = []
    right: list[str] = []
    for token in row.tokens:
        if token.kind == "TALLY":
            if spans[0].start <= token.column < spans[-1].stop:
                raise stray_number(token.text, row.number)
            (left if token.column < spans[0].start else right).append(token.text)
        elif token.kind == "CELLS":
            for column, char in enumerate(token.text, token.column):
                if char.isspace():
                    continue
                places = [place for place, span in enumerate(spans) if column in span]
                if not places or cells[places[0]] != " ":
                    raise InputError(
                        f"{char!r} does not line up with a column of its own",
                        line=row.number,
                        advice=_ADVICE,
                    )
                cells[places[0]] = char
    return Row(row.number, left, "".join(cells), right)
