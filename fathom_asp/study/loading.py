"""Make a rulebook from a user's files."""

import os
from collections.abc import Iterable

from fathom_asp.engine.rulebook import Rulebook, RuleFile, standard_rulebook
from fathom_asp.model.errors import InputError
from fathom_asp.system.files import PathName


def load_rulebook(
    rules: Iterable[PathName] | PathName = (), without: Iterable[str] | str = ()
) -> Rulebook:
    """The built-in techniques, with those of the files `rules`, and `without` some.

    Raises InputError, naming the file and the line, for a mistake in a rule file.
    """
    paths = [rules] if isinstance(rules, str | os.PathLike) else rules
    files = [read_rules(path) for path in {os.path.realpath(p): p for p in paths}.values()]
    off = [without] if isinstance(without, str) else list(without)
    return Rulebook(files, off) if files or off else standard_rulebook()


def read_rules(path: PathName) -> RuleFile:
    from fathom_asp.engine.inspection import check_rules
    from fathom_asp.formats import decode, load
    from fathom_asp.study.declared import check_declaration

    data, source = load(os.fspath(path))
    try:
        file = check_rules(decode(data), source)
    except InputError as error:
        error.source = source
        raise
    for technique in file.techniques:
        check_declaration(technique)
    return file
