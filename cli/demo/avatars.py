"""Animal faces for the demo's users, drawn here and served by simcord's simulated CDN."""

import hashlib
from collections.abc import Callable
from functools import partial
from io import BytesIO

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from cli.demo.simcord_internals import put_on_the_cdn
from cogs.common.art.avatar import AVATAR_SIDE
from cogs.common.art.colours import Colour
from cogs.common.art.sketch import Sketch

DARK = (44, 32, 36)
WHITE = (255, 250, 240)
PINK = (244, 160, 168)
AMBER = (252, 184, 48)


def give_avatars(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """Give one to each user who is named after an animal. Returns them as the preview's assets."""
    assets = {}
    for user in env.backend.users.values():
        if user.name in ANIMALS:
            png = _animal_png(user.name)
            user.avatar = hashlib.sha256(png).hexdigest()[:32]
            path = f"/avatars/{user.id}/{user.avatar}.png"
            put_on_the_cdn(env.backend, f"{discord.Asset.BASE}{path}?size={AVATAR_SIDE}", png)
            assets[CDN_BASE + path] = f"{user.name}.png", png
    return assets


def _animal_png(name: str) -> bytes:
    background, draw = ANIMALS[name]
    face, output = Sketch(AVATAR_SIDE, background), BytesIO()
    draw(face)
    face.finished().save(output, "PNG")
    return output.getvalue()


def _eyes(face: Sketch, x: float, y: float, size: float = 9) -> None:
    face.oval(DARK, (x, y), size)
    face.oval(WHITE, (x - size / 8, y - size / 5), size / 3)


def _nose_and_mouth(face: Sketch, y: float, width: float = 13) -> None:
    face.oval(DARK, (0, y), width, width * 0.7)
    face.smile(DARK, (5, y + 6), 12, 2)


def _fox(face: Sketch) -> None:
    fur = (240, 120, 40)
    face.polygon(fur, (6, 32), (31, 11), (36, 48))
    face.polygon(DARK, (17, 32), (28, 21), (30, 39))
    face.oval(fur, (0, 52), 72, 52)
    face.polygon(WHITE, (0, 52), (34, 48), (43, 60), (24, 77), (0, 88))
    face.polygon(fur, (0, 44), (35, 44), (39, 54), (16, 61), (6, 78), (0, 78))
    _eyes(face, 16, 52)
    face.oval(DARK, (0, 79), 13, 10)


def _owl(face: Sketch) -> None:
    feathers = (140, 96, 68)
    face.polygon(feathers, (8, 28), (33, 14), (35, 46))
    face.oval(feathers, (0, 62), 78, 80)
    face.oval((216, 180, 136), (0, 96), 50, 42)
    face.oval(WHITE, (16, 50), 35)
    face.oval(AMBER, (16, 50), 22)
    _eyes(face, 16, 50, 14)
    face.polygon((240, 132, 40), (0, 56), (7, 61), (0, 76))


def _bear(face: Sketch) -> None:
    fur, muzzle = (124, 76, 48), (228, 188, 140)
    face.oval(fur, (25, 28), 26)
    face.oval(muzzle, (25, 28), 13)
    face.oval(fur, (0, 57), 74, 66)
    face.oval(muzzle, (0, 69), 36, 29)
    _eyes(face, 16, 50)
    _nose_and_mouth(face, 64, 15)


def _otter(face: Sketch) -> None:
    fur, bib = (148, 112, 92), (248, 232, 208)
    face.oval(DARK, (32, 38), 14)
    face.oval(fur, (0, 98), 60, 64)
    face.oval(fur, (0, 50), 74, 56)
    face.oval(bib, (0, 96), 36, 50)
    face.oval(bib, (0, 65), 56, 28)
    _eyes(face, 17, 46)
    _nose_and_mouth(face, 56, 16)
    for y in (57, 66):
        face.line(DARK, 1.5, (19, 30 + y / 2), (42, y))


def _furry(fur: Colour, ears: tuple[float, float, float, float] | None, face: Sketch) -> None:
    """`ears` is the centre, width and height of one."""
    if ears:
        x, y, width, height = ears
        face.oval(fur, (x, y), width, height)
        face.oval(PINK, (x, y), width / 2, height * 0.65)
    face.oval(fur, (0, 61), 66, 58)
    face.oval(WHITE, (0, 73), 30, 22)
    _eyes(face, 15, 56)
    _nose_and_mouth(face, 68, 10)


def _deer(face: Sketch) -> None:
    face.line(WHITE, 4, (11, 38), (16, 22), (14, 10))
    face.line(WHITE, 4, (16, 24), (27, 16))
    _furry((196, 132, 76), (33, 44, 24, 14), face)


def _bird(feathers: Colour, face: Sketch) -> None:
    face.polygon(feathers, (0, 12), (3, 22), (11, 16), (8, 32), (0, 32))
    face.oval(feathers, (0, 62), 72, 76)
    face.oval(WHITE, (16, 50), 17)
    _eyes(face, 15, 50, 10)
    face.polygon(AMBER, (0, 55), (10, 62), (0, 77))


def _amphibian(skin: Colour, face: Sketch) -> None:
    face.oval(skin, (19, 36), 28)
    face.oval(skin, (0, 61), 80, 54)
    face.oval(WHITE, (19, 36), 18)
    _eyes(face, 18, 37, 10)
    face.smile(DARK, (0, 58), 46)


def _moth(face: Sketch) -> None:
    face.oval((244, 224, 188), (24, 48), 40, 36)
    face.oval((216, 180, 140), (19, 71), 28)
    face.oval((156, 100, 148), (30, 46), 12)
    face.line(WHITE, 3, (4, 34), (14, 16))
    face.oval((160, 120, 92), (0, 56), 28, 54)
    _eyes(face, 6, 44, 8)


# By name: the colour behind it, and how it is drawn.
ANIMALS: dict[str, tuple[Colour, Callable[[Sketch], None]]] = {
    "Fox": ((112, 196, 208), _fox),
    "Owl": ((84, 76, 164), _owl),
    "Bear": ((176, 216, 128), _bear),
    "Otter": ((120, 176, 244), _otter),
    "Hare": ((120, 188, 132), partial(_furry, (224, 204, 180), (14, 26, 16, 42))),
    "Wren": ((248, 216, 140), partial(_bird, (164, 112, 72))),
    "Lynx": ((96, 132, 188), partial(_furry, (224, 172, 104), (23, 33, 18, 30))),
    "Mole": ((232, 184, 132), partial(_furry, (112, 104, 124), None)),
    "Newt": ((64, 148, 156), partial(_amphibian, (248, 148, 72))),
    "Crow": ((196, 180, 232), partial(_bird, (52, 56, 76))),
    "Deer": ((68, 132, 100), _deer),
    "Seal": ((56, 124, 196), partial(_furry, (192, 204, 216), None)),
    "Toad": ((252, 228, 164), partial(_amphibian, (116, 168, 72))),
    "Moth": ((52, 52, 104), _moth),
    "Vole": ((240, 168, 180), partial(_furry, (156, 120, 96), (26, 36, 27, 27))),
}
