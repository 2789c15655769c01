"""How `assist` shows a game."""

import textwrap
from collections.abc import Collection

from fathom_asp.aide import Aide, Argument, Statement
from fathom_asp.aide.saving import OFF
from fathom_asp.cli import output
from fathom_asp.cli.games import say_steps
from fathom_asp.model.geometry import Cell
from fathom_asp.rendering.terminal import draw_board, draw_fleet, side_by_side


def show_board(aide: Aide, lit: Collection[Cell] = ()) -> None:
    puzzle, board, style = aide.puzzle, aide.board, output.terminal_style()
    grid = draw_board(
        puzzle, board.grid, style, highlight=lit, marks=board.marks, derived=board.derived
    )
    fleet = draw_fleet(puzzle.fleet, (berth.length for berth in board.found), style)
    beside = f"{fleet}\n\nrules: {aide.level or OFF}"
    output.say("\n" + side_by_side([grid, beside], output.terminal_width()))


def show_position(aide: Aide) -> None:
    board = aide.board
    if board.contradiction:
        show_board(aide, [cell for said in board.contradiction.statements for cell in said.cells])
        tell("Contradiction.")
        show_argument(aide, board.contradiction)
        rests = board.contradiction.statements
        tell("Try `undo` or `retract N`." if rests else "The puzzle has no solution.")
        return
    show_argument(aide, board.followed)
    show_board(aide, board.fresh if board.statements else ())
    if board.solved:
        tell("Solved: the whole fleet is found.")
    elif board.interrupted:
        tell("The rules were stopped early, so more may follow.")
    elif board.waiting:
        tell(
            f"The {aide.level} rules can finish this puzzle by themselves, and will after "
            "your first statement. Type `level off` to solve it yourself."
        )
    elif "." not in "".join(board.grid):
        tell("The board is full, but it does not meet all the clues. Try `mistakes`.")


def show_argument(aide: Aide, argument: Argument) -> None:
    if argument.text:
        tell(argument.text)
    say_steps(argument.steps)
    if argument.statements:
        output.say("This rests on:")
        show_statements(aide, argument.statements)


def show_statements(aide: Aide, statements: Collection[Statement]) -> None:
    for number, statement in enumerate(aide.board.statements, 1):
        if statement in statements:
            output.say(f"  statement {number}: {statement}")


def tell(text: str) -> None:
    width = min(output.terminal_width(), 100)
    output.say(textwrap.fill(text, width, break_on_hyphens=False, break_long_words=False))
