"""Rematch, Play the bot, and resigning one game against the bot to begin the next."""

from collections.abc import Awaitable, Callable
from functools import partial

from cogs.challenge import PRACTICE_FLAG, SoloGames, solo_is_private
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import Rate
from cogs.common.reply import Reply
from cogs.leaving import left_screen
from cogs.lobby import show_arrival
from cogs.pings import Pings, rematch_ping
from cogs.play import AnyTable, Opener, PressedTable, TableExtras, require_seat, resume_or_resign
from cogs.sit_in import WaitingOnlookers
from cogs.tutorial import open_tutorial
from engine.house import LEVELS
from engine.places import chat_id
from engine.refusals import Refusal
from engine.table import play
from engine.table.rematch import head_count
from engine.table.seating import DEFAULT_LEVEL
from services.live import LiveTable
from services.rematch import latest_game, open_or_join
from services.seat_claims import AlreadySeated

REMATCH = "rematch"  # the first field of a Resign button that then deals a rematch


class RematchCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._opener = bot.shared(Opener)
        self._solo = bot.shared(SoloGames)

    async def cog_load(self) -> None:
        self.bot.tables.listen(self._show_on_the_last_game)
        for live in self.bot.tables.open_tables():
            self._show_on_the_last_game(live)

    def _show_on_the_last_game(self, live: LiveTable) -> None:
        """Its Rematch buttons say who is in, and its table folds once the next game is dealt."""
        table, extras = live.table, self.bot.shared(TableExtras)
        if old := table.rematch_of and self.bot.tables.in_memory(table.rematch_of):
            is_folded = extras.of(old).is_folded or live.state.game is not None
            extras.change(old, rematch=head_count(table), is_folded=is_folded)

    @on_button("rematch", rate=Rate.OPENING)
    async def rematch(self, reply: Reply, pressed: AnyTable, level: str = "") -> None:
        """With a `level`, the bots play at that."""
        bot, opener = self.bot, self._opener
        will_post = pressed.table.has_message and not bot.tables.rematch_of(pressed.table.id)
        require = opener.require_room_for_company if will_post else opener.require_allowed_here
        settings = await require(reply)
        old = await latest_game(bot.tables, bot.store, pressed)
        after_resigning = f"{REMATCH}.{old.table.id}.{level}"
        if level and old is bot.tables.seated("house", reply.guild_id, reply.user_id):
            await reply.tell(resume_or_resign(old.view(), after_resigning))
            return
        try:
            live, arrival = await open_or_join(
                bot.tables,
                bot.store,
                bot.now(),
                old,
                reply.person,
                reply.channel_id,
                level or None,
                guild_id=reply.guild_id,
                private_solo=solo_is_private(reply, settings),
            )
        except AlreadySeated as seated:
            if old.table.kind.teaches:  # they have begun another
                await open_tutorial(bot, reply)
            else:
                await self._opener.offer_resume(reply, seated, after_resigning)
            return
        if reply.user_id not in live.table.user_ids:  # it has gone on without them
            await bot.shared(WaitingOnlookers).confirm(reply, live)
            return
        await show_arrival(bot, reply, live, arrival)
        if arrival == "opened":
            await self._call_the_waiting(reply, old, live)

    async def _call_the_waiting(self, reply: Reply, old: LiveTable, live: LiveTable) -> None:
        bot, table = self.bot, live.table
        bot.shared(WaitingOnlookers).send_hands(old, live)
        if table.phase == "playing" and not table.kind.solo:  # there was nobody else to wait for
            bot.shared(Pings).dealt(live, reply.user_id)
        is_banned = partial(bot.store.moderation.is_banned, table.guild_id)
        unseated = (
            one
            for one in old.table.noted("rematch")
            if not (one in table.user_ids or is_banned(one))
        )
        if table.phase == "lobby" and (waiting := bot.store.preferences.pingable(unseated)):
            readers = bot.languages.grouped(waiting)
            language = bot.languages.shared_by(readers, reply.guild_id)
            await reply.post(partial(rematch_ping, live.view(), readers), waiting, language)

    @on_button("solo", rate=Rate.OPENING)
    async def play_the_bot(self, reply: Reply, old: AnyTable) -> None:
        """After the teaching game, it is the game that was taught."""
        blank = await self._solo.blank_table(reply, old.table.config.preset)
        if old.table.kind.teaches:
            blank = blank._replace(config=old.table.config)
        await self._solo.deal(reply, blank, DEFAULT_LEVEL)

    @on_button("resign", rate=Rate.OPENING, answers_a_question=True)
    async def resign(self, reply: Reply, live: PressedTable, next_game: str = "") -> None:
        """The next game is checked first, or they could have the loss and no new game."""
        require_seat(reply, live)
        if live.table.kind.group != "house":
            raise Refusal("unknown_button")
        deal_next = await self._prepare(reply, next_game) if next_game else None
        await self.bot.tables.change(live, play.leave, reply.user_id)
        await reply.replace_or_tell(left_screen(live.view(), reply.user_id))
        if deal_next:
            await deal_next()

    async def _prepare(self, reply: Reply, game: str) -> Callable[[], Awaitable[None]]:
        match game.split("."):
            case [first, table_id, level] if first == REMATCH and table_id.isdecimal():
                old = await self.bot.tables.find(int(table_id[:15]))
                if old and old.guild_id in (reply.guild_id, chat_id(reply.channel_id)):
                    await self._opener.require_allowed_here(reply)
                    return partial(self.rematch, reply, old, level)
            case [level, rules, digits, *flags] if level in LEVELS and flags in (
                [],
                [PRACTICE_FLAG],
            ):
                target = int(digits) if digits.isdecimal() else None
                blank = await self._solo.blank_table(reply, rules, target, practice=bool(flags))
                return partial(self._solo.deal, reply, blank, level, target)
        raise Refusal("unknown_button")


async def setup(bot: Bot) -> None:
    await bot.add_cog(RematchCog(bot))
