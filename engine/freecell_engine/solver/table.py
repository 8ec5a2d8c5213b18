"""The rules again, in the form that a search needs: what can follow a position, and how promising it is."""

from dataclasses import dataclass
from functools import cache

from freecell_engine.board import Board
from freecell_engine.cards import DECK, KING, Card, Suit
from freecell_engine.moves import COLUMNS, Move, Place
from freecell_engine.options import MAX_CELLS, Dialect, Options
from freecell_engine.solver.piles import CELL, COLUMN, LYING_ON, Pile, Piles
from freecell_engine.solver.weights import Weights

_HOME = int(Place.FOUNDATION)
_PLACES = tuple(Place)
_ALL_CARDS = (1 << len(DECK)) - 1
_ACES = 0b1111

# A move from a position: the estimate and the key of where it leads, its source, its target and its count.
Lead = tuple[int, int, int, int, int]


@dataclass(slots=True)
class Position:
    """Piles by place, and the card that each foundation needs next, as a set of bits."""

    piles: list[Pile]
    needed: int
    key: int
    cost: int
    depth: int = 0
    parent: "Position | None" = None
    move: tuple[int, int, int] = (0, 0, 0)

    @property
    def is_won(self) -> bool:
        return all(pile.is_sorted for pile in self.piles)


class Table:
    """Makes positions under one set of options. With ``eager``, a card that is safe to send home must go."""

    def __init__(self, options: Options, weights: Weights, *, eager: bool) -> None:
        self._options = options
        self._piles = Piles(weights)
        self._automatic = 0 if options.dialect == Dialect.FC_SOLVE else _ALL_CARDS if options.auto else _ACES
        self._forced = _ALL_CARDS if eager else self._automatic
        self._room = [[weights.room(free, empty) for empty in range(9)] for free in range(MAX_CELLS + 1)]

    def position(self, board: Board) -> Position:
        piles = [self._piles[bytes([COLUMN, *column])] for column in board.columns]
        piles += [self._piles[bytes([CELL, card] if card else [CELL])] for card in board.cells]
        needed = sum(1 << Card.of(r + 1, s) for s, r in zip(Suit, board.foundations, strict=True) if r < KING)
        return Position(piles, needed, sum(pile.key for pile in piles), sum(pile.cost for pile in piles))

    def after(self, position: Position, source: int, target: int, count: int) -> Position:
        """The position once a move is made and the automatic ones have followed."""
        piles, needed = position.piles.copy(), position.needed
        old = piles[source]
        run, _, rest = old.runs[count - 1]
        piles[source] = rest
        key = position.key - LYING_ON[run[0]][rest.top]
        cost = position.cost - old.cost + rest.cost
        if target == _HOME:
            needed = needed ^ 0b10001 << old.top & _ALL_CARDS
        else:
            onto = piles[target]
            grown = piles[target] = self._piles[onto.cards + run]
            key += LYING_ON[run[0]][onto.top]
            cost += grown.cost - onto.cost
        rising = _safe(needed) & self._automatic
        unsettled = target == _HOME or rising >> rest.top & 1
        while unsettled:
            unsettled = False
            for place, pile in enumerate(piles):
                if rising >> pile.top & 1:
                    rest = piles[place] = pile.runs[0][2]
                    key -= LYING_ON[pile.top][rest.top]
                    cost += rest.cost - pile.cost
                    needed = needed ^ 0b10001 << pile.top & _ALL_CARDS
                    rising = _safe(needed) & self._automatic
                    unsettled = True
        return Position(piles, needed, key, cost, position.depth + 1, position, (source, target, count))

    def leads(self, position: Position, seen: set[int]) -> list[Lead]:
        """The moves to positions that are not yet in ``seen``, which gains them."""
        piles, needed = position.piles, position.needed
        cells, columns = _vacancies(piles)
        free, empty = len(cells), len(columns)
        safe = _safe(needed)
        rising, forced = safe & self._automatic, safe & self._forced
        takers: dict[int, list[int]] = {}
        slow = []
        for place, pile in enumerate(piles):
            if needed >> pile.top & 1:
                if forced >> pile.top & 1:
                    return self._played_out(position, [(place, _HOME, 1)], seen)
                slow.append((place, _HOME, 1))
            takers.setdefault(pile.takes, []).append(place)
        limit = self._options.run_limit(free, empty)
        limit_to_empty = self._options.run_limit(free, empty - 1) if empty else 0
        known, room, leads = self._piles, self._room, []
        for source, pile in enumerate(piles):
            count = 0
            for run, kind, rest in pile.runs[:limit]:
                count += 1
                targets = takers.get(kind, [])
                if count == 1 and free and source < 8:
                    targets = [*targets, cells[0]]
                if count <= limit_to_empty and rest.top != COLUMN:
                    targets = [*targets, columns[0]]
                for target in targets:
                    if rising >> rest.top & 1:
                        slow.append((source, target, count))
                        continue
                    onto, lying_on = piles[target], LYING_ON[run[0]]
                    key = position.key - lying_on[rest.top] + lying_on[onto.top]
                    if key not in seen:
                        seen.add(key)
                        cost = (
                            position.cost - pile.cost + rest.cost - onto.cost + known[onto.cards + run].cost
                        )
                        cost += room[free + (rest.top == CELL) - (onto.top == CELL)][
                            empty + (rest.top == COLUMN) - (onto.top == COLUMN)
                        ]
                        leads.append((cost, key, source, target, count))
        return leads + self._played_out(position, slow, seen)

    def _played_out(
        self, position: Position, moves: list[tuple[int, int, int]], seen: set[int]
    ) -> list[Lead]:
        """Leads for moves that send cards home, which have to be made to see where they end."""
        leads = []
        for move in moves:
            child = self.after(position, *move)
            if child.key not in seen:
                seen.add(child.key)
                cells, columns = _vacancies(child.piles)
                leads.append((child.cost + self._room[len(cells)][len(columns)], child.key, *move))
        return leads

    def line(self, position: Position) -> tuple[Move, ...]:
        """The moves that led to a position. Only those that need a count carry one."""
        moves = []
        while parent := position.parent:
            source, target, count = position.move
            plain = True
            if target < len(COLUMNS) and not parent.piles[target].runs:
                run = len(parent.piles[source].runs)
                cells, columns = _vacancies(parent.piles)
                longest = min(run, self._options.run_limit(len(cells), len(columns) - 1))
                plain = run == 1 or (count == longest and self._options.dialect == Dialect.STANDARD)
            moves.append(Move(_PLACES[source], _PLACES[target], None if plain else count))
            position = parent
        return tuple(reversed(moves))


def _vacancies(piles: list[Pile]) -> tuple[list[int], list[int]]:
    """The places of the free cells, and of the empty columns."""
    cells, columns = [], []
    for place, pile in enumerate(piles):
        if pile.top == CELL:
            cells.append(place)
        elif pile.top == COLUMN:
            columns.append(place)
    return cells, columns


@cache
def _safe(needed: int) -> int:
    """Those of the needed cards on which no other card could still be placed."""
    cards = [card for card in DECK if needed >> card & 1]
    return sum(
        1 << card
        for card in cards
        if card.rank <= 2 or all(other.rank >= card.rank for other in cards if other.is_red != card.is_red)
    )
