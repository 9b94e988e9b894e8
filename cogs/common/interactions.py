"""Makes sure that every command and press gets an answer, whatever goes wrong."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord.ext import commands

from cogs.common import refusals
from cogs.common.bot import Bot
from cogs.common.cooldowns import Rate
from cogs.common.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from cogs.common.i18n import use_locale
from cogs.common.places import may_post_in_public
from cogs.common.player_names import PlayerNames
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.common.ui.parts import Button, Screen, row
from engine.places import NO_SERVER, is_chat
from engine.refusals import Refusal
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

C = TypeVar("C", bound=commands.Cog)
P = ParamSpec("P")


def replies(
    rate: Rate = Rate.PRESS,
) -> Callable[
    [Callable[Concatenate[C, Reply, P], Awaitable[None]]],
    Callable[Concatenate[C, discord.Interaction[Any], P], Coroutine[Any, Any, None]],
]:
    """Goes on a slash command, nearest its `def`. It then gets a `Reply` for an interaction."""

    def decorate(
        command: Callable[Concatenate[C, Reply, P], Awaitable[None]],
    ) -> Callable[Concatenate[C, discord.Interaction[Any], P], Coroutine[Any, Any, None]]:
        @wraps(command)
        async def callback(
            cog: C, interaction: discord.Interaction[Bot], /, *args: P.args, **kwargs: P.kwargs
        ) -> None:
            await run_handler(interaction, rate, lambda reply: command(cog, reply, *args, **kwargs))

        return callback

    return decorate


async def run_handler(
    interaction: discord.Interaction[Bot], rate: Rate, action: Callable[[Reply], Awaitable[None]]
) -> None:
    """Run an action in its person's language. An error in it ends as a private message."""
    bot = interaction.client
    with bot.in_flight.answering(), use_locale(bot.languages.private(interaction)):
        reply = Reply(interaction)
        _note_the_channel(bot, reply)
        try:
            bot.cooldowns.spend(reply.user_id, rate)
            await bot.languages.note(interaction)
            reply.person = await bot.shared(PlayerNames).note(
                reply.guild_id, reply.person, afresh=reply.pressed_id is None
            )
            await action(reply)
            await bot.languages.save(reply.user_id)
        except Exception as error:
            if sentence := _explain(error, reply.table_id):
                with suppress(*REQUEST_ERRORS):
                    instead = error.instead if isinstance(error, UserError) else None
                    await _send_error(reply, sentence, instead)
        finally:
            await reply.close()
            with reply.until_answered:
                _pass_on_the_token(bot, reply)


def _note_the_channel(bot: Bot, reply: Reply) -> None:
    chats = bot.channels.chats
    (chats.add if is_chat(reply.guild_id) else chats.discard)(reply.channel_id)


def _pass_on_the_token(bot: Bot, reply: Reply) -> None:
    """Away from servers, each press is the only way to reach its table for the next 15 minutes."""
    token = reply.token if is_chat(reply.guild_id) else None
    if token and may_post_in_public(reply.interaction) and not reply.was_forced_private:
        bot.channels.chats.note_token(reply.channel_id, token)
    live = bot.tables.in_memory(reply.table_id) if reply.table_id else None
    if live and live.guild_id < NO_SERVER:
        bot.dispatch("table_reached", live, reply.user_id)


async def _send_error(reply: Reply, sentence: str, instead: Button | None) -> None:
    """In place of the pressed message if that must not stay, and if it is still there."""
    if reply.must_redraw:
        try:
            await reply.replace_or_tell(Screen(sentence, row(instead)))
            return
        except discord.HTTPException as error:
            if classify(error) is not Failure.MESSAGE_GONE:
                raise
    await reply.tell(Screen(sentence, row(instead)) if instead else sentence)


def _explain(error: Exception, table_id: int | None) -> str | None:
    """Log what needs it, and say what to tell the player."""
    if isinstance(error, Refusal | UserError):
        return refusals.refusal_words(error)
    if isinstance(error, StorageUnavailable):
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
