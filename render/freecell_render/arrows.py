"""Arrows that show a move, routed so that they hide as little as they can."""

import math
from collections.abc import Iterable
from itertools import pairwise, product

from PIL import Image, ImageDraw

from freecell_engine.board import Board
from freecell_engine.rules import Transfer
from freecell_render.layout import HEIGHT, WIDTH, Placed, free_end
from freecell_render.pieces import CARD_WIDTH, TAG_HEIGHT, Face, Tag
from freecell_render.shapes import Point, curve
from freecell_render.theme import Colours

_SHAFT = 8
_BORDER = 2.5
_HEAD_LENGTH, _HEAD_WIDTH = 30, 32
_OVERSAMPLE = 3
_BENDS = (-220, -140, -70, -25, 25, 70, 140, 220)
# How many pixels of detour are worth one pixel less of arrow across a rank, a suit or a label.
_HIDING_COST = 12


def route(board: Board, move: Transfer, pieces: Iterable[Placed]) -> list[Point]:
    """Points along a curve from the move's source to its target."""
    start, end = (free_end(board, place, move.cards[0].suit) for place in (move.source, move.target))
    keep_clear = _lettering(pieces)
    dx, dy, length = end[0] - start[0], end[1] - start[1], math.dist(start, end)

    def control(along: float, aside: float) -> Point:
        return start[0] + dx * along - dy / length * aside, start[1] + dy * along + dx / length * aside

    def cost(path: list[Point]) -> float:
        total = 0.0
        for a, b in pairwise(path):
            if not (_SHAFT < b[0] < WIDTH - _SHAFT and _SHAFT < b[1] < HEIGHT - _SHAFT):
                return math.inf
            total += math.dist(a, b) * (1 + _HIDING_COST * bool(keep_clear.getpixel((int(b[0]), int(b[1])))))
        return total

    bends = (pair for pair in product(_BENDS, repeat=2) if pair[0] * pair[1] > 0)
    return min((curve(start, control(0.2, a), control(0.8, b), end, steps=48) for a, b in bends), key=cost)


def draw_arrow(picture: Image.Image, path: list[Point], colours: Colours) -> None:
    """Draw an arrow along ``path`` on an RGB picture, with a dark border that shows on cards and on felt."""
    tip = path[-1]
    shaft = [point for point in path if math.dist(point, tip) > _HEAD_LENGTH]
    reach = math.dist(shaft[-1], tip)
    dx, dy = (tip[0] - shaft[-1][0]) / reach, (tip[1] - shaft[-1][1]) / reach
    neck = (tip[0] - dx * _HEAD_LENGTH, tip[1] - dy * _HEAD_LENGTH)
    barbs = [(neck[0] - dy * side, neck[1] + dx * side) for side in (_HEAD_WIDTH / 2, -_HEAD_WIDTH / 2)]
    xs, ys = zip(*path, strict=True)
    left, top = int(min(xs)) - _HEAD_WIDTH, int(min(ys)) - _HEAD_WIDTH
    size = (int(max(xs)) + _HEAD_WIDTH - left, int(max(ys)) + _HEAD_WIDTH - top)

    def enlarged(points: list[Point]) -> list[Point]:
        return [((x - left) * _OVERSAMPLE, (y - top) * _OVERSAMPLE) for x, y in points]

    for colour, border in ((colours.shadow, _BORDER), (colours.hint, 0)):
        mask = Image.new("L", (size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE))
        draw, line, head = ImageDraw.Draw(mask), enlarged([*shaft, neck]), enlarged([tip, *barbs])
        draw.circle(line[0], (_SHAFT + border) * _OVERSAMPLE, 255)
        draw.polygon(head, 255)
        _stroke(draw, line, (_SHAFT / 2 + border) * _OVERSAMPLE)
        _stroke(draw, [*head, head[0]], (1 + border) * _OVERSAMPLE)
        picture.paste(colour, (left, top), mask.reduce(_OVERSAMPLE))


def _stroke(draw: ImageDraw.ImageDraw, points: list[Point], radius: float) -> None:
    draw.line(points, 255, round(2 * radius))
    for point in points:
        draw.circle(point, radius - 0.5, 255)


def _lettering(pieces: Iterable[Placed]) -> Image.Image:
    """A mask of the ranks, suits and labels."""
    mask = Image.new("1", (WIDTH, HEIGHT))
    for piece, (x, y) in pieces:
        if isinstance(piece, Face):
            mask.paste(1, (x + 2, y + 2, x + 14 + 22 * len(piece.rank), y + 38))
            mask.paste(1, (x + CARD_WIDTH - 40, y + 2, x + CARD_WIDTH - 2, y + 38))
        elif isinstance(piece, Tag):
            mask.paste(1, (x + piece.width // 2 - 16, y, x + piece.width // 2 + 16, y + TAG_HEIGHT))
    return mask
