"""Sit in, and the More panel of a table in play: pausing, removing someone, and closing it."""

from cogs import permissions
from cogs.actions.playing import require_seat
from cogs.delivery.hands import Hands
from cogs.delivery.reply import Reply
from cogs.screens import company as screens
from cogs.screens import notices
from cogs.screens.ids import AGREED, ButtonId
from cogs.screens.parts import Screen
from engine.refusals import Refusal, TableOver
from engine.table import lobby, requests
from engine.table.sitting_in import seats_for, set_closed, sit_in, wait_for_the_rematch
from engine.table.table import REMOVE
from services.live import LiveTable
from services.tables import Tables


class Company:
    def __init__(self, tables: Tables, hands: Hands) -> None:
        self._tables = tables
        self._hands = hands

    async def sit(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        reply.is_used_up = reply.pressed_in_private
        if live.is_over:
            raise TableOver
        if reply.user_id in live.table.user_ids:
            await self._hands.redraw(reply, live)
        elif press.argument == screens.REMATCH:
            await self._tables.change(live, wait_for_the_rematch, reply.person)
            await reply.replace_or_tell(Screen(screens.WILL_PING()))
        else:
            spare = seats_for(live.table, reply.user_id)
            asked = [int(press.argument)] if press.argument.isdecimal() else spare
            if len(asked) != 1:
                await reply.tell(screens.which_seat(live.view(), spare))
                return
            await self._tables.change(live, sit_in, reply.person, asked[0])
            await self._hands.redraw(reply, live)

    async def more(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        moderator = permissions.moderates(reply.interaction, live.table.channel_id)
        if live.is_over or not moderator:
            require_seat(reply, live)
        view = live.view(reply.user_id)
        if press.argument == "end":
            await reply.replace_or_tell(notices.leave_or_end_question("end", reply.user_id, [view]))
        elif reply.chosen:
            question = screens.removal_question(view, _seated(live, reply.chosen), moderator)
            await reply.replace_or_tell(question)
        else:
            await reply.tell(screens.more_screen(view, moderator=moderator))

    async def remove(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        user_id, before = _seated(live, press.argument), live.table
        if user_id == reply.user_id:
            raise Refusal("seat_changed")
        if permissions.moderates(reply.interaction, live.table.channel_id):
            await self._tables.change(live, requests.remove_player, user_id)
        else:
            await self._tables.change(live, requests.ask_to_remove, reply.person, user_id)
        await reply.replace_or_tell(screens.removal_outcome(before, live.table, user_id))

    async def ask_to_kick(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        """The host has picked Remove for a person, on the lobby's Seats page."""
        lobby.require_host(live.table, reply.user_id)
        await reply.replace_or_tell(
            screens.kick_question(live.table, _seated(live, press.argument))
        )

    async def kick(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        user_id, before = _seated(live, press.argument), live.table
        await self._tables.change(live, lobby.set_seat, reply.user_id, press.argument, REMOVE)
        await reply.replace_or_tell(screens.removal_outcome(before, live.table, user_id))

    async def pause(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        await self._tables.change(live, requests.ask_to_pause, reply.person)
        await self._hands.redraw(reply, live)

    async def resume(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        with self._hands.about_to_answer(live, reply.user_id):
            await self._tables.change(live, requests.resume, reply.user_id)
            await self._hands.redraw(reply, live)

    async def close(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        await self._tables.change(live, set_closed, reply.user_id, press.argument == AGREED)
        await reply.replace_or_tell(screens.closed_or_open(live.table))


def _seated(live: LiveTable, user_id: str) -> int:
    if live.is_over:
        raise TableOver
    if user_id not in map(str, live.table.user_ids):
        raise Refusal("seat_changed")
    return int(user_id)
