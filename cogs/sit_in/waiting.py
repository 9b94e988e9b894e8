"""The private message of each onlooker who waits for the next game, which becomes their hand."""

from weakref import WeakKeyDictionary

from cogs.common.bot import Bot
from cogs.common.delivery.tokens import Sent
from cogs.common.reply import Reply
from cogs.play import Hands
from cogs.sit_in.screens import waiting_screen
from services.live import LiveTable


class WaitingOnlookers:
    def __init__(self, bot: Bot) -> None:
        self._hands = bot.shared(Hands)
        self._told: WeakKeyDictionary[LiveTable, dict[int, Sent]] = WeakKeyDictionary()

    async def confirm(self, reply: Reply, live: LiveTable) -> None:
        sent = await reply.tell(waiting_screen(live.view()))
        self._told.setdefault(live, {})[reply.user_id] = sent

    def send_hands(self, old: LiveTable, rematch: LiveTable) -> None:
        """Anyone whose token has run out gets the ping at the deal, with My hand on it."""
        for user_id, sent in self._told.pop(old, {}).items():
            if user_id in rematch.table.user_ids and not sent.expired:
                self._hands.send_in_place_of(sent, rematch, user_id)
