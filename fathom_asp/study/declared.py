"""Check that a declaration's reason, sentence and examples can be used."""

import re
from string import Formatter

from fathom_asp.engine.declarations import Technique, functor
from fathom_asp.model.errors import InputError
from fathom_asp.proofs.unfolding import REASONS
from fathom_asp.proofs.wording.slots import SLOTS
from fathom_asp.study.examples import example_of, near_miss_of

REASON_ARITIES = {
    "unreachable": (0, 0),
    **dict.fromkeys(("piece", "homes"), (1, 2)),
    **dict.fromkeys(("narrow", "blocks", "clash", "after"), (2, 2)),
}


def check_declaration(technique: Technique) -> None:
    """Raises InputError."""

    def refuse(cause: str, choices: object) -> InputError:
        return InputError(
            f"{technique.key}: {cause}", technique.path, technique.line, advice=f"{choices}"
        )

    variables = [name for name in technique.variables if re.fullmatch(r"[A-Z]\w*", name)]
    if because := technique.because:
        if (reason := because.partition("(")[0].strip()) not in REASONS:
            raise refuse(f"there is no reason {reason!r}", f"Choose from: {', '.join(REASONS)}.")
        fewest, most = REASON_ARITIES.get(reason, (1, 1))
        if not fewest <= len(functor(because)[1]) <= most:
            raise refuse(f"the reason {reason} takes other arguments", "docs/rules.md lists them.")
        for name in re.findall(r"\b[A-Z]\w*", because):
            if name not in variables:
                raise refuse(
                    f"its reason uses {name}, which its Why does not give", "Add it there."
                )
    known = [*variables, *(SLOTS if because else ["outcome"])]
    try:
        asked = [name for _, name, _, _ in Formatter().parse(technique.says) if name is not None]
    except ValueError as error:
        raise refuse(f"in its sentence, {error}", "Write {{ or }} for a brace.") from None
    for name in asked:
        if name not in known:
            raise refuse(f"its sentence asks for {{{name}}}", f"Choose from: {', '.join(known)}.")
    if technique.picture:
        example_of(technique)
    if technique.near_miss:
        near_miss_of(technique)
