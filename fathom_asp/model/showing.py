"""Let a value print as the command line prints it, and draw itself in a notebook."""

from collections.abc import Callable
from typing import Any, ClassVar


class Shown:
    """Drawing lies far above these values, so the package hands down `_view(value, kind)`."""

    _view: ClassVar[Callable[[Any, str], str | None]] = staticmethod(lambda _value, _kind: None)

    def __str__(self) -> str:
        return Shown._view(self, "text") or repr(self)

    def _repr_svg_(self) -> str | None:
        return Shown._view(self, "svg")

    def _repr_html_(self) -> str | None:
        return Shown._view(self, "html")

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))
