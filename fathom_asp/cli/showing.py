"""How `assist` and `hint` show a game."""

from collections.abc import Collection, Iterable, Iterator

from fathom_asp.aide import Aide, Argument, Hint, Statement
from fathom_asp.aide.history import OFF
from fathom_asp.cli import output
from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import SYMBOLS, UNKNOWN, Grid, symbol_at, with_symbols
from fathom_asp.proofs.explanation import Step
from fathom_asp.rendering.prose import step_lines, wrapped
from fathom_asp.rendering.terminal import draw_board, draw_fleet, side_by_side

_ARGUMENT_RUNG = 3


def show_board(aide: Aide, lit: Collection[Cell] = ()) -> None:
    puzzle, board, style = aide.puzzle, aide.board, output.terminal_style()
    grid = draw_board(
        puzzle, board.grid, style, highlight=lit, marks=board.marks, derived=board.derived
    )
    fleet = draw_fleet(puzzle.fleet, (berth.length for berth in board.found), style)
    beside = f"{fleet}\n\nlevel: {aide.level or OFF}"
    if board.trials:
        beside += f"\ntrial {board.trials}: `keep` or `rub out`"
        pencil = draw_board(
            puzzle, _pencil_alone(aide), style, marks=board.marks & set(board.pencil)
        )
        grid = side_by_side([f"The board\n{grid}", f"In pencil\n{pencil}"], output.terminal_width())
    output.say("\n" + side_by_side([grid, beside], output.terminal_width()))


def _pencil_alone(aide: Aide) -> Grid:
    board, blank = aide.board, (UNKNOWN * aide.puzzle.width,) * aide.puzzle.height
    return with_symbols(blank, ((cell, symbol_at(board.grid, cell)) for cell in board.pencil))


def show_pieces(aide: Aide) -> None:
    """The board with each open cell's possible pieces written in it."""
    grid, pieces = aide.board.grid, aide.pieces()

    def written(cell: Cell) -> str:
        if (symbol := symbol_at(grid, cell)) != UNKNOWN:
            return symbol
        return f"[{''.join(s for s in SYMBOLS if any(p.symbol == s for p in pieces[cell]))}]"

    table = [["", *(f"c{n + 1}" for n in range(aide.puzzle.width))]]
    for line in aide.puzzle.lines()[: aide.puzzle.height]:
        table.append([f"r{line.number}", *map(written, aide.puzzle.cells(line))])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        output.say(" ".join(map(str.center, row, widths)).rstrip())
    tell("In brackets, what an open cell could be: ~ water, o submarine, < > ^ v ends, # middle.")


def show_position(aide: Aide) -> None:
    board = aide.board
    if board.contradiction:
        show_board(aide, [cell for said in board.contradiction.statements for cell in said.cells])
        tell("Contradiction.")
        show_argument(aide, board.contradiction)
        rests = board.contradiction.statements
        if board.opposite:
            tell(f"So the trial fails. `opposite` rubs it out and marks {board.opposite}.")
        elif board.trials and rests:
            tell("Try `rub out`, `undo` or `retract N`.")
        else:
            tell("Try `undo` or `retract N`." if rests else "The puzzle has no solution.")
        return
    show_argument(aide, board.followed)
    show_board(aide, board.fresh if board.statements else ())
    if board.solved:
        tell(f"Solved{' in pencil' if board.trials else ''}: the whole fleet is found.")
    elif board.interrupted:
        tell("The techniques were stopped early, so more may follow.")
    elif board.waiting:
        tell(
            f"The {aide.level} techniques can finish this puzzle by themselves, and will after "
            "your first statement. Type `level off` to solve it yourself."
        )
    elif UNKNOWN not in "".join(board.grid):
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
            pencil = any(cell in aide.board.pencil for cell in statement.cells)
            output.say(f"  statement {number}: {statement}{' (pencil)' if pencil else ''}")


def say_steps(steps: Iterable[Step], *, detail: bool = False) -> None:
    for line in step_lines(steps, output.terminal_width(), detail=detail):
        output.say(line)


def rung_lines(hint: Hint, rung: int, *, detail: bool = False) -> Iterator[str]:
    """One rung of a hint, from 1."""
    yield hint.rungs[rung - 1]
    if rung == _ARGUMENT_RUNG:
        yield from step_lines(hint.steps, output.terminal_width(), detail=detail)


def tell(text: str) -> None:
    output.say("\n".join(wrapped(text, "", "", output.terminal_width())))
