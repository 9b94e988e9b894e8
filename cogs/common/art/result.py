"""The end of a game: the winner under a cup, then every seat by place, with what it held."""

from PIL import Image

from cogs.common.art import colours
from cogs.common.art.cards import SHOWN_SIZE, SHOWN_STRIP, shown_card
from cogs.common.art.felt import WIDTH, felt
from cogs.common.art.lettering import lettering
from cogs.common.art.podium import place_in_confetti, trophy
from cogs.common.art.scene import Scene, SeatScene
from cogs.common.art.seats import MEDIUM, draw_backs, draw_name, gain_tag, score_mask, style_of
from cogs.common.art.shapes import paint, panel, place
from engine.cards import Cards

_MARGIN = 26
_ROW_SIZE = (WIDTH - 2 * _MARGIN, 80)
_ROW_PITCH = 86
_RADIUS = 16
_EDGE_WIDTH = 4
_PADDING = 16
_GAP = 12
_CARDS_LEFT = 286
_SCORE_SIZE = 42

_HEAD_HEIGHT = 190
_CUP_X = 140
_BANNER_LEFT = 260
_BANNER_SIZE = (WIDTH - _MARGIN - _BANNER_LEFT, 168)


def result_image(scene: Scene) -> Image.Image:
    """Those who share a win get a gold row each, in place of the banner."""
    rows = list(scene.by_place)
    winners = sum(seat.winner for seat in rows)
    champion = rows.pop(0) if winners == 1 else None
    top = _MARGIN + (_HEAD_HEIGHT if winners else 0)
    height = top + (len(rows) - 1) * _ROW_PITCH + _ROW_SIZE[1] + _MARGIN
    image = felt(height, height // 2).copy()
    if winners:
        head = Image.new("RGBA", (WIDTH, top))
        y = _MARGIN + trophy().height / 2
        place(head, trophy(), (_CUP_X if champion else WIDTH / 2, y))
        if champion:
            _draw_banner(head, champion, scene.counters, y)
            place(image, head, (WIDTH / 2, top / 2))
        else:
            place_in_confetti(image, head)
    for number, seat in enumerate(rows):
        _draw_row(image, seat, scene.counters, top + number * _ROW_PITCH + _ROW_SIZE[1] / 2)
    return image


def _draw_banner(image: Image.Image, seat: SeatScene, counters: bool, y: float) -> None:
    style = style_of(seat)
    banner = panel(_BANNER_SIZE, _RADIUS, style.fill, style.edge, _EDGE_WIDTH)
    place(image, banner, (_BANNER_LEFT + banner.width / 2, y))
    left, right = _BANNER_LEFT + _PADDING, WIDTH - _MARGIN - _PADDING
    name_y, cards_y = y - 35, y + 42
    draw_name(image, seat, size=66, left=left, right=right, y=name_y)
    if seat.score is None and not seat.cards:  # nothing would stand under the name
        paint(image, lettering("★ ★ ★", _SCORE_SIZE), style.score, ((left + right) / 2, cards_y))
    _draw_score_and_cards(image, seat, counters, size=56, left=left, y=cards_y)


def _draw_row(image: Image.Image, seat: SeatScene, counters: bool, y: float) -> None:
    style = style_of(seat)
    place(image, panel(_ROW_SIZE, _RADIUS, style.fill, style.edge, _EDGE_WIDTH), (WIDTH / 2, y))
    draw_name(image, seat, size=40, left=_MARGIN + _PADDING, right=_CARDS_LEFT - _GAP, y=y)
    _draw_score_and_cards(image, seat, counters, _SCORE_SIZE, _CARDS_LEFT, y)


def _draw_score_and_cards(
    image: Image.Image, seat: SeatScene, counters: bool, size: int, left: float, y: float
) -> None:
    """From the right: the figure that decided the place, what the last hand added, the cards."""
    style, right = style_of(seat), float(WIDTH - _MARGIN - _PADDING)
    figure = None if seat.worth is None else lettering(f"= {seat.worth}", size)
    if seat.score is not None:
        figure = score_mask(seat.score, counters, size)
    if figure:
        paint(image, figure, style.score, (right - figure.width / 2, y))
        right -= figure.width + _GAP
    if seat.gained:
        tag = gain_tag(seat.gained)
        place(image, tag, (right - tag.width / 2, y))
        right -= tag.width + _GAP
    if seat.shown is None:
        draw_backs(image, seat.cards, style.text, MEDIUM, left, right, y)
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
