"""The end of a game: the winner under a cup, then every seat by place, with what it held."""

from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from cogs.common.art import colours
from cogs.common.art.badges import gain_tag, hand_badge, score_mask
from cogs.common.art.cards import SHOWN_SIZE, SHOWN_STRIP, shown_card
from cogs.common.art.colours import Colour
from cogs.common.art.encoding import Canvas
from cogs.common.art.felt import WIDTH, felt
from cogs.common.art.lettering import lettering
from cogs.common.art.podium import place_in_confetti, trophy
from cogs.common.art.portraits import draw_portrait
from cogs.common.art.scene import Scene, SeatScene
from cogs.common.art.seats import frame_colour, icons_of, name_mask
from cogs.common.art.shapes import paint, panel, place
from cogs.common.art.teams import team_mark
from engine.cards import Cards

_MARGIN = 26
_ROW_SIZE = (WIDTH - 2 * _MARGIN, 80)
_ROW_PITCH = 86
_RADIUS = 16
_EDGE_WIDTH = 4
_PADDING = 16
_RIGHT = WIDTH - _MARGIN - _PADDING
_GAP = 12
_FACE = 76
_NAME_ROOM = 212
_SCORE_SIZE = 42
_TEAM_STRIPE = 60

_HEAD_HEIGHT = 190
_HEAD_Y = _MARGIN + 88
_CUP_X = 140
_BANNER_LEFT = 256
_BANNER_SIZE = (WIDTH - _MARGIN - _BANNER_LEFT, 168)
_CHAMPION_FACE = 140


class _Style(NamedTuple):
    fill: Colour
    edge: Colour
    text: Colour
    score: Colour


_WON = _Style(colours.GOLD, colours.CREAM, colours.INK, colours.RAIL)
_LOST = _Style(colours.PLATE, colours.PLATE, colours.PAPER, colours.GOLD)
_AWAY = _Style(colours.FELT_DARK, colours.PLATE, colours.MUTED, colours.MUTED)


def result_png(scene: Scene) -> bytes:
    """Those who share a win get a gold row each, in place of the banner."""
    rows = list(scene.by_place)
    winners = sum(seat.winner for seat in rows)
    champion = rows.pop(0) if winners == 1 and not scene.teams else None
    top = _MARGIN + (_HEAD_HEIGHT if winners else 0)
    height = top + _height_of(len(rows)) + _MARGIN
    canvas = Canvas(felt(height, height // 2))
    if champion:
        _draw_champion(canvas, champion, scene.counters)
    elif winners:
        _draw_cup(canvas.image, scene, top)
    if scene.teams:
        for team in sorted((0, 1), key=lambda team: not scene.teams[team].winner):
            _draw_team(canvas, scene, team, top)
            top += len(scene.members(team)) * _ROW_PITCH
    else:
        for number, seat in enumerate(rows):
            _draw_row(canvas, seat, scene.counters, top + number * _ROW_PITCH + _ROW_SIZE[1] / 2)
    return canvas.png()


def _height_of(rows: int) -> int:
    return (rows - 1) * _ROW_PITCH + _ROW_SIZE[1]


def _draw_cup(image: Image.Image, scene: Scene, height: int) -> None:
    """Beside the name of the team that won, or else alone in the middle."""
    head = Image.new("RGBA", (WIDTH, height))
    won = next((number for number, team in enumerate(scene.teams) if team.winner), None)
    place(head, trophy(), (WIDTH / 2 if won is None else _CUP_X, _HEAD_Y))
    if won is not None:
        fill, text = colours.TEAM_COLOURS[won], (colours.PAPER, colours.INK)[won]
        size, x = (_BANNER_SIZE[0], 120), _BANNER_LEFT + _BANNER_SIZE[0] / 2
        place(head, panel(size, _RADIUS, fill, colours.CREAM, _EDGE_WIDTH), (x, _HEAD_Y))
        mark = team_mark(won, 68)
        room = size[0] - 2 * _PADDING - mark.width - _GAP
        name = name_mask(scene.teams[won].plate, (), 66, room)
        place(head, mark, (x - (name.width + _GAP) / 2, _HEAD_Y))
        paint(head, name, text, (x + (mark.width + _GAP) / 2, _HEAD_Y))
    place_in_confetti(image, head)


def _draw_champion(canvas: Canvas, seat: SeatScene, counters: bool) -> None:
    image, y = canvas.image, _HEAD_Y
    place(image, trophy(), (_CUP_X, y))
    banner = panel(_BANNER_SIZE, _RADIUS, _WON.fill, _WON.edge, _EDGE_WIDTH)
    place(image, banner, (_BANNER_LEFT + banner.width / 2, y))
    left = _BANNER_LEFT + _GAP
    draw_portrait(canvas, seat, _CHAMPION_FACE, _WON.edge, (left + _CHAMPION_FACE / 2, y))
    left += _CHAMPION_FACE + _GAP
    name = name_mask(seat.plate, icons_of(seat), 66, _RIGHT - left)
    if seat.score is None and not seat.cards:  # nothing to put under the name
        paint(image, name, _WON.text, ((left + _RIGHT) / 2, y))
        return
    paint(image, name, _WON.text, (left + name.width / 2, y - 35))
    # What the last hand added gives way to cards, as there is no room for both.
    shown = replace(seat, gained=0) if seat.cards else seat
    right = _draw_score(image, shown, _figure(seat, seat.worth, counters, 56), _WON, y + 42)
    if seat.cards:
        _draw_cards(image, seat, left, right, y + 42)


def _draw_row(canvas: Canvas, seat: SeatScene, counters: bool, y: float) -> None:
    style = _WON if seat.winner else _AWAY if seat.away else _LOST
    row = panel(_ROW_SIZE, _RADIUS, style.fill, style.edge, _EDGE_WIDTH)
    place(canvas.image, row, (WIDTH / 2, y))
    figure = _figure(seat, seat.worth, counters, _SCORE_SIZE)
    right = _draw_score(canvas.image, seat, figure, style, y)
    _draw_player(canvas, seat, style, _MARGIN + _EDGE_WIDTH, right, y)


def _draw_team(canvas: Canvas, scene: Scene, team: int, top: int) -> None:
    """Partners share one panel, with the team's mark at its left and one score at its right."""
    image, seats, colour = canvas.image, scene.members(team), colours.TEAM_COLOURS[team]
    style = _WON if scene.teams[team].winner else _LOST
    width, height = _ROW_SIZE[0], _height_of(len(seats))
    y = top + height / 2
    place(image, panel((width, height), _RADIUS, colour, colour, 0), (WIDTH / 2, y))
    inside = panel((width - _TEAM_STRIPE, height), _RADIUS, style.fill, colour, 2)
    place(image, inside, ((WIDTH + _TEAM_STRIPE) / 2, y))
    place(image, team_mark(team, 48), (_MARGIN + _TEAM_STRIPE / 2 + 1, y))
    figure = _figure(seats[0], scene.teams[team].worth, scene.counters, 52)
    right = _draw_score(image, seats[0], figure, style, y, stacked=True)
    for row, seat in enumerate(seats):
        row_y = y + (row - (len(seats) - 1) / 2) * (_ROW_PITCH - 5)
        _draw_player(canvas, seat, style, _MARGIN + _TEAM_STRIPE + 6, right, row_y)


def _draw_player(
    canvas: Canvas, seat: SeatScene, style: _Style, left: float, right: float, y: float
) -> None:
    draw_portrait(canvas, seat, _FACE, frame_colour(seat), (left + _FACE / 2, y))
    left += _FACE + _GAP
    name = name_mask(seat.plate, icons_of(seat), 40, _NAME_ROOM)
    paint(canvas.image, name, style.text, (left + name.width / 2, y))
    _draw_cards(canvas.image, seat, left + _NAME_ROOM + _GAP, right, y)


def _figure(seat: SeatScene, worth: int | None, counters: bool, size: int) -> Image.Image | None:
    """The number that decided the place."""
    if seat.score is not None:
        return score_mask(seat.score, counters, size)
    return None if worth is None else lettering(f"= {worth}", size)


def _draw_score(
    image: Image.Image,
    seat: SeatScene,
    figure: Image.Image | None,
    style: _Style,
    y: float,
    stacked: bool = False,
) -> float:
    """At the right, with what the last hand added. Returns where the room to their left ends."""
    if figure is None:
        return _RIGHT
    tag = gain_tag(seat.gained) if seat.gained else None
    rise = 22 if tag and stacked else 0
    paint(image, figure, style.score, (_RIGHT - figure.width / 2, y - rise))
    left = _RIGHT - figure.width - _GAP
    if tag:
        right = _RIGHT if stacked else left
        place(image, tag, (right - tag.width / 2, y + rise * 1.5))
        left = min(left, right - tag.width - _GAP)
    return left


def _draw_cards(image: Image.Image, seat: SeatScene, left: float, right: float, y: float) -> None:
    if seat.shown is None:
        hand = hand_badge(seat.cards, size=(124, 62), count_size=46)
        place(image, hand, (left + hand.width / 2, y))
    else:
        _draw_faces(image, seat.shown, left, right, y)


def _draw_faces(image: Image.Image, cards: Cards, left: float, right: float, y: float) -> None:
    """As many cards as can be read. If there are more, the last is a back that says how many."""
    width = SHOWN_SIZE[0]
    room = right - left - width
    most = max(1, 1 + int(room // SHOWN_STRIP))
    step = min(width + 2, room / max(1, min(len(cards), most) - 1))
    faces = cards if len(cards) <= most else cards[: most - 1]
    for number, card in enumerate(faces):
        place(image, shown_card(card), (left + width / 2 + number * step, y))
    if others := len(cards) - len(faces):
        centre = (left + width / 2 + len(faces) * step, y)
        place(image, panel(SHOWN_SIZE, 7, colours.BACK, colours.PAPER, 2), centre)
        paint(image, lettering(f"+{others}", size=28), colours.PAPER, centre)
