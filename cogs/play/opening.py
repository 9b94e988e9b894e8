"""What every way of opening a table has in common."""

from discord import ButtonStyle

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.i18n import say
from cogs.common.ids import QUESTION, ButtonId, id_at
from cogs.common.places import may_post_in_public
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen, button, row
from cogs.common.ui.words import channel_mention, sentences
from cogs.play.hands import Hands
from cogs.play.table_message import TableMessage
from cogs.rules import Rulebook, game_title
from engine.settings import ServerSettings
from engine.table import lobby
from engine.table.config import TableConfig, by_default, changed, one_hand
from engine.table.state import TableView
from engine.table.table import Table
from services.live import LiveTable
from services.seat_claims import AlreadySeated


class Opener:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._hands = bot.shared(Hands)

    async def require_allowed_here(self, reply: Reply) -> ServerSettings:
        settings = await self._bot.store.servers.settings(reply.guild_id)
        await permissions.require_for_a_table(reply.interaction, settings)
        return settings

    async def require_room_for_company(self, reply: Reply) -> ServerSettings:
        """As `require_allowed_here`, for a table that other people must be able to see."""
        if not may_post_in_public(reply.interaction):
            raise _nobody_would_see()
        return await self.require_allowed_here(reply)

    async def blank_table(
        self,
        reply: Reply,
        rules: str | None,
        target: int | None,
        pace: str | None,
        default_preset: str | None = None,
    ) -> Table:
        """An empty table for this channel. What is not given comes from the server's defaults."""
        config = await self._bot.shared(Rulebook).config(reply.guild_id, rules or default_preset)
        for name, value in (("target", target), ("pace", pace)):
            if value is not None:
                config = changed(config, name, str(value))
        if target is not None and not config.rules.has_target:
            raise UserError(say("This game isn't played to a score. Leave `target` empty."))
        # At a turn a day, a game to the usual target would take months.
        if config.pace == "relaxed" and rules is None and target is None:
            shorten = one_hand if pace else by_default
            config = shorten(TableConfig(pace=config.pace) if default_preset else config)
        lobby.require_a_workable_pace(reply.guild_id, config.pace)
        return Table(reply.guild_id, reply.channel_id, config)

    async def post_new_table(self, reply: Reply, live: LiveTable) -> None:
        """Answer with a new table. The opener's hand follows beneath it."""
        table = live.table
        reply.table_id = table.id
        if not table.has_message:
            await self._hands.redraw(reply, live)  # in place of the last game, if that was pressed
            return
        invited = table.user_ids[1:] if table.phase == "challenge" else []
        message = TableMessage(self._bot, live)
        with message.edits_paused():  # they share a token, and the hand must wait for no upload
            await message.introduce(reply, invited)
            if reply.was_forced_private:
                await self._bot.tables.close_all([live], "closed")
                raise _nobody_would_see()
            await self._hands.send_new(reply, live)

    async def offer_resume(self, reply: Reply, seated: AlreadySeated, next_game: str = "") -> None:
        """For someone who already has a game against the house. Otherwise the refusal stands."""
        live = self._bot.tables.seated("house", reply.guild_id, reply.user_id)
        if seated.reason != "seated_against_the_house" or live is None:
            raise seated
        await reply.tell(resume_or_resign(live.view(), next_game))


def _nobody_would_see() -> UserError:
    return UserError(
        say(
            "This server only lets me answer you privately, so nobody else could see a table "
            "here. You can still play the bot!"
        ),
        button(say("Play the bot"), ButtonId("solo"), ButtonStyle.primary),
    )


def resume_or_resign(view: TableView, next_game: str) -> Screen:
    """`next_game` is the Resign button's argument: the game to deal afterwards, if any."""
    return Screen(
        sentences(
            say(
                "You already have a game against the bot ({game}) in {channel}.",
                game=game_title(view.table.config),
                channel=channel_mention(view.table.channel_id),
            ),
            say("Resigning counts as a loss.")
            if view.table.kind.board
            else say("It's just practice."),
        ),
        row(
            button(say("Resume"), id_at(view, "hand", QUESTION), ButtonStyle.primary),
            button(
                say("Resign and deal again") if next_game else say("Resign"),
                id_at(view, "resign", next_game),
                ButtonStyle.danger,
            ),
        ),
    )
