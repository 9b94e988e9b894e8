"""`/eights challenge`, and the answer to one."""

from functools import partial

import discord
from discord import app_commands

from cogs.challenge.screens import ChallengeMode
from cogs.challenge.solo import CHALLENGE_PRESET, SoloGames
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import Rate
from cogs.common.i18n import say
from cogs.common.i18n.translator import translated, translated_choices
from cogs.common.interactions import replies
from cogs.common.refusals import UserError
from cogs.common.reply import Reply, person
from cogs.common.ui.words import level_word
from cogs.lobby import change_and_redraw, deal
from cogs.play import Opener, PressedTable, ScreenModes
from cogs.rules import PACE_CHOICES, PACE_HELP, TARGET_HELP, Target, autocomplete_rules
from engine.house import LEVELS
from engine.places import NO_SERVER
from engine.refusals import Refusal
from engine.table import lobby
from engine.table.config import Pace
from engine.table.seating import DEFAULT_LEVEL
from services.challenges import require_may_challenge

LEVEL_CHOICES = translated_choices({level: partial(level_word, level) for level in LEVELS})


class ChallengeCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        bot.shared(ScreenModes).add(ChallengeMode(bot.languages))

    @app_commands.command(description=translated("Challenge a friend, or play the bot"))
    @app_commands.describe(
        opponent=translated("Who to challenge (default: the bot)"),
        level=translated("Bot difficulty (default: normal)"),
        rules=translated("Which game to play (default: Duel)"),
        target=TARGET_HELP,
        pace=PACE_HELP,
        practice=translated("Practice against the bot with hints (unranked)"),
    )
    @app_commands.choices(level=LEVEL_CHOICES, pace=PACE_CHOICES)
    @app_commands.autocomplete(rules=autocomplete_rules)
    @replies(Rate.OPENING)
    async def challenge(
        self,
        reply: Reply,
        opponent: discord.User | None = None,
        level: str | None = None,
        rules: str | None = None,
        target: Target | None = None,
        pace: Pace | None = None,
        practice: bool = False,
    ) -> None:
        bot = self.bot
        if opponent is None or opponent == bot.user:
            solo, rules = bot.shared(SoloGames), rules or CHALLENGE_PRESET
            blank = await solo.blank_table(reply, rules, target, pace, practice=practice)
            await solo.deal(reply, blank, level or DEFAULT_LEVEL, target)
            return
        _require_a_person(reply, opponent, level, practice=practice)
        opener = bot.shared(Opener)
        await opener.require_room_for_company(reply)
        blank = await opener.blank_table(
            reply, rules, target, pace, default_preset=CHALLENGE_PRESET
        )
        await require_may_challenge(
            bot.tables, bot.store, bot.now(), blank, reply.user_id, opponent.id
        )
        live = await bot.tables.open(blank, lobby.challenge_person, reply.person, person(opponent))
        await opener.post_new_table(reply, live)

    @on_button("accept")
    async def accept(self, reply: Reply, live: PressedTable) -> None:
        await deal(self.bot, reply, live, lobby.accept)

    @on_button("decline")
    async def decline(self, reply: Reply, live: PressedTable) -> None:
        await change_and_redraw(self.bot, reply, live, lobby.decline)


def _require_a_person(
    reply: Reply, opponent: discord.abc.User, level: str | None, *, practice: bool
) -> None:
    """Refuses an opponent who can't play, and the options that are only for the house."""
    if practice:
        raise UserError(say("Practice is against the bot. Leave `practice` or `opponent` empty."))
    if reply.guild_id == NO_SERVER:
        raise UserError(say("That needs a server. Leave `opponent` empty to play the bot."))
    if opponent.bot:
        raise UserError(say("Other bots can't play. Leave `opponent` empty to play me!"))
    if level:
        raise UserError(say("Only the bot has a difficulty. Leave `level` or `opponent` empty."))
    if reply.interaction.guild_id and not isinstance(opponent, discord.Member):
        raise Refusal("opponent_cannot_play")


async def setup(bot: Bot) -> None:
    await bot.add_cog(ChallengeCog(bot))
