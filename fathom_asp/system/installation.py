"""The installation: its data folders and its optional parts."""

import importlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from fathom_asp.model.errors import FathomError

_PACKAGE = Path(__file__).parents[1]
_MODULES = {
    "pdf": ("reportlab", "pypdfium2", "PIL", "uharfbuzz", "bidi"),
    "pictures": ("numpy", "cv2", "pypdfium2", "PIL"),
}


def data_dir(name: str) -> Path:
    """The folder `grammar`, `rules` or `puzzles`: in the package, or in a checkout beside it."""
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


@cache
def rule_text(name: str) -> str:
    """The text of rules/<name>.lp."""
    return (data_dir("rules") / f"{name}.lp").read_text(encoding="utf-8")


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
