"""A seeded chaos run: `python -m tests.chaos --games 1000 --seed 1`.

People press anything, leave and come back while the clock jumps, Discord fails, messages and
channels vanish and the bot restarts. The run is split into worlds, so that it stays quick.
"""

import argparse
import asyncio
import logging
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import count
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import simcord
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot import Settings, create_bot
from engine.mixes import random_rules
from engine.rules import PRESETS
from model.table import MISSES_TO_LOSE_SEAT
from model.terms import TURN_SECONDS
from storage.tables import written_rules
from tables.clock import DAY
from tests.club import Club, buttons, moves, only_virtual_time, text
from tests.leaks import presses

GAMES_PER_WORLD = 25
ANSWERS = "/interactions/*"
FAULTS = [
    ("PATCH", "/channels/*", 404, 10008),
    *(("PATCH", "/channels/*", 400, code) for code in (50083, 30046)),
    *(("*", "/channels/*", status, 0) for status in (429, 500, 503)),
    *(("*", "/channels/*", 403, code) for code in (50001, 50013, 160005)),
    *(("*", "/webhooks/*", *error) for error in ((404, 10015), (401, 50027), (500, 0))),
    *(("POST", ANSWERS, *error) for error in ((404, 10062), (500, 0))),
]


class Chaos:
    def __init__(self, club, chance, tally):
        self.club, self.env, self.chance, self.tally = club, club.env, chance, tally
        self.people = [club.mod, *(club.member(f"*player_{number}*") for number in range(9))]
        self.channels = [club.guild.create_text_channel(f"room-{number}") for number in range(4)]
        self.remembered = []  # presses that were once possible
        self.answers_sabotaged = 0
        self.actions = {
            self.play: 600,
            self.fill_and_start_a_lobby: 50,
            self.press_anything: 70,
            self.press_an_old_button: 30,
            self.open_a_table: 35,
            self.reopen_a_hand: 25,
            self.leave_or_end: 5,
            self.look_something_up: 5,
            self.jump_the_clock: 12,
            self.inject_an_error: 25,
            self.delete_a_message: 8,
            self.chat: 4,
            self.delete_a_channel: 0.4,
            self.restart: 4,
        }

    async def run(self, games):
        while self.club.sql("SELECT COUNT(*) FROM results")[0][0] < games:
            [action] = self.chance.choices(list(self.actions), list(self.actions.values()))
            self.tally[action.__name__] += 1
            await action()
            await self.env.settle()
            self.check_that_open_tables_wait_for_a_person()
        self.env.backend.faults.clear()
        await self.check_that_messages_catch_up()
        await self.club.wait(40 * DAY)
        self.check_the_end()

    # What happens

    def recent(self):
        messages = (one for channel in self.channels for one in self.club.messages(channel)[-40:])
        return [ResponseMessage(self.env, message) for message in messages if message.components]

    def viewer(self, message):
        return self.chance.choice([p for p in self.people if message._message.visible_to(p.id)])

    def press(self, who, message, press):
        parts = walk_components(message._message.components)
        part = next((one for one in parts if one.get("custom_id") == str(press)), {})
        values = [self.chance.choice(part["options"])["value"]] if "options" in part else None
        for _ in range(self.chance.choice([1] * 9 + [2])):
            self.club.send_press(who, message, press, values)
        self.remembered = [*self.remembered[-200:], (who, message, press)]

    async def play(self):
        for hand in self.recent():
            if offered := moves(hand._message):
                for call in buttons(hand._message, "call") * (self.chance.random() < 0.8):
                    self.press(self.viewer(hand), hand, call)
                self.press(self.viewer(hand), hand, self.chance.choice(offered))

    async def fill_and_start_a_lobby(self):
        for table in self.recent():
            for verb in ("join", "join", "house", "accept", "start"):
                for press in buttons(table._message, verb):
                    seated = self.seated(press.table_id)
                    self.press(
                        self.chance.choice(self.people if verb == "join" else seated), table, press
                    )

    def seated(self, table_id):
        ids = self.club.sql(
            "SELECT user_id FROM seats JOIN players ON key = player_key WHERE table_id = ?",
            table_id,
        )
        return [person for person in self.people if (person.id,) in ids] or self.people

    async def press_anything(self):
        pressable = [message for message in self.recent() if presses(message._message)]
        for message in self.chance.sample(pressable, min(3, len(pressable))):
            self.press(self.viewer(message), message, self.chance.choice(presses(message._message)))

    async def press_an_old_button(self):
        for who, message, press in self.chance.sample(
            self.remembered, min(3, len(self.remembered))
        ):
            if message.channel_id in self.env.backend.channels:
                self.club.send_press(who, message, press)

    async def command(self, name, **options):
        who, channel = self.chance.choice(self.people), self.chance.choice(self.channels)
        await self.club.slash(who, name, channel, **options)

    async def open_a_table(self):
        # One Countdown is as long as all the others together. Many tables mix all the options.
        [preset] = self.chance.choices(
            list(PRESETS), [1 if one == "countdown" else 4 for one in PRESETS]
        )
        rules = {"rules": preset} | ({"target": 20} if PRESETS[preset].rules.has_target else {})
        name, options = self.chance.choice(
            [
                *[("start", {"pace": pace}) for pace in TURN_SECONDS],
                ("challenge", {"opponent": self.chance.choice(self.people)}),
                ("challenge", {"level": "easy"}),
            ]
        )
        if self.chance.random() < 0.4:
            name, options, rules = "start", {}, {}
            mix = random_rules(self.chance, 4)
            mix = (
                replace(mix, target=20, scoring=mix.scoring.replace("countdown", "none"))
                if self.chance.random() < 0.9
                else mix
            )
            self.club.sql(
                "REPLACE INTO server_defaults VALUES (?, 'standard', ?, 'normal')",
                self.club.guild.id,
                written_rules(mix),
            )
        await self.command(name, **rules, **options)

    async def reopen_a_hand(self):
        for who, channel in self.seats_in_play():
            if self.chance.random() < 0.7:
                await self.club.slash(who, "hand", channel)

    async def leave_or_end(self):
        await self.command(self.chance.choice(["leave", "leave", "end"]))

    async def look_something_up(self):
        await self.command(
            self.chance.choice(["leaderboard", "rules", "settings", "stats", "daily", "forget-me"])
        )

    async def jump_the_clock(self):
        [seconds] = self.chance.choices([11, 31, 95, 400, 1000, 1.1 * DAY], [9, 9, 6, 2, 1, 0.5])
        await self.club.wait(seconds)

    async def inject_an_error(self):
        method, path, status, code = self.chance.choice(FAULTS)
        times = self.chance.randint(1, 3)
        self.answers_sabotaged += times * (path == ANSWERS)
        self.env.inject_error(method, path, status=status, code=code, times=times)

    async def delete_a_message(self):
        if messages := self.recent():
            message = self.chance.choice(messages)
            self.env.backend.delete_message(message.channel_id, message.id)

    async def chat(self):
        channel = self.chance.choice(self.channels)
        for _ in range(11):
            self.env.backend.create_message(channel.id, self.club.dan.id, "chatter")

    async def delete_a_channel(self):
        self.env.backend.delete_channel(self.channels.pop(0).id)
        self.channels.append(self.club.guild.create_text_channel("new-room"))

    async def restart(self):
        await self.club.restart(down_for=self.chance.choice([0, 5, 600]))

    # What must hold

    def seats_in_play(self):
        rows = self.club.sql(
            "SELECT user_id, channel_id FROM tables JOIN seats ON table_id = id "
            "JOIN players ON key = player_key WHERE phase = 'playing' AND NOT has_left "
            "AND kind != 'daily'"
        )
        return [(p, c) for p in self.people for c in self.channels if (p.id, c.id) in rows]

    def step(self, table_id):
        return self.club.sql("SELECT COUNT(*) FROM moves WHERE table_id = ?", table_id)[0][0]

    def check_that_open_tables_wait_for_a_person(self):
        for table_id, deadline in self.club.sql(
            "SELECT id, deadline FROM tables WHERE phase != 'over'"
        ):
            assert deadline is not None, f"table {table_id} would wait for ever"
            game = self.club.leaks.game_at(table_id, self.step(table_id))
            present = self.club.sql(
                "SELECT seat FROM seats WHERE table_id = ? AND player_key IS NOT NULL "
                "AND NOT has_left AND missed < ?",
                table_id,
                MISSES_TO_LOSE_SEAT,
            )
            if game and present:
                waits = (game.turn,) in present and not game.choices.automatic
                assert waits, f"table {table_id} is stuck on a move that no person can make"

    async def check_that_messages_catch_up(self):
        for who, channel in self.seats_in_play():
            # Someone's return sets the house playing for those still away, which may end the game.
            if (who, channel) not in self.seats_in_play():
                continue
            hand = (await self.club.slash(who, "hand", channel)).response
            for which in buttons(hand, "hand")[:1] if "Which game" in text(hand) else ():
                await self.club.click(who, hand, which)
            assert presses(hand), text(hand)
            table_id = presses(hand)[0].table_id
            [(message_id, phase)] = self.club.sql(
                "SELECT message_id, phase FROM tables WHERE id = ?", table_id
            )
            if phase != "lobby":
                table = self.env.backend.get_message(channel.id, message_id)
                assert presses(table)[0].step == presses(hand)[0].step == self.step(table_id)

    def check_the_end(self):
        club = self.club
        assert None not in club.endings(), "a table never ended"
        assert "unplayable" not in club.endings()
        dealt = club.sql("SELECT id FROM tables WHERE seed IS NOT NULL ORDER BY id")
        assert club.sql("SELECT table_id FROM results ORDER BY table_id") == dealt
        for table_id, ending in club.sql("SELECT table_id, ending FROM results"):
            outcome = club.leaks.game_at(table_id, self.step(table_id)).outcome
            assert (outcome is not None) == (ending == "played_out") or ending == "practice"
            self.tally[f"games {ending}"] += 1
        assert not club.leaks.faults, club.leaks.faults

        interactions = self.env.backend.interactions.values()
        tried = {
            request.path.split("/")[2] for request in club.requests_since(0, under="/callback")
        }
        unanswered = [one for one in interactions if not one.responded or one.loading]
        assert all(str(one.id) in tried for one in unanswered), "an interaction was ignored"
        assert len(unanswered) <= self.answers_sabotaged
        self.tally.update(
            {
                "games": len(dealt),
                "moves": club.steps(),
                "interactions": len(interactions),
                "answers refused by injected errors": len(unanswered),
                "messages checked for leaks": club.leaks.checked,
            }
        )


async def run_world(seed, games, tally):
    chance, house_seeds = Random(seed), count()
    errors = BufferingHandler(capacity=10**6)
    errors.setLevel(logging.WARNING)
    logging.getLogger().addHandler(errors)
    with (
        tempfile.TemporaryDirectory() as folder,
        only_virtual_time(),
        patch("storage.database.WRITE_PATIENCE_SECONDS", 300),  # the one real-time limit
        patch("tables.lobby.secrets", SimpleNamespace(token_bytes=Random(seed).randbytes)),
        patch(
            "engine.house.Random",
            lambda seed=None: Random(next(house_seeds) if seed is None else seed),
        ),
    ):
        database = Path(folder) / "chaos.db"
        settings = Settings(_env_file=None, database_path=database, house_pause_seconds=0)
        async with simcord.run(create_bot(settings), settle_timeout=300) as env:
            club = Club(env, settings)
            try:
                await Chaos(club, chance, tally).run(games)
            finally:
                await env.bot.close()
                club.leaks.close()
                logging.getLogger().removeHandler(errors)
                # Discord's failures are injected, but nothing here upsets the database.
                faults = [
                    logging.Formatter().format(record)
                    for record in errors.buffer
                    if record.levelno >= logging.ERROR or "database" in record.getMessage()
                ]
                assert not faults, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments, tally = parser.parse_args(), Counter()
    for world in count():
        if tally["games"] >= arguments.games:
            break
        asyncio.run(run_world(f"{arguments.seed}:{world}", GAMES_PER_WORLD, tally))
        print(f"world {world}: {tally['games']} games so far", flush=True)
    for name, number in sorted(tally.items()):
        print(f"{number:>9,}  {name.replace('_', ' ')}")


if __name__ == "__main__":
    main()
