"""One player's record."""

from cogs.screens.achievements import achievement_list
from cogs.screens.names import escaped_names
from cogs.screens.parts import GOLD, Part, Screen, dotted, lines, small
from cogs.screens.words import counted, rating_words, signed
from engine.house import LEVELS
from model.boards import Stats
from model.career import Career, DailyRecord
from model.ratings import PROVISIONAL_GAMES
from model.table import Person
from model.tally import PEOPLE, Totals


def chart_alt_text(ratings: tuple[float, ...]) -> str:
    return (
        f"Rating over the last {counted(len(ratings) - 1, 'rated game')}: from {ratings[0]:.0f} "
        f"to {ratings[-1]:.0f}, with a low of {min(ratings):.0f} and a high of {max(ratings):.0f}."
    )


def stats_screen(player: Person, caller: Person, stats: Career, chart: Part | None) -> Screen:
    name, callers_name = escaped_names(player, caller)
    heading = f"### 📊 {name}"
    if not stats.totals and (stats.daily or stats.achievements):
        return Screen(
            heading, _daily(stats.daily), achievement_list(stats.achievements), accent=GOLD
        )
    if not stats.totals:
        return Screen(heading, "No finished games here yet. `/eights challenge` deals one now.")
    people = stats.totals.get(PEOPLE)
    house = [
        dotted(level.capitalize(), _record(stats.totals[level]), _streaks(stats.totals[level]))
        if level in stats.totals
        else f"{level.capitalize()} · not played yet"
        for level in LEVELS
    ]
    titles = f"🏆 Won {counted(stats.titles, 'tournament')}"
    best_hand = max(totals.best_hand for totals in stats.totals.values())
    return Screen(
        lines(heading, _rating(stats), titles if stats.titles else None),
        chart,
        lines(
            "**With people**",
            *([_record(people), _streaks(people)] if people else ["Not played yet"]),
        ),
        _against_caller(stats, callers_name),
        lines("**Against the house**", *house),
        f"**Best hand** {counted(best_hand, 'point')}" if best_hand else None,
        _daily(stats.daily),
        achievement_list(stats.achievements),
        small("The rating is this season's. The rest covers every season."),
        accent=GOLD,
    )


def _daily(record: DailyRecord | None) -> str | None:
    if record is None:
        return None
    return lines(
        "**The daily**",
        dotted(f"Days played: {record.days:,}", f"Personal best: {signed(record.best)}"),
        dotted(f"Days in a row: {record.streak:,}", f"Longest streak: {record.best_streak:,}"),
    )


def _rating(stats: Stats) -> str:
    if not stats.ratings:
        return "No rating yet"
    to_go = PROVISIONAL_GAMES - stats.rated_games
    provisional = f"provisional for {counted(to_go, 'more rated game')}" if to_go > 0 else None
    return dotted(f"Rating **{rating_words(stats.ratings[-1], stats.rated_games)}**", provisional)


def _record(totals: Totals) -> str:
    share = totals.wins / totals.games
    return f"{counted(totals.wins, 'win')} in {counted(totals.games, 'game')} ({share:.0%})"


def _streaks(totals: Totals) -> str:
    return f"streak {totals.streak}, best {totals.best_streak}"


def _against_caller(stats: Stats, caller: str) -> str | None:
    record = stats.against_caller
    if record is None:
        return None
    level = f", level in {record.level}" if record.level else ""
    played = f"Ahead in {counted(record.ahead, 'game')}, behind in {record.behind}{level}"
    return lines(f"**Against {caller}**", played if any(record) else "Not played yet")
