"""The errors that fathom-asp raises on purpose."""


class FathomError(Exception):
    """Base of every error whose message is meant for the user."""


class InputError(FathomError, ValueError):
    """Input that cannot be used, with its place where that is known."""

    def __init__(
        self,
        cause: str,
        source: str | None = None,
        line: int | None = None,
        excerpt: str | None = None,
        advice: str | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line
        self.excerpt = excerpt
        self.advice = advice
        self.column = column

    def __str__(self) -> str:
        place = [self.source] if self.source else []
        if self.line is not None:
            place.append(f"line {self.line}")
        if self.column is not None:
            place.append(f"column {self.column}")
        lines = [f"{', '.join(place)}: {self.cause}" if place else self.cause]
        if self.excerpt:
            lines.append(f"    {self.excerpt}")
        if self.advice:
            lines.append(self.advice)
        return "\n".join(lines)


class FieldError(InputError):
    """A fault in one of a puzzle's fields, by which a reader may find its line."""

    def __init__(self, cause: str, field: str = "", advice: str | None = None) -> None:
        super().__init__(cause, advice=advice)
        self.field = field


class OutOfTime(FathomError):
    """The time limit passed, or the work was cancelled."""
