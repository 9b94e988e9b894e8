"""Antialiased masks, and painting through them. Pillow's own shapes have jagged edges."""

import re
from functools import lru_cache

from PIL import Image, ImageDraw

from cogs.common.art.colours import Colour

Point = tuple[float, float]
Size = tuple[int, int]

_OVERSAMPLE = 4
_CURVE_STEPS = 20
_PATH_SPAN = 100  # paths are written on a square this wide, and stretched to the size asked for


def filled(path: str, size: Size) -> Image.Image:
    mask, draw = _oversampled(size)
    for outline in _polylines(path, mask.size, inset=0):
        draw.polygon(outline, fill=255)
    return mask.reduce(_OVERSAMPLE)


def stroked(path: str, size: Size, weight: float) -> Image.Image:
    """The path traced by a round pen, which stays inside `size`."""
    mask, draw = _oversampled(size)
    radius = weight * _OVERSAMPLE / 2
    for line in _polylines(path, mask.size, inset=radius):
        draw.line(line, fill=255, width=round(2 * radius))
        for point in line:
            draw.circle(point, radius - 0.5, fill=255)
    return mask.reduce(_OVERSAMPLE)


def rounded(size: Size, radius: float) -> Image.Image:
    mask, draw = _oversampled(size)
    draw.rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * _OVERSAMPLE, fill=255)
    return mask.reduce(_OVERSAMPLE)


@lru_cache(maxsize=128)
def panel(size: Size, radius: int, fill: Colour, edge: Colour, edge_width: int) -> Image.Image:
    """A rounded rectangle with a border, transparent outside its corners."""
    image = Image.new("RGBA", size, edge)
    inside = (size[0] - 2 * edge_width, size[1] - 2 * edge_width)
    image.paste(fill, (edge_width, edge_width), rounded(inside, max(radius - edge_width, 0)))
    image.putalpha(rounded(size, radius))
    return image


def paint(image: Image.Image, mask: Image.Image, colour: Colour, centre: Point) -> None:
    image.paste(colour, corner(mask, centre), mask)


def place(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    # On an image with alpha, a paste would make the sprite's soft edge see-through.
    if image.mode == "RGBA":
        image.alpha_composite(sprite, corner(sprite, centre))
    else:
        image.paste(sprite, corner(sprite, centre), sprite)


def tilted(sprite: Image.Image, degrees: float) -> Image.Image:
    # Rotation leaves the image's own border jagged, so it first gets a transparent margin.
    padded = sprite.crop((-2, -2, sprite.width + 2, sprite.height + 2))
    return padded.rotate(degrees, Image.Resampling.BICUBIC, expand=True)


def corner(part: Image.Image, centre: Point) -> tuple[int, int]:
    return round(centre[0] - part.width / 2), round(centre[1] - part.height / 2)


def _oversampled(size: Size) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new("L", (size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE))
    return mask, ImageDraw.Draw(mask)


def _polylines(path: str, size: Size, inset: float) -> list[list[Point]]:
    """Flatten a path written in SVG's absolute M, L and C commands."""
    across, down = ((side - 1 - 2 * inset) / _PATH_SPAN for side in size)
    lines: list[list[Point]] = []
    for command, arguments in re.findall(r"([MLC])([^MLC]+)", path):
        pairs = (pair.split(",") for pair in arguments.split())
        points = [(inset + float(x) * across, inset + float(y) * down) for x, y in pairs]
        if command == "M":
            lines.append([])
        if command == "C":
            controls = [lines[-1][-1], *points]
            points = [_on_curve(controls, (n + 1) / _CURVE_STEPS) for n in range(_CURVE_STEPS)]
        lines[-1] += points
    return lines


def _on_curve(controls: list[Point], t: float) -> Point:
    weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
    x, y = (
        sum(weight * point[axis] for weight, point in zip(weights, controls, strict=True))
        for axis in (0, 1)
    )
    return x, y
