"""What a lobby, a challenge and a rematch all do."""

from collections.abc import Callable

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.reply import Reply
from cogs.pings import Pings
from cogs.play import Hands, Opener, TableMessages
from engine.table.lobby import ByUser, SeedSource
from engine.table.state import TableState
from services.joining import Arrival
from services.live import LiveTable
from services.seeds import new_seed


async def show_arrival(bot: Bot, reply: Reply, live: LiveTable, arrival: Arrival) -> None:
    """Answer someone who has just got a seat."""
    reply.table_id = live.table.id
    if arrival == "opened":
        await bot.shared(Opener).post_new_table(reply, live)
        # A ping in a private thread would let people into it.
        if not (live.table.rematch_of or permissions.is_private_thread(reply.interaction)):
            bot.dispatch("lobby_open", live)
        return
    if arrival == "dealt":
        bot.shared(Pings).dealt(live, reply.user_id)
    await bot.shared(Hands).send_new(reply, live)


async def deal(
    bot: Bot,
    reply: Reply,
    live: LiveTable,
    transition: Callable[[TableState, float, int, SeedSource], TableState],
) -> None:
    hands = bot.shared(Hands)
    with hands.pause_edits(live, reply.user_id):
        if await bot.tables.change(live, transition, reply.user_id, new_seed):
            bot.shared(Pings).dealt(live, reply.user_id)
        await hands.redraw(reply, live)


async def change_and_redraw(bot: Bot, reply: Reply, live: LiveTable, transition: ByUser) -> None:
    """Answers by redrawing whichever message was pressed: the public one, or a hand."""
    messages = bot.shared(TableMessages)
    message = messages.of(live)
    with messages.pause_edits(live), bot.shared(Hands).pause_edits(live, reply.user_id):
        await bot.tables.change(live, transition, reply.user_id)
        if message and reply.pressed_id == message.message_id:
            await message.answer(reply)
        else:
            await bot.shared(Hands).redraw(reply, live)
