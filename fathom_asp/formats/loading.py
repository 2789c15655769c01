"""Fetch the bytes of an input, and turn them into text."""

import math
import os
import re
import sys
from contextlib import nullcontext

from fathom_asp.formats.registry import FORMATS
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import printable

MAX_BYTES = 32 * 1024 * 1024

_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "latin_1", "utf_16_le", "utf_16_be"]
_NOT_TEXT = {
    (b"%PDF-",): "a PDF file",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture",
    (b"<svg",): "an SVG drawing",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "an archive, a spreadsheet or a document",
    (b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ"): "compressed",
    (b"{\\rtf",): "rich text",
}
_SAVE_AS_TEXT = "Save or type the puzzle as plain text or CSV, or take a PNG or JPEG screenshot."
_REPLACEMENTS = {
    "\r\r\n": "\n",
    "\r\n": "\n",
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\ufeff\u200b\u2060\x1a", ""),
    **dict.fromkeys("\xa0\u1680\u202f\u205f\u3000", " "),
    **dict.fromkeys(map(chr, range(0x2000, 0x200B)), " "),
}


def load(argument: str) -> tuple[bytes, str]:
    """The content and the name of a file, of standard input (`-`), or of a pasted link or ID."""
    if argument != "-" and not os.path.lexists(argument):
        for format in FORMATS:
            kind, pattern = getattr(format.module, "PASTED", ("", ""))
            if kind and re.search(pattern, argument):
                return argument.encode(errors="replace"), kind
    source = "standard input" if argument == "-" else printable(argument)
    if argument == "-" and sys.stdin is None:
        raise InputError("it is closed", source)
    if argument != "-" and os.path.isdir(argument):
        raise InputError("this is a folder, not a file", source)
    try:
        with nullcontext(sys.stdin.buffer) if argument == "-" else open(argument, "rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError("no such file", source) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {reason}", source[:200]) from None
    check_size(data, source)
    return data, source


def check_size(data: bytes | str, source: str | None = None) -> None:
    if len(data) > MAX_BYTES:
        raise InputError("the input is over the limit of 32 MB", source)


def decode(data: bytes | str) -> str:
    """The text of a file, in whatever encoding it was saved. Raises InputError."""
    check_size(data)
    if not isinstance(data, str):
        from charset_normalizer import from_bytes

        head = re.sub(rb"\A(<[?!][^>]*>\s*)+", b"", data[:1000])  # XML may open with a prologue.
        for starts, kind in _NOT_TEXT.items():
            if head.startswith(starts):
                raise InputError(f"this is {kind}, not plain text", advice=_SAVE_AS_TEXT)
        # The library ranks by likeness to prose, which a grid of symbols lacks in any encoding.
        readings = from_bytes(
            data, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        )
        data = str(min(readings, key=lambda r: (-_plainness(str(r)), _ENCODINGS.index(r.encoding))))
    text = data.removeprefix("\ufeff").rstrip("\0")
    if "\0" in text:
        raise InputError("this is binary data, not text", advice=_SAVE_AS_TEXT)
    return text


def _plainness(text: str) -> float:
    """The share of line ends and colons, which a wrong encoding hides or dilutes."""
    return sum(map(text.count, "\n\r:")) / (len(text) or 1)


def as_text(data: bytes | str) -> str:
    """Decode, with plain line ends and spaces, and no colour codes or Markdown fences."""
    text = decode(data)
    for odd, plain in _REPLACEMENTS.items():
        text = text.replace(odd, plain)
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]{0,40}m", "", text)
    if "```" in text:
        text = re.sub(r"(?m)^[ \t>]*```[`\w \t-]*$", "", text)
    return text
