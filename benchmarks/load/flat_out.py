"""The real bot and the bare one, each as fast as it can go.

A shared machine's speed drifts by more than the gap to be measured, so the two take short turns.
Each has a process of its own, or one would pay to collect the other's garbage. A process that
waits for its turn blocks its whole loop, so only a write or job already begun ends off the clock.
"""

import asyncio
from collections import Counter
from math import ceil
from multiprocessing import get_context
from multiprocessing.connection import Connection
from statistics import mean, quantiles
from typing import NamedTuple

from simcord.backend.models import Message
from simcord.components import walk_components

from benchmarks.load.bare import BareBot
from benchmarks.load.players import Party
from benchmarks.load.run import Run, Spent, running
from cli.run import tune_interpreter
from cogs.screens.hand import hand_screen
from tables.live import LiveTable

WARM_UP_SECONDS = 4.0
REAL_TURN_SECONDS = 2.0
BARE_TURN_SECONDS = 1.0  # the real bot gives up a write that waits much longer
SAMPLE_MOVES = 400  # among which to look for a hand of the average size


class Tally(NamedTuple):
    presses: float
    seconds: float
    cpu_seconds: float
    requests: float
    moves: float

    @classmethod
    def of(cls, spent: Spent) -> "Tally":
        cpu_seconds = spent.own_cpu + spent.worker_cpu
        return cls(spent.presses, spent.seconds, cpu_seconds, spent.requests.total(), spent.moves)

    @property
    def rate(self) -> float:
        return self.presses / self.seconds

    @property
    def cpu_ms(self) -> float:
        return self.cpu_seconds / self.presses * 1000


async def flat_out(tables: int, seconds: float) -> None:
    here, there = get_context("spawn").Pipe()
    process = get_context("spawn").Process(target=_bare_process, args=(tables, there))
    process.start()
    there.close()
    turns: list[tuple[Tally, Tally]] = []
    with here:
        hand_sizes = here.recv()
        async with running(tables, pause=0) as run:
            await run.flat_out(WARM_UP_SECONDS)
            for _ in range(max(2, round(seconds / REAL_TURN_SECONDS))):
                spent = await run.flat_out(REAL_TURN_SECONDS)
                extra = spent.requests - Counter({"POST interactions": spent.presses})
                here.send({kind: count / spent.presses for kind, count in extra.items()})
                turns.append((Tally.of(spent), here.recv()))
            here.send(None)
    process.join()
    _report(tables, turns, *hand_sizes)


def _report(tables: int, turns: list[tuple[Tally, Tally]], real_hand: float, hand: int) -> None:
    real, bare = (Tally(*map(sum, zip(*side, strict=True))) for side in zip(*turns, strict=True))
    low, _, high = quantiles([one.rate / other.rate for one, other in turns], method="inclusive")
    print(
        f"{tables} tables, flat out: {real.rate:.0f} presses a second at {real.cpu_ms:.2f} ms "
        f"of CPU each; bare bot {bare.rate:.0f} at {bare.cpu_ms:.2f}\n"
        f"  ratio {real.rate / bare.rate:.3f}, with half of the turns in {low:.2f}-{high:.2f}; "
        f"by CPU {bare.cpu_ms / real.cpu_ms:.2f}\n"
        f"  requests a press: {real.requests / real.presses:.2f}, "
        f"bare bot {bare.requests / bare.presses:.2f}; "
        f"components a hand: {real_hand:.1f}, bare bot {hand}; "
        f"moves saved a press, with the house's: {real.moves / real.presses:.2f}"
    )


def _bare_process(tables: int, pipe: Connection) -> None:
    tune_interpreter()
    asyncio.run(_take_bare_turns(tables, pipe))


async def _take_bare_turns(tables: int, pipe: Connection) -> None:
    """The real bot deals these tables too, and the bare one takes over its messages."""
    async with running(tables, pause=0) as run:
        samples = await _tables_with_a_move(run)
        real_hand = await _mean_hand_size(run)
        await run.each(Party.next_move)
        room = run.bot._room

        def hand_size(live: LiveTable) -> int:
            screen = hand_screen(BareBot.view_to_move(live), room.emojis.faces)
            return len(list(walk_components(screen.to_components())))

        # A larger hand would slow the bare bot, so the average is rounded down where it can be.
        small_enough = [live for live in samples if hand_size(live) <= real_hand]
        sample = max(small_enough, key=hand_size, default=min(samples, key=hand_size))
        table_ids = {party.channel_id: party.table.id for party in run.parties if party.table}
        bare = BareBot(sample, room.emojis.faces, table_ids)
        await run.bot.close()
        await run.world.connect(bare)
        await run.flat_out(BARE_TURN_SECONDS)
        pipe.send((real_hand, hand_size(sample)))
        while (per_press := pipe.recv()) is not None:
            bare.per_press = per_press
            pipe.send(Tally.of(await run.flat_out(BARE_TURN_SECONDS)))


async def _tables_with_a_move(run: Run) -> list[LiveTable]:
    """Copies of tables among people, from the first moves of their games."""
    samples: list[LiveTable] = []
    for _ in range(ceil(SAMPLE_MOVES / len(run.parties))):
        await run.moves_each(1)
        await run.each(Party.next_move)
        among_people = run.bot._room.tables.open_tables(lambda table: not table.solo)
        samples += [LiveTable(live.state) for live in among_people]
    return samples


async def _mean_hand_size(run: Run) -> float:
    """In components, over every hand that the real bot sends in a stretch of play."""
    sizes: list[int] = []
    tell_players = run.world.on_written

    def measure(message: Message) -> None:
        if message.is_ephemeral:
            sizes.append(len(list(walk_components(message.components))))
        tell_players(message)

    run.world.on_written = measure
    await run.flat_out(WARM_UP_SECONDS)
    run.world.on_written = tell_players
    return mean(sizes)
