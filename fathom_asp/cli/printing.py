"""The options of the commands that print."""

from dataclasses import replace

import click

from fathom_asp.cli import options, output
from fathom_asp.rendering.design import MOST_PER_PAGE, Design
from fathom_asp.rendering.paper import PAPERS


class _Paper(click.Choice[str]):
    """The names are offered as choices, but a size in figures passes too, for Design to check."""

    def convert(self, value: str, param: object, ctx: object) -> str:
        return value


def warn(text: str) -> None:
    output.note(f"Warning: {text}")


def _design(
    title: str | None,
    paper: str,
    per_page: int | None,
    margin: float | None,
    gutter: float,
    black: bool,
    no_rules_page: bool,
    font: str | None,
) -> Design:
    design = Design(title, font=font, paper=paper, per_page=per_page, margin=margin, gutter=gutter)
    return replace(design, black=black, rules_page=not no_rules_page)


print_options = options.gathered(
    "design",
    _design,
    click.option("--title", metavar="TEXT", help="The heading of the picture or of the booklet."),
    click.option(
        "--paper",
        type=_Paper(list(PAPERS), case_sensitive=False),
        default="a4",
        metavar="SIZE",
        help=f"The trim size: {', '.join(PAPERS)}, or as in 6x9in or 170x240mm (default a4).",
    ),
    options.number(
        "--per-page",
        least=1,
        most=MOST_PER_PAGE,
        help="Puzzles to a page of the booklet (default: as many as leave room to write).",
    ),
    click.option(
        "--margin", type=float, metavar="MM", help="The margins (default: by the paper; 14 on A4)."
    ),
    click.option(
        "--gutter",
        type=float,
        default=0,
        metavar="MM",
        help="More margin on the side that is bound.",
    ),
    click.option("--black", is_flag=True, help="Pure black on white: no colour and no grey."),
    click.option("--no-rules-page", is_flag=True, help="Begin with the puzzles."),
    click.option("--font", metavar="FILE", help="A font to try first for titles in other scripts."),
)
