"""For a button's handler: the table that the button belongs to."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Annotated

from cogs.common.bot import Bot
from cogs.common.buttons import Loader
from cogs.common.delivery.failures import REQUEST_ERRORS
from cogs.common.ids import PING, ButtonId
from cogs.common.reply import Reply
from cogs.play.table_messages import TableMessages
from engine.places import STRANGERS, chat_id, is_chat
from engine.refusals import Refusal, TableOver
from engine.table.play import show_up
from services.live import LiveTable


@asynccontextmanager
async def _load(
    bot: Bot, reply: Reply, button: ButtonId, *, mends: bool
) -> AsyncIterator[LiveTable]:
    live = await bot.tables.find(button.id)
    if live is None or not _is_within_reach(reply, live):
        raise Refusal("unknown_button")
    reply.table_id, messages = button.id, bot.shared(TableMessages)
    messages.apply_permissions(reply.interaction, live)
    if is_chat(live.guild_id):
        reply.until_answered.enter_context(messages.waiting_for_a_token(live))
    is_on_the_table = mends and button.argument != PING and not reply.pressed_in_private
    reply.keeps_the_token = is_on_the_table and messages.wants_a_token(live, reply.pressed_id)
    try:
        if reply.user_id in live.table.noted("hurried"):
            await bot.tables.change_unless_over(live, partial(show_up, user_id=reply.user_id))
        yield live
    finally:
        if reply.pressed_id and is_on_the_table:
            if reply.keeps_the_token and not reply.must_redraw:
                with suppress(*REQUEST_ERRORS):
                    await reply.acknowledge()  # a refusal then follows, and yields the token too
            messages.pressed(live, reply.pressed_id, reply.token_for_the_pressed)
        messages.changed(live)


def _is_within_reach(reply: Reply, live: LiveTable) -> bool:
    if live.guild_id == STRANGERS:
        return live.table.seat_ever_held_by(reply.user_id) is not None
    # A chat's server may have added the bot since the table was opened.
    return live.guild_id in (reply.guild_id, chat_id(reply.channel_id))


# Neither checks the table's phase. The first also mends the public message that was pressed, if it
# is stale or a duplicate. The second is for buttons on a game's result, which must stay as it is.
PressedTable = Annotated[LiveTable, Loader(partial(_load, mends=True))]
AnyTable = Annotated[LiveTable, Loader(partial(_load, mends=False))]


def require_seat(reply: Reply, live: LiveTable) -> None:
    if live.is_over:
        raise TableOver
    if live.table.seat_of(reply.user_id) is None:
        raise Refusal("no_seat")


def require_still_seated(live: LiveTable, user_id: str) -> int:
    """For a player who was picked from a menu."""
    if live.is_over:
        raise TableOver
    if user_id not in map(str, live.table.user_ids):
        raise Refusal("seat_changed")
    return int(user_id)
