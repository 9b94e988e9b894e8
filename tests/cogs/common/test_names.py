"""Everyone is recognisable and distinct, under their newest name."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.common.ui.names import distinct_names, plain_seat_names
from cogs.play.screens.picture import scene_of
from engine.table.config import TableConfig
from engine.table.state import TableState
from engine.table.table import FORGOTTEN, Person, Seat, Table
from tests.club import menus, privately, text
from tests.engine.support import position

CYRILLIC_SAM, CYRILLIC_BOT = "\u0405\u0430m", "\u0412\u043et"


def people(*names):
    return [Person(number, name, f"user{number}") for number, name in enumerate(names, start=1)]


def table_of(*sitters):
    seats = tuple(Seat(one) if one else Seat(level="easy") for one in sitters)
    return Table(1, 2, TableConfig(), seats)


def plain(message):
    return text(message).replace("\\", "")


@pytest.mark.parametrize("twin", ["Sam", "sam", "S\u200bam", "Sam\u3164", "Sám", CYRILLIC_SAM])
def test_names_that_look_alike_get_their_usernames(twin):
    first, second, third = distinct_names(people("Sam", twin, "Samuel"))
    assert (first, third) == ("Sam (@user1)", "Samuel") and second.endswith(" (@user2)")


@pytest.mark.parametrize(
    "name",
    [
        "You",
        "you!",
        "Y0u",
        "Bot 10",
        "Bot",
        "Bot 2",
        "Bot (expert)",
        CYRILLIC_BOT,
        "🤖 Chip",
        "Former player",
    ],
)
def test_nobody_passes_for_the_reader_or_the_bot(name):
    assert distinct_names(people(name)) == [f"{name} (@user1)"]


def test_bots_are_named_in_seat_order_and_marked_as_bots():
    table = table_of(None, *people("Ann"), None, None)
    assert plain_seat_names(table) == ["🤖 Chip", "Ann", "🤖 Bolt", "🤖 Gizmo"]


def test_a_bot_keeps_its_name_when_someone_sits_in_for_another():
    ann, bob = people("Ann", "Bob")
    seats = (Seat(ann), Seat(bob, dealt_to=Seat(level="easy")), Seat(level="easy"))
    assert plain_seat_names(Table(1, 2, TableConfig(), seats)) == ["Ann", "Bob", "🤖 Bolt"]


def test_someone_called_chip_gets_their_username_only_beside_the_bot_of_that_name():
    assert plain_seat_names(table_of(*people("Chip", "Ann"))) == ["Chip", "Ann"]
    assert plain_seat_names(table_of(*people("Chip"), None)) == ["Chip (@user1)", "🤖 Chip"]


@pytest.mark.parametrize("name", ["\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\u200d", "\u0301"])
def test_a_name_that_shows_as_nothing_gives_way_to_the_username(name):
    assert distinct_names(people(name)) == ["@user1"]


@pytest.mark.parametrize(
    "pair", [("Bill", "Bi11"), ("🔥", "🔥\u200d"), ("❤️", "❤"), ("Sam (\u200d@user2)", "@x")]
)
def test_subtler_doubles_get_their_usernames_too(pair):
    assert distinct_names(people(*pair)) == [f"{pair[0]} (@user1)", f"{pair[1]} (@user2)"]


def test_names_in_any_script_stay_as_they_are():
    names = ["Дмитрий", "山田太郎", "민준", "محمد", "Νίκος", "अनिल", "👨‍👩‍👧", "🎩", "Botany"]
    assert distinct_names(people(*names)) == names


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.text(max_size=32)
        | st.sampled_from(["Sam", "Sam (@user1)", "@user2", "x" * 32, "Chip", "🤖 Bolt"]),
        min_size=1,
        max_size=3,
    )
)
def test_no_two_seats_read_alike_in_the_text_or_the_picture(names):
    table = table_of(*people(*names), None, None, FORGOTTEN, FORGOTTEN)
    game = position("7H", ["2C", "3C", "4C", "5C", "6C", "7C", "9C"][: len(table.seats)])
    plates = [seat.plate[:8] for seat in scene_of(TableState(table, game).view(None)).seats]
    assert len(set(plain_seat_names(table))) == len(set(plates)) == len(table.seats)


def test_a_name_that_the_picture_cannot_draw_shows_as_the_username():
    state = TableState(table_of(*people("محمد", "Zoë")), position("7H", ["2C", "3C"]))
    assert [seat.plate for seat in scene_of(state.view(None)).seats] == ["@user1", "Zoë"]


@pytest.mark.slow
async def test_two_sams_are_told_apart_at_a_table_in_its_menus_and_on_the_boards(club, beats):
    one, two = (club.member(name, nick="Sam") for name in ("sam.k", "samuel"))
    both = ["Sam (@sam.k)", "Sam (@samuel)"]
    lobby = await club.lobby(club.ann, one, two)
    panel = (await club.press(club.ann, lobby, "options")).response
    await club.press(club.ann, panel, "options", "seats")
    assert [offered[0] for offered in menus(panel).values()] == both
    await club.press(club.ann, (await club.slash(club.ann, "leave")).response, "end")

    table = await beats(one, two)
    board = (await club.slash(club.ann, "leaderboard")).response
    stats = (await club.slash(one, "stats", player=two)).response
    assert all(name in plain(shown) for name in both for shown in (table, board, stats))

    await club.lobby(one)
    await club.lobby(two)
    [which] = menus((await club.slash(club.mod, "moderate")).response).values()
    assert which == [f"{n}. {name}'s lobby (Standard)" for n, name in enumerate(both, start=1)]


async def test_a_sam_is_told_from_one_who_is_elsewhere_on_the_server(club, beats):
    one, two = (club.member(name, nick="Sam") for name in ("sam.k", "samuel"))
    await beats(one, club.ann)
    await club.slash(two, "challenge")
    assert "Sam (@sam.k)" in plain((await club.slash(club.bob, "leaderboard")).response)
    assert "Sam (@sam.k)" in plain((await club.slash(club.bob, "stats", player=one)).response)
    challenge = (await club.slash(one, "challenge", opponent=club.bob)).response
    assert "Sam (@sam.k) challenges you" in plain(challenge)


async def test_a_new_name_shows_at_the_table_and_on_the_boards_from_the_next_press(club, beats):
    await beats(club.ann, club.bob)
    table = await club.game(club.ann, club.cat)
    for who, nick in ((club.ann, "Annie"), (club.bob, "Robert")):
        club.env.backend.guilds[club.guild.id].members[who.id].nick = nick
    await club.press(club.ann, table, "help")
    assert "Annie" in text(table) and "Annie" in text(club.hand(club.cat))
    await club.slash(club.bob, "help")
    await club.restart()
    board = text((await club.slash(club.dan, "leaderboard")).response)
    assert "Annie" in board and "Robert" in board
    assert "Annie" in privately(await club.slash(club.cat, "hand"))


async def test_someone_who_only_looks_is_not_stored(club):
    await club.slash(club.ann, "leaderboard")
    assert not club.sql("SELECT * FROM players")
