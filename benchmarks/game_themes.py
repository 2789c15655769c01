"""Looks for games in progress that the reader was neither trained nor tuned on.

Keep it so: a theme that has led to a change in the reader belongs in the tests, not here.
"""

from benchmarks.picture_pages import Theme

GAME_THEMES = {
    "regatta": Theme(
        "right bottom",
        """body { --cell: 39px; --gap: 1px; --frame: 3px; background: #e9eef3; color: #12263a }
        .grid { background: #5c7083 } .cell { background: #fbfbfb } .water { background: #7db9e8 }
        .own i { color: #68798a } .any i { width: 68%; height: 68% } .met { color: #9aa9b7 }
        .given.water::after { content: "≋"; font: 28px/1 sans-serif } .found { opacity: .3 }""",
    ),
    "ember": Theme(
        "right top",
        """body { --cell: 38px; --gap: 2px; background: #1a1412; color: #f4e4d4 }
        .cell { background: #352b27; border-radius: 4px } .water { background: #24506e }
        .own i { color: #ff8a50 } .cell i { width: 76%; height: 76% } .met { color: #7a6c62 }
        .any i { width: 64%; height: 64% } .found { opacity: .25 }""",
    ),
    "biro": Theme(
        "left top",
        """body { --cell: 31px; --frame: 2px; color: #000 } .cell { outline: 1px solid #555 }
        .water::after { content: "•"; font: 20px/1 sans-serif } .own { color: #1c3fb0 }
        .any i { width: 55%; height: 55% } .met { text-decoration: line-through #1c3fb0 2px }
        .found { background: linear-gradient(8deg, #0000 45%, #1c3fb0 0 55%, #0000 0) }""",
    ),
    "meadow": Theme(
        "left bottom",
        """body { --cell: 41px; --gap: 2px; background: #f4f9ee; color: #24401a }
        .cell { background: #e1ecd4; border-radius: 4px } .water { background: #a5d0f0 }
        .given.water { background: #6faee0 } .own i { color: #6b8f3a }
        .cell i { width: 80%; height: 80% } .met { opacity: .35 } main { flex-direction: row }""",
    ),
    "pinned": Theme(
        "right top",
        """body { --cell: 45px; --frame: 1px; color: #333 } .water { background: #c5e3f6 }
        .cell { position: relative; border: solid #999; border-width: 0 1px 1px 0 }
        .given::before { content: ""; position: absolute; right: 3px; bottom: 3px; width: 8px;
        height: 8px; border-radius: 50%; background: #d32f2f } .cell i { width: 68%; height: 68% }
        .tally { position: relative } .met::after { content: "✔"; position: absolute; top: 1px;
        right: 1px; color: #43a047; font: 11px sans-serif }""",
    ),
    "chart": Theme(
        "left top",
        """body { --cell: 33px; --gap: 1px; --frame: 2px; background: #4a4036; color: #fff3dd }
        .cell { background: #efe6d0 } .cell:not(.blank) { background: #8ec3e6 }
        .cell i { color: #1d1a16; width: 74%; height: 74% } .own i { color: #7a4b32 }
        .met { text-decoration: line-through } .found { opacity: .35 }""",
    ),
    "ledger": Theme(
        "right bottom",
        """body { --cell: 28px; --frame: 2px; background: #f7f7f2; color: #202020 }
        .cell { border: solid #bdbdb5; border-width: 0 1px 1px 0 } .water { background: #d2d2cc }
        .any i { width: 62%; height: 62% } .met { color: #a8a8a0 } .fleet { display: none }""",
    ),
    "chalk": Theme(
        "left top right bottom",
        """body { --cell: 38px; --frame: 2px; background: #22302a; color: #f1f1e6 }
        .cell { outline: 1px solid #5b6b63 } .water::after { content: "○"; color: #9fb8c9;
        font: 11px/1 sans-serif } .own i { color: #f2d36b } .any i { width: 66%; height: 66% }
        .met { text-decoration: line-through } .found { opacity: .3 }""",
    ),
    "nursery": Theme(
        "left top",
        """body { --cell: 50px; --gap: 5px; background: #fff; color: #3d3d6b }
        .cell { background: #ececf4; border-radius: 10px } .water { background: #b3dcff }
        i { --s: 6% } .cell i { width: 72%; height: 72% } .own i { color: #ef6f6c }
        .any i { width: 56%; height: 56%; border-radius: 32% } .met { color: #58b368 }""",
    ),
    "riveted": Theme(
        "right bottom",
        """body { --cell: 34px; --gap: 1px; --frame: 2px; background: #d8d8d8; color: #000 }
        .grid { background: #606060 } .cell { background: #e8e8e8 } .water { background: #86b0ff }
        .given i { background: radial-gradient(#e8e8e8 13%, #000 16%) } .met { color: #888 }
        .any i { width: 60%; height: 60%; border-radius: 20% } .found { opacity: .3 }""",
    ),
}
