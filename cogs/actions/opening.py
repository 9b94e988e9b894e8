"""Opening a table: a lobby, a challenge, a game against the house, or a rematch."""

import discord

from cogs import permissions
from cogs.actions.playing import require_seat
from cogs.actions.rulebook import Rulebook
from cogs.delivery.hands import Hands
from cogs.delivery.pings import Pings
from cogs.delivery.reply import Reply, person
from cogs.delivery.table_messages import TableMessages
from cogs.delivery.threads import Threads
from cogs.screens import notices
from cogs.screens.ids import ButtonId
from cogs.screens.language import use_locale
from engine.refusals import Refusal
from engine.rules import PRESETS
from engine.settings import NO_SERVER, ServerSettings
from engine.table import lobby, play
from engine.table.config import TableConfig, by_default, changed, one_hand
from engine.table.kinds import LESSON, PRACTICE
from engine.table.table import Note, Table
from services import challenges, rematch
from services.live import LiveTable
from services.seat_claims import AlreadySeated
from services.seeds import new_seed
from services.tables import Tables
from storage.server_settings import ServerSettingsStore
from storage.tables import TableStore

CHALLENGE_PRESET = "duel"
LESSON_PRESET = "action"  # which has wilds, powers and forced draws
AS_PRACTICE = ".practice"  # ends the argument of a Resign button that deals such a game
REMATCH = "rematch"  # begins one that deals a rematch, before that table's id and any level


class Opening:
    def __init__(
        self,
        tables: Tables,
        store: TableStore,
        settings: ServerSettingsStore,
        rulebook: Rulebook,
        messages: TableMessages,
        hands: Hands,
        threads: Threads,
        pings: Pings,
    ) -> None:
        self._pings = pings
        self._tables = tables
        self._store = store
        self._settings = settings
        self._rulebook = rulebook
        self._messages = messages
        self._hands = hands
        self._threads = threads

    async def start(
        self,
        reply: Reply,
        rules: str | None,
        target: int | None,
        pace: str | None,
        thread: bool | None,
    ) -> None:
        guild_id, channel_id = reply.place
        settings = await self._allowed_here(reply)
        blank = await self._blank_table(reply, rules, target, pace)
        thread_id = None
        if settings.threads if thread is None else thread:
            self._tables.require_not_banned(guild_id, reply.user_id)  # before a thread is named
            with reply.in_public():
                name = notices.thread_name(reply.person)
            thread_id = await self._threads.for_a_table(guild_id, channel_id, name, blank.pace)
        blank = blank._replace(channel_id=thread_id or channel_id)
        live = await self._tables.open(blank, lobby.open_lobby, reply.person)
        if thread_id:
            self._messages.add(live).wake()
            with reply.in_public():
                pointer = notices.in_a_thread(live.table)
            await reply.post(pointer)
            return
        await self._introduce(reply, live)
        if thread:
            await reply.tell(notices.no_thread(may_make_one=bool(self._threads.parent(channel_id))))

    async def challenge(
        self,
        reply: Reply,
        opponent: discord.abc.User | None,
        level: str | None,
        rules: str | None,
        target: int | None,
        pace: str | None,
        practice: bool,
    ) -> None:
        if opponent is None or opponent == reply.interaction.client.user:
            level, rules = level or lobby.DEFAULT_LEVEL, rules or CHALLENGE_PRESET
            blank = await self._solo_table(reply, rules, target, pace)
            await self._deal_solo(
                reply, blank._replace(kind=PRACTICE) if practice else blank, level, target
            )
            return
        if practice:
            raise Refusal("practice_is_solo")
        if reply.home == NO_SERVER:
            raise Refusal("only_the_house_here")
        if opponent.bot:
            raise Refusal("challenges_a_bot")
        if level:
            raise Refusal("level_for_a_person")
        if not isinstance(opponent, discord.Member):
            raise Refusal("opponent_cannot_play")
        await self._allowed_here(reply)
        blank = await self._blank_table(reply, rules, target, pace, usual=CHALLENGE_PRESET)
        await challenges.require_may_challenge(
            self._tables, self._store, blank, reply.user_id, opponent.id
        )
        live = await self._tables.open(
            blank, lobby.challenge_person, reply.person, person(opponent)
        )
        await self._introduce(reply, live)

    async def rematch(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        is_private = _solo_is_private(reply, await self._allowed_here(reply))
        try:
            again, deed = await rematch.open_or_join(
                self._tables,
                self._store,
                live,
                reply.person,
                reply.channel_id,
                press.argument or None,
                private_solo=is_private,
            )
        except AlreadySeated as seated:
            if live.table.kind.teaches:  # they have begun another
                await self.learn(reply, press)
            else:
                await self.offer_resume(
                    reply, seated, f"{REMATCH}.{live.table.id}.{press.argument}"
                )
            return
        is_new = deed == "opened"
        if deed == "dealt":
            self._pings.dealt(again, reply.user_id)
        await (self._introduce if is_new else self._hands.send_new)(reply, again)
        waiting = [one for one in live.table.noted("rematch") if one not in again.table.user_ids]
        if is_new and waiting:
            readers = reply.languages.grouped(waiting)
            with use_locale(reply.languages.shared_by(readers, reply.home)):
                ping = notices.rematch_ping(again.view(), readers)
            await reply.post(ping, waiting)

    async def solo(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        preset = CHALLENGE_PRESET if live.table.kind.teaches else live.table.config.preset
        blank = await self._solo_table(reply, preset, None)
        await self._deal_solo(reply, blank, lobby.DEFAULT_LEVEL, None)

    async def learn(self, reply: Reply, press: ButtonId) -> None:
        """A short private game that teaches. It stands beside any game that they have begun."""
        live = self._tables.seated("lesson", reply.home, reply.user_id)
        if live is None:
            config = one_hand(TableConfig(LESSON_PRESET, PRESETS[LESSON_PRESET].rules))
            place = reply.home, reply.channel_id
            blank = Table(*place, config, kind=LESSON, is_private=True)
            live = await self._tables.open(
                blank, lobby.challenge_house, reply.person, ("easy",), new_seed
            )
        await self._hands.send_new(reply, live)
        if first := self._tables.seated("house", reply.home, reply.user_id):
            with self._hands.about_to_answer(first, reply.user_id):
                await self._tables.change_unless_over(first, play.drop_unplayed_first_game)
                if first.is_over and (hand := self._hands.current(first, reply.user_id)):
                    await hand.retire()

    async def resign(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        require_seat(reply, live)
        next_game = press.argument.removesuffix(AS_PRACTICE)
        if live.table.kind.group != "house" or next_game.count(".") != 2 * bool(next_game):
            raise Refusal("unknown_button")
        level, rules, digits = (next_game or "..").split(".")
        if level == REMATCH:
            await self._resign_for_a_rematch(reply, live, rules, digits)
            return
        target = int(digits) if digits.isdecimal() else None
        # Refused now, or they would have the loss and no new game.
        blank = await self._solo_table(reply, rules, target) if press.argument else None
        await self._tables.change(live, play.leave, reply.user_id)
        await reply.replace_or_tell(notices.left(live.view(), reply.user_id))
        if blank:
            blank = blank if next_game == press.argument else blank._replace(kind=PRACTICE)
            await self._deal_solo(reply, blank, level, target)

    async def _resign_for_a_rematch(
        self, reply: Reply, live: LiveTable, table_id: str, level: str
    ) -> None:
        old = await self._tables.find(int(table_id[:15])) if table_id.isdecimal() else None
        if old is None or old.table.guild_id != reply.home:
            raise Refusal("unknown_button")
        await self._allowed_here(reply)  # refused now, or they would have the loss and no new game
        await self._tables.change(live, play.leave, reply.user_id)
        await reply.replace_or_tell(notices.left(live.view(), reply.user_id))
        await self.rematch(reply, old, ButtonId("rematch", old.table.id, argument=level))

    async def offer_resume(self, reply: Reply, seated: AlreadySeated, next_game: str = "") -> None:
        live = self._tables.seated("house", reply.home, reply.user_id)
        if seated.reason != "seated_against_the_house" or live is None:
            raise seated
        await reply.tell(notices.resume_or_resign(live.view(), next_game))

    async def _deal_solo(self, reply: Reply, blank: Table, level: str, target: int | None) -> None:
        if await self._store.is_new(reply.user_id):
            blank = blank._replace(notes=(Note("new", reply.person),))
        try:
            live = await self._tables.open(
                blank, lobby.challenge_house, reply.person, (level,), new_seed
            )
        except AlreadySeated as seated:
            game = f"{level}.{_in_an_id(blank)}.{target or ''}"
            await self.offer_resume(reply, seated, game + AS_PRACTICE * (blank.kind is PRACTICE))
        else:
            await self._introduce(reply, live)

    async def _allowed_here(self, reply: Reply) -> ServerSettings:
        settings = await self._settings.get(reply.home)
        await permissions.require_for_a_table(reply.interaction, settings)
        return settings

    async def _solo_table(
        self, reply: Reply, rules: str, target: int | None, pace: str | None = None
    ) -> Table:
        is_private = _solo_is_private(reply, await self._allowed_here(reply))
        return (await self._blank_table(reply, rules, target, pace))._replace(is_private=is_private)

    async def _blank_table(
        self,
        reply: Reply,
        rules: str | None,
        target: int | None,
        pace: str | None,
        usual: str | None = None,
    ) -> Table:
        """An empty table for this channel. What is not given comes from the server's defaults."""
        config = await self._rulebook.config(reply.home, rules or usual)
        for name, value in (("target", target), ("pace", pace)):
            if value is not None:
                config = changed(config, name, str(value))
        if target is not None and not config.rules.has_target:
            raise Refusal("no_target")
        if config.pace == "relaxed" and rules is None and target is None:  # or it would take months
            shorten = one_hand if pace else by_default
            config = shorten(TableConfig(pace=config.pace) if usual else config)
        place = reply.home, reply.channel_id
        return Table(*place, config)

    async def _introduce(self, reply: Reply, live: LiveTable) -> None:
        """Answer with a new table. Outside a lobby, the opener's hand follows beneath it."""
        table = live.table
        reply.table_id = table.id
        if not table.has_message:
            await self._hands.redraw(reply, live)  # in place of the last game, if that was pressed
            return
        invited = table.user_ids[1:] if table.phase == "challenge" else []
        await self._messages.add(live).introduce(reply, invited)
        if table.phase != "lobby":
            await self._hands.send_new(reply, live)


def _solo_is_private(reply: Reply, settings: ServerSettings) -> bool:
    return settings.private_solo or reply.home == NO_SERVER


def _in_an_id(table: Table) -> str:
    """A name for its rules that finds them again, with no full stop in it."""
    return (table.config.name or table.config.preset).replace(".", "\N{ONE DOT LEADER}")
