"""Each refusal as one sentence that says what to do instead."""

from collections.abc import Mapping

from cogs.common.i18n import Phrase, numeral, phrase
from cogs.common.ui.faces import ranks_word
from cogs.common.ui.names import escaped
from cogs.common.ui.presets import preset_title
from cogs.common.ui.words import capital, from_now
from engine.cards import RANK_NAMES
from engine.refusals import Refusal

APOLOGY = phrase(
    "Sorry, something went wrong on my side; try again, or press My hand to see the game."
)
MESSAGE_GONE = phrase("That message has been replaced; `/eights hand` shows the game as it is now.")
NOT_SAVED = phrase(
    "I can't use my saved games just now, so nothing changed; try again in a moment."
)

SENTENCES: Mapping[str, Phrase] = {
    "needs_a_server": phrase(
        "That needs a server; here you can play the house with `/eights challenge`."
    ),
    "unknown_button": phrase(
        "I don't know this table or button; start afresh with `/eights start`."
    ),
    "banned": phrase(
        "A moderator has barred you from playing on this server; ask them to lift that."
    ),
    "no_such_choice": phrase("There is no such choice; pick one from the list."),
    "too_many_seats": phrase("{preset} seats at most {most}, so there is no room for {seats}."),
    "countdown_needs_reshuffle": phrase(
        "Countdown needs reshuffling, or the cards would soon run out."
    ),
    "countdown_needs_packs": phrase("Countdown needs two packs at more than four seats."),
    "teams_need_even_seats": phrase(
        "Teams need 4, 6, 8 or 10 players. Open a lobby with `/eights play` to set them up."
    ),
    "teams_in_countdown": phrase("Countdown can't be played in teams. Turn one of them off."),
    "teams_in_a_tournament": phrase("Tournaments can't be played in teams. Pick other rules."),
    "team_is_full": phrase("That team is full. Try the other one!"),
    "bot_is_needed": phrase("That bot keeps the teams even. It steps aside when a person joins."),
    "seats_are_kept": phrase(
        "The free seats are saved for the last game's players. Open another with `/eights start`."
    ),
    "no_longer_alone": phrase("Someone has joined you! Press **Start** to play."),
    "countdown_is_fixed": phrase(
        "Countdown needs {option}; or start from Countdown, on the Game page."
    ),
    # Translators: here and in the next three, {rank} is a plural, such as "eights"
    "two_powers": phrase("The {rank} can't have two powers."),
    "power_on_the_wild": phrase("The {rank} are wild; give them a power from the Powers page."),
    "wild_not_in_pack": (
        phrase(
            "The {rank} would be wild but not in the pack; choose another wild or a bigger pack."
        )
    ),
    "power_not_in_pack": (
        phrase("The {rank} have a power but would not be in the pack; take their power away first.")
    ),
    "stock_too_small": (
        phrase(
            "Dealing {each} each at a table of {seats} would leave under {least} cards to draw "
            "from; deal fewer, or use more cards."
        )
    ),
    "rules_name_taken": phrase(
        "Someone else has saved rules as **{name}**; save yours with another name."
    ),
    "most_saved_rules": (
        phrase(
            "This server has {most} saved rules, which is the most; their author or a moderator "
            "can delete some from `/eights rules`."
        )
    ),
    "seated_here": (
        phrase(
            "You already have a seat in this channel; open it with `/eights hand`, or give it up "
            "with `/eights leave`."
        )
    ),
    "seated_against_the_house": (
        phrase("You already have a game against the house; finish or resign it first.")
    ),
    "most_seats": (
        phrase(
            "You are at {most} tables, which is the most; finish or leave one first, and "
            "`/eights games` lists them."
        )
    ),
    "most_tables": (
        phrase("This server has {most} games open, which is the most; try again when one ends.")
    ),
    "challenges_self": phrase(
        "You can't challenge yourself; leave `opponent` empty to play the house."
    ),
    "opponent_is_seated": phrase(
        "They are at a table in this channel; try again when they finish."
    ),
    "opponent_cannot_play": phrase("They can't play on this server; challenge someone else."),
    "challenge_is_open": phrase(
        "You have already challenged them, in <#{channel_id}>; wait for that."
    ),
    "challenged_lately": (
        phrase(
            "Your last challenge to them led to no game; you can ask again {until}, and they can "
            "challenge you at any time."
        )
    ),
    "already_started": phrase(
        "This game has already started; open another table with `/eights start`."
    ),
    "only_the_host": phrase("Only the host can change the rules and the seats; ask them to."),
    "host_starts_first": phrase("Only the host can start yet; anyone seated can {until}."),
    "join_first": phrase("Only someone seated can start the game; press Join first."),
    "not_in_the_lobby": phrase("You aren't seated at this table; press Join to take a seat."),
    "needs_two": phrase(
        "It takes two! Wait for a friend, or press **Join** to add a bot or warm up."
    ),
    "seat_changed": phrase("That seat has changed since; choose again."),
    "accepts_own_challenge": (
        phrase("Only your opponent can accept; press Decline to withdraw the challenge.")
    ),
    "challenge_accepted": (
        phrase("This challenge has been accepted; make your own with `/eights challenge`.")
    ),
    "not_challenged": phrase(
        "This challenge is for someone else; make your own with `/eights challenge`."
    ),
    "table_over": phrase("This table has ended; start another with `/eights start`."),
    "table_changed": phrase("That table has changed since; give the command again."),
    "no_seat": (
        phrase(
            "You have no seat at this table; open your own with `/eights start`, or play the "
            "house with `/eights challenge`."
        )
    ),
    "may_not_end": phrase("You can't end this table; use `/eights leave` to give up your seat."),
    "no_hints": phrase("Hints are for practice games; try `/eights challenge` with `practice`."),
    "kept_out": phrase("You were removed from this table; open your own with `/eights start`."),
    "has_held_cards": phrase(
        "You have seen cards in this game, so you can't sit in; wait for the next."
    ),
    "solo_is_closed": phrase(
        "This game is closed to sitting in; play your own with `/eights challenge`."
    ),
    "tournament_is_closed": phrase(
        "This is a tournament's table; press Enter on its message to join."
    ),
    "most_waiting": phrase(
        "Many people are waiting already; open another table with `/eights start`."
    ),
    "only_the_host_closes": phrase("Only the host can open or close the table; ask them to."),
    "no_clock": phrase("This game has no clock, so just come back to it when you like."),
    "too_few_to_remove": phrase(
        "It takes at least two other players who were dealt in; ask a moderator."
    ),
    "tournament_over": phrase(
        "This tournament is over; press Again on it, or use `/eights tournament`."
    ),
    "tournament_is_full": phrase("This tournament is full, with {most} people; wait for the next."),
    "tournament_is_ending": phrase("Its last round has begun; press Again when it is over."),
    "tournament_has_begun": phrase(
        "This tournament has begun; press Enter to join the next round."
    ),
    "tournament_has_no_rematch": phrase(
        "A tournament's game has no rematch; wait for the next round."
    ),
    "most_tournaments": phrase(
        "This server has {most} tournaments open, which is the most; enter one."
    ),
    "organises_too_many": phrase(
        "You have {most} tournaments open; let one finish, or `/eights end` it."
    ),
    "only_the_organiser": phrase("Only the organiser or a moderator can begin it; ask them to."),
    "too_few_entrants": phrase("A tournament needs {least} people; wait for more to press Enter."),
    "not_entered": phrase("You aren't in this tournament; press Enter on its message to join."),
    "put_out_of_the_tournament": phrase("A moderator has removed you from this tournament."),
    "not_over": phrase("That opens when the game is over; press My hand to play on."),
    "not_a_player": phrase("Only its players can do that; play a game with `/eights challenge`."),
    "no_cards": phrase("There are no cards to look back on at this table."),
    "daily_has_no_hints": phrase("The daily has no hints; its Review opens when the day is over."),
    "daily_has_no_rematch": phrase(
        "The daily has one try; `/eights challenge` deals another game."
    ),
    "daily_needs_no_leaving": (
        phrase("There is no need to leave the daily; `/eights daily` resumes it today.")
    ),
    "daily_tried": phrase("You have had today's try; there are new deals {until}."),
    "daily_closed": phrase("No deal is open for you; try again, or wait for new deals {until}."),
    "day_not_over": phrase("That opens when the day is over, {until}."),
    "no_run": phrase("You have no run to show; `/eights daily` has today's deals."),
}
_FIXED_IN_COUNTDOWN = {
    "pack_size": phrase("the full pack of 52"),
    "hand_size": phrase("“The usual deal”"),
    "wild": phrase("wild eights"),
    "finish_on_power": phrase("“May finish on any card”"),
}


class UserError(Exception):
    """A cog's own refusal, as the sentence to show. The engine's `Refusal` has no words."""


def refusal_words(refusal: Refusal | UserError) -> str:
    if isinstance(refusal, UserError):
        return str(refusal)
    values = dict(refusal.values)
    if "until" in values:
        values["until"] = from_now(values["until"])
    if "most" in values:
        values["most"] = numeral(values["most"])
    if "rank" in values:
        values["rank"] = ranks_word(RANK_NAMES.index(values["rank"]) + 1)
    if "option" in values:
        values["option"] = _FIXED_IN_COUNTDOWN[values["option"]]()
    if "preset" in values:
        values["preset"] = preset_title(values["preset"])
    if "name" in values:
        values["name"] = escaped(values["name"])
    return capital(SENTENCES[refusal.reason](**values))
