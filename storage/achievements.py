"""Awards achievements in the transaction that stores a result, and reads them back."""

from collections.abc import Iterator, Sequence

from engine.game import Game
from engine.periods import EVER
from engine.standings.achievements import for_a_daily, for_a_win, in_a_hand, won_an_upset
from engine.standings.tally import PEOPLE
from engine.table.awards import ACHIEVEMENTS, Achievement, Earned, RatingChange
from engine.table.results import Result
from engine.table.state import TableState
from engine.table.table import Table
from storage.players import PLAYER_KEY
from storage.transaction import Row, Transaction

EARNED_AT_A_TABLE = "SELECT seat, name FROM achievements WHERE table_id = ?"
EARNED_IN_A_TOURNAMENT = "SELECT 1 FROM achievements WHERE tournament_id = ?"


def earned(rows: list[Row]) -> tuple[Earned, ...]:
    found = (Earned(*row) for row in rows if row["name"] in ACHIEVEMENTS)
    return tuple(sorted(found, key=lambda one: (one.seat, ACHIEVEMENTS.index(one.achievement))))


def award(
    transaction: Transaction, state: TableState, ratings: Sequence[RatingChange]
) -> tuple[Earned, ...]:
    """Call it after the standings are updated. Returns the newly earned achievements."""
    table, game, result = state.table, state.game, state.new_result
    if not (game and result) or result.ending != "played_out" or table.kind.is_anonymous:
        return ()
    table = table.as_dealt  # so that nothing goes to someone who sat in
    transaction.run_many(
        f"""INSERT OR IGNORE INTO achievements (player_key, name, table_id, seat)
            VALUES ({PLAYER_KEY}, :name, :table, :seat)""",
        [
            _player_at(table, seat) | {"name": name, "table": table.id, "seat": seat}
            for seat in _eligible_seats(transaction, table, result, ratings)
            if seat in state.movers
            for name in (
                _in_the_daily(transaction, table, seat)
                if result.kind.board == "daily"
                else _in_the_game(transaction, table, game, result, ratings, seat)
            )
        ],
    )
    return earned(transaction.run(EARNED_AT_A_TABLE, (table.id,)))


def award_title(transaction: Transaction, tournament_id: int) -> bool:
    """Returns whether this tournament is its champion's first."""
    transaction.run(
        """INSERT OR IGNORE INTO achievements (player_key, name, tournament_id)
           SELECT champion_key, 'title', id FROM tournaments
           WHERE id = ? AND champion_key IS NOT NULL""",
        (tournament_id,),
    )
    return bool(transaction.run(EARNED_IN_A_TOURNAMENT, (tournament_id,)))


def _player_at(table: Table, seat: int) -> dict[str, object]:
    return {"guild": table.guild_id, "user": table.seats[seat].owner_id}


def _eligible_seats(
    transaction: Transaction, table: Table, result: Result, ratings: Sequence[RatingChange]
) -> Iterator[int]:
    """The seats of people who made all their own moves, in a game that counts for them."""
    helped = transaction.run(
        "SELECT DISTINCT seat FROM moves WHERE table_id = ? AND mover = 'house'", (table.id,)
    )
    ineligible = {seat for (seat,) in helped} | {one.seat for one in ratings if one.boards_reason}
    for number, (seat, theirs) in enumerate(zip(table.seats, result.seats, strict=True)):
        if seat.person and number not in ineligible and theirs.why in ("first", "beaten", "drawn"):
            yield number


def _in_the_game(
    transaction: Transaction,
    table: Table,
    game: Game,
    result: Result,
    ratings: Sequence[RatingChange],
    seat: int,
) -> set[Achievement]:
    found = {name for hand in game.results for name in in_a_hand(game.rules, hand, seat)}
    if result.seats[seat].verdict != "win":
        return found
    [(streak,)] = transaction.run(
        f"""SELECT TOTAL(streak) FROM standings
            WHERE guild_id = :guild AND period = :ever AND division = :people
              AND player_key = {PLAYER_KEY}""",
        _player_at(table, seat) | {"ever": EVER, "people": PEOPLE},
    )
    if won_an_upset(game.rules, result, ratings, seat):
        found.add("upset")
    return found | for_a_win(table, game, result, seat, int(streak))


def _in_the_daily(transaction: Transaction, table: Table, seat: int) -> set[Achievement]:
    assert table.daily
    values = _player_at(table, seat) | {"day": table.daily.day}
    [(streak,)] = transaction.run(
        f"""SELECT TOTAL(streak) FROM daily_runs
            WHERE guild_id = :guild AND day = :day AND player_key = {PLAYER_KEY}""",
        values,
    )
    if not streak:  # the run is not finished, which spares most deals the longer query
        return set()
    margins = transaction.run(
        f"""SELECT points FROM result_seats CROSS JOIN results USING (sequence)
            CROSS JOIN tables ON tables.id = table_id
            WHERE player_key = {PLAYER_KEY} AND daily_day = :day
              AND results.ending = 'played_out'""",
        values,
    )
    return for_a_daily([margin for (margin,) in margins], int(streak))
