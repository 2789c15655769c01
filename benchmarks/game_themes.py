"""Looks for games in progress that the reader was neither trained nor tuned on.

Keep it so: a theme that has led to a change in the reader belongs in the tests, not here.
"""

from benchmarks.picture_pages import Theme

GAME_THEMES = {
    "daily": Theme(
        "left top",
        """body { --cell: 36px; --gap: 1px; --frame: 2px; color: #222 } .grid { background: #888 }
        .cell { background: #fff } .water { background: #8fc8f5 } .own i { color: #5a6470 }
        .any i { width: 62%; height: 62% } .met { color: #b5b5b5 } .found { opacity: .25 }
        .given.water::after { content: "≈"; font: 30px/1 sans-serif; color: #174a7c }""",
    ),
    "midnight": Theme(
        "right bottom",
        """body { --cell: 40px; --gap: 3px; background: #0e1116; color: #d7dde5 }
        .cell { background: #262c36; border-radius: 6px } .water { background: #1b4f8a }
        .own i { color: #f2a541 } .cell i { width: 74%; height: 74% } .met { color: #4cc38a }
        .given.water { background: #3a76ba } .found i { color: #3d4552 }""",
    ),
    "newsprint": Theme(
        "right bottom",
        """body { --cell: 32px; --frame: 3px; background: #faf7f0; color: #111 }
        .cell { border: solid #444; border-width: 0 1px 1px 0 } .own i { color: #2447a8 }
        .water::after { content: "×"; font: 22px/1 sans-serif } .own::after { color: #2447a8 }
        .any i { width: 58%; height: 58% } .met { text-decoration: line-through }
        .found { background: linear-gradient(#0000 44%, #c00 0 56%, #0000 0) }""",
    ),
    "lagoon": Theme(
        "left top",
        """body { --cell: 44px; --gap: 4px; background: #f2fbfa; color: #11403c }
        .cell { background: #e2e9e8; border-radius: 7px }
        .cell:not(.blank) { background: #86d7e3 } .cell i { width: 72%; height: 72% }
        .given i { background: radial-gradient(#fff 15%, currentColor 18%) }
        .met { opacity: .35 } .found { opacity: .3 }""",
    ),
    "padlock": Theme(
        "left bottom",
        """body { --cell: 46px; --frame: 2px; color: #263238 }
        .cell { position: relative; outline: 1px solid #b0bec5 } .water { background: #bbdefb }
        .given::before { content: ""; position: absolute; top: 3px; left: 3px; width: 8px;
        height: 9px; border-radius: 4px 4px 1px 1px; background: #e65100 }
        .cell i { width: 70%; height: 70% } .tally { position: relative }
        .met::after { content: "✓"; position: absolute; right: 0; bottom: 2px; color: #2e7d32;
        font: 13px sans-serif }""",
    ),
    "graphite": Theme(
        "right top",
        """body { --cell: 30px; --gap: 1px; --frame: 1px; background: #eee; color: #000 }
        .grid { background: #777 } .cell { background: #fff } .given { background: #d4d4d4 }
        .water::after { content: ""; width: 6px; height: 6px; border-radius: 50%;
        background: #333 } .any i { width: 66%; height: 66% } .met { color: #999 }""",
    ),
    "harbour": Theme(
        "left top right bottom",
        """body { --cell: 34px; --gap: 2px; background: #20344a; color: #fff }
        .cell { background: #f4efe2 } .water { background: #5ba7d9 } .cell i { color: #4a4a4a }
        .own i { color: #8b5a2b } .met { color: #7f93a8 } .fleet { display: none }""",
    ),
    "plain": Theme(
        "right bottom",
        """body { --cell: 38px; --frame: 1px } .cell { outline: 1px solid #666 }
        .water { background: #cfe6fa } .cell i { width: 84%; height: 84% }
        .cell.any i { border-radius: 24% } .met { color: #0a0 } .found i { color: #bbb }""",
    ),
    "orchid": Theme(
        "left top",
        """body { --cell: 41px; --gap: 2px; background: #2a1b3d; color: #f3e9ff }
        .cell { background: #3f2d57; border-radius: 3px } .own i { color: #c792ea }
        .water { background: #2f5d9e } .water::after { content: "~"; color: #a8c7f5 }
        .any i { width: 60%; height: 60%; border-radius: 22% }
        .met { opacity: .45; text-decoration: line-through } .found { opacity: .3 }""",
    ),
    "exercise book": Theme(
        "left bottom",
        """body { --cell: 33px; --frame: 2px; background: #fffdf5; color: #1a1a1a }
        .cell { border: solid #a9c4dd; border-width: 0 1px 1px 0 } main { flex-direction: row }
        .own i { background: #c9c9c9; border: 2px solid #555 } .water { background: #d5ebf7 }
        .given.water::after { content: "≋"; font: 24px/1 sans-serif } .met { color: #aaa }""",
    ),
}
