"""Plays the house's turns, with all of its thinking off the event loop."""

import asyncio

from engine.house import choose
from tables.play import same_turn
from tables.state import State, as_played_for

STAND_IN_LEVEL = "normal"  # plays for whoever is out of time or has left


async def after_its_turn(state: State) -> State:
    """With the house's whole turn made for the seat to move, and nothing committed."""
    table, start = state.table, state.game
    assert start is not None
    seat = start.deal.turn
    level = table.seats[seat].level or STAND_IN_LEVEL
    while (game := state.game) and same_turn(start, game):
        move, *others = game.choices.moves()
        if others:
            view = as_played_for(table, game.view(seat))
            # In the daily, everyone who plays alike must meet the same replies.
            seed = game.step if table.kind == "daily" else None
            move = await asyncio.to_thread(choose, level, view, seed)
        state = state.with_move(move, "house")
    return state
