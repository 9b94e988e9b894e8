"""The middle of the table: the stock, the pile, the named suit and the cards to draw."""

from functools import lru_cache

from PIL import Image

from cogs.common.art import colours
from cogs.common.art.cards import card_back, covered_card, top_card
from cogs.common.art.glyphs import pip
from cogs.common.art.lettering import lettering
from cogs.common.art.scene import Scene
from cogs.common.art.shapes import Point, paint, panel, place, stroked
from engine.cards import Suit

# Positions are offsets from the centre of the middle.
_TOP_CARD = (76, -8)
_COVERED_CARDS = (((47, -5), 4), ((22, 2), 9))  # with a tilt in degrees, newest first
_BANNER = (76, 126)  # under the top card
_STOCK = (-108, -18)
_STOCK_COUNT = (-108, 66)
_OWED = (-106, -72)  # on the stock, where the cards will come from
_ARROW_RISE = 138

_STOCK_SIZE = (76, 108)
_CARDS_PER_LAYER = 10
_MOST_LAYERS = 4
_LAYER_RISE = 4

_STRAIGHT_ARROW = "M0,50 L100,50 M60,0 L100,50 60,100"
_CURVED_ARROW = "M0,90 C30,10 68,10 100,82 M93,0 L100,82 86,100"


def draw_middle(image: Image.Image, scene: Scene, centre: Point) -> None:
    def at(offset: Point) -> Point:
        return centre[0] + offset[0], centre[1] + offset[1]

    if len(scene.seats) > 2:
        above, below = _arrows(clockwise=scene.direction > 0)
        paint(image, above, colours.FELT_LINE, at((0, -_ARROW_RISE)))
        if scene.named is None:  # otherwise the banner is there
            paint(image, below, colours.FELT_LINE, at((0, _ARROW_RISE)))

    _draw_stock(image, scene.stock, at(_STOCK))
    paint(image, lettering(str(scene.stock), size=44), colours.PAPER, at(_STOCK_COUNT))

    covered = list(zip(reversed(scene.pile[:-1]), _COVERED_CARDS, strict=False))
    for card, (offset, tilt) in reversed(covered):
        place(image, covered_card(card, tilt), at(offset))
    if scene.pile:
        place(image, top_card(scene.pile[-1], scene.named), at(_TOP_CARD))

    if scene.named is not None:
        place(image, _banner(scene.named), at(_BANNER))
    if scene.owed:
        badge = panel(size=(94, 58), radius=29, fill=colours.GOLD, edge=colours.INK, edge_width=3)
        place(image, badge, at(_OWED))
        size = 42 if scene.owed < 100 else 33  # a wider badge would hide a discard
        paint(image, lettering(f"+{scene.owed}", size), colours.INK, at(_OWED))


def _draw_stock(image: Image.Image, count: int, centre: Point) -> None:
    if not count:
        place(image, panel(_STOCK_SIZE, 9, colours.FELT_DARK, colours.FELT_LINE, 2), centre)
        return
    for layer in range(min(1 + count // _CARDS_PER_LAYER, count, _MOST_LAYERS)):
        place(image, card_back(_STOCK_SIZE), (centre[0], centre[1] - layer * _LAYER_RISE))


@lru_cache(maxsize=len(Suit))
def _banner(suit: Suit) -> Image.Image:
    colour, y = colours.SUIT_COLOURS[suit], 30
    image = panel(size=(136, 2 * y), radius=y, fill=colour, edge=colours.PAPER, edge_width=3).copy()
    paint(image, stroked(_STRAIGHT_ARROW, size=(42, 32), weight=7), colours.PAPER, centre=(42, y))
    paint(image, pip(suit, side=42), colours.PAPER, centre=(94, y))
    return image


@lru_cache(maxsize=2)
def _arrows(clockwise: bool) -> tuple[Image.Image, Image.Image]:
    above = stroked(_CURVED_ARROW, size=(200, 32), weight=7)
    if not clockwise:
        above = above.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return above, above.transpose(Image.Transpose.ROTATE_180)
