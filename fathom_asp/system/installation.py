"""The installation: its data and its optional parts. It spares start-up the import of pathlib."""

import importlib
import os
import sys
from functools import cache
from importlib.util import find_spec

from fathom_asp.model.errors import FathomError

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_MODULES = {
    "pdf": ("reportlab", "pypdfium2", "PIL", "uharfbuzz", "bidi"),
    "pictures": ("numpy", "cv2", "pypdfium2", "PIL"),
}


def data_dir(name: str) -> str:
    """The folder `grammar`, `rules` or `puzzles`: in the package, or in a checkout beside it."""
    installed = os.path.join(_PACKAGE, name)
    return installed if os.path.isdir(installed) else os.path.join(os.path.dirname(_PACKAGE), name)


def data_files(folder: str, ending: str) -> list[str]:
    """Their names in order, each as `data_text` takes it."""
    names = sorted(os.listdir(data_dir(folder)))
    return [f"{folder}/{name}" for name in names if name.endswith(ending) and name[0] != "."]


@cache
def data_text(name: str) -> str:
    """The text of a file such as `rules/board.lp`."""
    folder, _, rest = name.partition("/")
    with open(os.path.join(data_dir(folder), rest), encoding="utf-8") as file:
        return file.read()


def require(extra: str, purpose: str) -> None:
    """Make sure of an extra, or say how to get it. `purpose` is a phrase like "writing a PDF".

    run.py names itself in FATHOM_ASP_INSTALLER, and is then called on to install what is missing.
    """
    if not _installed(extra) and (installer := os.environ.get("FATHOM_ASP_INSTALLER")):
        import subprocess

        subprocess.call([sys.executable, installer, "--setup", extra], stdin=subprocess.DEVNULL)
        importlib.invalidate_caches()
    if not _installed(extra):
        raise FathomError(
            f"{purpose} needs the extra {extra!r}, which is not installed; "
            f'run pip install ".[{extra}]" in the fathom-asp checkout'
        )


def _installed(extra: str) -> bool:
    return all(find_spec(module) for module in _MODULES[extra])
