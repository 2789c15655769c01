"""The explanations that the manual quotes are the ones that the product gives."""

import re
from pathlib import Path

from tests.cli.running import fathom

ROOT = Path(__file__).resolve().parents[1]


def blocks(page):
    return re.findall(r"```text\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_readme_quotes_a_real_explanation():
    quoted, file = blocks("README.md")
    harbour = ROOT / "puzzles" / "01-harbour.txt"
    assert file == harbour.read_text(encoding="utf-8")
    assert quoted in fathom("explain", harbour).stdout


def test_the_proof_by_cases_opens_and_ends_as_the_real_one_does():
    """Its middle is free to change, as the planner does."""
    page = (ROOT / "docs" / "example-proof.md").read_text(encoding="utf-8")
    [puzzle], [quoted] = re.findall(r"explain (\S+\.txt)", page), blocks("docs/example-proof.md")
    paragraphs = fathom("explain", ROOT / puzzle).stdout.split("\n\n")
    [first_step] = (paragraph for paragraph in paragraphs if paragraph.startswith(" 1."))
    assert paragraphs[0] in quoted and first_step in quoted
    assert fathom("solve", ROOT / puzzle).stdout.partition("Exactly")[0] in quoted


def test_the_path_in_the_manual_is_a_real_one():
    [chart] = (block for block in blocks("docs/setting.md") if "crux" in block)
    assert chart in fathom("rate", ROOT / "puzzles" / "07-convoy.txt").stdout


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", ROOT / "rules" / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
