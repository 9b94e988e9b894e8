"""One person has the app, and the others only press buttons."""

import pytest

from tests.club import alt_text, buttons, labels, menus, moves, privately, text
from tests.cogs.chats.support import is_current, long_game
from tests.cogs.rematch.support import (
    again,
    holds_cards,
    party,
    rematch_label,
    score,
    sides,
    teams,
    win,
)
from tests.engine.support import position


async def test_a_game_is_played_from_its_lobby_to_its_result_on_one_message(club, chat):
    table = (await club.slash(club.ann, "play")).response
    for guest in chat.people[1:]:
        await club.press(guest, table, "join")
    await club.press(club.ann, table, "start")
    assert all(holds_cards(club, who) for who in chat.people)
    assert table._message.attachments
    await club.play(*chat.people)
    assert "wins!" in text(table) and len(club.tables()) == 1
    assert club.sql("SELECT guild_id FROM results") == [(-chat.channel.id,)]


async def test_a_challenge_pings_its_opponent_who_accepts_with_a_press(club, chat):
    await club.slash(club.ann, "challenge", opponent=club.bob)
    [challenge] = club.pings(club.bob)
    await club.press(club.bob, club.public()[-1], "accept")
    assert holds_cards(club, club.ann) and holds_cards(club, club.bob)
    assert is_current(club, club.table()) and not challenge.is_ephemeral


async def test_people_pick_their_teams(club, chat):
    await teams(club, chat.people[0::2], chat.people[1::2])
    blue, orange = sides(club)
    assert "ann" in blue and "bob" in orange and len(blue) == len(orange)
    await win(club, club.bob)
    assert "Orange" in text(club.table())


async def test_a_friend_drops_in_on_a_warm_up(club, chat):
    await club.slash(club.ann, "play")
    await club.press(club.ann, club.hand(club.ann), "warmup")
    [door] = buttons(club.table(), "join", "sit")
    await club.click(club.bob, club.table(), door)
    assert holds_cards(club, club.bob) and "bob" in alt_text(club.table())


async def test_a_reaction_shows_on_the_table_and_goes(club, chat):
    table = await party(club, club.ann, club.bob)
    before = text(table)
    await club.press(club.bob, club.hand(club.bob), "react")
    await club.press(club.bob, club.hand(club.bob), "react")
    assert text(table) != before
    await club.wait(7)
    assert text(table) == before


async def test_a_slow_player_is_pinged_and_the_ping_goes_with_their_move(club, chat):
    await long_game(club)
    slow = club.on_turn(club.ann, club.bob)
    await club.wait(31)
    [ping] = club.pings(slow)
    assert not ping.is_ephemeral
    await club.move(slow)
    assert not club.pings(slow)


async def test_pings_never_use_up_the_last_follow_up(club, group):
    await long_game(club, club.cat, club.dan)
    for _ in range(40):
        await club.wait(20)
    assert club.steps() >= 8 and is_current(club, club.table())
    newest = max(club.env.backend.interactions.values(), key=lambda one: one.id)
    assert len(newest.followup_ids) == 4


async def test_a_rematch_keeps_the_score_and_folds_the_last_game(club, chat):
    first = await party(club, club.ann, club.bob)
    await win(club, club.bob)
    await club.press(club.bob, first, "rematch")
    assert rematch_label(club.hand(club.ann)) != "Rematch"
    await again(club, club.ann)
    assert holds_cards(club, club.ann) and holds_cards(club, club.bob)
    assert not first._message.attachments
    await win(club, club.bob)
    assert score(club.table()) == "bob 2"


async def test_a_result_folds_after_ten_minutes(club, chat):
    table = await party(club, club.ann, club.bob)
    await win(club, club.ann)
    assert table._message.attachments
    await club.wait(601)
    assert not table._message.attachments and len(club.public()) == 1


@pytest.mark.parametrize("chat", ["group", "server"], indirect=True)
async def test_an_onlooker_is_dealt_into_the_next_game(club, chat):
    table = await party(club, club.ann, club.bob)
    await club.press(club.cat, table, "sit")
    await win(club, club.ann)
    await again(club, club.ann, club.bob)
    assert holds_cards(club, club.cat)


@pytest.mark.parametrize("is_slow", [False, True])
async def test_a_hand_is_never_drawn_over_the_table(club, chat, is_slow, be_slow):
    if is_slow:
        be_slow()
    await club.slash(club.ann, "start", rules="penalty")
    table = club.table()
    await club.press(club.bob, table, "join")
    started = await club.press(club.ann, table, "start")
    assert started.deferred == is_slow
    who = club.on_turn(club.ann, club.bob)
    await club.press(who, table, "hand")
    for press in (*buttons(club.hand(who), "refresh"), moves(club.hand(who))[0]):
        await club.press_anyway(who, table, press)
    assert "My hand" in labels(table) and not moves(table) and is_current(club, table)
    assert holds_cards(club, club.ann) and holds_cards(club, club.bob)


async def test_a_game_against_the_bot_is_private(club, chat):
    await club.slash(club.ann, "challenge")
    await club.rig(position("7H", ["7S", "KC"], preset="duel", target=10))
    await club.move(club.ann)
    assert club.endings() == ["played_out"] and not club.public()


async def test_a_turn_a_day_is_not_offered(club, chat):
    refused = await club.slash(club.ann, "start", pace="relaxed")
    assert "needs a server that has added me" in privately(refused) and not club.endings()
    await club.lobby(club.ann)
    panel = (await club.press(club.ann, club.hand(club.ann), "options")).response
    paces = menus(panel)["pace"]
    assert len(paces) == 2 and "day" not in str(paces)
    [menu] = [one for one in buttons(panel, "set") if one.argument == "pace"]
    await club.press_anyway(club.ann, panel, menu, ["relaxed"])
    assert club.sql("SELECT pace FROM tables") == [("normal",)]


async def test_what_needs_the_bot_on_a_server_says_so(club, chat):
    assert "needs a server that has added me" in privately(await club.slash(club.ann, "tournament"))
    home = (await club.slash(club.ann, "help")).response
    assert "Play" in labels(home) and not buttons(home, "alerts", "pin", "server")
    for verb in ("alerts", "pin"):
        refused = await club.press_anyway(club.ann, home, f"c8:{verb}:0:0")
        assert "needs a server that has added me" in privately(refused)
    opened = await club.slash(club.ann, "start", thread=True)
    assert "so the table is here" in text(opened.followups[-1])


@pytest.mark.parametrize(
    "name", ["daily", "puzzle", "preferences", "stats", "leaderboard", "hand", "leave", "help"]
)
async def test_the_other_commands_are_answered(club, chat, name):
    answer = text((await club.slash(club.ann, name)).response)
    assert answer.strip() and "needs a server" not in answer
