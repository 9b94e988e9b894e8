"""Turns what someone asked for into a tournament that is ready to open."""

import asyncio

from cogs.common.i18n import say
from cogs.common.refusals import UserError
from cogs.common.ui.names import visible
from engine.house.game_length import typical_turns
from engine.refusals import Refusal
from engine.table.config import TableConfig, most_seats, require_playable
from engine.tournament.tournament import LONGEST_NAME, USUAL_TABLE_SIZE


async def size_and_turns(config: TableConfig, table_size: int | None) -> tuple[int, int]:
    """The size of a table, and how many turns a typical game at one takes."""
    if config.rules.teams:
        raise Refusal("teams_in_a_tournament")
    size = table_size or min(USUAL_TABLE_SIZE, most_seats(config))
    for seats in range(size, 1, -1):  # a round may have smaller tables too
        require_playable(config, seats)
    return size, await asyncio.to_thread(typical_turns, config.rules, size)


def name_meant(typed: str) -> str:
    if not (name := visible(typed, LONGEST_NAME)):
        raise UserError(say("That name is invisible! Pick another."))
    return name
