"""Leaderboards, a player's stats, and new seasons."""

import asyncio
from typing import cast, get_args

import discord
from discord import Interaction

from cogs import permissions
from cogs.answering import UNKNOWN, place, replace_or_tell
from cogs.room import Room
from cogs.screens.art.chart import chart_png
from cogs.screens.ids import Press
from cogs.screens.leaderboard import YESTERDAY, leaderboard_screen
from cogs.screens.notices import new_season_question
from cogs.screens.parts import Screen, picture
from cogs.screens.stats import chart_alt_text, stats_screen
from model.periods import DAY_SECONDS, Period
from storage.boards import Board
from tables.state import Refusal


async def post_board(
    room: Room, interaction: Interaction, board: Board | None, period: Period
) -> None:
    boards, who = room.store.boards, interaction.user
    asking = (place(interaction)[0], who.id, room.tables.now())
    page = await (
        boards.page(*asking, board, period) if board else boards.first_with_entries(*asking, period)
    )
    await interaction.response.send_message(view=leaderboard_screen(page, who.display_name))


async def turn_page(room: Room, interaction: Interaction, press: Press) -> None:
    name, number, period, *_ = (*press.argument.split("."), "0", "all")
    yesterday = (name, period) == ("daily", YESTERDAY)
    period = "all" if yesterday else period
    if name not in get_args(Board) or period not in get_args(Period) or not number.isdecimal():
        raise Refusal(UNKNOWN)
    who = interaction.user
    page = await room.store.boards.page(
        place(interaction)[0],
        who.id,
        room.tables.now() - DAY_SECONDS * yesterday,
        cast(Board, name),
        cast(Period, period),
        int(number),
    )
    screen = leaderboard_screen(page, who.display_name, yesterday=yesterday)
    # The posted board shows its caller's place, so anyone else gets a copy of their own.
    origin = interaction.message and interaction.message.interaction_metadata
    if origin and origin.user.id == who.id:
        await interaction.response.edit_message(view=screen)
    else:
        await replace_or_tell(interaction, screen)


async def post_stats(room: Room, interaction: Interaction, player: discord.abc.User) -> None:
    if player.bot:
        raise Refusal("Bots have no record; `/eights leaderboard house` shows who beats the house.")
    stats = await room.store.stats.of(place(interaction)[0], player.id, interaction.user.id)
    chart, files = None, []
    if stats.ratings and interaction.app_permissions.attach_files:
        png = await asyncio.to_thread(chart_png, stats.ratings)
        chart, file = picture(png, "rating.png", chart_alt_text(stats.ratings))
        files.append(file)
    screen = stats_screen(player.display_name, interaction.user.display_name, stats, chart)
    await interaction.response.send_message(view=screen, files=files)


async def new_season(room: Room, interaction: Interaction, press: Press) -> None:
    """With step 0 it asks. The answer's step is the season to end, so two presses end one."""
    guild_id, seasons = place(interaction)[0], room.store.seasons
    permissions.require_manage_server(interaction)
    if press.step:
        await seasons.start_after(guild_id, press.step, room.tables.now())
    season = await seasons.present(guild_id)
    begun = Screen(f"Season {season} has begun. The boards are empty, and the history is kept.")
    await replace_or_tell(interaction, begun if press.step else new_season_question(season))
