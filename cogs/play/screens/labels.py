"""Short names that tell one table from another."""

from collections import Counter
from collections.abc import Callable, Sequence

from cogs.common.i18n import say, say_as, say_n_as
from cogs.common.ui.names import distinct_names, seat_names
from cogs.common.ui.presets import preset_title
from cogs.common.ui.words import listed
from engine.table.table import FORGOTTEN, Table
from engine.tournament.tournament import FINAL_TABLE

MOST_TABLES_LISTED = 20


def tournament_table_name(number: int) -> str:
    return say("Final table") if number == FINAL_TABLE else say("Table {number}", number=number)


def opponent_names(table: Table, own_seat: int | None) -> str:
    seats = enumerate(zip(table.seats, seat_names(table), strict=True))
    names = [name for number, (seat, name) in seats if number != own_seat and not seat.left]
    if len(names) > 2:
        names[1:] = [say_n_as('after "with"', "{count} other", "{count} others", len(names) - 1)]
    return listed(names) if names else say_as('after "with"', "nobody else yet")


def table_labels(tables: Sequence[Table], escape: Callable[[str], str] = str) -> list[str]:
    """What sets each table apart."""
    hosts = [table.seats[table.seat_of(table.host_id or 0) or 0].person for table in tables]
    names = distinct_names([one or FORGOTTEN for one in hosts])
    plain = [_label(table, escape(name)) for table, name in zip(tables, names, strict=True)]
    return numbered_if_alike(plain, [table.id for table in tables])


def numbered_if_alike(labels: Sequence[str], ids: Sequence[int]) -> list[str]:
    """The number comes first, so that it survives when a long label is cut."""
    counts = Counter(labels)
    return [
        f"#{number} {label}" if counts[label] > 1 else label
        for label, number in zip(labels, ids, strict=True)
    ]


def _label(table: Table, host: str) -> str:
    game = preset_title(table.config.preset)
    if table.daily:
        return say("Today's daily")
    if table.kind.is_anonymous:
        return say("Game with strangers")
    if table.tournament:
        return say(
            "Tournament: {table}", table=tournament_table_name(table.tournament.table_number)
        )
    if table.kind.teaches:
        return say("{host}'s tutorial", host=host)
    if table.kind.has_hints:
        return say("{host}'s practice game ({game})", host=host, game=game)
    if table.phase == "lobby":
        return say("{host}'s lobby ({game})", host=host, game=game)
    if table.phase == "challenge":
        return say("{host}'s challenge ({game})", host=host, game=game)
    if table.kind.solo:
        return say("{host}'s game against the bot ({game})", host=host, game=game)
    return say("{host}'s game ({game})", host=host, game=game)
