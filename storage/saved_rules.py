"""How rules are stored, and those that a server has saved under a name."""

import json
from functools import lru_cache

from engine.refusals import Refusal
from engine.rules import BASIC_OPTIONS, Rules
from engine.table.config import TableConfig
from engine.table.saved_rules import MOST_SAVED, SavedRules, name_key, named
from engine.table.table import Person
from storage.database import BaseStore
from storage.players import PLAYER_KEY, note_players
from storage.transaction import Row, Transaction

_OF_A_SERVER = """SELECT id, saved.name, preset, rules, user_id
    FROM saved_rules AS saved JOIN players ON key = author_key WHERE saved.guild_id = ?"""


def _saved_in(rows: list[Row]) -> list[SavedRules]:
    saved = [
        SavedRules(number, name, preset, read_rules(rules), author_id)
        for number, name, preset, rules, author_id in rows
    ]
    return sorted(saved, key=lambda one: (name_key(one.name), one.id))


class SavedRulesStore(BaseStore):
    async def of(self, guild_id: int) -> list[SavedRules]:
        return _saved_in(await self._database.read(_OF_A_SERVER, (guild_id,)))

    async def save(self, guild_id: int, author: Person, name: str, config: TableConfig) -> bool:
        """Returns whether they replace the author's own of that name. Raises `Refusal`."""
        values = {"guild": guild_id, "user": author.user_id, "name": name}
        values |= {"preset": config.preset, "rules": written_rules(config.rules)}

        def work(transaction: Transaction) -> bool:
            note_players(transaction, guild_id, [author])
            saved = _saved_in(transaction.run(_OF_A_SERVER, (guild_id,)))
            if earlier := named(saved, name):
                if earlier.author_id != author.user_id:
                    raise Refusal("rules_name_taken", name=name)
                transaction.run("DELETE FROM saved_rules WHERE id = ?", (earlier.id,))
            elif len(saved) >= MOST_SAVED:
                raise Refusal("most_saved_rules", most=MOST_SAVED)
            transaction.run(
                f"""INSERT INTO saved_rules (guild_id, name, preset, rules, author_key)
                    VALUES (:guild, :name, :preset, :rules, {PLAYER_KEY})""",
                values,
            )
            return earlier is not None

        return await self._database.write(work)

    async def delete(self, guild_id: int, saved: SavedRules) -> None:
        """Also clears the name from the server's games, or a rematch would post it again."""

        def work(transaction: Transaction) -> None:
            transaction.run("DELETE FROM saved_rules WHERE id = ?", (saved.id,))
            for used_by in ("tables", "tournaments"):
                transaction.run(
                    f"UPDATE {used_by} SET rules_name = NULL WHERE guild_id = ? AND rules_name = ?",
                    (guild_id, saved.name),
                )

        await self._database.write(work)


@lru_cache(maxsize=256)
def written_rules(rules: Rules) -> str:
    """Rules as JSON. To save space, it omits non-basic options that are at their defaults."""
    usual = Rules().as_json()
    options = {
        name: value
        for name, value in rules.as_json().items()
        if name in BASIC_OPTIONS or value != usual[name]
    }
    return json.dumps(options, separators=(",", ":"))


@lru_cache(maxsize=256)
def read_rules(text: str) -> Rules:
    return Rules().changed(json.loads(text))
