"""One seat at the table: a face over a name plate, and beside it the cards and the score."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.common.art import colours
from cogs.common.art.badges import (
    AWAY_ICON,
    CROWN_ICON,
    TURN_ICON,
    gain_tag,
    hand_badge,
    icon,
    last_card_badge,
    pill,
    score_badge,
)
from cogs.common.art.colours import Colour
from cogs.common.art.encoding import Canvas
from cogs.common.art.lettering import lettering, text_width
from cogs.common.art.names import cut_to_fit
from cogs.common.art.portraits import draw_portrait, plain_frame
from cogs.common.art.scene import SeatScene
from cogs.common.art.shapes import Point, Size, paint, place
from cogs.common.art.teams import team_mark

SEAT_WIDTH = 226

_PADDING = 14
_GAP = 7
_GLOW = 8
_SMALLEST_NAME = 28


class Spot(NamedTuple):
    """A seat's top corner on the outside of the table."""

    x: int
    y: int
    inward: int  # 1 if the seat reaches right from there, and -1 if left

    def at(self, across: float, down: float) -> Point:
        return self.x + self.inward * across, self.y + down


class Layout(NamedTuple):
    """Each point is a centre, measured from the seat's `Spot`."""

    height: int
    face: int
    name_y: int
    name_size: int
    hand_at: Point
    hand_size: Size
    count_size: int
    score_at: Point
    score_size: int


DUEL = Layout(
    height=316,
    face=140,
    name_y=158,
    name_size=42,
    hand_at=(142, 228),
    hand_size=(150, 80),
    count_size=58,
    score_at=(142, 296),
    score_size=38,
)
LARGE = Layout(
    height=170,
    face=124,
    name_y=144,
    name_size=38,
    hand_at=(178, 38),
    hand_size=(100, 76),
    count_size=48,
    score_at=(178, 98),
    score_size=33,
)
MEDIUM = Layout(
    height=150,
    face=108,
    name_y=127,
    name_size=35,
    hand_at=(170, 31),
    hand_size=(112, 62),
    count_size=46,
    score_at=(170, 83),
    score_size=32,
)
SMALL = Layout(
    height=120,
    face=88,
    name_y=100,
    name_size=31,
    hand_at=(160, 22),
    hand_size=(124, 46),
    count_size=40,
    score_at=(146, 62),
    score_size=29,
)


class Style(NamedTuple):
    fill: Colour
    edge: Colour
    text: Colour


_WAITING = Style(colours.PLATE, colours.FELT, colours.PAPER)
_AWAY = Style(colours.PLATE, colours.PLATE, colours.MUTED)
_TO_PLAY = Style(colours.CREAM, colours.GOLD, colours.INK)
_LAST_CARD = Style(colours.RED, colours.PAPER, colours.PAPER)
_TEAMS = (
    Style(colours.BLUE, colours.BLUE, colours.PAPER),
    Style(colours.ORANGE, colours.ORANGE, colours.INK),
)


def draw_seat(canvas: Canvas, seat: SeatScene, counters: bool, layout: Layout, spot: Spot) -> None:
    image, side = canvas.image, layout.face
    face = spot.at(side / 2, side / 2)
    if seat.to_play:
        place(image, plain_frame(seat, side + 2 * _GLOW, colours.GOLD), face)
    draw_portrait(canvas, seat, side, frame_colour(seat), face)
    _draw_hand_and_score(image, seat, counters, layout, spot)

    least = SEAT_WIDTH if seat.to_play else side  # so that the turn shows at a glance
    plate = _plate(seat.plate, icons_of(seat), _style_of(seat), layout.name_size, least)
    place(image, plate, spot.at(plate.width / 2, layout.name_y))
    if seat.team is not None:
        mark = team_mark(seat.team, side // 5 * 2 + 4)
        place(image, mark, spot.at(mark.width / 2 - _GLOW, mark.height / 2 - _GAP))
    if seat.gained:
        tag = gain_tag(seat.gained)
        top_of_plate = layout.name_y - plate.height / 2
        place(image, tag, spot.at(max(side, tag.width) / 2, top_of_plate - tag.height / 2 + 4))


def _draw_hand_and_score(
    image: Image.Image, seat: SeatScene, counters: bool, layout: Layout, spot: Spot
) -> None:
    x, y = layout.hand_at
    if seat.score is None:
        y = (y + layout.score_at[1]) / 2 - 10
    else:
        score = score_badge(seat.score, counters, layout.score_size, layout.hand_size[0])
        place(image, score, spot.at(*layout.score_at))
    if _is_on_last_card(seat):
        hand = last_card_badge(layout.hand_size)
    else:
        hand = hand_badge(seat.cards, layout.hand_size, layout.count_size, spot.inward)
    place(image, hand, spot.at(x, y))


@lru_cache(maxsize=256)
def _plate(name: str, icons: tuple[str, ...], style: Style, size: int, least: int) -> Image.Image:
    words = name_mask(name, icons, size, SEAT_WIDTH - 2 * _PADDING)
    width = min(SEAT_WIDTH, max(least, words.width + 2 * _PADDING + _GAP))
    image = pill((width, size * 4 // 3), style.fill, style.edge).copy()
    paint(image, words, style.text, (image.width / 2, image.height / 2))
    return image


def name_mask(name: str, icons: tuple[str, ...], size: int, room: float) -> Image.Image:
    """The icons, and then the name. A long name is made smaller before it is cut."""
    side = size * 2 // 3
    left = len(icons) * (side + _GAP)
    # Few sizes, so that their letters stay cached.
    sizes = (size, max(size * 5 // 6, _SMALLEST_NAME), max(size * 2 // 3, _SMALLEST_NAME))
    size = next((one for one in sizes if text_width(name, one) <= room - left), sizes[-1])
    words = lettering(cut_to_fit(name, size, room - left), size)
    mask = Image.new("L", (left + words.width, max(words.height, side)))
    for number, path in enumerate(icons):
        mask.paste(icon(path, side), (number * (side + _GAP), (mask.height - side) // 2))
    mask.paste(words, (left, (mask.height - words.height) // 2))
    return mask


def icons_of(seat: SeatScene) -> tuple[str, ...]:
    facts = {CROWN_ICON: seat.winner, TURN_ICON: seat.to_play, AWAY_ICON: seat.away}
    return tuple(path for path, holds in facts.items() if holds)


def frame_colour(seat: SeatScene) -> Colour:
    if seat.team is not None:
        return colours.TEAM_COLOURS[seat.team]
    if _is_on_last_card(seat):
        return colours.RED
    if seat.to_play:
        return colours.CREAM
    return colours.PAPER_EDGE if seat.away else colours.MUTED


def _style_of(seat: SeatScene) -> Style:
    """The turn comes before all else, and a team's colour before the red of a last card."""
    if seat.to_play:
        return _TO_PLAY
    if seat.team is not None:
        return _TEAMS[seat.team]
    if _is_on_last_card(seat):
        return _LAST_CARD
    return _AWAY if seat.away else _WAITING


def _is_on_last_card(seat: SeatScene) -> bool:
    return seat.cards == 1 and not seat.finished
