"""Looks for pages of untouched puzzles. They have led to changes in the reader."""

from benchmarks.picture_pages import Theme

THEMES = {
    "broadsheet": Theme(
        "right bottom",
        """body { --cell: 29px; --frame: 3px; background: #f3efe4; color: #231f20 }
        .cell { border: solid #231f20; border-width: 0 1px 1px 0 }
        .cell i { width: 90%; height: 90% }
        .water::after { content: "≈"; font: 32px/26px sans-serif } .tally { font-weight: bold }
        main { flex-direction: row } .kind b { display: block; width: 96px; font-size: 13px }""",
    ),
    "blueprint": Theme(
        "left top",
        """body { --cell: 35px; --frame: 2px; background: #123f7a; color: #e8f1ff }
        .cell { border: 1px dashed #5d86bd } i { background: #2f62a8; border: 2px solid }
        .water::after { content: "✕"; font: 17px sans-serif; color: #9dbbe6 }""",
    ),
    "pastel": Theme(
        "left top",
        """body { --cell: 42px; --gap: 5px; background: #fff8f0; color: #7a5c61 }
        .cell { background: #f6e3d4; border-radius: 8px } .water { background: #bfe3e0 }
        i { color: #d1607a; --s: 14% } .tally { font-size: 19px } .n0 { color: #d9c7c2 }""",
    ),
    "terminal": Theme(
        "right top",
        """body { --cell: 25px; --gap: 1px; background: #050805; color: #3f6 }
        .grid { background: #175c26; outline: 1px solid } .cell { background: #050805 }
        .water::after { content: "~"; line-height: 1 } .fleet { display: none }""",
    ),
    "phone": Theme(
        "left top right bottom",
        """body { --cell: 33px; --gap: 2px; background: #1c1c1e; color: #f2f2f7 }
        .cell { background: #3a3a3c; border-radius: 4px } .cell:not(.blank) { background: #0a5bb5 }
        .cell i { width: 76%; height: 76%; --s: 2px } .n0, .n1 { color: #30d158 }
        .kind .ship ~ .ship { display: none } .kind::before { content: attr(data-count) " ×" }""",
    ),
    "workbook": Theme(
        "left bottom",
        """body { --cell: 48px; --frame: 4px } .cell { outline: 1px solid #aaa }
        i { color: #777; --s: 8% } .water { background: #e6e6e6 } .tally { font-size: 22px }
        .water::after { content: "≋"; font: 34px/1 sans-serif; color: #888 }
        main { flex-direction: column-reverse } .fleet { display: flex; gap: 14px }""",
    ),
    "spreadsheet": Theme(
        "right bottom",
        """body { --cell: 23px } .cell, .tally { border: solid #c8c8c8; border-width: 0 1px 1px 0 }
        .tally { background: #fff2cc; font-size: 14px } .water { background: #cfe2f3 }
        .cell i { width: 100%; height: 100%; color: #434343 }""",
    ),
    "chessboard": Theme(
        "left top",
        """body { --cell: 37px; background: #302e2b; color: #eee }
        .grid { background: repeating-conic-gradient(#8fb8d8 0 25%, #a5c8e3 0 50%) 0 0 / 74px 74px }
        .cell i { color: #263238 } .fleet i { color: #90a4ae }
        .water::after { content: ""; width: 8px; height: 8px; border-radius: 50%;
        background: #fff }""",
    ),
    "brass": Theme(
        "right bottom",
        """body { --cell: 31px; --gap: 2px; background: #3b2a1a; color: #f0d9a0 }
        .cell { background: #d9c49a; box-shadow: inset 0 0 4px #0006 }
        .water { background: #7fa8b0 }
        .cell i { background: radial-gradient(#222 14%, #8a5a1c 17%) } .fleet i { color: #c08a3c }
        .tally { border: 1px solid #8a6a3c; border-radius: 50% } .right { margin-left: 4px }
        .bottom { margin-top: 4px }""",
    ),
    "hairline": Theme(
        "left top",
        """body { --cell: 27px; color: #444 } .grid { outline: 1px solid #999 }
        .cell { border: solid #e0e0e0; border-width: 0 1px 1px 0 } i { color: #c0392b }
        .cell i { width: 66%; height: 66% } .tally { font-size: 13px } main { flex-direction: row }
        .water::after { content: "×"; color: #c4c4c4; line-height: 1 }""",
    ),
    "neon": Theme(
        "left bottom",
        """body { --cell: 39px; --gap: 4px; background: #10002b; color: #e0aaff }
        .cell { border: 1px solid #5a189a; border-radius: 5px } .water { background: #1d2671 }
        i { color: #ff5fd2; box-shadow: 0 0 6px } .n0 { opacity: .35 }
        .ship span { margin: 1px }""",
    ),
    "card": Theme(
        "right top",
        """body { --cell: 30px; --gap: 1px; background: #dfe6ee; color: #1b2a41 }
        .board { background: #fff; padding: 12px; border-radius: 12px;
        box-shadow: 0 3px 12px #0004 }
        .grid { background: #9fb3c8; padding: 1px } .cell { background: #f0f4f8 }
        .cell:not(.blank) { background: #dceefb } .cell i { width: 84%; height: 84% }
        .fleet { display: flex; flex-direction: column-reverse }""",
    ),
}
