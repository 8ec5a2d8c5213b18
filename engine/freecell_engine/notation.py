"""Moves as text: reading what players type, and writing what reads back."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from freecell_engine.moves import CELLS, Move, Place, Retreat, Step
from freecell_engine.tokens import PLAIN_MOVES, Clause, Token, Words, clauses, move_between
from freecell_engine.typed import tidy, unaccented

__all__ = ["AmbiguousMove", "UnreadableMove", "Words", "read_moves", "tidy", "unaccented", "write_moves"]

NO_WORDS = Words()
_MOST_UNDOS = 300
_LONGEST_PIECE = 40
_MOVES_A_LINE = 10
_LONGEST_MOVE = 6  # tokens: `col 2 to col 6 v4`
_NOTHING = Token("")
_CELL_NAMES = {name: cell for cell in CELLS for name in (str(cell), str(cell.index + 1))}
# Two moves from cell c would read as a pair of columns, and a lone `h` is a source only after a comma.
_NEEDS_COMMA = re.compile(r"c\d(?:v\w)?(?= c\d(?!f))|\w(?= h-)")


@dataclass(eq=False)
class UnreadableMove(ValueError):
    """Text that is no move. ``text`` is the offending piece as typed, cut to 40 characters."""

    text: str

    def __str__(self) -> str:
        return f"{self.text!r} is not a move"


@dataclass(eq=False)
class AmbiguousMove(ValueError):
    """Text that reads in more than one way. ``text`` is the piece on which the two ``readings`` differ."""

    text: str
    readings: tuple[tuple[Step, ...], tuple[Step, ...]]

    def __str__(self) -> str:
        return f"{self.text!r} has two readings"


class _Grammar(NamedTuple):
    lone_c: bool  # `c1` may be the move from cell c
    loose: bool  # `cell 2` may be cell b, and `a` may be `à`


# The first of these in which a clause can be read decides what it means.
_GRAMMARS = (_Grammar(False, False), _Grammar(True, False), _Grammar(False, True), _Grammar(True, True))


class _Reading(NamedTuple):
    """The last step of a reading, linked to those before it. It covers the tokens ``start:end``."""

    length: int
    before: "_Reading | None"
    step: Step
    start: int
    end: int


def read_moves(text: str, words: Words = NO_WORDS) -> tuple[Step, ...]:
    """Every step in a message, in time linear in its length. Raises UnreadableMove or AmbiguousMove."""
    return _read(text, words, whole_message=True)


def read_line(text: str, words: Words = NO_WORDS) -> tuple[Step, ...]:
    """Like ``read_moves``, for one line among others, where ``undo`` takes no count."""
    return _read(text, words, whole_message=False)


def write_moves(steps: Iterable[Step]) -> str:
    """Standard notation, ten steps a line, that ``read_moves`` reads back as the same steps."""
    names = [str(step) for step in steps]
    if len(names) == 2 and names[0] == "undo" and names[1].isdigit():
        return ", ".join(names)
    lines = (" ".join(names[start : start + _MOVES_A_LINE]) for start in range(0, len(names), _MOVES_A_LINE))
    return _NEEDS_COMMA.sub(r"\g<0>,", "\n".join(lines))


def _read(text: str, words: Words, whole_message: bool) -> tuple[Step, ...]:
    try:
        return tuple([PLAIN_MOVES[word] for word in text.split()])
    except KeyError:
        found = list(clauses(text, words))
    if whole_message and len(found) == 1 and _counts_undos(found[0]):
        digits = found[0].tokens[1].text
        if len(digits) > 3 or not 1 <= int(digits) <= _MOST_UNDOS:
            raise UnreadableMove(_piece(text, found[0], 0, 2))
        return (Retreat.UNDO,) * int(digits)
    return tuple(step for clause in found for step in _read_clause(text, clause))


def _read_clause(text: str, clause: Clause) -> list[Step]:
    tokens = clause.tokens + [_NOTHING] * _LONGEST_MOVE
    for grammar in _GRAMMARS:
        reached, readings = _parse(tokens, len(clause.tokens), grammar)
        if reached == len(clause.tokens):
            if len(readings) > 1:
                raise _ambiguity(text, clause, _unwind(readings[0]), _unwind(readings[1]))
            return [link.step for link in _unwind(readings[0])]
    raise UnreadableMove(_piece(text, clause, reached, _end_of_attempt(clause.tokens, reached)))


def _counts_undos(clause: Clause) -> bool:
    if len(clause.tokens) != 2:
        return False
    word, number = clause.tokens
    # `u 27` is shorthand in a line of moves, where `undo 27` is a request for that many.
    return word.step is Retreat.UNDO and number.text.isdecimal() and not (word.text == "u" and number.step)


def _parse(tokens: list[Token], size: int, grammar: _Grammar) -> tuple[int, list[_Reading | None]]:
    """How many tokens can be read, and the one or two shortest readings of them."""
    ahead: dict[int, list[_Reading | None]] = {0: [None]}
    reached, readings = 0, ahead[0]
    for start in range(size + 1):
        if start not in ahead:
            if not ahead:
                break
            continue
        reached, readings = start, ahead.pop(start)
        if len(readings) > 2:
            readings = sorted(readings, key=_length)[:2]
        for step, end in _steps_at(tokens, start, grammar):
            if isinstance(step, Move) and tokens[end].count:
                step, end = replace(step, count=tokens[end].count), end + 1
            longer = ahead.setdefault(end, [])
            for before in readings:
                longer.append(_Reading(_length(before) + 1, before, step, start, end))
    return reached, readings


def _steps_at(tokens: list[Token], start: int, grammar: _Grammar) -> Iterator[tuple[Step, int]]:
    first = tokens[start]
    if first.step and (first.place is None or grammar.lone_c):
        yield first.step, start + 1
    for source, after in _places_at(tokens, start, grammar):
        # Leaving the foundations is for the rules to refuse, but must not give `c1 f c2` a second reading.
        if source is Place.ANY_CELL or (source is Place.FOUNDATION and start):
            continue
        joins = tokens[after].joins and (tokens[after].place is None or grammar.loose)
        for second in (after, after + 1) if joins else (after,):
            for target, end in _places_at(tokens, second, grammar):
                yield move_between(first, source, target), end


def _places_at(tokens: list[Token], start: int, grammar: _Grammar) -> list[tuple[Place, int]]:
    first, second = tokens[start], tokens[start + 1]
    if first.names_column and second.place is not None and second.text.isdigit():
        return [(second.place, start + 2)]
    if first.place is Place.ANY_CELL and grammar.loose and second.text in _CELL_NAMES:
        return [(first.place, start + 1), (_CELL_NAMES[second.text], start + 2)]
    return [] if first.place is None else [(first.place, start + 1)]


def _length(reading: _Reading | None) -> int:
    return reading.length if reading else 0


def _unwind(reading: _Reading | None) -> list[_Reading]:
    links = []
    while reading:
        links.append(reading)
        reading = reading.before
    return links[::-1]


def _ambiguity(text: str, clause: Clause, one: list[_Reading], other: list[_Reading]) -> AmbiguousMove:
    """The error for two readings, less the steps on which they agree."""
    shared = {(link.start, link.end, link.step) for link in one}
    shared &= {(link.start, link.end, link.step) for link in other}
    differing = [link for link in one if (link.start, link.end, link.step) not in shared]
    start, end = differing[0].start, differing[-1].end
    first, second = (
        tuple(link.step for link in links if start <= link.start < end) for links in (one, other)
    )
    return AmbiguousMove(_piece(text, clause, start, end), (first, second))


def _end_of_attempt(tokens: list[Token], start: int) -> int:
    """Where the failed move that begins at ``start`` ends: at its first unknown word, or at the next move."""
    for end in range(start + 1, min(start + _LONGEST_MOVE, len(tokens))):
        last = tokens[end - 1]
        if tokens[end].step or not (last.place is not None or last.joins or last.names_column):
            return end
    return min(start + _LONGEST_MOVE, len(tokens))


def _piece(text: str, clause: Clause, start: int, end: int) -> str:
    return text[clause.spans[start][0] : clause.spans[end - 1][1]][:_LONGEST_PIECE]
