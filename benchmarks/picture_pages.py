"""Puzzles as web pages, for a browser to draw. A theme is a style sheet over one layout."""

from typing import NamedTuple

from fathom_asp.model.geometry import Berth, Line
from fathom_asp.model.names import ship_name
from fathom_asp.model.puzzle import ships_on, whole

_CLASSES = dict(zip(".~o#*<>^v", ["blank", "water", "sub", "mid", "any", *"lrtb"], strict=True))
_LAYOUT = """
* { box-sizing: border-box }
body { margin: 0; padding: 24px; width: max-content; font: 16px Theme; background: #fff }
main { display: flex; flex-direction: column; gap: 20px; align-items: flex-start }
.board { display: grid; grid-template-areas: ". top ." "left grid right" ". bottom ." }
.grid { grid-area: grid; display: grid; grid-template-columns: repeat(var(--n), auto) }
.grid, .side { gap: var(--gap, 0px) }
.grid { border: var(--frame, 0px) solid }
.side { display: none }
.top, .bottom { margin: 0 var(--frame, 0px) }
.left, .right { margin: var(--frame, 0px) 0; flex-direction: column }
.cell, .tally { width: var(--cell); height: var(--cell); display: grid; place-items: center }
.cell > *, .cell::after { grid-area: 1 / 1 }
.tally { font-size: calc(var(--cell) * .55); line-height: 1 }
i { display: block; width: 80%; height: 80%; background: currentColor; --r: 50%; --s: 0 }
.sub i { border-radius: var(--r) }
.mid i { border-radius: var(--s) }
.any i { border-radius: 28% }
.l i { border-radius: var(--r) var(--s) var(--s) var(--r) }
.r i { border-radius: var(--s) var(--r) var(--r) var(--s) }
.t i { border-radius: var(--r) var(--r) var(--s) var(--s) }
.b i { border-radius: var(--s) var(--s) var(--r) var(--r) }
.kind, .ship { display: flex; align-items: center }
.kind { gap: 14px; margin-bottom: 8px }
.kind b { display: none }
.ship span { width: 18px; height: 18px; display: grid; place-items: center }
.ship span i { width: 16px; height: 16px }
"""


class Theme(NamedTuple):
    sides: str
    css: str


def page(puzzle, theme, font):
    """The HTML of a puzzle in a theme. `font` is a CSS source, such as `url(...)`.

    A cell is `given` or `own`, a tally may be `met`, and a ship `found`.
    """
    shown = whole(puzzle)
    found = [ship.length for ship in ships_on(shown.grid)] if puzzle.marks else []

    def cell(symbol, tag, kind=""):
        piece = "" if symbol in ".~" else "<i></i>"
        return f'<{tag} class="{kind} {_CLASSES[symbol]}">{piece}</{tag}>'

    def tally(line):
        number = puzzle.tally(line)
        ships = sum(shown.grid[r - 1][c - 1] not in ".~" for r, c in puzzle.cells(line))
        word = "" if number is None else number
        return f'<div class="tally n{word} {"met" * (ships == number)}">{word}</div>'

    def side(name):
        lines = [line for line in puzzle.lines() if line.vertical == (name in ("top", "bottom"))]
        numbers = "".join(map(tally, lines))
        return f'<div class="side {name}" style="grid-area:{name};display:flex">{numbers}</div>'

    def kind(length):
        count, pieces = puzzle.fleet.count(length), Berth(length, Line(False, 1), 1).pieces
        drawn = "".join(cell(piece, "span") for piece in pieces)
        ships = (
            f'<div class="ship {"found" * (n < found.count(length))}">{drawn}</div>'
            for n in range(count)
        )
        name = f"<b>{ship_name(length, count).title()}</b>"
        return f'<div class="kind" data-count="{count}">{name}{"".join(ships)}</div>'

    cells = "".join(
        cell(symbol, "div", "cell " + ("given" if given != "." else "own" * (symbol != ".")))
        for symbol, given in zip("".join(shown.grid), "".join(puzzle.grid), strict=True)
    )
    return f"""<!doctype html><meta charset="utf-8">
        <style>@font-face {{ font-family: Theme; src: {font} }} {_LAYOUT} {theme.css}</style>
        <h2>Battleships #318</h2><p>{puzzle.height}x{puzzle.width}, 12 March. Best time 03:41</p>
        <main><div class="board" style="--n:{puzzle.width}"><div class="grid">{cells}</div>
        {"".join(map(side, theme.sides.split()))}</div>
        <div class="fleet">{"".join(map(kind, sorted(set(puzzle.fleet), reverse=True)))}</div>
        </main><p><button>Undo</button> <button>Check</button> <button>New puzzle</button></p>"""
