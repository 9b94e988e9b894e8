"""A seeded chaos run: `python -m tests.chaos --games 1000 --seed 1`.

People press anything at tables and in tournaments, drop in, react, take rematches, leave, are
banned and come back, while the clock jumps, Discord fails, messages, threads and channels vanish
and the bot restarts. The run is split into worlds, so that it stays quick.
"""

import argparse
import asyncio
import logging
import tempfile
from collections import Counter
from copy import copy
from dataclasses import replace
from fnmatch import fnmatch
from itertools import count
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import simcord
from simcord.backend.errors import BackendError
from simcord.components import walk_components
from simcord.http import router
from simcord.results import ResponseMessage

from bot import Settings, create_bot
from cogs.common.ids import AGREED, QUESTION
from cogs.play import NEXT_GAME, TableMessages
from cogs.play.hand_message import HAND_BURIED_UNDER
from engine.rules import PRESETS
from engine.table.config import TURN_SECONDS
from engine.table.forced_moves import forced_move
from engine.table.table import MISSES_TO_LOSE_SEAT
from engine.table.timing import DAY
from storage.saved_rules import written_rules
from tests.chaos_strangers import StrangersInChaos
from tests.chats import KINDS, Chats
from tests.club import Club, buttons, moves, only_virtual_time, text
from tests.leaks import presses
from tests.tournament_audit import check_tournaments
from tools.random_rules import random_rules

GAMES_PER_WORLD = 25
ANSWERS = "/interactions/*"
FAULTS = [
    ("PATCH", "/channels/*", 404, 10008),
    *(("PATCH", "/channels/*", 400, code) for code in (50083, 30046)),
    *(("*", "/channels/*", status, 0) for status in (429, 500, 503)),
    *(("*", "/channels/*", 403, code) for code in (50001, 50013, 160005)),
    *(("*", "/webhooks/*", *error) for error in ((404, 10015), (401, 50027), (500, 0))),
    *(("PATCH", "/webhooks/*", *error) for error in ((400, 50083), (403, 50013), (403, 160005))),
    *(("POST", ANSWERS, *error) for error in ((404, 10062), (500, 0))),
    *(("POST", "/channels/*/threads", *error) for error in ((429, 0), (400, 160006))),
]
ABOUT_COMPANY = ("sit", "more", "pause", "resume", "remove", "close", "unwait", "details")
LOOKUPS = (
    *("leaderboard", "help", "settings", "stats", "daily", "forget-me", "hand"),
    *("preferences", "puzzle"),
)
IN_A_CHAT = {  # what people do there, and how often
    "play": 200,
    "fill_and_start_a_lobby": 25,
    "press_anything": 25,
    "press_an_old_button": 10,
    "open_a_table": 12,
    "use_a_command": 10,
    "warm_up": 4,
    "pick_teams": 4,
    "react": 8,
    "wait_for_the_next_game": 8,
    "all_press_rematch": 15,
    "mind_the_company": 15,
    "agree_on_something": 2,
    "reopen_a_hand": 12,
    "delete_a_message": 3,
}
PRACTICE = "tables WHERE kind IN ('practice', 'lesson')"
WARM_UPS = "tables WHERE kind IN ('warm_up', 'joined_warm_up')"
FRIENDS_AGAINST_BOTS = """tables WHERE json_extract(rules, '$.teams') AND id IN (
    SELECT table_id FROM seats WHERE player_key
    GROUP BY table_id HAVING COUNT(*) > 1 AND COUNT(DISTINCT seat % 2) = 1)"""
COUNTED = {
    "practice games and lessons": PRACTICE,
    "warm-ups": WARM_UPS,
    "warm-ups dropped in on": "tables WHERE kind = 'joined_warm_up'",
    "games in teams": "tables WHERE seed NOT NULL AND json_extract(rules, '$.teams')",
    "rematches dealt": "tables WHERE seed NOT NULL AND rematch_of",
    "running scores": "tables WHERE id IN (SELECT table_id FROM table_notes WHERE wins)",
    "people alerted to a lobby": "game_alerts WHERE pinged_at",
    "tournament games": "tables WHERE tournament_id",
    "tournament finals": "tables WHERE table_number = 0",
    "seats sat in": "table_notes WHERE what = 'sat'",
    "people removed from a game": "seats WHERE was_removed",
}
# Whoever holds each seat now, be it someone who sat in.
HOLDERS = """tables JOIN seats ON table_id = id
    JOIN players ON key = COALESCE(sitter_key, IIF(has_left, NULL, player_key))"""


class Chaos:
    def __init__(self, club, chance, tally):
        self.club, self.env, self.chance, self.tally = club, club.env, chance, tally
        self.people = [club.mod, *(club.member(f"*player_{number}*") for number in range(11))]
        self.gone = []  # from the server
        self.rooms = [club.guild.create_text_channel(f"room-{number}") for number in range(4)]
        self.noted = {}  # of the tournaments
        self.practice = set()  # the tables dealt for it, though someone may have sat in since
        self.remembered = []  # presses that were once possible
        self.sabotaged = set()  # the interactions whose answers met an injected error
        self.actions = {
            self.play: 600,
            self.fill_and_start_a_lobby: 50,
            self.press_anything: 70,
            self.press_an_old_button: 30,
            self.open_a_table: 25,
            self.come_to_play: 20,
            self.use_the_home_panel: 8,
            self.warm_up: 12,
            self.pick_teams: 10,
            self.react: 25,
            self.wait_for_the_next_game: 20,
            self.all_press_rematch: 35,
            self.change_a_preference: 5,
            self.open_a_tournament: 5,
            self.enter_and_begin: 25,
            self.answer_a_rounds_ping: 60,
            self.mind_the_company: 45,
            self.agree_on_something: 6,
            self.moderate: 4,
            self.leave_the_server_or_return: 3,
            self.disturb_a_thread: 2,
            self.reopen_a_hand: 25,
            self.leave_or_end: 5,
            self.look_something_up: 5,
            self.jump_the_clock: 20,
            self.inject_an_error: 25,
            self.delete_a_message: 8,
            self.chat: 12,
            self.delete_a_channel: 0.4,
            self.restart: 4,
        }
        self.strangers = StrangersInChaos(self)
        self.actions |= self.strangers.actions
        self.add_chats()

    async def run(self, games):
        for opening in (  # so that even a short run has some of each
            *(self.open_a_tournament, self.warm_up, self.warm_up, self.come_to_play),
            *(self.pick_teams, self.fill_and_start_a_lobby, self.wait_for_the_next_game),
            *(self.react, self.chat),
            self.strangers.look_for_strangers,
        ):
            self.tally[opening.__name__] += 1
            await opening()
            await self.env.settle()
        while self.club.sql("SELECT COUNT(*) FROM results")[0][0] < games:
            [action] = self.chance.choices(list(self.actions), list(self.actions.values()))
            self.tally[action.__name__] += 1
            await action()
            await self.env.settle()
            self.practice.update(self.club.sql(f"SELECT id FROM {PRACTICE}"))
            self.check_that_open_tables_wait_for_a_person()
            check_tournaments(self.club.sql, self.noted)
        self.env.backend.faults.clear()
        await self.check_the_chats()
        await self.check_that_messages_catch_up()
        await self.club.wait(40 * DAY)
        # A league's round can last for weeks, and so can a pause.
        for _ in range(6):
            if None in self.club.endings():
                await self.club.wait(30 * DAY)
        self.check_the_end()
        self.strangers.check_the_end()

    # What happens

    @property
    def threads(self):
        return [thread for room in self.rooms for thread in room.threads]

    @property
    def channels(self):
        return [*self.rooms, *(one for one in self.threads if not self.is_shut(one))]

    def is_shut(self, thread):
        state = self.env.backend.get_channel(thread.id).thread_metadata
        return state.archived or state.locked

    def recent(self):
        return [
            ResponseMessage(self.env, message)
            for channel in self.channels
            for message in self.club.messages(channel)[-60:]
            if message.components and any(message.visible_to(who.id) for who in self.people)
        ]

    def viewer(self, message):
        return self.chance.choice([p for p in self.people if message._message.visible_to(p.id)])

    def press(self, who, message, press):
        assert message._message.visible_to(who.id), "nobody can press another's private message"
        parts = walk_components(message._message.components)
        part = next((one for one in parts if one.get("custom_id") == str(press)), {})
        values = [self.chance.choice(part["options"])["value"]] if "options" in part else None
        for _ in range(self.chance.choice([1] * 9 + [2])):
            self.club.send_press(who, message, press, values)
        self.tally[f"presses of {press.verb}"] += 1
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
                    people = self.people if verb == "join" else self.seated(press.id)
                    who = self.viewer(table) if table.ephemeral else self.chance.choice(people)
                    self.press(who, table, press)

    def seated(self, table_id):
        ids = self.club.sql(f"SELECT user_id FROM {HOLDERS} WHERE id = ?", table_id)
        return [person for person in self.people if (person.id,) in ids] or self.people

    async def press_anything(self):
        pressable = [message for message in self.recent() if presses(message._message)]
        for message in self.chance.sample(pressable, min(3, len(pressable))):
            self.press(self.viewer(message), message, self.chance.choice(presses(message._message)))

    async def press_an_old_button(self):
        for who, message, press in self.chance.sample(
            self.remembered, min(3, len(self.remembered))
        ):
            if message.channel_id in self.env.backend.channels and who in self.people:
                self.club.send_press(who, message, press)

    async def command(self, name, **options):
        who = self.club.mod if name == "settings" else self.chance.choice(self.people)
        return await self.club.slash(who, name, self.chance.choice(self.channels), **options)

    async def open_a_table(self):
        # One Countdown is as long as all the others together. Many tables mix all the options.
        [preset] = self.chance.choices(
            list(PRESETS), [1 if one == "countdown" else 4 for one in PRESETS]
        )
        rules = {"rules": preset} | ({"target": 20} if PRESETS[preset].rules.has_target else {})
        name, options = self.chance.choice(
            [
                *[("start", {"pace": pace}) for pace in TURN_SECONDS],
                ("start", {"thread": True}),
                ("challenge", {"opponent": self.chance.choice(self.people)}),
                ("challenge", {"level": "easy", "practice": self.chance.random() < 0.3}),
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

    def offered(self, verb):
        """Each recent message with such a button, and the button."""
        return [(one, press) for one in self.recent() for press in buttons(one._message, verb)]

    def one_of(self, choices):
        return self.chance.sample(choices, min(1, len(choices)))

    async def come_to_play(self):
        """At the same moment, so that they race for a lobby or a warm-up."""
        channel = self.chance.choice(self.channels)
        first, *others = self.chance.sample(self.people, self.chance.choice([1, 1, 2, 3]))
        panels = [(who, (await self.club.slash(who, "help", channel)).response) for who in others]
        for who, panel in panels:
            for press in buttons(panel, "quick") if panel else ():
                self.press(who, panel, press)
        await self.club.slash(first, "play", channel)

    async def use_the_home_panel(self):
        who, channel = self.chance.choice(self.people), self.chance.choice(self.channels)
        self.env.backend.create_message(channel.id, who.id, f"<@{self.env.bot.user.id}>")
        await self.env.settle()
        for panel, _ in self.one_of(self.offered("quick")):
            for press in (
                *buttons(panel._message, "alerts"),
                *self.one_of(presses(panel._message)),
            ):
                self.press(self.viewer(panel), panel, press)

    async def warm_up(self):
        """A friend often comes next, or at the same moment."""
        if not self.offered("warmup"):
            await self.command("play")
        for seat, press in self.one_of(self.offered("warmup")):
            self.press(self.viewer(seat), seat, press)
            if self.chance.random() < 0.7:
                await self.env.settle()
            for channel in self.channels:
                if channel.id == seat.channel_id and self.chance.random() < 0.7:
                    await self.club.slash(self.chance.choice(self.people), "play", channel)

    async def pick_teams(self):
        if not self.offered("switch"):
            await self.command("start", rules="party")
        switches = [one for one in self.offered("switch") if one[1].argument == "teams.true"]
        for seat, press in (*self.one_of(switches), *self.one_of(self.offered("shuffle"))):
            self.press(self.viewer(seat), seat, press)

    async def react(self):
        for message, press in self.one_of(self.offered("react")):
            for _ in range(self.chance.choice([1, 1, 5])):
                self.press(self.viewer(message), message, press)

    async def wait_for_the_next_game(self):
        offered = [one for one in self.offered("sit") if one[1].argument == NEXT_GAME]
        waiting = "SELECT table_id, player_key FROM table_notes WHERE what = 'rematch'"
        before = set(self.club.sql(waiting))
        for table, press in self.one_of(offered):
            self.press(self.viewer(table), table, press)
        await self.env.settle()
        self.tally["places taken in a next game"] += len(set(self.club.sql(waiting)) - before)

    async def all_press_rematch(self):
        """Each on their hand or on the table, either all at once or one after another."""
        offered, at_once = self.offered("rematch"), self.chance.random() < 0.5
        for _, chosen in self.one_of(offered):
            for who in self.seated(chosen.id):
                theirs = [
                    (message, press)
                    for message, press in offered
                    if press.id == chosen.id and message._message.visible_to(who.id)
                ]
                for message, press in self.one_of(theirs):
                    self.press(who, message, press)
                if not at_once:
                    await self.env.settle()

    async def change_a_preference(self):
        who, channel = self.chance.choice(self.people), self.chance.choice(self.channels)
        panel = (await self.club.slash(who, "preferences", channel)).response
        for press in buttons(panel, "prefer") if panel else ():
            if press.argument in ("reactions", "only_move"):
                self.press(who, panel, press)

    async def open_a_tournament(self):
        pick = self.chance.choice
        answer = await self.command(
            "tournament",
            **pick([{"rules": "casual", "table_size": pick([2, 3, 4])}] * 3 + [{"rules": "quick"}]),
            **pick([{}, {"starts_in": 2}]),
            rounds=pick([1, 2, 3]),
            pace=pick(list(TURN_SECONDS)),
            threads=pick([True, True, False]),
        )
        if pointer := answer.response:  # to one that is open already
            for press in buttons(pointer._message, "rival"):
                self.press(self.viewer(pointer), pointer, press)

    async def enter_and_begin(self):
        for message in (one for one in self.recent() if not one.ephemeral):
            for press in buttons(message._message, "enter"):
                is_sign_up = buttons(message._message, "begin")
                for who in self.chance.sample(self.people, 5 if is_sign_up else 1):
                    self.press(who, message, press)
            for press in buttons(message._message, "begin") * (self.chance.random() < 0.4):
                self.press(self.club.mod, message, press)

    async def answer_a_rounds_ping(self):
        pings = [message for message in self.recent() if message._message.ping_user_ids]
        for ping in sorted(pings, key=lambda message: message.id)[-6:]:
            for press in buttons(ping._message, "mine"):
                for who in self.people:
                    if who.id in ping._message.ping_user_ids and self.chance.random() < 0.7:
                        self.press(who, ping, press)

    async def mind_the_company(self):
        """Each verb is as likely as the next, or the panels behind More would rarely be reached."""
        messages = self.recent()
        for verb in self.chance.sample(ABOUT_COMPANY, 3):
            offered = [(one, press) for one in messages for press in buttons(one._message, verb)]
            for message, press in self.chance.sample(offered[-6:], min(1, len(offered))):
                is_for_players = verb != "sit" and not message.ephemeral
                seated = self.seated(press.id)
                who = self.chance.choice(seated) if is_for_players else self.viewer(message)
                self.press(who, message, press)

    async def agree_on_something(self):
        """A whole table asks to pause or to remove someone, which chance alone seldom does."""
        tables = [x for x in self.recent() if buttons(x._message, "more") and not x.ephemeral]
        for table in self.chance.sample(tables, min(1, len(tables))):
            [more] = buttons(table._message, "more")
            *others, last = seated = self.seated(more.id)
            pause = more._replace(verb="pause"), seated
            remove = more._replace(verb="remove", argument=str(last.id)), others
            press, people = self.chance.choice([pause, remove])
            for who in people:
                self.press(who, table, press)

    async def moderate(self):
        mod, room = self.club.mod, self.chance.choice(self.rooms)
        barred = self.club.sql("SELECT user_id FROM bars JOIN players ON key = player_key")
        who = self.chance.choice(
            [one for one in self.people if (one.id,) in barred] or self.people[1:]
        )
        panel = (await self.club.slash(mod, "moderate", room, player=who)).response
        for press in buttons(panel, "moderate") if panel else ():
            deed = press.argument.partition(".")[0]
            if deed in ("bar", "unbar") or self.chance.random() < 0.3:
                self.tally[f"moderation: {deed}"] += 1
                self.press(mod, panel, press._replace(argument=f"{press.argument}.{AGREED}"))

    async def leave_the_server_or_return(self):
        if self.gone:
            self.people.append(self.club.guild.add_member(self.gone.pop().user))
        else:
            self.gone.append(self.people.pop(self.chance.randrange(1, len(self.people))))
            self.club.guild.remove_member(self.gone[-1])

    async def disturb_a_thread(self):
        backend = self.env.backend
        for thread in self.threads[-3:][:1]:
            change = self.chance.choice(
                [None, {"archived": True}, {"locked": True}, {"archived": False, "locked": False}]
            )
            if change:
                backend.edit_channel(thread.id, {}, thread_metadata=change)
            else:
                backend.delete_channel(thread.id)

    async def reopen_a_hand(self):
        for who, channel in self.seats_in_play():
            if self.chance.random() < 0.7:
                await self.club.slash(who, "hand", channel)

    async def leave_or_end(self):
        name = self.chance.choice(["leave", "leave", "moderate"])
        who = self.club.mod if name == "moderate" else self.chance.choice(self.people)
        question = (await self.club.slash(who, name, self.chance.choice(self.channels))).response
        if question is None:
            return
        if name == "moderate" and self.chance.random() < 0.3:
            for menu in [one for one in buttons(question, "moderate") if one.argument == "."]:
                self.press(who, question, menu)
            await self.env.settle()
        for press in self.one_of(buttons(question, "quit", "end", "calloff")):
            self.press(who, question, press)

    async def look_something_up(self):
        await self.command(self.chance.choice(LOOKUPS))

    async def jump_the_clock(self):
        [seconds] = self.chance.choices([11, 31, 95, 400, 1000, 1.1 * DAY], [9, 9, 6, 2, 1, 0.5])
        await self.club.wait(seconds)

    async def inject_an_error(self):
        method, path, status, code = self.chance.choice(FAULTS)
        times = self.chance.randint(1, 3)
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def noting_sabotage(self):
        check = router._check_faults

        def noting(backend, method, path):
            try:
                check(backend, method, path)
            except BackendError:
                if fnmatch(path, ANSWERS):
                    self.sabotaged.add(int(path.split("/")[2]))
                raise

        return patch.object(router, "_check_faults", noting)

    async def delete_a_message(self):
        if messages := self.recent():
            message = self.chance.choice(messages)
            self.env.backend.delete_message(message.channel_id, message.id)

    async def chat(self):
        """Enough to bury the hands, or the table too."""
        playing = [channel for _, channel in self.seats_in_play()]
        channel = self.chance.choice(playing or self.channels)
        for _ in range(self.chance.choice([HAND_BURIED_UNDER, 11])):
            self.env.backend.create_message(channel.id, self.club.dan.id, "chatter")

    async def delete_a_channel(self):
        room = self.rooms.pop(0)
        for channel in (*room.threads, room):  # simcord would keep its threads
            self.env.backend.delete_channel(channel.id)
        self.rooms.append(self.club.guild.create_text_channel("new-room"))

    async def restart(self):
        await self.club.restart(down_for=self.chance.choice([0, 5, 600]))

    # In chats that the bot is not in

    def add_chats(self):
        """Each has a copy of this to act in it, with some of the same people."""
        self.chats, self.in_chats = Chats(self.env), {}
        for kind, size in zip(KINDS, (5, 2, 5), strict=True):
            users = [who.user for who in self.chance.sample(self.people, size)]
            chat, there = self.chats.open(kind, users, installed=users), copy(self)
            there.people, there.rooms, there.remembered = chat.people, [chat.channel], []
            self.in_chats[chat] = there
        self.actions |= {self.act_in_a_chat: 450, self.change_a_chats_server: 4}

    async def act_in_a_chat(self):
        there = self.chance.choice(list(self.in_chats.values()))
        [name] = self.chance.choices(list(IN_A_CHAT), list(IN_A_CHAT.values()))
        await getattr(there, name)()
        await self.env.settle()
        messages = self.env.bot.shared(TableMessages)
        for live in self.env.bot.tables.open_tables():
            message = messages.of(live)
            if message and message.blocked and live.channel_id in self.env.bot.channels.chats:
                self.tally["checks of a table out of reach"] += 1
                assert live.suspensions, f"the clock of table {live.table.id} runs unseen"

    async def use_a_command(self):
        await self.command(self.chance.choice(["play", "leave", "tournament", *LOOKUPS[3:]]))

    async def change_a_chats_server(self):
        [chat] = [one for one in self.in_chats if one.kind == "server"]
        chat.denied = {who.id for who in chat.people if self.chance.random() < 0.25}
        chat.shows_denials = self.chance.random() < 0.7
        if not chat.has_the_bot and self.chance.random() < 0.1:
            self.chats.add_the_bot(chat)

    async def check_the_chats(self):
        for chat, there in self.in_chats.items():
            chat.denied.clear()
            await there.check_that_messages_catch_up()
        assert not self.chats.refused, self.chats.refused
        [(dealt,)] = self.club.sql(
            "SELECT COUNT(*) FROM tables WHERE guild_id < -1 AND seed NOT NULL"
        )
        self.tally["games in chats"] += dealt

    # What must hold

    def seats_in_play(self):
        rows = self.club.sql(
            f"SELECT user_id, channel_id FROM {HOLDERS} WHERE phase = 'playing' AND kind != 'daily'"
        )
        return [(p, c) for c in self.channels for p in self.people if (p.id, c.id) in rows]

    def step(self, table_id):
        return self.club.sql("SELECT COUNT(*) FROM moves WHERE table_id = ?", table_id)[0][0]

    def check_that_open_tables_wait_for_a_person(self):
        for table_id, deadline, is_paused in self.club.sql(
            "SELECT id, deadline, is_paused FROM tables WHERE phase != 'over'"
        ):
            assert deadline is not None, f"table {table_id} would wait for ever"
            game = self.club.leaks.game_at(table_id, self.step(table_id))
            present = self.club.sql(
                f"SELECT seat FROM {HOLDERS} WHERE id = ? AND missed < ?",
                table_id,
                MISSES_TO_LOSE_SEAT,
            )
            self.tally["checks of a paused table"] += is_paused
            if game and present and not is_paused:
                waits = (game.turn,) in present and not game.choices.automatic
                assert waits, f"table {table_id} is stuck on a move that no person can make"
        for live in self.env.bot.tables.open_tables():
            table, state = live.table, live.state
            if state.game and not (table.is_paused or table.unattended):
                is_due = forced_move(table, state.turn_view)
                assert not is_due, f"table {table.id} is stuck on a move that has no button"

    async def check_that_messages_catch_up(self):
        for who, channel in self.seats_in_play():
            # Someone's return sets the house playing for those still away, which may end the game.
            if (who, channel) not in self.seats_in_play():
                continue
            hand = (await self.club.slash(who, "hand", channel)).response
            for which in [one for one in buttons(hand, "hand") if one.argument == QUESTION][:1]:
                await self.club.click(who, hand, which)
            assert presses(hand), text(hand)
            table_id = presses(hand)[0].id
            [(message_id, phase, is_private)] = self.club.sql(
                "SELECT message_id, phase, is_private FROM tables WHERE id = ?", table_id
            )
            if phase == "playing" and not is_private:
                table = self.env.backend.get_message(channel.id, message_id)
                assert presses(table)[0].step == presses(hand)[0].step == self.step(table_id)

    def check_the_end(self):
        club = self.club
        assert None not in club.endings(), "a table never ended"
        assert "unplayable" not in club.endings()
        dealt = club.sql("SELECT id FROM tables WHERE seed IS NOT NULL ORDER BY id")
        unrated = club.sql("SELECT id FROM tables WHERE tournament_id AND kind = 'friendly'")
        unrated += [*self.practice, *club.sql(f"SELECT id FROM {WARM_UPS}")]
        unrated += club.sql(f"SELECT id FROM {FRIENDS_AGAINST_BOTS}")
        with_results = club.sql("SELECT table_id FROM results ORDER BY table_id")
        expected = [table for table in dealt if table not in unrated]
        assert with_results == expected, set(with_results) ^ set(expected)
        check_tournaments(club.sql, self.noted)
        for (ending,) in club.sql("SELECT ending FROM tournaments"):
            assert ending, "a tournament never ended"
            self.tally.update(["tournaments", f"tournaments {ending}"])
        for name, where in COUNTED.items():
            self.tally[name] += club.sql(f"SELECT COUNT(*) FROM {where}")[0][0]
        for table_id, ending in club.sql("SELECT table_id, ending FROM results"):
            outcome = club.leaks.game_at(table_id, self.step(table_id)).outcome
            assert (outcome is not None) == (ending == "played_out"), (table_id, ending)
            self.tally[f"games {ending}"] += 1
        assert not club.leaks.faults, club.leaks.faults

        interactions = self.env.backend.interactions.values()
        unanswered = [one for one in interactions if not one.responded or one.loading]
        neglected = [one for one in unanswered if one.id not in self.sabotaged]
        assert not neglected, neglected
        self.tally.update(
            {
                "games": len(dealt),
                "threads asked for": len(club.requests_since(0, "POST", "/threads")),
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
        patch("services.seeds.secrets", SimpleNamespace(token_bytes=Random(seed).randbytes)),
        patch(
            "engine.house.Random",
            lambda seed=None: Random(next(house_seeds) if seed is None else seed),
        ),
    ):
        database = Path(folder) / "chaos.db"
        settings = Settings(_env_file=None, database_path=database, house_pause_seconds=0)
        async with simcord.run(create_bot(settings), settle_timeout=300) as env:
            club = Club(env, settings)
            chaos = Chaos(club, chance, tally)
            try:
                with chaos.noting_sabotage():
                    await chaos.run(games)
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
