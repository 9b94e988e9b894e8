"""A ping for those who asked, when someone is looking for a game."""

import pytest

from engine.table.timing import LOBBY_SECONDS
from tests.club import cards_in, labels, privately, text
from tests.cogs.lobby.support import ban, home, seated
from tests.cogs.support import HOUR, forget


async def subscribe(club, who):
    return await club.press(who, await home(club, who), "alerts")


def alerts(club, channel=None):
    return [message for message in club.public(channel) if "looking for a game" in text(message)]


async def is_pinged(club, who, command="play"):
    """By a lobby that ann opens, and then closes."""
    await club.slash(club.ann, command)
    pings = club.pings(who)
    await club.leave(club.ann)
    return bool(pings)


@pytest.fixture
async def bob(club):
    assert "at most once an hour" in privately(await subscribe(club, club.bob))
    return club.bob


@pytest.mark.parametrize("command", ["play", "start"])
async def test_only_those_who_asked_are_pinged_and_one_press_seats_them(club, bob, command):
    await subscribe(club, club.ann)
    await subscribe(club, club.cat)
    table = (await club.slash(club.ann, command)).response
    [ping], [alert] = club.pings(bob), alerts(club)
    assert set(ping.ping_user_ids) == {bob.id, club.cat.id}
    assert "ann is looking for a game" in ping.content

    assert "You're in" in privately(await club.press(bob, alert, "join"))
    assert seated(table) == ["ann", "bob"] and labels(alert) == ["Join", "Stop these pings"]


async def test_nobody_is_pinged_twice_in_an_hour_even_over_a_restart_or_by_asking_again(club, bob):
    assert await is_pinged(club, bob)
    await club.restart()
    await subscribe(club, bob)
    await club.wait(HOUR - 10)
    assert not await is_pinged(club, bob)
    await club.wait(20)
    assert await is_pinged(club, bob)


async def test_two_lobbies_at_once_make_one_ping(club, bob):
    den = club.guild.create_text_channel("den")
    panels = await home(club, club.ann), await home(club, club.cat, den)
    for who, panel in zip((club.ann, club.cat), panels, strict=True):
        club.send_press(who, panel, "c8:quick:0:0")
    await club.env.settle()
    assert len(club.pings(bob) + club.pings(bob, den)) == 1


async def test_stop_on_the_ping_stops_the_pressers_alone_and_leaves_the_ping(club, bob):
    await subscribe(club, club.cat)
    await club.slash(club.ann, "play")
    [alert] = alerts(club)
    assert "No more pings" in privately(await club.press(bob, alert, "alerts"))
    assert len(alerts(club)) == 1
    await club.wait(HOUR + 1)
    await club.slash(club.ann, "play")
    assert club.pings(club.cat) and not club.pings(bob)


async def test_it_can_be_stopped_before_any_ping_has_come(club, bob):
    answer = (await subscribe(club, bob)).response
    await club.press(bob, answer, "alerts")
    assert "No more pings" in text(answer) and not await is_pinged(club, bob)


async def test_someone_who_has_turned_all_pings_off_is_told_so_and_gets_none(club):
    panel = (await club.slash(club.bob, "preferences")).response
    await club.bob.select(panel, ["never"], custom_id="c8:prefer:0:0:pings")
    assert "turned all pings off" in privately(await subscribe(club, club.bob))
    assert not await is_pinged(club, club.bob)
    await club.bob.select(panel, ["usual"], custom_id="c8:prefer:0:0:pings")
    assert await is_pinged(club, club.bob)


async def test_a_banned_person_gets_none(club, bob):
    await ban(club, bob)
    assert not await is_pinged(club, bob)


async def test_a_forgotten_person_gets_none_and_leaves_no_row(club, bob):
    await forget(club, bob)
    assert not await is_pinged(club, bob) and not club.sql("SELECT * FROM game_alerts")


@pytest.mark.parametrize("against_bots", [False, True])
async def test_someone_who_is_playing_here_gets_none(club, bob, against_bots):
    table = await club.lobby(bob)
    await club.press(bob, club.hand(bob), "switch", "teams.true")
    await club.press(club.cat, table, "join", "0" if against_bots else "1")
    await club.press(bob, table, "start")
    assert not await is_pinged(club, bob)


async def test_a_lobby_in_a_private_thread_pings_nobody_and_uses_up_no_hour(club, bob):
    thread = club.thread(private=True, members=[club.ann, club.env.backend.bot_user])
    await club.slash(club.ann, "play", thread)
    assert club.tables(thread) and not alerts(club, thread) and not alerts(club)
    assert await is_pinged(club, bob)


async def test_another_servers_lobby_a_solo_game_and_a_challenge_ping_nobody(club, bob):
    other = club.env.create_guild("other")
    far = other.create_text_channel("far")
    other.add_member(bob.user)
    await club.slash(other.add_member(club.ann.user), "play", far)
    await club.slash(club.ann, "challenge")
    await club.slash(club.cat, "challenge", opponent=club.dan)
    assert not club.pings(bob, far) and not club.pings(bob)


async def test_a_rematch_pings_nobody(club):
    table = await club.game(club.ann, club.cat)
    await club.leave(club.cat)
    await subscribe(club, club.bob)
    await club.press(club.ann, table, "rematch")
    assert club.endings() == ["forfeit", None] and not club.pings(club.bob)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("outcome", ["dealt", "closed", "expired"])
async def test_the_ping_is_removed_when_its_lobby_is_gone(club, bob, outcome, restarts):
    table = await club.lobby(club.ann)
    if restarts:
        await club.restart()
    assert alerts(club)
    if outcome == "dealt":
        await club.press(club.cat, table, "join")
        await club.press(club.ann, table, "start")
    else:
        await (club.leave(club.ann) if outcome == "closed" else club.wait(LOBBY_SECONDS + 20))
    assert not alerts(club)


async def test_the_ping_leads_into_the_warm_up(club, bob):
    await club.slash(club.ann, "play")
    await club.press(club.ann, club.hand(club.ann), "warmup")
    assert cards_in((await club.press(bob, alerts(club)[0], "join")).response)


async def test_in_a_crowd_those_left_out_of_one_ping_get_the_next(club, monkeypatch):
    monkeypatch.setattr(club.env.bot.extensions["cogs.game_alerts.cog"], "MOST_PINGED", 2)
    crowd = club.bob, club.cat, club.dan
    for who in crowd:
        await subscribe(club, who)
    await club.slash(club.ann, "play")
    [left_out] = [who for who in crowd if not club.pings(who)]
    await club.wait(HOUR + 1)
    assert await is_pinged(club, left_out)
