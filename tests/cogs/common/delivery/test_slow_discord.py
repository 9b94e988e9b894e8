"""Slow requests, refused pictures, and the limits on emojis, old messages and each person."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

from cogs.common import cooldowns
from cogs.common.ui.faces import EMOJI_NAMES
from tests.club import EMOJIS, RATES, alt_text, buttons, cards_in, moves, privately, text

HEARTS = ["2H 3H 4H 5H 6H 2S 3S", "9H 10H JH QH KH 2C 3C"]


@pytest.fixture
async def delay(club, monkeypatch):
    """Makes a method take `seconds(options)` of simulated time."""

    def patch(owner, name, seconds):
        quick = getattr(owner, name)

        async def slow(*args, **options):
            await club.env.external_wait(asyncio.sleep(seconds(options)), reason="a delay")
            return await quick(*args, **options)

        monkeypatch.setattr(owner, name, slow)

    yield patch
    monkeypatch.undo()  # or the bot would wait for simulated time as it stops
    await club.wait(5)  # for a request that is on its way


@pytest.fixture
def slowly(club, delay, monkeypatch):
    """From now on each request takes 2 s, or 5 s with a file, and people wait for what comes."""

    def patient(act):
        async def act_and_wait(*args, **options):
            result = await act(*args, **options)
            await club.wait(3)
            assert result.acknowledged
            await club.wait(17)
            return result

        return act_and_wait

    def slow_down():
        for transport in (FakeHTTPClient, FakeWebhookAdapter):
            delay(transport, "request", lambda options: 5 if options.get("files") else 2)
        for name in ("slash", "click"):
            monkeypatch.setattr(club, name, patient(getattr(club, name)))

    return slow_down


async def test_a_table_that_is_first_shown_without_its_picture_gets_it_before_any_move(club):
    await club.restart(house_pause_seconds=600)
    table = (await club.slash(club.ann, "challenge")).response
    await club.wait(5)
    assert table.attachments and not club.movers()


@pytest.mark.slow
async def test_no_command_or_press_fails_when_requests_take_2_s_and_uploads_5(club, slowly, caplog):
    ann, bob = club.ann, club.bob
    slowly()
    table = await club.game(ann, bob, rules="casual")
    assert table.attachments
    await club.play(ann, bob)
    assert "wins!" in text(table)
    assert (await club.press(ann, await club.details(ann, table), "record")).response.attachments
    assert "real choice" in privately(await club.press(ann, table, "review"))
    assert (await club.slash(ann, "stats")).response.attachments
    challenge = (await club.slash(ann, "challenge", opponent=bob)).response
    await club.press(bob, challenge, "accept")
    house_game = (await club.slash(club.cat, "challenge")).response
    assert challenge.attachments and house_game.attachments and moves(club.hand(club.cat))
    for name in (
        "leaderboard",
        "help",
        "settings",
        "forget-me",
        "daily",
        "hand",
        "moderate",
        "leave",
    ):
        assert text((await club.slash(club.mod, name)).response).strip()
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


async def test_a_command_that_must_ask_discord_first_is_deferred_and_its_table_is_public(
    club, slowly
):
    place = club.thread(private=True, members=[club.ann, club.env.backend.bot_user])
    slowly()
    result = await club.slash(club.ann, "challenge", place)
    assert result.response.ephemeral and club.table(place).attachments
    assert moves(club.hand(club.ann, place))


async def test_slow_work_is_deferred_and_each_answer_still_goes_where_it_belongs(
    club, two_at_a_table, slowly, delay
):
    table = await two_at_a_table("7H", HEARTS, pace="relaxed")
    hand = club.hand(club.ann)
    slowly()
    for name in ("read", "write"):
        delay(club.env.bot.store.database, name, lambda options: 1.5)
    assert (await club.move(club.ann)).deferred and cards_in(hand) == 6
    assert "**bob**'s turn" in text(table)
    again = (await club.slash(club.bob, "hand")).response
    assert again.ephemeral and moves(again)
    await club.move(club.bob)
    assert cards_in(again) == 6

    lobby = (await club.slash(club.cat, "start")).followups[0]
    await club.press(club.dan, lobby, "join")
    assert not lobby.ephemeral and "👤 dan" in text(lobby) and club.hand(club.dan).ephemeral


@pytest.mark.slow
@pytest.mark.parametrize(("status", "code"), [(403, 400001), (400, 20009), (413, 40005)])
async def test_a_table_whose_picture_is_refused_goes_without_it(
    club, two_at_a_table, way, status, code
):
    table = await two_at_a_table("7H", HEARTS, pace="relaxed")
    club.env.inject_error("PATCH", club.only_way_to(table, way), status=status, code=code)
    await club.move(club.ann)
    assert "**bob**'s turn" in text(table) and not table.attachments
    await club.move(club.bob)
    assert not table.attachments
    await club.wait(301)
    await club.move(club.ann)
    assert table.attachments


@pytest.mark.slow
async def test_stats_and_record_say_what_they_can_when_their_file_is_refused(club):
    table = await club.game(club.ann, club.bob, rules="casual")
    await club.play(club.ann, club.bob)
    details = await club.details(club.ann, table)
    club.env.inject_error("PATCH", "/webhooks/*", status=403, code=400001, times=2)
    stats = await club.slash(club.ann, "stats")
    assert "Rating" in text(stats.response) and not stats.response.attachments + stats.followups
    assert "didn't take the file" in privately(await club.press(club.ann, details, "record"))


async def test_the_emojis_all_arrive_under_a_limit_of_four_every_ten_minutes(club, monkeypatch):
    emojis, asked = club.env.backend.application_emojis, []
    create = discord.Client.create_application_emoji

    async def limited(client, **emoji):
        asked.append(club.env.now().timestamp())
        if len(asked) % 5 == 0:
            raise discord.RateLimited(600)
        return await create(client, **emoji)

    monkeypatch.setattr(discord.Client, "create_application_emoji", limited)
    emojis.clear()
    await club.restart()
    assert len(emojis) == 4
    await club.wait(14 * 600 + 1)
    assert len(emojis) >= len(EMOJI_NAMES) and asked[5] - asked[4] == pytest.approx(600)
    await club.slash(club.ann, "challenge")
    assert "The top card" in alt_text(club.hand(club.ann))
    await club.wait(7 * 600)
    assert len(emojis) == EMOJIS


async def test_the_emojis_arrive_after_a_long_run_of_failures(club):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "/applications/*/emojis", status=500, times=8)
    await club.restart()
    await club.wait(8 * 3600)
    assert len(club.env.backend.application_emojis) == EMOJIS


@pytest.mark.slow
@pytest.mark.parametrize("solo", [False, True])
async def test_a_long_games_table_is_posted_anew_before_it_is_an_hour_old(club, solo):
    people = [club.ann] if solo else [club.ann, club.bob]
    await club.game(*people, houses=int(solo), target=1000)
    ids = set()
    for _ in range(90):
        await club.wait(44)
        await club.move(club.on_turn(*people))
        [table] = club.tables()
        ids.add(table.id)
        assert (club.env.now() - discord.utils.snowflake_time(table.id)).total_seconds() < 3600
    assert len(ids) == 2 and table.flags.silent


async def test_an_idle_old_table_is_only_edited(club, two_at_a_table):
    table = await two_at_a_table("7H", HEARTS, pace="relaxed")
    await club.wait(2 * 3600)
    await club.move(club.ann)
    assert club.table().id == table.id and "**bob**'s turn" in text(table)


@pytest.fixture
def real_rates(club):
    cooldowns.LIMITS.update(RATES)  # the club's own patch puts them back


@pytest.mark.parametrize("command", ["stats", "leaderboard"])
async def test_a_burst_of_posts_is_cut_off_for_that_person_until_its_minute_is_up(
    club, real_rates, command
):
    answers = [await club.slash(club.ann, command) for _ in range(20)]
    assert len(club.public()) == 12
    assert "Try again in 60 seconds" in privately(answers[-1])
    assert not (await club.slash(club.bob, command)).response.ephemeral
    assert not (await club.slash(club.ann, "start")).response.ephemeral
    await club.wait(60)
    assert not (await club.slash(club.ann, command)).response.ephemeral


@pytest.mark.slow
@pytest.mark.parametrize(("verb", "let_through"), [("record", 15), ("hint", 15), ("help", 50)])
async def test_a_burst_of_presses_is_refused_without_touching_the_database(
    club, real_rates, verb, let_through
):
    table = (await club.slash(club.ann, "challenge", rules="casual")).response
    await club.wait(10)
    answers = [club.send_press(club.ann, table, f"c8:{verb}:1:0") for _ in range(200)]
    await club.env.settle()
    refused = [one for one in answers if one.response and "a lot at once" in text(one.response)]
    assert len(refused) == 200 - let_through
    with closing(sqlite3.connect(club.settings.database_path)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        assert "a lot at once" in privately(
            await club.press_anyway(club.ann, table, f"c8:{verb}:1:0")
        )


@pytest.mark.slow
async def test_a_game_may_be_played_at_any_speed(club, real_rates):
    await club.slash(club.ann, "challenge", target=200)
    for _ in range(75):  # some presses only choose a suit
        await club.move(club.ann)
    assert club.movers().count("person") > 60 and buttons(club.hand(club.ann), "refresh")


@pytest.mark.slow
async def test_a_long_games_hands_are_sent_anew_before_they_are_an_hour_old(club):
    people, ids = [club.ann, club.bob], set()
    table = await club.game(*people, target=1000)
    for _ in range(90):
        await club.wait(44)
        await club.move(club.on_turn(*people))
        hands = [one for one in club.messages() if one.is_ephemeral]
        assert len(hands) == 2 and all(map(club.hand, people))
        for hand in hands:
            ids.add(hand.id)
            assert (club.env.now() - discord.utils.snowflake_time(hand.id)).total_seconds() < 3600
    # Each was renewed once, and came down once more when the table was renewed beneath it.
    assert len(ids) == 6 and club.table().id != table.id


async def test_a_long_game_in_a_direct_message_is_renewed_and_stays_one_message(club):
    eve = club.ann.user
    first = (await eve.slash("eights challenge", target=1000)).response
    for _ in range(6):
        await club.wait(600)
        [hand] = club.public(eve.dm_channel)
        await club.press(eve, hand, "refresh")
    [hand] = club.public(eve.dm_channel)
    assert hand.id != first.id and moves(hand)


async def test_an_idle_old_hand_is_only_edited(club, two_at_a_table):
    await two_at_a_table("7H", HEARTS, pace="relaxed")
    hand = club.hand(club.ann)
    await club.wait(2 * 3600)
    await club.move(club.ann)
    assert club.hand(club.ann).id == hand.id and club.steps() == 1
