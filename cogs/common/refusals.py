"""Each refusal as one sentence that says what to do instead."""

from collections.abc import Mapping

from cogs.common.i18n import Phrase, numeral, phrase
from cogs.common.ui.faces import ranks_word
from cogs.common.ui.names import escaped
from cogs.common.ui.parts import Button
from cogs.common.ui.presets import preset_title
from cogs.common.ui.words import capital, from_now
from engine.cards import RANK_NAMES
from engine.refusals import Refusal

APOLOGY = phrase(
    "Sorry, something went wrong on my side. Try again, or press **My hand** to see the game."
)
MESSAGE_GONE = phrase(
    "That message has been replaced. `/eights hand` shows your game as it is now."
)
NOT_SAVED = phrase(
    "I can't reach my saved games right now, so nothing changed. Try again in a moment."
)

SENTENCES: Mapping[str, Phrase] = {
    "needs_a_server": phrase("That needs a server that has added me. Here, try `/eights play`."),
    "needs_company": phrase("That needs a server or a group chat. Here, try `/eights play`."),
    "too_slow_for_a_chat": phrase(
        "A turn a day needs a server that has added me. Here I can't ping anyone after 15 minutes."
    ),
    "left_too_often": phrase(
        "You've left several games with strangers today. You can look for another {until}."
    ),
    "unknown_button": phrase("I don't know that table or button. Start fresh with `/eights play`."),
    "banned": phrase(
        "A moderator has banned you from playing on this server. Only they can undo that."
    ),
    "no_such_choice": phrase("That's not one of the choices. Pick one from the list."),
    "too_many_seats": phrase(
        "{preset} is for up to {most} players, so there's no room for {seats}."
    ),
    "countdown_needs_reshuffle": phrase(
        "Countdown needs reshuffling, or the cards would soon run out."
    ),
    "countdown_needs_packs": phrase("Countdown needs two decks with more than four players."),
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
        "Countdown needs {option}. You can also start from Countdown, on the Game page."
    ),
    # Translators: here and in the next three, {rank} is a plural, such as "eights"
    "two_powers": phrase("The {rank} can't have two powers."),
    "power_on_the_wild": phrase("The {rank} are wild. Give them a power on the Powers page."),
    "wild_not_in_pack": (
        phrase("The {rank} would be wild but not in the deck. Pick another wild, or a bigger deck.")
    ),
    "power_not_in_pack": (
        phrase("The {rank} have a power but wouldn't be in the deck. Take their power away first.")
    ),
    "stock_too_small": (
        phrase(
            "Dealing {each} each to {seats} players would leave under {least} cards to draw. Deal "
            "fewer, or use more cards."
        )
    ),
    "rules_name_taken": phrase(
        "Someone else has already saved rules as **{name}**. Pick another name."
    ),
    "most_saved_rules": (
        phrase(
            "This server has hit its limit of {most} saved rules. Their author or a moderator can "
            "delete some: pick them in `/eights help`."
        )
    ),
    "seated_here": (
        phrase(
            "You already have a seat in this channel. See it with `/eights hand`, or give it up "
            "with `/eights leave`."
        )
    ),
    "seated_against_the_house": (
        phrase("You already have a game against the bot. Finish it or resign first.")
    ),
    "most_seats": (
        phrase(
            "You've hit the limit of {most} games. Finish or leave one first. `/eights hand` "
            "helps "
            "you find them."
        )
    ),
    "most_tables": (
        phrase("This server has hit its limit of {most} open games. Try again when one ends.")
    ),
    "challenges_self": phrase(
        "You can't challenge yourself! Leave `opponent` empty to play the bot."
    ),
    "opponent_is_seated": phrase(
        "They're already at a table in this channel. Try again when they finish."
    ),
    "opponent_cannot_play": phrase("They can't play on this server. Challenge someone else!"),
    "challenge_is_open": phrase(
        "You've already challenged them, in <#{channel_id}>. Give them a moment!"
    ),
    "challenged_lately": (
        phrase(
            "Your last challenge to them didn't turn into a game. You can ask again {until}, and "
            "they can challenge you any time."
        )
    ),
    "already_started": phrase(
        "This game has already started. Get into another with `/eights play`."
    ),
    "only_the_host": phrase("Only the host can change the rules and seats. Ask them!"),
    "host_starts_first": phrase(
        "Only the host can start for now. Anyone who has joined can {until}."
    ),
    "join_first": phrase("Press **Join** first. Only players can start the game."),
    "not_in_the_lobby": phrase("You're not at this table. Press **Join** to get a seat."),
    "needs_two": phrase(
        "It takes two! Wait for a friend, or press **Join** to add a bot or warm up."
    ),
    "seat_changed": phrase("That seat has just changed. Choose again."),
    "accepts_own_challenge": (
        phrase("Only your opponent can accept. Press **Decline** to take the challenge back.")
    ),
    "challenge_accepted": (
        phrase("This challenge has already been accepted. Make your own with `/eights challenge`.")
    ),
    "not_challenged": phrase(
        "This challenge is for someone else. Make your own with `/eights challenge`."
    ),
    "table_over": phrase("This table has ended. Get into another with `/eights play`."),
    "table_changed": phrase("That table has just changed. Please try again."),
    "no_seat": (phrase("You have no seat at this table. Get into a game with `/eights play`.")),
    "may_not_end": phrase("You can't end this table. To give up your seat, use `/eights leave`."),
    "no_hints": phrase("Hints are for practice games. Try `/eights challenge` with `practice`."),
    "kept_out": phrase("You were removed from this table. Open your own with `/eights start`."),
    "has_held_cards": phrase(
        "You've seen cards in this game, so you can't sit in. Join the next one!"
    ),
    "solo_is_closed": phrase(
        "Nobody can sit in on this game. Get into your own with `/eights play`."
    ),
    "tournament_is_closed": phrase(
        "This table is part of a tournament. To join, press **Enter** on the tournament's message."
    ),
    "most_waiting": phrase(
        "Lots of people are waiting already. Open another table with `/eights play`."
    ),
    "only_the_host_closes": phrase("Only the host can open or close the table. Ask them!"),
    "no_clock": phrase("This game has no clock, so just come back whenever you like."),
    "too_few_to_remove": phrase(
        "That takes at least two other players who were dealt in. Ask a moderator."
    ),
    "tournament_over": phrase(
        "This tournament is over. Press **Again** on it, or use `/eights tournament`."
    ),
    "tournament_is_full": phrase(
        "This tournament is full, with {most} people. Catch the next one!"
    ),
    "tournament_is_ending": phrase("The last round has started. Press **Again** when it's over."),
    "tournament_has_begun": phrase(
        "This tournament has started. Press **Enter** to join the next round."
    ),
    "tournament_has_no_rematch": phrase(
        "Tournament games have no rematch. Hang on for the next round!"
    ),
    "most_tournaments": phrase(
        "This server has hit its limit of {most} open tournaments. Enter one of those!"
    ),
    "organises_too_many": phrase(
        "You have {most} tournaments open. Let one finish, or close its sign-up with `/eights "
        "leave`."
    ),
    "only_the_organiser": phrase("Only the organiser or a moderator can start it. Ask them!"),
    "only_a_moderator_begins": phrase("It starts by itself. Only a moderator can start it early."),
    "most_series": phrase("This server has hit its limit of {most} game nights. Stop one first."),
    "series_exists": phrase("This channel already has a game night at that time."),
    "start_is_unreadable": phrase("I can't read that time. Try something like Friday 20:00."),
    "start_needs_a_time": phrase("What time of day? Try something like Friday 20:00."),
    "start_needs_am_or_pm": phrase("Morning or evening? Write it like 8pm, 20:00 or 08:00."),
    "start_has_two_dates": phrase("That date could be read two ways. Use the month's name."),
    "start_has_the_wrong_weekday": phrase(
        "That date isn't on that weekday. Give just one of them."
    ),
    "start_is_at_a_clock_change": phrase(
        "The clocks change then, so that time comes twice or not at all. Pick another."
    ),
    "start_is_past": phrase("That time has already passed. Add a day, like Friday 20:00."),
    "start_is_far": phrase("That's too far off. Pick a start within {most} days."),
    "too_few_entrants": phrase(
        "A tournament needs {least} people. Get some more to press **Enter**!"
    ),
    "not_entered": phrase("You're not in this tournament. Press **Enter** on its message to join."),
    "put_out_of_the_tournament": phrase("A moderator has removed you from this tournament."),
    "not_over": phrase("That opens when the game is over. Press **My hand** to play on."),
    "not_a_player": phrase(
        "That's only for this game's players. Get into your own with `/eights play`."
    ),
    "no_cards": phrase("There are no cards to look back on at this table."),
    "daily_has_no_hints": phrase(
        "The daily has no hints. Its **Review** opens when the day is over."
    ),
    "daily_has_no_rematch": phrase(
        "You get one try at the daily. For another game, use `/eights play`."
    ),
    "daily_needs_no_leaving": (
        phrase("No need to leave the daily. `/eights daily` picks it up again today.")
    ),
    "daily_tried": phrase("You've had today's try. New deals arrive {until}."),
    "daily_closed": phrase(
        "There's no deal open for you. Try again, or wait for new ones {until}."
    ),
    "day_not_over": phrase("That opens when the day is over, {until}."),
    "no_run": phrase("You haven't played a daily yet. `/eights daily` has today's deals."),
}
_FIXED_IN_COUNTDOWN = {
    "pack_size": phrase("the full deck of 52"),
    "hand_size": phrase("“The usual deal”"),
    "wild": phrase("wild eights"),
    "finish_on_power": phrase("“Can finish on any card”"),
}


class UserError(Exception):
    """A cog's own refusal, as the sentence to show. The engine's `Refusal` has no words."""

    def __init__(self, sentence: str, instead: Button | None = None) -> None:
        super().__init__(sentence)
        self.instead = instead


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
