"""A finished game, seen again: its record, and a review of one player's choices."""

import asyncio
import json
from collections.abc import Iterator, Sequence

from engine.coach.review import Review, judge, real_choices, summarise, to_judge
from engine.game import Game, new_game
from engine.moves import Move, parse_move
from engine.periods import midnight_after
from engine.record import game_record
from engine.refusals import Refusal
from engine.table.state import MoveRow, view_for_strategy
from engine.table.timing import daily_is_over
from engine.view import View
from services.live import LiveTable
from services.worker import Worker


def finished_game(live: LiveTable) -> Game:
    if live.table.phase != "over":
        raise Refusal("not_over")
    if live.state.game is None:
        raise Refusal("no_cards")
    return live.state.game


def record_file(live: LiveTable) -> bytes:
    game = finished_game(live)
    players = [seat.level or "person" for seat in live.table.as_dealt.seats]
    record = game_record(game, live.table.config.preset, players, stopped=True)
    return json.dumps(record).encode() + b"\n"


def reviewers_seat(live: LiveTable, user_id: int) -> int:
    finished_game(live)
    seat = live.table.seat_ever_held_by(user_id)
    if seat is None:
        raise Refusal("not_a_player")
    return seat


async def review_seat(
    live: LiveTable, user_id: int, moves: Sequence[MoveRow], worker: Worker
) -> Review:
    """Each choice is a job of its own, so that other tables' work gets in between."""
    seat = reviewers_seat(live, user_id)
    sittings = [note for note in live.table.notes if note.what == "sat" and note.seat == seat]
    holders = [None, *(note.person.user_id for note in sittings)]
    steps = [0, *(note.step or 0 for note in sittings), len(moves)]
    theirs = holders.index(user_id) if user_id in holders else 0
    made = _own_moves(finished_game(live), seat, moves[: steps[theirs + 1]], steps[theirs])
    positions = ((view_for_strategy(live.table, view), move) for view, move in made)
    choices = await asyncio.to_thread(real_choices, positions)
    return summarise(choices, [await worker.run(judge, *one) for one in to_judge(choices)])


def _own_moves(
    final: Game, seat: int, moves: Sequence[MoveRow], first_step: int
) -> Iterator[tuple[View, Move]]:
    game = new_game(final.rules, final.seats, final.seed, final.version)
    for row in moves:
        move = parse_move(row.move)
        if row.seat == seat and row.mover == "person" and row.step >= first_step:
            yield game.view(seat), move
        game = game.apply(row.seat, move)


def require_day_over(live: LiveTable, now: float) -> None:
    """A daily's seed is everyone's, so nothing of it comes out until the day is over."""
    table = live.table
    if table.daily and not daily_is_over(table, now):
        raise Refusal("day_not_over", until=midnight_after(table.daily.day))
