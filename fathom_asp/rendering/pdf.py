"""Paint scenes as the pages of a PDF, or one as a PNG. Importing this module needs ReportLab."""

import re
from collections.abc import Iterable
from contextlib import closing
from functools import lru_cache
from io import BytesIO
from typing import Any

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from fathom_asp.rendering.fonts import Fonts, house_font
from fathom_asp.rendering.glyphs import EM, outlined
from fathom_asp.rendering.look import CELL, OUTLINES
from fathom_asp.rendering.scene import BLACK, WHITE, Label, Path, Placed, Scene, Shape, Stamp
from fathom_asp.system.pdfium import PdfPages

_ROUND_CAP = _NON_ZERO = 1
_PIXELS_A_CELL, _MOST_PIXELS = 80, 3000


def write_pdf(pages: Iterable[Scene], title: str, fonts: Fonts) -> bytes:
    """One page for each scene, measured in points. The same pages give the same bytes."""
    stream = BytesIO()
    # Its usual first font would be named in the file, and not embedded.
    font: Any = house_font()
    canvas = Canvas(stream, invariant=True, pageCompression=True, initialFontName=font)
    canvas.setTitle(title)
    canvas.setCreator("fathom-asp")
    canvas.setAuthor("")
    canvas.setSubject("Solitaire Battleships")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.transform(1, 0, 0, -1, 0, page.height)
        canvas.setLineCap(_ROUND_CAP)
        _paint(canvas, fonts, page.shapes)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def write_png(picture: Scene, fonts: Fonts) -> bytes:
    """The picture, measured in the units of `look`, as its PDF page would show."""
    scale = min(_PIXELS_A_CELL / CELL, _MOST_PIXELS / max(picture.width, picture.height))
    stream = BytesIO()
    with closing(PdfPages(write_pdf([picture], "", fonts))) as pdf:
        pdf.image(0, lambda *_: scale).save(stream, "PNG")
    return stream.getvalue()


def _paint(canvas: Canvas, fonts: Fonts, shapes: list[Shape]) -> None:
    for shape in shapes:
        match shape:
            case Path(data, colour, 0):
                _dip(canvas, colour)
                canvas.drawPath(_path(data), stroke=0, fill=1, fillMode=_NON_ZERO)
            case Path(data, colour, stroke):
                _dip(canvas, colour)
                canvas.setLineWidth(stroke)
                canvas.drawPath(_path(data))
            case Stamp(symbol, x, y, side, colour):
                _, data, stroke = OUTLINES[symbol]
                _paint_at(canvas, fonts, [Path(data, colour, stroke)], x, y, side / CELL)
            case Placed(scene, x, y, scale):
                _paint_at(canvas, fonts, scene.shapes, x, y, scale)
            case Label():
                _write(canvas, fonts, shape)


def _paint_at(
    canvas: Canvas, fonts: Fonts, shapes: list[Shape], x: float, y: float, scale: float
) -> None:
    # Canvas.saveState copies its whole state in Python, which is slow for so many pieces.
    canvas.addLiteral(f"q {scale:.5f} 0 0 {scale:.5f} {x:.2f} {y:.2f} cm")
    _paint(canvas, fonts, shapes)
    canvas.addLiteral("Q")


def _write(canvas: Canvas, fonts: Fonts, label: Label) -> None:
    share = {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    left = label.x - share * fonts.width(label.text, label.size, label.bold)
    for run in fonts.runs(label.text, label.bold):
        if not run.drawn:
            _dip(canvas, label.colour)
            text = canvas.beginText()
            text.setTextTransform(1, 0, 0, -1, left, label.y)
            text.setFont(run.font, label.size)
            text.textOut(run.text)
            canvas.drawText(text)
        elif data := outlined(run.font, run.text).path:
            _paint_at(canvas, fonts, [Path(data, label.colour)], left, label.y, label.size / EM)
        left += run.width(label.size)


def _dip(canvas: Canvas, colour: str) -> None:
    """Black is set as a grey: a press would print the black of a screen with all four inks."""
    if colour in (BLACK, WHITE):
        canvas.setFillGray(float(colour == WHITE))
        canvas.setStrokeGray(float(colour == WHITE))
    else:
        canvas.setFillColor(colour)
        canvas.setStrokeColor(colour)


@lru_cache(maxsize=64)
def _path(data: str) -> PDFPathObject:
    path = PDFPathObject()
    moves: dict[str, Any] = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
    for command, arguments in re.findall("([MLCZ])([^MLCZ]*)", data):
        moves[command](*map(float, arguments.split()))
    return path
