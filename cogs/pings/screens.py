"""The words of each ping."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.common.i18n import Language, Phrase, phrase, say, use_locale
from cogs.common.ids import PING, id_at
from cogs.common.ui.parts import Ping, button, lines
from cogs.common.ui.words import mention, sentences
from cogs.play import my_hand_button, opponent_names
from cogs.rules import game_title
from engine.table.state import TableView

ByLanguage = Sequence[tuple[Language, Sequence[int]]]  # the people who read each


def turn_ping(view: TableView, seat: int) -> Ping:
    table = view.table
    return Ping(
        say(
            "{mention}, it's your turn in Crazy Eights ({game}) with {others}!",
            mention=mention(table.seats[seat].owner_id),
            game=game_title(table.config),
            others=opponent_names(table, seat),
        ),
        my_hand_button(view, PING),
    )


def to_each(people: ByLanguage, sentence: Phrase) -> str:
    """A line for each language, after those whom it is for."""
    said = []
    for language, user_ids in people:
        with use_locale(language):
            said.append(sentences(*(mention(user_id) for user_id in user_ids), sentence()))
    return lines(*said)


def deal_ping(view: TableView, guests: ByLanguage) -> Ping:
    table = view.table

    def in_full() -> str:
        return say(
            "The cards are dealt! Your game of Crazy Eights ({game}) has started.",
            game=game_title(table.config),
        )

    # In up to nine languages, only a short one is sure to fit.
    sentence = phrase("Your game of Crazy Eights has started!") if guests[1:] else in_full
    return Ping(to_each(guests, sentence), my_hand_button(view, PING))


def rematch_ping(view: TableView, waiting: ByLanguage) -> Ping:
    return Ping(
        to_each(waiting, phrase("The Crazy Eights rematch is open!")),
        button(say("Join"), id_at(view, "join", PING), ButtonStyle.primary),
    )
