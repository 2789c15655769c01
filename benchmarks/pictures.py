"""How many pictures are read exactly, refused and misread.

    python -m benchmarks.pictures FOLDER... [--fonts FOLDER] [--styles 100]
                                  [--rounds 6] [--games 10] [--turned]

Each FOLDER holds pictures and their expected.json. Made-up sets follow: the themes of
picture_themes.py as Chromium draws them, the tests' random styles from other seeds, and part-played
games in the themes of game_themes.py, half of them with a mistake. --fonts should hold fonts that
the tally network was not trained on. --turned lays each picture on a side or upside down, in turn.
"""

import argparse
import base64
import io
import json
import shutil
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks import common
from benchmarks.game_themes import GAME_THEMES
from benchmarks.picture_pages import page
from benchmarks.picture_themes import THEMES
from fathom_asp.formats import puzzle_from_json
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import whole
from fathom_asp.pictures import readings
from fathom_asp.pictures.decoding import pages
from tests.pictures.drawing import FONTS, Style, picture, random_style, worn
from tests.pictures.puzzles import made_up, part_played

OUTCOMES = ["exact", "refused", "misread, with a warning", "misread silently"]
SHOTS = [
    (2, Style(pixels=1)),
    (1, Style(pixels=1)),
    (2, Style(pixels=0.7, format="JPEG")),
    (3, Style(pixels=0.5, format="WEBP")),
    (1, Style(pixels=1, format="JPEG")),
]
WEAR = [
    (1, Style(pixels=1)),
    (2, Style(pixels=1)),
    (1, Style(pixels=1, format="JPEG")),
    (1, Style(pixels=0.7, format="JPEG")),
    (2, Style(pixels=0.6, format="JPEG", turn=2.5)),
    (2, Style(pixels=0.5, format="WEBP", tilt=0.04)),
]
"""The screen's density, and what then befalls the screenshot. `pixels` is a scale here."""


def parted_rightly(reading, game):
    """No given piece is taken for a mark, and no mark for a given unless a note says so."""
    read, given = (
        {c for c, s in own.givens().items() if s != "~"} for own in (reading.puzzle, game)
    )
    said = any("pieces look alike" in note for note in reading.notes)
    return not reading.puzzle.marks or read == given or (said and read > given)


def outcome(data, puzzle):
    """A note that the fleet was inferred does not count as a warning."""
    try:
        reading, *others = readings(data)
    except InputError:
        return OUTCOMES[1]
    if reading.problem:
        return OUTCOMES[1]
    same = whole(reading.puzzle) == whole(puzzle) if puzzle.marks else reading.puzzle == puzzle
    if same and parted_rightly(reading, puzzle) and not others:
        return OUTCOMES[0]
    warned = any(note.startswith(("corrected", "in doubt", "warning")) for note in reading.notes)
    return OUTCOMES[2 if warned else 3]


def files(folders):
    for folder in folders:
        for name, fields in json.loads((folder / "expected.json").read_bytes()).items():
            game = {"grid": fields["givens"], "marks": fields["grid"]} if "givens" in fields else {}
            yield folder / name, puzzle_from_json(fields | game)


def themed(rounds, fonts, themes=THEMES, wears=WEAR):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell")
        )
        for number in range(rounds):
            density, wear = wears[number % len(wears)]
            tab = browser.new_page(
                device_scale_factor=density, viewport={"width": 700, "height": 500}
            )
            for name, theme in themes.items():
                random = Random(f"{name} {number}")
                puzzle, solution = made_up(random, hidden=random.choice([0, 0, 0, 3]))
                if themes is GAME_THEMES:
                    puzzle, _ = part_played(random, puzzle, solution, mistake=number % 2)
                font = base64.b64encode(random.choice(fonts).read_bytes()).decode()
                tab.set_content(page(puzzle, theme, f"url(data:font/ttf;base64,{font})"))
                tab.evaluate("document.fonts.ready")
                shot = Image.open(io.BytesIO(tab.screenshot(full_page=True))).convert("RGB")
                yield f"{name} {number}", worn(shot, wear, unit=1), puzzle
            tab.close()


def styled(count, fonts):
    for seed in range(10_000, 10_000 + count):
        random = Random(seed)
        style = random_style(random, fonts)
        puzzle, solution = made_up(random, hidden=random.choice([0, 0, 0, 3]))
        yield f"seed {seed}", picture(puzzle, style, solution), puzzle


def turned(samples):
    for number, (name, data, puzzle) in enumerate(samples):
        (_, pixels), *_ = pages(data)
        image = Image.fromarray(pixels).rotate(90 * (1 + number % 3), expand=True)
        image.save(file := io.BytesIO(), "PNG")
        yield name, file.getvalue(), puzzle


def row(title, samples):
    outcomes = {name: outcome(data, puzzle) for name, data, puzzle in samples}
    counts = Counter(outcomes.values())
    shares = [f"{counts[kind]} ({counts[kind] / len(outcomes):.0%})" for kind in OUTCOMES]
    failed = ", ".join(name for name, kind in outcomes.items() if kind != OUTCOMES[0])
    return [title, len(outcomes), *shares, failed]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--fonts", type=Path)
    parser.add_argument("--styles", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=len(WEAR))
    parser.add_argument("--games", type=int, default=10, help="for each theme")
    parser.add_argument("--turned", action="store_true")
    options = parser.parse_args()
    fonts = sorted(options.fonts.rglob("*.[ot]tf")) if options.fonts else FONTS[1:]
    given = list(files(options.folders))
    sets = [
        ("Files", ((str(path), path.read_bytes(), puzzle) for path, puzzle in given), given),
        ("Themes", themed(options.rounds, fonts), options.rounds),
        ("Random styles", styled(options.styles, fonts), options.styles),
        ("Games", themed(options.games, fonts, GAME_THEMES, SHOTS), options.games),
    ]
    common.print_machine()
    laid = turned if options.turned else iter
    rows = (row(title, laid(samples)) for title, samples, wanted in sets if wanted)
    common.print_table("Pictures", ["set", "pictures", *OUTCOMES, "not exact"], rows)
    if given:
        runs = [common.run(*common.FATHOM, "convert", path, "--to", "json") for path, _ in given]
        cpu = [run.cpu for run in runs]
        print(f"\nA whole `convert`: median {median(cpu):.2f} s of CPU, most {max(cpu):.2f} s")


if __name__ == "__main__":
    main()
