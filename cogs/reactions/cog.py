"""The buttons that react. Nothing here is stored."""

from functools import lru_cache, partial

from discord.app_commands import Cooldown

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import MOST_REMEMBERED
from cogs.common.reply import Reply
from cogs.play import REACTIONS, Hands, PressedTable, Reaction, TableExtras, has_reactions
from engine.refusals import Refusal
from engine.table.lobby import require_not_kept_out
from engine.table.table import Person
from services.live import LiveTable

SHOWN_SECONDS = 6
# So many, in so many seconds. Each costs two edits of the table and of every hand.
BY_ONE_PERSON, BY_ALL_ONLOOKERS = (3, 15), (6, 15)


class ReactionsCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._hands = bot.shared(Hands)
        self._extras = bot.shared(TableExtras)
        self._cooldown = lru_cache(MOST_REMEMBERED)(lambda _, limit: Cooldown(*limit))

    @on_button("react")
    async def react(self, reply: Reply, live: PressedTable, name: str = "") -> None:
        """With no `name`, it opens the choice on a hand. One past the limit is dropped quietly."""
        if name and name not in REACTIONS:
            raise Refusal("unknown_button")
        self.bot.store.moderation.require_not_banned(reply.guild_id, reply.user_id)
        require_not_kept_out(live.table, reply.user_id)
        if live.table.kind.is_anonymous and reply.user_id not in live.table.user_ids:
            raise Refusal("no_seat")
        with self._hands.pause_edits(live, reply.user_id):
            if name and has_reactions(live.table) and self._is_within_the_limits(reply, live):
                self._show(live, Reaction(_as_known(reply, live), REACTIONS[name]))
            if reply.pressed_in_private:
                overlay = self._hands.overlay(live, reply.user_id)
                await self._hands.redraw(reply, live, overlay, is_picking=not name)
            else:
                await reply.acknowledge()

    def _is_within_the_limits(self, reply: Reply, live: LiveTable) -> bool:
        limits = [(reply.user_id, BY_ONE_PERSON)]
        if reply.user_id not in live.table.user_ids:
            limits.append((live.table.id, BY_ALL_ONLOOKERS))
        return not any(self._cooldown(*one).update_rate_limit(self.bot.now()) for one in limits)

    def _show(self, live: LiveTable, new: Reaction) -> None:
        shown = self._extras.of(live).reactions
        others = (one for one in shown if one.person.user_id != new.person.user_id)
        self._extras.change(live, reactions=(*others, new))
        self.bot.background.later(SHOWN_SECONDS, partial(self._hide, live, new), "A reaction")

    async def _hide(self, live: LiveTable, old: Reaction) -> None:
        shown = self._extras.of(live).reactions
        self._extras.change(live, reactions=tuple(one for one in shown if one is not old))


def _as_known(reply: Reply, live: LiveTable) -> Person:
    """A player is as their seat has them, which among strangers is without a name."""
    seat = live.table.seat_of(reply.user_id)
    return (None if seat is None else live.table.seats[seat].person) or reply.person


async def setup(bot: Bot) -> None:
    await bot.add_cog(ReactionsCog(bot))
