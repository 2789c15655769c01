"""The local server's routes and guards."""

import mimetypes
from collections.abc import Callable
from concurrent import futures

from flask import Flask, Response, abort, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT
from fathom_asp.model.errors import FathomError, OutOfTime
from fathom_asp.proofs.explanation import present
from fathom_asp.web import editing, scans, shelf
from fathom_asp.web.actions import ACTIONS, state
from fathom_asp.web.assets import STATIC, look_css, page
from fathom_asp.web.frames import Json
from fathom_asp.web.games import Games, OpenGame
from fathom_asp.web.jobs import Busy, Job, Jobs
from fathom_asp.web.messages import error_text

MAX_BODY = 2 * 1024 * 1024
MAX_PICTURE = 32 * 1024 * 1024
PATIENCE_SECONDS = 0.3
"""How long a request waits for its job before it answers with the job's progress instead."""

# A form on another site can send neither of these without the browser asking leave first.
_BODY_TYPES = ("application/json", "application/octet-stream")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(
    opening: Json | None = None,
    level: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    *,
    resumed: bool = False,
    rulebook: Rulebook | None = None,
) -> Flask:
    """The app. A new tab begins with the saved game `opening`; new games apply `level`.

    Unless it is `resumed` from a file, the opening counts as a new game.
    """
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text.
    app = Flask(__name__, static_folder=STATIC)
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MAX_BODY)
    app.before_request(_refuse_other_sites)
    app.after_request(_with_headers)
    app.register_error_handler(Exception, _failure)
    games, jobs = Games(rulebook), Jobs(time_limit)

    def outcome(job: Job) -> ResponseReturnValue:
        if not futures.wait([job.future], PATIENCE_SECONDS).done:
            return {"job": job.id, "progress": job.progress}, 202
        jobs.forget(job)
        return job.future.result()

    def run(work: Callable[[Job], Json]) -> ResponseReturnValue:
        return outcome(jobs.start(work))

    def game_named(game_id: str) -> OpenGame:
        return games.get(game_id) or abort(410, "this game is no longer open")

    def job_named(job_id: str) -> Job:
        return jobs.get(job_id) or abort(404, "there is no such job")

    @app.get("/")
    def index() -> str:
        return page("app.html", cruxes=shelf.crux_options(rulebook))

    @app.get("/look.css")
    def look() -> Response:
        return Response(look_css(), mimetype="text/css")

    @app.get("/api/start")
    def start() -> Json:
        bundled = shelf.bundled_games()
        return {"opening": opening, "resumed": resumed, "level": level, "bundled": bundled}

    @app.post("/api/read")
    def read() -> ResponseReturnValue:
        data, query = _body(), request.args
        name, fleet = query.get("name", "pasted text")[:100], query.get("fleet", "")
        level = query.get("level", "basic")
        return run(lambda job: shelf.games_in(data, name, fleet, level, job.deadline))

    @app.post("/api/scan")
    def scan() -> ResponseReturnValue:
        request.max_content_length = MAX_PICTURE
        data, query = _body(), request.args
        name, level = query.get("name", "pasted picture")[:100], query.get("level", "basic")
        fleet = query.get("fleet", "")
        return run(lambda job: scans.scans_in(data, name, fleet, level, job.deadline))

    @app.post("/api/generate")
    def generate() -> ResponseReturnValue:
        wish = _fields()
        return run(lambda job: shelf.made_to_order(wish, job.deadline, rulebook))

    @app.post("/api/rate")
    def rate() -> ResponseReturnValue:
        fields = _fields()
        return run(lambda job: editing.level_of(fields, job.deadline, rulebook))

    @app.post("/api/editor/<action>")
    def edit(action: str) -> ResponseReturnValue:
        perform = editing.ACTIONS.get(action) or abort(404, "there is no such action")
        fields = _fields()
        return run(lambda job: perform(fields, job.deadline))

    @app.post("/api/games/<game_id>/another")
    def another(game_id: str) -> ResponseReturnValue:
        puzzle, wish = game_named(game_id).puzzle, _fields()
        return run(lambda job: shelf.another_like(puzzle, wish, job.deadline, rulebook))

    @app.post("/api/games")
    def open_game() -> ResponseReturnValue:
        saved = _fields()

        def work(job: Job) -> Json:
            game = games.open(saved)
            return {"id": game.id, **game.answer(job, state)}

        return run(work)

    @app.post("/api/games/<game_id>/<action>")
    def act(game_id: str, action: str) -> ResponseReturnValue:
        perform = ACTIONS.get(action) or abort(404, "there is no such action")
        game, fields = game_named(game_id), _fields()
        return run(lambda job: game.answer(job, lambda aide: perform(aide, fields)))

    @app.delete("/api/games/<game_id>")
    def close_game(game_id: str) -> Json:
        games.close(game_id)
        return {}

    @app.get("/api/jobs/<job_id>")
    def watch(job_id: str) -> ResponseReturnValue:
        return outcome(job_named(job_id))

    @app.delete("/api/jobs/<job_id>")
    def stop(job_id: str) -> Json:
        job_named(job_id).deadline.cancel()
        return {}

    return app


def _refuse_other_sites() -> None:
    own = f"{request.scheme}://{request.host}"  # Reading the host checks that it is trusted.
    if request.method in ("GET", "HEAD") and not request.path.startswith("/api/"):
        return
    site = request.headers.get("Sec-Fetch-Site", "none")
    if request.headers.get("Origin", own) != own or site not in ("same-origin", "none"):
        abort(403, "requests from other sites are refused")
    if request.method == "POST" and request.mimetype not in _BODY_TYPES:
        abort(415, f"the body must be {' or '.join(_BODY_TYPES)}")


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _body_limit() -> int:
    return request.max_content_length or MAX_BODY


def _body() -> bytes:
    data = request.get_data()
    # A body of unstated length is cut off at the limit, not refused.
    return data if len(data) < _body_limit() else abort(413)


def _fields() -> Json:
    _body()
    try:
        fields = request.get_json(silent=True)
    except RecursionError:
        fields = None
    return fields if isinstance(fields, dict) else abort(400, "the body must be a JSON object")


def _failure(error: Exception) -> tuple[Json, int]:
    if isinstance(error, HTTPException):
        too_large = f"this is over the page's limit of {_body_limit() >> 20} MB"
        return {"error": too_large if error.code == 413 else error.description}, error.code or 500
    if isinstance(error, OutOfTime):
        return {"error": "the time ran out before there was an answer"}, 504
    if isinstance(error, FathomError):
        place = present(line=getattr(error, "line", None))
        return {"error": error_text(error), **place}, 503 if isinstance(error, Busy) else 400
    current_app.logger.error("a fault in fathom-asp", exc_info=error)
    return {"error": f"a fault in fathom-asp: {error!r}"}, 500
