"""Small drawings in flat colours, such as a robot's face."""

from PIL import Image, ImageDraw

from cogs.common.art.colours import Colour
from cogs.common.art.shapes import Point

_SPAN = 100
_OVERSAMPLE = 4


class Sketch:
    """A square, 100 units wide. `x` is measured from its middle, and `y` from its top.

    Faces are symmetrical, so each shape is drawn on both sides unless `mirrored` is turned off.
    """

    def __init__(self, side: int, background: Colour) -> None:
        self.mirrored = True
        self._scale = side * _OVERSAMPLE / _SPAN
        self._image = Image.new("RGB", (side * _OVERSAMPLE,) * 2, background)
        self._draw = ImageDraw.Draw(self._image)

    def finished(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLE)

    def oval(self, colour: Colour, centre: Point, width: float, height: float = 0) -> None:
        for corners in self._boxes(centre, width, height or width):
            self._draw.ellipse(corners, colour)

    def box(
        self, colour: Colour, centre: Point, width: float, height: float, radius: float = 0
    ) -> None:
        for corners in self._boxes(centre, width, height):
            self._draw.rounded_rectangle(corners, int(radius * self._scale), colour)

    def polygon(self, colour: Colour, *corners: Point) -> None:
        for points in self._on_each_side(*corners):
            self._draw.polygon(points, colour)

    def line(self, colour: Colour, weight: float, *through: Point) -> None:
        for points in self._on_each_side(*through):
            self._draw.line(points, colour, round(weight * self._scale))
        for point in through:
            self.oval(colour, point, weight)

    def smile(self, colour: Colour, centre: Point, width: float, weight: float = 3) -> None:
        for corners in self._boxes(centre, width, width * 0.7):
            self._draw.arc(corners, 20, 160, colour, round(weight * self._scale))

    def _boxes(self, centre: Point, width: float, height: float) -> list[tuple[float, ...]]:
        across, down = width * self._scale / 2, height * self._scale / 2
        centres = (points[0] for points in self._on_each_side(centre))
        return [(x - across, y - down, x + across, y + down) for x, y in centres]

    def _on_each_side(self, *points: Point) -> list[list[Point]]:
        return [
            [((_SPAN / 2 + side * x) * self._scale, y * self._scale) for x, y in points]
            for side in ((1, -1) if self.mirrored else (1,))
        ]
