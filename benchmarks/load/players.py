"""People at one table, who know only what their messages show them."""

import asyncio
import time
from random import Random

from simcord.backend.models import Message
from simcord.components import walk_components

from benchmarks.load.world import World
from cogs.screens.ids import parse_press

MOVE_VERBS = ("play", "suit", "draw", "pass")


def button_ids(message: Message, *verbs: str) -> list[str]:
    ids = (part.get("custom_id", "") for part in walk_components(message.components))
    return [one for one in ids if (press := parse_press(one)) and press.verb in verbs]


class Party:
    """Two people playing each other, or one playing the expert, game after game."""

    def __init__(self, world: World, number: int, **options: str | int) -> None:
        self.world = world
        self.channel_id, self.people = world.new_channel(people=1 + number % 2)
        self.options = options
        self.games = 0
        self.chance = Random(number)
        self.table: Message | None = None
        self.hands: dict[int, Message] = {}
        self._table_id: int | None = None
        self._news = asyncio.Event()

    def saw(self, message: Message) -> None:
        if message.is_ephemeral and message.interaction_metadata and message.components:
            self.hands[int(message.interaction_metadata["user"]["id"])] = message
        elif self.table is None and (ids := button_ids(message, "help")):
            press = parse_press(ids[0])
            if press and press.table_id != self._table_id:  # not a late edit of the last table
                self.table, self._table_id = message, press.table_id
        self._news.set()

    async def deal(self) -> None:
        self.table, self.hands = None, {}
        host, *guests = self.people
        if not guests:
            await self.world.command(
                host, self.channel_id, "challenge", level="expert", **self.options
            )
            return
        await self.world.command(host, self.channel_id, "start", **self.options)
        for who, verb in ((guests[0], "join"), (host, "start")):
            assert self.table is not None
            await self.world.press(who, self.table, button_ids(self.table, verb)[0])

    async def next_move(self) -> tuple[int, Message, str]:
        """Wait until someone has a move, dealing again when a game is over."""
        while True:
            self._news.clear()
            for who, hand in self.hands.items():
                if offered := button_ids(hand, *MOVE_VERBS):
                    return who, hand, self.chance.choice(offered)
            if self.hands and all(button_ids(hand, "rematch") for hand in self.hands.values()):
                self.games += 1
                await self.deal()
            else:
                await self._news.wait()

    async def move(self, due: float = 0) -> float:
        """Press when `due` or as soon after as there is a move. Returns the wait for the answer.

        A press that is late only because the event loop was busy counts from when it was due.
        """
        who, hand, custom_id = await self.next_move()
        pressed_at = max(due, time.perf_counter())
        await asyncio.sleep(pressed_at - time.perf_counter())
        return await self.world.press(who, hand, custom_id) - pressed_at


def seat(world: World, tables: int, **options: str | int) -> list[Party]:
    parties = [Party(world, number, **options) for number in range(tables)]
    by_channel = {party.channel_id: party for party in parties}
    world.on_written = lambda message: by_channel[message.channel_id].saw(message)
    return parties
