"""Makes, changes and deletes each event to match its tournament. Nothing waits for it."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import discord
from discord.ext import commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.common.delivery.reconciler import Reconciler
from cogs.common.i18n import say, use_locale
from cogs.common.ui.words import channel_mention, link_to
from engine.tournament.tournament import Tournament
from services.live import LiveTournament
from storage.server_events import ServerEvent

LEAST_NOTICE_SECONDS = 60  # Discord refuses a start that has passed
LONGEST_NAME = 100


class ServerEventsCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._store = bot.store.server_events
        self._events: dict[int, ServerEvent] = {}  # by tournament
        self._seen: dict[int, tuple[str, str, float]] = {}  # so that an entry wakes nothing
        self._wake = Reconciler(
            bot.background, self._match, "Updating the event of tournament"
        ).wake

    async def cog_load(self) -> None:
        self._events = {one.tournament_id: one for one in await self._store.all()}
        self.bot.tournaments.listen(self._tournament_changed)

    def _tournament_changed(self, live: LiveTournament) -> None:
        tournament = live.tournament
        if not tournament.starts_at:
            return
        seen = tournament.phase, tournament.name, tournament.starts_at
        if self._seen.pop(tournament.id, None) != seen:
            self._wake(tournament.id)
        if not live.is_over:
            self._seen[tournament.id] = seen

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        scheduled = self.bot.tournaments.running(lambda one: one.starts_at is not None)
        for tournament_id in {*self._events, *(live.tournament.id for live in scheduled)}:
            self._wake(tournament_id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        """The bot may have been given the permission."""
        if before.permissions != after.permissions:
            self._look_again(after.guild)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            self._look_again(after.guild)

    def _look_again(self, guild: discord.Guild) -> None:
        running = self.bot.tournaments.running(lambda one: one.guild_id == guild.id)
        scheduled = {live.tournament.id for live in running if live.tournament.starts_at}
        made = {one.tournament_id for one in self._events.values() if one.guild_id == guild.id}
        for tournament_id in scheduled | made:
            self._wake(tournament_id)

    async def _match(self, tournament_id: int) -> None:
        live, old = await self.bot.tournaments.find(tournament_id), self._events.get(tournament_id)
        tournament = live.tournament if live else None
        place = tournament or old
        guild = place and self.bot.get_guild(place.guild_id)
        has = guild.me.guild_permissions if guild and guild.me else discord.Permissions.none()
        if not (guild and (has.create_events or has.manage_events)):
            return
        now = self.bot.now()
        if tournament and tournament.phase == "sign_up":
            if (tournament.starts_at or 0) > now + LEAST_NOTICE_SECONDS:
                with use_locale(self.bot.languages.of_server(guild.id)):
                    await self._write(guild, tournament, old)
        elif old and (
            tournament is None
            or tournament.phase == "over"
            or old.starts_at > now + LEAST_NOTICE_SECONDS
        ):
            with suppress(discord.NotFound):  # it is over, called off, or began early
                if old.event_id:
                    await (await guild.fetch_scheduled_event(old.event_id)).delete()
            await self._store.drop(tournament_id)
            del self._events[tournament_id]

    async def _write(
        self, guild: discord.Guild, tournament: Tournament, old: ServerEvent | None
    ) -> None:
        is_named = tournament.name and await _may_show_its_name(guild, tournament)
        name = tournament.name if is_named else say("Crazy Eights tournament")
        new = ServerEvent(
            tournament.id, guild.id, old and old.event_id, name, tournament.starts_at or 0
        )
        if new == old:
            return
        details = _details(tournament, name)
        if old is None:
            new = new._replace(event_id=await self._create(guild, details))
        elif old.event_id:
            new = new._replace(event_id=await self._edit(guild, old.event_id, details))
        await self._store.save(new)
        self._events[tournament.id] = new

    async def _create(self, guild: discord.Guild, details: dict[str, Any]) -> int:
        event = await self._made_before_a_crash(guild, details)
        event = event or await guild.create_scheduled_event(
            entity_type=discord.EntityType.external,
            privacy_level=discord.PrivacyLevel.guild_only,
            **details,
        )
        return event.id

    async def _edit(
        self, guild: discord.Guild, event_id: int, details: dict[str, Any]
    ) -> int | None:
        """Returns its id, or None if someone has taken it away and so does not want it back."""
        try:
            event = await guild.fetch_scheduled_event(event_id)
        except discord.NotFound:
            return None
        if event.status is discord.EventStatus.cancelled:
            return None
        if event.status is discord.EventStatus.scheduled:
            return (await event.edit(**details)).id
        # Discord starts it on time by itself, and it can never go back to being scheduled.
        new_id = await self._create(guild, details)
        with suppress(discord.NotFound):
            await event.delete()
        return new_id

    async def _made_before_a_crash(
        self, guild: discord.Guild, details: dict[str, Any]
    ) -> discord.ScheduledEvent | None:
        known = {one.event_id for one in self._events.values()}
        alike = (
            one
            for one in await guild.fetch_scheduled_events(with_counts=False)
            if (one.creator_id, one.name, one.location)
            == (guild.me.id, details["name"], details["location"])
            and one.start_time == details["start_time"]
            and one.id not in known
        )
        return next(alike, None)


async def _may_show_its_name(guild: discord.Guild, tournament: Tournament) -> bool:
    """The whole server sees an event, and not everyone may publish one."""
    channel = guild.get_channel_or_thread(tournament.channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    if not channel or channel.overwrites_for(guild.default_role).view_channel is False:
        return False
    if tournament.series_id:  # a moderator named it
        return True
    try:
        has = (await guild.fetch_member(tournament.organiser.user_id)).guild_permissions
    except discord.NotFound:
        return False
    return has.create_events or has.manage_events or has.manage_messages or has.manage_guild


def _details(tournament: Tournament, name: str) -> dict[str, Any]:
    start = datetime.fromtimestamp(round(tournament.starts_at or 0), UTC)
    longest = timedelta(seconds=(tournament.rounds + 1) * tournament.round_seconds)
    return {
        "name": name[:LONGEST_NAME],
        "description": say(
            "To play, press **Enter** on the sign-up in {channel}.",
            channel=channel_mention(tournament.channel_id),
        ),
        "location": link_to(tournament.guild_id, tournament.channel_id),
        "start_time": start,
        "end_time": start + longest,
    }


async def setup(bot: Bot) -> None:
    await bot.add_cog(ServerEventsCog(bot))
