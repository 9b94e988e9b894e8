"""A game in play: the public table, each player's private hand, and the buttons that move."""

from cogs.play.hands import Hands
from cogs.play.loaders import AnyTable, PressedTable, require_seat, require_still_seated
from cogs.play.modes import ScreenMode, ScreenModes
from cogs.play.opening import Opener
from cogs.play.screens.buttons import (
    help_button,
    my_hand_button,
    record_label,
    refresh_button,
    review_label,
)
from cogs.play.screens.labels import (
    MOST_TABLES_LISTED,
    numbered_if_alike,
    opponent_names,
    table_labels,
    tournament_table_name,
)
from cogs.play.screens.move_buttons import CARDS_PER_ROW, Advice, suit_button
from cogs.play.screens.results import hand_result
from cogs.play.screens.situation import match_rule, score, seat_title, top_card, top_card_and_rule
from cogs.play.table_message import TableMessage
from cogs.play.table_messages import TableMessages

__all__ = [
    "CARDS_PER_ROW",
    "MOST_TABLES_LISTED",
    "Advice",
    "AnyTable",
    "Hands",
    "Opener",
    "PressedTable",
    "ScreenMode",
    "ScreenModes",
    "TableMessage",
    "TableMessages",
    "hand_result",
    "help_button",
    "match_rule",
    "my_hand_button",
    "numbered_if_alike",
    "opponent_names",
    "record_label",
    "refresh_button",
    "require_seat",
    "require_still_seated",
    "review_label",
    "score",
    "seat_title",
    "suit_button",
    "table_labels",
    "top_card",
    "top_card_and_rule",
    "tournament_table_name",
]
