import discord
import pytest
from simcord.builders import UserHandle

from cogs.common.ui.presets import preset_summary
from engine.rules import PRESETS
from tests.club import buttons, cards_in, labels, moves, privately, text
from tests.cogs.lobby.support import seated


async def test_start_opens_a_public_lobby_with_the_caller_seated(club):
    table = await club.lobby(club.ann)
    assert not table.ephemeral
    assert labels(table) == ["Join", "Start", "Help", "Options"]
    assert {"Leave", "Add bot"} <= set(labels(club.hand(club.ann)))
    assert "ann · host" in text(table) and "Standard: first to 100" in text(table)


async def test_the_picker_describes_every_preset_in_a_line(club):
    choices = await club.ann.autocomplete(club.channel, "eights start", "rules", "")
    assert {choice["value"]: choice["name"].partition(": ")[2] for choice in choices} == {
        name: preset_summary(name) for name in PRESETS
    }


async def test_the_bot_asks_for_no_privileged_intent(club):
    assert club.env.bot.intents == discord.Intents(guilds=True, guild_messages=True)


async def test_the_answer_to_join_becomes_the_hand_at_the_deal(club):
    table = await club.lobby(club.ann)
    seat = (await club.press(club.bob, table, "join")).response
    assert seat.ephemeral and "Your cards will show up here" in text(seat)
    await club.press(club.ann, table, "start")
    assert cards_in(seat) == 7


async def test_joining_twice_takes_one_seat(club):
    table = await club.lobby(club.ann, club.bob, club.bob, club.ann)
    assert seated(table) == ["ann", "bob"]


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "most"), [("standard", 10), ("duel", 2)])
async def test_one_person_too_many_is_told(club, preset, most):
    table = await club.lobby(club.ann, houses=most - 1, rules=preset)
    assert f"up to {most} players" in privately(await club.press(club.bob, table, "join"))
    added = await club.press(club.ann, club.hand(club.ann), "house")
    assert f"up to {most} players" in privately(added)


async def test_someone_who_joins_as_start_is_pressed_is_told(club):
    table = await club.lobby(club.ann, club.bob)
    club.send_press(club.ann, table, "c8:start:1:0")
    late = club.send_press(club.cat, table, "c8:join:1:0")
    await club.env.settle()
    assert "already started" in privately(late)
    assert len(club.sql("SELECT * FROM seats")) == 2


async def test_only_the_host_adds_bots_and_starts_and_never_alone(club):
    table = await club.lobby(club.ann)
    assert "It takes two" in privately(await club.press(club.ann, table, "start"))
    await club.press(club.bob, table, "join")
    assert "Only the host" in privately(await club.press_anyway(club.bob, table, "c8:house:1:0"))
    assert "Only the host" in privately(await club.press(club.bob, table, "start"))
    assert "Press **Join**" in privately(await club.press(club.cat, table, "start"))
    assert "not at this table" in privately(
        await club.press_anyway(club.cat, table, "c8:leave:1:0")
    )


async def test_the_next_person_becomes_host_and_an_empty_lobby_closes(club):
    table = await club.lobby(club.ann, houses=1)
    await club.press(club.bob, table, "join")
    await club.press(club.ann, club.hand(club.ann), "leave")
    assert "bob · host" in text(table)
    await club.press(club.bob, club.hand(club.bob), "leave")
    assert "Table closed" in text(table) and not labels(table)


async def test_a_late_press_on_leave_does_not_forfeit_the_game(club):
    table = await club.game(club.ann, club.bob)
    assert "has started" in privately(await club.press_anyway(club.bob, table, "c8:leave:1:0"))
    assert club.endings() == [None]


async def test_a_person_has_one_seat_a_channel_even_when_two_joins_race(club):
    first, second = await club.lobby(club.ann), await club.lobby(club.bob)
    club.send_press(club.cat, first, "c8:join:1:0")
    refused = club.send_press(club.cat, second, "c8:join:2:0")
    await club.env.settle()
    assert "already have a seat" in privately(refused)
    assert "already have a seat" in privately(await club.slash(club.ann, "start"))


async def test_a_target_for_a_game_without_scores_is_refused(club):
    result = await club.slash(club.ann, "start", rules="casual", target=50)
    assert "Leave `target` empty" in privately(result)


async def test_a_challenged_person_is_pinged_and_accepting_deals_to_both(club):
    table = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
    assert [message.id for message in club.pings(club.bob)] == [table.id]
    assert {"Accept", "Decline"} <= set(labels(table))
    assert "for someone else" in privately(await club.press(club.cat, table, "accept"))
    assert "Only your opponent" in privately(await club.press(club.ann, table, "accept"))

    await club.press(club.bob, table, "accept")

    assert cards_in(club.hand(club.ann)) >= 7 and cards_in(club.hand(club.bob)) >= 7
    assert club.on_turn(club.ann, club.bob)


async def test_a_declined_challenge_says_so_and_frees_the_challenger(club):
    table = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
    assert "for someone else" in privately(await club.press(club.cat, table, "decline"))
    await club.press(club.bob, table, "decline")
    assert "bob declined ann's challenge" in text(table)
    assert not (await club.lobby(club.ann)).ephemeral


async def test_a_challenge_to_oneself_or_another_bot_is_refused(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "yourself" in privately(await club.slash(club.ann, "challenge", opponent=club.ann))
    assert "bots can't" in privately(await club.slash(club.ann, "challenge", opponent=robot))
    assert not club.sql("SELECT * FROM tables")


async def test_a_challenge_to_the_bot_itself_plays_the_house(club):
    await club.slash(
        club.ann, "challenge", opponent=UserHandle(club.env, club.env.backend.bot_user)
    )
    assert moves(club.hand(club.ann))


async def test_a_second_game_against_the_house_offers_to_resume_or_resign(club):
    await club.slash(club.ann, "challenge")
    offer = (await club.slash(club.ann, "challenge", level="easy", target=50)).response
    assert offer.ephemeral and labels(offer) == ["Resume", "Resign and deal again"]
    await club.press(club.ann, offer, "hand")
    assert moves(offer) and not buttons(offer, "resign")

    offer = (await club.slash(club.ann, "challenge", level="easy", target=50)).response
    await club.press(club.ann, offer, "resign")
    assert "You resigned" in text(offer) and not labels(offer) and moves(club.hand(club.ann))

    assert club.endings() == ["resigned", None] and club.verdicts() == {"ann": "loss"}
    assert "difficulty: easy" in text(club.table()) and "first to 50" in text(club.table())
