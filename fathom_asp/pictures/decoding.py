"""Turn a file into pages of pixels, refusing one that is too large before it is decoded."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, suppress

import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageStat

from fathom_asp.model.errors import InputError
from fathom_asp.pictures import is_pdf
from fathom_asp.pictures.ink import Pixels
from fathom_asp.system.pdfium import PdfPages

MAX_PIXELS = 40_000_000
MAX_PAGES = 200

_PAGE_PIXELS = 3_500_000
"""A PDF page of any size is drawn with this many, which for A4 is 190 to the inch."""
_TOO_LARGE = f"over the limit of {MAX_PIXELS // 10**6} megapixels"


def pages(data: bytes) -> Iterator[tuple[int | None, Pixels]]:
    """Each page in RGB, with its number if the file has several."""
    if is_pdf(data):
        yield from _pdf_pages(data)
    else:
        yield None, _picture(data)


def _picture(data: bytes) -> Pixels:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow remarks on large sizes and odd metadata.
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF"))
            if image.width * image.height <= MAX_PIXELS:
                return np.asarray(_opaque(_upright(image)))
        size = f"{image.width}x{image.height} pixels, "
    except Image.DecompressionBombError:
        size = ""
    except (OSError, ValueError, SyntaxError, EOFError):
        cause = "this starts like a picture, but is no whole PNG, JPEG, WebP or GIF"
        raise InputError(cause) from None
    raise InputError(f"the picture is {size}{_TOO_LARGE}", advice="Crop it to the puzzle.")


def _upright(image: Image.Image) -> Image.Image:
    """Pillow would also rewrite the rest of the EXIF block, and fails on a mistyped tag there."""
    bare = image.copy()
    bare.info = {key: value for key, value in image.info.items() if key == "transparency"}
    with suppress(SyntaxError, ValueError, KeyError, struct.error):
        bare.getexif()[ExifTags.Base.Orientation] = image.getexif()[ExifTags.Base.Orientation]
    return ImageOps.exif_transpose(bare) or bare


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

    def scale(width: float, height: float) -> float:
        return math.sqrt(_PAGE_PIXELS / max(1, width * height))

    try:
        with closing(PdfPages(data)) as pdf:
            if pdf.count > MAX_PAGES:
                raise InputError(f"the PDF has {pdf.count} pages, over the limit of {MAX_PAGES}")
            for index in range(pdf.count):
                yield index + 1 if pdf.count > 1 else None, np.array(pdf.image(index, scale))
    except pypdfium2.PdfiumError as error:
        fault = "needs a password" if "password" in str(error).lower() else "is damaged"
        raise InputError(f"this PDF {fault}") from None
