"""Check, as a rule file is loaded, that its declarations can be used."""

import inspect
import re
from string import Formatter

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.terms import as_term
from fathom_asp.model.errors import InputError
from fathom_asp.proofs.reasons.kinds import KINDS
from fathom_asp.proofs.reasons.reason import PHRASES
from fathom_asp.study.examples import example_of, near_miss_of


def check_declaration(technique: Technique) -> None:
    """Raises InputError."""

    def refuse(cause: str, advice: str, field: str = "because") -> InputError:
        line = technique.line_of(field)
        return InputError(f"{technique.key}: {cause}", technique.path, line, advice=advice)

    if technique.because:
        kind, parts = as_term(technique.because)
        if kind not in KINDS:
            raise refuse(f"there is no reason {kind!r}", f"Choose from: {', '.join(KINDS)}.")
        try:
            inspect.signature(KINDS[kind].derive).bind(None, *parts)
        except TypeError:
            raise refuse(f"the reason {kind} takes other arguments", "See docs/rules.md.") from None
    variables = [name for name in technique.variables if re.fullmatch(r"[A-Z]\w*", name)]
    for name in re.findall(r"\b[A-Z]\w*", technique.because):
        if name not in variables:
            raise refuse(
                f"its reason uses {name}, which its Why does not give",
                "Make it a whole argument there.",
            )
    known = [*variables, *(sorted(PHRASES) if technique.because else ["outcome"])]
    try:
        asked = [name for _, name, _, _ in Formatter().parse(technique.says) if name is not None]
    except ValueError as error:
        raise refuse(f"in its sentence, {error}", "Write {{ or }} for a brace.", "says") from None
    for name in asked:
        if name not in known:
            advice = f"Choose from: {', '.join(known)}."
            raise refuse(f"its sentence asks for {{{name}}}", advice, "says")
    if technique.picture:
        example_of(technique)
    if technique.near_miss:
        near_miss_of(technique)
