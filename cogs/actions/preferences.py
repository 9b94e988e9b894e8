"""`/eights preferences`."""

from typing import Any

from cogs.delivery.emojis import CardEmojis
from cogs.delivery.reply import Reply
from cogs.screens.ids import Press
from cogs.screens.options import Panel
from cogs.screens.preferences import OFFERED, preferences_screen
from model.refusals import Refusal
from storage.preferences import PreferenceStore


class Preferring:
    def __init__(self, store: PreferenceStore, emojis: CardEmojis) -> None:
        self._store = store
        self._emojis = emojis

    async def panel(self, reply: Reply, press: Press | None = None) -> None:
        user_id = reply.user_id
        if press:
            if reply.chosen not in OFFERED.get(press.argument, ()):
                raise Refusal("no_such_choice")
            change: dict[str, Any] = {press.argument: reply.chosen}
            await self._store.save(user_id, self._store.of(user_id)._replace(**change))
        faces, panel = self._emojis.faces_for(user_id), Panel("", reply.interaction.id)
        await reply.replace_or_tell(preferences_screen(self._store.of(user_id), faces, panel))
