"""Uploads the pack as application emojis, once. Until all are there, cards are shown as text."""

import asyncio
import logging

import discord

from cogs.delivery.failures import REQUEST_ERRORS, describe
from cogs.screens.art.emoji import emoji_png
from cogs.screens.faces import EMOJI_NAMES, TEXT_FACES, Faces
from engine.cards import Card, Suit
from tables.background import Background

log = logging.getLogger(__name__)

RETRY_SECONDS = (60, 600, 3600)


class CardEmojis:
    def __init__(self, client: discord.Client, background: Background) -> None:
        self.faces = TEXT_FACES
        self._client = client
        self._background = background

    def install(self) -> None:
        """Fall back to text, and start making sure that Discord has every card."""
        self.faces = TEXT_FACES
        self._background.spawn(self._install(0), "Uploading the cards")

    async def _install(self, failures: int) -> None:
        try:
            emojis = await uploaded(self._client)
            for face in EMOJI_NAMES:
                if self._background.closing:
                    return
                if face not in emojis:
                    emojis[face], failures = await upload(self._client, face), 0
        except REQUEST_ERRORS as error:
            if isinstance(error, discord.RateLimited):
                wait = error.retry_after
                log.info("Uploading the cards goes on in %.0f s, as Discord asks", wait)
            else:
                wait, failures = RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)], failures + 1
                log.warning("Cards stay as text until their emojis upload: %s", describe(error))
            self._background.later(wait, lambda: self._install(failures), "Uploading the cards")
        else:
            self.faces = Faces(emojis)


async def uploaded(client: discord.Client) -> dict[Card | Suit, discord.PartialEmoji]:
    known = {emoji.name: emoji.id for emoji in await client.fetch_application_emojis()}
    return {
        face: discord.PartialEmoji(name=name, id=known[name])
        for face, name in EMOJI_NAMES.items()
        if name in known
    }


async def upload(client: discord.Client, face: Card | Suit) -> discord.PartialEmoji:
    image = await asyncio.to_thread(emoji_png, face)
    created = await client.create_application_emoji(name=EMOJI_NAMES[face], image=image)
    return discord.PartialEmoji(name=created.name, id=created.id)
