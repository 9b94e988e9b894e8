"""The rules that a server can play: the presets, its defaults, and those that people have saved."""

from difflib import get_close_matches
from functools import cache

from cogs.common.bot import Bot
from cogs.common.i18n import languages, say, use_locale
from cogs.common.ids import ButtonId
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.common.ui.names import escaped, visible
from cogs.common.ui.parts import Button
from cogs.common.ui.presets import preset_title
from cogs.rules import saved_rules
from engine.rules import PRESETS
from engine.table.config import TableConfig
from engine.table.saved_rules import LONGEST_NAME, SavedRules, checksum, name_key, named


@cache
def _presets_by_key() -> dict[str, str]:
    """By name, and by title in any language."""
    titles: dict[str, str] = {}
    for language in languages().values():
        with use_locale(language):
            titles |= {name_key(preset_title(name)): name for name in PRESETS}
    return titles | {name_key(name): name for name in PRESETS}


class Rulebook:
    def __init__(self, bot: Bot) -> None:
        self._saved = bot.store.saved_rules
        self._servers = bot.store.servers

    async def config(self, guild_id: int, name: str | None) -> TableConfig:
        """A preset's or saved rules, or with no name the server's defaults, at its usual pace."""
        usual = await self._servers.defaults(guild_id)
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
        # If someone edits an autocomplete choice, Discord sends the edited label, not the value.
        for value, line in saved_rules.picker_lines(saved).items():
            if len(name) > len(value) and line.startswith(name):
                return named(saved, value) or value
        shown = visible(name, LONGEST_NAME)
        for key in get_close_matches(name_key(shown), known, 1):
            like = known[key]
            near = preset_title(like) if isinstance(like, str) else like.name
            raise UserError(
                say(
                    "This server has no rules called **{name}**. Did you mean **{near}**?",
                    name=escaped(shown),
                    near=escaped(near),
                )
            )
        raise UserError(
            say(
                "This server has no rules called **{name}**. Pick some from the list.",
                name=escaped(shown),
            )
        )

    async def save(self, reply: Reply, button: ButtonId, config: TableConfig) -> None:
        """The Save button opens a form, whose answer comes back under the same id."""
        guild_id = reply.require_shared_place()
        if button.argument != checksum(config.rules):
            raise UserError(
                say("The rules have changed since you saw them. Open them again to save them.")
            )
        if reply.typed is None:
            await reply.open_form(saved_rules.name_form(button))
            return
        name = visible(reply.typed, LONGEST_NAME)
        if not name:
            raise UserError(say("That name is invisible! Save them again with another."))
        if name_key(name) in _presets_by_key():
            raise UserError(
                say("**{name}** is one of my own games. Pick another name.", name=escaped(name))
            )
        replaced = await self._saved.save(guild_id, reply.person, name, config)
        await reply.tell(saved_rules.saved_words(name, replaced=replaced))

    async def delete_button(self, reply: Reply, config: TableConfig) -> Button | None:
        """If these are saved rules that this person may delete."""
        own = [one for one in await self._saved.of(reply.guild_id) if one.name == config.name]
        return saved_rules.delete_button(own[0]) if own and may_delete(reply, own[0]) else None


def may_delete(reply: Reply, saved: SavedRules) -> bool:
    has = reply.interaction.permissions
    return saved.author_id == reply.user_id or has.manage_messages or has.manage_guild
