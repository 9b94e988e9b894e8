"""Games alone against the house."""

from cogs.common.bot import Bot
from cogs.common.reply import Reply
from cogs.play import Opener
from engine.places import is_server
from engine.settings import ServerSettings
from engine.table import lobby
from engine.table.config import TableConfig
from engine.table.kinds import PRACTICE
from engine.table.seating import DEFAULT_LEVEL
from engine.table.table import Note, Table
from services.seat_claims import AlreadySeated
from services.seeds import new_seed

CHALLENGE_PRESET = "duel"
PRACTICE_FLAG = "practice"  # the last field of a Resign button that then deals such a game


def solo_is_private(reply: Reply, settings: ServerSettings) -> bool:
    return settings.private_solo or not is_server(reply.guild_id)


class SoloGames:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._opener = bot.shared(Opener)

    async def blank_table(
        self,
        reply: Reply,
        rules: str,
        target: int | None = None,
        pace: str | None = None,
        *,
        practice: bool = False,
    ) -> Table:
        is_private = solo_is_private(reply, await self._opener.require_allowed_here(reply))
        blank = await self._opener.blank_table(reply, rules, target, pace)
        return blank._replace(is_private=is_private, kind=PRACTICE if practice else blank.kind)

    async def deal_these(self, reply: Reply, config: TableConfig) -> None:
        """Against the usual bot."""
        blank = await self.blank_table(reply, config.preset)
        await self.deal(reply, blank._replace(config=config), DEFAULT_LEVEL)

    async def deal(self, reply: Reply, blank: Table, level: str, target: int | None = None) -> None:
        if await self._bot.store.tables.is_new(reply.user_id):
            blank = blank._replace(notes=(Note("new", reply.person),))
        try:
            live = await self._bot.tables.open(
                blank, lobby.challenge_house, reply.person, (level,), new_seed
            )
        except AlreadySeated as seated:
            # Full stops separate an id's fields, so use a look-alike, which name lookup ignores.
            rules = (blank.config.name or blank.config.preset).replace(".", "\N{ONE DOT LEADER}")
            flag = f".{PRACTICE_FLAG}" if blank.kind is PRACTICE else ""
            await self._opener.offer_resume(reply, seated, f"{level}.{rules}.{target or ''}{flag}")
        else:
            await self._opener.post_new_table(reply, live)
