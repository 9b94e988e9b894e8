"""What a finished game did to the boards, and why if that was less than usual."""

from collections import defaultdict
from collections.abc import Iterator

from cogs.common.i18n import Phrase, phrase, say
from cogs.common.ui.names import seat_names
from cogs.common.ui.parts import dotted, lines, small
from cogs.common.ui.words import listed, provisional_note, rating_words, sentences, signed, whole
from cogs.play.screens.story import subjects
from engine.standings.limits import (
    MOST_FROM_NEWCOMERS,
    MOST_FROM_ONE,
    MOST_FROM_THE_FORGOTTEN,
    MOST_SPARED,
    NEW_FOR_DAYS,
    NEW_FOR_GAMES,
    SCORING_GAMES_A_DAY,
)
from engine.standings.ratings import PROVISIONAL_GAMES
from engine.table.awards import LimitReason, RatingChange
from engine.table.kinds import FRIENDLY, FRIENDS_AGAINST_BOTS
from engine.table.state import TableView

_WHY: dict[LimitReason, Phrase] = {
    "opponent": phrase(
        "Beating the same person stops counting once you're {most} rating up on them. It counts "
        "again when they win some back.",
        most=MOST_FROM_ONE,
    ),
    "newcomers": phrase(
        "Beating newcomers stops counting once you're {most} rating up on all of them together. "
        "Someone is new for {days} days, and until they've played {games} rated games without "
        "you.",
        most=MOST_FROM_NEWCOMERS,
        days=NEW_FOR_DAYS,
        games=NEW_FOR_GAMES,
    ),
    "forgotten": phrase(
        "Once you're {most} rating up on people who have since deleted their data, beating anyone "
        "who started after them only wins back what you lost to that player.",
        most=MOST_FROM_THE_FORGOTTEN,
    ),
    "excused": phrase(
        "Losing to someone costs nothing while they're {most} rating up on you.",
        most=MOST_FROM_ONE,
    ),
    "day": phrase(
        "You can score in {games} games a day against the same person, or against newcomers. It "
        "resets tomorrow.",
        games=SCORING_GAMES_A_DAY,
    ),
    "walked_out": phrase("Leaving or being away always costs rating, even when nobody gains any."),
    "alone": phrase("The game didn't count for any of your opponents, so you beat nobody."),
    "partner_gone": phrase("You lose no rating when your partner leaves, is away or is removed."),
    "spared": phrase(
        "Losses that didn't count because your partner was gone add up to more than {most} "
        "rating, "
        "so your wins together cover the extra first. New players count as one partner.",
        most=MOST_SPARED,
    ),
}
_NOTHING = phrase("No rating, win or points on the leaderboard for {names}.")
_A_LOSS = phrase("A loss for {names}.")
_NOT_RATED = phrase("Not rated for {names}.")
_PARTLY_RATED = phrase("Only partly rated for {names}.")
_NO_WIN = phrase("No win or points on the leaderboard for {names}.")


def rating_lines(view: TableView) -> str | None:
    table, result = view.table, view.result
    if table.rules.teams and table.kind.board == "house":
        return small(say("Games with a bot partner count in your stats, but not on leaderboards."))
    if table.kind == FRIENDS_AGAINST_BOTS:
        return small(say("Teaming up against bots is just for fun, so this game is unranked."))
    if table.kind == FRIENDLY:
        return small(
            say("Games against the bot aren't rated, but the tournament counts this one.")
            if table.tournament
            else say("Someone sat in, so this game is unranked.")
        )
    if not view.ratings:
        unsettled = table.kind.rated and result and not result.winners and table.ending != "forfeit"
        return small(say("Not rated: nobody won or lost.")) if unsettled else None
    names = subjects(view)
    moved = [one for one in view.ratings if one.before != one.after]
    changes = [
        f"{names[change.seat]} {rating_words(change.after, change.games)} "
        f"(**{signed(whole(change.after) - whole(change.before))}**)"
        for change in sorted(moved, key=lambda change: change.before - change.after)
    ]
    provisional = any(change.games < PROVISIONAL_GAMES for change in moved)
    note = provisional_note() if provisional else None
    affected: defaultdict[tuple[Phrase, LimitReason], list[str]] = defaultdict(list)
    for change in sorted(view.ratings):
        for effect in _effects(change):
            affected[effect].append(seat_names(view.table)[change.seat])
    reasons = [
        sentences(what(names=listed(who)), _WHY[why]()) for (what, why), who in affected.items()
    ]
    return lines(
        say("Ratings: {changes}", changes=dotted(*changes)) if changes else None,
        small(*reasons, note),
    )


def _effects(change: RatingChange) -> Iterator[tuple[Phrase, LimitReason]]:
    rating, boards = change.rating_reason, change.boards_reason
    unmoved = change.before == change.after
    if rating and rating == boards and unmoved:
        yield _NOTHING, rating
        return
    if rating == "walked_out":
        yield _A_LOSS, rating
    elif rating:
        yield _NOT_RATED if unmoved else _PARTLY_RATED, rating
    if boards:
        yield _NO_WIN, boards
