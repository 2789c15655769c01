"""Other people's files, where they are present."""

import json

from fathom_asp.formats import puzzle_from_json
from tests.formats.support import bare, error_of, everything, read_one, written


def corpus(shared, name):
    lines = (shared / "corpus" / f"{name}.jsonl").read_text().splitlines()
    return [bare(puzzle_from_json(json.loads(line))) for line in lines]


def test_every_sample_gives_its_recorded_puzzles(shared):
    for name, expected in json.loads((shared / "samples/expected.json").read_text()).items():
        found = [bare(item) for item in everything((shared / "samples" / name).read_bytes())]
        if isinstance(expected, list):
            assert found == [puzzle_from_json(puzzle) for puzzle in expected], name
        elif expected.startswith("refused"):
            assert all("shaped ships" in error for error in found), name
        else:
            assert found == corpus(shared, "hard"), name


def test_every_typed_file_gives_the_one_puzzle(shared):
    expected = puzzle_from_json(json.loads((shared / "typed/expected.json").read_text()))
    for path in [*(shared / "typed").glob("*.txt"), *(shared / "typed").glob("*.csv")]:
        assert bare(read_one(path.read_bytes())) == expected, path.name


def test_near_misses_are_refused(shared):
    for path in (shared / "typed/refused").iterdir():
        assert error_of(path.read_bytes()).line or path.name == "empty.txt"


def test_game_ids_and_streams_are_written_as_their_programs_write_them(shared):
    for line in (shared / "samples/boats/ids.txt").read_text().split():
        assert written(read_one(line), "boats").partition(":")[2].startswith(line.partition(":")[2])
    for line in (shared / "samples/puzzlink/links.txt").read_text().split():
        ours = written(read_one(line), "puzzlink").strip().partition("?")[2]
        assert ours.split("/")[:4] == line.partition("?")[2].split("/")[:4]


def recorded(folder):
    for name, puzzle in json.loads((folder / "expected.json").read_text()).items():
        found = [bare(item) for item in everything((folder / name).read_bytes())]
        yield name, found, puzzle_from_json(puzzle)


def test_forms_seen_in_public_are_read(shared):
    for name, found, puzzle in recorded(shared / "typed/must-read"):
        assert found == [puzzle], name


def test_private_forms_are_read_or_get_one_message(shared):
    for name, [found], puzzle in recorded(shared / "typed/read-or-refuse"):
        assert found == puzzle or isinstance(found, str), name
