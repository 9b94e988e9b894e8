"""The `/eights` slash commands."""

from typing import get_args

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from cogs import daily, leaving, options, standings
from cogs.answering import Answering, about_table, person, place, tell
from cogs.room import Room
from cogs.screens import notices
from cogs.screens.leaderboard import PERIOD_WORDS
from cogs.screens.option_words import PACE_WORDS
from cogs.screens.rules_text import how_to_play
from engine.house import LEVELS
from engine.rules import MAX_TARGET, MIN_SEATS, MIN_TARGET, PRESETS
from model.periods import Period
from model.table import Pace
from storage.boards import Board
from tables import lobby
from tables.live import LiveTable
from tables.state import Refusal
from tables.terms import changed

CHALLENGE_PRESET = "duel"

PRESET_CHOICES = [
    Choice(name=f"{name}: {one.summary}", value=name) for name, one in PRESETS.items()
]
PACE_CHOICES = [
    Choice[str](name=f"{pace}: {text.lower()}", value=pace) for pace, text in PACE_WORDS.items()
]
LEVEL_CHOICES = [Choice(name=level, value=level) for level in LEVELS]
BOARD_CHOICES = [Choice(name=board, value=board) for board in get_args(Board)]
PERIOD_CHOICES = [Choice[str](name=text.lower(), value=key) for key, text in PERIOD_WORDS.items()]

Target = Range[int, MIN_TARGET, MAX_TARGET]
_TARGET_HELP = "The score that ends the game (100 unless you say)"


@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Eights(commands.GroupCog, name="eights", description="Play Crazy Eights"):
    def __init__(self, room: Room) -> None:
        self.room = room
        self.tables = room.tables

    @app_commands.command(description="Open a table that others can join")
    @app_commands.describe(
        rules="Which game to play", target=_TARGET_HELP, pace="How long each turn may take"
    )
    @app_commands.choices(rules=PRESET_CHOICES, pace=PACE_CHOICES)
    async def start(
        self,
        interaction: discord.Interaction,
        rules: str | None = None,
        target: Target | None = None,
        pace: Pace | None = None,
    ) -> None:
        async with Answering(interaction):
            blank = await self.room.blank_table(interaction, rules, target, pace)
            live = await self.tables.open(blank, lobby.open_lobby, person(interaction.user))
            await self.room.introduce(interaction, live)

    @app_commands.command(description="Play the house bot now, or challenge someone")
    @app_commands.describe(
        opponent="Who to challenge (the house bot unless you say)",
        level="How well the house bot plays (normal unless you say)",
        rules="Which game to play (duel unless you say)",
        target=_TARGET_HELP,
    )
    @app_commands.choices(level=LEVEL_CHOICES, rules=PRESET_CHOICES)
    async def challenge(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        level: str | None = None,
        rules: str = CHALLENGE_PRESET,
        target: Target | None = None,
    ) -> None:
        async with Answering(interaction):
            if opponent is None or opponent == interaction.client.user:
                await self.room.play_house(interaction, level or lobby.DEFAULT_LEVEL, rules, target)
                return
            if opponent.bot:
                raise Refusal("Other bots can't play; leave `opponent` empty to play the house.")
            if level:
                raise Refusal("Only the house has a level; leave `level` or `opponent` empty.")
            blank = await self.room.blank_table(interaction, rules, target)
            if opponent != interaction.user and self.tables.seated(
                "people", blank.channel_id, opponent.id
            ):
                raise Refusal("They are at a table in this channel; try again when they finish.")
            live = await self.tables.open(
                blank, lobby.challenge_person, person(interaction.user), person(opponent)
            )
            await self.room.introduce(interaction, live)

    @app_commands.command(description="Show your cards again")
    async def hand(self, interaction: discord.Interaction) -> None:
        async with Answering(interaction):
            if live := self._table_here(interaction):
                await self.room.open_hand(interaction, live)
                self.room.messages.recheck(live)
                return
            user_id = interaction.user.id
            if live := self.tables.seated("daily", place(interaction)[0], user_id):
                await self.room.open_hand(interaction, live)
                return
            elsewhere = self.tables.open_tables(
                lambda table: user_id in table.user_ids and table.kind != "daily"
            )
            if not elsewhere:
                raise Refusal(
                    "You aren't in a game; open a table with `/eights start`, "
                    "play the house with `/eights challenge`, or go to today's `/eights daily`."
                )
            games = [(live.view(user_id), self.room.messages.link(live)) for live in elsewhere]
            await tell(interaction, notices.games_elsewhere(games))

    @app_commands.command(
        description="Give up your seat in this channel; leaving a game counts as a loss"
    )
    async def leave(self, interaction: discord.Interaction) -> None:
        async with Answering(interaction):
            await leaving.leave_here(self.room, interaction)

    @app_commands.command(
        description="Close a table in this channel; ending a game that you are in counts as a loss"
    )
    async def end(self, interaction: discord.Interaction) -> None:
        async with Answering(interaction):
            await leaving.end_here(self.room, interaction)

    @app_commands.command(description="Show this server's standings")
    @app_commands.describe(
        board="Which standings to show",
        period="For wins, points and house (all time unless you say)",
    )
    @app_commands.choices(board=BOARD_CHOICES, period=PERIOD_CHOICES)
    async def leaderboard(
        self, interaction: discord.Interaction, board: Board | None = None, period: Period = "all"
    ) -> None:
        async with Answering(interaction):
            await standings.post_board(self.room, interaction, board, period)

    @app_commands.command(description="Show a player's rating and record on this server")
    @app_commands.describe(player="Whose record to show (yours unless you say)")
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with Answering(interaction):
            await standings.post_stats(self.room, interaction, player or interaction.user)

    @app_commands.command(description="Play today's five deals against the expert")
    async def daily(self, interaction: discord.Interaction) -> None:
        async with Answering(interaction):
            await daily.play(self.room, interaction)

    @app_commands.command(name="forget-me", description="Delete your data, on every server")
    async def forget_me(self, interaction: discord.Interaction) -> None:
        async with Answering(interaction):
            await tell(interaction, notices.forget_me_question())

    @app_commands.command(description="Learn how to play")
    @app_commands.describe(preset="Which game to explain (your table's unless you say)")
    @app_commands.choices(preset=PRESET_CHOICES)
    async def rules(self, interaction: discord.Interaction, preset: str | None = None) -> None:
        async with Answering(interaction):
            if preset is None and (live := self._table_here(interaction)):
                table = live.table
                screen = how_to_play(table.terms, max(len(table.seats), MIN_SEATS))
            else:
                usual = await self.room.store.defaults.get(place(interaction)[0])
                screen = how_to_play(changed(usual, "preset", preset) if preset else usual, None)
            await tell(interaction, screen)

    @app_commands.command(description="Set this server's default rules and pace (Manage Server)")
    async def settings(self, interaction: discord.Interaction) -> None:
        async with Answering(interaction):
            await options.on_settings(self.room, interaction)

    def _table_here(self, interaction: discord.Interaction) -> LiveTable | None:
        live = next(iter(self.tables.seats_here(*place(interaction), interaction.user.id)), None)
        if live:
            about_table(interaction, live.table.id)
            self.room.reached(interaction, live)
        return live
