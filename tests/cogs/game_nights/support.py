"""A weekly series in a `Club`, with an admin who looks after it."""

import discord

from engine.tournament.tournament import REMINDER_SECONDS
from tests.club import buttons, text
from tests.engine.support import position
from tests.game_night import Night


class Weekly(Night):
    def __init__(self, club):
        super().__init__(club, 3)
        self.backend = club.env.backend
        self.server = self.backend.get_guild(club.guild.id)
        powers = discord.Permissions(manage_messages=True, manage_guild=True, manage_roles=True)
        self.admins = club.guild.create_role("admins", permissions=powers)
        self.admin = club.member("admin", roles=[self.admins])
        self.prize = club.guild.create_role("champion")

    # Looking

    @property
    def weeks(self):
        """The start and the ending of each."""
        return self.club.sql("SELECT starts_at, ending FROM tournaments ORDER BY id")

    @property
    def endings(self):
        return [ending for _, ending in self.weeks]

    @property
    def start(self):
        return self.weeks[-1][0]

    @property
    def events(self):
        return list(self.server.scheduled_events.values())

    @property
    def reminders(self):
        return [one for one in self.club.messages() if "get a seat" in one.content]

    def holders(self, role=None):
        role_id, members = (role or self.prize).id, self.server.members
        return [
            who for who in self.people if who.id in members and role_id in members[who.id].role_ids
        ]

    async def standings(self, who=None):
        return (await self.press(who or self.club.ann, "night")).response

    # Acting

    async def open(self, at="Friday 20:00", **options):
        options = {"name": "Friday Eights", "rounds": 1, "threads": False} | options
        return await self.club.slash(self.admin, "tournament", at=at, weekly=True, **options)

    async def panel(self, who=None):
        panel = await self.standings(who or self.admin)
        await self.club.press(who or self.admin, panel, "night", "manage")
        return panel

    async def type(self, action, typed):
        panel = await self.panel()
        form = await self.club.press(self.admin, panel, "night", action)
        await self.admin.submit_modal(form, {"name": typed})
        return text(panel)

    async def pick(self, action, *values, who=None):
        panel = await self.panel(who)
        [menu] = [press for press in buttons(panel, "night") if press.argument == action]
        await (who or self.admin).select(panel, values, custom_id=str(menu))
        return text(panel)

    async def confirm(self, action):
        """Returns the panel, and the press that agreed."""
        panel = await self.panel()
        await self.club.press(self.admin, panel, "night", action)
        [agree] = buttons(panel, "night")
        await self.club.click(self.admin, panel, agree)
        return panel, agree

    async def let_the_bot(self, **permissions):
        [role] = [one for one in self.server.roles.values() if one.managed]
        granted = discord.Permissions(role.permissions)
        granted.update(**permissions)
        await self.edit_role(role, permissions=granted.value)

    async def edit_role(self, role, **changes):
        self.backend.edit_role(self.server.id, role.id, changes)
        await self.club.env.settle()

    def seconds_until(self, after_the_start):
        return self.start + after_the_start - self.club.env.now().timestamp()

    async def wait_until(self, after_the_start):
        await self.club.wait(self.seconds_until(after_the_start))

    async def down_until(self, after_the_start):
        await self.club.restart(down_for=self.seconds_until(after_the_start))

    async def enter_all(self):
        for who in self.people:
            await self.press(who, "enter")

    async def win(self, winner):
        """They go out with the first move of the game that has just been dealt."""
        hands = await self.hands(self.people)
        seat = self.club.env.bot.tables.open_tables()[-1].table.seat_dealt_to(winner.id)
        cards = ["2C", "3C"]
        cards.insert(seat, "7S")
        await self.club.rig(position("7H", cards, preset="casual", turn=seat))
        await self.play(hands)

    async def play_early(self, winner):
        """A whole week's tournament, with no waiting."""
        await self.enter_all()
        await self.press(self.admin, "begin")
        await self.win(winner)

    async def let_a_week_go_empty(self):
        await self.down_until(-REMINDER_SECONDS - 60)
        await self.wait_until(16 * 60)
