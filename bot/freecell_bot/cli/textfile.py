"""Bytes as editors save them, turned into text."""

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO

MAX_BYTES = 2**20

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_DOCUMENTS = (b"%PDF-", b"{\\rtf")
_DOS_END_OF_FILE = "\x1a"


class NotText(ValueError):
    """Bytes that cannot be taken as text. The message completes a sentence that begins with their name."""


def decode(data: bytes) -> str:
    """The text in UTF-8, UTF-16, UTF-32 or Windows-1252 bytes. Raises NotText."""
    if len(data) > MAX_BYTES:
        raise NotText("is over the limit of 1 MB. Give one solution at a time.")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise NotText("is cut short or damaged. Save it again as UTF-8 text.") from None
        text = data.decode("cp1252", errors="replace")
    text = text.removesuffix(_DOS_END_OF_FILE)
    if data.startswith(_DOCUMENTS) or _CONTROL.search(text):
        raise NotText("is not plain text. Save the moves as a text file, in UTF-8.")
    return text


def bounded_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line as soon as it arrives. One that is too long is cut just past the limit, never held whole."""
    while line := stream.readline(MAX_BYTES + len(b"\r\n")):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_BYTES)
        yield line.removesuffix(b"\n").removesuffix(b"\r")


def _encoding(data: bytes) -> str | None:
    """The encoding that the bytes declare, or that their zeros betray."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 3:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
