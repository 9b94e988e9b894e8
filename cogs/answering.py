"""Makes sure that every interaction gets an answer, whatever goes wrong."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

import discord

from cogs.actions.naming import Naming
from cogs.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from cogs.delivery.reply import Reply
from cogs.in_flight import InFlight
from cogs.languages import Languages
from cogs.rates import Rate, Rates
from cogs.screens import refusals
from cogs.screens.language import Language, use_locale
from cogs.screens.parts import Screen
from engine.refusals import Refusal
from storage.errors import WriteFailed

log = logging.getLogger(__name__)

P = ParamSpec("P")


class Answering:
    def __init__(
        self, in_flight: InFlight, rates: Rates, naming: Naming, languages: Languages
    ) -> None:
        self._languages = languages
        self._in_flight = in_flight
        self._rates = rates
        self._naming = naming

    def language(self, interaction: discord.Interaction) -> Language:
        return self._languages.private(interaction)

    async def __call__(
        self,
        interaction: discord.Interaction,
        rate: Rate,
        action: Callable[Concatenate[Reply, P], Awaitable[object]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run an action. An error in it ends as a private message."""
        with self._in_flight.answering(), use_locale(self.language(interaction)):
            reply = Reply(interaction, self._languages)
            try:
                self._rates.spend(reply.user_id, rate)
                await self._languages.note(interaction)
                is_command = reply.pressed_id is None
                reply.person = await self._naming.note(reply.home, reply.person, afresh=is_command)
                await action(reply, *args, **kwargs)
                await self._languages.keep(reply.user_id)
            except Exception as error:
                if sentence := _explain(error, reply.table_id):
                    with suppress(*REQUEST_ERRORS):
                        await _say(reply, sentence)
            finally:
                await reply.close()


async def _say(reply: Reply, sentence: str) -> None:
    """In place of a message that is used up, unless that has gone meanwhile."""
    if reply.is_used_up:
        try:
            await reply.replace_or_tell(Screen(sentence))
            return
        except discord.HTTPException as error:
            if classify(error) is not Failure.MESSAGE_GONE:
                raise
    await reply.tell(sentence)


def _explain(error: Exception, table_id: int | None) -> str | None:
    """Log what needs it, and say what to tell the player."""
    if isinstance(error, Refusal):
        return refusals.refusal_words(error)
    if isinstance(error, WriteFailed):
        log.warning("Table %s could not be saved: %s", table_id, error)
        return refusals.NOT_SAVED()
    failure = classify(error) if isinstance(error, REQUEST_ERRORS) else Failure.OUR_FAULT
    if failure is Failure.MESSAGE_GONE:
        return refusals.MESSAGE_GONE()
    if failure is Failure.OUR_FAULT:
        log.error("An interaction at table %s failed", table_id, exc_info=error)
        return refusals.APOLOGY()
    # What was stored stands, and the messages catch up by themselves.
    log.warning("An answer at table %s was lost: %s", table_id, describe(error))
    return None
