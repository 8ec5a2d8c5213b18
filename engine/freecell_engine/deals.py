"""Deals, named by their Microsoft FreeCell numbers."""

import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass

from freecell_engine.cards import DECK, Card

LAST_DEAL = 2**33 - 1
UNWINNABLE_DEALS = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)
_WINNABLE_COUNT = 1_000_000 - len(UNWINNABLE_DEALS)
_LONGEST_WORD = 4000
_NUMBER = re.compile(r"#?\s*([+\-−]?)(\d+|\d{1,3}(?:[, ]\d{3})+)")


@dataclass(eq=False)
class BadDeal(ValueError):
    """Text that is empty or over 4,000 characters, or a number outside 1 to ``LAST_DEAL``."""

    text: str

    def __str__(self) -> str:
        return f"{self.text!r} is not a deal from 1 to {LAST_DEAL}"


def deal_columns(number: int) -> tuple[tuple[Card, ...], ...]:
    """The eight columns of a deal, before any card goes up. Raises BadDeal."""
    if not 1 <= number <= LAST_DEAL:
        raise BadDeal(str(number))
    state, deck, dealt = number % 2**32, list(DECK), []
    while deck:
        state = (state * 214013 + 2531011) % 2**32
        if number < 2**31:
            draw = state >> 16 & 0x7FFF
        elif number < 2**32:
            draw = state >> 16 | 0x8000
        else:
            draw = (state >> 16) + 1
        index = draw % len(deck)
        deck[index], deck[-1] = deck[-1], deck[index]
        dealt.append(deck.pop())
    return tuple(tuple(dealt[column::8]) for column in range(8))


def read_deal(text: str) -> int:
    """The deal that a number (``#617``, ``11,982``) or a seed word names. Raises BadDeal.

    A word is NFKC-normalised, case-folded and trimmed; the SHA-256 of its UTF-8 goes to ``deal_from_digest``.
    """
    # Normalising a run of accents takes quadratic time.
    if len(text) > _LONGEST_WORD:
        raise BadDeal(text[:40])
    word = unicodedata.normalize("NFKC", text).casefold().strip()
    if not word:
        raise BadDeal(text)
    if match := _NUMBER.fullmatch(word):
        digits = re.sub("[, ]", "", match[2]).lstrip("0")
        if match[1] not in ("", "+") or not 0 < len(digits) <= 10 or not 1 <= int(digits) <= LAST_DEAL:
            raise BadDeal(text)
        return int(digits)
    return deal_from_digest(hashlib.sha256(word.encode(errors="replace")).digest())


def deal_from_digest(digest: bytes) -> int:
    """The n-th winnable deal of the first million, from 0, where n is the big-endian digest mod 999,992."""
    number = int.from_bytes(digest) % _WINNABLE_COUNT + 1
    for unwinnable in UNWINNABLE_DEALS:
        number += number >= unwinnable
    return number


def random_deal() -> int:
    """A deal from the first million that can be won with four cells, and that nobody can predict."""
    return deal_from_digest(secrets.token_bytes(16))
