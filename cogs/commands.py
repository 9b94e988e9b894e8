"""The `/eights` slash commands."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from cogs import rates
from cogs.actions.everything import Actions
from cogs.answering import Answering
from cogs.screens.language import Phrase, phrase, use_locale
from cogs.screens.leaderboard import BOARD_WORDS, PERIOD_WORDS
from cogs.screens.option_words import PACE_WORDS
from cogs.screens.words import level_word
from cogs.translation import localised
from engine.house import LEVELS
from engine.periods import Period
from engine.rules import MAX_SEATS, MAX_TARGET, MIN_SEATS, MIN_TARGET
from engine.standings.boards import Board
from engine.table.config import Pace
from engine.tournament.tournament import (
    LATEST_START_MINUTES,
    MOST_ROUNDS,
    USUAL_ROUNDS,
    USUAL_TABLE_SIZE,
)


def _choices(offered: Mapping[Any, Phrase]) -> list[Choice[str]]:
    return [Choice(name=localised(words), value=value) for value, words in offered.items()]


PACE_CHOICES = _choices(PACE_WORDS)
LEVEL_CHOICES = _choices({level: partial(level_word, level) for level in LEVELS})
BOARD_CHOICES = _choices(BOARD_WORDS)
PERIOD_CHOICES = _choices(PERIOD_WORDS)

Target = Range[int, MIN_TARGET, MAX_TARGET]
_PACE_HELP = localised(phrase("How long each turn may take"))
_TARGET_HELP = localised(phrase("The score that ends the game (100 unless you say)"))


@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class Eights(commands.GroupCog, name="eights", description=localised(phrase("Play Crazy Eights"))):
    def __init__(self, answer: Answering, actions: Actions) -> None:
        self._answer = answer
        self._actions = actions

    @app_commands.command(description=localised(phrase("Open a table that others can join")))
    @app_commands.describe(
        rules=localised(phrase("Which game to play, or this server's saved rules")),
        target=_TARGET_HELP,
        pace=_PACE_HELP,
        thread=localised(phrase("Give the table a thread of its own")),
    )
    @app_commands.choices(pace=PACE_CHOICES)
    async def start(
        self,
        interaction: discord.Interaction,
        rules: str | None = None,
        target: Target | None = None,
        pace: Pace | None = None,
        thread: bool | None = None,
    ) -> None:
        await self._answer(
            interaction, rates.OPENINGS, self._actions.opening.start, rules, target, pace, thread
        )

    @app_commands.command(
        description=localised(phrase("Play the house bot now, or challenge someone"))
    )
    @app_commands.describe(
        opponent=localised(phrase("Who to challenge (the house bot unless you say)")),
        level=localised(phrase("How well the house bot plays (normal unless you say)")),
        rules=localised(phrase("Which game to play (duel unless you say)")),
        target=_TARGET_HELP,
        pace=_PACE_HELP,
        practice=localised(phrase("Play the house with free hints, off the boards")),
    )
    @app_commands.choices(level=LEVEL_CHOICES, pace=PACE_CHOICES)
    async def challenge(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        level: str | None = None,
        rules: str | None = None,
        target: Target | None = None,
        pace: Pace | None = None,
        practice: bool = False,
    ) -> None:
        await self._answer(
            interaction,
            rates.OPENINGS,
            self._actions.opening.challenge,
            opponent,
            level,
            rules,
            target,
            pace,
            practice,
        )

    @app_commands.command(
        description=localised(phrase("Open the sign-up for a tournament that runs itself"))
    )
    @app_commands.describe(
        rules=localised(phrase("Which game to play (one hand unless you say)")),
        rounds=localised(
            phrase("How many games each person plays ({usual} unless you say)", usual=USUAL_ROUNDS)
        ),
        table_size=localised(
            phrase(
                "About how many sit at each table ({usual} unless you say)", usual=USUAL_TABLE_SIZE
            )
        ),
        pace=_PACE_HELP,
        starts_in=localised(phrase("Minutes until it begins by itself")),
        threads=localised(phrase("Give each table a thread (yes unless you say)")),
    )
    @app_commands.choices(pace=PACE_CHOICES)
    async def tournament(
        self,
        interaction: discord.Interaction,
        rules: str | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] = USUAL_ROUNDS,
        table_size: Range[int, MIN_SEATS, MAX_SEATS] | None = None,
        pace: Pace | None = None,
        starts_in: Range[int, 1, LATEST_START_MINUTES] | None = None,
        threads: bool = True,
    ) -> None:
        await self._answer(
            interaction,
            rates.OPENINGS,
            self._actions.organising.open,
            rules=rules,
            round_count=rounds,
            table_size=table_size,
            pace=pace,
            starts_in=starts_in,
            threads=threads,
        )

    @app_commands.command(
        description=localised(phrase("List all of your games, those waiting for you first"))
    )
    async def games(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, rates.PRESSES, self._actions.finding.games)

    @app_commands.command(description=localised(phrase("Show your cards again")))
    async def hand(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, rates.PRESSES, self._actions.finding.hand)

    @app_commands.command(
        description=localised(
            phrase("Give up your seat in this channel; leaving a game counts as a loss")
        )
    )
    async def leave(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, rates.PRESSES, self._actions.leaving.leave_here)

    @app_commands.command(
        description=localised(
            phrase("Close a table in this channel; ending a game that you are in counts as a loss")
        )
    )
    async def end(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, rates.PRESSES, self._actions.leaving.end_here)

    @app_commands.command(description=localised(phrase("Show this server's standings")))
    @app_commands.describe(
        board=localised(phrase("Which standings to show")),
        period=localised(
            phrase("All time unless you say, or today for the daily. Ratings have no periods")
        ),
    )
    @app_commands.choices(board=BOARD_CHOICES, period=PERIOD_CHOICES)
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        board: Board | None = None,
        period: Period | None = None,
    ) -> None:
        await self._answer(
            interaction, rates.POSTS, self._actions.standings.post_board, board, period
        )

    @app_commands.command(
        description=localised(phrase("Show a player's rating and record on this server"))
    )
    @app_commands.describe(player=localised(phrase("Whose record to show (yours unless you say)")))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self._answer(
            interaction, rates.POSTS, self._actions.standings.post_stats, player or interaction.user
        )

    @app_commands.command(
        description=localised(phrase("Play today's five deals against the expert"))
    )
    async def daily(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, rates.PRESSES, self._actions.daily.play)

    @app_commands.command(
        description=localised(phrase("Find the one winning move, with all the cards face up"))
    )
    async def puzzle(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, rates.LOOKUPS, self._actions.puzzles.open)

    @app_commands.command(
        description=localised(phrase("Choose your own language, pings and card colours"))
    )
    async def preferences(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, rates.PRESSES, self._actions.preferring.panel)

    @app_commands.command(
        name="forget-me", description=localised(phrase("Delete your data, on every server"))
    )
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, rates.PRESSES, self._actions.privacy.ask)

    @app_commands.command(description=localised(phrase("Learn how to play")))
    @app_commands.describe(
        preset=localised(phrase("Which game to explain (your table's unless you say)"))
    )
    async def rules(self, interaction: discord.Interaction, preset: str | None = None) -> None:
        await self._answer(interaction, rates.PRESSES, self._actions.finding.rules, preset)

    @app_commands.command(
        description=localised(phrase("Set this server's rules, language and more (Manage Server)"))
    )
    async def settings(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, rates.PRESSES, self._actions.options.settings)

    @app_commands.command(
        description=localised(phrase("See and end tables, or hide or bar someone (moderators)"))
    )
    @app_commands.describe(
        player=localised(phrase("Whom to hide or bar (leave it empty to list the tables)"))
    )
    async def moderate(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self._answer(interaction, rates.PRESSES, self._actions.moderation.open, player)

    @start.autocomplete("rules")
    @tournament.autocomplete("rules")
    @challenge.autocomplete("rules")
    @rules.autocomplete("preset")
    async def offer_rules(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        with use_locale(self._answer.language(interaction)):
            return await self._actions.rulebook.offer(interaction.guild_id, typed)
