"""The Sit in and Next game buttons, and the host's switch for sitting in."""

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.i18n import say
from cogs.common.ids import AGREED
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen
from cogs.play import NEXT_GAME, AnyTable, Hands, PressedTable
from cogs.sit_in.screens import closed_or_open, which_seat
from cogs.sit_in.waiting import WaitingOnlookers
from engine.refusals import TableOver
from engine.table import lobby, sitting_in


class SitInCog(Feature):
    @on_button("sit")
    async def sit_in(self, reply: Reply, live: PressedTable, choice: str = "") -> None:
        """The `choice` is a seat, or to wait for the rematch. With none, it may have to ask."""
        reply.must_redraw = reply.pressed_in_private
        if live.is_over:
            raise TableOver
        if reply.user_id not in live.table.user_ids:
            if choice == NEXT_GAME:
                self.bot.store.moderation.require_not_banned(reply.guild_id, reply.user_id)
                await self.bot.tables.change(live, sitting_in.wait_for_the_rematch, reply.person)
                await self.bot.shared(WaitingOnlookers).confirm(reply, live)
                return
            spare = sitting_in.seats_for(live.table, reply.user_id)
            asked = [int(choice)] if choice.isdecimal() else spare
            if len(asked) != 1:
                await reply.tell(which_seat(live.view(), spare))
                return
            await self.bot.tables.change(live, sitting_in.sit_in, reply.person, asked[0])
        await self.bot.shared(Hands).redraw(reply, live)

    @on_button("unwait", answers_a_question=True)
    async def stop_waiting(self, reply: Reply, live: AnyTable) -> None:
        await self.bot.tables.stop_waiting(live, reply.user_id)
        rematch = self.bot.tables.rematch_of(live.table.id)
        if rematch and reply.user_id in rematch.table.user_ids:
            if rematch.table.phase != "lobby":  # too late, so here are their cards
                await self.bot.shared(Hands).open(reply, rematch, in_place=True)
                return
            await self.bot.tables.change(rematch, lobby.leave_lobby, reply.user_id)
        await reply.replace_or_tell(Screen(say("OK, you're out of the next game.")))

    @on_button("close", answers_a_question=True)
    async def set_closed(self, reply: Reply, live: PressedTable, answer: str = "") -> None:
        await self.bot.tables.change(live, sitting_in.set_closed, reply.user_id, answer == AGREED)
        await reply.replace_or_tell(closed_or_open(live.table))


async def setup(bot: Bot) -> None:
    await bot.add_cog(SitInCog(bot))
