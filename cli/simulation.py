"""The demo's world: one simulated server with a few users, served to a browser by simcord."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from typing import Any, ClassVar

import discord
import simcord
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot import Settings, create_bot
from cli import demo_page
from cli.guests import GUESTS, Guests, presses
from cogs.permissions import NEEDED
from cogs.screens.art.emoji import emoji_png
from cogs.screens.faces import EMOJI_NAMES, TWO_COLOUR_NAMES
from cogs.screens.ids import Press

USERS = ("Fox", "Owl", "Bear", "Otter")
POLL_SECONDS = 0.1
PUBLICATIONS_KEPT = 50
# A page shows one channel and no thread, so here every table plays in the channel.
WITHHELD = discord.Permissions(create_public_threads=True)

WELCOME = """\
**This is a simulated Discord, running the real bot.** Type a command in the box below:
- `/eights challenge` deals you a game against the house.
- `/eights puzzle` sets you a position with one winning move.
- `/eights start` opens a table. Switch **Viewing as** at the top to join as someone else.
- `/eights tournament` opens a game night. Eleven simulated guests enter; then press **Begin**.
- `/eights hand` brings back a game from the last time that you ran the demo.
- `/eights leaderboard` shows who is winning."""


class CannotServe(Exception):
    """The message is a sentence for whoever started the demo."""


class PageServer(PreviewServer):
    """simcord's server, with the demo's additions to the page and each viewer's language."""

    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | dict.fromkeys(
        [*demo_page.CONTENT_TYPES, "/language"], ""
    )

    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__(preview, port)
        self._locales = {str(viewer.id): demo_page.DEFAULT_LOCALE for viewer in preview.viewers}
        preview.env.backend.subscribers.insert(0, self._set_locale)  # before the bot hears

    def _set_locale(self, event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            user = payload.get("member", payload)["user"]
            payload["locale"] = self._locales.get(user["id"], demo_page.DEFAULT_LOCALE)

    async def _static(self, request: web.Request) -> Any:
        if request.path == "/language":
            return self._language(request)
        if content_type := demo_page.CONTENT_TYPES.get(request.path):
            text = demo_page.static_file(request.path)
            return web.Response(
                text=text, content_type=content_type, headers=self._SECURITY_HEADERS
            )
        response = await super()._static(request)
        if request.path == "/":
            response.text = demo_page.with_additions(response.text)
        return response

    async def _action(self, request: web.Request) -> Any:
        """A subclass can add no route that takes a POST, so a choice of language comes here."""
        if "locale" in request.query:
            return self._language(request, request.query["locale"])
        return await super()._action(request)

    def _language(self, request: web.Request, chosen: str | None = None) -> web.Response:
        if not self._authorized(request):
            raise web.HTTPUnauthorized
        viewer = request.query.get("viewer", "")
        if viewer not in self._locales or chosen not in (None, *demo_page.LANGUAGES):
            raise web.HTTPBadRequest(text="no such viewer or language")
        if chosen:
            self._locales[viewer] = chosen
        return web.json_response({"locale": self._locales[viewer]}, headers=self._SECURITY_HEADERS)


class Simulation:
    """Reaches into simcord, whose own `refresh` republishes pages that are current already.

    A page refuses any click made on its previous publication, so that would lose quick clicks.
    Other tables republish it all the time, so a click stands if its own message is as it was.
    """

    def __init__(self, env: simcord.Env, preview: Preview, guests: Guests) -> None:
        self.env = env
        self.url = preview.url
        self._preview = preview
        self._published: dict[str, int] = {}  # each page, and the bot's requests that it shows
        self._guests = guests
        self._buttons: dict[tuple[str, int], dict[str, list[Press]]] = {}  # by page and revision
        publish, act = preview._publish, preview._action

        def publish_and_note(page: Any, **options: Any) -> None:
            self._published[page.id] = len(env.backend.http_requests)
            preview._advance_presentation_time()
            publish(page, **options)
            self._buttons[page.id, page.revision] = self._buttons_on(page)
            self._buttons.pop((page.id, page.revision - PUBLICATIONS_KEPT), None)

        async def act_if_unchanged(context_id: str | None, body: Any) -> dict[str, Any]:
            page = preview._get_page(context_id)
            if isinstance(body, Mapping) and isinstance(
                seen := body.get("published_revision"), int
            ):
                then, target = self._buttons.get((page.id, seen)), str(body.get("target_id"))
                if then is not None and then.get(target) == self._buttons_on(page).get(target):
                    body = {**body, "published_revision": page.revision}
            if isinstance(body, Mapping) and body.get("kind") == "run_command":
                page.window_end_id = None  # from earlier history, the reply would not show
            return await act(context_id, body)

        preview._publish = publish_and_note  # type: ignore[method-assign]
        preview._action = act_if_unchanged  # type: ignore[method-assign]

    def _buttons_on(self, page: Any) -> dict[str, list[Press]]:
        """By message. Only on a hand does a button mean something else at another step."""
        return {
            str(message.id): [
                press if message.is_ephemeral else press._replace(step=0)
                for press in presses(message)
            ]
            for message in self.env.backend.messages[page.channel_id].values()
            if message.visible_to(page.viewer.id)
        }

    async def keep_current(self) -> None:
        """Until the session is ended, keep time and show what the bot does by itself."""
        env, closed = self.env, asyncio.ensure_future(self._preview.wait_closed())
        while not (await asyncio.wait([closed], timeout=POLL_SECONDS))[0]:
            if env._operation_task or env._advancing:
                continue
            env.backend.advance_clock(_behind_real_time(env))
            self._guests.act()
            for page in list(self._preview._pages.values()):
                if self._published.get(page.id) != len(env.backend.http_requests):
                    self._preview._publish(page, reason="refresh")


def _behind_real_time(env: simcord.Env) -> float:
    return max(0, (datetime.now(UTC) - env.now()).total_seconds())


@asynccontextmanager
async def simulated_discord(settings: Settings, port: int) -> AsyncIterator[Simulation]:
    async with AsyncExitStack() as stack:
        # The world is built before the bot starts and before the clock moves, so it has the same
        # ids every time, and stored games carry on.
        stand_in = discord.Client(intents=discord.Intents(guilds=True))
        env = await stack.enter_async_context(simcord.run(stand_in, check_errors=False))
        env.backend.edit_bot_profile("Crazy Eights")
        guild = env.create_guild("Demo server")
        for role in env.backend.guilds[guild.id].roles.values():
            if role.managed:  # the bot's own
                role.permissions = NEEDED.value
            role.permissions &= ~WITHHELD.value  # @everyone would grant it too
        channel = guild.create_text_channel("cards")
        admin = guild.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True, manage_messages=True)
        )
        users = [
            guild.add_member(env.create_user(name), roles=[admin] if name == USERS[0] else [])
            for name in USERS
        ]
        # After the others, whose ids must stay as older demos stored them.
        guest_ids = [guild.add_member(env.create_user(name)).id for name in GUESTS]
        await env.advance_time(_behind_real_time(env))
        env.backend.create_message(channel.id, env.backend.bot_user.id, WELCOME)

        bot = create_bot(settings)
        stack.push_async_callback(bot.close)
        await env.restart_bot(bot)
        guests = Guests(env.backend, channel.id, guest_ids)
        guests.come_back()
        if settings.house_pause_seconds >= 1:
            # A press then shows at once, without waiting for the house's reply.
            env.settle_timeout = settings.house_pause_seconds * 0.9
        try:
            preview = env.preview(
                channel, viewers=users, layout="channel", assets=_emoji_images(env), port=port
            )
            preview._server = PageServer(preview, port)
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            raise CannotServe(f"Can't serve the demo: {error}.") from error
        yield Simulation(env, preview, guests)


def _emoji_images(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """simcord keeps the name of an uploaded emoji, but not its image."""
    faces = {name: (face, False) for face, name in EMOJI_NAMES.items()}
    faces |= {name: (face, True) for face, name in TWO_COLOUR_NAMES.items()}
    images = {}
    for emoji in env.backend.application_emojis.values():
        image = f"{emoji.name}.png", emoji_png(*faces[emoji.name])
        images[f"https://cdn.simcord.invalid/emojis/{emoji.id}.png"] = image
        # A hand shows the top card by this address. The page looks it up here, and fetches nothing.
        images[discord.PartialEmoji(name=emoji.name, id=emoji.id).url] = image
    return images
