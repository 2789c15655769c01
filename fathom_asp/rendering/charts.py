"""The path of a solve as a chart for the terminal: effort against the cells settled."""

import math

from fathom_asp.rendering.terminal import Style
from fathom_asp.setter.rating import Rating

_COLUMNS = 50
_EFFORT_A_ROW = 2
_LEAST_ROWS = 2


def draw_path(rating: Rating, style: Style) -> str:
    """A step stands as a bar where it is taken. The routine between the bars is the floor."""
    full, half, upright, corner, flat = "█▄│└─" if style.unicode else "#.|+-"
    start = max(rating.path[0].open_cells, 1)

    def column(open_cells: int) -> int:
        return min(_COLUMNS - 1, (start - open_cells) * _COLUMNS // start)

    reached = _COLUMNS if rating.complete else column(rating.open_cells) + 1
    heights = [1.0] * reached + [0.0] * (_COLUMNS - reached)
    for stride in rating.path:
        place = column(stride.open_cells)
        heights[place] = max(heights[place], stride.effort)
    rows = max(_LEAST_ROWS, math.ceil(round(max(heights)) / _EFFORT_A_ROW))
    lines = ["Effort, step by step:"]
    for top in range(rows * _EFFORT_A_ROW, 0, -_EFFORT_A_ROW):
        bars = (full if h >= top else half if h == top - 1 else " " for h in map(round, heights))
        lines.append(f"  {top:>2} {upright}{''.join(bars)}".rstrip())
    lines.append(f"     {corner}{flat * _COLUMNS}")
    if rating.crux:
        lines.append(f"      {' ' * column(rating.crux.open_cells)}^ crux")
    lines.append(f"      0{'cells settled':^{_COLUMNS - 1 - len(str(start))}}{start}")
    return "\n".join(lines)
