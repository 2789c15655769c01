"""What a program can lean on. `python -m tests.surface` prints it, as in released.json."""

import inspect
import json

from click.testing import CliRunner

import fathom_asp
from fathom_asp.cli.main import COMMANDS, cli
from tests.data import PUZZLES

_HARBOUR = PUZZLES / "01-harbour.txt"
_HARD = (
    '{"rows":[2,0,2,1,3,1,2],"cols":[0,3,0,3,4,1],"fleet":[3,2,2,2,1,1],'
    '"grid":["......","......","......","......","......","......","......"]}'
)
_TWO = '{"rows":[1,0,1],"cols":[1,0,1],"fleet":[1,1],"grid":["...","...","..."]}'
_NONE = '{"rows":[1,0,2],"cols":[1,0,1],"fleet":[1,1],"grid":["...","...","..."]}'
_RUNS = {
    "explain": [
        [_HARBOUR],
        [_HARD],
        [_HARD, "--level", "basic"],
        [_TWO],
        [_NONE],
        [_HARBOUR, "--detail", "--why-not", "r1c4-r1c6"],
    ],
    "solve": [[_HARBOUR, "--count"], [_NONE]],
    "compare": [[_HARBOUR]],
    "hint": [[_HARBOUR], [_HARBOUR, "--mark", "r1c1=ship"]],
    "check": [[_HARBOUR], [_TWO], [_NONE]],
    "rate": [[PUZZLES / "07-convoy.txt"]],
    "generate": [["--size", "6x6", "--level", "basic", "--seed", "1"]],
}


def parameters(function):
    """Each one's name, its kind, and its default if it has one."""
    return [
        [name, own.kind.name, *([] if own.default is own.empty else [repr(own.default)])]
        for name, own in inspect.signature(function).parameters.items()
    ]


def members(kind):
    found = dict.fromkeys(getattr(kind, "__annotations__", ()))
    for name, member in inspect.getmembers(kind):
        own = inspect.isfunction(member) or inspect.ismethod(member)
        if not name.startswith("_") and (own or isinstance(member, property)):
            found[name] = parameters(member) if own else None
    if not issubclass(kind, Exception) or "__init__" in vars(kind):
        found["()"] = parameters(kind)
    return found


def library():
    named = {name: getattr(fathom_asp, name) for name in fathom_asp.__all__}
    puzzle = fathom_asp.read(_HARBOUR)
    aide = fathom_asp.Aide(puzzle, None)
    returned = (aide.board, aide.hint(), aide.check(), aide.why("r1c1"), aide.hint().where)
    returned += (fathom_asp.check(puzzle), fathom_asp.rate(puzzle))
    named |= {type(value).__name__: type(value) for value in returned}
    return {
        n: members(v) if inspect.isclass(v) else {"()": parameters(v)} for n, v in named.items()
    }


def flags():
    options = {name: cli.get_command(None, name).params for name in COMMANDS}
    return {
        name: sorted(
            f"{flag} {choice}".strip()
            for option in own
            for flag in option.opts
            if flag.startswith("-")
            for choice in getattr(option.type, "choices", [""])
        )
        for name, own in options.items()
    }


def _keys(value):
    if isinstance(value, dict):
        inner = (item for key, item in value.items() if key != "techniques")
        return set(value).union(*map(_keys, inner))
    return set().union(*map(_keys, value)) if isinstance(value, list) else set()


def json_keys():
    def keys(command, first, *rest):
        text = first if str(first).startswith("{") else None
        words = [command, "-" if text else str(first), *map(str, rest), "--json"]
        return _keys(json.loads(CliRunner().invoke(cli, words, input=text).stdout))

    return {
        name: sorted(set().union(*(keys(name, *run) for run in runs)))
        for name, runs in _RUNS.items()
    }


if __name__ == "__main__":
    print(json.dumps({"library": library(), "flags": flags(), "json": json_keys()}))
