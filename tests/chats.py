"""Chats that the bot is not in, with Discord's limits there. simcord has no user installs.

Underneath, each is a server that the bot is never told of, so people act there as they do anywhere.
simcord itself kills a token after 15 minutes.
"""

from dataclasses import dataclass, field
from functools import cache, partial

import discord
from simcord.backend.errors import BackendError
from simcord.backend.models import EPHEMERAL_FLAG
from simcord.backend.serializers import guild_create_payload
from simcord.http import router

KINDS = ("group", "dm", "server")
GUILD, PRIVATE_CHANNEL = 0, 2  # an interaction's contexts
GUILD_INSTALL, USER_INSTALL = 0, 1
COMMANDS = (2, 4)  # the types of interaction that need the app: a command and its autocomplete
NEW_MESSAGE = (4, 5)  # the types of answer that make one
FOLLOW_UPS = 5
APP_PERMISSIONS = discord.Permissions(attach_files=True, embed_links=True, mention_everyone=True)
EXTERNAL_APPS = discord.Permissions(use_external_apps=True).value


@dataclass(eq=False)
class Chat:
    kind: str
    guild: object
    channel: object
    people: list
    installed: list  # the ids of those who have the app
    denied: set = field(default_factory=set)  # the ids of those who lack Use External Apps
    shows_denials: bool = True  # in their permissions, and not only by what becomes of an answer
    has_the_bot: bool = False


class _Servers(dict):
    """A chat's can be looked up, but is in no list."""

    def __init__(self, servers, hidden):
        super().__init__(servers)
        self._hidden = hidden

    def __iter__(self):
        return (one for one in super().__iter__() if one not in self._hidden)

    def values(self):
        return [self[one] for one in self]

    def items(self):
        return [(one, self[one]) for one in self]


class Chats:
    def __init__(self, env, *, offers_user_installs=True):
        """The bot learns of `offers_user_installs` at its next start."""
        self.env, self.backend = env, env.backend
        self.offers_user_installs = offers_user_installs
        self.refused = []  # each request that broke a limit, with its error's code
        self._by_channel = {}
        self._hidden = set()  # the ids of their servers and channels
        self._is_building = False
        self._emit, self.backend.emit = self.backend.emit, self._pass_on
        self.backend.guilds = _Servers(self.backend.guilds, self._hidden)
        self.backend.chats = self
        _guard_the_routes()

    def open(self, kind, users, installed=None):
        """By default, only the first of them has the app."""
        assert kind in KINDS and (kind != "dm" or len(users) == 2)
        self._is_building = True
        guild = self.env.create_guild()
        channel, people = guild.create_text_channel(kind), [*map(guild.add_member, users)]
        self._is_building = False
        self._hidden.update((guild.id, channel.id))
        chat = Chat(kind, guild, channel, people, [one.id for one in installed or users[:1]])
        self._by_channel[channel.id] = chat
        return chat

    def add_the_bot(self, chat):
        assert chat.kind == "server"
        chat.has_the_bot = True
        self._hidden.difference_update((chat.guild.id, chat.channel.id))
        guild = self.backend.guilds[chat.guild.id]
        self._emit("GUILD_CREATE", guild_create_payload(self.backend, guild))

    # The gateway

    def _pass_on(self, event, payload):
        if event == "INTERACTION_CREATE":
            if chat := self._by_channel.get(int(payload["channel_id"])):
                self._as_from(chat, payload)
        elif self._is_building or self._hidden & {
            int(payload.get(key) or 0) for key in ("id", "guild_id", "channel_id")
        }:
            return
        self._emit(event, payload)

    def _as_from(self, chat, payload):
        member = payload["member"]
        user_id = int(member["user"]["id"])
        has_the_app = user_id in chat.installed
        assert has_the_app or chat.has_the_bot or payload["type"] not in COMMANDS, "no such command"
        # A press is authorized by whoever's command began it all.
        owners = {str(USER_INSTALL): str(user_id if has_the_app else chat.installed[0])}
        payload["authorizing_integration_owners"] = owners
        if chat.has_the_bot:
            owners[str(GUILD_INSTALL)] = payload["guild_id"]
            return
        payload["app_permissions"] = str(APP_PERMISSIONS.value)
        if chat.kind == "server":
            is_denied = user_id in chat.denied and chat.shows_denials
            others = int(member["permissions"]) & ~EXTERNAL_APPS
            member["permissions"] = str(others if is_denied else others | EXTERNAL_APPS)
            payload["guild"] = {"id": payload["guild_id"], "locale": "en-US", "features": []}
            payload["context"] = GUILD
            return
        for key in ("guild_id", "guild_locale", "member"):
            del payload[key]
        for key in ("guild_id", "member"):
            payload.get("message", {}).pop(key, None)
        payload["data"].get("resolved", {}).pop("members", None)
        channel = {"id": payload["channel_id"], "type": 1, "recipients": [member["user"]]}
        if chat.kind == "group":
            channel |= {"type": 3, "name": None, "icon": None, "owner_id": str(chat.people[0].id)}
        payload |= {"user": member["user"], "context": PRIVATE_CHANNEL, "channel": channel}

    # The API

    def answer(self, handler, request):
        first, second, *_ = request.path.strip("/").split("/")
        if first in ("channels", "guilds") and int(second) in self._hidden:
            self._refuse(request, 403, 50001, "Missing Access")
        if request.method == "POST" and first in ("interactions", "webhooks"):
            self._limit_a_new_message(request, is_follow_up=first == "webhooks")
        if request.method != "GET" and request.path.endswith("/commands"):
            self._limit_the_commands(request)
        answer = handler(request)
        if request.path == "/oauth2/applications/@me":
            offered = [GUILD_INSTALL, USER_INSTALL][: 1 + self.offers_user_installs]
            answer["integration_types_config"] = {str(one): {} for one in offered}
        return answer

    def _limit_a_new_message(self, request, *, is_follow_up):
        record = self.backend.interactions.get(
            self.backend.interaction_tokens.get(request.args["token"])
        )
        if record is None or record.channel_id not in self._hidden:
            return
        if is_follow_up and len(record.followup_ids) >= FOLLOW_UPS:
            self._refuse(request, 400, 40094, "This interaction has hit its follow-up limit")
        is_new = is_follow_up or request.json["type"] in NEW_MESSAGE
        if is_new and record.user_id in self._by_channel[record.channel_id].denied:
            message = request.json if is_follow_up else request.json.setdefault("data", {})
            message["flags"] = message.get("flags", 0) | EPHEMERAL_FLAG

    def _limit_the_commands(self, request):
        commands = request.json if request.method == "PUT" else [request.json]
        asks = any(USER_INSTALL in (one.get("integration_types") or ()) for one in commands)
        if asks and not self.offers_user_installs:
            self._refuse(request, 400, 50035, "Invalid Form Body")

    def _refuse(self, request, status, code, message):
        self.refused.append((request.method, request.path, code))
        raise BackendError(status, code, message)


@cache
def _guard_the_routes():
    """All backends share them, so one with no chats is answered as before."""

    def guarded(handler, request):
        chats = getattr(request.backend, "chats", None)
        return chats.answer(handler, request) if chats else handler(request)

    for routes in router._ROUTES.values():
        routes[:] = [(template, partial(guarded, handler)) for template, handler in routes]
