"""Why something that a person asked for did not happen. `cogs.common.refusals` has the words."""

from typing import Any, Literal

from engine.rules import Conflict

RefusalReason = Literal[
    Conflict,
    # Where and how it was asked
    "needs_a_server",
    "unknown_button",
    "banned",
    # Opening a table
    "no_such_choice",
    "too_many_seats",
    "seated_here",
    "seated_against_the_house",
    "most_seats",
    "most_tables",
    "challenges_self",
    "opponent_is_seated",
    "opponent_cannot_play",
    "challenge_is_open",
    "challenged_lately",
    # Saved rules
    "rules_name_taken",
    "most_saved_rules",
    # Before the deal
    "already_started",
    "only_the_host",
    "host_starts_first",
    "join_first",
    "not_in_the_lobby",
    "needs_two",
    "seat_changed",
    "accepts_own_challenge",
    "challenge_accepted",
    "not_challenged",
    # In play
    "table_over",
    "table_changed",
    "no_seat",
    "may_not_end",
    "no_hints",
    # Sitting in, pausing and removing
    "kept_out",
    "has_held_cards",
    "solo_is_closed",
    "tournament_is_closed",
    "most_waiting",
    "only_the_host_closes",
    "no_clock",
    "too_few_to_remove",
    # Tournaments
    "tournament_over",
    "tournament_is_full",
    "tournament_is_ending",
    "tournament_has_begun",
    "tournament_has_no_rematch",
    "most_tournaments",
    "organises_too_many",
    "only_the_organiser",
    "too_few_entrants",
    "not_entered",
    "put_out_of_the_tournament",
    # After the end
    "not_over",
    "not_a_player",
    "no_cards",
    # The daily
    "daily_has_no_hints",
    "daily_has_no_rematch",
    "daily_needs_no_leaving",
    "daily_tried",
    "daily_closed",
    "day_not_over",
    "no_run",
]


class Refusal(Exception):
    """Nothing changed."""

    def __init__(self, reason: RefusalReason, **values: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values


class TableOver(Refusal):
    def __init__(self) -> None:
        super().__init__("table_over")
