"""`fathom-asp verify`."""

import json
import re
from collections.abc import Iterator
from typing import Any

import click

from fathom_asp.checker.replay import Verification
from fathom_asp.cli import exits, options, output
from fathom_asp.formats import decode, load
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed, printable
from fathom_asp.proofs.verifying import not_json, verify
from fathom_asp.sources.reading import placing_errors

_NEXT_VALUE = re.compile(r"(?<=[^\s,:\[])\s*\n(?=[\[{])")
"""A line that starts a new proof, even if the one before is broken off."""
_SPACE = re.compile(r"\s*")


@click.command(
    "verify",
    epilog=options.examples(
        "explain puzzle.txt --json --detail > proof.json", "verify proof.json", takes_input=False
    ),
)
@click.argument("paths", nargs=-1, required=True, metavar="PROOFS...")
@options.as_json
def command(paths: tuple[str, ...], as_json: bool) -> int:
    """Check the output of `explain --json --detail`, without the rules.

    PROOFS is a file, or - for standard input, with one proof, several, or an array of them.
    """
    code = exits.DONE
    for path in paths:
        for source, line, proof in _proofs(path):
            name = proof.get("id") if isinstance(proof, dict) else None
            name = name if isinstance(name, str | int) else None
            try:
                if isinstance(proof, InputError):
                    raise proof
                result = verify(proof)
            except InputError as error:
                error.source, error.line, code = source, error.line or line, exits.ERROR
                output.complain(error)
                if as_json:
                    output.say_json({"id": name, "status": "error", "error": str(error)})
                continue
            if as_json:
                output.say_json({"id": name, **result.to_json()})
            else:
                output.say(printable(f"{name or f'{source}, line {line}'}: {_verdict(result)}"))
            code = max(code, exits.DONE if result.status == "valid" else exits.NO)
    return code


def _proofs(path: str) -> Iterator[tuple[str, int, Any]]:
    """Each proof with the line on which it starts; an InputError for what is not JSON."""
    data, source = load(path)
    with placing_errors(source):
        text = decode(data)
    if text.strip() in ("", "[]"):
        raise InputError("there is no proof here", source)
    line, start = 1, 0
    for end in (*(match.end() for match in _NEXT_VALUE.finditer(text)), len(text)):
        yield from ((source, *found) for found in _values(text[start:end], line))
        line, start = line + text.count("\n", start, end), end


def _values(text: str, first_line: int) -> Iterator[tuple[int, Any]]:
    """The JSON values of a text, however they are laid out, up to the first mistake."""
    line, place, text = first_line, 0, text.rstrip()
    while (start := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", place, start)
        try:
            found, place = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            yield line, not_json(error, first_line)
            return
        several = found if isinstance(found, list) and found else [found]
        yield from ((line, proof) for proof in several)
        line += text.count("\n", start, place)


def _verdict(result: Verification) -> str:
    if result.status != "valid":
        return f"{result.status}{f' at step {result.step}' if result.step else ''}: {result.cause}."
    rest = f" It does not show {listed(result.not_shown, 'or')}." * bool(result.not_shown)
    return f"valid. The most claims in one step: {result.effort}.{rest}"
