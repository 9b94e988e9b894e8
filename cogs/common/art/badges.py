"""The small signs that stand by a player: icons, scores and the cards in their hand."""

from functools import lru_cache

from PIL import Image

from cogs.common.art import colours
from cogs.common.art.cards import card_back
from cogs.common.art.colours import Colour
from cogs.common.art.glyphs import index
from cogs.common.art.lettering import lettering, text_width
from cogs.common.art.shapes import Point, Size, filled, paint, panel, place, rounded, tilted

TURN_ICON = "M10,0 L95,50 10,100"
CROWN_ICON = "M0,16 L28,48 50,2 72,48 100,16 88,94 12,94"
AWAY_ICON = "M12,4 L40,4 40,96 12,96 M60,4 L88,4 88,96 60,96"
_STAR_ICON = "M50,0 L65,33 100,38 74,63 81,98 50,81 19,98 26,63 0,38 35,33"
_TICK_ICON = "M0,56 L16,40 37,61 84,10 100,26 37,93"

MOST_FANNED = 6
_FAN_DEGREES = 7.7  # between two cards
_PADDING = 10


@lru_cache(maxsize=64)
def icon(path: str, side: int) -> Image.Image:
    return filled(path, (side, side))


def pill(size: Size, fill: Colour, edge: Colour | None = None, edge_width: int = 3) -> Image.Image:
    return panel(size, min(size) // 2, fill, edge or fill, edge_width)


@lru_cache(maxsize=256)
def score_mask(score: int, counters: bool, size: int) -> Image.Image:
    """Points follow a star. A Countdown counter is the rank that is wild, on a card."""
    if counters and not score:
        return icon(_TICK_ICON, size)
    if counters:
        card = rounded((size, size * 6 // 5), size / 6)
        rank = index(score, size * 3 // 4)
        card.paste(0, ((card.width - rank.width) // 2, (card.height - rank.height) // 2), rank)
        return card
    star, digits = icon(_STAR_ICON, size * 2 // 3), lettering(str(score), size)
    mask = Image.new("L", (star.width + size // 10 + digits.width, digits.height))
    mask.paste(star, (0, (mask.height - star.height) // 2))
    mask.paste(digits, (mask.width - digits.width, 0))
    return mask


@lru_cache(maxsize=256)
def score_badge(score: int, counters: bool, size: int, room: int) -> Image.Image:
    """A long score is made smaller, to fit the room."""
    height, mask = size + 4, score_mask(score, counters, size - 6 if counters else size)
    if mask.width > room - _PADDING:
        mask = score_mask(score, counters, size * (room - _PADDING) // mask.width)
    image = pill((min(room, mask.width + 2 * _PADDING), height), colours.PLATE).copy()
    paint(image, mask, colours.GOLD, (image.width / 2, height / 2))
    return image


@lru_cache(maxsize=64)
def gain_tag(points: int) -> Image.Image:
    """The points just scored. It is white with a star, unlike the gold badge for cards to draw."""
    words, star = lettering(f"+{points}", size=32), icon(_STAR_ICON, side=21)
    size = (words.width + star.width + 2 * _PADDING + 4, 34)
    image = pill(size, colours.PAPER, colours.INK, edge_width=2).copy()
    paint(image, words, colours.INK, (_PADDING + words.width / 2, image.height / 2))
    paint(image, star, colours.INK, (image.width - _PADDING - star.width / 2, image.height / 2))
    return image


@lru_cache(maxsize=256)
def hand_badge(count: int, size: Size, count_size: int, inward: int = 1) -> Image.Image:
    """A fan of backs, with their number on its right, or on its left if `inward` is -1."""
    width, height = size
    image, side = Image.new("RGBA", size), min(height, count_size + 6)
    digits = str(count)
    digits_size = min(count_size, int(count_size * (side + 4) / text_width(digits, count_size)))
    number = lettering(digits, digits_size)
    disc = pill((max(side, number.width + 14), side), colours.PLATE)

    def at(across: float, y: float) -> Point:
        return width / 2 + inward * (across - width / 2), y

    # Both keep to the player's end, or the number could be taken for a neighbour's.
    reach = 0
    if count:
        fan = _fan(min(count, MOST_FANNED), min(height - 6, width * 5 // 8))
        place(image, fan, at(fan.width / 2, min(fan.height, height) / 2))
        reach = fan.width - _PADDING
    centre = at(min(reach, width - disc.width) + disc.width / 2, height - side / 2)
    place(image, disc, centre)
    paint(image, number, colours.PAPER, centre)
    return image


@lru_cache(maxsize=64)
def _fan(count: int, height: int) -> Image.Image:
    back = card_back((height * 7 // 10, height))
    image = Image.new("RGBA", (3 * height, 2 * height))
    for number in range(count):
        lean = number - (count - 1) / 2
        centre = (image.width / 2 + lean * height / 9, height + lean**2 * height / 90)
        place(image, tilted(back, -lean * _FAN_DEGREES), centre)
    return image.crop(image.getbbox())


@lru_cache(maxsize=8)
def last_card_badge(size: Size) -> Image.Image:
    """Shows that one card is left, even to someone who cannot see red."""
    width, height = size
    image = panel(size, 14, colours.RED, colours.PAPER, 3).copy()
    back_height = min(height - 14, width * 2 // 5)
    back = card_back((back_height * 7 // 10, back_height))
    words = lettering("1!", min(height - 2, width // 2))
    left = (width - back.width - words.width - 8) / 2
    place(image, back, (left + back.width / 2, height / 2))
    paint(image, words, colours.PAPER, (width - left - words.width / 2, height / 2))
    return image
