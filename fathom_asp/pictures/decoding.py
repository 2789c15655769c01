"""Turn a file into pages of pixels, refusing one that is too large before it is decoded."""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing

import numpy as np
from PIL import Image, ImageOps, ImageStat

from fathom_asp.model.errors import InputError
from fathom_asp.pictures.ink import Pixels

MAX_PIXELS = 40_000_000
MAX_PAGES = 200

_PAGE_PIXELS = 3_500_000
"""A PDF page of any size is drawn with this many, which for A4 is 190 to the inch."""
_TOO_LARGE = f"over the limit of {MAX_PIXELS // 10**6} megapixels"
_PDFIUM = threading.RLock()
"""PDFium must not be called from two threads at once."""


def pages(data: bytes) -> Iterator[tuple[int | None, Pixels]]:
    """Each page in RGB, with its number if the file has several."""
    if data.startswith(b"%PDF-"):
        yield from _pdf_pages(data)
    else:
        yield None, _picture(data)


def _picture(data: bytes) -> Pixels:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow remarks on large sizes and odd metadata.
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF"))
            if image.width * image.height <= MAX_PIXELS:
                return np.asarray(_opaque(ImageOps.exif_transpose(image) or image))
        size = f"{image.width}x{image.height} pixels, "
    except Image.DecompressionBombError:
        size = ""
    except (OSError, ValueError, SyntaxError, EOFError):
        cause = "this starts like a picture, but is no whole PNG, JPEG, WebP or GIF"
        raise InputError(cause) from None
    raise InputError(f"the picture is {size}{_TOO_LARGE}", advice="Crop it to the puzzle.")


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Sixteen bits of grey, which Pillow would clip.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    cover = ImageStat.Stat(image.getchannel("A")).mean[0]
    # Pale strokes on nothing were meant for a dark page.
    pale = (
        0 < cover < 85 and ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean[0] > 190
    )
    paper = Image.new("RGBA", image.size, "black" if pale else "white")
    return Image.alpha_composite(paper, image).convert("RGB")


def _pdf_pages(data: bytes) -> Iterator[tuple[int | None, Pixels]]:
    import pypdfium2

    try:
        with _PDFIUM:
            document = pypdfium2.PdfDocument(data)
            count = len(document)
        try:
            if count > MAX_PAGES:
                raise InputError(f"the PDF has {count} pages, over the limit of {MAX_PAGES}")
            for number in range(1, count + 1):
                with _PDFIUM, closing(document[number - 1]) as page:
                    scale = math.sqrt(_PAGE_PIXELS / max(1, math.prod(page.get_size())))
                    with closing(page.render(scale=scale)) as bitmap:
                        pixels = np.array(bitmap.to_pil().convert("RGB"))
                yield number if count > 1 else None, pixels
        finally:
            with _PDFIUM:
                document.close()
    except pypdfium2.PdfiumError as error:
        fault = "needs a password" if "password" in str(error).lower() else "is damaged"
        raise InputError(f"this PDF {fault}") from None
