"""Why something that a person asked for did not happen. `cogs.screens.refusals` has the words."""

from typing import Any, Literal

from engine.rules import Conflict

RefusalReason = Literal[
    Conflict,
    # Where and how it was asked
    "needs_a_server",
    "no_bot_user",
    "lacks_permissions",
    "not_in_the_thread",
    "thread_locked",
    "needs_manage_server",
    "needs_manage_messages",
    "too_fast",
    "unknown_button",
    "banned",
    "wrong_channel",
    "not_a_place",
    # Opening a table
    "no_such_choice",
    "no_target",
    "too_many_seats",
    "seated_here",
    "seated_against_the_house",
    "most_seats",
    "most_tables",
    "challenges_self",
    "challenges_a_bot",
    "level_for_a_person",
    "practice_is_solo",
    "opponent_is_seated",
    "opponent_cannot_play",
    "challenge_is_open",
    "challenged_lately",
    "only_the_house_here",
    # Saved rules
    "no_such_rules",
    "rules_mistyped",
    "rules_need_a_name",
    "rules_name_is_a_preset",
    "rules_name_taken",
    "rules_changed",
    "most_saved_rules",
    "rules_gone",
    "not_your_rules",
    "form_too_late",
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
    "game_has_started",
    "no_seat",
    "no_seat_here",
    "no_game",
    "no_table_here",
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
    "needs_a_moderator",
    "bots_need_no_moderating",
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
    "may_not_end_the_tournament",
    # After the end
    "not_over",
    "not_a_player",
    "no_cards",
    "review_under_way",
    "bots_have_no_record",
    "only_your_own_here",
    # The daily
    "daily_has_no_hints",
    "daily_has_no_rematch",
    "daily_needs_no_leaving",
    "daily_tried",
    "daily_closed",
    "day_not_over",
    "no_run",
    "run_unfinished",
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
