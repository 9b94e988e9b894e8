"""`/eights forget-me`, and the Privacy button."""

import logging

from cogs.delivery.reply import Reply
from cogs.screens.ids import AGREED, ButtonId
from cogs.screens.language import say
from cogs.screens.parts import Screen
from cogs.screens.privacy import forget_me_question, privacy_screen
from services.tables import Tables
from services.tournaments import Tournaments
from storage.errors import WriteFailed
from storage.preferences import PreferenceStore
from storage.retention import RetentionStore

log = logging.getLogger(__name__)


class Privacy:
    def __init__(
        self,
        tables: Tables,
        tournaments: Tournaments,
        preferences: PreferenceStore,
        retention: RetentionStore,
    ) -> None:
        self._tables = tables
        self._tournaments = tournaments
        self._preferences = preferences
        self._retention = retention

    async def explain(self, reply: Reply, press: ButtonId) -> None:
        application = reply.interaction.client.application
        await reply.tell(privacy_screen(application.privacy_policy_url if application else None))

    async def ask(self, reply: Reply) -> None:
        await reply.tell(forget_me_question())

    async def forget(self, reply: Reply, press: ButtonId) -> None:
        if press.argument != AGREED:
            await reply.replace_or_tell(Screen(say("Cancelled; that deleted nothing.")))
            return
        try:
            await self._let_go(reply.user_id)
            await self._preferences.forget(reply.user_id)
            await self._retention.forget(reply.user_id, self._tables.now())
            await self._let_go(reply.user_id)  # a seat may have been taken in between
            await self._retention.erase_traces(reply.user_id)
            done = say(
                "Done. Your seats are given up, and your id and name are gone from every server."
            )
        except WriteFailed as error:
            log.warning("Someone could not be forgotten: %s", error)
            done = say("I couldn't finish just now; use `/eights forget-me` again in a moment.")
        await reply.replace_or_tell(Screen(done))

    async def _let_go(self, user_id: int) -> None:
        await self._tournaments.forget(user_id)  # first, or a new round could seat them
        await self._tables.forget(user_id)
