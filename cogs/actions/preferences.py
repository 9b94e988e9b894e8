"""`/eights preferences`."""

from cogs.delivery.emojis import CardEmojis
from cogs.delivery.reply import Reply
from cogs.screens.ids import ButtonId
from cogs.screens.language import use_locale
from cogs.screens.options import Panel
from cogs.screens.preferences import offered, preferences_screen
from engine.refusals import Refusal
from storage.preferences import PreferenceStore


class Preferring:
    def __init__(self, store: PreferenceStore, emojis: CardEmojis) -> None:
        self._store = store
        self._emojis = emojis

    async def panel(self, reply: Reply, press: ButtonId | None = None) -> None:
        user_id = reply.user_id
        if press:
            if reply.chosen not in offered().get(press.argument, ()):
                raise Refusal("no_such_choice")
            await self._store.change(user_id, **{press.argument: reply.chosen})
        faces, panel = self._emojis.faces_for(user_id), Panel("", reply.interaction.id)
        with use_locale(reply.languages.private(reply.interaction)):  # it may just have changed
            screen = preferences_screen(self._store.of(user_id), faces, panel)
        await reply.replace_or_tell(screen)
