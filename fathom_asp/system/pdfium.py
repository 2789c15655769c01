"""Draw the pages of a PDF. PDFium must not be called from two threads at once, so all use this."""

import threading
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_LOCK = threading.RLock()


class PdfPages:
    """To be closed. Raises pypdfium2.PdfiumError."""

    def __init__(self, data: bytes) -> None:
        import pypdfium2

        with _LOCK:
            self._document = pypdfium2.PdfDocument(data)
            self._document.init_forms()  # Or what was typed into a form's fields is not drawn.
            self.count = len(self._document)

    def image(self, index: int, scale: Callable[[float, float], float]) -> "Image":
        """`scale` gives the pixels to a point, for the page's width and height."""
        with (
            _LOCK,
            closing(self._document[index]) as page,
            closing(page.render(scale=scale(*page.get_size()))) as bitmap,
        ):
            image: Image = bitmap.to_pil().convert("RGB")
            return image

    def close(self) -> None:
        with _LOCK:
            self._document.close()
