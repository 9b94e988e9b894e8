"""A whole tournament against the real process, in real time and under Discord's request limits.

`python -m tests.big_night --people 200` takes several minutes, and exits with 1 on a missed limit.
"""

import argparse
import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from simcord.results import ResponseMessage

from tests.club import EMOJIS, buttons, moves
from tests.gateway import hosted_club
from tests.tournament_audit import check_tournaments
from tests.wire import Limits, until
from tools.benchmarks.load.scenarios import Figure

LATENCY, UPLOAD_LATENCY = 0.1, 0.3
DEFERRALS = (5, 6)
LONGEST_SECONDS = 3600


class Field:
    """Entrants who know only the messages that reach them."""

    def __init__(self, club, people, no_shows, think):
        self.club, self.think, self.chance = club, think, Random(8)
        absent = self.chance.sample(range(people), no_shows)
        self.people = [
            club.member(f"{'no-show' if number in absent else 'player'}-{number:03}")
            for number in range(people)
        ]
        self.no_shows = [self.people[number] for number in absent]
        self.pings, self.hands = defaultdict(list), {}  # by person
        self.news = {who.id: asyncio.Event() for who in self.people}
        self.all_pinged = asyncio.Event()
        self.notice = None  # the tournament's own message
        self.waiting, self.answers, self.deferred = {}, defaultdict(list), 0
        self.last_ping_at = {}  # by round
        self.began_at = {}
        self.watched = set()  # the ids of the tables that were shown in public while in play
        club.leaks.check, club.server.on_answer = self._see, self._answered

    def _see(self, stored):
        message = ResponseMessage(self.club.env, stored)
        if stored.is_ephemeral:
            reader = int(stored.interaction_metadata["user"]["id"])
            if moves(message):
                self.hands[reader] = message
                self.news[reader].set()
        elif stored.ping_user_ids:
            [(round_number,)] = self.club.sql("SELECT round FROM tournaments")
            self.last_ping_at[round_number] = time.monotonic()
            for user_id in stored.ping_user_ids:
                self.pings[user_id].append(message)
                self.news[user_id].set()
            if all(self.pings[who.id] for who in self.people):
                self.all_pinged.set()
        elif buttons(message, "format"):
            self.notice = message
        elif buttons(message, "help"):
            self.watched.update(press.id for press in buttons(message, "hand"))

    def _answered(self, interaction_id, body):
        if pressed := self.waiting.pop(interaction_id, None):
            verb, at = pressed
            self.answers[verb].append(time.monotonic() - at)
            self.deferred += body["type"] in DEFERRALS and verb != "begin"

    def press(self, who, message, press, due=None):
        due = due or time.monotonic()
        result = self.club.send_press(who, message, press)
        self.waiting[result._interaction.id] = press.verb, due

    def burst(self, messages, verb):
        """All are timed from one instant, however long they take to send."""
        due = time.monotonic()
        for who, message in messages.items():
            self.press(who, message, buttons(message, verb)[0], due)

    async def run(self, **options):
        club, organiser = self.club, self.people[0]
        await club.slash(organiser, "tournament", **options)
        await until(lambda: self.notice)
        self.burst(dict.fromkeys(self.people, self.notice), "enter")
        await until(lambda: not self.waiting and buttons(self.notice, "begin"))
        await asyncio.sleep(3 * self.think)
        async with asyncio.timeout(LONGEST_SECONDS), asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._time_the_rounds())]
            self.press(organiser, self.notice, buttons(self.notice, "begin")[0])
            await self.all_pinged.wait()
            self.burst({who: self.pings[who.id][0] for who in self.people}, "mine")
            tasks += [group.create_task(self._play(who)) for who in self.people]
            while not buttons(self.notice, "again"):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            for task in tasks:
                task.cancel()

    async def _time_the_rounds(self):
        """A round starts when the wait before it is due to end, however late the bot seats it."""
        self.began_at[1] = time.monotonic()
        while True:
            [(phase, number, due)] = self.club.sql("SELECT phase, round, deadline FROM tournaments")
            if phase == "break" and number:
                self.began_at[number + 1] = time.monotonic() + due - time.time()
            await asyncio.sleep(0.1)

    async def _play(self, who):
        news, pings, pings_read = self.news[who.id], self.pings[who.id], 1
        while True:
            await news.wait()
            await asyncio.sleep(self.think * self.chance.uniform(0.5, 1.5))
            news.clear()
            if len(pings) > pings_read:
                if who in self.no_shows:
                    return
                pings_read = len(pings)
                self.press(who, pings[-1], buttons(pings[-1], "mine")[0])
            elif (hand := self.hands.get(who.id)) and moves(hand):
                offered = buttons(hand, "play", "suit") or moves(hand)
                self.press(who, hand, self.chance.choice(offered))

    def figures(self):
        club, answers = self.club, [one for some in self.answers.values() for one in some]
        [(titles,)] = club.sql("SELECT COUNT(champion_key) FROM tournaments")
        seats = club.sql(
            """SELECT user_id, COUNT(*) FROM seats JOIN players ON key = player_key GROUP BY 1"""
        )
        yield Figure("tournaments with no champion", 1 - titles, 1)
        yield Figure("requests", len(club.server.requests))
        yield Figure("429s", club.server.limits.refused, 1)
        for route, times in (+club.server.limits.refused_routes).items():
            yield Figure(f"429s for {route}", times)
        yield Figure(
            "limited requests in the busiest second", club.server.limits.busiest_second, 51
        )
        yield Figure("presses", len(answers))
        yield Figure("presses never answered", len(self.waiting), 1)
        yield Figure("presses answered by a deferral first", self.deferred)
        yield Figure("median answer, s", float(np.median(answers)))
        yield Figure("99th-percentile answer, s", float(np.percentile(answers, 99)))
        yield Figure("slowest answer, s", max(answers), 3)
        for verb in ("enter", "mine"):
            yield Figure(f"slowest answer to {verb}, s", max(self.answers[verb]))
        yield Figure(
            "people without exactly one ping a game",
            sum(len(self.pings[user_id]) != games for user_id, games in seats),
            1,
        )
        [(away,)] = club.sql("SELECT COUNT(*) FROM entrants WHERE status = 'away'")
        yield Figure("people left out for not showing", away, len(self.no_shows) + 1)
        for number, tables, threads in club.sql(
            "SELECT round, COUNT(*), SUM(channel_id != ?) FROM tables GROUP BY 1", club.channel.id
        ):
            yield Figure(f"round {number}: tables", tables)
            yield Figure(f"round {number}: tables with threads", threads)
            ids = club.sql("SELECT id FROM tables WHERE round = ?", number)
            watched = sum(table_id in self.watched for (table_id,) in ids)
            yield Figure(f"round {number}: tables that could be watched", watched)
            if number in self.began_at:
                took = self.last_ping_at[number] - self.began_at[number]
                yield Figure(f"round {number}: start to last ping, s", took)
        yield Figure("threads made", len(club.threads()))
        yield Figure("errors logged", club.log.count(" ERROR "), 1)


async def play_a_night(folder, people, no_shows, think, prelude="", latency=1.0, **options):
    async with hosted_club(folder) as club:
        server, field = club.server, Field(club, people, no_shows, think)
        club.prelude = prelude
        await club.start()
        await until(lambda: len(club.env.backend.application_emojis) == EMOJIS)
        server.requests.clear()
        server.limits = Limits()
        server.latency, server.upload_latency = latency * LATENCY, latency * UPLOAD_LATENCY
        began = time.monotonic()
        await field.run(**options)
        took = time.monotonic() - began
        with suppress(AssertionError):  # a press that is never answered becomes a figure
            await until(lambda: not field.waiting)
        await club.stop()
        check_tournaments(club.sql, {})
        return [*field.figures(), Figure("wall time, s", took)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--no-shows", type=int, default=4, help="who miss the second round")
    parser.add_argument("--think", type=float, default=1, help="mean seconds before each press")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        figures = asyncio.run(play_a_night(Path(folder), given.people, given.no_shows, given.think))
    print(*figures, sep="\n")
    if missed := [str(figure) for figure in figures if figure.missed]:
        raise SystemExit("\n".join(missed))


if __name__ == "__main__":
    main()
