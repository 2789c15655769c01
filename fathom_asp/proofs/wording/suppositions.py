"""The wording of level `cases`: why a supposition is made, and what comes of it."""

from collections.abc import Sequence
from math import comb

from fathom_asp.checker.board import Board, Marks
from fathom_asp.engine.scout import Guess
from fathom_asp.engine.terms import berth_at, bits_of, cell_at
from fathom_asp.model.geometry import Berth, Line
from fathom_asp.model.names import ship_name
from fathom_asp.model.puzzle import MIDDLE
from fathom_asp.proofs.wording.phrases import needs, number, outcome, places, sentences, ships_left


def suppose(board: Board, guess: Guess) -> str:
    frame = board.frame
    water = guess.marks(frame).water & board.blank
    if guess.kind == "placed":
        return (
            f"Suppose {'it' if board.left[guess.cells.bit_count()] == 1 else 'one'} is at "
            f"{berth_at(frame, guess.cells)}{', with water around it' * bool(water)}."
        )
    corners = ", with water at its corners" * bool(water and guess.kind == "ship")
    return f"Suppose {cell_at(frame, guess.cells)} is {guess.kind}{corners}."


def where_is(board: Board, length: int, listing: bool) -> str:
    """The goal of supposing ships of this length, with their homes if the argument needs them."""
    homes, one = board.berths(length), board.left[length] == 1
    question = f"Where {'is' if one else 'are'} {ships_left(board, [length])}?"
    if not listing:
        return question
    return (
        f"{question} {'It has' if one else 'They have'} {number(len(homes))} "
        f"homes: {places(board.frame, homes)}."
    )


def why_this_cell(board: Board, cell: int) -> tuple[str, int | Line | None]:
    """The goal of a trial on a cell, and the length or line that it is about."""
    frame, name = board.frame, cell_at(board.frame, cell)
    for given, piece in frame.givens.items():
        if piece == MIDDLE and frame.ring(given) & ~frame.corners(given) & cell:
            return f"Which way does the middle at {cell_at(frame, given)} run?", None
    longest = max((length for length, count in board.left.items() if count > 0), default=0)
    homes = board.berths(longest)
    covering = sum(bool(home & cell) for home in homes)
    if longest > 1 and covering > 1 and 4 * covering >= len(homes):
        one = board.left[longest] == 1
        question = f"Where {'is' if one else 'are'} {ships_left(board, [longest])}?"
        return sentences(
            f"{question} {number(covering)} of {number(len(homes))} homes cover {name}."
        ), longest

    def blanks(line: Line) -> int:
        return (frame.lines[line] & board.blank).bit_count()

    lines = [line for line in frame.tallies if frame.lines[line] & cell and board.need(line) > 0]
    if not lines:
        return f"No tally speaks for {name}, so try it.", None
    line = min(lines, key=lambda line: comb(blanks(line), board.need(line)))
    return sentences(f"{needs(board, line)}, from {blanks(line)} open cells."), line


def closing(board: Board, guesses: Sequence[Guess], marks: Marks, agreed: bool) -> str:
    frame = board.frame
    if agreed:
        lead = "Either way" if len(guesses) == 2 else f"In all {number(len(guesses))} cases"
        return f"{lead} {outcome(frame, marks)}."
    if guesses[0].kind == "water" and marks.water:
        return f"So {outcome(frame, Marks(marks.ship))}, with water at its corners."
    if guesses[0].kind == "placed" and not (marks.ship or marks.water):
        return f"So {'those berths are' if guesses[1:] else 'that berth is'} struck out."
    if guesses[0].kind != "placed":
        return f"So {outcome(frame, marks)}."
    length = guesses[0].cells.bit_count()
    rest = [home for home in board.berths(length) if home not in marks.struck]
    if len(rest) == board.left[length]:
        around = f", with water around {'them' if rest[1:] else 'it'}" * bool(marks.water)
        return f"That leaves {places(frame, rest)}{around}."
    cells = outcome(frame, marks._replace(struck=frozenset()))
    return (
        f"That leaves {places(frame, rest)}. Whichever "
        f"{'is' if board.left[length] == 1 else 'are'} taken, {cells}."
    )


def verdict_on_berth(board: Board, berth: Berth, argued: bool) -> str:
    """The answer to `why not?`, on the board that its steps reach."""
    frame, ship = board.frame, f"{ship_name(berth.length)} lies at {berth}"
    cells = bits_of(frame, berth)
    if not board.closed(cells):
        sure = cells in board.finished
        return f"a {ship}." if sure else f"a {ship} in some solutions, so nothing rules it out."
    if argued:
        return f"no {ship}."
    if wet := cells & board.water:
        cause = f"{cell_at(frame, wet & -wet)} is water"
    elif near := frame.ring(cells) & board.ship:
        cause = f"it would touch {cell_at(frame, near & -near)}"
    elif lines := board.overfilled(cells):
        cause = f"{needs(board, lines[0])}, which is too few"
    else:
        cause = "none is left to place" if frame.suits(cells) else "a given piece has another shape"
    return f"no {ship}: {cause}."
