"""Fetch the bytes of an input, and turn them into text."""

import codecs
import os
import re
import sys

from fathom_asp.model.errors import InputError
from fathom_asp.model.names import printable

MAX_BYTES = 32 * 1024 * 1024

_PASTED = {
    "link": r"://|(^|[?&])(battleship\w*(/|%2F)(\d+[/%]|v:)|pzprv3[.\d]*[/%])|[#?&]p=|^(www\.|puzz\.link/|pzv\.jp/)",
    "game ID": r"^\s*\d+(x\d+)?(f\d+)?(d[a-z])?S?(,\d+)*[:#]",
}
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    (b"%PDF-",): "a PDF file",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "an archive, a spreadsheet or a document",
    (b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ"): "compressed",
    (b"{\\rtf",): "rich text",
}
_SAVE_AS_TEXT = "Save or type the puzzle as plain text or CSV."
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
        for kind, pattern in _PASTED.items():
            if re.search(pattern, argument):
                return argument.encode(errors="replace"), kind
    source = "standard input" if argument == "-" else printable(argument)
    try:
        if argument == "-":
            if sys.stdin is None:
                raise InputError("it is closed", source)
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        elif os.path.isdir(argument):
            raise InputError("this is a folder, not a file", source)
        else:
            with open(argument, "rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError("no such file", source) from None
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {reason}", source[:200]) from None
    _check_size(data, source)
    return data, source


def _check_size(data: bytes | str, source: str | None = None) -> None:
    if len(data) > MAX_BYTES:
        raise InputError("the input is over the limit of 32 MB", source)


def as_text(data: bytes | str) -> str:
    """Decode, with plain line ends and spaces, and no colour codes or Markdown fences."""
    _check_size(data)
    text = (data if isinstance(data, str) else _decoded(data)).rstrip("\0")
    if "\0" in text:
        raise InputError("this is binary data, not text", advice=_SAVE_AS_TEXT)
    for odd, plain in _REPLACEMENTS.items():
        text = text.replace(odd, plain)
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]{0,40}m", "", text)
    if "```" in text:
        text = re.sub(r"(?m)^[ \t>]*```[`\w \t-]*$", "", text)
    return text


def _decoded(data: bytes) -> str:
    for starts, kind in _NOT_TEXT.items():
        if data.startswith(starts):
            raise InputError(f"this is {kind}, not plain text", advice=_SAVE_AS_TEXT)
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            raise InputError(
                f"this starts like {encoding.upper()} text, but is damaged", advice=_SAVE_AS_TEXT
            ) from None
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each space, digit and line end.
    head = data[:2000]
    if head.count(0) > len(head) / 8:
        return max(("utf-16-le", "utf-16-be"), key=lambda name: _plausibility(head, name))
    return None


def _plausibility(data: bytes, encoding: str) -> tuple[int, int]:
    text = data.decode(encoding, errors="replace")
    return text.count("\n") + text.count("\r"), sum(map(str.isascii, text))
