"""The face at a seat: an avatar, an initial or a robot, in a frame."""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageEnhance, ImageOps

from cogs.common.art import colours
from cogs.common.art.colours import Colour
from cogs.common.art.encoding import Canvas
from cogs.common.art.lettering import lettering
from cogs.common.art.robots import robot
from cogs.common.art.scene import SeatScene
from cogs.common.art.shapes import Point, paint, panel, place, rounded

FRAME_WIDTH = 6


class _Face(NamedTuple):
    avatar: bytes | None
    robot: int | None
    initial: str
    background: Colour | None
    faded: bool


def draw_portrait(canvas: Canvas, seat: SeatScene, side: int, frame: Colour, centre: Point) -> None:
    """A person's frame is round and a bot's is square, so that no avatar can pass for a bot."""
    is_bot, inside = seat.robot is not None, side - 2 * FRAME_WIDTH
    place(canvas.image, plain_frame(seat, side, frame), centre)
    canvas.place_in_own_colours(_picture(_face_of(seat), inside), _outline(inside, is_bot), centre)


def plain_frame(seat: SeatScene, side: int, colour: Colour) -> Image.Image:
    return panel((side, side), _radius(side, seat.robot is not None), colour, colour, 0)


def forget_portraits() -> None:
    """The cache knows no ids, so dropping one person's avatar means dropping all of it."""
    _picture.cache_clear()


def _radius(side: int, is_bot: bool) -> int:
    return side // (4 if is_bot else 2)


@lru_cache(maxsize=32)
def _outline(side: int, is_bot: bool) -> Image.Image:
    return rounded((side, side), _radius(side, is_bot))


def _face_of(seat: SeatScene) -> _Face:
    """With only what shows, so that it is found in the cache as often as can be."""
    team_colour = None if seat.team is None else colours.TEAM_SHADES[seat.team]
    if seat.robot is not None:
        return _Face(None, seat.robot, "", team_colour, seat.away)
    if seat.avatar:
        return _Face(seat.avatar, None, "", None, seat.away)
    initial = next(filter(str.isalnum, seat.plate), "?")
    own_colour = colours.DISCS[seat.number % len(colours.DISCS)]
    return _Face(None, None, initial.upper()[0], team_colour or own_colour, seat.away)


@lru_cache(maxsize=256)  # each is up to 64 kB
def _picture(face: _Face, side: int) -> Image.Image:
    if face.robot is not None:
        picture = robot(face.robot, side, face.background)
    elif face.avatar:
        picture = Image.open(BytesIO(face.avatar)).convert("RGB")
        picture = picture.resize((side, side), Image.Resampling.BICUBIC)
    else:
        picture = Image.new("RGB", (side, side), face.background)
        paint(picture, lettering(face.initial, side * 3 // 5), colours.PAPER, (side / 2, side / 2))
    if face.faded:
        picture = ImageEnhance.Brightness(ImageOps.grayscale(picture)).enhance(0.6).convert("RGB")
    return picture
