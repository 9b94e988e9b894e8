"""Rate limits, retries and slow answers, through discord.py's real HTTP client."""

import asyncio
import logging
from types import SimpleNamespace

import pytest

from cogs.common.public_message import PublicMessages
from tests.club import buttons, moves, text
from tests.leaks import presses
from tests.wire import Limits, Mischief, until, wired_club


@pytest.fixture
async def club(settings, fixed_luck, monkeypatch, caplog):
    async with wired_club(settings, monkeypatch) as club:
        yield club
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def step_of(message):
    return max(press.step for press in presses(message))


async def deal(club, host, guest, channel=None):
    table = await club.game(
        host, guest, channel=channel, target="1000", rules="penalty"
    )  # in which no move is made unasked
    await until(lambda: "'s turn" in text(table) and table.attachments)
    return table


async def make_moves(club, count, *people, channel=None):
    """Each press is answered before the next is made."""

    def mover():
        return next((who for who in people if moves(club.hand(who, channel))), None)

    for _ in range(count):
        await until(mover)
        await club.move(mover(), channel)


@pytest.mark.slow
async def test_a_rate_limited_edit_is_waited_out(club, way):
    table = await deal(club, club.ann, club.bob)
    limit = Mischief("PATCH", club.only_way_to(table, way), times=2, status=429, retry_after=0.2)
    club.server.mischief.append(limit)
    await make_moves(club, 1, club.ann, club.bob)
    await until(lambda: step_of(table) == 1)
    assert limit.times == 0


async def test_a_long_rate_limit_on_edits_gets_a_new_message(club):
    table = await deal(club, club.ann, club.bob)
    edits = club.only_way_to(table, "channel")
    club.server.mischief.append(Mischief("PATCH", edits, status=429, retry_after=600))
    await make_moves(club, 1, club.ann, club.bob)
    await until(lambda: [one.id != table.id for one in club.tables()] == [True])
    assert step_of(club.table()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("trouble", [{"status": 502}, {"status": 503}, {"hang_up": True}])
async def test_an_edit_is_retried_with_its_picture_after_an_outage(club, monkeypatch, way, trouble):
    monkeypatch.setattr("cogs.common.delivery.live_message.RETRY_SECONDS", (0.05,))
    table = await deal(club, club.ann, club.bob)
    outage = Mischief("PATCH", club.only_way_to(table, way), **trouble)
    club.server.mischief.append(outage)
    await make_moves(club, 1, club.ann, club.bob)
    await until(lambda: step_of(table) == 1)
    assert outage.times == 0 and table._message.attachments[0]["size"] > 1000


@pytest.mark.slow
async def test_an_answer_is_retried_after_a_server_error_and_the_move_is_made_once(club):
    await deal(club, club.ann, club.bob)
    outage = Mischief("POST", "/interactions/*", status=500)
    club.server.mischief.append(outage)
    await make_moves(club, 1, club.ann, club.bob)
    assert outage.times == 0 and club.steps() == 1


async def test_a_stalled_edit_holds_up_no_press_and_no_other_table(club, way):
    den = club.guild.create_text_channel("den")
    slow, other = await deal(club, club.ann, club.bob), await deal(club, club.cat, club.dan, den)
    edits = club.only_way_to(slow, way)
    club.only_way_to(other, way)
    stalled = Mischief("PATCH", edits, stall=asyncio.Event())
    club.server.mischief.append(stalled)
    before = club.server.count("PATCH", edits)

    await make_moves(club, 6, club.ann, club.bob)
    await make_moves(club, 1, club.cat, club.dan, channel=den)
    await until(lambda: step_of(other) == 1)
    assert step_of(slow) == 0

    stalled.stall.set()
    await until(lambda: step_of(slow) == club.steps() - 1)
    assert club.server.count("PATCH", edits) - before == 2  # the burst cost one more edit


async def test_a_slow_edit_that_lands_after_a_newer_answer_is_put_right(club):
    await deal(club, club.ann, club.bob)
    await until(lambda: club.on_turn(club.ann, club.bob))
    first = club.on_turn(club.ann, club.bob)
    second = club.bob if first is club.ann else club.ann
    hand = club.edits_of(club.hand(second), "token")
    stalled = Mischief("PATCH", hand, stall=asyncio.Event())
    club.server.mischief.append(stalled)
    await club.play(first)
    await until(lambda: stalled.times == 0)
    await club.press(second, club.hand(second), "refresh")
    await club.move(second)
    edits = len(club.requests_since(0, "PATCH", hand))

    stalled.stall.set()

    await until(lambda: len(club.requests_since(0, "PATCH", hand)) > edits)
    await until(lambda: step_of(club.hand(second)) == club.steps() == step_of(club.hand(first)))


@pytest.mark.slow
async def test_with_limits_on_no_request_is_refused_and_every_table_catches_up(club):
    """Sixty channels move at once, and one of them has three tables."""
    channels = [club.guild.create_text_channel(f"room-{number}") for number in range(60)]
    seats = [
        (club.member(f"p{n}"), channel) for n, channel in enumerate(channels + channels[:1] * 2)
    ]
    tables = [(await club.slash(who, "challenge", where)).response for who, where in seats]

    def current():
        steps = dict(club.sql("SELECT table_id, COUNT(*) FROM moves GROUP BY 1"))
        return all(step_of(one) == steps.get(presses(one)[0].id, 0) for one in tables)

    await until(current)
    await asyncio.sleep(1)
    for table in tables:
        club.revoke_tokens(table)
    club.server.limits = limits = Limits()
    await asyncio.gather(*(make_moves(club, 3, who, channel=where) for who, where in seats))
    await until(current)
    assert limits.refused == 0 and limits.busiest_second <= 50
    assert club.server.count("PATCH", "/channels/*") >= len(seats)
    assert club.steps() >= 3 * len(seats)


async def test_a_press_on_a_hand_that_is_being_removed_leaves_the_player_one(club):
    table = await deal(club, club.ann, club.bob)
    await until(lambda: club.requests_since(0, "DELETE", "/webhooks/"))  # the host's seat
    old, removal = club.hand(club.ann), Mischief("DELETE", "/webhooks/*", stall=asyncio.Event())
    club.server.mischief.append(removal)
    await club.press(club.ann, table, "hand")
    await until(lambda: not removal.times)
    await club.press(club.ann, old, "refresh")
    removal.stall.set()
    await until(lambda: len(club.requests_since(0, "DELETE", "/webhooks/")) == 3)
    assert club.hand(club.ann)


def stall_the_uploads(club, monkeypatch):
    """Each waits for `done`, as on a slow line."""
    uploads, handle = SimpleNamespace(begun=0, done=asyncio.Event()), club.server.handle

    async def slowly(request, path):
        if request.content_type.startswith("multipart/"):
            uploads.begun += 1
            await uploads.done.wait()
        return await handle(request, path)

    monkeypatch.setattr(club.server, "handle", slowly)
    club.server.mischief.append(Mischief("", "", stall=uploads.done))  # so that teardown ends them
    return uploads


async def test_the_first_hand_and_each_answer_arrive_while_the_tables_picture_is_uploading(
    club, monkeypatch
):
    # She leads. An edit before her first press would share the table's token, and could wait.
    monkeypatch.setattr("engine.shuffle.first_dealer", lambda seed, seats: 1)
    uploads = stall_the_uploads(club, monkeypatch)
    table = (await club.slash(club.ann, "challenge", rules="classic")).response
    await until(lambda: uploads.begun)
    assert moves(club.hand(club.ann)) and club.steps() == 0
    await club.press(club.ann, club.hand(club.ann), "refresh")
    await make_moves(club, 3, club.ann)  # each but the first waits for an edit after the bot's move
    assert uploads.begun == 1 and not table.attachments

    uploads.done.set()
    await until(lambda: table.attachments and step_of(table) == club.steps())


async def test_a_press_that_renews_the_token_gets_its_hand_while_a_picture_is_uploading(
    club, monkeypatch
):
    table = await deal(club, club.ann, club.bob)
    uploads = stall_the_uploads(club, monkeypatch)
    await make_moves(club, 1, club.ann, club.bob)
    await until(lambda: uploads.begun)
    monkeypatch.setattr("cogs.common.public_message.RENEW_TOKEN_SECONDS", 0)
    answer = club.send_press(club.bob, table, buttons(table, "hand")[0])
    await until(lambda: answer.followups)
    assert answer.deferred and step_of(answer.followups[0]) == club.steps() > step_of(table)


async def test_a_hand_that_shares_the_tables_token_goes_before_the_next_picture(club, monkeypatch):
    """discord.py sends one request at a time by a token, so it does wait for one that has begun."""
    people = [club.ann, club.bob, club.cat]
    table = await club.game(*people, rules="penalty")
    await until(lambda: table.attachments and all(map(club.hand, people)))
    last = people.pop(people.index(club.on_turn(*people)) - 1)
    monkeypatch.setattr("cogs.common.public_message.RENEW_TOKEN_SECONDS", 0)
    [message] = club.env.bot.shared(PublicMessages).in_channel(club.channel.id)
    club.send_press(last, table, buttons(table, "hand")[0])
    await until(lambda: message.token.interaction.user.id == last.id)
    edits = club.edits_of(table, "token")
    first, second = (Mischief("PATCH", edits, stall=asyncio.Event()) for _ in range(2))
    club.server.mischief.append(first)
    await make_moves(club, 1, *people)
    await until(lambda: not first.times)
    await make_moves(club, 1, *people)

    club.server.mischief.insert(0, second)
    first.stall.set()
    await until(lambda: not second.times)
    assert step_of(club.hand(last)) == club.steps() > step_of(table)
