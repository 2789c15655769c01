"""Files of each kind, whole, damaged and too large, through the library and the command."""

import io
import struct
import sys
import warnings
import zlib
from dataclasses import replace
from random import Random
from threading import Thread

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageOps
from reportlab.pdfgen.canvas import Canvas

import fathom_asp
from fathom_asp.model.errors import FathomError, InputError
from fathom_asp.model.puzzle import whole
from fathom_asp.pictures import decoding, readings
from fathom_asp.sources.positions import read_position
from fathom_asp.system import installation, pdfium
from tests.cli.running import fathom, json_lines
from tests.data import PUZZLES
from tests.pictures.drawing import picture, random_style
from tests.pictures.puzzles import made_up


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def blank_pdf(pages, **options):
    canvas = Canvas(None, **options)
    for _ in range(pages):
        canvas.showPage()
    return canvas.getpdfdata()


def claiming(width, height):
    """A PNG that has the pixels for a size of 1x1 only."""
    data = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def sideways(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.rotate(90, expand=True), "JPEG", exif=exif)


def sideways_and_mistyped(image, format):
    """Its resolution, which is a fraction, is tagged as text."""
    tags = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0) + struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    return saved(image.rotate(90, expand=True), format, exif=exif)


def on_nothing(image, colour):
    strokes = Image.new("RGBA", image.size, colour)
    strokes.putalpha(ImageOps.invert(image.convert("L")))
    return saved(strokes)


SAVED = {
    "turned by its metadata": sideways,
    "a JPEG with a mistyped tag": lambda image: sideways_and_mistyped(image, "JPEG"),
    "a PNG with a mistyped tag": lambda image: sideways_and_mistyped(image, "PNG"),
    "black on nothing": lambda image: on_nothing(image, "black"),
    "white on nothing": lambda image: on_nothing(image, "white"),
    "sixteen bits": lambda image: saved(
        Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 200 + 9000)
    ),
    "on its side": lambda image: saved(image.rotate(90, expand=True)),
    "upside down": lambda image: saved(image.rotate(180)),
    "on its other side, in a PDF": lambda image: saved(image.rotate(270, expand=True), "PDF"),
    "a scan in a PDF": lambda image: saved(image, "PDF"),
    "a PDF after a blank line": lambda image: b"\r\n" + saved(image, "PDF"),
}
REFUSED = {
    "8000x6000 pixels, over the limit of 40 megapixels": lambda: claiming(8000, 6000),
    "is over the limit of 40 megapixels": lambda: claiming(90000, 90000),
    "201 pages, over the limit of 200": lambda: blank_pdf(201),
    "needs a password": lambda: blank_pdf(1, encrypt="secret"),
    "PDF is damaged": lambda: b"%PDF-1.4 and no more",
    "no whole PNG": lambda: claiming(500, 500)[:45],
    "no grid of square cells": lambda: saved(Image.new("RGB", (300, 200))),
}


def test_what_is_typed_into_a_form_is_drawn():
    canvas = Canvas(file := io.BytesIO(), pagesize=(60, 60))
    canvas.acroForm.textfield(value="8", x=5, y=5, width=50, height=50, fontSize=40, borderWidth=0)
    canvas.showPage()
    canvas.save()
    [(_, pixels)] = decoding.pages(file.getvalue())
    assert (pixels.max(axis=2) < 60).mean() > 0.02


def test_pdfs_are_drawn_one_at_a_time(puzzle):
    drawn = []
    worker = Thread(target=lambda: drawn.append(fathom_asp.render(puzzle, format="png")))
    with pdfium._LOCK:
        worker.start()
        worker.join(0.5)
        assert not drawn
    worker.join()
    assert drawn[0].startswith(b"\x89PNG")


@pytest.fixture(scope="module")
def shot(puzzle):
    return picture(puzzle)


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved(puzzle, shot, way):
    data = SAVED[way](Image.open(io.BytesIO(shot)))
    assert [reading.puzzle for reading in readings(data)] == [puzzle]


@pytest.mark.parametrize("cause", REFUSED)
def test_refused_by_name(cause):
    with pytest.raises(InputError, match=cause):
        fathom_asp.parse(REFUSED[cause]())


def test_a_picture_is_a_format_that_can_be_named_but_not_written(puzzle):
    with pytest.raises(InputError, match="not a PNG, JPEG"):
        fathom_asp.parse(b"fleet: 1", format="picture")
    with pytest.raises(InputError, match="a picture, not plain text"):
        fathom_asp.parse(claiming(1, 1), format="text")
    with pytest.raises(InputError, match="read but not written"):
        fathom_asp.dumps(puzzle, "picture")


def test_a_picture_may_be_a_position(puzzle, shot):
    assert read_position(shot, "shot", puzzle) == puzzle.grid


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_puzzles_come_in_the_order_of_the_upright_page(turn):
    puzzles = [made_up(Random(seed), (6, 6, 3))[0] for seed in (3, 4, 5)]
    shots = [Image.open(io.BytesIO(picture(own))) for own in puzzles]
    width, height = (max(sides) for sides in zip(*(shot.size for shot in shots), strict=True))
    page = Image.new("RGB", (2 * width, 2 * height), "white")
    for number, shot in enumerate(shots):
        page.paste(shot, (number % 2 * width, number // 2 * height))
    found = readings(saved(page.rotate(turn, expand=True)))
    assert [reading.puzzle.rows for reading in found] == [own.rows for own in puzzles]


def test_question_marks_do_not_turn_a_picture_over(puzzle):
    [solution] = fathom_asp.solve(puzzle).solutions
    ships = tuple(row.replace("~", ".") for row in solution)
    hidden = replace(puzzle, cols=(None,) * 6, grid=ships)
    [reading] = readings(picture(hidden, random_style(Random(2))))
    assert whole(reading.puzzle) == hidden


def test_a_fleet_for_where_none_is_stated_yields_to_a_drawn_one(puzzle, shot):
    other = (4, 2, 2, 1, 1)
    [drawn], [bare] = (
        readings(own, unstated=other) for own in (shot, picture(puzzle, fleet="none"))
    )
    assert (drawn.puzzle.fleet, bare.puzzle.fleet) == (puzzle.fleet, other)


def test_a_grid_without_tallies_is_no_puzzle(puzzle):
    with pytest.raises(InputError, match="no grid has tallies"):
        fathom_asp.parse(picture(puzzle, sides=""))


def test_the_command_shows_what_it_read(puzzle, shot, tmp_path):
    (tmp_path / "shot.png").write_bytes(shot)
    done = fathom("solve", tmp_path / "shot.png", "--json")
    assert (done.returncode, json_lines(done.stdout)[0]["status"]) == (0, "unique")
    assert fathom_asp.parse(done.stderr.partition("read as")[2]) == puzzle


def test_a_faulty_puzzle_is_refused_with_text_to_mend(puzzle):
    faulty = replace(puzzle, rows=(puzzle.rows[0] + 1, *puzzle.rows[1:]))
    with pytest.raises(InputError, match="add up to 11") as refusal:
        fathom_asp.parse(picture(faulty))
    with pytest.warns(UserWarning, match="the rows show 11"):
        assert fathom_asp.parse(refusal.value.advice.partition(":\n\n")[2]) == faulty


def test_our_booklet_is_a_collection_of_its_puzzles_and_not_their_solutions(tmp_path):
    paths, booklet = sorted(PUZZLES.glob("*.txt"))[:3], tmp_path / "booklet.pdf"
    puzzles = list(map(fathom_asp.read, paths))
    fathom_asp.render(puzzles, booklet, ratings=False, labels=True)
    assert len(pypdfium2.PdfDocument(booklet)) > 1
    with pytest.warns(UserWarning, match="read on page"):
        found = fathom_asp.read_all(booklet)
    assert found == [replace(puzzle, id=None, title=None, author=None) for puzzle in puzzles]


def test_a_small_solution_keeps_its_blank_outer_lines(tmp_path):
    grid = "......", ".o....", *["......"] * 4
    puzzle = fathom_asp.Puzzle((0, 3, 0, 4, 1, 2), (2, 1, 2, 2, 2, 1), (3, 2, 2, 1, 1, 1), grid)
    fathom_asp.render([puzzle], booklet := tmp_path / "booklet.pdf", ratings=False)
    with pytest.warns(UserWarning, match="read"):
        assert fathom_asp.read_all(booklet) == [puzzle]


@pytest.mark.parametrize("name", ["04-fog-bank", "06-the-narrows"])
def test_our_picture_of_a_solution_keeps_its_middles(name):
    puzzle = fathom_asp.read(PUZZLES / f"{name}.txt")
    [reading] = readings(fathom_asp.render(puzzle, format="png", solution=True))
    [solution] = fathom_asp.solve(puzzle).solutions
    assert "".join(whole(reading.puzzle).grid).replace(".", "~") == "".join(solution)


def test_without_the_extra_a_picture_says_how_to_get_it(monkeypatch):
    monkeypatch.delenv("FATHOM_ASP_INSTALLER", raising=False)
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(FathomError, match=r'pip install "\.\[pictures\]"'):
        fathom_asp.parse(claiming(1, 1))


def test_the_installer_is_asked_for_a_missing_extra(monkeypatch, tmp_path):
    installer = tmp_path / "installer.py"
    installer.write_text(
        f"import sys; open({str(tmp_path / 'lately.py')!r}, 'w').write(sys.argv[2])"
    )
    monkeypatch.setenv("FATHOM_ASP_INSTALLER", str(installer))
    monkeypatch.setitem(installation._MODULES, "pictures", ("lately",))
    monkeypatch.syspath_prepend(tmp_path)
    installation.require("pictures", "reading a picture")
    assert (tmp_path / "lately.py").read_text() == "pictures"


def test_our_own_count_of_many_ships_is_read_back():
    grid = ("o.o.o.o.", "........", "o.o.o...", *["........"] * 5)
    rows, cols = (4, 0, 4, 0, 3, 0, 4, 0), (4, 1, 3, 1, 4, 0, 2, 0)
    puzzle = fathom_asp.Puzzle(rows, cols, (2, 2, *[1] * 11), grid)
    with warnings.catch_warnings(record=True):
        assert fathom_asp.parse(fathom_asp.render(puzzle, format="png")).fleet == puzzle.fleet
