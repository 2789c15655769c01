"""Let a value print as the command line prints it, and draw itself in a notebook."""

from importlib import import_module
from typing import Any


class Shown:
    """The views are in rendering/views.py, a layer above, so they are looked up by name."""

    def __str__(self) -> str:
        return str(self._view("as_text"))

    def _repr_svg_(self) -> str | None:
        return self._view("as_svg")

    def _repr_html_(self) -> str | None:
        return self._view("as_html")

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _view(self, name: str) -> str | None:
        view: str | None = getattr(import_module("fathom_asp.rendering.views"), name)(self)
        return view
