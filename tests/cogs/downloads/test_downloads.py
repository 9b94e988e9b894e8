"""A leaderboard or a tournament's results, as CSV."""

import codecs
import csv
import re
from io import StringIO

import discord
import pytest

from cogs.downloads.sheets import board_sheet
from cogs.leaderboards import BOARD_WORDS
from engine.standings.boards import BoardPage, Standing
from engine.table.table import Person
from tests.club import buttons, labels, menus, privately, text
from tests.cogs.support import forget, offered, pick
from tests.game_night import Night


async def downloads(club):
    panel = (await club.slash(club.mod, "moderate")).response
    return (await club.press(club.mod, panel, "download")).response


async def download(club, what, value):
    await pick(club, await downloads(club), what, value)
    message = club.messages()[-1]
    [file] = message.attachments
    assert message.is_ephemeral and file["filename"].endswith(".csv")
    return club.env.backend.cdn.get(file["url"])


def rows_of(content, delimiter=","):
    return list(csv.reader(StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


async def names_on(club, board):
    heading, *rows = rows_of(await download(club, "board", board))
    return [row[heading.index("name")] for row in rows]


async def played(club, **options):
    night = Night(club, 3)
    await night.begin(rounds=2, threads=False, **options)
    for _ in range(2):
        await night.play_round()
        await club.wait(31)
    return night


async def test_a_leaderboards_file_has_its_places_and_figures(club, beats):
    await beats(club.ann, club.bob)
    await beats(club.ann, club.cat)
    await beats(club.bob, club.cat, left=["8C 5D"])
    heading, *rows = rows_of(await download(club, "board", "wins"))
    assert heading == ["place", "name", "username", "wins", "games", "points", "best_streak"]
    board = text((await club.slash(club.dan, "leaderboard", board="wins")).response)
    shown = re.findall(r"(\w+) · \*\*(\d+) wins?\*\* · (\d+) games? · (\d+) pts", board)
    assert [(row[1], *row[3:6]) for row in rows] == shown
    assert [row[0] for row in rows] == ["1", "2", "3"]


async def test_the_file_goes_on_past_the_leaderboards_first_page(club, beats):
    people = [club.member(f"player{number:02}") for number in range(12)]
    for winner, *losers in (people[:6], people[6:]):
        await beats(winner, *losers, left=["KC", "QC", "JC", "KD", "QD"])
    assert sorted(await names_on(club, "wins")) == [who.name for who in people]


async def test_every_leaderboard_can_be_had_even_when_it_is_empty(club):
    assert list(menus(await downloads(club))) == ["board"]
    for board in BOARD_WORDS:
        assert await names_on(club, board) == []


async def test_the_bots_leaderboard_says_each_rows_level(club):
    await club.slash(club.ann, "challenge", level="easy", rules="casual")
    await club.play(club.ann)
    heading, row = rows_of(await download(club, "board", "house"))
    assert (heading[:3], row[:3]) == (["level", "place", "name"], ["easy", "1", "ann"])


async def test_the_hidden_and_the_forgotten_are_not_in_a_leaderboards_file(club, beats):
    await beats(club.ann, club.bob, club.cat, left=["KC", "QC"])
    await forget(club, club.bob)
    panel = (await club.slash(club.mod, "moderate", player=club.ann)).response
    await club.mod.click(panel, label=next(x for x in labels(panel) if x.startswith("Hide")))
    assert await names_on(club, "wins") == await names_on(club, "rating") == ["cat"]


async def test_names_in_any_script_come_back_whole_under_a_byte_order_mark(club, beats):
    names = ["さくら🌸", 'محمد, "الأول"', "Зоя"]
    people = [club.member(f"user{n}", nick=name) for n, name in enumerate(names)]
    await beats(*people, left=["KC", "QC"])
    assert (await download(club, "board", "wins")).startswith(codecs.BOM_UTF8)
    assert sorted(await names_on(club, "wins")) == sorted(names)


async def test_a_nickname_that_is_a_formula_arrives_as_text(club, beats):
    await beats(club.member("eve", nick="=1+1"), club.bob)
    assert await names_on(club, "wins") == ["'=1+1", "bob"]


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("start", ["", " ", "\t", "\r\n", '"', "a;", 'a;"', "a,", "a\t", "a\n"])
def test_no_cell_is_a_formula_whatever_a_spreadsheet_splits_on(start, delimiter):
    signs = "=+-@\N{FULLWIDTH EQUALS SIGN}"
    people = [Person(1, f"{start}{sign}1+1", f"{start}{sign}1+1") for sign in signs]
    standings = [Standing(1, person, None, {"wins": 1}) for person in people]
    sheet = board_sheet(BoardPage("wins", "all", 1, 0, standings, [], 0, 1, "UTC", 0, False))
    rows = rows_of(sheet, delimiter)
    assert len(rows) == 1 + len(people)
    assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple(signs))]


async def test_a_tournaments_file_agrees_with_its_standings_and_drops_a_forgotten_name(club):
    night = await played(club, name="Spring *Cup*")
    assert menus(await downloads(club))["tournament"] == ["Spring *Cup*"]
    heading, *rows = rows_of(await download(club, "tournament", "1"))
    assert heading == ["place", "name", "username", "points", "wins", "round_1", "round_2", "final"]
    shown = re.findall(r"(p\d\d)[^·\n]*· (\d+) pt", text(night.message))
    assert [(row[1], row[3]) for row in rows] == shown and len(rows) == 3
    assert all(int(row[3]) == int(row[5]) + int(row[6]) for row in rows)

    await forget(club, night.people[1])
    unnamed = [[cell.replace("p01", "") for cell in row] for row in rows]
    assert rows_of(await download(club, "tournament", "1"))[1:] == unnamed
    await club.restart()
    assert rows_of(await download(club, "tournament", "1"))[1:] == unnamed


async def test_someone_forgotten_in_mid_tournament_has_no_name_in_its_file(club):
    night = Night(club, 4)
    await night.begin(rounds=2, threads=False)
    await forget(club, night.people[1])
    content = await download(club, "tournament", "1")
    assert b"p00" in content and b"p01" not in content


async def test_a_sign_up_is_not_offered_and_another_servers_tournament_is_refused(club):
    night = Night(club, 3)
    await night.sign_up(threads=False)
    assert not offered(await downloads(club), "tournament")
    await night.press(night.people[0], "begin")
    other = club.env.create_guild("other")
    mods = other.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    eve = other.add_member(club.env.create_user("eve"), roles=[mods])
    channel = other.create_text_channel("cards")
    panel = (await club.slash(eve, "moderate", channel)).response
    panel = (await club.press(eve, panel, "download")).response
    assert not offered(panel, "tournament")
    for what, value in [("tournament", "1"), ("tournament", "9" * 30), ("board", "cards")]:
        await club.press_anyway(eve, panel, f"c8:download:0:0:{what}", [value])
    assert not any(message.attachments for message in club.messages(channel))


async def test_only_a_moderator_gets_a_file(club):
    assert buttons((await club.slash(club.mod, "settings")).response, "download")
    panel = (await club.slash(club.ann, "help")).response
    assert "Manage Messages" in privately(
        await club.press_anyway(club.ann, panel, "c8:download:0:0")
    )
    await club.press_anyway(club.ann, panel, "c8:download:0:0:board", ["wins"])
    assert not any(message.attachments for message in club.messages())
