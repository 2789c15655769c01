"""`explain --markdown`, and the diagrams that it shares with the terminal."""

import dataclasses
import re

import pytest
from markdown_it import MarkdownIt

from fathom_asp import Puzzle, explain, read
from fathom_asp.model.names import parse_berth
from fathom_asp.proofs.explanation import Case, Step, walk
from fathom_asp.rendering.diagrams import TurningPoints
from fathom_asp.rendering.post import markdown_post
from fathom_asp.rendering.report import Printout
from fathom_asp.rendering.terminal import Style
from tests.cli.running import HARBOUR, as_jsonl, invoke, json_lines
from tests.cli.test_explain import BROKEN, SEVERAL
from tests.proofs.test_outline import told

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
ASCII = Style(unicode=False, colour=False)


def paragraphs(post):
    """Each block of text as a reader sees it, with the number of quotations that it stands in."""
    depth = 0
    for token in MARKDOWN.parse(post):
        depth += token.nesting * token.type.startswith("blockquote")
        if token.type == "inline":
            yield depth, "".join(child.content for child in token.children)


def nested(steps, depth=0):
    for step in steps:
        yield depth, step.text
        for case in step.cases:
            yield depth + 1, case.text
            yield from nested(case.steps, depth + 1)
        if step.conclusion:
            yield depth, step.conclusion


@pytest.fixture
def hard():
    return told("12-maelstrom.txt")[0]


def test_every_step_is_there_in_order_at_the_depth_of_its_case(hard):
    blocks = paragraphs(markdown_post(hard.puzzle, hard))
    assert hard.size
    for depth, text in [(0, item.text) for item in hard.outline] + list(nested(hard.steps)):
        assert any(own == depth and said.endswith(text) for own, said in blocks), text


def test_the_terminal_draws_the_same_boards_whether_or_not_it_streams(hard):
    def boards(text):
        return re.findall(r"r\d+ \|.*", text)

    whole = Printout(hard.puzzle, ASCII, 100).rest(hard)
    begun = Printout(hard.puzzle, ASCII, 100)
    streamed = "\n".join([*map(begun.step, hard.steps), begun.rest(hard)])
    assert boards(whole) == boards(streamed) == boards(markdown_post(hard.puzzle, hard))
    assert 2 < whole.count("r10 |") < len(list(walk(hard.steps))) / 2


def test_a_diagram_ends_the_opening_and_none_stands_in_a_short_case(hard):
    points = TurningPoints(hard.puzzle)
    drawn = {key: own for step in hard.steps for key, own in points.within(step).items()}
    first = next(step for step in hard.steps if step.level != "basic")
    assert drawn[id(first)].grid == first.board
    short = [c for step in walk(hard.steps) for c in step.cases if len(list(walk(c.steps))) < 3]
    assert short and not any(id(step) in drawn for case in short for step in case.steps)


@pytest.mark.parametrize(("level", "drawn"), [("basic", [11]), ("expert", [7, 11])])
def test_a_long_case_of_hard_steps_shows_its_board_on_the_way(level, drawn):
    puzzle = Puzzle((None,), (None,) * 40, (1,), ("." * 40,))
    boards = [(("~" * 3 * n).ljust(40, "."),) for n in range(12)]
    steps = tuple(Step(str(n), "", "", level, "", board=own) for n, own in enumerate(boards))
    trial = dataclasses.replace(steps[0], cases=(Case("", steps, (), (), True),))
    diagrams = TurningPoints(puzzle).within(trial)
    assert [n for n, step in enumerate(steps) if id(step) in diagrams] == drawn


@pytest.mark.parametrize(("technique", "drawn"), [("exact-fit", False), ("only-berths", True)])
def test_the_only_places_of_a_ship_are_easier_to_see_on_a_board(technique, drawn):
    puzzle = Puzzle((None,), (None,) * 40, (1,), ("." * 40,))
    first, points = Step("1", technique, "", "basic", "", board=puzzle.grid), TurningPoints(puzzle)
    points.within(first)
    later = dataclasses.replace(first, board=("~" * 20 + "." * 20,))
    assert bool(points.within(later)) == drawn


def test_under_a_diagram_stand_the_ships_left_and_the_places_that_only_steps_rule_out():
    puzzle = Puzzle((None,) * 3, (None,) * 5, (3, 2, 1), ("o~...", "~~~~~", "....."))
    first = Step("1", "", "", "expert", "", board=puzzle.grid)

    def notes(*struck):
        out, points = frozenset(parse_berth(name, puzzle) for name in struck), TurningPoints(puzzle)
        points.within(dataclasses.replace(first, board=("." * 5,) * 3))
        trial = dataclasses.replace(first, cases=(Case("", (), (), (), True),), ruled_out=out)
        [diagram] = points.within(trial).values()
        return " ".join(diagram.notes)

    left = "Ships left: a cruiser and a destroyer."
    assert notes("r2c1-3") == left
    assert notes("r1c3-5", "r3c1-2", "r3c2-3", "r3c3-4", "r3c4-5") == (
        f"{left} Ruled out: a cruiser at r1c3-5; the destroyer anywhere but r1c3-4 or r1c4-5."
    )


def test_a_short_easy_puzzle_has_only_its_first_and_last_boards():
    post = invoke("explain", HARBOUR, "--markdown", "-").stdout
    assert post.startswith("# Harbour\n") and post.count("```text") == 2
    assert post.endswith("needed level basic.\n") and post.count("Solved in") == 1


@pytest.mark.parametrize(
    "text", ["<b>x</b> &amp; [a](b) ![c](d) #", "```\n# *a* _b_ ~~c~~ | `d` \\", "\x1b[31m <!--"]
)
def test_a_users_words_stay_text(text):
    puzzle = dataclasses.replace(read(HARBOUR), title=None, id=text, author=text)
    post = markdown_post(puzzle, explain(puzzle))
    shown = text.replace("\n", "\\n").replace("\x1b", "\\x1b")
    assert list(paragraphs(post))[:2] == [(0, shown), (0, f"By {shown}")]
    tokens = MARKDOWN.parse(post)
    assert {child.type for token in tokens[:6] for child in token.children or ()} == {"text"}
    assert [token.type for token in tokens].count("fence") == 2


@pytest.mark.parametrize(
    ("puzzle", "options", "code", "words"),
    [
        (read(HARBOUR), ["--why", "r4c1"], 0, "So r4c1 is ship"),
        (read(HARBOUR), ["--why-not", "r1c4-r1c6"], 0, "No cruiser lies at r1c4-"),
        (read(HARBOUR), ["--detail"], 0, "\n- Row 4 takes 1"),
        (read(HARBOUR), ["--time-limit", "0"], 3, "out of time"),
        (read(HARBOUR), ["--fleet", "3 2 2 1 1"], 1, "the fleet has 9 cells"),
        (SEVERAL, ["--level", "basic"], 1, "- submarine: r1c1, r1c3, r3c1 or r3c3"),
        (SEVERAL, [], 1, "Two solutions, which differ in the 4 cells"),
        (BROKEN, [], 1, "No solution"),
    ],
)
def test_each_kind_of_ending_beside_json_and_a_page(tmp_path, puzzle, options, code, words):
    post, page = tmp_path / "post.md", tmp_path / "page.html"
    files = ["--markdown", post, "--html", page]
    done = invoke("explain", "-", "--json", *files, *options, stdin=as_jsonl(puzzle))
    assert done.returncode == code and len(json_lines(done.stdout)) == 1
    assert words in post.read_text(encoding="utf-8")
    assert sorted(tmp_path.iterdir()) == [page, post]


def test_a_post_from_a_position_shows_the_marks(tmp_path):
    (marks := tmp_path / "marks.txt").write_text("\n".join(["~.....", *["......"] * 5]))
    post = invoke("explain", HARBOUR, "--position", marks, "--markdown", "-").stdout
    assert "r1 |(~)" in post and "taken on trust" in post
    assert invoke("explain", HARBOUR, "--position", marks, "--markdown", marks).returncode == 2


@pytest.mark.parametrize("option", ["--markdown", "--html"])
def test_a_bad_path_is_refused_before_the_work(tmp_path, monkeypatch, option):
    monkeypatch.setattr("fathom_asp.cli.explain.explain", lambda *_, **__: pytest.fail("worked"))
    (source := tmp_path / "puzzle.txt").write_bytes(HARBOUR.read_bytes())
    bad = [source, f"{tmp_path}/./puzzle.txt", tmp_path, tmp_path / "no" / "x", source / "x", ""]
    for path in bad:
        done = invoke("explain", source, option, path)
        assert done.returncode == 2 and "cannot write" in done.stderr, path
    assert invoke("explain", source, option, "-", "--json").returncode == 2
    same = tmp_path / "both"
    assert invoke("explain", source, "--html", same, "--markdown", same).returncode == 2
    several = invoke("explain", source, source, option, tmp_path / "out")
    assert several.returncode == 2 and "several puzzles" in several.stderr
    assert list(tmp_path.iterdir()) == [source] and source.read_bytes() == HARBOUR.read_bytes()


def test_wrong_marks_get_no_post_but_a_result_that_verify_reads(tmp_path):
    (marks := tmp_path / "marks.txt").write_text("\n".join(["o.....", *["......"] * 5]))
    post = tmp_path / "post.md"
    done = invoke("explain", HARBOUR, "--position", marks, "--markdown", post, "--json", "--detail")
    assert "no page or post is written" in done.stderr and not post.exists()
    assert "unchecked" in invoke("verify", "-", stdin=done.stdout).stdout


def test_marks_are_not_blamed_for_a_puzzle_with_no_solution(tmp_path):
    (marks := tmp_path / "marks.txt").write_text("*.\n..\n")
    puzzle = '{"rows": [1, 1], "cols": [1, 1], "fleet": [1, 1]}'
    assert "whatever is marked" in invoke("explain", "-", "--position", marks, stdin=puzzle).stderr
