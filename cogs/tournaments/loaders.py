"""For a button's handler: the tournament that the button belongs to."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Annotated

from cogs.common.bot import Bot
from cogs.common.buttons import Loader
from cogs.common.ids import PING, ButtonId
from cogs.common.public_message import PublicMessages
from cogs.common.reply import Reply
from cogs.tournaments.message import TournamentMessage
from engine.refusals import Refusal
from services.live import LiveTournament
from storage.messages import StoredMessage


@asynccontextmanager
async def _load(
    bot: Bot, reply: Reply, button: ButtonId, *, mends: bool
) -> AsyncIterator[LiveTournament]:
    live = await bot.tournaments.find(button.id)
    if live is None or live.guild_id != reply.guild_id:
        raise Refusal("unknown_button")
    is_on_its_message = mends and button.argument != PING and not reply.pressed_in_private
    if reply.pressed_id and is_on_its_message:
        current = bot.shared(PublicMessages).of(live)
        if current is None:  # it was left showing a round in play
            TournamentMessage(bot, live, StoredMessage(reply.pressed_id)).wake()
        elif current.message_id not in (None, reply.pressed_id):  # a duplicate
            bot.channels.remove(live.channel_id, reply.pressed_id)
        else:
            current.may_attach = reply.interaction.app_permissions.attach_files
            current.blocked = False
            current.wake()
    yield live


# Neither checks its phase. `PressedTournament` also mends the public message that was pressed.
AnyTournament = Annotated[LiveTournament, Loader(partial(_load, mends=False))]
PressedTournament = Annotated[LiveTournament, Loader(partial(_load, mends=True))]
