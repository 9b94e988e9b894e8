"""Over random games, endings, absences and tournaments, every account of a result is the same."""

import re
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from itertools import count
from random import Random
from typing import get_args

import discord
import pytest

from cogs.common.ui.faces import TEXT_FACES
from cogs.common.ui.names import seat_names
from cogs.play.screens.picture import scene_of
from cogs.play.screens.table import table_screen
from cogs.tournaments.screens import tournament_screen
from engine.house.simple_levels import normal
from engine.moves import DRAW
from engine.refusals import Refusal
from engine.rules import PRESETS
from engine.shuffle import SEED_BYTES
from engine.table import endings, lobby, play, requests
from engine.table.config import TableConfig
from engine.table.results import VerdictReason
from engine.table.sitting_in import sit_in
from engine.table.state import TableState, same_turn
from engine.table.table import Person, Seat, Table
from engine.tournament import rounds
from engine.tournament.tournament import FINAL_TABLE, Tournament
from storage.store import Store

NOW = 1_800_000_000.0
ALL_DRAWN = {"hands": 1, "reshuffle": False, "dead_end": "drawn", "draw": "until_playable"}
GAMES = [
    ("casual", {}),
    ("quick", {"reshuffle": False}),
    ("standard", {"target": 30}),
    ("penalty", {"hands": 1}),
    ("mau_mau", {}),
    ("standard", ALL_DRAWN | {"free_draw": True}),
]


def words(screen):
    parts = screen.walk_children()
    return "\n".join(one.content for one in parts if isinstance(one, discord.ui.TextDisplay))


class World:
    """Drives the pure transitions, and stores each game as the bot would."""

    def __init__(self, store, chance):
        self.store, self.chance, self.ids = store, chance, count(1)
        self.people = [Person(number, f"p{number:02}", f"u{number}") for number in range(1, 13)]
        self.seen, self.new_seed = Counter(), partial(Random(1).randbytes, SEED_BYTES)

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.store.database.path)) as database:
            return database.execute(query, values).fetchall()

    def config(self):
        preset, options = self.chance.choice(GAMES)
        return TableConfig(preset, PRESETS[preset].rules.changed(options))

    async def casual_game(self):
        chance, config = self.chance, self.config()
        people = chance.sample(self.people[:6], chance.randint(1, 4))
        bots = [Seat(level="expert")] * chance.randint(len(people) == 1, 2)
        seats = (*map(Seat, people), *bots)
        table = Table(1, 1, config, seats, next(self.ids))
        await self.play(lobby.start(TableState(table), NOW, people[0].user_id, self.new_seed))

    async def tournament(self):
        chance, number = self.chance, next(self.ids)
        organiser, *others = chance.sample(self.people, chance.choice([3, 3, 5, 8, 9]))
        size, saved = chance.randint(2, 4), None
        event = Tournament(1, 1, organiser, self.config(), chance.randint(1, 2), size, False, 30)
        event = rounds.open_sign_up(event._replace(id=number), NOW)
        for person in others:
            event = rounds.enter(event, NOW, person)
        event, played = rounds.begin(event, NOW, organiser.user_id, moderator=False), set()
        while (event := rounds.start_next_round(event, NOW)).phase == "round":
            states = {}
            for pairing in event.this_round:
                table = rounds.table_for(event, pairing, 1, lambda *_: False)
                dealt = rounds.deal(
                    TableState(table._replace(id=next(self.ids))), NOW, 600, self.new_seed
                )
                states[pairing.number], came = await self.play(dealt)
                self.check_points(event, pairing, states[pairing.number], came, played)
            event = rounds.with_tables(event, NOW, states)
            if event.phase == "over":
                break
        saved = await self.store.tournaments.save(None, event)
        assert await self.store.tournaments.get(number) == saved
        self.check_the_title(saved, states, played)

    async def play(self, state):
        """Returns the finished table, and the people who ever came to it."""
        chance, table = self.chance, state.table
        stored = await self.store.tables.save(None, state)
        idle = {one for one in table.user_ids if chance.random() < 0.25}
        came = set() if table.tournament else set(table.user_ids)
        state, trouble = stored, chance.choice([0, 0, 0.03, 0.3])
        for user_id in set(table.user_ids) - idle:
            state, came = play.come_back(state, NOW, user_id), came | {user_id}
        while state.table.phase != "over":
            with suppress(Refusal):
                upset = chance.random() < trouble
                state = self.upset(state) if upset else self.turn(state, idle)
        before = self.boards()
        state = await self.store.tables.save(stored, state)
        assert (await self.store.tables.get(table.id)).result == state.result
        self.check(state, before, came)
        return state, came

    def turn(self, state, idle):
        table, game = state.table, state.game
        seat = table.seats[game.turn]
        if table.unattended and not table.tournament:
            return endings.expire(state, NOW)
        if seat.attended and seat.owner_id not in idle:
            only_draws = table.rules.dead_end == "drawn" and game.choices.draw
            move = DRAW if only_draws else normal(state.turn_view, self.chance)
            state = play.call_last_card(state, NOW, seat.owner_id, game.step)
            return play.make_move(state, NOW, seat.owner_id, game.step, move)
        while same_turn(game, state.game):
            state = state.with_move(normal(state.turn_view, self.chance), "house")
        if seat.attended:
            state = state.with_seat(game.turn, missed=seat.missed + 1)
        return play.next_turn(state, NOW)

    def upset(self, state):
        pick = self.chance.choice
        user_id, spare = pick(state.table.user_ids), pick(state.table.spare_seats or [0])
        take_a_seat = partial(sit_in, person=pick(self.people[6:]), number=spare)
        upsets = [
            *[partial(play.leave, user_id=user_id)] * 5,
            *[partial(requests.remove_player, user_id=user_id)] * 2,
            *[take_a_seat] * 4,
            partial(endings.end, user_id=pick([user_id, 99]), moderator=True),
            partial(endings.finish, ending="channel_deleted"),
        ]
        return pick(upsets)(state, NOW)

    def boards(self):
        rows = self.sql(
            """SELECT user_id, TOTAL(games), TOTAL(wins), TOTAL(losses), TOTAL(points)
               FROM standings JOIN players ON key = player_key WHERE period = 'ever' GROUP BY 1"""
        )
        return {user_id: figures for user_id, *figures in rows}

    def check(self, state, boards_before, came):
        table, view, seats = state.table, state.view(None), state.table.seats
        said, names = words(table_screen(view, TEXT_FACES)), seat_names(state.table)
        heading = said.partition("\n")[0]
        named = {n for n, name in enumerate(names) if "🏆" in heading and name in heading}
        medals = {n for n, name in enumerate(names) if re.search(f"🥇 {name}( [(·]|$)", said, re.M)}
        pictured = {n for n, seat in enumerate(scene_of(view).seats) if seat.winner}
        assert medals == pictured and (named == medals or "The bot wins" in heading), said
        self.seen.update(one.why for one in state.result.seats)
        self.seen["sitters"] += bool(table.noted("sat"))

        outcome = state.game.outcome
        if outcome and len(outcome.winners) == len(seats):
            assert not medals, said
        elif outcome and outcome.winners and any(seat.attended for seat in seats):
            stayed = [seat for seat in table.as_dealt.seats if seat.attended]
            assert medals or not (state.movers and stayed), said
        for n in medals if outcome else ():
            assert seats[n].level or seats[n].attended, said
            beaten_by = [m for m, place in enumerate(outcome.places) if place < outcome.places[n]]
            leavers = {m for m, seat in enumerate(table.as_dealt.seats) if seat.left}
            present = {m for m in state.movers - leavers if seats[m].attended}
            assert not any(seats[m].level or m in present for m in beaten_by)
            assert n not in leavers or not table.kind.board, said

        stored = self.sql(
            """SELECT seat, user_id, verdict, place FROM result_seats JOIN results USING (sequence)
               JOIN players ON key = player_key WHERE table_id = ?""",
            table.id,
        )
        assert bool(stored) == bool(table.kind.board)
        boards, gains = self.boards(), {one.seat: one.after - one.before for one in state.ratings}
        for n, user_id, verdict, place in stored:
            now, then = (one.get(user_id, [0] * 4) for one in (boards, boards_before))
            games, wins, losses, points = (a - b for a, b in zip(now, then, strict=True))
            is_theirs = seats[n].owner_id == user_id
            assert (verdict == "win") == (n in medals and is_theirs) == bool(wins), said
            assert (games, losses) == (verdict != "void", verdict == "loss"), said
            assert (place == 1) == (verdict == "win") or not medals, said
            earned = [one for one in state.achievements if one.seat == n]
            if gains.get(n, 0) > 0 or earned:
                assert is_theirs and verdict != "void" and (medals or earned), said
            if gains.get(n, 0) > 0:
                assert any(theirs >= place and m != n for m, _, _, theirs in stored), said
            if user_id not in came:
                assert not (wins or points or earned) and gains.get(n, 0) <= 0, said

    def check_points(self, event, pairing, state, came, played):
        noted = rounds.with_tables(event, NOW, {pairing.number: state})
        [points] = [one.points for one in noted.this_round if one.number == pairing.number]
        result, seats = state.result, state.table.seats
        for n, won in enumerate(points):
            if seats[n].person.user_id not in came or result.seats[n].why in ("left", "called_off"):
                assert won == 0
            if result.winners == (n,):
                assert won == 12
            if seats[n].removed:
                assert won < 12 and (n in state.movers or not won)
            if won and state.movers:
                played.add(seats[n].person)
        kept = [(result.places[n], won) for n, won in enumerate(points) if not seats[n].removed]
        assert all(a >= b for mine, a in kept for theirs, b in kept if mine <= theirs)

    def check_the_title(self, event, last_tables, played):
        said, champion = words(tournament_screen(event)), event.champion
        stored = self.sql(
            "SELECT players.name FROM tournaments JOIN players ON key = champion_key WHERE id = ?",
            event.id,
        )
        assert re.findall(r"🏆 (\w+) wins", said) == [name for (name,) in stored]
        assert re.findall(r"🥇 (\w+)", said) == ([champion.name] if champion else [])
        assert champion is None or champion in played, said
        self.seen["champions" if champion else "no champion"] += 1
        if final := last_tables.get(FINAL_TABLE):
            table = words(table_screen(final.view(None), TEXT_FACES))
            for name in re.findall(r"(\w+) wins the tournament", table):
                assert champion.name == name and "The final decided" in said
                self.seen["finals won"] += 1
            if final.table.ending in ("moderator", "channel_deleted"):
                assert "The final decided" not in said


@pytest.fixture
async def world(tmp_path):
    store = Store(tmp_path / "test.db")
    await store.open()
    yield World(store, Random(1))
    await store.close()


@pytest.mark.slow
async def test_heading_medals_picture_boards_ratings_and_achievements_agree(world):
    for _ in range(400):
        await world.casual_game()
    assert set(world.seen) >= {*get_args(VerdictReason), "sitters"} - {"no_show"}


@pytest.mark.slow
async def test_tournament_points_and_titles_agree_with_the_games(world):
    for _ in range(80):
        await world.tournament()
    for case in ("no_show", "walkover", "removed", "champions", "no champion", "finals won"):
        assert world.seen[case], case
