"""One seat's plate: who sits there, how many cards they hold, and their score."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.common.art import colours
from cogs.common.art.cards import card_back
from cogs.common.art.colours import Colour
from cogs.common.art.glyphs import index
from cogs.common.art.lettering import lettering, text_width
from cogs.common.art.names import cut_to_fit
from cogs.common.art.scene import Scene, SeatScene
from cogs.common.art.shapes import Point, Size, filled, paint, panel, place, rounded

PLATE_WIDTH = 212

_RADIUS = 16
_EDGE_WIDTH = 4
_PADDING = 13
_GAP = 7
_SCORE_GAP = 14  # wider, or the count and the score read as one number
_ICON_SIDE = 24
_SMALLEST_NAME = 28
_TAG_RISE = 5

_TURN_ICON = "M10,0 L95,50 10,100"
_HOUSE_ICON = "M50,0 L100,50 86,50 86,100 61,100 61,64 39,64 39,100 14,100 14,50 0,50"
_CROWN_ICON = "M0,16 L28,48 50,2 72,48 100,16 88,94 12,94"
_STAR_ICON = "M50,0 L65,33 100,38 74,63 81,98 50,81 19,98 26,63 0,38 35,33"
_TICK_ICON = "M0,56 L16,40 37,61 84,10 100,26 37,93"
_AWAY_ICON = "M12,4 L40,4 40,96 12,96 M60,4 L88,4 88,96 60,96"


class PlateLayout(NamedTuple):
    """Each row's `y` is measured from the plate's centre."""

    height: int
    name_y: int
    name_size: int
    cards_y: int
    count_size: int
    back_size: Size
    most_backs: int
    score_y: int
    score_size: int


COMPACT = PlateLayout(
    height=94,
    name_y=-20,
    name_size=32,
    cards_y=21,
    count_size=40,
    back_size=(24, 34),
    most_backs=5,
    score_y=21,
    score_size=33,
)
MEDIUM = PlateLayout(
    height=136,
    name_y=-33,
    name_size=38,
    cards_y=27,
    count_size=52,
    back_size=(32, 46),
    most_backs=7,
    score_y=27,
    score_size=36,
)
ROOMY = PlateLayout(
    height=208,
    name_y=-66,
    name_size=38,
    cards_y=0,
    count_size=60,
    back_size=(46, 64),
    most_backs=8,
    score_y=68,
    score_size=42,
)
ROOMY_UNSCORED = ROOMY._replace(height=156, name_y=-40, cards_y=28)


class Style(NamedTuple):
    fill: Colour
    edge: Colour
    text: Colour
    score: Colour


_WAITING = Style(colours.PLATE, colours.PLATE, colours.PAPER, colours.GOLD)
_AWAY = Style(colours.FELT_DARK, colours.PLATE, colours.MUTED, colours.MUTED)
_TO_PLAY = Style(colours.CREAM, colours.GOLD, colours.INK, colours.RAIL)
_WINNER = Style(colours.GOLD, colours.CREAM, colours.INK, colours.RAIL)
_LAST_CARD = Style(colours.RED, colours.PAPER, colours.PAPER, colours.PAPER)
# Not filled with red, which would hide whose turn it is.
_LAST_CARD_TO_PLAY = _TO_PLAY._replace(edge=colours.RED)


def plate_layout(scene: Scene) -> PlateLayout:
    if len(scene.seats) > 2:
        return COMPACT if len(scene.seats) > 4 else MEDIUM
    return ROOMY_UNSCORED if scene.seats[0].score is None else ROOMY


def draw_seat(
    image: Image.Image, seat: SeatScene, counters: bool, layout: PlateLayout, centre: Point
) -> None:
    x, y = centre
    left, right = x - PLATE_WIDTH / 2 + _PADDING, x + PLATE_WIDTH / 2 - _PADDING
    style = style_of(seat)
    edge_width = 2 * _EDGE_WIDTH if style is _LAST_CARD_TO_PLAY else _EDGE_WIDTH
    plate = panel((PLATE_WIDTH, layout.height), _RADIUS, style.fill, style.edge, edge_width)
    place(image, plate, centre)
    draw_name(image, seat, layout.name_size, left, right, y + layout.name_y)

    cards_right = right
    if seat.score is not None:
        score = score_mask(seat.score, counters, layout.score_size)
        if layout.score_y == layout.cards_y:
            # Shrink a long score, so that the number of cards still fits beside it.
            room = right - left - _SCORE_GAP - _least_width_for_cards(seat, layout)
            if score.width > room:
                size = int(layout.score_size * room / score.width)
                score = score_mask(seat.score, counters, size)
            paint(image, score, style.score, (right - score.width / 2, y + layout.score_y))
            cards_right -= score.width + _SCORE_GAP
        else:
            paint(image, score, style.score, (left + score.width / 2, y + layout.score_y))
    if _is_on_last_card(seat):
        badge = _last_card_badge(layout, on_red=not seat.to_play)
        place(image, badge, (left + badge.width / 2, y + layout.cards_y))
    else:
        draw_backs(image, seat.cards, style.text, layout, left, cards_right, y + layout.cards_y)

    if seat.gained:
        tag = gain_tag(seat.gained)
        place(image, tag, (right - tag.width / 2, y - layout.height / 2 - _TAG_RISE))


def draw_name(
    image: Image.Image, seat: SeatScene, size: int, left: float, right: float, y: float
) -> None:
    """The seat's icons, and then its name. A long name is made smaller before it is cut."""
    colour, side = style_of(seat).text, max(_ICON_SIDE, size * 2 // 3)
    for path in _icons(seat):
        paint(image, _icon(path, side), colour, (left + side / 2, y))
        left += side + _GAP
    # Few sizes, so that their letters stay cached.
    sizes = (size, max(size * 5 // 6, _SMALLEST_NAME), max(size * 2 // 3, _SMALLEST_NAME))
    size = next((one for one in sizes if text_width(seat.plate, one) <= right - left), sizes[-1])
    words = lettering(cut_to_fit(seat.plate, size, right - left), size)
    paint(image, words, colour, (left + words.width / 2, y))


def style_of(seat: SeatScene) -> Style:
    if seat.winner:
        return _WINNER
    if _is_on_last_card(seat):
        return _LAST_CARD_TO_PLAY if seat.to_play else _LAST_CARD
    if seat.to_play:
        return _TO_PLAY
    return _AWAY if seat.away else _WAITING


def _is_on_last_card(seat: SeatScene) -> bool:
    return seat.cards == 1 and not seat.finished


def _least_width_for_cards(seat: SeatScene, layout: PlateLayout) -> int:
    if _is_on_last_card(seat):
        return _last_card_badge(layout, on_red=True).width
    return lettering(str(seat.cards), layout.count_size).width


def _icons(seat: SeatScene) -> list[str]:
    facts = {
        _CROWN_ICON: seat.winner,
        _TURN_ICON: seat.to_play,
        _HOUSE_ICON: seat.is_house,
        _AWAY_ICON: seat.away,
    }
    return [path for path, holds in facts.items() if holds]


@lru_cache(maxsize=256)
def score_mask(score: int, counters: bool, size: int) -> Image.Image:
    """Points follow a star. A Countdown counter is the rank that is wild, on a card."""
    if counters and not score:
        return _icon(_TICK_ICON, size)
    if counters:
        card = rounded((size, size * 6 // 5), size / 6)
        rank = index(score, size * 3 // 4)
        card.paste(0, ((card.width - rank.width) // 2, (card.height - rank.height) // 2), rank)
        return card
    star, digits = _icon(_STAR_ICON, size * 2 // 3), lettering(str(score), size)
    mask = Image.new("L", (star.width + size // 10 + digits.width, digits.height))
    mask.paste(star, (0, (mask.height - star.height) // 2))
    mask.paste(digits, (mask.width - digits.width, 0))
    return mask


@lru_cache(maxsize=8)
def _last_card_badge(layout: PlateLayout, on_red: bool) -> Image.Image:
    """Shows that one card is left, even to someone who cannot see red."""
    fill, ink = (colours.PAPER, colours.RED) if on_red else (colours.RED, colours.PAPER)
    back, words = card_back(layout.back_size), lettering("1!", layout.count_size)
    size = (back.width + words.width + 4 * _GAP, back.height + _GAP)
    image = panel(size, _RADIUS // 2, fill, fill, 0).copy()
    place(image, back, (_GAP + back.width / 2, image.height / 2))
    paint(image, words, ink, (image.width - 2 * _GAP - words.width / 2, image.height / 2))
    return image


def draw_backs(
    image: Image.Image,
    count: int,
    colour: Colour,
    layout: PlateLayout,
    left: float,
    right: float,
    y: float,
) -> None:
    """As many overlapping backs as there is room for, and then the count."""
    digits, back = lettering(str(count), layout.count_size), card_back(layout.back_size)
    step = back.width // 3
    spare = right - left - digits.width - _GAP - back.width
    backs = min(count, layout.most_backs, 1 + int(spare // step))
    for number in range(backs):
        place(image, back, (left + back.width / 2 + number * step, y))
    if backs > 0:
        left += back.width + (backs - 1) * step + _GAP
    paint(image, digits, colour, (left + digits.width / 2, y))


@lru_cache(maxsize=64)
def _icon(path: str, side: int) -> Image.Image:
    return filled(path, (side, side))


@lru_cache(maxsize=64)
def gain_tag(points: int) -> Image.Image:
    """The points just scored. It is white with a star, unlike the gold badge for cards to draw."""
    words, star = lettering(f"+{points}", size=32), _icon(_STAR_ICON, side=21)
    width, y = words.width + star.width + 2 * _PADDING, 17
    image = panel((width, 2 * y), y, colours.PAPER, colours.INK, edge_width=2).copy()
    paint(image, words, colours.INK, (_PADDING + words.width / 2 - 1, y))
    paint(image, star, colours.INK, (image.width - _PADDING - star.width / 2 + 2, y))
    return image
