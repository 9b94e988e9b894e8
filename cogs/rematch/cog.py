"""Rematch, Play the house, and resigning one game against the house to begin the next."""

from collections.abc import Awaitable, Callable
from functools import partial

from cogs.challenge import CHALLENGE_PRESET, PRACTICE_FLAG, SoloGames, solo_is_private
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import Rate
from cogs.common.reply import Reply
from cogs.leaving import left_screen
from cogs.pings import Pings, rematch_ping
from cogs.play import AnyTable, Hands, Opener, PressedTable, require_seat
from cogs.tutorial import open_tutorial
from engine.house import LEVELS
from engine.refusals import Refusal
from engine.table import play
from engine.table.lobby import DEFAULT_LEVEL
from services.rematch import open_or_join
from services.seat_claims import AlreadySeated

REMATCH = "rematch"  # the first field of a Resign button that then deals a rematch


class RematchCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._opener = bot.shared(Opener)
        self._solo = bot.shared(SoloGames)

    @on_button("rematch", rate=Rate.OPENING)
    async def rematch(self, reply: Reply, old: AnyTable, level: str = "") -> None:
        """With a `level`, the house plays at that."""
        bot, settings = self.bot, await self._opener.require_allowed_here(reply)
        try:
            live, outcome = await open_or_join(
                bot.tables,
                bot.store,
                bot.now(),
                old,
                reply.person,
                reply.channel_id,
                level or None,
                private_solo=solo_is_private(reply, settings),
            )
        except AlreadySeated as seated:
            if old.table.kind.teaches:  # they have begun another
                await open_tutorial(bot, reply)
            else:
                await self._opener.offer_resume(reply, seated, f"{REMATCH}.{old.table.id}.{level}")
            return
        if outcome == "dealt":
            bot.shared(Pings).dealt(live, reply.user_id)
        if outcome != "opened":
            await bot.shared(Hands).send_new(reply, live)
            return
        await self._opener.post_new_table(reply, live)
        if waiting := [one for one in old.table.noted("rematch") if one not in live.table.user_ids]:
            readers = bot.languages.grouped(waiting)
            language = bot.languages.shared_by(readers, reply.guild_id)
            await reply.post(partial(rematch_ping, live.view(), readers), waiting, language)

    @on_button("solo", rate=Rate.OPENING)
    async def play_the_house(self, reply: Reply, old: AnyTable) -> None:
        preset = CHALLENGE_PRESET if old.table.kind.teaches else old.table.config.preset
        await self._solo.deal(reply, await self._solo.blank_table(reply, preset), DEFAULT_LEVEL)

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
                if old and old.guild_id == reply.guild_id:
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
