"""Every colour of the cards and the table."""

from engine.cards import Suit

Colour = tuple[int, int, int]

PAPER = (255, 255, 255)
PAPER_EDGE = (124, 132, 144)
INK = (20, 20, 28)
RED = (212, 20, 36)
BLUE = (16, 88, 220)
GREEN = (0, 132, 56)
SUIT_COLOURS = {Suit.SPADES: INK, Suit.HEARTS: RED, Suit.DIAMONDS: BLUE, Suit.CLUBS: GREEN}
TWO_COLOURS = SUIT_COLOURS | {Suit.DIAMONDS: RED, Suit.CLUBS: INK}

BACK = (132, 32, 60)
BACK_PATTERN = (196, 100, 120)

RAIL = (76, 44, 28)
RAIL_LIGHT = (140, 92, 52)
FELT = (16, 100, 72)
FELT_LIGHT = (24, 116, 84)
FELT_DARK = (12, 76, 56)
FELT_LINE = (124, 196, 160)

PLATE = (8, 44, 36)
MUTED = (168, 196, 184)
CREAM = (255, 248, 224)
GOLD = (252, 200, 60)

ROOM = (32, 28, 44)
ORANGE = (248, 140, 32)
TEAM_COLOURS = (BLUE, ORANGE)
TEAM_SHADES = ((20, 56, 140), (168, 76, 8))  # behind a face
# Behind an initial, by seat. White shows on each, and neighbours differ.
DISCS = (
    (124, 84, 216),
    (216, 88, 64),
    (24, 132, 196),
    (204, 64, 140),
    (96, 140, 32),
    (72, 88, 200),
    (188, 120, 16),
    (8, 140, 140),
    (156, 64, 180),
    (148, 96, 76),
)
