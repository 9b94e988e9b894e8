"""Uploads the pack as application emojis, once. Until all are there, cards are shown as text."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from cogs.common.art.emoji import emoji_png
from cogs.common.delivery.failures import REQUEST_ERRORS, describe
from cogs.common.ui.faces import EMOJI_NAMES, TEXT_FACES, TWO_COLOUR_NAMES, CardFaces
from engine.cards import Card, Suit
from services.background import Background
from storage.preferences import PreferenceStore

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = (60, 600, 3600)
INVALID_FORM_BODY = 50035


class CardEmojis:
    def __init__(
        self, client: discord.Client, background: Background, preferences: PreferenceStore
    ) -> None:
        self.faces = self._two_colour = TEXT_FACES
        self._preferences = preferences
        self._client = client
        self._background = background
        self._uploading = asyncio.Lock()

    def faces_for(self, user_id: int) -> CardFaces:
        return self._two_colour if self._preferences.of(user_id).colours == "two" else self.faces

    async def send(self, user_id: int, request: Callable[[CardFaces], Awaitable[T]]) -> T:
        """For any screen with cards on its buttons. Discord refuses one with a deleted emoji."""
        faces = self.faces_for(user_id)
        try:
            return await request(faces)
        except discord.HTTPException as error:
            if error.code != INVALID_FORM_BODY or not faces.emojis:
                raise
        if self.faces.emojis:
            self.install()
        return await request(TEXT_FACES)

    def install(self) -> None:
        """Fall back to text, and start making sure that Discord has every card."""
        self.faces = self._two_colour = TEXT_FACES
        self._background.spawn(self._install(0), "Uploading the cards")

    async def _install(self, failures: int) -> None:
        """One at a time, as an upload may wait for minutes and must not be made twice."""
        async with self._uploading:
            await self._upload_the_missing(failures)

    async def _upload_the_missing(self, failures: int) -> None:
        try:
            known = await _by_name(self._client)
            for names in (EMOJI_NAMES, TWO_COLOUR_NAMES):
                for face, name in names.items():
                    if self._background.closing:
                        return
                    if name not in known:
                        two_colour = names is TWO_COLOUR_NAMES
                        known[name] = await upload(self._client, face, two_colour=two_colour)
                        failures = 0
                self._two_colour = CardFaces(
                    {f: known[x] for f, x in {**EMOJI_NAMES, **names}.items()}
                )
                self.faces = CardFaces({face: known[name] for face, name in EMOJI_NAMES.items()})
        except REQUEST_ERRORS as error:
            if isinstance(error, discord.RateLimited):
                wait = error.retry_after
                log.info("Uploading the cards goes on in %.0f s, as Discord asks", wait)
            else:
                wait, failures = RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)], failures + 1
                log.warning("Cards stay as text until their emojis upload: %s", describe(error))
            self._background.later(wait, lambda: self._install(failures), "Uploading the cards")


async def uploaded(client: discord.Client) -> dict[Card | Suit, discord.PartialEmoji]:
    known = await _by_name(client)
    return {face: known[name] for face, name in EMOJI_NAMES.items() if name in known}


async def _by_name(client: discord.Client) -> dict[str, discord.PartialEmoji]:
    emojis = await client.fetch_application_emojis()
    return {one.name: discord.PartialEmoji(name=one.name, id=one.id) for one in emojis}


async def upload(
    client: discord.Client, face: Card | Suit, *, two_colour: bool = False
) -> discord.PartialEmoji:
    image = await asyncio.to_thread(emoji_png, face, two_colour)
    name = (TWO_COLOUR_NAMES if two_colour else EMOJI_NAMES)[face]
    created = await client.create_application_emoji(name=name, image=image)
    return discord.PartialEmoji(name=created.name, id=created.id)
