"""Kills the real process during games and tournaments, and checks the database after each kill.

python -m tests.crashes --kills 200
"""

import argparse
import asyncio
import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, closing, suppress
from copy import deepcopy
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from engine.table.matchmaking import FULL_TABLE
from storage import standings
from storage.store import Store
from tests.chats import KINDS, Chats
from tests.club import buttons, moves
from tests.gateway import NO_RATES, hosted_club
from tests.leaks import LeakWatch, presses, table_press
from tests.tournament_audit import check_tournaments
from tests.wire import until

LONGEST_PLAY_SECONDS = 1.0
AIMING_SECONDS, FINISHING_SECONDS = 20, 240
SHORT_BREAKS = """
from engine.tournament import rounds
from services import tournaments
rounds.BREAK_SECONDS, tournaments.MOMENT_SECONDS = 0.3, 0
"""
ENTRANTS = 9  # enough for a final
SEAT_IN_A_TOURNAMENT = """SELECT tournament_id, id FROM tables JOIN seats ON table_id = id
    JOIN players ON key = player_key WHERE user_id = ? AND phase = 'playing'"""
SEAT_WITH_STRANGERS = """SELECT id FROM tables JOIN seats ON table_id = id JOIN players
    ON key = player_key WHERE user_id = ? AND phase = 'playing' AND kind = 'strangers'"""
# What a kill can cut off, as the database shows it afterwards.
MOMENTS = {
    "between rounds": "tournaments WHERE phase = 'break'",
    "while seating a round": "meetings WHERE table_id IS NULL",
    "with a table dealt and not yet noted": """meetings JOIN tables USING (tournament_id, round)
        WHERE number = table_number AND table_id IS NULL""",
    "with a result not yet noted": """meetings JOIN tables ON id = table_id
        WHERE phase = 'over' AND points IS NULL""",
}


class Crowd:
    """Four tables of short games, two of them against the house, played as fast as they go."""

    def __init__(self, club):
        self.club = club
        self.entrants = []  # if there are any, they play one tournament after another
        self.wants_more = True
        self.tables = {
            club.guild.create_text_channel(f"table-{number}"): [
                club.member(f"player-{number}-{seat}") for seat in range(people)
            ]
            for number, people in enumerate((1, 1, 2, 2))
        }
        self.strangers = {}  # if there are any, each searches from their channel, game after game
        self.shown = []  # every message as it was written, since the last check
        self.accepted = {}  # by table and step that a player saw taken, the moves pressed for it
        self._pressed = defaultdict(set)  # several, if a second hand still showed the same step
        self.waiting = 0  # moves that are pressed and not yet answered
        club.leaks.check = lambda message: self.shown.append(deepcopy(message))

    @asynccontextmanager
    async def playing(self):
        self._pressed.clear()
        tasks = [asyncio.create_task(self._play(*table)) for table in self.tables.items()]
        tasks += [asyncio.create_task(self._compete(who)) for who in self.entrants]
        tasks += [asyncio.create_task(self._organise(who)) for who in self.entrants[:1]]
        tasks += [asyncio.create_task(self._play_strangers(*one)) for one in self.strangers.items()]
        try:
            await self.more_moves(1)
            yield
        finally:
            for task in tasks:
                task.cancel()
            for outcome in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(outcome, Exception):
                    raise outcome

    async def more_moves(self, count):
        wanted = len(self.accepted) + count
        await until(lambda: len(self.accepted) >= wanted)

    async def _play(self, channel, people):
        club = self.club
        while True:
            await self._sit_down(channel, people)
            while not any(buttons(club.hand(who, channel), "rematch") for who in people):
                ready = [who for who in people if moves(club.hand(who, channel))]
                await (self._move(ready[0], channel) if ready else asyncio.sleep(0.005))

    async def _sit_down(self, channel, people):
        club, host = self.club, people[0]
        phase = club.sql(
            "SELECT phase FROM tables WHERE channel_id = ? AND phase != 'over'", channel.id
        )
        if phase == [("lobby",)]:
            question = (await club.slash(host, "leave", channel)).response
            for press in buttons(question, "end") or buttons(question, "quit"):
                await club.click(host, question, press)
        if phase != [("playing",)] and len(people) == 1:
            await club.slash(host, "challenge", channel, rules="casual")
        elif phase != [("playing",)]:
            await club.game(*people, channel=channel, rules="casual")
        for who in people:
            await club.slash(who, "hand", channel)

    def _notice(self, tournament_id):
        public = reversed(self.club.public())
        shown = (x for x in public for press in buttons(x, "format") if press[1] == tournament_id)
        return next(shown, None)

    async def _organise(self, organiser):
        club = self.club
        while True:
            match club.sql("SELECT id, phase FROM tournaments WHERE phase != 'over'"):
                case [] if self.wants_more:
                    await club.slash(organiser, "tournament", rounds=2, table_size=3)
                case [(number, "sign_up")] if notice := self._notice(number):
                    await asyncio.gather(*(club.press(x, notice, "enter") for x in self.entrants))
                    for press in buttons(notice, "begin"):
                        await club.click(organiser, notice, press)
            await asyncio.sleep(0.02)

    async def _compete(self, who):
        """A kill may take the ping with it, so they open hands from the tournament's message."""
        club = self.club
        while True:
            await asyncio.sleep(0.02)
            for tournament_id, table_id in club.sql(SEAT_IN_A_TOURNAMENT, who.id):
                notice = self._notice(tournament_id)
                if not (notice and buttons(notice, "mine")):
                    continue
                await club.press(who, notice, "mine")
                while (hand := club.hand(who)) and any(
                    press.id == table_id for press in buttons(hand, "refresh")
                ):
                    await (self._move(who, club.channel) if moves(hand) else asyncio.sleep(0.01))

    async def _play_strangers(self, who, channel):
        """After a kill, searching again brings back their game, if they have one."""
        club = self.club
        while True:
            await club.slash(who, "play", channel, anywhere=True)
            while not (seat := club.sql(SEAT_WITH_STRANGERS, who.id)):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            while club.sql(SEAT_WITH_STRANGERS, who.id) == seat:
                hand = club.hand(who, channel)
                is_to_move = hand and any((press.id,) in seat for press in moves(hand))
                await (self._move(who, channel) if is_to_move else asyncio.sleep(0.02))

    async def _move(self, who, channel):
        hand = self.club.hand(who, channel)
        press = self.club.chance.choice(buttons(hand, "play", "suit") or moves(hand))
        where = press.id, press.step
        self._pressed[where].add(press.argument or press.verb)
        self.waiting += 1
        try:
            await self.club.click(who, hand, press)
        finally:
            self.waiting -= 1
        shown = table_press(self.club.hand(who, channel))
        if shown.id == press.id and shown.step > press.step:
            self.accepted.setdefault(where, frozenset(self._pressed[where]))


class Audit:
    """Holds a database to what the crowd has seen, and to what it held at earlier checks."""

    def __init__(self, crowd):
        self.crowd = crowd
        self.moves = {}
        self.results = set()
        self.messages = 0
        self.noted = {}  # of the tournaments
        self.moments = Counter()

    async def check(self, path):
        with TemporaryDirectory() as folder:
            # On a copy, which leaves the bot to recover the original.
            copy = Path(folder, "copy.db")
            for suffix in ("", "-wal"):
                if Path(f"{path}{suffix}").exists():  # noqa: ASYNC240
                    shutil.copy(f"{path}{suffix}", f"{copy}{suffix}")
            with closing(sqlite3.connect(copy)) as database:
                assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                assert not database.execute("PRAGMA foreign_key_check").fetchall()
                self._check_moves(database)
                self._check_results(database)
                self._check_messages(copy)
                check_tournaments(lambda query: database.execute(query).fetchall(), self.noted)
                for moment, rows in MOMENTS.items():
                    self.moments[moment] += bool(
                        database.execute(f"SELECT 1 FROM {rows}").fetchall()
                    )
                counted = _boards(database)
                await _recount(copy)
                assert counted == _boards(database), "the boards differ from the results"

    def _check_moves(self, database):
        rows = database.execute("SELECT table_id, step, move FROM moves")
        stored = {(table, step): move for table, step, move in rows}
        assert self.moves.items() <= stored.items(), "a move that was stored has gone"
        accepted = self.crowd.accepted
        lost = [where for where, pressed in accepted.items() if stored.get(where) not in pressed]
        assert not lost, f"moves that were accepted are not stored: {sorted(lost)[:5]}"
        self.moves = stored

    def _check_results(self, database):
        results = Counter(table for (table,) in database.execute("SELECT table_id FROM results"))
        over = database.execute("SELECT id FROM tables WHERE phase = 'over' AND seed NOT NULL")
        assert results == Counter(table for (table,) in over), "one result to a finished game"
        assert self.results <= set(results), "a result that was stored has gone"
        assert not database.execute("SELECT id FROM tables WHERE ending = 'unplayable'").fetchall()
        self.results = set(results)

    def _check_messages(self, path):
        """Every step that was shown replays from the database, with the cards that were shown."""
        channels = self.crowd.club.env.backend.get_channel
        backend = SimpleNamespace(commit_message=None, edit_message=None, get_channel=channels)
        watch = LeakWatch(backend, path)
        shown, self.crowd.shown = self.crowd.shown, []
        with closing(watch):
            for message in shown:
                watch.check(message)
                for press in presses(message):
                    assert not press.step or watch.game_at(press.id, press.step), press
                    assert press.verb != "review" or press.id in self.results, press
        assert not watch.faults, watch.faults[:3]
        self.messages += len(shown)


def _boards(database):
    return [
        sorted(database.execute(f"SELECT * FROM {table}"))
        for table in ("standings", "ratings", "rating_changes", "rivals")
    ]


async def _recount(path):
    store = Store(path)
    await store.open()
    try:
        await standings.ask_for_recounts(store.database)
        await standings.recount(store.database)
    finally:
        await store.close()


def _add_chats(crowd):
    """A table in each kind of chat that the bot is not in."""
    chats = Chats(crowd.club.env)
    for kind in KINDS:
        users = [crowd.club.env.create_user(f"{kind}-{seat}") for seat in range(2)]
        chat = chats.open(kind, users, installed=users)
        crowd.tables[chat.channel] = chat.people
    return chats


def _check_the_chats(club, chats):
    """Returns how many moves were made there."""
    assert not chats.refused, chats.refused
    made = club.sql(
        "SELECT COUNT(*) FROM moves JOIN tables ON id = table_id WHERE guild_id < -1 "
        "GROUP BY guild_id"
    )
    assert len(made) == len(KINDS), "nobody played in one of the chats"
    return sum(count for (count,) in made)


async def _until_it_has(club, rows, seconds):
    """Looks as often as it can, since some moments last a few milliseconds."""
    async with asyncio.timeout(seconds):
        while not club.sql(f"SELECT 1 FROM {rows}"):  # noqa: ASYNC110
            await asyncio.sleep(0)


def _strangers(club):
    return {
        club.member(f"stranger-{number}"): club.guild.create_text_channel(f"far-{number}")
        for number in range(FULL_TABLE)
    }


def _check_the_strangers(club):
    """No kill cost them a game or a turn. Returns their figures."""
    theirs = "(SELECT id FROM tables WHERE kind = 'strangers')"
    endings = [one for (one,) in club.sql(f"SELECT ending FROM tables WHERE id IN {theirs}")]
    movers = [one for (one,) in club.sql(f"SELECT mover FROM moves WHERE table_id IN {theirs}")]
    assert set(endings) <= {"played_out", None} and endings.count(None) <= FULL_TABLE // 2
    assert "person" in movers and "house" not in movers
    return Counter({"games with strangers": len(endings), "moves by strangers": len(movers)})


async def kill_again_and_again(folder, kills, seed, progress=lambda figures: None):
    chance, figures, aims = Random(seed), Counter(), cycle(MOMENTS.values())
    async with hosted_club(folder) as club:
        crowd = Crowd(club)
        crowd.entrants = [club.member(f"entrant-{number}") for number in range(ENTRANTS)]
        crowd.strangers = _strangers(club)
        chats = _add_chats(crowd)
        audit, club.prelude = Audit(crowd), NO_RATES + SHORT_BREAKS
        for kill in range(kills):
            await club.start()
            async with crowd.playing():
                while not club.sql("SELECT 1 FROM results"):  # so that even a short run has one
                    await crowd.more_moves(5)
                await asyncio.sleep(chance.uniform(0, LONGEST_PLAY_SECONDS))
                if kill % 2:  # chance alone would hardly ever hit these
                    with suppress(TimeoutError):
                        await _until_it_has(club, next(aims), AIMING_SECONDS)
                figures["kills"] += 1
                figures["with a move in flight"] += crowd.waiting > 0
                await club.kill()
            await audit.check(club.settings.database_path)
            assert " ERROR " not in club.log, club.log
            figures["moves"], figures["results"] = len(audit.moves), len(audit.results)
            figures["messages checked"] = audit.messages
            progress(figures | audit.moments)
        figures |= audit.moments
        crowd.wants_more = False
        await club.start()
        async with crowd.playing():
            all_over = "tournaments GROUP BY '' HAVING MIN(phase = 'over')"
            await _until_it_has(club, all_over, FINISHING_SECONDS)
            await club.kill()
        await audit.check(club.settings.database_path)
        assert " ERROR " not in club.log, club.log
        figures["moves in chats"] = _check_the_chats(club, chats)
        shapes = club.sql(
            """SELECT ending, champion_key NOT NULL, COUNT(*) FROM tournaments
               JOIN meetings ON tournament_id = id GROUP BY id"""
        )
        assert set(shapes) == {("played_out", 1, 7)}, "two rounds of three tables, and a final"
        figures |= _check_the_strangers(club)
        figures["tournaments"], figures["moves"] = len(shapes), len(audit.moves)
        figures["results"], figures["messages checked"] = len(audit.results), audit.messages
        progress(figures)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=8)
    given = parser.parse_args()

    def show(figures):
        print(", ".join(f"{name}: {count:,}" for name, count in figures.items()), flush=True)

    with TemporaryDirectory() as scratch:
        asyncio.run(kill_again_and_again(Path(scratch), given.kills, given.seed, show))
    print("Nothing that a player saw was lost, and no result counted twice.")
