"""How to play at one table."""

from collections.abc import Iterator

from cogs.common.i18n import say
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.parts import Screen
from cogs.common.ui.words import level_word, listed
from cogs.play import fingerprint_note
from cogs.rules import how_to_play_screen, save_button
from engine.places import NO_SERVER, STRANGERS
from engine.table.state import TableView


def rules_of_table(view: TableView, faces: CardFaces, contact: str | None) -> Screen:
    table, daily = view.table, view.table.daily is not None
    may_save = not daily and table.guild_id not in (NO_SERVER, STRANGERS)
    save = save_button(table.id, table.config) if may_save else None
    seats, about = table.seats_to_deal, list(_about(view))
    return how_to_play_screen(
        table.config, seats, faces, save, daily=daily, about=about, contact=contact
    )


def _about(view: TableView) -> Iterator[str]:
    levels = list(dict.fromkeys(level_word(seat.level) for seat in view.table.seats if seat.level))
    if levels:
        yield say("Players marked 🤖 are bots. Difficulty: {levels}.", levels=listed(levels))
    if view.game:
        yield fingerprint_note(view.game)
