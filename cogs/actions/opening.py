"""Opening a table: a lobby, a challenge, a game against the house, or a rematch."""

import discord

from cogs import permissions
from cogs.actions.playing import require_seat
from cogs.actions.rulebook import Rulebook
from cogs.delivery.hands import Hands
from cogs.delivery.reply import Reply, person
from cogs.delivery.table_messages import TableMessages
from cogs.screens import notices
from cogs.screens.ids import Press
from model.refusals import Refusal
from model.table import Table
from model.terms import changed
from tables import lobby, play
from tables.live import LiveTable
from tables.seating import AlreadySeated
from tables.service import Tables


class Opening:
    def __init__(
        self, tables: Tables, rulebook: Rulebook, messages: TableMessages, hands: Hands
    ) -> None:
        self._tables = tables
        self._rulebook = rulebook
        self._messages = messages
        self._hands = hands

    async def start(
        self, reply: Reply, rules: str | None, target: int | None, pace: str | None
    ) -> None:
        blank = await self._blank_table(reply, rules, target, pace)
        await self._introduce(reply, await self._tables.open(blank, lobby.open_lobby, reply.person))

    async def challenge(
        self,
        reply: Reply,
        opponent: discord.abc.User | None,
        level: str | None,
        rules: str,
        target: int | None,
    ) -> None:
        if opponent is None or opponent == reply.interaction.client.user:
            await self._play_house(reply, level or lobby.DEFAULT_LEVEL, rules, target)
            return
        if opponent.bot:
            raise Refusal("challenges_a_bot")
        if level:
            raise Refusal("level_for_a_person")
        blank = await self._blank_table(reply, rules, target)
        is_seated = self._tables.seated("people", blank.channel_id, opponent.id)
        if is_seated and opponent.id != reply.user_id:
            raise Refusal("opponent_is_seated")
        live = await self._tables.open(
            blank, lobby.challenge_person, reply.person, person(opponent)
        )
        await self._introduce(reply, live)

    async def rematch(self, reply: Reply, live: LiveTable, press: Press) -> None:
        await permissions.require_for_a_table(reply.interaction)
        again, is_new = await self._tables.rematch(
            live, reply.person, reply.place[1], press.argument or None
        )
        await (self._introduce if is_new else self._hands.send_new)(reply, again)

    async def solo(self, reply: Reply, live: LiveTable, press: Press) -> None:
        await self._play_house(reply, lobby.DEFAULT_LEVEL, live.table.preset, None)

    async def resign(self, reply: Reply, live: LiveTable, press: Press) -> None:
        require_seat(reply, live)
        if live.table.kind.group != "house" or press.argument.count(".") not in (0, 2):
            raise Refusal("unknown_button")
        level, rules, digits = (press.argument or "..").split(".")
        target = int(digits) if digits.isdecimal() else None
        if press.argument:  # refused now, or they would have the loss and no new game
            await self._blank_table(reply, rules, target)
        await self._tables.change(live, play.leave, reply.user_id)
        await reply.replace_or_tell(notices.left(live.view()))
        if press.argument:
            await self._play_house(reply, level, rules, target)

    async def offer_resume(self, reply: Reply, seated: AlreadySeated, next_game: str = "") -> None:
        live = self._tables.seated("house", reply.guild_id, reply.user_id)
        if seated.reason != "seated_against_the_house" or live is None:
            raise seated
        await reply.tell(notices.resume_or_resign(live.view(), next_game))

    async def _play_house(self, reply: Reply, level: str, rules: str, target: int | None) -> None:
        blank = await self._blank_table(reply, rules, target)
        try:
            live = await self._tables.open(blank, lobby.challenge_house, reply.person, (level,))
        except AlreadySeated as seated:
            await self.offer_resume(reply, seated, f"{level}.{_in_an_id(blank)}.{target or ''}")
        else:
            await self._introduce(reply, live)

    async def _blank_table(
        self, reply: Reply, rules: str | None, target: int | None, pace: str | None = None
    ) -> Table:
        """An empty table for this channel. What is not given comes from the server's defaults."""
        await permissions.require_for_a_table(reply.interaction)
        terms = await self._rulebook.terms(reply.guild_id, rules)
        for name, value in (("target", target), ("pace", pace)):
            if value is not None:
                terms = changed(terms, name, str(value))
        if target is not None and not terms.rules.has_target:
            raise Refusal("no_target")
        return Table(*reply.place, terms.preset, terms.rules, terms.pace, rules_name=terms.name)

    async def _introduce(self, reply: Reply, live: LiveTable) -> None:
        """Answer with a new table. Outside a lobby, the opener's hand follows beneath it."""
        reply.table_id, wants_hand = live.table.id, live.table.phase != "lobby"
        await self._messages.add(live).introduce(reply)
        if wants_hand:
            await self._hands.send_new(reply, live)


def _in_an_id(table: Table) -> str:
    """A name for its rules that finds them again, with no full stop in it."""
    return (table.rules_name or table.preset).replace(".", "\N{ONE DOT LEADER}")
