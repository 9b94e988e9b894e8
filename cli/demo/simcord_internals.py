"""Everything that the demo takes from simcord's private members and internal helpers.

simcord's page is a snapshot for inspecting a bot, and the demo needs a live Discord client.
pyproject.toml pins simcord exactly: when you upgrade it, this module and `page/` are what to check.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, ClassVar

import discord
import simcord
from aiohttp import web
from PIL import Image
from simcord.backend import Backend
from simcord.backend.models import Interaction, Message
from simcord.backend.serializers import message_payload
from simcord.components import walk_components
from simcord.interactions import base_payload
from simcord.preview import Preview
from simcord.preview._server import PreviewServer
from simcord.results import InteractionResult

from bot import ANSWERING_SECONDS
from cli.demo import page as demo_page

POLL_SECONDS = 0.1
REVISIONS_KEPT = 50
PNG = "image/png"
COMMAND, COMPONENT = 2, 3  # Discord's interaction types
PICTURES_KEPT = 300

# By page and asset. A page may ask for a picture just after an edit has replaced it.
_recent_pictures: dict[tuple[str | None, str], bytes] = {}


class PageServer(PreviewServer):
    """simcord's server, with the demo's additions to the page and each viewer's language."""

    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | dict.fromkeys(
        [*demo_page.CONTENT_TYPES, "/language"], ""
    )

    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__(preview, port)
        self._locales = {str(viewer.id): demo_page.DEFAULT_LOCALE for viewer in preview.viewers}
        preview.env.backend.subscribers.insert(0, self._set_locale)  # ahead of the bot's subscriber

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
        """A subclass can't add a POST route, so the language menu shares this one."""
        if "locale" in request.query:
            return self._language(request, request.query["locale"])
        return await super()._action(request)

    async def _asset(self, request: web.Request) -> Any:
        """Serve the bot's pictures directly. simcord validates each in a subprocess, and fails it
        if eight are already waiting, or if its message is edited meanwhile."""
        context_id = request.headers.get("X-Simcord-Context")
        if self._authorized(request, context=context_id) and "download" not in request.query:
            page, asset_id = (
                self.preview._pages.get(context_id or ""),
                request.match_info["asset_id"],
            )
            current = _png_bytes(self.preview, page and page.assets.get(asset_id))
            if png := current or _recent_pictures.get((context_id, asset_id)):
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


class LivePreview:
    """Patches a preview so that its pages update themselves, and accept presses on old messages."""

    def __init__(self, env: simcord.Env, preview: Preview, on_tick: Callable[[], None]) -> None:
        self.env = env
        self.url = preview.url
        self._preview = preview
        self._on_tick = on_tick
        self._published: dict[str, int] = {}  # by page, how many of the bot's requests it shows
        self._controls: dict[tuple[str, int], dict[str, str]] = {}  # by page and revision
        publish, read = preview._publish, preview._page_payload
        act, prepare = preview._action, preview._prepare_action
        self._one_at_a_time = asyncio.Lock()  # simcord refuses an action while another's runs

        def publish_and_record(page: Any, **options: Any) -> None:
            self._published[page.id] = len(env.backend.http_requests)
            preview._advance_presentation_time()
            publish(page, **options)
            _measure_pictures(preview, page)
            self._controls[page.id, page.revision] = _controls_on(page)
            self._controls.pop((page.id, page.revision - REVISIONS_KEPT), None)

        def read_latest(page: Any) -> dict[str, Any]:
            """Republish first, or simcord would drop each picture that has since changed."""
            is_behind = self._published.get(page.id) != len(env.backend.http_requests)
            if is_behind or page.status == "stale":
                preview._publish(page, reason="refresh")
            return read(page)

        async def act_as_seen(context_id: str | None, body: Any) -> dict[str, Any]:
            async with self._one_at_a_time:
                if isinstance(body, Mapping):
                    body = self._as_seen(preview._get_page(context_id), body)
                return await act(context_id, body)

        def prepare_click(page: Any, kind: str, body: Any) -> Any:
            if kind != "click" or not body["custom_id"]:
                return prepare(page, kind, body)
            message = preview._target_message(page, int(body["target_id"]))
            return lambda action, cursor: preview._run_interaction_action(
                page, action, cursor, self._press(page.viewer.id, message, body["custom_id"])
            )

        preview._publish = publish_and_record  # type: ignore[method-assign]
        preview._page_payload = read_latest  # type: ignore[method-assign]
        preview._action = act_as_seen  # type: ignore[method-assign]
        preview._prepare_action = prepare_click  # type: ignore[method-assign]

    def _as_seen(self, page: Any, body: Mapping[str, Any]) -> dict[str, Any]:
        """simcord refuses any action from an older snapshot, and names a control by its position.

        Discord sends the id of the button that the person saw, and the bot judges if it is late.
        """
        kind, key = body.get("kind"), str(body.get("control_key"))
        revision = body.get("published_revision")
        seen = self._controls.get((page.id, revision), {}) if isinstance(revision, int) else {}
        custom_id = seen.get(key)
        if kind == "run_command":
            page.window_end_id = None  # jump to the newest messages, so that the reply shows
        if (kind == "click" and custom_id) or custom_id == _controls_on(page).get(key):
            revision = page.revision
        return {**body, "published_revision": revision, "custom_id": custom_id}

    async def _press(self, user_id: int, message: Message, custom_id: str) -> InteractionResult:
        data = {"custom_id": custom_id, "component_type": 2}
        record = send_interaction(self.env.backend, message.channel_id, user_id, data, message)
        self.env._notify_dispatch_observers(record)
        with suppress(TimeoutError):  # other tables can keep the bot from ever going idle
            await self.env.settle()
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWERING_SECONDS):
                while not record.responded:  # noqa: ASYNC110
                    await asyncio.sleep(POLL_SECONDS)
        return InteractionResult(self.env, record)

    async def run(self) -> None:
        """Until the preview is closed, keep the simulated clock on real time and call `on_tick`."""
        env, closed = self.env, asyncio.ensure_future(self._preview.wait_closed())
        while not (await asyncio.wait([closed], timeout=POLL_SECONDS))[0]:
            if not (env._operation_task or env._advancing):
                env.backend.advance_clock(seconds_behind_real_time(env))
                self._on_tick()
                await self._restart_stalled_timers()

    async def _restart_stalled_timers(self) -> None:
        """If the bot is still busy soon after one timer, simcord runs no other until it settles."""
        advance = self.env._real_advance_task
        if advance and advance.done() and not advance.cancelled() and advance.exception():
            async with self._one_at_a_time:
                self.env._real_advance_task = None
                with suppress(TimeoutError):
                    await self.env.settle()


def _controls_on(page: Any) -> dict[str, str]:
    """The id of each button and menu, by the page's key for it."""
    return {
        part["control_key"]: part["custom_id"]
        for message in page.snapshot["messages"].values()
        for part in walk_components(message["components"])
        if "control_key" in part and "custom_id" in part and not part.get("disabled")
    }


def _measure_pictures(preview: Preview, page: Any) -> None:
    """Give the page each picture's size in advance, so that no button moves as one loads."""
    for asset_id, asset in page.assets.items():
        if not asset.validated and (png := _png_bytes(preview, asset)):
            asset.width, asset.height = Image.open(BytesIO(png)).size
            asset.validated = True
            _recent_pictures[page.id, asset_id] = png
    for old in list(_recent_pictures)[:-PICTURES_KEPT]:
        del _recent_pictures[old]


def _png_bytes(preview: Preview, asset: Any) -> bytes | None:
    is_stored_png = asset and asset.available and asset.contentType == PNG
    return preview._blobs[asset.digest].data if is_stored_png else None


def seconds_behind_real_time(env: simcord.Env) -> float:
    return max(0, (datetime.now(UTC) - env.now()).total_seconds())


async def close_bot(env: simcord.Env, bot: discord.Client) -> None:
    with env._bot_scope():  # or the bot would read the real monotonic clock, not simcord's
        await bot.close()


def send_interaction(
    backend: Backend, channel_id: int, user_id: int, data: dict[str, Any], pressed: Message | None
) -> Interaction:
    """Unlike simcord's own `click`, this waits for nothing, and the button may have gone."""
    record, payload = base_payload(
        backend,
        type=COMPONENT if pressed else COMMAND,
        channel_id=channel_id,
        guild_id=backend.get_channel(channel_id).guild_id,
        user_id=user_id,
        data=data,
    )
    if pressed:
        record.source_message_id = pressed.id
        payload["message"] = message_payload(backend, pressed)
    backend.emit("INTERACTION_CREATE", payload)
    return record


def custom_ids(message: Message) -> list[str]:
    """Of the message's enabled buttons and menus."""
    parts = (part for part in walk_components(message.components) if not part.get("disabled"))
    return [part["custom_id"] for part in parts if part.get("custom_id")]


def use_demo_page(preview: Preview, port: int) -> None:
    """Call this before the preview is started."""
    preview._server = PageServer(preview, port)


def put_on_the_cdn(backend: Backend, url: str, content: bytes) -> None:
    """simcord answers the bot's downloads from here, and fetches nothing."""
    backend.cdn._blobs[url] = content
