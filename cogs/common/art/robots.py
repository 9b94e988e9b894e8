"""The bots' faces. They differ in outline and in colour, so that they can be told apart small."""

from PIL import Image

from cogs.common.art.colours import GOLD, INK, PAPER, RED, Colour
from cogs.common.art.sketch import Sketch

_STEEL = (212, 220, 232)
_IRON = (124, 136, 160)
_SCREEN = (28, 36, 60)
_CYAN = (72, 228, 248)
_LIME = (148, 244, 100)
_PINK = (255, 140, 188)
_COPPER = (244, 164, 104)


def _teeth(face: Sketch, y: float) -> None:
    face.box(_SCREEN, (0, y), 36, 12, 4)
    face.box(PAPER, (0, y), 7, 7, 1)
    face.box(PAPER, (10, y), 7, 7, 1)


def _chip(face: Sketch) -> None:
    face.line(_IRON, 4, (0, 14), (0, 28))
    face.oval(RED, (0, 13), 13)
    face.box(_IRON, (37, 56), 12, 24, 4)
    face.box(_STEEL, (0, 55), 68, 58, 14)
    face.box(_SCREEN, (0, 48), 54, 26, 11)
    face.oval(_CYAN, (13, 48), 14)
    face.smile(_SCREEN, (0, 66), 28, 4)


def _bolt(face: Sketch) -> None:
    face.box(_STEEL, (37, 58), 14, 12, 2)
    face.box(GOLD, (0, 59), 66, 54, 8)
    face.oval(_SCREEN, (15, 51), 20)
    face.oval(PAPER, (15, 51), 8)
    _teeth(face, 73)
    face.mirrored = False
    face.polygon(PAPER, (8, 4), (-11, 21), (-2, 22), (-6, 34), (12, 16), (3, 15))


def _gizmo(face: Sketch) -> None:
    face.line(_STEEL, 4, (14, 32), (26, 15))
    face.oval(GOLD, (27, 14), 12)
    face.oval(_STEEL, (0, 56), 72, 64)
    face.oval(_SCREEN, (0, 49), 36)
    face.oval(_LIME, (0, 49), 24)
    face.oval(_SCREEN, (0, 49), 10)
    face.box(_SCREEN, (0, 76), 22, 5, 2)


def _pixel(face: Sketch) -> None:
    face.line(_SCREEN, 4, (0, 27), (16, 10))
    face.box(PAPER, (0, 55), 78, 60, 8)
    face.box(_SCREEN, (0, 55), 66, 48, 4)
    face.box(_LIME, (14, 46), 11, 13)
    face.box(_LIME, (17, 63), 7, 7)
    face.box(_LIME, (0, 69), 28, 7)


def _servo(face: Sketch) -> None:
    face.box(RED, (0, 21), 12, 22, 4)
    face.oval(_IRON, (34, 56), 22)
    face.box(PAPER, (0, 53), 66, 62, 26)
    face.box(_SCREEN, (0, 49), 60, 19, 9)
    face.box(RED, (0, 49), 44, 8, 3)
    for x in (0, 9):
        face.box(_IRON, (x, 71), 5, 12, 2)


def _widget(face: Sketch) -> None:
    face.polygon(_SCREEN, (14, 32), (34, 11), (36, 42))
    face.box(_PINK, (0, 56), 76, 56, 20)
    face.box(_SCREEN, (0, 55), 60, 36, 14)
    face.line(PAPER, 4, (8, 52), (14, 45), (20, 52))
    face.smile(PAPER, (0, 59), 20, 4)


def _rivet(face: Sketch) -> None:
    face.polygon(_STEEL, (0, 7), (5, 7), (5, 16), (24, 30), (0, 30))
    face.box(_COPPER, (0, 58), 62, 58, 6)
    face.box(_SCREEN, (0, 48), 72, 7, 2)
    face.oval(_SCREEN, (14, 48), 26)
    face.oval(PAPER, (14, 48), 17)
    face.oval(INK, (13, 49), 8)
    face.oval(_SCREEN, (24, 79), 5)
    face.box(_SCREEN, (0, 73), 24, 6, 2)


def _turbo(face: Sketch) -> None:
    face.polygon(GOLD, (28, 44), (44, 14), (42, 66), (28, 70))
    face.polygon(_STEEL, (0, 22), (22, 22), (34, 40), (30, 70), (14, 87), (0, 87))
    face.polygon(_SCREEN, (0, 42), (29, 37), (26, 59), (0, 62))
    face.polygon(_CYAN, (6, 47), (23, 43), (21, 54), (6, 56))
    face.line(_SCREEN, 4, (0, 75), (9, 73))


def _dynamo(face: Sketch) -> None:
    face.line(GOLD, 3, (15, 14), (23, 9))
    face.oval(GOLD, (0, 20), 22)
    face.box(_IRON, (0, 31), 26, 9, 2)
    face.box(_CYAN, (0, 60), 80, 50, 22)
    face.box(_SCREEN, (16, 53), 13, 18, 6)
    _teeth(face, 73)


# In the order of their names, each with the colour behind it.
_ROBOTS = (
    (_chip, (40, 132, 200)),
    (_bolt, (112, 76, 196)),
    (_gizmo, (200, 72, 120)),
    (_pixel, (236, 148, 48)),
    (_servo, (28, 156, 156)),
    (_widget, (200, 184, 248)),
    (_rivet, (72, 96, 140)),
    (_turbo, (176, 52, 52)),
    (_dynamo, (60, 56, 132)),
)


def robot(number: int, side: int, background: Colour | None = None) -> Image.Image:
    draw, own_background = _ROBOTS[number % len(_ROBOTS)]
    face = Sketch(side, background or own_background)
    face.box(_IRON, (0, 88), 22, 16)
    face.box(_STEEL, (0, 104), 60, 22, 10)
    draw(face)
    return face.finished()
