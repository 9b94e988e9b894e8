"""People at one table, who know only what their messages show them."""

import asyncio
import time
from random import Random
from typing import NamedTuple

from simcord.backend.models import Message

from cogs.common.ids import ButtonId, parse_button_id
from tools.benchmarks.load.world import World, custom_ids

MOVE_VERBS = ("play", "suit", "draw", "pass")


def buttons(message: Message, *verbs: str) -> list[ButtonId]:
    return [one for one in map(parse_button_id, custom_ids(message)) if one and one.verb in verbs]


def _moment(press: ButtonId) -> tuple[int, int]:
    return press.id, press.step


class Made(NamedTuple):
    press: ButtonId
    at: float


class Party:
    """Two people playing each other, or one playing the expert, game after game."""

    def __init__(self, world: World, number: int, **options: str | int) -> None:
        self.world = world
        self.channel_id, self.people = world.new_channel(people=1 + number % 2)
        self.options = options
        self.refused = 0
        self.unshown: list[Made] = []  # moves that the public table doesn't show yet
        self.lags: list[tuple[float, float]] = []  # when a move was made, and its wait to be shown
        self.chance = Random(number)
        self.table: Message | None = None
        self.hands: dict[int, Message] = {}
        self._table_id = 0
        self._news = asyncio.Event()

    def saw(self, message: Message) -> None:
        if message.is_ephemeral and message.interaction_metadata and message.components:
            self.hands[int(message.interaction_metadata["user"]["id"])] = message
            if asked := buttons(message, "suit"):  # a wild is no move until it has its suit
                self.unshown = [
                    one for one in self.unshown if _moment(one.press) != _moment(asked[0])
                ]
        elif shown := next(iter(buttons(message, "help", "rematch")), None):
            if shown.id > self._table_id:  # not a late edit of an earlier table
                self.table, self._table_id = message, shown.id
            for move in list(self.unshown):
                if move.press.id == shown.id and move.press.step < shown.step:
                    self.unshown.remove(move)
                    self.lags.append((move.at, time.perf_counter() - move.at))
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
            await self.world.press(who, self.table, str(buttons(self.table, verb)[0]))

    async def next_move(self) -> tuple[int, Message, ButtonId]:
        """Wait until someone has a move, dealing again when a game is over."""
        while True:
            self._news.clear()
            for who, hand in self.hands.items():
                if offered := buttons(hand, *MOVE_VERBS):
                    return who, hand, self.chance.choice(offered)
            if self.hands and all(buttons(hand, "rematch") for hand in self.hands.values()):
                await self.deal()
            else:
                await self._news.wait()

    async def move(self, due: float = 0) -> float:
        """Press when `due` or as soon after as there is a move. Returns the wait for the answer.

        A press that is late only because the event loop was busy counts from when it was due.
        """
        who, hand, press = await self.next_move()
        pressed_at = max(due, time.perf_counter())
        await asyncio.sleep(pressed_at - time.perf_counter())
        self.refused += any(_moment(one.press) == _moment(press) for one in self.unshown)
        self.unshown.append(Made(press, pressed_at))
        return await self.world.press(who, hand, str(press)) - pressed_at


def seat(world: World, tables: int, **options: str | int) -> list[Party]:
    parties = [Party(world, number, **options) for number in range(tables)]
    by_channel = {party.channel_id: party for party in parties}
    world.on_written = lambda message: by_channel[message.channel_id].saw(message)
    return parties
