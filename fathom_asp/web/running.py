"""Bind the app to a port of this machine alone."""

import errno
import socket

from flask import Flask
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from fathom_asp.model.errors import FathomError

HOST = "127.0.0.1"
USUAL_PORT = 8642


class _QuietHandler(WSGIRequestHandler):
    timeout = 30  # A silent connection does not keep its thread for ever.

    def log(self, type: str, message: str, *args: object) -> None:
        pass


def listening(app: Flask, port: int | None) -> BaseWSGIServer:
    """A server on this port. With None, it is the usual one, or a free one if that is taken."""
    try:
        # Bound here, because Werkzeug ends the process when it cannot bind.
        bound = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listening(app, 0)
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise FathomError(f"cannot listen on port {port}: {reason}") from None
    with bound:
        port = bound.getsockname()[1]
        return make_server(HOST, port, app, True, request_handler=_QuietHandler, fd=bound.fileno())
