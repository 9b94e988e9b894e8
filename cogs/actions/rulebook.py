"""The rules that a server can play: the presets, its defaults, and those that people have saved."""

from difflib import get_close_matches
from functools import cache

from discord.app_commands import Choice

from cogs.delivery.emojis import CardEmojis
from cogs.delivery.reply import Reply
from cogs.screens import saved_rules
from cogs.screens.how_to_play import how_to_play
from cogs.screens.ids import AGREED, ButtonId
from cogs.screens.language import languages, use_locale
from cogs.screens.names import visible
from cogs.screens.presets import preset_title
from engine.refusals import Refusal
from engine.rules import PRESETS
from engine.table.config import TableConfig
from engine.table.saved_rules import LONGEST_NAME, SavedRules, checksum, name_key, named
from services.live import LiveTable
from services.tables import Tables
from services.tournaments import Tournaments
from storage.defaults import DefaultsStore
from storage.errors import WriteFailed
from storage.saved_rules import SavedRulesStore


@cache
def _presets_by_key() -> dict[str, str]:
    """By name, and by title in any language."""
    titles: dict[str, str] = {}
    for language in languages().values():
        with use_locale(language):
            titles |= {name_key(preset_title(name)): name for name in PRESETS}
    return titles | {name_key(name): name for name in PRESETS}


class Rulebook:
    def __init__(
        self,
        saved: SavedRulesStore,
        defaults: DefaultsStore,
        tables: Tables,
        tournaments: Tournaments,
        emojis: CardEmojis,
        contact: str | None,
    ) -> None:
        self.contact = contact
        self._tables = tables
        self._tournaments = tournaments
        self._saved = saved
        self._defaults = defaults
        self._emojis = emojis

    async def offer(self, guild_id: int | None, typed: str) -> list[Choice[str]]:
        try:
            return saved_rules.picker(await self._saved.of(guild_id or 0), typed)
        except WriteFailed:
            return saved_rules.picker([], typed)

    async def config(self, guild_id: int, name: str | None) -> TableConfig:
        """A preset's or saved rules, or with no name the server's defaults, at its usual pace."""
        usual = await self._defaults.get(guild_id)
        if name is None:
            return usual
        found = await self._find(guild_id, name)
        if isinstance(found, str):
            return TableConfig(found, PRESETS[found].rules, usual.pace)
        return TableConfig(found.preset, found.rules, usual.pace, found.name)

    async def _find(self, guild_id: int, name: str) -> SavedRules | str:
        saved = await self._saved.of(guild_id)
        known: dict[str, SavedRules | str] = {name_key(one.name): one for one in saved}
        known = {**_presets_by_key(), **known}
        if found := named(saved, name) or known.get(name_key(name)):
            return found
        # Editing a picked value makes Discord send what is left of its whole line.
        for value, line in saved_rules.picker_lines(saved).items():
            if len(name) > len(value) and line.startswith(name):
                return named(saved, value) or value
        shown = visible(name, LONGEST_NAME)
        for key in get_close_matches(name_key(shown), known, 1):
            like = known[key]
            near = preset_title(like) if isinstance(like, str) else like.name
            raise Refusal("rules_mistyped", name=shown, near=near)
        raise Refusal("no_such_rules", name=shown)

    async def explain(self, reply: Reply, name: str | None) -> None:
        config = await self.config(reply.home, name)
        own = [one for one in await self._saved.of(reply.home) if one.name == config.name]
        delete = saved_rules.delete_button(own[0]) if own and _may_delete(reply, own[0]) else None
        faces = self._emojis.faces_for(reply.user_id)
        await reply.tell(how_to_play(config, None, faces, delete, contact=self.contact))

    async def save_defaults(self, reply: Reply, press: ButtonId) -> None:
        await self._save(reply, press, await self._defaults.get(reply.guild_id))

    async def save_table(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        await self._save(reply, press, live.table.config)

    async def _save(self, reply: Reply, press: ButtonId, config: TableConfig) -> None:
        """The button opens a form, whose answer comes back under the same id."""
        guild_id = reply.guild_id
        if press.argument != checksum(config.rules):
            raise Refusal("rules_changed")
        if reply.typed is None:
            await reply.ask(saved_rules.name_form(press))
            return
        name = visible(reply.typed, LONGEST_NAME)
        if not name:
            raise Refusal("rules_need_a_name")
        if name_key(name) in _presets_by_key():
            raise Refusal("rules_name_is_a_preset", name=name)
        replaced = await self._saved.save(guild_id, reply.person, name, config)
        await reply.tell(saved_rules.saved_words(name, replaced=replaced))

    async def delete(self, reply: Reply, press: ButtonId) -> None:
        reply.is_used_up = True
        saved = [one for one in await self._saved.of(reply.guild_id) if one.id == press.step]
        if not saved:
            raise Refusal("rules_gone")
        if not _may_delete(reply, saved[0]):
            raise Refusal("not_your_rules")
        if press.argument == AGREED:
            await self._saved.delete(reply.guild_id, saved[0])
            await self._tables.clear_rules_name(reply.guild_id, saved[0].name)
            await self._tournaments.clear_rules_name(reply.guild_id, saved[0].name)
        show = saved_rules.deleted if press.argument == AGREED else saved_rules.delete_question
        await reply.replace_or_tell(show(saved[0]))


def _may_delete(reply: Reply, saved: SavedRules) -> bool:
    has = reply.interaction.permissions
    return saved.author_id == reply.user_id or has.manage_messages or has.manage_guild
