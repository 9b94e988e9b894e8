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


def _table_and_step(press: ButtonId) -> tuple[int, int]:
    return press.id, press.step


class PendingMove(NamedTuple):
    press: ButtonId
    at: float


class Party:
    """Two people playing each other, or one playing the expert, game after game."""

    def __init__(self, world: World, number: int, **options: str | int) -> None:
        self.world = world
        self.channel_id, self.people = world.new_channel(people=1 + number % 2)
        self.options = options
        self.refused = 0
        self.unshown: list[PendingMove] = []  # moves that the public table doesn't show yet
        self.lags: list[tuple[float, float]] = []  # when a move was made, and its wait to be shown
        self.chance = Random(number)
        self.table: Message | None = None
        self.hands: dict[int, Message] = {}
        self._table_id = 0
        self._changed = asyncio.Event()

    def on_message(self, message: Message) -> None:
        if message.is_ephemeral and message.interaction_metadata and message.components:
            self.hands[int(message.interaction_metadata["user"]["id"])] = message
            if asked := buttons(message, "suit"):  # a wild is no move until it has its suit
                self.unshown = [
                    one
                    for one in self.unshown
                    if _table_and_step(one.press) != _table_and_step(asked[0])
                ]
        elif shown := next(iter(buttons(message, "help", "rematch", "details")), None):
            if shown.id > self._table_id:  # not a late edit of an earlier table
                self.table, self._table_id = message, shown.id
            for move in list(self.unshown):
                if move.press.id == shown.id and move.press.step < shown.step:
                    self.unshown.remove(move)
                    self.lags.append((move.at, time.perf_counter() - move.at))
        self._changed.set()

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

    async def _next_turn(self) -> tuple[int, Message, list[ButtonId]] | None:
        """Wait until someone has moves to choose from. None once the game is over."""
        while True:
            self._changed.clear()
            for who, hand in self.hands.items():
                if offered := buttons(hand, *MOVE_VERBS):
                    return who, hand, offered
            if self.hands and all(buttons(hand, "rematch") for hand in self.hands.values()):
                return None
            await self._changed.wait()

    async def next_move(self) -> tuple[int, Message, ButtonId]:
        """Wait until someone has a move, dealing again when a game is over."""
        while not (turn := await self._next_turn()):
            await self.deal()
        who, hand, offered = turn
        return who, hand, self.chance.choice(offered)

    async def play_a_game(self) -> None:
        await self.next_move()
        while await self._next_turn():
            await self.move()

    async def move(self, due: float = 0) -> float:
        """Press when `due` or as soon after as there is a move. Returns the wait for the answer.

        A press that is late only because the event loop was busy counts from when it was due.
        """
        who, hand, press = await self.next_move()
        pressed_at = max(due, time.perf_counter())
        await asyncio.sleep(pressed_at - time.perf_counter())
        self.refused += any(
            _table_and_step(one.press) == _table_and_step(press) for one in self.unshown
        )
        self.unshown.append(PendingMove(press, pressed_at))
        return await self.world.press(who, hand, str(press)) - pressed_at


def create_parties(world: World, tables: int, **options: str | int) -> list[Party]:
    parties = [Party(world, number, **options) for number in range(tables)]
    by_channel = {party.channel_id: party for party in parties}
    world.on_written = lambda message: by_channel[message.channel_id].on_message(message)
    return parties
