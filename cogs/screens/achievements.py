"""What each achievement is called and means, in a result's one line and in a player's record."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cogs.screens.names import seat_names
from cogs.screens.parts import dotted, lines, small
from cogs.screens.words import listed
from model import achievements as needs
from model.achievements import ACHIEVEMENTS, Achievement
from model.boards import DAILY_DEALS
from model.state import TableView

MOST_SUGGESTED = 3


class Words(NamedTuple):
    title: str
    meaning: str


WORDS: Mapping[Achievement, Words] = {
    "eight_last": Words("Last word", "Play an eight as your last card."),
    "no_draw": Words(
        "Straight out", f"Play all your cards, {needs.NO_DRAW_CARDS} or more, without drawing."
    ),
    "expert": Words("Giant slayer", "Win a game against the expert."),
    "comeback": Words("Comeback", f"Win a game from {needs.COMEBACK_POINTS} points behind."),
    "long_way": Words(
        "The long way", f"Hold {needs.LONG_WAY_CARDS} cards at once, and still finish first."
    ),
    "blocked": Words("Gridlock", "Hold the fewest points when nobody can play."),
    "big_hand": Words("Jackpot", f"Win {needs.BIG_HAND_POINTS} points in one hand."),
    "close_win": Words(
        "Photo finish",
        f"Win a game of {needs.FULL_GAME_HANDS} or more hands by {needs.CLOSE_POINTS} points "
        "or fewer.",
    ),
    "sweep": Words(
        "Clean sweep", f"Finish first in every hand of a game of {needs.FULL_GAME_HANDS} or more."
    ),
    "four_eights": Words("Truly crazy", "Play four eights in one hand."),
    "daily_hundred": Words("Field day", f"Finish a daily {needs.DAILY_POINTS} points ahead."),
    "daily_sweep": Words("Perfect day", f"Win all {DAILY_DEALS} deals of a daily."),
    "daily_week": Words("Full week", f"Finish the daily {needs.DAILY_DAYS} days in a row."),
    "streak": Words("On fire", f"Win {needs.STREAK_GAMES} games in a row against people."),
    "upset": Words("Upset", f"Win against someone rated {needs.UPSET_RATING} above you."),
    "crowd": Words("Crowd beater", f"Win against {needs.CROWD_OPPONENTS} people at once."),
    "experts": Words("Outnumbered", f"Win against {needs.EXPERTS} experts at once."),
    "title": Words("Champion", "Win a tournament."),
    "countdown": Words("Lift-off", "Win a game of Countdown."),
    "pile_on": Words("Pile-up", f"Make someone draw {needs.PILE_ON_CARDS} cards at once."),
    "four_at_once": Words("Four of a kind", "Play four cards in one move."),
}


def announcement(earners: Sequence[tuple[str | None, Sequence[Achievement]]]) -> str | None:
    """One line, from each escaped name (None for the reader) and what is new to them."""
    sentences = []
    for player, earned in earners:
        titles = listed([f"**{WORDS[one].title}**" for one in earned])
        sentences.append(f"{player} earned {titles}." if player else f"You earned {titles}.")
    if not sentences:
        return None
    # A line has room to explain one. The rest are explained in `/eights stats`.
    first, *others = {one for _, earned in earners for one in earned}
    meaning = [] if others else [f"({WORDS[first].meaning})"]
    return " ".join(["🏅", *sentences, *meaning])


def earned_line(view: TableView) -> str | None:
    """For the ending of a game, or of a deal of the daily."""
    names = seat_names(view.table)
    return announcement(
        [
            (None if seat == view.seat else names[seat], [one.achievement for one in theirs])
            for seat, theirs in groupby(view.achievements, lambda one: one.seat)
        ]
    )


def achievement_list(earned: Sequence[Achievement]) -> str:
    """All that someone has, and a few to aim for: all the rest would bury their record."""
    to_come = [WORDS[one] for one in ACHIEVEMENTS if one not in earned][:MOST_SUGGESTED]
    return lines(
        f"**Achievements: {len(earned)} of {len(ACHIEVEMENTS)}**",
        *(dotted(f"🏅 **{WORDS[one].title}**", WORDS[one].meaning) for one in earned),
        small(*(dotted(f"🔒 {words.title}", words.meaning) for words in to_come)),
    )
