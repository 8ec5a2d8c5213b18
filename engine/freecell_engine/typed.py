"""Text as people type it, and as phones and chat apps dress it up."""

import re
import unicodedata
from typing import Literal

_INVISIBLE = re.compile("[\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_MARKUP = re.compile(r"`+|\|\|")
# Normalising a run of accents takes quadratic time, so it is done a stretch at a time.
_BEYOND_ASCII = re.compile(r".?[^\x00-\x7f]{1,64}")


def tidy(text: str) -> str:
    """The text case-folded and trimmed, without backticks, spoiler bars, odd spaces or closing full stop.

    Line breaks stay, as ``\\n``, and so do accents.
    """
    lines = (" ".join(line.split()) for line in fold(text).splitlines())
    return "\n".join(lines).rstrip(". \n").lstrip()


def fold(text: str) -> str:
    """The text in plain lower-case characters, with a space in place of markup."""
    if not text.isascii():
        text = _normalise("NFKC", _INVISIBLE.sub("", text)).replace("。", ".")
    return _MARKUP.sub(" ", text.casefold())


def unaccented(text: str) -> str:
    """The text without its accents, whether they were composed or not."""
    if text.isascii():
        return text
    return "".join(char for char in _normalise("NFD", text) if not unicodedata.combining(char))


def _normalise(form: Literal["NFKC", "NFD"], text: str) -> str:
    return _BEYOND_ASCII.sub(lambda match: unicodedata.normalize(form, match[0]), text)
