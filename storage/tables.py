"""Saves and loads tables, with their seats, moves, running scores and results."""

import asyncio
import logging
from collections import defaultdict
from dataclasses import replace
from itertools import takewhile
from operator import attrgetter, itemgetter

from engine.moves import IllegalMove
from engine.rules import Rules
from engine.table.awards import RatingChange
from engine.table.config import TableConfig
from engine.table.kinds import KINDS
from engine.table.state import MoveRow, TableState, replayed
from engine.table.table import DailyDeal, Note, Seat, Table, TournamentGame
from storage import daily_runs
from storage.achievements import EARNED_AT_A_TABLE, award, earned
from storage.database import BaseStore
from storage.players import KEY_OF, PLAYER_KEY
from storage.results import RATING_CHANGES, save_result
from storage.saved_rules import read_rules, written_rules
from storage.seats import save_people, seats_and_notes
from storage.transaction import Parameters, Row, Transaction

log = logging.getLogger(__name__)

# Word for word the condition of the index `tables_unsettled`, so that SQLite uses it.
UNSETTLED = "phase != 'over' OR shown_revision IS NOT revision OR ping_id IS NOT NULL"


class TableStore(BaseStore):
    async def last_id(self) -> int:
        last = "SELECT TOTAL(seq) FROM sqlite_sequence WHERE name = 'tables'"
        return int(await self._database.read_value(last))

    async def alive_at(self) -> float:
        """When the bot was last known to be running and connected."""
        return float(await self._database.read_value("SELECT alive_at FROM uptime"))

    async def note_alive(self, moment: float) -> None:
        await self._database.execute("UPDATE uptime SET alive_at = ?", (moment,))

    async def save(
        self, before: TableState | None, after: TableState, deadline: float | None = None
    ) -> TableState:
        """Write a change in one transaction. A new table has no `before`."""
        return await self._database.write(lambda one: _save(one, before, after), deadline)

    async def all_open(self) -> list[TableState]:
        return await self._load(f"({UNSETTLED}) AND phase != 'over'", ())

    async def get(self, table_id: int) -> TableState | None:
        return next(iter(await self._load("id = ?", (table_id,))), None)

    async def latest_game_after(self, table_id: int) -> int:
        """The id of the last that was dealt of a table's rematches and theirs, or else its own."""
        return int(
            await self._database.read_value(
                """WITH RECURSIVE later (id) AS (
                       SELECT ? UNION
                       SELECT tables.id FROM tables JOIN later ON rematch_of = later.id
                       WHERE seed IS NOT NULL)
                   SELECT MAX(id) FROM later""",
                (table_id,),
            )
        )

    async def drop_waiting(self, table: Table, user_id: int) -> None:
        await self._database.execute(
            f"""DELETE FROM table_notes
                WHERE table_id = ? AND what = 'rematch' AND player_key = {KEY_OF}""",
            (table.id, user_id, table.guild_id),
        )

    async def unplayed_challenges(
        self, guild_id: int, challenger_id: int, opponent_id: int, since: float
    ) -> list[tuple[str, float]]:
        """The ending and end time of each challenge since the last accepted one, oldest first."""
        seated = f"""EXISTS (SELECT 1 FROM seats
            WHERE table_id = id AND seat = {{}} AND player_key = {PLAYER_KEY})"""
        rows = await self._database.read(
            f"""SELECT ending, ended_at, seed IS NULL FROM tables
                WHERE is_challenge AND guild_id = :guild AND ended_at > :since
                  AND {seated.format(0)} AND {seated.format(1).replace(":user", ":opponent")}
                ORDER BY ended_at DESC, id DESC""",
            {"guild": guild_id, "since": since, "user": challenger_id, "opponent": opponent_id},
        )
        return [(row[0], row[1]) for row in takewhile(itemgetter(2), rows)][::-1]

    async def is_new(self, user_id: int) -> bool:
        """Whether someone has never been dealt a game, on any server."""
        return not await self._database.read(
            """SELECT 1 FROM players JOIN seats ON player_key = key JOIN tables ON id = table_id
               WHERE user_id = ? AND seed NOT NULL LIMIT 1""",
            (user_id,),
        )

    async def moves(self, table_id: int) -> list[MoveRow]:
        return (await self._moves("table_id = ?", (table_id,)))[table_id]

    async def _moves(self, chosen: str, parameters: Parameters) -> defaultdict[int, list[MoveRow]]:
        moves: defaultdict[int, list[MoveRow]] = defaultdict(list)
        for table_id, *move in await self._database.read(
            f"""SELECT table_id, step, seat, move, mover FROM moves
                WHERE {chosen} ORDER BY table_id, step""",
            parameters,
        ):
            moves[table_id].append(MoveRow(*move))
        return moves

    async def _load(self, condition: str, parameters: Parameters) -> list[TableState]:
        read, chosen = self._database.read, f"table_id IN (SELECT id FROM tables WHERE {condition})"
        rows = await read(f"SELECT * FROM tables WHERE {condition}", parameters)
        seats, notes = await seats_and_notes(self._database, chosen, parameters)
        moves = await self._moves(chosen, parameters)
        states = await asyncio.to_thread(
            lambda: [
                _state(row, seats[row["id"]], notes[row["id"]], moves[row["id"]]) for row in rows
            ]
        )
        return [
            await self._with_awards(one) if one.table.phase == "over" else one for one in states
        ]

    async def _with_awards(self, state: TableState) -> TableState:
        read, table = self._database.read, (state.table.id,)
        return state._replace(
            ratings=tuple(RatingChange(*row) for row in await read(RATING_CHANGES, table)),
            achievements=earned(await read(EARNED_AT_A_TABLE, table)),
        )


_DAILY = ("daily_day", "daily_deal")
_TOURNAMENT = ("tournament_id", "round", "table_number")
# The columns that are named like a field of `Table`.
_FIXED = (
    *("guild_id", "channel_id", "opened_at", "rematch_of", "bot_wins"),
    *("is_challenge", "is_private"),
)
_CHANGING = (
    *("phase", "ending", "deadline", "remind_at", "reminded", "revision"),
    *("is_closed", "is_paused", "ended_at", "ends_at"),
)
_FLAGS = [name for name, default in Table._field_defaults.items() if isinstance(default, bool)]
_fixed_values, _changing_values = attrgetter(*_FIXED), attrgetter(*_CHANGING)
_UPDATED = (*_CHANGING, "kind", "preset", "rules", "pace", "rules_name", "called")
_INSERTED = (*_UPDATED, "id", *_FIXED, *_DAILY, *_TOURNAMENT)
_INSERT = f"INSERT INTO tables ({', '.join(_INSERTED)}) VALUES ({', '.join('?' * len(_INSERTED))})"
_UPDATE = f"UPDATE tables SET {', '.join(f'{column} = ?' for column in _UPDATED)} WHERE id = ?"


def _state(row: Row, seats: list[Seat], notes: list[Note], moves: list[MoveRow]) -> TableState:
    values = {column: row[column] for column in ("id", *_FIXED, *_CHANGING)}
    values |= {flag: bool(row[flag]) for flag in _FLAGS} | {"kind": KINDS[row["kind"]]}
    if row["daily_day"] is not None:
        values["daily"] = DailyDeal(*(row[column] for column in _DAILY))
    if row["tournament_id"] is not None:
        values["tournament"] = TournamentGame(*(row[column] for column in _TOURNAMENT))
    config = TableConfig(row["preset"], Rules(), row["pace"], row["rules_name"])
    table = Table(config=config, seats=tuple(seats), notes=tuple(notes), **values)
    try:
        if table.ending != "unplayable":
            table = table._replace(config=replace(config, rules=read_rules(row["rules"])))
            if row["seed"]:
                state = replayed(table, row["seed"], row["engine_version"], moves)
                return state._replace(called=bool(row["called"]))
    except (ValueError, IllegalMove) as error:
        log.warning("The game at table %d does not replay: %s", table.id, error)
        return TableState(table, unplayable=True)
    return TableState(table)


def _save_row(transaction: Transaction, state: TableState, *, is_new: bool) -> None:
    table, config = state.table, state.table.config
    rules = config.preset, written_rules(config.rules), config.pace, config.name
    values = (*_changing_values(table), table.kind.name, *rules, state.called, table.id)
    if is_new:
        daily, tournament = table.daily or (None, None), table.tournament or (None, None, None)
        transaction.run(_INSERT, (*values, *_fixed_values(table), *daily, *tournament))
    else:
        transaction.run(_UPDATE, values)
    if table.phase == "over" and table.tournament:  # it may never have been shown
        transaction.run(
            "UPDATE tables SET shown_revision = revision WHERE id = ? AND message_id IS NULL",
            (table.id,),
        )
    if table.phase == "over" and not table.has_message:  # there is no message left to update
        transaction.run("UPDATE tables SET shown_revision = revision WHERE id = ?", (table.id,))


def _save(transaction: Transaction, before: TableState | None, after: TableState) -> TableState:
    table, game, old_game = after.table, after.game, before and before.game
    _save_row(transaction, after, is_new=before is None)
    save_people(transaction, before and before.table, table, were_dealt=bool(old_game))
    if game and not old_game:
        transaction.run(
            "UPDATE tables SET seed = ?, engine_version = ? WHERE id = ?",
            (game.seed, game.version, table.id),
        )
    for row in after.new_moves:
        transaction.run(
            "INSERT INTO moves (table_id, step, seat, move, mover) VALUES (?, ?, ?, ?, ?)",
            (table.id, row.step, row.seat, row.move, row.mover),
        )
    for hand in game.results[len(old_game.results) :] if game and old_game else ():
        transaction.run_many(
            "INSERT INTO scores (table_id, hand, seat, points, total) VALUES (?, ?, ?, ?, ?)",
            [
                (table.id, hand.number, seat, points, hand.totals[seat])
                for seat, points in enumerate(hand.points)
            ],
        )
    if table.kind.board == "daily" and before is None:
        daily_runs.note_deal(transaction, table)
    if after.new_result is None:
        return after.saved()
    save_result(transaction, table, after.new_result)
    ratings = tuple(RatingChange(*row) for row in transaction.run(RATING_CHANGES, (table.id,)))
    return after.saved()._replace(ratings=ratings, achievements=award(transaction, after, ratings))
