"""The search, its ends, and choosing someone not to meet again."""

from collections.abc import Callable

from discord import ButtonStyle

from cogs.common.i18n import say
from cogs.common.ids import ButtonId
from cogs.common.ui.names import plain_seat_names
from cogs.common.ui.parts import BLURPLE, GREY, Button, Screen, button, lines, row, rows, small
from cogs.common.ui.words import from_now
from cogs.play import ScreenMode, avoid_button
from engine.table.table import FORGOTTEN, Table

FOR_A_BOT = "bot"  # for `unsearch`: play one instead
UNDO = "undo"


class StrangersMode(ScreenMode):
    def __init__(self, is_stopping: Callable[[], bool]) -> None:
        self._is_stopping = is_stopping

    def applies_to(self, table: Table) -> bool:
        return table.kind.is_anonymous

    def heading(self, table: Table) -> str | None:
        if not self._is_stopping():
            return None
        return say("🔄 I'm restarting. Your game is safe: press **↻** in a moment.")

    def next_buttons(self, table: Table) -> tuple[Button, Button]:
        return _search_button(say("Play again")), avoid_button(table)


def _search_button(label: str, verb: str = "search") -> Button:
    return button(label, ButtonId(verb), ButtonStyle.success)


def searching_screen(until: float, *, offers_a_bot: bool) -> Screen:
    """The bot's button is there from the start, so that Cancel does not move."""
    if offers_a_bot:
        news = say("Nobody yet. Keep waiting, or play a bot instead.")
    else:
        news = lines(
            say("Your cards will show up here. You all play under aliases."),
            small(say("If nobody turns up soon, you can play a bot.")),
        )
    bot = button(
        say("Play a bot"),
        ButtonId("unsearch", argument=FOR_A_BOT),
        ButtonStyle.primary,
        "🤖",
        disabled=not offers_a_bot,
    )
    return Screen(
        lines(say("### 🌍 Looking for players…"), news),
        row(button(say("Cancel"), ButtonId("unsearch")), bot),
        small(say("The search stops {when}.", when=from_now(until))),
        accent=BLURPLE,
    )


def stopped_screen() -> Screen:
    return Screen(
        say("The search has stopped."),
        row(_search_button(say("Search again"), "searchagain")),
        accent=GREY,
    )


def avoid_question(table: Table, user_id: int) -> Screen:
    """A button holds a seat's number, never its player's id."""
    buttons = [
        button(name, ButtonId("avoid", table.id, argument=str(number)), ButtonStyle.danger)
        for number, (seat, name) in enumerate(
            zip(table.seats, plain_seat_names(table), strict=True)
        )
        if seat.person not in (None, FORGOTTEN) and number != table.seat_dealt_to(user_id)
    ]
    return Screen(
        say("Who don't you want to meet again? They won't be told."),
        *rows(buttons, 2),
        row(button(say("Cancel"), ButtonId("cancel"))),
    )


def avoided_screen(table: Table, seat: int, *, is_avoided: bool) -> Screen:
    name = plain_seat_names(table)[seat]
    if not is_avoided:
        return Screen(say("OK, you might meet {name} again.", name=name))
    return Screen(
        lines(
            say("You won't be matched with {name} again, under any alias.", name=name),
            small(say("Someone else may get that alias.")),
        ),
        row(button(say("Undo"), ButtonId("avoid", table.id, argument=f"{seat}.{UNDO}"))),
    )
