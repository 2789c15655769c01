"""The games in memory. Each page holds its own saved copy, so any of them can be let go."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable

from fathom_asp.aide import Aide
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.web.frames import Json
from fathom_asp.web.jobs import Busy, Job

MAX_GAMES = 8
MAX_CELLS = 2700
"""Over all the games, as groundings grow with the board. This is three boards of 30x30."""


class OpenGame:
    """An aide, which one job at a time may use."""

    def __init__(self, aide: Aide) -> None:
        self.id = secrets.token_urlsafe(12)
        self.puzzle = aide.puzzle
        self.cells = aide.puzzle.height * aide.puzzle.width
        self._aide = aide
        self._lock = threading.Lock()
        self._job: Job | None = None

    def answer(self, job: Job, question: Callable[[Aide], Json]) -> Json:
        if not self._lock.acquire(blocking=False):
            raise Busy("this game is still working on the last request")
        try:
            self._job = job
            with self._aide.working(job.deadline, job.report):
                return question(self._aide)
        finally:
            self._job = None
            self._lock.release()

    def stop(self) -> None:
        if job := self._job:
            job.deadline.cancel()


class Games:
    """The games most recently used."""

    def __init__(self, rulebook: Rulebook | None) -> None:
        self._rulebook = rulebook
        self._games: OrderedDict[str, OpenGame] = OrderedDict()
        self._lock = threading.Lock()

    def open(self, saved: Json) -> OpenGame:
        game = OpenGame(Aide.from_json(saved, rulebook=self._rulebook))
        with self._lock:
            games = self._games
            games[game.id] = game
            while len(games) > MAX_GAMES or sum(g.cells for g in games.values()) > MAX_CELLS:
                games.popitem(last=False)
        return game

    def get(self, game_id: str) -> OpenGame | None:
        with self._lock:
            if game_id in self._games:
                self._games.move_to_end(game_id)
            return self._games.get(game_id)

    def close(self, game_id: str) -> None:
        with self._lock:
            if game := self._games.pop(game_id, None):
                game.stop()
