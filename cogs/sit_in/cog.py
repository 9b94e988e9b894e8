"""The Sit in button, and the host's switch for it."""

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.ids import AGREED
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen
from cogs.play import Hands, PressedTable
from cogs.sit_in.screens import REMATCH, WILL_PING, closed_or_open, which_seat
from engine.refusals import TableOver
from engine.table import sitting_in


class SitInCog(Feature):
    @on_button("sit")
    async def sit_in(self, reply: Reply, live: PressedTable, choice: str = "") -> None:
        """The `choice` is a seat, or to wait for the rematch. With none, it may have to ask."""
        reply.must_redraw = reply.pressed_in_private
        if live.is_over:
            raise TableOver
        if reply.user_id not in live.table.user_ids:
            if choice == REMATCH:
                await self.bot.tables.change(live, sitting_in.wait_for_the_rematch, reply.person)
                await reply.replace_or_tell(Screen(WILL_PING()))
                return
            spare = sitting_in.seats_for(live.table, reply.user_id)
            asked = [int(choice)] if choice.isdecimal() else spare
            if len(asked) != 1:
                await reply.tell(which_seat(live.view(), spare))
                return
            await self.bot.tables.change(live, sitting_in.sit_in, reply.person, asked[0])
        await self.bot.shared(Hands).redraw(reply, live)

    @on_button("close", answers_a_question=True)
    async def set_closed(self, reply: Reply, live: PressedTable, answer: str = "") -> None:
        await self.bot.tables.change(live, sitting_in.set_closed, reply.user_id, answer == AGREED)
        await reply.replace_or_tell(closed_or_open(live.table))


async def setup(bot: Bot) -> None:
    await bot.add_cog(SitInCog(bot))
