"""The demo's world: one simulated server with a few users, served to a browser by simcord."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, ClassVar

import discord
import simcord
from aiohttp import web
from PIL import Image
from simcord.backend.models import Message
from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._server import PreviewServer
from simcord.results import InteractionResult

from bot import ANSWERING_SECONDS, Settings, create_bot
from cli import demo_page
from cli.guests import GUESTS, Guests, interact
from cogs.common.art.emoji import emoji_png
from cogs.common.permissions import NEEDED
from cogs.common.ui.faces import EMOJI_NAMES, TWO_COLOUR_NAMES

USERS = ("Fox", "Owl", "Bear", "Otter")
POLL_SECONDS = 0.1
PUBLICATIONS_KEPT = 50
PNG = "image/png"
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

    async def _asset(self, request: web.Request) -> Any:
        """The bot's pictures, as they are. simcord starts a process to vet each, and fails a
        picture when eight are waiting, or when its message has been edited meanwhile."""
        context_id = request.headers.get("X-Simcord-Context")
        if self._authorized(request, context=context_id) and "download" not in request.query:
            page = self.preview._pages.get(context_id or "")
            asset = page and page.assets.get(request.match_info["asset_id"])
            if png := _png_of(self.preview, asset):
                return web.Response(body=png, content_type=PNG, headers=self._SECURITY_HEADERS)
        return await super()._asset(request)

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
    """Makes simcord's page, a snapshot for inspecting a bot, behave as a live Discord client."""

    def __init__(self, env: simcord.Env, preview: Preview, guests: Guests) -> None:
        self.env = env
        self.url = preview.url
        self._preview = preview
        self._guests = guests
        self._published: dict[str, int] = {}  # each page, and the bot's requests that it shows
        self._controls: dict[tuple[str, int], dict[str, str]] = {}  # by page and revision
        publish, read = preview._publish, preview._page_payload
        act, prepare = preview._action, preview._prepare_action
        one_at_a_time = asyncio.Lock()  # simcord refuses an action while another window's runs

        def publish_and_note(page: Any, **options: Any) -> None:
            self._published[page.id] = len(env.backend.http_requests)
            preview._advance_presentation_time()
            publish(page, **options)
            _measure_pictures(preview, page)
            self._controls[page.id, page.revision] = _controls_on(page)
            self._controls.pop((page.id, page.revision - PUBLICATIONS_KEPT), None)

        def read_afresh(page: Any) -> dict[str, Any]:
            """From an older snapshot, simcord would strike each picture that has since changed."""
            is_behind = self._published.get(page.id) != len(env.backend.http_requests)
            if is_behind or page.status == "stale":
                preview._publish(page, reason="refresh")
            return read(page)

        async def act_on_what_was_seen(context_id: str | None, body: Any) -> dict[str, Any]:
            async with one_at_a_time:
                if isinstance(body, Mapping):
                    body = self._as_seen(preview._get_page(context_id), body)
                return await act(context_id, body)

        def prepare_a_press(page: Any, kind: str, body: Any) -> Any:
            if kind != "click" or not body["custom_id"]:
                return prepare(page, kind, body)
            message = preview._target_message(page, int(body["target_id"]))
            return lambda action, cursor: preview._run_interaction_action(
                page, action, cursor, self._press(page.viewer.id, message, body["custom_id"])
            )

        preview._publish = publish_and_note  # type: ignore[method-assign]
        preview._page_payload = read_afresh  # type: ignore[method-assign]
        preview._action = act_on_what_was_seen  # type: ignore[method-assign]
        preview._prepare_action = prepare_a_press  # type: ignore[method-assign]

    def _as_seen(self, page: Any, body: Mapping[str, Any]) -> dict[str, Any]:
        """simcord refuses any action from an older snapshot, and names a control by its position.

        Discord sends the id of the button that the person saw, and the bot judges if it is late.
        """
        kind, key = body.get("kind"), str(body.get("control_key"))
        revision = body.get("published_revision")
        seen = self._controls.get((page.id, revision), {}) if isinstance(revision, int) else {}
        custom_id = seen.get(key)
        if kind == "run_command":
            page.window_end_id = None  # from earlier history, the reply would not show
        if (kind == "click" and custom_id) or custom_id == _controls_on(page).get(key):
            revision = page.revision
        return {**body, "published_revision": revision, "custom_id": custom_id}

    async def _press(self, user_id: int, message: Message, custom_id: str) -> InteractionResult:
        data = {"custom_id": custom_id, "component_type": 2}
        record = interact(self.env.backend, message.channel_id, user_id, data, message)
        self.env._notify_dispatch_observers(record)
        with suppress(TimeoutError):  # other tables can keep the bot busy for good
            await self.env.settle()
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWERING_SECONDS):
                while not record.responded:  # noqa: ASYNC110
                    await asyncio.sleep(POLL_SECONDS)
        return InteractionResult(self.env, record)

    async def keep_current(self) -> None:
        """Until the session is ended, keep time and let the guests play."""
        env, closed = self.env, asyncio.ensure_future(self._preview.wait_closed())
        while not (await asyncio.wait([closed], timeout=POLL_SECONDS))[0]:
            if not (env._operation_task or env._advancing):
                env.backend.advance_clock(_behind_real_time(env))
                self._guests.act()


def _controls_on(page: Any) -> dict[str, str]:
    """The id of each button and menu, by the page's key for it."""
    return {
        part["control_key"]: part["custom_id"]
        for message in page.snapshot["messages"].values()
        for part in walk_components(message["components"])
        if "control_key" in part and "custom_id" in part and not part.get("disabled")
    }


def _measure_pictures(preview: Preview, page: Any) -> None:
    """The page then leaves room for each, and no button moves as one loads."""
    for asset in page.assets.values():
        if not asset.validated and (png := _png_of(preview, asset)):
            asset.width, asset.height = Image.open(BytesIO(png)).size
            asset.validated = True


def _png_of(preview: Preview, asset: Any) -> bytes | None:
    is_held = asset and asset.available and asset.contentType == PNG
    return preview._blobs[asset.digest].data if is_held else None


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
        stack.push_async_callback(_close, env, bot)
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


async def _close(env: simcord.Env, bot: discord.Client) -> None:
    with env._bot_scope():  # outside it, the bot would note the time by another monotonic clock
        await bot.close()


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
