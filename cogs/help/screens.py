"""How to play at one table."""

from cogs.common.i18n import say
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.parts import Screen
from cogs.common.ui.words import level_word, listed
from cogs.rules import how_to_play, save_button
from engine.settings import NO_SERVER
from engine.table.state import TableView


def rules_of_table(view: TableView, faces: CardFaces, contact: str | None = None) -> Screen:
    table, daily = view.table, view.table.daily is not None
    save = None if daily or table.guild_id == NO_SERVER else save_button(table.id, table.config)
    return how_to_play(
        table.config,
        table.seats_to_deal,
        faces,
        save,
        daily=daily,
        about=_about(view),
        contact=contact,
    )


def _about(view: TableView) -> str:
    levels = list(dict.fromkeys(level_word(seat.level) for seat in view.table.seats if seat.level))
    bot = (
        say("“House” is the bot, playing at level {levels}.", levels=listed(levels))
        if levels
        else None
    )
    proof = view.game and (
        say(
            "Fingerprint `{fingerprint}`: with the game's Record, this code proves that every "
            "shuffle was fixed before the first move.",
            fingerprint=view.game.fingerprint,
        )
    )
    return "\n-# ".join(filter(None, [bot, proof]))
