"""More, and what it leads to."""

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.reply import Reply
from cogs.leaving import end_question
from cogs.play import Hands, PressedTable, require_seat, require_still_seated
from cogs.table_menu.screens import more_screen, removal_outcome, removal_question
from engine.refusals import Refusal
from engine.table import requests


class TableMenuCog(Feature):
    @on_button("more")
    async def more(self, reply: Reply, live: PressedTable, choice: str = "") -> None:
        """It opens the panel, and takes that panel's End button and its menu of players."""
        moderator = permissions.moderates_at(reply.interaction, live)
        if live.is_over or not moderator:
            require_seat(reply, live)
        view = live.view(reply.user_id)
        if choice == "end":
            await reply.replace_or_tell(end_question(reply.user_id, [view]))
        elif reply.chosen:
            user_id = require_still_seated(live, reply.chosen)
            await reply.replace_or_tell(removal_question(view, user_id, moderator))
        else:
            await reply.tell(more_screen(view, moderator=moderator))

    @on_button("remove", answers_a_question=True)
    async def remove_player(self, reply: Reply, live: PressedTable, player: str) -> None:
        user_id, before = require_still_seated(live, player), live.table
        if user_id == reply.user_id:
            raise Refusal("seat_changed")
        if permissions.moderates_at(reply.interaction, live):
            await self.bot.tables.change(live, requests.remove_player, user_id)
        else:
            await self.bot.tables.change(live, requests.ask_to_remove, reply.person, user_id)
        await reply.replace_or_tell(removal_outcome(before, live.table, user_id))

    @on_button("pause")
    async def pause(self, reply: Reply, live: PressedTable) -> None:
        await self.bot.tables.change(live, requests.ask_to_pause, reply.person)
        await self.bot.shared(Hands).redraw(reply, live)

    @on_button("resume")
    async def resume(self, reply: Reply, live: PressedTable) -> None:
        hands = self.bot.shared(Hands)
        with hands.pause_edits(live, reply.user_id):
            await self.bot.tables.change(live, requests.resume, reply.user_id)
            await hands.redraw(reply, live)


async def setup(bot: Bot) -> None:
    await bot.add_cog(TableMenuCog(bot))
