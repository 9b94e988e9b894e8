"""What each achievement is called and means, in a result's one line and in a player's record."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cogs.common.i18n import Phrase, bold, phrase, say
from cogs.common.ui.names import seat_names
from cogs.common.ui.parts import lines, small
from cogs.common.ui.words import listed, sentences
from engine.standings import achievements as needs
from engine.standings.boards import DAILY_DEALS
from engine.table.awards import ACHIEVEMENTS, Achievement
from engine.table.state import TableView


class Words(NamedTuple):
    title: Phrase
    meaning: Phrase


WORDS: Mapping[Achievement, Words] = {
    "eight_last": Words(phrase("Last word"), phrase("Play an eight as your last card.")),
    "no_draw": Words(
        phrase("Straight out"),
        phrase("Play all your cards ({least} or more) without drawing.", least=needs.NO_DRAW_CARDS),
    ),
    "expert": Words(
        phrase("Giant slayer"), phrase("Beat the expert bot in a full game with no custom rules.")
    ),
    "comeback": Words(
        phrase("Comeback"),
        phrase("Win a game from {points} points behind.", points=needs.COMEBACK_POINTS),
    ),
    "long_way": Words(
        phrase("The long way"),
        phrase("Hold {cards} cards at once and still go out first.", cards=needs.LONG_WAY_CARDS),
    ),
    "blocked": Words(
        phrase("Gridlock"), phrase("Have the fewest points in your hand when nobody can play.")
    ),
    "big_hand": Words(
        phrase("Jackpot"), phrase("Win {points} points in one hand.", points=needs.BIG_HAND_POINTS)
    ),
    "close_win": Words(
        phrase("Photo finish"),
        phrase(
            "Win a game of {hands} or more hands by {points} points or fewer.",
            hands=needs.FULL_GAME_HANDS,
            points=needs.CLOSE_POINTS,
        ),
    ),
    "sweep": Words(
        phrase("Clean sweep"),
        phrase(
            "Go out first in every hand of a game of {hands} or more hands.",
            hands=needs.FULL_GAME_HANDS,
        ),
    ),
    "four_eights": Words(phrase("Truly crazy"), phrase("Play four eights in one hand.")),
    "daily_hundred": Words(
        phrase("Field day"),
        phrase("Finish a daily with {points} points or more.", points=needs.DAILY_POINTS),
    ),
    "daily_sweep": Words(
        phrase("Perfect day"), phrase("Win all {deals} deals of a daily.", deals=DAILY_DEALS)
    ),
    "daily_week": Words(
        phrase("Full week"), phrase("Finish the daily {days} days in a row.", days=needs.DAILY_DAYS)
    ),
    "streak": Words(
        phrase("On fire"),
        phrase("Win {games} games in a row against people.", games=needs.STREAK_GAMES),
    ),
    "upset": Words(
        phrase("Upset"),
        phrase("Beat someone rated {rating} or more above you.", rating=needs.UPSET_RATING),
    ),
    "crowd": Words(
        phrase("Crowd beater"),
        phrase("Beat {people} people in one game.", people=needs.CROWD_OPPONENTS),
    ),
    "experts": Words(
        phrase("Outnumbered"),
        phrase(
            "Beat {experts} expert bots at once in a full game with no custom rules.",
            experts=needs.EXPERTS,
        ),
    ),
    "title": Words(phrase("Champion"), phrase("Win a tournament.")),
    "countdown": Words(phrase("Lift-off"), phrase("Win a game of Countdown.")),
    "pile_on": Words(
        phrase("Pile-up"),
        phrase("Make someone draw {cards} cards at once.", cards=needs.PILE_ON_CARDS),
    ),
    "four_at_once": Words(phrase("Four of a kind"), phrase("Play four cards in one move.")),
}


def achievement_announcement(
    earners: Sequence[tuple[str | None, Sequence[Achievement]]],
) -> str | None:
    """One line, from each escaped name (None for the reader) and what is new to them."""
    if not earners:
        return None
    said = []
    for name, earned in earners:
        titles = listed([bold(WORDS[one].title()) for one in earned])
        said.append(
            say("{name} earned {titles}.", name=name, titles=titles)
            if name
            else say("You earned {titles}.", titles=titles)
        )
    # A line has room to explain one. The rest are explained in `/eights stats`.
    first, *others = {one for _, earned in earners for one in earned}
    return sentences("🏅", *said, None if others else f"({WORDS[first].meaning()})")


def earned_line(view: TableView) -> str | None:
    """For the ending of a game, or of a deal of the daily."""
    names = seat_names(view.table)
    return achievement_announcement(
        [
            (None if seat == view.seat else names[seat], [one.achievement for one in theirs])
            for seat, theirs in groupby(view.achievements, lambda one: one.seat)
        ]
    )


def achievement_list(earned: Sequence[Achievement]) -> str | None:
    """What someone has earned, and just one more to aim for."""
    if not earned:
        return None
    goal = next((WORDS[one] for one in ACHIEVEMENTS if one not in earned), None)
    return lines(
        say("🏅 **Achievements** · {earned} of {all}", earned=len(earned), all=len(ACHIEVEMENTS)),
        *(lines(WORDS[one].title(), small(WORDS[one].meaning())) for one in earned),
        small(say("🎯 Try next: {goal}", goal=goal.meaning())) if goal else None,
    )
