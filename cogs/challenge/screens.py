"""A challenge that waits for its answer."""

from discord import ButtonStyle

from cogs.common.i18n import current_language, say, use_locale
from cogs.common.i18n.preferred import PreferredLanguages
from cogs.common.ids import id_at
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.names import seat_names
from cogs.common.ui.parts import BLURPLE, Button, Ping, Screen, button, dotted, lines, row, small
from cogs.common.ui.words import capital, from_now, mention
from cogs.lobby import rules_with_changes, seated_screen
from cogs.play import ScreenMode, help_button
from cogs.rules import PACE_WORDS
from engine.table.state import TableView
from engine.table.table import Table

LONGEST_RULES = 1600  # plain content holds 2,000 letters


class ChallengeMode(ScreenMode):
    def __init__(self, languages: PreferredLanguages) -> None:
        self._languages = languages

    def applies_to(self, table: Table) -> bool:
        return table.phase == "challenge"

    async def public_screen(self, view: TableView) -> Ping:
        """It is a ping, so it is in the language of the one who is challenged."""
        with use_locale(self._languages.of_person(view.table.user_ids[1], current_language())):
            return challenge_ping(view)

    def private_screen(self, view: TableView, faces: CardFaces) -> Screen:
        if not view.seat:
            return seated_screen(view, say("Your cards will show up here as soon as they accept."))
        return Screen(
            say(
                "### {name} has challenged you!\nAccept, and your cards will show up here.",
                name=seat_names(view.table)[0],
            ),
            row(*challenge_buttons(view)),
            accent=BLURPLE,
        )


def challenge_ping(view: TableView) -> Ping:
    table = view.table
    assert table.deadline is not None
    guest, host = mention(table.user_ids[1]), seat_names(table)[0]
    expires = say("Expires {when}", when=from_now(table.deadline))
    text = lines(
        say("{mention}, {name} challenges you to Crazy Eights!", mention=guest, name=host),
        rules_with_changes(table)[:LONGEST_RULES],
        small(dotted(capital(PACE_WORDS[table.pace]()), expires)),
    )
    return Ping(text, *challenge_buttons(view))


def challenge_buttons(view: TableView) -> list[Button]:
    return [
        button(say("Accept"), id_at(view, "accept"), ButtonStyle.success),
        button(say("Decline"), id_at(view, "decline")),
        help_button(view),
    ]
