"""Uploads the pack as application emojis, once. Until all are there, cards are shown as text."""

import asyncio
import logging

import discord

from cogs.delivery.failures import REQUEST_ERRORS, describe
from cogs.screens.art.emoji import emoji_png
from cogs.screens.faces import EMOJI_NAMES, TEXT_FACES, Faces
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
            known = {
                emoji.name: emoji.id for emoji in await self._client.fetch_application_emojis()
            }
            for face, name in EMOJI_NAMES.items():
                if self._background.closing:
                    return
                if name not in known:
                    image = await asyncio.to_thread(emoji_png, face)
                    created = await self._client.create_application_emoji(name=name, image=image)
                    known[name] = created.id
        except REQUEST_ERRORS as error:
            log.warning("Cards stay as text, as their emojis did not upload: %s", describe(error))
            if failures < len(RETRY_SECONDS):
                self._background.later(
                    RETRY_SECONDS[failures],
                    lambda: self._install(failures + 1),
                    "Uploading the cards",
                )
            return
        self.faces = Faces(
            {
                face: discord.PartialEmoji(name=name, id=known[name])
                for face, name in EMOJI_NAMES.items()
            }
        )
