"""One player's record."""

from cogs.common.i18n import numeral, say, say_n
from cogs.common.ui.names import escaped_names
from cogs.common.ui.parts import GOLD, Part, Screen, dotted, lines, small
from cogs.common.ui.words import capital, level_word, percent, rating_words, signed, whole
from cogs.stats.achievements import achievement_list
from engine.house import LEVELS
from engine.standings.boards import DailyRecord, Stats
from engine.standings.ratings import PROVISIONAL_GAMES
from engine.standings.tally import PEOPLE, Totals
from engine.table.table import Person


def chart_alt_text(ratings: tuple[float, ...]) -> str:
    return say_n(
        "Rating over the last {count} rated game: from {first} to {last}, with a low of {low} "
        "and a high of {high}.",
        "Rating over the last {count} rated games: from {first} to {last}, with a low of {low} "
        "and a high of {high}.",
        len(ratings) - 1,
        first=whole(ratings[0]),
        last=whole(ratings[-1]),
        low=whole(min(ratings)),
        high=whole(max(ratings)),
    )


def stats_screen(player: Person, caller: Person, stats: Stats, chart: Part | None) -> Screen:
    name, callers_name = escaped_names(player, caller)
    heading = f"### 📊 {name}"
    if not stats.totals and (stats.daily or stats.achievements):
        return Screen(
            heading, _daily(stats.daily), achievement_list(stats.achievements), accent=GOLD
        )
    if not stats.totals:
        return Screen(
            heading, say("No finished games here yet. `/eights challenge` deals one now.")
        )
    people = stats.totals.get(PEOPLE)
    house = []
    for level in LEVELS:
        totals = stats.totals.get(level)
        figures = [_record(totals), _streaks(totals)] if totals else [say("not played yet")]
        house.append(dotted(capital(level_word(level)), *figures))
    titles = say_n("🏆 Won {count} tournament", "🏆 Won {count} tournaments", stats.titles)
    best_hand = max(totals.best_hand for totals in stats.totals.values())
    return Screen(
        lines(heading, _rating(stats), titles if stats.titles else None),
        chart,
        lines(
            say("**With people**"),
            *([_record(people), _streaks(people)] if people else [say("Not played yet")]),
        ),
        _against_caller(stats, callers_name),
        lines(say("**Against the house**"), *house),
        say_n("**Best hand** {count} point", "**Best hand** {count} points", best_hand)
        if best_hand
        else None,
        _daily(stats.daily),
        achievement_list(stats.achievements),
        small(say("The rating is this season's. The rest covers every season.")),
        accent=GOLD,
    )


def _daily(record: DailyRecord | None) -> str | None:
    if record is None:
        return None
    return lines(
        say("**The daily**"),
        dotted(
            say("Days played: {days}", days=numeral(record.days)),
            say("Personal best: {best}", best=signed(record.best)),
        ),
        dotted(
            say("Days in a row: {streak}", streak=numeral(record.streak)),
            say("Longest streak: {best_streak}", best_streak=numeral(record.best_streak)),
        ),
    )


def _rating(stats: Stats) -> str:
    if not stats.ratings:
        return say("No rating yet")
    rating = say("Rating **{rating}**", rating=rating_words(stats.ratings[-1], stats.rated_games))
    to_go = PROVISIONAL_GAMES - stats.rated_games
    if to_go <= 0:
        return rating
    provisional = say_n(
        "provisional for {count} more rated game", "provisional for {count} more rated games", to_go
    )
    return dotted(rating, provisional)


def _record(totals: Totals) -> str:
    return say_n(
        "Won {wins} of {count} game ({share})",
        "Won {wins} of {count} games ({share})",
        totals.games,
        wins=numeral(totals.wins),
        share=percent(totals.wins / totals.games),
    )


def _streaks(totals: Totals) -> str:
    return say(
        "streak {streak}, best {best_streak}", streak=totals.streak, best_streak=totals.best_streak
    )


def _against_caller(stats: Stats, caller: str) -> str | None:
    record = stats.against_caller
    if record is None:
        return None
    played = say_n(
        "Ahead in {count} game, behind in {behind}",
        "Ahead in {count} games, behind in {behind}",
        record.ahead,
        behind=record.behind,
    )
    if record.level:
        played = say_n(
            "Ahead in {count} game, behind in {behind}, level in {level}",
            "Ahead in {count} games, behind in {behind}, level in {level}",
            record.ahead,
            behind=record.behind,
            level=record.level,
        )
    return lines(
        say("**Against {caller}**", caller=caller), played if any(record) else say("Not played yet")
    )
