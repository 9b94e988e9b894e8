"""The ping, and the answers to turning it on and off."""

from discord import ButtonStyle

from cogs.common.i18n import Phrase, phrase, say
from cogs.common.ids import PING, ButtonId, id_at
from cogs.common.ui.names import name_of_player
from cogs.common.ui.parts import Button, Ping, Screen, button, lines, row
from cogs.pings import ByLanguage, to_each
from engine.table.state import TableView

OFF = "off"


def _stop_button() -> Button:
    return button(say("Stop these pings"), ButtonId("alerts", argument=OFF))


def alert_ping(view: TableView, readers: ByLanguage) -> Ping:
    host = name_of_player(view.table, view.table.host_id or 0)
    sentence: Phrase = phrase("🃏 {name} is looking for a game of Crazy Eights!", name=host)
    join = button(say("Join"), id_at(view, "join", PING), ButtonStyle.success)
    return Ping(to_each(readers, sentence), join, _stop_button())


def subscribed_screen(*, is_pingable: bool) -> Screen:
    muted = say("⚠️ You've turned all pings off. Turn them on in `/eights preferences` first.")
    return Screen(
        lines(
            say("🔔 I'll ping you when someone here is looking for a game, at most once an hour."),
            None if is_pingable else muted,
        ),
        row(_stop_button()),
    )


def unsubscribed_screen() -> Screen:
    return Screen(say("🔕 No more pings when someone here is looking for a game."))
