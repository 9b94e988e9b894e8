"""Games in teams, from the deal to the leaderboards and what the result says of them."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest

from cogs.play.screens.rating_changes import rating_lines
from engine.house.simple_levels import normal
from engine.refusals import Refusal
from engine.rules import PRESETS
from engine.table import lobby, play, requests
from engine.table.config import TableConfig
from engine.table.kinds import AGAINST_THE_HOUSE, AMONG_PEOPLE, FRIENDS_AGAINST_BOTS
from engine.table.sitting_in import sit_in
from engine.table.state import TableState
from engine.table.table import Person, Seat, Table
from storage import standings
from storage.store import Store

NOW = 1_800_000_000.0
CONFIG = TableConfig("party", PRESETS["party"].rules.changed({"teams": True}))
PEOPLE = [
    Seat(Person(n, name)) for n, name in enumerate(["Ann", "Bob", "Cy", "Di", "Ed", "Flo"], 1)
]
ANN, BOB, CY, DI, *_ = PEOPLE
BOT = Seat(level="normal")


class Games:
    def __init__(self, store):
        self.store, self.ids, self.chance = store, count(1), Random(1)

    async def play(self, *seats, kind=AMONG_PEOPLE, meddle=lambda state: state):
        """`meddle` may change the table before each move."""
        table = Table(1, 1, CONFIG, seats, next(self.ids), kind=kind)
        dealt = lobby.deal(TableState(table), NOW, lambda: self.chance.randbytes(32))
        state = stored = await self.store.tables.save(None, dealt)
        while state.table.phase != "over" and (state := meddle(state)).table.phase != "over":
            mover = "person" if state.table.seats[state.game.turn].attended else "house"
            state = play.next_turn(state.with_move(normal(state.turn_view, None), mover), NOW)
        return await self.store.tables.save(stored, state)

    async def read(self, query):
        return [tuple(row) for row in await self.store.database.read(query)]

    async def derived(self):
        tables = ("standings", "ratings", "rating_changes", "rivals")
        return [await self.read(f"SELECT * FROM {table}") for table in tables]


@pytest.fixture
async def games(tmp_path):
    store = Store(tmp_path / "test.db")
    await store.open()
    yield Games(store)
    await store.close()


def changes(state):
    return {one.seat: round(one.after - one.before) for one in state.ratings}


async def test_both_partners_get_the_win_and_the_same_rating(games):
    state = await games.play(ANN, BOB, CY, DI)
    winners = state.result.winners
    assert changes(state) == {seat: 16 if seat in winners else -16 for seat in range(4)}
    assert await games.read(
        """SELECT user_id - 1 FROM standings JOIN players ON key = player_key
           WHERE period = '1:all' AND wins = 1 ORDER BY 1"""
    ) == [(seat,) for seat in winners]


async def test_people_with_bot_partners_are_rated_against_each_other(games):
    state = await games.play(ANN, BOB, BOT, BOT)
    assert sorted(changes(state).values()) == [-17, 17]


async def test_the_result_says_that_a_partners_leaving_cost_no_rating(games):
    def cy_leaves(state):
        return play.leave_if_seated(state, NOW, CY.owner_id)

    while 0 in (state := await games.play(ANN, BOB, CY, DI, meddle=cy_leaves)).result.winners:
        pass
    assert changes(state)[0] == 0 and changes(state)[2] < 0 < changes(state)[1]
    said = rating_lines(state.view(None))
    assert "Not rated for Ann. You lose no rating when your partner leaves" in said


async def test_a_game_with_a_bot_partner_against_bots_is_in_the_stats_and_on_no_board(games):
    easy, expert = Seat(level="easy"), Seat(level="expert")
    state = await games.play(ANN, easy, expert, easy, kind=AGAINST_THE_HOUSE)
    assert await games.read("SELECT period, division, games FROM standings") == [
        ("ever", "easy", 1)
    ]
    assert "count in your stats, but not on leaderboards" in rating_lines(state.view(None))


async def test_two_friends_against_two_bots_are_told_that_it_is_unranked(games):
    state = await games.play(ANN, BOT, BOB, BOT, kind=FRIENDS_AGAINST_BOTS)
    assert not any(await games.derived())
    assert "Teaming up against bots is just for fun" in rating_lines(state.view(None))


@pytest.mark.slow
async def test_over_random_games_partners_agree_and_a_recount_gives_the_same(games):
    chance, reasons = Random(2), set()

    def meddle(state):
        if chance.random() < 0.025:
            seat = chance.randrange(len(state.table.seats))
            user_id = state.table.seats[seat].owner_id
            with suppress(Refusal):
                if not user_id:
                    return sit_in(state, NOW, Person(9, "Gus"), seat)
                return chance.choice([play.leave, play.leave, requests.remove_player])(
                    state, NOW, user_id
                )
        return state

    for number in range(150):
        seats = chance.sample(PEOPLE, chance.choice([4, 4, 6]))
        seats[2:] = [BOT if chance.random() < 0.2 else seat for seat in seats[2:]]
        state = await games.play(*seats, meddle=meddle)
        results = state.result.seats
        for team in (0, 1):
            stayed = [
                one
                for one, seat in zip(results[team::2], seats[team::2], strict=True)
                if seat.person and not one.was_absent and one.verdict != "void"
            ]
            assert len({(one.place, one.verdict) for one in stayed}) <= 1
        for change in state.ratings:
            mine, gain = results[change.seat], change.after - change.before
            has_leaver = any(one.was_absent for one in results[change.seat % 2 :: 2])
            assert gain < 0 if mine.was_absent else gain >= 0 or not has_leaver
            assert gain <= 0 or mine.verdict == "win"
            assert change.rating_reason != "partner_gone" or any(
                seat.left for seat in state.table.as_dealt.seats[change.seat % 2 :: 2]
            )
            reasons.add(change.rating_reason)
        if number == 100:
            await games.store.retention.forget(BOB.owner_id, NOW)
    assert reasons >= {None, "partner_gone", "spared", "walked_out"}
    before = await games.derived()
    await standings.ask_for_recounts(games.store.database)
    await standings.recount(games.store.database)
    assert all(before) and await games.derived() == before
