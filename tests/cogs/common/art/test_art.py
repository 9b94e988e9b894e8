from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from cogs.common.art import colours
from cogs.common.art.emoji import emoji_png
from cogs.common.art.lettering import lettering
from cogs.common.art.names import cut_to_fit, drawable_name
from cogs.common.art.scene import Scene, SeatScene
from cogs.common.art.seats import SEAT_WIDTH
from cogs.common.art.table import table_png
from engine.cards import FACES, JOKER, PACK, SUITS, Suit, parse_card

BUTTON_SIZE = (22, 22)
NAMES = ["Дмитрий", "Їжак Ґудзь", "Νίκος", "山田さくらー", "张伟们", "陳曉東", "김민준ㅋㅋ"]
NAMES += ["Łukasz Żółć", "Çağr\u0131 İpek", "Nguyễn Ẩn", "Zoë Łøßé"]
ZALGO = "".join(letter + "\u0334\u0322\u0363\u036b\u0489" for letter in "Zalgo")


def opened(png):
    return Image.open(BytesIO(png))


def pile(codes):
    return tuple(map(parse_card, codes.split()))


def scene_with(seats=3, **changes):
    players = tuple(SeatScene("", f"P{n}", 5, 7, False, False, False) for n in range(seats))
    return replace(Scene(pile("4D 9D 8D"), None, 20, 0, 1, players, False), **changes)


def with_last_seat(scene, **changes):
    return replace(scene, seats=(*scene.seats[:-1], replace(scene.seats[-1], **changes)))


def silhouette(face):
    """The emoji at a button's size, with every ink made the same black."""
    image = opened(emoji_png(face)).convert("RGB")
    darkest = ImageChops.darker(ImageChops.darker(*image.split()[:2]), image.getchannel("B"))
    return darkest.point(lambda level: 255 * (level > 100)).resize(BUTTON_SIZE, Image.BOX)


def pixels_apart(one, two):
    return ImageStat.Stat(ImageChops.difference(one, two)).sum[0] / 255


def test_every_card_and_suit_has_its_own_emoji_of_the_size_discord_takes():
    pngs = {emoji_png(face) for face in (*FACES, *SUITS)}
    assert len(pngs) == 57
    for png in pngs:
        assert (opened(png).format, opened(png).size) == ("PNG", (128, 128))
        assert len(png) < 256 * 1024


def test_any_two_faces_differ_on_a_button_with_no_colour():
    shapes = {repr(face): silhouette(face) for face in (*FACES, *SUITS)}
    for one, two in combinations(shapes, 2):
        assert pixels_apart(shapes[one], shapes[two]) > 6, (one, two)


def test_the_joker_is_further_from_every_jack_than_a_king_is():
    for suit in "SHDC":
        jack, king = (silhouette(parse_card(rank + suit)) for rank in "JK")
        assert pixels_apart(silhouette(JOKER), jack) > 2 * pixels_apart(king, jack)


@pytest.mark.parametrize("face", [PACK[0], JOKER, Suit.HEARTS])
def test_an_emoji_has_an_edge_that_shows_on_white(face):
    *colour, opacity = opened(emoji_png(face)).getpixel((64, 2))
    assert opacity == 255 and max(colour) < 160


@pytest.mark.parametrize("seats", range(2, 11))
def test_a_crowded_table_is_wide_low_and_under_60_kb(seats):
    players = tuple(
        SeatScene("", f"{n}@&g%Q8#" * 4, (100, 1)[n % 2], 6000 + n, n == 3, n == 0, False)
        for n in range(seats)
    )
    png = table_png(Scene(pile("QC KH 8S"), Suit.DIAMONDS, 88, 16, -1, players, False))
    width, height = opened(png).size
    assert width == 784  # or a phone would show its words smaller
    assert (1.5 if seats < 10 else 1.3) <= width / height <= 2.2
    assert len(png) < 60_000


def changed_box(one, two):
    one, two = (opened(table_png(scene)).convert("RGB") for scene in (one, two))
    return ImageChops.difference(one, two).getbbox()


@pytest.mark.parametrize("seats", range(7, 11))
def test_no_plate_lies_on_another_or_on_the_named_suit(seats):
    plain = scene_with(seats, named=Suit.CLUBS)
    boxes = [changed_box(plain, replace(plain, named=Suit.DIAMONDS))]
    for number in range(seats):
        players = (replace(seat, to_play=n == number) for n, seat in enumerate(plain.seats))
        boxes.append(changed_box(plain, replace(plain, seats=tuple(players))))
    for one, two in combinations(boxes, 2):
        assert any(one[far] <= two[far - 2] or two[far] <= one[far - 2] for far in (2, 3))


def test_three_digits_owed_stay_on_their_badge():
    plain = scene_with()
    left, _, right, _ = changed_box(plain, replace(plain, owed=2))
    first, _, last, _ = changed_box(replace(plain, owed=2), replace(plain, owed=888))
    assert left + 5 < first and last < right - 5


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3, 7, 10])
def test_each_fact_in_the_scene_changes_the_picture(seats):
    plain = scene_with(seats)
    scenes = [
        plain,
        *(replace(plain, pile=pile(codes)) for codes in ("4D 9D 8H", "4D 9C 8D", "5D 9D 8D", "8D")),
        *(replace(plain, pile=pile(codes)) for codes in ("4D 9D JK", "4D JK 8D", "JK 9D 8D")),
        *(replace(plain, named=suit) for suit in SUITS),
        *(replace(plain, stock=stock) for stock in (0, 1, 21)),
        *(replace(plain, owed=owed) for owed in (2, 4, 100, 101)),
        *(replace(plain, pile=pile("4D 9D JK"), named=suit) for suit in SUITS),
        *(with_last_seat(replace(plain, counters=True), score=score) for score in (0, 1, 7)),
        *(with_last_seat(plain, gained=points) for points in (3, 31)),
        with_last_seat(plain, plate="Ann"),
        *(with_last_seat(plain, cards=cards) for cards in (0, 1, 99, 100)),
        *(with_last_seat(plain, score=score) for score in (None, 0, 8)),
        *(with_last_seat(plain, **{f: True}) for f in ("away", "to_play", "winner")),
        *(with_last_seat(plain, robot=number) for number in (0, 1)),
        *(with_last_seat(plain, team=team) for team in (0, 1)),
    ]
    assert len({table_png(scene) for scene in scenes}) == len(scenes)


@pytest.mark.parametrize("named", [None, Suit.CLUBS])
@pytest.mark.parametrize("seats", [2, 3, 7, 10])
def test_the_direction_of_play_shows_from_three_seats(seats, named):
    one, two = (table_png(scene_with(seats, direction=way, named=named)) for way in (1, -1))
    assert (one != two) == (seats > 2)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("jiggly_puff99", "jiggly_puff99"),
        ("._.", "._."),
        *((name, name) for name in NAMES),
        ("Zoe\u0308", "Zoë"),
        ("\U0001d4d0\U0001d4f7\U0001d4f7", "Ann"),
        ("Ⓐⓝⓝ", "Ann"),
        ("▶ Ann ★", "Ann"),
        (ZALGO, "Zalgo"),
        ("🔥 Ann\n🔥", "Ann"),
        ("[محمد] Ann", "Ann"),
        ("عبد الرحمن (Дима)", "(Дима)"),
    ],
)
def test_a_name_keeps_what_can_be_drawn(name, shown):
    assert drawable_name(name, "Seat 3") == shown


@pytest.mark.parametrize(
    "name", ["محمد", "محمد_7", "अनिल", "\U00030000", "\u3164", "😀" * 32, "\u200b", ""]
)
def test_a_name_with_too_little_to_draw_gives_way_to_its_fallback(name):
    assert drawable_name(name, "@dima") == "@dima"


@pytest.mark.slow
@settings(derandomize=True, deadline=None, database=None)
@given(st.text(max_size=32))
def test_no_name_shows_as_boxes_or_overflows(name):
    shown = cut_to_fit(drawable_name(name, "Seat 3"), 29, 150)
    assert shown and all(lettering(letter, 29) != lettering("\uffff", 29) for letter in shown)
    assert lettering(shown, 29).width <= 154


def test_each_letter_of_each_script_has_a_shape_of_its_own():
    letters = {*"".join(NAMES), "\uffff"} - set(" иΝοκ")  # less those with a twin
    assert len({lettering(letter, 29).tobytes() for letter in letters}) == len(letters)


def test_two_accents_on_a_capital_are_not_cut_off():
    assert lettering("Ẩ", 40).getbbox()[1] > 0


@pytest.mark.parametrize("face", [*map(parse_card, ("QD", "10C", "2S", "AH")), *SUITS])
def test_a_two_colour_emoji_is_red_or_black(face):
    suit = face if isinstance(face, Suit) else face.suit
    image = opened(emoji_png(face, two_colour=True)).convert("RGB")
    inks = {colour for _, colour in image.getcolors(9999)} & set(colours.SUIT_COLOURS.values())
    assert inks == {colours.RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else colours.INK}
    is_as_before = emoji_png(face, two_colour=True) == emoji_png(face)
    assert is_as_before == (suit in (Suit.HEARTS, Suit.SPADES))


def on_a_phone(scene, colour):
    """How many pixels of this colour the picture has at 265 pixels wide."""
    image = opened(table_png(scene)).convert("RGB")
    small = image.resize((265, image.height * 265 // image.width), Image.NEAREST)
    return sum(n for n, one in small.getcolors() if dist(one, colour) < 12)


@pytest.mark.parametrize("to_play", [False, True])
@pytest.mark.parametrize("seats", [2, 4, 6, 10])
def test_one_card_left_is_a_patch_of_red_on_a_phone_and_does_not_hide_the_turn(seats, to_play):
    one, two = (with_last_seat(scene_with(seats), cards=n, to_play=to_play) for n in (1, 2))
    assert on_a_phone(one, colours.RED) - on_a_phone(two, colours.RED) > 500
    assert (on_a_phone(one, colours.CREAM) > 500) == to_play


def ended(seats):
    plain = scene_with(seats)
    players = (
        replace(seat, finished=True, winner=n == 0, place=n + 1, shown=pile("2C 3H" * bool(n)))
        for n, seat in enumerate(plain.seats)
    )
    return replace(plain, seats=tuple(players))


@pytest.mark.parametrize("seats", [2, 4, 6, 10])
def test_each_fact_of_a_result_changes_the_picture(seats):
    plain = ended(seats)
    scenes = [
        plain,
        *(with_last_seat(plain, shown=cards) for cards in (None, (), pile("2C 3D"), (JOKER,))),
        *(with_last_seat(plain, shown=PACK[:count]) for count in (30, 31)),
        *(with_last_seat(plain, score=None, worth=worth) for worth in (None, 5, 6)),
        with_last_seat(plain, score=8),
        with_last_seat(plain, gained=31),
        with_last_seat(plain, winner=True),
        with_last_seat(plain, plate="Ann"),
    ]
    assert len({table_png(scene) for scene in scenes}) == len(scenes)


def test_a_result_puts_the_winner_first_and_largest_and_the_rest_by_place():
    scene = replace(ended(4), seats=ended(4).seats[::-1])
    boxes = []
    for seat in reversed(scene.seats):
        others = (replace(one, plate="P") if one is seat else one for one in scene.seats)
        boxes.append(changed_box(scene, replace(scene, seats=tuple(others))))
    assert boxes == sorted(boxes, key=lambda box: box[1])
    first, *rest = (bottom - top for _, top, _, bottom in boxes)
    assert first > 1.4 * max(rest)


def test_a_huge_hand_stays_clear_of_the_score():
    scene = with_last_seat(ended(2), score=1234)
    cards = changed_box(scene, with_last_seat(scene, shown=PACK))
    score = changed_box(
        with_last_seat(scene, shown=()), with_last_seat(scene, shown=(), score=None)
    )
    assert cards[2] < score[0]


def test_a_long_name_is_cut_to_stay_on_its_plate():
    short, long = (
        opened(table_png(with_last_seat(scene_with(), plate=name))).convert("RGB")
        for name in ("W", "W" * 32)
    )
    left, _, right, _ = ImageChops.difference(short, long).getbbox()
    assert right - left <= SEAT_WIDTH and right < long.width - 10


def test_pictures_are_the_same_from_several_threads_and_in_any_order():
    scenes = [
        with_last_seat(scene_with(2 + n % 9, pile=FACES[-n - 3 :][:3], named=named), plate=f"T{n}")
        for n, named in enumerate((None, *SUITS) * 4)
    ]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(table_png, scenes))
    assert together == [table_png(scene) for scene in reversed(scenes)][::-1]
