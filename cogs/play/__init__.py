"""A game in play: the public table, each player's private hand, and the buttons that move."""

from cogs.play.hands import Hands
from cogs.play.modes import Mode, Modes
from cogs.play.opening import Opener
from cogs.play.pressed import FinishedTable, PressedTable, require_seat, require_still_seated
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
from cogs.play.screens.situation import score, seat_title, top_card, what_goes_on_it, what_to_follow
from cogs.play.table_message import TableMessage
from cogs.play.table_messages import TableMessages

__all__ = [
    "CARDS_PER_ROW",
    "MOST_TABLES_LISTED",
    "Advice",
    "FinishedTable",
    "Hands",
    "Mode",
    "Modes",
    "Opener",
    "PressedTable",
    "TableMessage",
    "TableMessages",
    "hand_result",
    "help_button",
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
    "tournament_table_name",
    "what_goes_on_it",
    "what_to_follow",
]
