"""The parts that a board is assembled from. Each is a hashable value that paints itself as an opaque tile."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

from PIL import Image, ImageDraw

from freecell_engine.cards import Card, Suit
from freecell_render.lettering import font, write
from freecell_render.shapes import crown, pip, rounded
from freecell_render.theme import Colour, Colours, blend

CARD_WIDTH = 92
CARD_HEIGHT = 116
SHADOW = 3
TAG_HEIGHT = 30

_RADIUS = 9
_JACK = 11


class Mark(IntEnum):
    """Why a card or a place stands out."""

    NONE = 0
    PLAYED = 1
    HINTED = 2


class Piece(Protocol):
    def paint(self, colours: Colours) -> Image.Image:
        """The piece in RGB, with whatever lies behind its corners."""

    def __hash__(self) -> int: ...


@dataclass(frozen=True, slots=True)
class Shelf:
    """The band behind the cells and the foundations."""

    width: int
    height: int

    def paint(self, colours: Colours) -> Image.Image:
        return Image.new("RGB", (self.width, self.height), colours.shelf)


@dataclass(frozen=True, slots=True)
class Face:
    """A card, or with ``covered`` only the top of one. ``under`` is the mark of the card that it lies on."""

    card: Card
    rank: str
    mark: Mark
    height: int = CARD_HEIGHT
    covered: bool = False
    cramped: bool = False
    under: Mark | None = None
    shelved: bool = False

    def paint(self, colours: Colours) -> Image.Image:
        height = CARD_HEIGHT if self.covered else self.height
        tile = Image.new(
            "RGB", (CARD_WIDTH, height + SHADOW), colours.shelf if self.shelved else colours.felt
        )
        tile.paste(colours.shadow, (0, SHADOW), rounded(CARD_WIDTH, height, _RADIUS))
        if self.under is not None:
            _blank(tile, 2 * _RADIUS - height, height, self.under, colours)
        _blank(tile, 0, height, self.mark, colours)
        self._corner(tile, colours.suits[self.card.suit])
        if self.covered:
            return tile.crop((0, 0, CARD_WIDTH, self.height))
        self._centre(tile, colours)
        return tile

    def _corner(self, tile: Image.Image, ink: Colour) -> None:
        size, baseline, sign = (29, 24, 22) if self.cramped else (39, 34, 30)
        while font(size).getlength(self.rank) > CARD_WIDTH - sign - 14:
            size -= 1
        write(tile, (6, baseline), self.rank, size, ink, "ls")
        tile.paste(ink, (CARD_WIDTH - 7 - sign, baseline + 1 - sign), pip(self.card.suit, sign))

    def _centre(self, tile: Image.Image, colours: Colours) -> None:
        if self.height < CARD_HEIGHT:
            return
        ink, suit = colours.suits[self.card.suit], self.card.suit
        if self.card.rank < _JACK:
            tile.paste(ink, (19, 51), pip(suit, 54))
        else:
            tile.paste(colours.bronze, (22, 44), crown(self.card.rank, 48, 24))
            tile.paste(ink, (27, 71), pip(suit, 38))


@dataclass(frozen=True, slots=True)
class Slot:
    """A place with no card in it. A foundation shows its suit and the rank that starts it."""

    mark: Mark
    shelved: bool = False
    suit: Suit | None = None
    rank: str = ""

    def paint(self, colours: Colours) -> Image.Image:
        ground = colours.shelf if self.shelved else colours.felt
        line, width = (colours.faint, 2) if self.mark is Mark.NONE else (_accent(self.mark, colours), 4)
        tile = Image.new("RGB", (CARD_WIDTH, CARD_HEIGHT), ground)
        _outlined(tile, 0, CARD_HEIGHT, line, width, blend(ground, colours.shadow, 1 / 3))
        if self.suit is not None:
            write(tile, (CARD_WIDTH / 2, 56), self.rank, 50, line)
            tile.paste(line, (28, 66), pip(self.suit, 36))
        return tile


@dataclass(frozen=True, slots=True)
class Tag:
    """What to type for a place. One wider than a card has a bracket over all that it names."""

    key: str
    mark: Mark
    shelved: bool = False
    width: int = CARD_WIDTH

    def paint(self, colours: Colours) -> Image.Image:
        tile = Image.new("RGB", (self.width, TAG_HEIGHT), colours.shelf if self.shelved else colours.felt)
        middle, ink = self.width // 2, colours.text
        if self.width > CARD_WIDTH:
            for inner, outer in ((middle - 36, CARD_WIDTH // 2), (middle + 36, self.width - CARD_WIDTH // 2)):
                ImageDraw.Draw(tile).line([(inner, 16), (outer, 16), (outer, 26)], colours.faint, 2)
        if self.mark is not Mark.NONE:
            tile.paste(
                _accent(self.mark, colours), (middle - 28, 0), rounded(56, TAG_HEIGHT, TAG_HEIGHT // 2)
            )
            ink = colours.shadow
        write(tile, (middle, 25), self.key, 29, ink)
        return tile


def _accent(mark: Mark, colours: Colours) -> Colour:
    return (colours.edge, colours.gold, colours.hint)[mark]


def _blank(tile: Image.Image, top: int, height: int, mark: Mark, colours: Colours) -> None:
    face = (colours.face, colours.played_face, colours.hinted_face)[mark]
    _outlined(tile, top, height, _accent(mark, colours), 1 if mark is Mark.NONE else 3, face)


def _outlined(tile: Image.Image, top: int, height: int, line: Colour, width: int, fill: Colour) -> None:
    tile.paste(line, (0, top), rounded(CARD_WIDTH, height, _RADIUS))
    tile.paste(
        fill, (width, top + width), rounded(CARD_WIDTH - 2 * width, height - 2 * width, _RADIUS - width)
    )
