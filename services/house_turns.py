"""Plays the house's turns, with all of its thinking off the event loop."""

from engine.house import choose
from engine.table.state import TableState, same_turn, view_for_strategy
from services.worker import Worker

STAND_IN_LEVEL = "normal"  # plays for whoever is out of time or has left
LEAST_EFFORT = 0.1
MOST_TURNS = 3000  # of a game that it finishes, as some rules draw nearly every hand


async def play_turn(state: TableState, worker: Worker) -> TableState:
    """With the house's whole turn made for the seat to move, and nothing committed."""
    table, start = state.table, state.game
    assert start is not None
    seat = start.deal.turn
    level = table.seats[seat].level or STAND_IN_LEVEL
    while (game := state.game) and same_turn(start, game):
        if game.choices.has_several:
            # No level reads the last hand, which would be most of what is sent.
            view = view_for_strategy(table, game.view(seat)._replace(last_hand=None))
            # In the daily, everyone who plays alike must meet the same replies, at any level.
            is_daily = table.daily is not None
            seed, effort = (game.step, 1.0) if is_daily else (None, _effort(worker))
            move = await worker.run(choose, level, view, seed, effort)
        else:
            [move] = game.choices.moves()
        state = state.with_move(move, "house")
    return state


async def play_until_a_person(state: TableState, worker: Worker) -> TableState:
    """The same for each seat until a person's, so that its pauses don't add up."""
    hand = state.turn_view.hand_number
    for _ in state.table.seats:
        state = await play_turn(state, worker)
        game = state.turn_view
        if game.turn is None or game.hand_number != hand or state.table.seats[game.turn].attended:
            break
    return state


async def play_to_the_end(state: TableState, worker: Worker) -> TableState:
    """The same, for every seat and all the turns that are left."""
    for _ in range(MOST_TURNS):
        if state.game and not state.game.outcome:
            state = await play_turn(state, worker)
    return state


def _effort(worker: Worker) -> float:
    """Less for each job in line, and least on a thread, where thinking slows every press."""
    return max(LEAST_EFFORT, 1 / (1 + worker.jobs)) if worker.process_id else LEAST_EFFORT
