"""One player's stats: a short section for each thing that they have played, and no others."""

from collections.abc import Mapping

from discord import ui

from cogs.common.i18n import numeral, say, say_n
from cogs.common.ui.names import escaped_names
from cogs.common.ui.parts import GOLD, Part, Screen, dotted, lines, small
from cogs.common.ui.words import (
    capital,
    deals_done,
    level_word,
    percent,
    rating_words,
    signed,
    whole,
    with_note,
)
from cogs.stats.achievements import achievement_list
from engine.house import LEVELS
from engine.standings.boards import DAILY_DEALS, DailyRecord, HeadToHead, PuzzleRecord, Stats
from engine.standings.ratings import PROVISIONAL_GAMES
from engine.standings.tally import PEOPLE, Totals
from engine.table.table import Person

SHORTEST_STREAK = 2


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


def stats_screen(
    player: Person, caller: Person, stats: Stats, chart: Part | None, *, in_dm: bool
) -> Screen:
    name, callers_name = escaped_names(player, caller)
    heading, highlights = f"### 📊 {name}", _highlights(stats)
    ranked = stats.totals if in_dm else stats.ranked_totals  # a DM has no leaderboard
    sections = [
        _with_people(stats.totals.get(PEOPLE), ranked.get(PEOPLE)),
        _head_to_head(stats.against_caller, name, callers_name),
        _against_the_bot(stats.totals, ranked),
        _with_strangers(stats.with_strangers),
        _daily(stats.daily),
        _puzzles(stats.puzzles),
        achievement_list(stats.achievements),
    ]
    if not (highlights or any(sections)):
        return Screen(
            heading,
            say("No stats yet. Take on the bot with `/eights challenge`!")
            if in_dm
            else say("No stats yet, as unranked games don't count. Jump in with `/eights play`!"),
        )
    spaced: list[Part | str] = []
    for section in filter(None, sections):
        spaced += [ui.Separator(), section]
    return Screen(lines(heading, highlights), chart, *spaced, accent=GOLD)


def _highlights(stats: Stats) -> str:
    titles = say_n("🏆 Won {count} tournament", "🏆 Won {count} tournaments", stats.titles)
    points = max((totals.best_hand for totals in stats.totals.values()), default=0)
    best_hand = say_n("💥 Best hand: {count} point", "💥 Best hand: {count} points", points)
    return lines(_rating(stats), titles if stats.titles else None, best_hand if points else None)


def _rating(stats: Stats) -> str | None:
    if not stats.ratings:
        return None
    rating = rating_words(stats.ratings[-1], stats.rated_games)
    to_go = PROVISIONAL_GAMES - stats.rated_games
    settles = say_n(
        "Settles after {count} more rated game", "Settles after {count} more rated games", to_go
    )
    return lines(
        say("⭐ Rating this season: **{rating}**", rating=rating),
        small(settles) if to_go > 0 else None,
    )


def _with_people(totals: Totals | None, ranked: Totals | None) -> str | None:
    if totals is None:
        return None
    wins = with_note(_wins(totals), percent(totals.wins / totals.games))
    return lines(
        say("👥 **With friends**"), wins, _on_the_leaderboard(totals, ranked), _win_streak(totals)
    )


def _with_strangers(totals: Totals | None) -> str | None:
    return totals and lines(say("🌍 **With strangers**"), _wins(totals), _win_streak(totals))


def _against_the_bot(totals: Mapping[str, Totals], ranked: Mapping[str, Totals]) -> str | None:
    levels = [
        lines(
            dotted(capital(level_word(level)), _wins(totals[level])),
            _on_the_leaderboard(totals[level], ranked.get(level)),
            _win_streak(totals[level]),
        )
        for level in LEVELS
        if level in totals
    ]
    return lines(say("🤖 **Against the bot**"), *levels) if levels else None


def _wins(totals: Totals) -> str:
    return say_n(
        "Won {wins} of {count} game",
        "Won {wins} of {count} games",
        totals.games,
        wins=numeral(totals.wins),
    )


def _on_the_leaderboard(totals: Totals, ranked: Totals | None) -> str | None:
    """Only if it shows fewer wins: it leaves out earlier seasons and unranked games."""
    wins = ranked.wins if ranked else 0
    if wins == totals.wins:
        return None
    return small(
        say_n(
            "{count} win counts on the leaderboard", "{count} wins count on the leaderboard", wins
        )
    )


def _win_streak(totals: Totals) -> str:
    now = say_n("🔥 {count} win in a row", "🔥 {count} wins in a row", totals.streak)
    return _streak(now, totals.streak, totals.best_streak)


def _streak(now: str, streak: int, best: int) -> str:
    """`now` is `streak` in words. The best is given only if it was longer."""
    was_longer = best > streak and best >= SHORTEST_STREAK
    return small(
        dotted(
            now if streak >= SHORTEST_STREAK else None,
            say("Best streak: {best}", best=numeral(best)) if was_longer else None,
        )
    )


def _head_to_head(record: HeadToHead | None, name: str, caller: str) -> str | None:
    if record is None or not any(record):
        return None
    score = f"{name} **{numeral(record.ahead)} – {numeral(record.behind)}** {caller}"
    ties = say_n("{count} tie", "{count} ties", record.level) if record.level else None
    return lines(say("⚔️ **Head to head**"), dotted(score, ties))


def _daily(record: DailyRecord | None) -> str | None:
    if record is None:
        return None
    days = say_n(
        "{count} started, none finished yet", "{count} started, none finished yet", record.begun
    )
    if record.finished:
        days = say_n(
            "Finished {finished} of {count} day",
            "Finished {finished} of {count} days",
            record.begun,
            finished=numeral(record.finished),
        )
    deals = say_n("{count} deal played", "{count} deals played", record.deals)
    best = None if record.best is None else say("Best day: {best}", best=signed(record.best))
    streak = say_n("🔥 {count} day in a row", "🔥 {count} days in a row", record.streak)
    return lines(
        say("📅 **Daily**"),
        _daily_today(record),
        days,
        dotted(deals if record.deals else None, best),
        _streak(streak, record.streak, record.best_streak),
    )


def _daily_today(record: DailyRecord) -> str | None:
    """What today's leaderboard shows for them, finished or not."""
    if not record.deals_today:
        return None
    return dotted(
        say("Today: **{score}**", score=signed(record.margin_today)),
        deals_done(record.deals_today) if record.deals_today < DAILY_DEALS else None,
    )


def _puzzles(record: PuzzleRecord | None) -> str | None:
    if record is None:
        return None
    solved, tried = numeral(record.solved), numeral(record.tried)
    return lines(
        say("🧩 **Puzzles**"),
        dotted(
            say("Rating **{rating}**", rating=record.rating),
            say("Solved {solved} of {tried}", solved=solved, tried=tried),
        ),
    )
