"""What a table says of a pause, and of requests to pause or to remove someone."""

from cogs.common.i18n import say
from cogs.common.ui.names import seat_names
from cogs.common.ui.parts import lines
from cogs.common.ui.words import from_now, listed, sentences
from engine.table.state import TableView
from engine.table.table import Table


def open_requests(view: TableView) -> str:
    """The requests that are waiting for the other players to agree."""
    table, names = view.table, seat_names(view.table)

    def askers(what: str, seat: int | None = None) -> list[int]:
        seats = [table.seat_of(user_id) for user_id in table.noted(what, seat)]
        return [one for one in seats if one is not None]

    def line(request: str, *involved: int) -> str:
        how_to_agree = None if view.seat in involved else say("To agree, press **More**.")
        return sentences("✋", request, how_to_agree)

    asked = []
    if seats := askers("pause"):
        who = listed([names[one] for one in seats])
        if len(seats) > 1:
            request = say("{names} want to pause.", names=who)
        else:
            request = say("{name} wants to pause.", name=who)
        asked.append(line(request, *seats))
    for seat, name in enumerate(names):
        if seats := askers("remove", seat):
            who = listed([names[one] for one in seats])
            if len(seats) > 1:
                request = say("{names} want to remove {other}.", names=who, other=name)
            else:
                request = say("{name} wants to remove {other}.", name=who, other=name)
            asked.append(line(request, *seats, seat))
    return lines(*asked)


def paused(table: Table) -> str:
    assert table.deadline is not None
    if table.ends_at:
        return say("⏸️ **Paused.** Any player can resume. The round's clock keeps running.")
    return say(
        "⏸️ **Paused** until a player resumes, or {when} at the latest.",
        when=from_now(table.deadline),
    )
