"""The commands of `assist`. Each one's help is its docstring: its usage, then what it does."""

import os
import re
from collections.abc import Callable
from difflib import get_close_matches

from fathom_asp.aide import Aide, Hint
from fathom_asp.aide.history import OFF, SETTINGS
from fathom_asp.aide.parsing import MEANINGS
from fathom_asp.cli import output
from fathom_asp.cli.destinations import check_destinations
from fathom_asp.cli.showing import (
    rung_lines,
    say_steps,
    show_argument,
    show_board,
    show_pieces,
    show_position,
    show_statements,
    tell,
)
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.errors import FathomError, InputError
from fathom_asp.model.geometry import Cell
from fathom_asp.model.names import (
    counted,
    listed,
    parse_berth,
    parse_cell,
    printable,
    ship_length,
    ship_name,
)
from fathom_asp.proofs.explanation import Step
from fathom_asp.proofs.phrases import some_ships
from fathom_asp.rendering.terminal import draw_key

_STATEMENTS = """\
Say what you know. Cells are r3c5 or C5: row 3, column 5.
  r3c5 ship           or water, sub, left, right, top, bottom, middle; s and w for short
  r3c1-r3c4 water     a range; `row 3 water` and `col 2 water` fill the open cells of a line
  r1c1-r1c3 cruiser   a whole ship
  r3c5 clear          take a mark away"""

_ALIASES = {
    "detail": "claims",
    "trial": "try",
    "pencil": "try",
    "exit": "quit",
    "q": "quit",
    "h": "hint",
    "u": "undo",
    "?": "help",
    "show": "board",
}


class Conversation:
    """A game at the prompt. `path` is where it was last saved."""

    def __init__(self, aide: Aide, rulebook: Rulebook, path: str | None, interactive: bool) -> None:
        self.aide = aide
        self.interactive = interactive
        self.over = False
        self.save_failed = False
        self._rulebook = rulebook
        self._path = path
        self._resumed = path is not None
        self._saved = aide.to_json()
        self._hint: Hint | None = None
        self._rung = 0
        self._steps: tuple[Step, ...] = ()
        self._last = self._this = ""
        self._commands: dict[str, Callable[[str], None]] = {
            name.removeprefix("_do_"): getattr(self, name)
            for name in vars(Conversation)
            if name.startswith("_do_")
        }

    def greet(self) -> None:
        puzzle = self.aide.puzzle
        output.say(printable(puzzle.title or puzzle.id or "Battleships"))
        self._changed()
        output.say(f"Key: {draw_key(output.terminal_style())}")
        output.say("Say `r3c5 ship` or `r3c5 water`, ask for a `hint`, or type `help`.")

    def hear(self, line: str) -> None:
        if not self.interactive:
            output.say(f"\nfathom> {printable(line[:200])}")
        first, rest = [*line.strip().split(maxsplit=1), "", ""][:2]
        name = _ALIASES.get(first.lower(), first.lower())
        self._last, self._this = self._this, f"{name} {rest}"
        if name in self._commands:
            self._commands[name](rest)
        elif re.search(r"\d", line) and not (name.isalpha() and self._misspelt(name)):
            if self.aide.say(line):
                self._changed()
            else:
                tell("That changes none of your marks.")
        elif name in MEANINGS or ship_length(name):
            raise InputError("say which cells, as in `r3c5 ship`")
        elif name:
            close = self._misspelt(name)
            advice = f"Did you mean `{close}`?" if close else "Type `help` to see them all."
            raise InputError(f"there is no command '{first[:40]}'", advice=advice)

    def _misspelt(self, word: str) -> str | None:
        """The command that a word resembles, unless a statement can begin with it."""
        if word in (*MEANINGS, "row", "col", "column", "rest", "mark", "the") or ship_length(word):
            return None
        return next(iter(get_close_matches(word, self._commands, n=1, cutoff=0.65)), None)

    def words_after(self, before: list[str]) -> list[str]:
        """What can be typed next, for completion."""
        ships = [ship_name(length) for length in dict.fromkeys(self.aide.puzzle.fleet)]
        if not before:
            return [*self._commands, "row", "col"]
        arguments = {"level": SETTINGS, "where": ships, "help": self._commands}
        if before[0] in self._commands:
            return list(arguments.get(before[0], ()))
        return sorted({*(word for word in MEANINGS if len(word) > 3), *ships})

    def _changed(self) -> None:
        self._hint, board = None, self.aide.board
        self._steps = (board.contradiction or board.followed).steps
        show_position(self.aide)

    def _repeated(self) -> bool:
        """Whether a command is meant, as it is in a script, or when typed twice running."""
        return not self.interactive or self._last == self._this

    def _may_leave(self) -> bool:
        unsaved = self.aide.to_json()["turns"] != self._saved["turns"]
        if unsaved and not self._repeated() and not self.aide.board.solved:
            tell("The game is not saved. `save FILE` keeps it; the same command again drops it.")
            return False
        return True

    # -- Commands --

    def _do_hint(self, number: str) -> None:
        """hint [N]: where to look; again for the technique, the argument and the cells"""
        if number.isdecimal():
            offered = {str(n): hint for n, hint in enumerate(self.aide.hints(), 1)}
            if number not in offered:
                raise InputError("there is no such hint", advice="`hints` lists them.")
            if offered[number] != self._hint:
                self._hint, self._rung = offered[number], 0
        elif self._hint is None:
            self._hint, self._rung = self.aide.hint(), 0
        hint = self._hint
        self._rung = min(self._rung + 1, len(hint.rungs))
        last = self._rung == len(hint.rungs)
        looked_at = [cell for line in hint.where.lines for cell in self.aide.puzzle.cells(line)]
        looked_at += [*hint.where.cells, *(c for berth in hint.where.berths for c in berth.cells)]
        show_board(
            self.aide, hint.ship + hint.water + hint.mistakes + hint.clash if last else looked_at
        )
        output.say("\n".join(rung_lines(hint, self._rung)))
        self._steps = hint.steps
        if not last:
            output.say("(`hint` again tells more.)")
        elif hint.status != "stuck" and not self.aide.board.solved:
            output.say("(`take` marks them.)" if hint.steps else "(`rewind` goes back.)")

    def _do_hints(self, _: str) -> None:
        """hints: the different steps on offer, easiest first. `hint N` follows one"""
        for number, hint in enumerate(self.aide.hints(), 1):
            tell(f"{number}. {' '.join(hint.rungs[:2])}" if hint.steps else hint.rungs[0])

    def _do_claims(self, _: str) -> None:
        """claims: the last argument again, each step unfolded into single glances"""
        if not self._steps:
            raise InputError("there is no argument to unfold", advice="Ask for a `hint`, or `why`.")
        say_steps(self._steps, detail=True)

    def _do_take(self, _: str) -> None:
        """take: mark the cells of the hint"""
        told = self._hint is not None and self._rung == len(self._hint.rungs)
        hint = self._hint or self.aide.hint()
        if hint.status != "hint":
            tell(hint.rungs[0])
            return
        if not told:
            say_steps(hint.steps)
        self.aide.take(hint)
        self._changed()

    def _do_undo(self, _: str) -> None:
        """undo: take back the last turn"""
        if not self.aide.can_undo:
            raise InputError("there is nothing to undo")
        self.aide.undo()
        self._changed()

    def _do_redo(self, _: str) -> None:
        """redo: play an undone turn again"""
        if not self.aide.can_redo:
            raise InputError("there is nothing to redo")
        self.aide.redo()
        self._changed()

    def _do_try(self, statement: str) -> None:
        """try [STATEMENT]: start a trial, in which marks are in pencil. Trials nest"""
        self.aide.start_trial(statement)
        self._changed()

    def _do_keep(self, _: str) -> None:
        """keep: end the trial, and keep its marks"""
        self.aide.keep_trial()
        self._changed()

    def _do_rub(self, _: str) -> None:
        """rub out: end the trial, and take its marks away"""
        self.aide.rub_out_trial()
        self._changed()

    def _do_opposite(self, _: str) -> None:
        """opposite: rub out a trial that has failed, and mark the opposite"""
        self.aide.take_opposite()
        self._changed()

    def _do_statements(self, _: str) -> None:
        """statements: list yours, with their numbers"""
        show_statements(self.aide, self.aide.board.statements)
        if not self.aide.board.statements:
            tell("You have made no statements.")

    def _do_retract(self, which: str) -> None:
        """retract N or CELL: take back one statement, and just what needed it"""
        statements = self.aide.board.statements
        if re.fullmatch(r"[0-9]{0,6}", which):
            chosen = [said for n, said in enumerate(statements, 1) if str(n) == which]
        else:
            chosen = [s for s in statements if parse_cell(which, self.aide.puzzle) in s.cells]
        if not chosen:
            raise InputError("there is no such statement", advice="`statements` lists yours.")
        self.aide.retract(chosen[0])
        tell(f"Retracted: {chosen[0]}.")
        self._changed()

    def _do_pieces(self, name: str) -> None:
        """pieces [CELL]: what it could still be, or what every open cell could"""
        if not name:
            show_pieces(self.aide)
            return
        cell = self._cell(name)
        pieces = self.aide.pieces()[cell]
        show_board(self.aide, [cell])
        tell(f"{cell} could be: {listed(pieces, 'or')}." if pieces else f"Nothing fits at {cell}.")

    def _do_fleet(self, _: str) -> None:
        """fleet: the ships still to find"""
        show_board(self.aide)
        missing = self.aide.board.missing
        tell(f"Still to find: {some_ships(missing)}." if missing else "Every ship is found.")

    def _do_where(self, name: str) -> None:
        """where SHIP: where a cruiser, or a ship of length 3, can still go"""
        length = ship_length(name)
        if length is None or length not in self.aide.puzzle.fleet:
            ships = map(ship_name, dict.fromkeys(self.aide.puzzle.fleet))
            raise InputError(f"name a ship of the fleet: {listed(ships, 'or')}")
        homes, missing = self.aide.homes(length), self.aide.board.missing.count(length)
        show_board(self.aide, [cell for berth in homes for cell in berth.cells])
        if missing:
            places = f"{counted(len(homes), 'place')}{': ' if homes else ''}{listed(homes)}"
            tell(f"Still to find: {some_ships([length] * missing)}, with {places}.")
        else:
            tell(f"Every {ship_name(length)} is found.")

    def _do_why(self, name: str) -> None:
        """why [not] CELLS: how r3c5 follows, or why no ship lies at r2c3-r2c6"""
        first, _, berth = name.partition(" ")
        if first.lower() == "not":
            cells = parse_berth(berth.strip(), self.aide.puzzle).cells
            argument = self.aide.why_not(berth.strip())
        else:
            cells = (self._cell(name),)
            argument = self.aide.why(cells[0])
        self._steps = argument.steps
        show_board(self.aide, cells)
        show_argument(self.aide, argument)

    def _cell(self, name: str) -> Cell:
        if not name:
            raise InputError("name a cell, such as r3c5")
        return parse_cell(name, self.aide.puzzle)

    def _do_check(self, _: str) -> None:
        """check: am I right so far? It gives nothing else away"""
        verdict = self.aide.check()
        show_board(self.aide)
        tell(verdict.text)
        if verdict.status == "mistake":
            output.say("(`mistakes` shows which; `rewind` goes back.)")

    def _do_mistakes(self, _: str) -> None:
        """mistakes: which marks are wrong"""
        verdict = self.aide.check()
        show_board(self.aide, verdict.mistakes + verdict.clash)
        tell(verdict.detail or verdict.text)

    def _do_rewind(self, _: str) -> None:
        """rewind: go back to just before the first mistake"""
        if turns := self.aide.rewind():
            tell(f"Went back {counted(turns, 'turn')}. `redo` goes forward again.")
            self._changed()
        else:
            tell(self.aide.check().text)

    def _do_level(self, name: str) -> None:
        """level LEVEL: what follows a mark: off, bookkeeping, basic, placement, expert or cases"""
        if name:
            self.aide.level = name.lower()
            self._changed()
        else:
            tell(f"The level is {self.aide.level or OFF}. Choose from {listed(SETTINGS)}.")

    def _do_board(self, _: str) -> None:
        """board: draw it again, with its key"""
        show_board(self.aide)
        output.say(f"Key: {draw_key(output.terminal_style())}")

    def _do_save(self, name: str) -> None:
        """save FILE: keep the game. `fathom-asp assist FILE` resumes it"""
        failed_before, self.save_failed = self.save_failed, True
        path = _path(name or self._path or "")
        check_destinations(path, in_place=self._resumed)
        if path != self._path and os.path.exists(path) and not self._repeated():
            tell(f"{printable(path)} exists. The same command again replaces it.")
            self.save_failed = failed_before
            return
        try:
            self.aide.save(path)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise FathomError(f"cannot write {path}: {reason}") from None
        self._path, self._saved, self.save_failed = path, self.aide.to_json(), False
        output.say(f"Saved in {printable(path)}.")

    def _do_load(self, name: str) -> None:
        """load FILE: resume a saved game"""
        aide = Aide.load(
            path := _path(name), time_limit=self.aide.time_limit, rulebook=self._rulebook
        )
        if self._may_leave():
            self.aide, self._path, self._saved = aide, path, aide.to_json()
            self.greet()

    def _do_help(self, topic: str) -> None:
        """help: this list"""
        chosen = [self._commands[topic]] if topic in self._commands else self._commands.values()
        if topic not in self._commands:
            output.say(_STATEMENTS + "\nCommands:")
        for command in chosen:
            usage, _, purpose = (command.__doc__ or "").partition(": ")
            output.say(f"  {usage:<19} {purpose}")

    def _do_quit(self, _: str) -> None:
        """quit: leave"""
        self.over = self._may_leave()


def _path(name: str) -> str:
    if name in ("", "-"):
        raise InputError("name a file, such as game.json")
    return os.path.expanduser(name.strip("\"'"))
