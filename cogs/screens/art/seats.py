"""One seat's plate: who sits there, how many cards they hold, and their score."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.screens.art import colours
from cogs.screens.art.cards import card_back
from cogs.screens.art.colours import Colour
from cogs.screens.art.lettering import lettering
from cogs.screens.art.names import cut_to_fit
from cogs.screens.art.scene import SeatScene
from cogs.screens.art.shapes import Point, Size, filled, paint, panel, place

PLATE_WIDTH = 212

_RADIUS = 16
_EDGE_WIDTH = 4
_PADDING = 13
_GAP = 7
_SCORE_GAP = 14  # wider, or the count and the score read as one number
_ICON_SIDE = 24

_TAG_HEIGHT = 28
_TAG_TEXT_SIZE = 22
_TAG_RISE = 3

_TURN_ICON = "M10,0 L95,50 10,100"
_HOUSE_ICON = "M50,0 L100,50 86,50 86,100 61,100 61,64 39,64 39,100 14,100 14,50 0,50"
_CROWN_ICON = "M0,16 L28,48 50,2 72,48 100,16 88,94 12,94"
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
    name_y=-18,
    name_size=29,
    cards_y=21,
    count_size=36,
    back_size=(24, 34),
    most_backs=5,
    score_y=23,
    score_size=26,
)
ROOMY = PlateLayout(
    height=192,
    name_y=-58,
    name_size=31,
    cards_y=2,
    count_size=52,
    back_size=(46, 64),
    most_backs=8,
    score_y=63,
    score_size=32,
)
ROOMY_UNSCORED = ROOMY._replace(height=148, name_y=-36, cards_y=24)


class _Style(NamedTuple):
    fill: Colour
    edge: Colour
    text: Colour
    score: Colour


_WAITING = _Style(colours.PLATE, colours.PLATE, colours.PAPER, colours.GOLD)
_AWAY = _Style(colours.FELT_DARK, colours.PLATE, colours.MUTED, colours.MUTED)
_TO_PLAY = _Style(colours.CREAM, colours.GOLD, colours.INK, colours.RAIL)
_WINNER = _Style(colours.GOLD, colours.CREAM, colours.INK, colours.RAIL)


def draw_seat(
    image: Image.Image,
    seat: SeatScene,
    number: int,
    counters: bool,
    layout: PlateLayout,
    centre: Point,
) -> None:
    x, y = centre
    left, right = x - PLATE_WIDTH / 2 + _PADDING, x + PLATE_WIDTH / 2 - _PADDING
    style = _style(seat)
    last_card = seat.cards == 1 and not (seat.winner or seat.finished)
    edge = colours.RED if last_card else style.edge
    place(
        image, panel((PLATE_WIDTH, layout.height), _RADIUS, style.fill, edge, _EDGE_WIDTH), centre
    )

    name_left = left
    for icon in _icons(seat):
        paint(image, icon, style.text, (name_left + _ICON_SIDE / 2, y + layout.name_y))
        name_left += _ICON_SIDE + _GAP
    words = lettering(cut_to_fit(seat.plate, layout.name_size, right - name_left), layout.name_size)
    paint(image, words, style.text, (name_left + words.width / 2, y + layout.name_y))

    cards_right = right
    if seat.score is not None:
        score = lettering(_score_text(seat.score, counters), layout.score_size)
        if layout is COMPACT:  # the score shares the cards' row
            paint(image, score, style.score, (right - score.width / 2, y + layout.score_y))
            cards_right -= score.width + _SCORE_GAP
        else:
            paint(image, score, style.score, (left + score.width / 2, y + layout.score_y))
    if seat.cards:
        _draw_cards(image, seat.cards, style.text, layout, left, cards_right, y + layout.cards_y)
    else:
        out = lettering("Out!", layout.count_size)
        paint(image, out, style.text, (left + out.width / 2, y + layout.cards_y))

    tag_centre = (x, y - layout.height / 2 - _TAG_RISE)
    if seat.winner:
        place(image, _tag("WINNER", colours.CREAM, colours.INK), tag_centre)
    elif last_card:
        place(image, _tag("LAST CARD", colours.RED, colours.PAPER), tag_centre)


def _style(seat: SeatScene) -> _Style:
    if seat.winner:
        return _WINNER
    if seat.to_play:
        return _TO_PLAY
    return _AWAY if seat.away else _WAITING


def _icons(seat: SeatScene) -> list[Image.Image]:
    facts = {
        _CROWN_ICON: seat.winner,
        _TURN_ICON: seat.to_play,
        _HOUSE_ICON: seat.is_house,
        _AWAY_ICON: seat.away,
    }
    return [_icon(path) for path, holds in facts.items() if holds]


def _score_text(score: int, counters: bool) -> str:
    if counters:
        return f"wild {'A' if score == 1 else score}" if score else "done"
    return f"{score} pt" if score == 1 else f"{score} pts"


def _draw_cards(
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


@lru_cache(maxsize=4)
def _icon(path: str) -> Image.Image:
    return filled(path, (_ICON_SIDE, _ICON_SIDE))


@lru_cache(maxsize=2)
def _tag(text: str, fill: Colour, ink: Colour) -> Image.Image:
    words = lettering(text, _TAG_TEXT_SIZE)
    image = panel((words.width + _TAG_HEIGHT, _TAG_HEIGHT), _TAG_HEIGHT // 2, fill, fill, 0).copy()
    paint(image, words, ink, (image.width / 2, image.height / 2))
    return image
