"""`/eights start`, and the buttons of a lobby and of its host's panel."""

from collections.abc import Awaitable
from functools import partial

from discord import app_commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import Rate
from cogs.common.i18n import say
from cogs.common.i18n.translator import translated
from cogs.common.ids import ButtonId
from cogs.common.interactions import replies
from cogs.common.panels import apply_change
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.lobby.actions import change_and_redraw, deal, show_arrival
from cogs.lobby.panel import kick_question, rules_and_seats_screen
from cogs.lobby.screens import LobbyMode, in_a_thread, no_thread, other_lobby_screen, thread_name
from cogs.play import Hands, Opener, PressedTable, ScreenModes, TableMessage, require_still_seated
from cogs.rules import (
    PACE_CHOICES,
    PACE_HELP,
    SEATS_PAGE,
    TARGET_HELP,
    Rulebook,
    Target,
    autocomplete_rules,
    page_asked_for,
    page_with,
)
from cogs.table_menu import removal_outcome
from cogs.threads import Threads
from engine.table import lobby
from engine.table.config import Pace
from engine.table.table import REMOVE
from services import joining
from services.live import LiveTable
from services.seat_claims import AlreadySeated
from services.seeds import new_seed


class LobbyCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._opener = bot.shared(Opener)
        self._hands = bot.shared(Hands)
        bot.shared(ScreenModes).add(LobbyMode(offers_strangers=bot.allows_strangers))

    @app_commands.command(description=translated("Open a new table with your own rules"))
    @app_commands.describe(
        rules=translated("Which game to play, or this server's saved rules"),
        target=TARGET_HELP,
        pace=PACE_HELP,
        thread=translated("Give the table its own thread"),
    )
    @app_commands.choices(pace=PACE_CHOICES)
    @app_commands.autocomplete(rules=autocomplete_rules)
    @replies(Rate.OPENING)
    async def start(
        self,
        reply: Reply,
        rules: str | None = None,
        target: Target | None = None,
        pace: Pace | None = None,
        thread: bool | None = None,
    ) -> None:
        guild_id, channel_id = reply.require_shared_place(), reply.channel_id
        settings = await self._opener.require_room_for_company(reply)
        blank = await self._opener.blank_table(reply, rules, target, pace)
        threads, thread_id = self.bot.shared(Threads), None
        if settings.threads if thread is None else thread:
            # Checked now, so that no thread is named after them.
            self.bot.store.moderation.require_not_banned(guild_id, reply.user_id)
            name = partial(thread_name, reply.person)
            thread_id = await threads.for_a_table(guild_id, channel_id, name, blank.pace)
        blank = blank._replace(channel_id=thread_id or channel_id)
        live = await self.bot.tables.open(blank, lobby.open_lobby, reply.person)
        if thread_id:
            TableMessage(self.bot, live).wake()
            await reply.post(partial(in_a_thread, live.table))
            return
        await show_arrival(self.bot, reply, live, "opened")
        others = joining.open_to_anyone(self.bot.tables, channel_id)
        if other := next((x for x in others if x is not live and x.table.phase == "lobby"), None):
            await reply.tell(other_lobby_screen(other.view()))
        if thread:
            await reply.tell(no_thread(may_make_one=bool(threads.parent(channel_id))))

    @on_button("join")
    async def join(self, reply: Reply, live: PressedTable, side: str = "") -> None:
        team = int(side) if side in ("0", "1") else None
        with self._hands.pause_edits(live, reply.user_id):
            await joining.close_own_empty_lobby(self.bot.tables, live, reply.person, team)
            arrival = await joining.join(self.bot.tables, live, reply.person, team)
            await show_arrival(self.bot, reply, live, arrival)

    @on_button("leave")
    async def leave(self, reply: Reply, live: PressedTable) -> None:
        # This button stands only before the deal, so a late press must not cost a game.
        if live.table.phase == "playing":
            raise UserError(say("The game has started! To give up your seat, use `/eights leave`."))
        leave = lobby.decline if live.table.phase == "challenge" else lobby.leave_lobby
        await change_and_redraw(self.bot, reply, live, leave)

    @on_button("house")
    async def add_house_bot(self, reply: Reply, live: PressedTable) -> None:
        await change_and_redraw(self.bot, reply, live, lobby.add_house)

    @on_button("switch")
    async def switch(self, reply: Reply, live: PressedTable, name: str, value: str) -> None:
        """A button that sets one option, on the host's own screen."""
        await change_and_redraw(
            self.bot, reply, live, partial(lobby.set_option, name=name, value=value)
        )

    @on_button("shuffle")
    async def shuffle_teams(self, reply: Reply, live: PressedTable) -> None:
        shuffle = partial(lobby.shuffle_teams, new_seed=new_seed)
        await change_and_redraw(self.bot, reply, live, shuffle)

    @on_button("warmup")
    async def warm_up(self, reply: Reply, live: PressedTable) -> None:
        with self._hands.pause_edits(live, reply.user_id):
            await self.bot.tables.change(live, lobby.warm_up, reply.user_id, new_seed)
            await self._hands.redraw(reply, live)

    @on_button("start")
    async def start_game(self, reply: Reply, live: PressedTable) -> None:
        try:
            await deal(self.bot, reply, live, lobby.start)
        except AlreadySeated as seated:
            await self._opener.offer_resume(reply, seated)

    @on_button("options")
    async def open_panel(self, reply: Reply, live: PressedTable, page: str = "") -> None:
        lobby.require_host(live.table, reply.user_id)
        panel = await apply_change(reply, page_asked_for(reply, page))
        screen = rules_and_seats_screen(live.table, panel)
        # With no page it was pressed on the lobby or the host's seat, and both must stay.
        await (reply.replace_or_tell if page else reply.tell)(screen)

    @on_button("set")
    async def set_option(self, reply: Reply, live: PressedTable, name: str = "") -> None:
        lobby.require_host(live.table, reply.user_id)
        value = reply.chosen or ""
        change = self.bot.tables.change(live, lobby.set_option, reply.user_id, name, value)
        await _show_panel(reply, live, page_with(name), change)

    @on_button("seat")
    async def set_seat(self, reply: Reply, live: PressedTable, key: str = "") -> None:
        lobby.require_host(live.table, reply.user_id)
        if reply.chosen == REMOVE and key.isdecimal():  # a person, so it asks first
            await reply.replace_or_tell(kick_question(live.table, require_still_seated(live, key)))
            return
        value = reply.chosen or ""
        change = self.bot.tables.change(live, lobby.set_or_remove_seat, reply.user_id, key, value)
        await _show_panel(reply, live, SEATS_PAGE, change)

    @on_button("kick", answers_a_question=True)
    async def kick(self, reply: Reply, live: PressedTable, player: str) -> None:
        user_id, before = require_still_seated(live, player), live.table
        await self.bot.tables.change(live, lobby.set_or_remove_seat, reply.user_id, player, REMOVE)
        await reply.replace_or_tell(removal_outcome(before, live.table, user_id))

    @on_button("save")
    async def save_rules(self, reply: Reply, live: PressedTable, button: ButtonId) -> None:
        await self.bot.shared(Rulebook).save(reply, button, live.table.config)


async def _show_panel(
    reply: Reply, live: LiveTable, page: str, change: Awaitable[object] | None = None
) -> None:
    panel = await apply_change(reply, page, change)
    await reply.replace_or_tell(rules_and_seats_screen(live.table, panel))


async def setup(bot: Bot) -> None:
    await bot.add_cog(LobbyCog(bot))
