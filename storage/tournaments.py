"""Saves and loads tournaments, with their entrants and the tables of each round."""

import json

from engine.table.config import TableConfig
from engine.table.table import FORGOTTEN
from engine.tournament.tournament import Entrant, Pairing, Tournament
from storage.achievements import EARNED_IN_A_TOURNAMENT, award_title
from storage.database import BaseStore
from storage.messages import StoredMessage
from storage.players import KEY_OF, PERSON, PLAYER_KEY, note_players, person_in
from storage.saved_rules import read_rules, written_rules
from storage.transaction import Parameters, Row, Transaction

UNSETTLED_TOURNAMENT = "phase != 'over' OR shown_revision IS NOT revision"
_NOT_COLUMNS = ("organiser", "config", "entrants", "pairings", "is_a_first_title")
_PLAIN = [field for field in Tournament._fields if field not in _NOT_COLUMNS]
_VALUES = {name: f":{name}" for name in (*_PLAIN, "preset", "rules", "rules_name", "pace")} | {
    f"{role}_key": PLAYER_KEY.replace(":user", f":{role}").replace(":guild", ":guild_id")
    for role in ("organiser", "champion")
}
_PAIRING = [field for field in Pairing._fields if field != "is_walkover"]
_IS_WALKOVER = """EXISTS (SELECT 1 FROM results WHERE table_id = meetings.table_id
    AND ending = 'forfeit' AND NOT EXISTS (
        SELECT 1 FROM result_seats WHERE sequence = results.sequence AND verdict = 'win'))"""
_SAVE = f"""INSERT INTO tournaments ({", ".join(_VALUES)}) VALUES ({", ".join(_VALUES.values())})
    ON CONFLICT (id) DO UPDATE
    SET {", ".join(f"{name} = excluded.{name}" for name in _VALUES if name != "id")}"""


class TournamentStore(BaseStore):
    async def last_id(self) -> int:
        last = "SELECT TOTAL(seq) FROM sqlite_sequence WHERE name = 'tournaments'"
        return int(await self._database.read_value(last))

    async def save(self, before: Tournament | None, after: Tournament) -> Tournament:
        return await self._database.write(lambda transaction: _save(transaction, before, after))

    async def unsettled(self) -> list[Tournament]:
        return await self._load(UNSETTLED_TOURNAMENT, ())

    async def get(self, tournament_id: int) -> Tournament | None:
        return next(iter(await self._load("id = ?", (tournament_id,))), None)

    async def latest_played(self, guild_id: int, most: int) -> list[tuple[int, str, float]]:
        """The id, name and start of those that had a round, newest first."""
        rows = await self._database.read(
            """SELECT id, name, COALESCE(starts_at, opened_at) FROM tournaments
               WHERE guild_id = ? AND round > 0 ORDER BY id DESC LIMIT ?""",
            (guild_id, most),
        )
        return [(tournament_id, name, moment) for tournament_id, name, moment in rows]

    async def table_ids(self, tournament_id: int, round_number: int) -> dict[int, int]:
        """The ids of a round's dealt tables, by table number."""
        rows = await self._database.read(
            "SELECT table_number, id FROM tables WHERE tournament_id = ? AND round = ?",
            (tournament_id, round_number),
        )
        return {row["table_number"]: row["id"] for row in rows}

    async def messages(self) -> dict[int, StoredMessage]:
        rows = await self._database.read(
            f"SELECT id, message_id, shown_revision FROM tournaments WHERE {UNSETTLED_TOURNAMENT}"
        )
        return {tournament_id: StoredMessage(*stored) for tournament_id, *stored in rows}

    async def save_message(self, tournament_id: int, stored: StoredMessage) -> None:
        await self._database.execute(
            "UPDATE tournaments SET message_id = ?, shown_revision = ? WHERE id = ?",
            (stored.message_id, stored.shown_revision, tournament_id),
        )

    async def _load(self, condition: str, parameters: Parameters) -> list[Tournament]:
        rows = await self._database.read(f"SELECT * FROM tournaments WHERE {condition}", parameters)
        return [await self._tournament_in(row) for row in rows]

    async def _tournament_in(self, row: Row) -> Tournament:
        entrants = await self._database.read(
            f"""SELECT status, {PERSON} FROM entrants LEFT JOIN players ON key = player_key
                WHERE tournament_id = ? ORDER BY number""",
            (row["id"],),
        )
        pairings = await self._database.read(
            f"""SELECT *, {_IS_WALKOVER} AS is_walkover FROM meetings
                WHERE tournament_id = ? ORDER BY round, number""",
            (row["id"],),
        )
        values = {name: row[name] for name in _PLAIN}
        values["threads"] = bool(row["threads"])
        title = await self._database.read(EARNED_IN_A_TOURNAMENT, (row["id"],))
        organiser = await self._database.read(
            f"SELECT {PERSON} FROM players WHERE key = ?", (row["organiser_key"],)
        )
        return Tournament(
            organiser=person_in(organiser[0]) if organiser else FORGOTTEN,
            config=TableConfig(
                row["preset"], read_rules(row["rules"]), row["pace"], row["rules_name"]
            ),
            entrants=tuple(Entrant(person_in(one), one["status"]) for one in entrants),
            pairings=tuple(map(_pairing_in, pairings)),
            is_a_first_title=bool(title),
            **values,
        )


def _pairing_in(row: Row) -> Pairing:
    return Pairing(
        row["round"],
        row["number"],
        tuple(json.loads(row["entrants"])),
        row["table_id"],
        row["channel_id"],
        bool(row["pinged"]),
        row["points"] and tuple(json.loads(row["points"])),
        bool(row["is_walkover"]),
    )


def _save(transaction: Transaction, before: Tournament | None, after: Tournament) -> Tournament:
    old_entrants = set(enumerate(before.entrants if before else ()))
    entrants = [one for one in enumerate(after.entrants) if one not in old_entrants]
    note_players(transaction, after.guild_id, [entrant.person for _, entrant in entrants])
    config, champion = after.config, after.champion
    transaction.run(
        _SAVE,
        after._asdict()
        | {"preset": config.preset, "rules": written_rules(config.rules), "pace": config.pace}
        | {"rules_name": config.name, "organiser": after.organiser.user_id}
        | {"champion": champion and champion.user_id},
    )
    transaction.run(
        "DELETE FROM entrants WHERE tournament_id = ? AND number >= ?",
        (after.id, len(after.entrants)),
    )
    transaction.run_many(
        f"""REPLACE INTO entrants (tournament_id, number, player_key, status)
            VALUES (?, ?, {KEY_OF}, ?)""",
        [(after.id, n, one.person.user_id, after.guild_id, one.status) for n, one in entrants],
    )
    transaction.run_many(
        f"""REPLACE INTO meetings (tournament_id, {", ".join(_PAIRING)})
            VALUES (:id, :{", :".join(_PAIRING)})""",
        [
            pairing._asdict()
            | {"id": after.id, "entrants": json.dumps(pairing.entrants)}
            | {"points": pairing.points and json.dumps(pairing.points)}
            for pairing in set(after.pairings) - set(before.pairings if before else ())
        ],
    )
    return (
        after._replace(is_a_first_title=award_title(transaction, after.id)) if champion else after
    )
