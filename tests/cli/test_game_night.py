"""The real `crazy-eights run` process, with Discord's API and gateway on loopback."""

import pytest

from cogs.common.ui.faces import EMOJI_NAMES
from tests.club import buttons, moves, text
from tests.gateway import FIXED_LUCK, hosted_club
from tests.wire import Limits, until

pytestmark = pytest.mark.slow

# So that the deal pings even those who have just pressed Join.
NOBODY_IS_WATCHING = "from cogs.play import hand_message; hand_message.WATCHING_SECONDS = 0"


async def play(club, people, until_moves=None):
    def is_over():
        return all(buttons(club.hand(who), "rematch") for who in people)

    while not is_over() and club.steps() != until_moves:
        await until(lambda: is_over() or club.on_turn(*people))
        if who := club.on_turn(*people):
            await club.move(who)


async def test_a_game_night_with_the_invites_permissions_latency_and_rate_limits(tmp_path):
    async with hosted_club(tmp_path) as club:
        people = ann, bob, _ = club.ann, club.bob, club.cat
        club.upload_the_emojis(len(EMOJI_NAMES))
        club.prelude, club.server.limits = FIXED_LUCK + NOBODY_IS_WATCHING, Limits()
        club.server.latency, club.server.upload_latency = 0.1, 0.4
        await club.start()

        table = await club.game(*people, rules="casual")
        await until(lambda: table.attachments and club.pings(bob))
        await play(club, people, until_moves=6)
        assert club.endings() == [None] and await club.stop() == 0
        await club.start()
        for who in people:
            await club.press(who, club.hand(who), "refresh")
        await play(club, people)
        await until(lambda: "wins!" in text(table) and table.attachments)
        [winner] = [name for name, verdict in club.verdicts().items() if verdict == "win"]
        assert f"{winner} wins!" in text(table)

        duel = (await club.slash(ann, "challenge", level="expert", rules="quick")).response
        await until(lambda: buttons(club.hand(ann), "refresh"))
        await play(club, [ann])
        await until(lambda: buttons(duel, "rematch"))

        board = text((await club.slash(club.dan, "leaderboard")).response)
        assert f"{winner} · **1 win**" in board and all(who.name in board for who in people)
        assert "ann" in text((await club.slash(club.dan, "leaderboard", board="house")).response)
        assert await club.stop() == 0
    assert club.server.limits.refused == 0
    assert "WARNING" not in club.log and "ERROR" not in club.log, club.log


async def test_a_turn_runs_out_only_once_the_gateway_answers_again(tmp_path):
    async with hosted_club(tmp_path) as club:
        club.prelude = (
            "import cogs.outages.gateway_probe as probe, engine.table.config, services.timers;"
            "engine.table.config.TURN_SECONDS['fast'] = 1;"
            "probe.PATIENCE_SECONDS = services.timers.RETRY_SECONDS = 0.5; probe.SHARED_SECONDS = 0"
        )
        club.server.mute = True
        await club.start()
        await club.game(club.ann, club.bob, pace="fast")
        await until(lambda: club.server.member_requests >= 3)
        assert club.steps() == 0
        club.server.mute = False
        await until(club.steps)
        assert club.sql("SELECT alive_at > 0 FROM uptime") == [(1,)]


async def test_with_the_hosts_clock_a_day_ahead_the_bot_goes_by_discords(tmp_path):
    async with hosted_club(tmp_path) as club:
        await club.start()
        await club.slash(club.ann, "daily")
        await club.stop()
        club.prelude = (
            "import datetime, discord.utils as utils; true_time = utils.utcnow;"
            "utils.utcnow = lambda: true_time() + datetime.timedelta(days=1)"
        )
        await club.start()
        hand = (await club.slash(club.ann, "daily")).response
        await until(lambda: moves(hand))
        await club.move(club.ann)
        await until(lambda: moves(hand))
        await club.stop()
        assert club.endings() == [None]
    assert "clock is off by +864" in club.log
