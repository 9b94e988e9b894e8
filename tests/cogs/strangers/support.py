"""People who share no server, and a watch that nothing of one of them reaches another."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from unittest.mock import patch

from simcord.results import ResponseMessage

from engine.table.matchmaking import GATHERING_SECONDS
from tests.club import buttons, moves
from tests.leaks import presses

ALIAS = re.compile("[🐼🐨🐯🐧🐢🐙🦁🐬]")


class Stranger:
    """On a server, or with no channel given, in the bot's DM."""

    def __init__(self, club, actor, channel=None):
        self.club, self.actor, self.id = club, actor, actor.id
        self.in_a_dm = channel is None
        self.channel = channel or actor.dm_channel

    async def slash(self, name, **options):
        if self.in_a_dm:
            return (await self.actor.slash(f"eights {name}", **options)).response
        return (await self.club.slash(self.actor, name, self.channel, **options)).response

    async def search(self):
        return await self.slash("play", anywhere=True)

    async def press(self, message, *verbs, argument=None):
        """Each in turn, on whatever the last one brought up."""
        for verb in verbs:
            answer = await self.club.press(self.actor, message, verb, argument)
            message = next(iter(answer.followups), None) or answer.response or message
        return message

    async def leave(self):
        return await self.press(await self.slash("leave"), "quit")

    async def forget(self):
        return await self.press(await self.slash("forget-me"), "forget", argument="yes")

    def sees(self, *verbs):
        """The messages on their screen that have such a button, oldest first."""
        theirs = (one for one in self.club.messages(self.channel) if one.visible_to(self.id))
        return [ResponseMessage(self.club.env, one) for one in theirs if buttons(one, *verbs)]

    @property
    def hand(self):
        hands = [one for one in self.sees("refresh", "review") if not buttons(one, "record")]
        return hands[-1] if hands else None

    async def move(self):
        choices = buttons(self.hand, "play", "suit", "add", "lay") or moves(self.hand)
        await self.club.click(self.actor, self.hand, self.club.chance.choice(choices))


def from_elsewhere(club, name, locale="en-US", *, in_a_dm=False):
    user = club.env.create_user(name)
    club.locales[user.id] = locale
    if in_a_dm:
        return Stranger(club, user)
    guild = club.env.create_guild(f"{name}-server")
    member = guild.add_member(user, nick=f"{name}-nick")
    return Stranger(club, member, guild.create_text_channel(f"{name}-channel"))


def watch_for_identities(club, people):
    """Returns a list, which gains whatever a message in one's place says about another."""
    backend, found, check = club.env.backend, [], club.leaks.check
    secrets = {}
    for one in people:
        user, channel = backend.users[one.id], backend.get_channel(one.channel.id)
        user.avatar = f"{one.id:032x}"
        known = user.name, user.id, user.avatar, channel.id, channel.guild_id
        # The last two are what a seat without a name would be shown as.
        secrets[one] = [*map(str, filter(None, known)), f"#{one.id % 10_000:04}", "@stranger"]

    def check_for_them_too(message):
        check(message)
        files = [backend.cdn.get(one["url"]) for one in message.attachments]
        said = json.dumps([message.content, message.components, message.attachments, repr(files)])
        said = said.replace("\\", "")
        for one in people:
            if one.channel.id != message.channel_id:
                found.extend((secret, said) for secret in secrets[one] if secret in said)

    club.leaks.check = check_for_them_too
    return found


async def gather(club):
    await club.wait(GATHERING_SECONDS + 1)


async def matched(*people):
    for one in people:
        await one.search()
    await gather(people[0].club)
    assert all(one.hand for one in people)


def on_turn(people):
    return next((one for one in people if one.hand and moves(one.hand)), None)


async def play_out(*people):
    while mover := on_turn(people):
        await mover.move()


def groups(club):
    """The user ids at each table of strangers, oldest first."""
    rows = club.sql(
        """SELECT id, user_id FROM tables JOIN seats ON table_id = id
           JOIN players ON key = player_key WHERE kind = 'strangers' ORDER BY id, seat"""
    )
    return [[who for table, who in rows if table == one] for one in dict(rows)]


def verbs(message):
    return [press.verb for press in presses(message)]


@asynccontextmanager
async def slow_to_deal(club):
    """No new table is stored until the block ends."""
    store, may_go_on = club.env.bot.store.tables, asyncio.Event()
    save = store.save

    async def slowly(before, after, deadline):
        if before is None:
            await club.env.external_wait(may_go_on.wait(), reason="a slow disk")
        return await save(before, after, deadline + 600)

    with patch.object(store, "save", slowly):
        try:
            yield
        finally:
            may_go_on.set()
        await club.wait(1)
