"""Solution files: moves among titles, banners and move numbers."""

import re
from dataclasses import dataclass

from freecell_engine.moves import Step
from freecell_engine.notation import NO_WORDS, AmbiguousMove, UnreadableMove, read_line, read_moves
from freecell_engine.tokens import Words, clauses

_LINE_BREAK = re.compile(r"\r\n|[\r\n]")
# `32.` with nothing after it is a move and a closing full stop.
_MOVE_NUMBER = re.compile(r"[\s`|\u200b\ufeff]*\d+(?:[)）]|[.．](?![\s.`|\u200b]*$))")
# A digit, or a place with a slip in it (`a9`, `c12`, `az`), but no word such as `deal` or `by`.
_ATTEMPT = re.compile(r"\d|[a-dfh]\d|(?!by|an|as|at|de|du|hi)[a-dfh].$")
# Only the start of a line is read to tell whether it is a title.
_OPENING = 200


@dataclass(frozen=True, slots=True)
class Solution:
    """The steps in a file, the line on which each stands, and the lines skipped as titles, all from 1."""

    steps: tuple[Step, ...]
    lines: tuple[int, ...]
    titles: tuple[int, ...]


@dataclass(eq=False)
class UnreadableLine(ValueError):
    """A line, counted from 1, that is neither moves nor a title."""

    line: int
    error: UnreadableMove | AmbiguousMove

    def __str__(self) -> str:
        return f"line {self.line}: {self.error}"


def read_solution(text: str, words: Words = NO_WORDS) -> Solution:
    """The steps in a file, less its move numbers and the titles above and below them.

    Raises UnreadableLine for the first line that it cannot read or skip.
    """
    numbered = [(number, line) for number, line in enumerate(_LINE_BREAK.split(text), 1) if line.strip()]
    read = read_moves if len(numbered) == 1 else read_line
    steps: list[Step] = []
    lines: list[int] = []
    titles: list[int] = []
    # The first title below a move: an error, should more moves follow it.
    stray: UnreadableLine | None = None
    for number, line in numbered:
        move_number = _MOVE_NUMBER.match(line)
        try:
            found = read(line[move_number.end() :] if move_number else line, words)
        except (UnreadableMove, AmbiguousMove) as error:
            if not _is_title(line, words):
                raise stray or UnreadableLine(number, error) from None
            titles.append(number)
            if steps and not stray:
                stray = UnreadableLine(number, error)
            continue
        if found and stray:
            raise stray
        steps += found
        lines += [number] * len(found)
    return Solution(tuple(steps), tuple(lines), tuple(titles))


def _is_title(line: str, words: Words) -> bool:
    """Whether a line begins with neither a digit nor a place nor a step."""
    clause = next(clauses(line.lstrip()[:_OPENING], words), None)
    if clause is None:
        return False
    first = clause.tokens[0]
    return not (first.step or first.place is not None or first.names_column or _ATTEMPT.match(first.text))
