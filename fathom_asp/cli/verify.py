"""`fathom-asp verify`."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click

from fathom_asp.checker.proof import Verification
from fathom_asp.cli import exits, output
from fathom_asp.cli.options import examples, json_option
from fathom_asp.formats import decode, load
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import printable
from fathom_asp.proofs.verifying import verify


@click.command(
    "verify",
    epilog=examples(
        "explain puzzle.txt --json --detail > proof.json", "verify proof.json", takes_input=False
    ),
)
@click.argument("paths", nargs=-1, required=True, metavar="PROOFS...")
@json_option
def command(paths: tuple[str, ...], as_json: bool) -> int:
    """Check the output of `explain --json --detail`, without the rules.

    PROOFS is a file, or - for standard input, with one proof on each line.
    """
    code = exits.DONE
    for path in paths:
        for source, line, proof in _proofs(path):
            name = proof.get("id") if isinstance(proof, dict) else None
            try:
                result = verify(proof)
            except InputError as error:
                error.source, error.line, code = source, line, exits.ERROR
                output.complain(error)
                if as_json:
                    output.say_json({"id": name, "status": "error", "error": str(error)})
                continue
            if as_json:
                output.say_json({"id": name, **result.to_json()})
            else:
                output.say(
                    printable(f"{name or f'{source}, line {line}'}: {_verdict(result, proof)}")
                )
            code = max(code, exits.DONE if result.status == "valid" else exits.NO)
    return code


def _proofs(path: str) -> Iterator[tuple[str, int, Any]]:
    """Each proof with its line; as text if it is not JSON, for `verify` to say why."""
    data, source = load(path)
    try:
        text = decode(data)
    except InputError as error:
        error.source = source
        raise
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise InputError("there is no proof here", source)
    # One proof may have been laid out over many lines.
    for number, proof in [(1, text)] if lines[0][1].strip() == "{" else lines:
        with suppress(ValueError, RecursionError):
            proof = json.loads(proof)
        yield source, number, proof


def _verdict(result: Verification, proof: Any) -> str:
    if result.status == "valid":
        basis = ", given the marks that it starts from" * ("start" in proof)
        return f"valid{basis}. The most claims in one step: {result.effort}."
    return f"{result.status}{f' at step {result.step}' if result.step else ''}: {result.cause}."
