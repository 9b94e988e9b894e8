"""Avatars come through discord.py's real HTTP client, from a CDN on the loopback address."""

import asyncio
from email.utils import formatdate
from types import SimpleNamespace

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer

from cogs.common.art import portraits
from cogs.common.avatars import Avatars
from cogs.privacy.cog import AGREED
from tests.cogs.common.art.test_art import opened
from tests.cogs.common.art.test_faces import VIOLET, flat
from tests.wire import until, wired_club

YELLOW = (200, 255, 0)
COLOURS = {"violet": VIOLET, "a_violet": VIOLET, "yellow": YELLOW}


@pytest.fixture
async def club(settings, fixed_luck, monkeypatch, caplog):
    async with wired_club(settings, monkeypatch) as club:
        yield club
    assert not [one for one in caplog.get_records("call") if one.levelname == "ERROR"]


@pytest.fixture
async def cdn(club, monkeypatch):
    """An avatar's hash says what it gets. Nothing is sent while `open` is cleared."""
    cdn = SimpleNamespace(asked=[], open=asyncio.Event())
    cdn.open.set()

    async def serve(request):
        cdn.asked.append(request.path_qs)
        await cdn.open.wait()
        name = request.match_info["name"]
        if name == "broken":
            request.transport.abort()
        body = flat(COLOURS[name]) if name in COLOURS else b"<html>"
        status = int(name) if name.isdecimal() else 200
        return web.Response(body=body, status=status, headers={"Date": formatdate(10**9)})

    app = web.Application()
    app.router.add_get("/{folders:.*}/{name}.png", serve)
    async with LoopbackServer(app) as server:
        monkeypatch.setattr(discord.Asset, "BASE", f"http://127.0.0.1:{server.port}")
        yield cdn
        cdn.open.set()


def wear(club, who, name):
    club.env.backend.users[who.id].avatar = name


def at_hand(club):
    bot = club.env.bot
    return bot.shared(Avatars).of(bot.tables.open_tables()[-1].table)


async def fetches_end(club):
    await until(lambda: not club.env.bot.shared(Avatars)._pending)


def shows(club, colour):
    files = club.table().attachments
    if not files:
        return False
    image = opened(club.env.backend.cdn.get(files[0].url)).convert("RGB")
    return colour in {one for _, one in image.getcolors()}


async def deal(club):
    await club.game(club.ann, club.bob)
    await until(lambda: club.table().attachments)


async def make_a_move(club):
    for who in (club.ann, club.bob):
        await club.slash(who, "hand")
    await until(lambda: club.on_turn(club.ann, club.bob))
    await club.move(club.on_turn(club.ann, club.bob))
    assert club.steps()


@pytest.mark.parametrize("name", ["violet", "a_violet"], ids=["still", "animated"])
async def test_a_players_avatar_is_fetched_once_and_small_and_shows_at_the_table(club, cdn, name):
    wear(club, club.ann, name)
    wear(club, club.cat, "yellow")
    await club.slash(club.cat, "leaderboard")  # but takes no seat
    await deal(club)
    await fetches_end(club)
    await make_a_move(club)
    await until(lambda: shows(club, VIOLET))
    assert cdn.asked == [f"/avatars/{club.ann.id}/{name}.png?size=128"]


async def test_a_game_goes_on_without_a_slow_avatar_and_shows_it_once_it_has_come(
    club, cdn, monkeypatch
):
    monkeypatch.setattr("cogs.common.avatars.FETCH_SECONDS", 600)
    cdn.open.clear()
    wear(club, club.ann, "violet")
    await deal(club)
    await until(lambda: cdn.asked)
    assert not shows(club, VIOLET)
    cdn.open.set()
    await fetches_end(club)
    await make_a_move(club)
    await until(lambda: shows(club, VIOLET))


@pytest.mark.parametrize("name", ["404", "403", "429", "500", "corrupt", "broken", "silent"])
async def test_an_avatar_that_fails_is_left_out_and_not_asked_for_at_each_move(
    club, cdn, monkeypatch, name
):
    if name == "silent":
        monkeypatch.setattr("cogs.common.avatars.FETCH_SECONDS", 0.05)
        cdn.open.clear()
    wear(club, club.ann, name)
    await deal(club)
    await fetches_end(club)
    asked = len(cdn.asked)
    await make_a_move(club)
    await fetches_end(club)
    assert not at_hand(club) and len(cdn.asked) == asked


async def test_one_that_failed_is_tried_again_later(club, cdn, monkeypatch):
    wear(club, club.ann, "late")
    await club.lobby(club.ann)
    await fetches_end(club)
    monkeypatch.setitem(COLOURS, "late", VIOLET)
    monkeypatch.setattr("cogs.common.avatars.RETRY_SECONDS", 0)
    await club.slash(club.ann, "leaderboard")
    await until(lambda: at_hand(club))


async def test_a_server_avatar_comes_first_and_one_taken_off_goes_at_the_next_press(club, cdn):
    wear(club, club.ann, "violet")
    member = club.env.backend.guilds[club.guild.id].members[club.ann.id]
    member.avatar = "yellow"
    await club.lobby(club.ann)
    await until(lambda: at_hand(club))
    assert opened(at_hand(club)[club.ann.id]).convert("RGB").getpixel((0, 0)) == YELLOW
    member.avatar = None
    wear(club, club.ann, None)
    await club.slash(club.ann, "leaderboard")
    assert not at_hand(club)


async def test_only_so_many_are_kept(club, cdn, monkeypatch):
    monkeypatch.setattr("cogs.common.avatars.MOST_PICTURES", 2)
    for who in (club.ann, club.bob, club.cat):
        wear(club, who, "violet")
    await club.lobby(club.ann, club.bob, club.cat)
    await fetches_end(club)
    assert len(cdn.asked) == 3 and len(at_hand(club)) == 2


@pytest.mark.parametrize("has_come", [True, False])
async def test_forget_me_drops_an_avatar_even_one_on_its_way(club, cdn, monkeypatch, has_come):
    monkeypatch.setattr("cogs.common.avatars.FETCH_SECONDS", 600)
    avatars = club.env.bot.shared(Avatars)
    if not has_come:
        cdn.open.clear()
    wear(club, club.ann, "violet")
    await club.lobby(club.ann)
    await until(lambda: at_hand(club) if has_come else cdn.asked)
    portraits._picture(portraits._Face(flat(VIOLET), None, "", None, False), 64)
    question = (await club.slash(club.ann, "forget-me")).response
    await club.press(club.ann, question, "forget", AGREED)
    cdn.open.set()
    await club.env.bot.background.close(patience=30)
    assert not (avatars._assets or avatars._pictures or avatars._tried_at)
    assert not portraits._picture.cache_info().currsize


async def test_the_old_date_on_a_cached_avatar_does_not_set_the_bots_clock(club, cdn, caplog):
    wear(club, club.ann, "violet")
    await club.lobby(club.ann)
    await until(lambda: at_hand(club))
    assert "clock is off" not in caplog.text
