"""A server's saved rules."""

from model.refusals import Refusal
from model.saved_rules import MOST_SAVED, SavedRules, name_key
from model.table import Person
from model.terms import Terms
from storage.connection import Transaction
from storage.database import Database
from storage.players import PLAYER_KEY, note_players
from storage.tables import read_rules, written_rules


class SavedRulesStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild_id: int) -> list[SavedRules]:
        rows = await self._database.read(
            """SELECT id, saved.name, preset, rules, user_id
               FROM saved_rules AS saved JOIN players ON key = author_key
               WHERE saved.guild_id = ? ORDER BY name_key""",
            (guild_id,),
        )
        return [
            SavedRules(number, name, preset, read_rules(rules), author_id)
            for number, name, preset, rules, author_id in rows
        ]

    async def save(self, guild_id: int, author: Person, name: str, terms: Terms) -> bool:
        """Returns whether they replace the author's own of that name. Raises `Refusal`."""
        values = {"guild": guild_id, "user": author.user_id, "key": name_key(name), "name": name}
        values |= {"preset": terms.preset, "rules": written_rules(terms.rules)}

        def work(transaction: Transaction) -> bool:
            note_players(transaction, guild_id, [author])
            rows = transaction.run(
                f"""SELECT name_key, author_key = {PLAYER_KEY} FROM saved_rules
                    WHERE guild_id = :guild""",
                values,
            )
            is_theirs = {row[0]: row[1] for row in rows}
            if not is_theirs.get(values["key"], True):
                raise Refusal("rules_name_taken", name=name)
            if values["key"] not in is_theirs and len(is_theirs) >= MOST_SAVED:
                raise Refusal("most_saved_rules", most=MOST_SAVED)
            transaction.run(
                f"""REPLACE INTO saved_rules (guild_id, name_key, name, preset, rules, author_key)
                    VALUES (:guild, :key, :name, :preset, :rules, {PLAYER_KEY})""",
                values,
            )
            return values["key"] in is_theirs

        return await self._database.write(work)

    async def delete(self, guild_id: int, saved: SavedRules) -> None:
        """Their name goes from the server's games too, or a rematch would post it again."""

        def work(transaction: Transaction) -> None:
            transaction.run("DELETE FROM saved_rules WHERE id = ?", (saved.id,))
            for used_by in ("tables", "tournaments"):
                transaction.run(
                    f"UPDATE {used_by} SET rules_name = NULL WHERE guild_id = ? AND rules_name = ?",
                    (guild_id, saved.name),
                )

        await self._database.write(work)
