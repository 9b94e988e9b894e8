"""Plays through most of the product in one language: `python -m tests.tour de` prints it all.

It goes by button ids alone, so it reads no word of any screen.
"""

import asyncio
import re
import sys
import tempfile
from pathlib import Path

import simcord
from simcord.components import walk_components

from bot import Settings, create_bot
from cogs.rules.editor import PAGES
from engine.rules import PRESETS
from tests.club import CARDS, Club, buttons, moves, only_virtual_time

WORDED = ("content", "label", "placeholder", "description")


def words_of(message):
    """Everything on it that a person can read or hear."""
    parts = list(walk_components(message.components))
    inner = [one for part in parts for key in ("options", "items") for one in part.get(key, [])]
    said = [message.content, *(part.get(key) for part in (*parts, *inner) for key in WORDED)]
    return [one for one in said if one]


class Tour:
    def __init__(self, club, locale):
        self.club = club
        self.shown = []  # the words of each version of each message
        self.people = club.ann, club.bob, club.cat, club.dan
        club.locales |= {who.id: locale for who in (*self.people, club.mod)}
        self.kinds = []  # of each of those
        self._check, club.leaks.check = club.leaks.check, self._note

    def _note(self, message):
        self._check(message)
        self.shown.append(words_of(message))
        self.kinds.append(
            "private" if message.is_ephemeral else "ping" if message.content else "public"
        )

    async def run(self):
        for part in (
            *(self.alone, self.home, self.party, self.teams, self.panels, self.family),
            *(self.trouble, self.night, self.weekly, self.strangers, self.looking),
        ):
            await part()
        return self.shown

    async def open(self, who, command, **options):
        return (await self.club.slash(who, command, **options)).response

    async def press(self, who, message, *verbs):
        """Each in turn, on whatever the last one brought up."""
        for verb in verbs:
            message = (await self.club.press(who, message, verb)).response or message
        return message

    async def alone(self):
        club, ann = self.club, self.club.ann
        await self.open(ann, "challenge")
        await self.press(ann, club.hand(ann), "learn")
        while moves(hand := club.hand(ann)):
            if any(
                part.get("custom_id", "").startswith("c8:hint") and not part.get("disabled")
                for part in walk_components(hand.components)
            ):
                await club.press(ann, hand, "hint")
            await club.move(ann)
        await self.press(ann, hand, "details", "record")
        for verb in ("review", "solo"):
            await club.press(ann, hand, verb)
        await self.open(ann, "challenge")
        await self.press(ann, club.hand(ann), "exit", "quit")
        run = await self.open(ann, "daily")
        while not buttons(run, "share"):
            await club.click(
                ann, run, (buttons(run, "play", "suit") or moves(run) or buttons(run, "daily"))[0]
            )
        await self.press(ann, run, "share", "history")
        puzzle = await self.open(ann, "puzzle")
        for _ in range(12):
            parts = [part for part in walk_components(puzzle.components) if part["type"] == 2]
            await ann.click(
                puzzle, custom_id=next(x for x in parts if not x.get("disabled"))["custom_id"]
            )

    async def home(self):
        club, mod, dan = self.club, self.club.mod, self.club.dan
        club.env.backend.create_message(club.channel.id, dan.id, f"<@{club.env.bot.user.id}>")
        await club.env.settle()
        await self.press(dan, club.public()[-1], "help")
        await self.press(mod, await self.open(mod, "help"), "pin")
        await self.press(dan, await self.open(dan, "help"), "alerts")

    async def party(self):
        """A warm-up that a friend drops in on, and a rematch that an onlooker has waited for."""
        club, (ann, bob, cat, dan) = self.club, self.people
        table = await self.press(ann, await self.open(ann, "help"), "quick")
        [alert] = [one for one in club.public() if buttons(one, "alerts") and buttons(one, "join")]
        await club.press(dan, alert, "alerts")
        await self.press(ann, club.hand(ann), "warmup")
        await self.open(bob, "play")
        await self.press(cat, table, "react")
        await self.press(bob, club.hand(bob), "react", "react")
        await club.wait(7)
        await self.press(cat, table, "join")
        await club.play(ann, bob, cat)
        await self.press(ann, club.hand(ann), "rematch")
        for who in (bob, cat):
            await club.press(who, club.hand(who), "rematch")
        table = club.table()
        await self.press(dan, table, "sit", "unwait")
        await self.press(dan, table, "sit")
        await self.press(ann, club.hand(ann), "more", "games")
        await club.wait(31)  # a missed turn
        await club.play(ann, bob, cat)
        await club.details(bob)
        for who in (ann, bob, cat):
            await club.press(who, table, "rematch")
        await club.play(*self.people)
        await club.wait(11 * 60)  # the result folds

    async def teams(self):
        club, (ann, bob, cat, _) = self.club, self.people
        table = await self.open(ann, "play")
        await club.press(ann, club.hand(ann), "switch", "teams.true")
        await club.press(bob, table, "join", "0")
        await club.press(cat, table, "join", "1")
        await self.press(ann, club.hand(ann), "shuffle", "start", "help")
        await club.play(ann, bob, cat)
        await club.details(cat)
        await self.press(ann, club.hand(ann), "rematch")
        await club.leave(ann)

    async def panels(self):
        club, mod = self.club, self.club.mod
        for preset in PRESETS:
            await self.open(mod, "help", rules=preset)
        await self.press(mod, await self.open(mod, "forget-me"), "privacy")
        await self.open(mod, "preferences")
        await self.press(mod, await self.open(mod, "settings"), "season")
        panel = await self.press(mod, await self.open(mod, "settings"), "server")
        await club.press(mod, panel, "server", "clock")
        for typed in ("?", "Japan"):
            await mod.submit_modal(await club.press(mod, panel, "server", "zone"), {"name": typed})
        lobby = await club.lobby(mod, club.bob, houses=1, rules="switch")
        panel = await self.press(mod, lobby, "options")
        for page in (*PAGES, "seats", "powers"):
            await club.press(mod, panel, "options", page)
        await club.choose(mod, panel, "power.", "power.J")
        await club.choose(mod, panel, "power.J", "again")
        form = await club.press(mod, await self.press(mod, lobby, "help"), "save")
        await mod.submit_modal(form, {"name": "8"})
        await self.press(mod, await self.open(mod, "help", rules="8"), "unsave", "unsave")
        await self.open(mod, "moderate")
        await self.open(mod, "moderate", player=club.bob)
        await self.open(club.dan, "hand")
        await self.press(mod, await self.open(mod, "leave"), "end")

    async def family(self):
        club, (ann, bob, *_) = self.club, self.people
        for rules in ("switch", "pesten", "casual"):
            target = {"target": 30} if PRESETS[rules].rules.has_target else {}
            table = await club.game(ann, bob, houses=2, rules=rules, **target)
            await club.play(ann, bob)
            await club.press(bob, table, "review")

    async def trouble(self):
        club, (ann, bob, cat, dan) = self.club, self.people
        await self.press(bob, await self.open(cat, "challenge", opponent=bob), "decline")
        await self.open(cat, "challenge", opponent=bob)
        table = await club.game(ann, bob, cat, houses=1, rules="countdown")
        await self.press(dan, table, "sit")
        await club.wait(200)
        table = club.table()
        await self.press(ann, table, "more", "games")
        for who in self.people:
            await self.press(who, table, "hand")
            await self.press(who, table, "more", "pause")
        await self.press(ann, table, "resume")
        panel = await self.press(ann, table, "more")
        await ann.select(panel, [str(cat.id)], custom_id=str(buttons(panel, "more")[0]))
        await self.press(ann, panel, "remove")
        await club.leave(bob)
        await club.end_as_moderator()

    async def night(self):
        club, (ann, *others) = self.club, self.people
        sign_up = await self.open(ann, "tournament", rounds=2, threads=False)
        for who in others:
            await self.press(who, sign_up, "enter")
        await self.press(ann, sign_up, "format")
        await self.press(ann, sign_up, "begin")
        for _ in range(2):
            for who in self.people:
                await self.open(who, "hand")
            await club.play(*self.people)
            await club.wait(31)

    async def weekly(self):
        club, mod, ann = self.club, self.club.mod, self.club.ann
        panel = await self.press(mod, await self.open(mod, "help"), "setup")
        for step in ("zone", "night"):
            await mod.submit_modal(await club.press(mod, panel, "setup", step), {"name": "?"})
        await self.open(mod, "tournament", name="8", at="20:00", weekly=True)
        panel = await self.press(mod, await self.open(mod, "help"), "setup")
        await self.press(ann, await self.open(ann, "help"), "tournaments", "enter")
        await self.open(ann, "tournament")  # which points to the open one
        panel = await self.press(mod, panel, "night", "night")
        await club.press(mod, panel, "night", "skip")
        await self.press(mod, panel, "night")
        await club.press(mod, panel, "night", "stop")
        await self.press(mod, panel, "night")
        panel = await self.press(mod, await self.open(mod, "settings"), "download")
        await mod.select(panel, ["wins"], custom_id="c8:download:0:0:board")

    async def strangers(self):
        club, (ann, bob, cat, _) = self.club, self.people
        await self.open(ann, "play", anywhere=True, rules="duel")
        search = await self.open(ann, "play", anywhere=True)
        await club.wait(31)  # it offers a bot
        await club.press(ann, search, "unsearch", "")
        for leaver in (cat, cat, None):
            for who in (ann, leaver or bob):
                await self.open(who, "play", anywhere=True)
            await club.wait(6)
            await self.press(ann, club.hand(ann), "more", "games")
            await (
                self.press(cat, club.hand(cat), "more", "exit", "quit")
                if leaver
                else club.play(ann, bob)
            )
        await self.open(cat, "play", anywhere=True)  # too soon after leaving twice
        await self.press(ann, club.hand(ann), "avoid", "avoid", "avoid")
        await club.details(ann, club.hand(ann))

    async def looking(self):
        ann = self.club.ann
        for board in ("rating", "wins", "points", "house", "daily"):
            for period in ("all", "week"):
                await self.open(ann, "leaderboard", board=board, period=period)
        await self.open(ann, "stats")
        await self.open(self.club.bob, "stats", player=ann)


async def _main(locale):
    with tempfile.TemporaryDirectory() as folder, only_virtual_time():
        settings = Settings(
            _env_file=None, database_path=Path(folder, "tour.db"), house_pause_seconds=0
        )
        async with simcord.run(create_bot(settings)) as env:
            env.settle_timeout = 120
            club = Club(env, settings)
            shown = await Tour(club, locale).run()
            await club.stop()
    seen = set()
    for words in shown:
        screen = re.sub(
            r"<:(\w+):\d+>", lambda emoji: f"[{CARDS.get(emoji[1], emoji[1])}]", "\n".join(words)
        )
        # Most screens differ only in their cards, names and numbers.
        shapes = set(re.sub(r"\[\w+] ?|\d+|ann|bob|cat|dan", "", screen).split("\n"))
        if len(shapes - seen) > 2 or (shapes - seen and len(shapes) < 6):
            seen |= shapes
            print(screen, end="\n\n")


if __name__ == "__main__":
    asyncio.run(_main(sys.argv[1]))
