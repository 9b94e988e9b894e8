"""An evening on the real `crazy-eights run` process, with long rate limits and an outage."""

import re
from collections import Counter

import pytest

from tests.club import EMOJIS, buttons, moves, text
from tests.game_night import Night
from tests.gateway import FIXED_LUCK, NO_PAUSES, hosted_club
from tests.tournament_audit import check_tournaments
from tests.wire import Limits, until


async def play(club, hands, is_done):
    """Each presses a move that their hand offers."""
    while not is_done():
        await until(lambda: is_done() or any(map(moves, hands.values())))
        for who, hand in hands.items():
            if offered := buttons(hand, "play", "suit") or moves(hand):
                await club.click(who, hand, club.chance.choice(offered))


async def a_game_of_three_through_an_outage(club):
    people = club.ann, club.bob, club.cat
    table = await club.game(*people, rules="casual")
    await until(lambda: all(map(club.hand, people)))
    hands = {who: club.hand(who) for who in people}
    await play(club, hands, lambda: club.steps() >= 3)

    await club.server.drop(503, "close")
    await until(lambda: club.server.connected)
    assert club.endings() == [None]
    for who, hand in hands.items():
        await club.press(who, hand, "refresh")
    await play(club, hands, lambda: buttons(table, "rematch") and table.attachments)

    verdicts = club.verdicts()
    [winner] = [name for name, verdict in verdicts.items() if verdict == "win"]
    assert Counter(verdicts.values()) == {"win": 1, "loss": 2}
    assert winner in text(table).strip().splitlines()[0]
    assert [one.id for one in club.tables()] == [table.id]  # no limit made it post a new one


async def a_challenge_to_the_house(club):
    table = (await club.slash(club.dan, "challenge", rules="casual")).response
    await until(lambda: club.hand(club.dan))
    await play(club, {club.dan: club.hand(club.dan)}, lambda: buttons(table, "rematch"))
    assert club.endings() == ["played_out"] * 2 and club.verdicts()["dan"] in ("win", "loss")


async def a_tournament_with_threads(club):
    night = Night(club, 8)
    await night.begin(rules="casual", rounds=1, table_size=4, threads=True)
    for number in (1, 2):  # the round, and the final
        await until(lambda n=number: night.stage == ("round", n) and night.seatings(n))
        seated = set().union(*night.seatings(number)) if number == 2 else None
        people = [who for who in night.people if seated is None or who.name in seated]
        await until(lambda n=number, all_=people: all(len(night.pings(x)) == n for x in all_))
        await play(club, await night.hands(people), lambda n=number: night.stage != ("round", n))

    check_tournaments(club.sql, {})
    rooms = club.sql("SELECT channel_id FROM tables WHERE tournament_id NOT NULL")
    assert len(rooms) == 3 and {one for (one,) in rooms} <= {one.id for one in club.threads()}
    [(champion,)] = club.sql(
        "SELECT players.name FROM tournaments JOIN players ON key = champion_key"
    )
    assert club.verdicts()[champion] == "win"
    await until(lambda: any(buttons(x, "again") and champion in text(x) for x in club.public()))


async def the_leaderboard(club):
    wins = club.sql(
        """SELECT name, SUM(verdict = 'win') FROM result_seats JOIN players ON key = player_key
           WHERE name != 'dan' GROUP BY name"""
    )
    assert len(wins) == 11 and sum(won for _, won in wins) == 4
    board = text((await club.slash(club.mod, "leaderboard", board="wins")).response)
    shown = [(name, won) for name, won in wins if won or name in board]
    assert len(shown) == 10 and "dan" not in board  # a page
    for name, won in shown:
        assert re.search(rf"\b{name}\b.*\b{won} win", board), board
    assert "dan" in text((await club.slash(club.mod, "leaderboard", board="house")).response)


@pytest.mark.slow
async def test_a_game_a_challenge_a_tournament_and_the_leaderboard(tmp_path):
    async with hosted_club(tmp_path) as club:
        club.prelude += NO_PAUSES + FIXED_LUCK
        # On a busy machine, a round must still get its threads.
        club.prelude += (
            "import cogs.threads.threads as threads, engine.tournament.rounds as rounds;"
            "threads.ROUND_PATIENCE_SECONDS, rounds.BREAK_SECONDS = 30, 0.1"
        )
        club.upload_the_emojis(EMOJIS - 5)
        club.server.limits = Limits(usual=(1000, 300))
        await club.start()
        await until(lambda: len(club.env.backend.application_emojis) == EMOJIS)

        await a_game_of_three_through_an_outage(club)
        await a_challenge_to_the_house(club)
        await a_tournament_with_threads(club)
        await the_leaderboard(club)
        assert await club.stop() == 0

    assert club.endings() == ["played_out"] * 5 and club.server.sessions == 2
    assert all(one.responded for one in club.env.backend.interactions.values())
    assert club.server.limits.refused == 0
    assert "ERROR" not in club.log and "Traceback" not in club.log, club.log
