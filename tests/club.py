"""A simulated server for tests, where people act only by slash commands and buttons."""

import asyncio
import math
import re
import sqlite3
from contextlib import closing, contextmanager
from functools import partial
from random import Random
from unittest.mock import patch

import discord
from simcord import Env
from simcord.backend.serializers import message_payload
from simcord.builders import ChannelHandle
from simcord.components import walk_components
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot import create_bot
from cogs.common import cooldowns
from cogs.common.ids import parse_button_id
from cogs.common.permissions import NEEDED
from cogs.common.reply import POSTED_BELOW
from cogs.common.ui.faces import EMOJI_NAMES, TWO_COLOUR_NAMES
from engine.cards import FACES
from engine.table.timing import start_turn
from tests.leaks import MOVE_VERBS, LeakWatch, presses

CARDS = {EMOJI_NAMES[card]: str(card) for card in FACES}
EMOJIS = len(EMOJI_NAMES) + len(TWO_COLOUR_NAMES)
RATES = dict(cooldowns.LIMITS)


def raw_text(message):
    parts = walk_components(message.components)
    return "\n".join([message.content, *(part["content"] for part in parts if part["type"] == 10)])


def text(message):
    """With each command that can be tapped written as `/eights play`."""
    return re.sub(r"</([a-z -]+):\d+>", r"`/\1`", raw_text(message))


def alt_text(message):
    parts = list(walk_components(message.components))
    pictures = [*parts, *(item for part in parts for item in part.get("items", []))]
    return "\n".join(filter(None, (one.get("description") for one in pictures)))


def labels(message):
    """A button with a card's emoji has that card before its label: `8D wild`."""
    return [
        " ".join(filter(None, [CARDS.get(part.get("emoji", {}).get("name")), part.get("label")]))
        for part in walk_components(message.components)
        if part["type"] == 2
    ]


def cards_in(hand):
    """How many cards a private hand says that its reader has."""
    assert hand.ephemeral
    return int(re.search(r"You\** · (\d+) card", text(hand))[1])


def told(message):
    """Its text, with each card's emoji as its code."""
    return re.sub(r"<:(\w+):\d+>", lambda emoji: CARDS.get(emoji[1], emoji[1]), text(message))


def held(message):
    """The cards that a hand shows as its buttons."""
    return [press.argument for press in buttons(message, "play", "held")]


def menus(message):
    """The labels that each menu offers, by the argument of its id."""
    return {
        parse_button_id(part["custom_id"]).argument: [option["label"] for option in part["options"]]
        for part in walk_components(message.components)
        if part["type"] == 3
    }


def buttons(message, *verbs):
    return [press for press in presses(message) if press.verb in verbs]


def moves(message):
    return buttons(message, *MOVE_VERBS)


def privately(result):
    """The text of an answer that nobody else can see."""
    assert result.response.ephemeral
    return text(result.response)


async def no_guilds(client, **options):
    """In place of `fetch_guilds`."""
    for guild in ():
        yield guild


@contextmanager
def only_virtual_time():
    """Timers fire only when a test moves the clock, so that a slow machine changes nothing.

    A whole game then takes no time at all, so the limits on requests and on each person are lifted.
    """
    with (
        patch.object(Env, "_schedule_timer", lambda *args: None),
        patch.object(Env, "_settle_internal", _settle_eagerly),
        patch.multiple(
            "cogs.common.delivery.limiter", REQUESTS_A_SECOND=10**6, TABLES_AT_ONCE=10**6
        ),
        patch("cogs.common.delivery.idle_queue.IDLE_SECONDS", math.inf),
        patch.dict(cooldowns.LIMITS, dict.fromkeys(RATES, (10**6, 1))),
    ):
        yield


def _with_only_the_invites_permissions(backend):
    """simcord's bot may do nearly anything. Here it gets nothing even from @everyone."""
    create_guild, add_member, people = backend.create_guild, backend.add_member, {}

    def create_strict_guild(*args, **options):
        guild = create_guild(*args, **options)
        everyone, bot = guild.roles.values()
        people[guild.id] = backend.create_role(guild.id, "people", permissions=everyone.permissions)
        everyone.permissions, bot.permissions = 0, NEEDED.value
        return guild

    def add_person(guild_id, user_id, *, roles=(), **options):
        if guild_id in people and user_id != backend.bot_user.id:
            roles = [*roles, people[guild_id].id]
        return add_member(guild_id, user_id, roles=roles, **options)

    backend.create_guild, backend.add_member = create_strict_guild, add_person


def _with_archiving_by_a_threads_creator(backend):
    """Discord's Threads page allows it, while simcord asks for Manage Channels."""
    compute, manage = backend.compute_permissions, discord.Permissions(manage_channels=True).value

    def with_ownership(guild_id, user_id, channel_id=None):
        channel = channel_id and backend.get_channel(channel_id)
        owns = channel and channel.is_thread and channel.owner_id == user_id == backend.bot_user.id
        return compute(guild_id, user_id, channel_id) | (manage if owns else 0)

    backend.compute_permissions = with_ownership


class Answer(InteractionResult):
    """A press on a table may be deferred for its token. Its answer is then the first follow-up."""

    @property
    def response(self):
        pressed = super().response
        is_private = pressed and pressed.ephemeral
        return self.followups[0] if self.deferred and self.followups and not is_private else pressed


def _say_who_installed_it(event, payload):
    """Discord always does, and simcord never."""
    if event == "INTERACTION_CREATE" and not payload["authorizing_integration_owners"]:
        payload["authorizing_integration_owners"] = {"0": payload.get("guild_id", "0")}


def _with_events_by_their_creator(backend):
    """In Discord, Create Events covers one's own events, while simcord asks for Manage Events."""
    require = backend.require_permissions

    def as_creator(guild_id, user_id, channel_id, *names):
        names = ["create_events" if name == "manage_events" else name for name in names]
        require(guild_id, user_id, channel_id, *names)

    backend.require_permissions = as_creator


class Club:
    def __init__(self, env, settings):
        self.env = env
        self.settings = settings
        self.chance = Random(8)
        _with_only_the_invites_permissions(env.backend)
        _with_archiving_by_a_threads_creator(env.backend)
        _with_events_by_their_creator(env.backend)
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.ann, self.bob, self.cat, self.dan = map(self.member, ("ann", "bob", "cat", "dan"))
        powers = discord.Permissions(manage_messages=True, manage_guild=True)
        self.mod = self.member("mod", roles=[self.guild.create_role("mods", permissions=powers)])
        self.locales = {}  # by user id, as simcord says en-US for everyone
        env.backend.subscribers.insert(0, self._set_locale)
        env.backend.subscribers.insert(0, _say_who_installed_it)
        self.leaks = LeakWatch(env.backend, settings.database_path)
        env._settle_internal = partial(_settle_eagerly, env)

    def _set_locale(self, event, payload):
        if event == "INTERACTION_CREATE":
            user_id = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = self.locales.get(user_id, "en-US")

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def thread(self, parent=None, *, private=False, members=()):
        backend, kind = self.env.backend, 12 if private else 11
        made = backend.create_thread((parent or self.channel).id, "game", self.ann.id, type=kind)
        for member in members:
            backend.add_thread_member(made.id, member.id)
        return ChannelHandle(self.env, self.guild, made)

    # Looking

    def threads(self):
        return self.channel.threads

    def messages(self, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        return list(stored.values())

    def public(self, channel=None):
        shown = [message for message in self.messages(channel) if not message.is_ephemeral]
        return [ResponseMessage(self.env, message) for message in shown]

    def tables(self, channel=None):
        """The public table messages, oldest first."""
        return [
            message
            for message in self.public(channel)
            if any(press.id for press in buttons(message, "help", "rematch", "review", "details"))
            or any(heading in text(message) for heading in ("Table closed", "Table expired"))
        ]

    def table(self, channel=None):
        return self.tables(channel)[-1]

    def hand(self, who, channel=None):
        """The newest hand on this person's screen, if there is one."""
        for message in reversed(self.messages(channel)):
            is_theirs = message.is_ephemeral and message.visible_to(who.id)
            is_a_hand = buttons(message, "refresh", "rematch", "review")
            if is_theirs and is_a_hand and not buttons(message, "record"):
                return ResponseMessage(self.env, message)
        return None

    def pings(self, who, channel=None):
        return [message for message in self.messages(channel) if who.id in message.ping_user_ids]

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.settings.database_path)) as database, database:
            return database.execute(query, parameters).fetchall()

    def steps(self):
        return self.sql("SELECT COUNT(*) FROM moves")[0][0]

    def endings(self):
        return [ending for (ending,) in self.sql("SELECT ending FROM tables ORDER BY id")]

    def verdicts(self):
        """Each person's verdict in the newest result."""
        return dict(
            self.sql(
                "SELECT name, verdict FROM result_seats JOIN players ON key = player_key "
                "WHERE sequence = (SELECT MAX(sequence) FROM results)"
            )
        )

    def movers(self):
        return [mover for (mover,) in self.sql("SELECT mover FROM moves ORDER BY step")]

    def requests_since(self, mark, method=None, under="/"):
        requests = self.env.http_requests[mark:]
        return [one for one in requests if method in (None, one.method) and under in one.path]

    def _tokens_of(self, message):
        reaching = self.env.backend.interactions.values()
        return [one for one in reaching if message.id in (one.message_id, *one.followup_ids)]

    def edits_of(self, message, way):
        """The path that edits a message by its "channel", or by its newest "token", if any."""
        if way == "channel":
            return f"/channels/{message.channel_id}/messages/{message.id}"
        if not (tokens := self._tokens_of(message)):
            return None
        newest, application = tokens[-1], self.env.backend.application_id
        which = "@original" if newest.message_id == message.id else message.id
        return f"/webhooks/{application}/{newest.token}/messages/{which}"

    def on_turn(self, *people):
        """Whichever of these people has a move to make."""
        return next((who for who in people if self.hand(who) and moves(self.hand(who))), None)

    # Acting

    async def slash(self, who, name, /, channel=None, **options):
        command = f"eights-{name}" if name in ("settings", "moderate") else f"eights {name}"
        return await who.slash(channel or self.channel, command, **options)

    async def press(self, who, message, verb, argument=None):
        press = next(one for one in buttons(message, verb) if argument in (None, one.argument))
        return await self.click(who, message, press)

    async def click(self, who, message, press):
        return Answer(self.env, (await who.click(message, custom_id=str(press)))._interaction)

    async def choose(self, who, panel, name, value):
        [menu] = [
            press for press in buttons(panel, "set", "seat", "options") if press.argument == name
        ]
        return await who.select(panel, [value], custom_id=str(menu))

    async def fingerprint(self, table):
        return text((await self.press(self.mod, table, "help")).response).split("Fingerprint `")[1][
            :16
        ]

    async def details(self, who, message=None):
        """What More shows of a finished game: by default, the newest."""
        return (await self.press(who, message or self.table(), "details")).response

    async def leave(self, who, channel=None):
        question = await self.slash(who, "leave", channel)
        return await self.press(who, question.response, "quit")

    async def ask_to_end(self, who, channel=None, kind="table"):
        """The question that a moderator gets on picking the newest table, or tournament."""
        panel = (await self.slash(who, "moderate", channel)).response
        [menu] = [part for part in walk_components(panel.components) if part["type"] == 3]
        values = [one["value"] for one in menu["options"] if one["value"].startswith(f"{kind}.")]
        await who.select(panel, values[-1:], custom_id=menu["custom_id"])
        return panel

    async def end_as_moderator(self, channel=None):
        return await self.press(self.mod, await self.ask_to_end(self.mod, channel), "end")

    def revoke_tokens(self, message):
        """The bot finds that out at its next edit, and is left with the channel."""
        for one in self._tokens_of(message):
            one.expires_at = self.env.backend.now_iso()

    def only_way_to(self, message, way):
        """Leaves the bot to edit it that way, and returns the path."""
        if way == "channel":
            self.revoke_tokens(message)
        return self.edits_of(message, way)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    def send_press(self, who, message, custom_id, values=None):
        """Press without waiting, even a button that is gone. Call `env.settle()` afterwards."""
        backend = self.env.backend
        data = {"custom_id": str(custom_id), "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        record, payload = base_payload(
            backend,
            type=3,
            channel_id=message.channel_id,
            guild_id=backend.get_channel(message.channel_id).guild_id,
            user_id=who.id,
            data=data,
        )
        record.source_message_id = message.id
        payload["message"] = message_payload(backend, message._message)
        backend.emit("INTERACTION_CREATE", payload)
        return Answer(self.env, record)

    async def press_anyway(self, who, message, custom_id, values=None):
        result = self.send_press(who, message, custom_id, values)
        await self.env.settle()
        return result

    async def lobby(self, host, *guests, houses=0, channel=None, **options):
        answer = await self.slash(host, "start", channel, **options)
        table = answer.response
        if text(table).strip() == POSTED_BELOW():  # the real process was slow, and deferred
            async with asyncio.timeout(30):
                while not answer.followups:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
            table = answer.followups[0]
        for guest in guests:
            await self.press(guest, table, "join")
        for _ in range(houses):
            async with asyncio.timeout(30):
                while not self.hand(host, channel):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
            await self.press(host, self.hand(host, channel), "house")
        return table

    async def game(self, host, *guests, **options):
        table = await self.lobby(host, *guests, **options)
        await self.press(host, table, "start")
        return table

    async def move(self, who, channel=None):
        """Press one move button, preferring a card."""
        hand = self.hand(who, channel)
        press = self.chance.choice(buttons(hand, "play", "suit", "add", "lay") or moves(hand))
        return await self.click(who, hand, press)

    async def play(self, *people, until=lambda: False):
        while not until() and (who := self.on_turn(*people)):
            await self.move(who)

    async def stop(self):
        with self.env._bot_scope():  # or it would read the real clock
            await self.env.bot.close()

    async def restart(self, down_for=0, **settings):
        await self.stop()
        self.env.backend.advance_clock(down_for)
        await self.env.restart_bot(create_bot(self.settings.model_copy(update=settings)))

    async def unheard_if(self, bot_is_down, change, *args):
        """Change the simulated Discord, either with the bot listening or between two runs of it."""
        if not bot_is_down:
            change(*args)
            await self.env.settle()
            return
        await self.stop()
        with patch.object(self.env.backend, "subscribers", []):
            change(*args)
        await self.restart()

    async def rig(self, game):
        """Swap the newest table's cards for a set position, in memory, and redraw its messages."""
        tables = self.env.bot.tables
        live = tables.open_tables()[-1]
        game = game._replace(step=live.state.game.step)
        self.leaks.start_from(live.table.id, game)
        with self.env._bot_scope():
            await tables.change(live, lambda state, now: start_turn(state._replace(game=game), now))
        await self.env.settle()


async def _settle_eagerly(env, settle=Env._settle_internal, **options):
    """simcord looks for quiet every 50 ms, which would be most of a whole game's time."""
    await settle(env, **options | {"idle": 0.002})


def watch_for_dead_buttons(club):
    """Returns a list, which gains each id that nothing handles and each command that is no link."""
    dead, check = [], club.leaks.check

    def check_the_ids_too(message):
        check(message)
        router = club.env.bot.get_cog("ButtonRouter")
        if router and not club.env.bot.background.closing:  # or its features are being unloaded
            dead.extend(str(one) for one in presses(message) if one and not router.find(one))
        dead.extend(re.findall("`/eights[^`]*`", raw_text(message)))

    club.leaks.check = check_the_ids_too
    return dead
