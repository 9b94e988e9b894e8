import pytest

from tests.club import alt_text, buttons, cards_in, labels, moves, privately, text
from tests.cogs.lobby.support import show_command
from tests.engine.support import position


async def remove(club, who, table, target):
    panel = (await club.press(who, table, "more")).response
    [menu] = [press for press in buttons(panel, "more") if not press.argument]
    await who.select(panel, [str(target.id)], custom_id=str(menu))
    return await club.press(who, panel, "remove")


async def moderate(club, target, deed):
    panel = (await club.slash(club.mod, "moderate", player=target)).response
    answer = await club.press(club.mod, panel, "moderate", f"{deed}.{target.id}")
    if "for good?" in text(panel):
        answer = await club.press(club.mod, panel, "moderate")
    return answer


async def board(club, name="wins"):
    return text((await club.slash(club.mod, "leaderboard", board=name)).response)


async def test_someone_removed_from_a_lobby_stays_out_of_it_and_of_its_rematch(club):
    table = await club.lobby(club.ann, club.bob, club.cat, rules="casual", houses=1)
    panel = (await club.press(club.ann, table, "options")).response
    await club.press(club.ann, panel, "options", "seats")
    await club.choose(club.ann, panel, str(club.cat.id), "remove")
    assert "Remove cat from **ann's lobby (Casual)**?" in text(panel) and "cat" in text(table)
    await club.press(club.ann, panel, "kick")
    await club.restart()
    assert "were removed" in privately(await club.press(club.cat, table, "join"))
    await club.press(club.ann, table, "start")
    assert "were removed" in privately(await club.press(club.cat, table, "sit"))
    await club.leave(club.bob)
    await club.press(club.ann, table, "rematch")
    assert "were removed" in privately(await club.press(club.cat, club.table(), "join"))


async def test_a_moderator_removes_one_player_and_the_game_goes_on(club):
    table = await club.game(club.ann, club.bob)
    assert "bob has been removed" in privately(await remove(club, club.mod, table, club.bob))
    assert club.endings() == [None] and "bob (removed)" in text(table)
    assert "no seat" in privately(await club.press(club.bob, table, "hand"))


async def test_all_the_other_people_together_remove_one(club):
    table = await club.game(club.ann, club.bob, club.cat, club.dan)
    for who in (club.ann, club.ann, club.bob):
        await remove(club, who, table, club.dan)
    assert "ann and bob want to remove dan" in text(table) and "(removed)" not in text(table)
    await club.restart()
    await remove(club, club.cat, table, club.dan)
    assert "dan (removed)" in text(table) and "want to" not in text(table)


async def test_in_a_duel_neither_can_remove_the_other_and_an_onlooker_has_no_say(club):
    table = await club.game(club.ann, club.bob)
    press = f"c8:remove:1:0:{club.bob.id}"
    assert "at least two" in privately(await club.press_anyway(club.ann, table, press))
    assert "no seat" in privately(await club.press_anyway(club.cat, table, press))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hands", "turn", "verdicts"),
    [
        (["7S 2C", "9H 4D", "9D"], 1, {"ann": "loss", "bob": "win", "cat": "void"}),
        (["7S", "9H 4D", "9D"], 0, {"ann": "win", "bob": "loss", "cat": "loss"}),
    ],
)
async def test_removing_someone_neither_hands_them_a_loss_nor_spares_them_one(
    club, hands, turn, verdicts
):
    table = await club.game(club.ann, club.bob, club.cat, rules="casual")
    await club.rig(position("7H", hands, preset="casual", turn=turn))
    for who in (club.ann, club.bob):
        await remove(club, who, table, club.cat)
    await club.move([club.ann, club.bob][turn])
    assert club.verdicts() == verdicts
    assert "were removed" in privately(await club.press(club.cat, table, "rematch"))


async def test_only_a_moderator_can_moderate_even_if_others_are_shown_the_command(club):
    show_command(club, "eights-moderate", club.ann)
    assert "Manage Messages" in privately(await club.slash(club.ann, "moderate"))
    table = await club.lobby(club.ann)
    forged = await club.press_anyway(club.ann, table, f"c8:moderate:0:0:bar.{club.bob.id}")
    assert "Manage Messages" in privately(forged) and not club.sql("SELECT * FROM bars")


async def test_a_hidden_person_is_off_the_boards_until_they_are_shown_again(club, beats):
    await beats(club.ann, club.bob)
    before = await board(club)
    await moderate(club, club.ann, "hide")
    assert "ann" in before and "ann" not in await board(club) + await board(club, "rating")
    assert f"<@{club.ann.id}>" in privately(await club.slash(club.mod, "moderate"))
    await moderate(club, club.ann, "show")
    assert await board(club) == before


async def test_a_ban_unseats_someone_and_outlasts_a_restart_and_being_forgotten(club):
    game = await club.game(club.ann, club.bob, club.cat)
    await moderate(club, club.cat, "bar")
    assert "cat (removed)" in text(game)
    await club.press(club.cat, (await club.slash(club.cat, "forget-me")).response, "forget", "yes")
    await club.restart()
    lobby = await club.lobby(club.dan)
    for command in ("play", "start", "challenge", "daily", "tournament"):
        assert "banned you" in privately(await club.slash(club.cat, command))
    assert "banned you" in privately(await club.press(club.cat, lobby, "join"))
    assert "can't play" in privately(await club.slash(club.mod, "challenge", opponent=club.cat))
    assert club.cat.id.to_bytes(8, "big") not in b"".join(club.sql("SELECT mark FROM bars")[0])
    await moderate(club, club.cat, "unbar")
    assert "You're in!" in privately(await club.press(club.cat, lobby, "join"))


async def test_a_ban_holds_on_its_own_server_alone(club):
    other = club.env.create_guild("other")
    there, far = other.add_member(club.cat.user), other.create_text_channel("far")
    await moderate(club, club.cat, "bar")
    assert "who's in" in text((await club.slash(there, "start", far)).response)


async def test_a_moderator_lists_the_servers_tables_and_ends_one_from_another_channel(club):
    den = club.guild.create_text_channel("den")
    table = await club.game(club.ann, club.bob, channel=den)
    await club.lobby(club.cat)
    panel = (await club.slash(club.mod, "moderate")).response
    assert f"/{club.guild.id}/{den.id}/{table.id})" in text(panel) and "cat" in text(panel)
    await club.mod.select(panel, ["table.1"], custom_id="c8:moderate:0:0:.")
    assert club.endings() == [None, None] and "Cancel" in labels(panel)
    await club.press(club.mod, panel, "end")
    assert club.endings() == ["moderator", None]


async def test_someone_who_leaves_the_server_loses_their_seat_when_the_table_waits(club):
    table = await club.game(club.ann, club.bob, club.cat)
    club.guild.remove_member(club.cat)
    await club.wait(31)
    assert "cat (left)" in text(table) and club.endings() == [None]
    assert not club.env.bot.intents.members


async def test_someone_who_leaves_the_server_is_off_the_boards_until_they_return(club, beats):
    await beats(club.ann, club.bob)
    before = await board(club)
    club.guild.remove_member(club.ann)
    await club.wait(60)
    assert "ann" not in await board(club)
    club.guild.add_member(club.ann.user)
    await club.wait(60)
    assert await board(club) == before


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["declined", "ignored"])
async def test_a_challenge_that_led_to_no_game_cannot_be_repeated_at_once(club, answer):
    async def challenge():
        return await club.slash(club.ann, "challenge", opponent=club.bob)

    for minutes in (10, 20):
        ping = (await challenge()).response
        await (club.press(club.bob, ping, "decline") if answer == "declined" else club.wait(300))
        await club.restart()
        await club.wait(minutes * 60 - 5)
        assert "can ask again" in privately(await challenge())
        await club.wait(6)
    assert len(club.sql("SELECT * FROM tables")) == 2
    assert not (await club.slash(club.ann, "challenge", opponent=club.cat)).response.ephemeral


async def test_withdrawing_or_changing_channel_is_no_way_to_ping_someone_ten_times(club):
    den = club.guild.create_text_channel("den")
    for _ in range(10):
        for channel in (None, den):
            await club.slash(club.ann, "challenge", channel, opponent=club.bob)
        if None in club.endings():
            await club.leave(club.ann)
    assert len(club.sql("SELECT * FROM tables")) == 2


async def test_a_game_that_was_played_clears_the_count_of_challenges(club):
    for verb in ("decline", "accept", "decline"):
        ping = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
        await club.press(club.bob, ping, verb)
        if verb == "accept":
            await club.leave(club.bob)
        await club.wait(601)
    assert not (await club.slash(club.ann, "challenge", opponent=club.bob)).response.ephemeral


async def test_a_moderator_who_unseats_themselves_has_resigned(club):
    await club.slash(club.mod, "challenge")
    await moderate(club, club.mod, "unseat")
    assert club.verdicts() == {"mod": "loss"}


async def test_removing_the_leader_and_then_leaving_is_no_forfeit_and_no_loss_for_them(club):
    table = await club.game(club.ann, club.bob, club.cat, rules="casual")
    await club.rig(position("7H", ["7S 3C", "9C 4D", "7D"], stock="2H", turns=20, scoring="none"))
    for who in (club.ann, club.bob):
        await remove(club, who, table, club.cat)
    await club.leave(club.bob)
    assert club.endings() == [None]
    await club.move(club.ann)
    assert club.endings() == ["played_out"]  # by the house, at a seat that can't win
    assert club.verdicts() == {"ann": "win", "bob": "loss", "cat": "void"}


async def test_people_who_sit_in_cannot_vote_out_the_one_whose_game_it_is(club):
    table = await club.game(club.ann, club.dan, houses=2)
    for seat, who in enumerate((club.bob, club.cat), 2):
        await club.press_anyway(who, table, f"c8:sit:1:0:{seat}")
    assert "who were dealt in" in privately(await remove(club, club.bob, table, club.ann))


async def test_someone_who_was_removed_and_then_forgotten_leaves_the_rematch_open(club):
    table = await club.game(club.ann, club.bob, club.cat, houses=1)
    await remove(club, club.mod, table, club.cat)
    await club.end_as_moderator()
    await club.press(club.cat, (await club.slash(club.cat, "forget-me")).response, "forget", "yes")
    await club.restart()
    again = (await club.press(club.ann, table, "rematch")).response
    await club.press(club.bob, again, "join")
    assert cards_in((await club.press(club.dan, again, "sit", "")).response)
    assert "dan (sitting in)" in text(again) + alt_text(again)


async def test_nobody_is_removed_from_their_daily(club):
    await club.slash(club.ann, "daily")
    await club.press_anyway(club.mod, await club.lobby(club.bob), f"c8:remove:1:0:{club.ann.id}")
    assert club.endings() == [None, None]


async def test_a_ban_asks_first_when_it_would_take_a_seat(club):
    table = await club.game(club.ann, club.bob, club.cat)
    panel = (await club.slash(club.mod, "moderate", player=club.cat)).response
    await club.press(club.mod, panel, "moderate", f"bar.{club.cat.id}")
    assert "ann's game (Standard)" in text(panel) and "(removed)" not in text(table)
    assert not club.sql("SELECT * FROM bars")


async def test_someone_who_is_banned_cannot_go_on_with_their_daily(club):
    hand = (await club.slash(club.ann, "daily")).response
    await moderate(club, club.ann, "bar")
    steps = club.steps()
    assert "banned you" in privately(await club.click(club.ann, hand, moves(hand)[0]))
    assert "banned you" in privately(await club.slash(club.ann, "daily")) and club.steps() == steps
