"""What a finished game did to the boards, and why if that was less than usual."""

from collections import defaultdict
from collections.abc import Iterator

from cogs.screens.achievements import earned_line
from cogs.screens.parts import dotted, lines, small
from cogs.screens.story import subjects
from cogs.screens.words import listed, rating_words, signed, whole
from model.kinds import FRIENDLY
from model.limits import (
    MOST_FROM_NEWCOMERS,
    MOST_FROM_ONE,
    MOST_FROM_THE_FORGOTTEN,
    NEW_FOR_DAYS,
    NEW_FOR_GAMES,
    SCORING_GAMES_A_DAY,
)
from model.ratings import PROVISIONAL_GAMES, RatingChange, Reason
from model.state import TableView

_WHY: dict[Reason, str] = {
    "opponent": (
        f"beating the same person stops counting once you are {MOST_FROM_ONE} rating up on them. "
        "It counts again when they win some back."
    ),
    "newcomers": (
        f"beating newcomers stops counting once you are {MOST_FROM_NEWCOMERS} rating up on them "
        f"all together. Someone is new for {NEW_FOR_DAYS} days, and until they have played "
        f"{NEW_FOR_GAMES} rated games without you."
    ),
    "forgotten": (
        f"once you are {MOST_FROM_THE_FORGOTTEN} rating up on people who have since deleted their "
        "data, beating anyone who began after them only wins back what you lost to that player."
    ),
    "excused": f"losing to someone costs nothing while they are {MOST_FROM_ONE} rating up on you.",
    "day": (
        f"you can score in {SCORING_GAMES_A_DAY} games a day against the same person, or against "
        "newcomers. It starts afresh tomorrow."
    ),
    "walked_out": "leaving always costs rating, even when nobody gains any.",
    "alone": "the game did not count for anyone else, so there was nobody to beat.",
}


def rating_changes(view: TableView) -> str | None:
    """With the line for any achievements."""
    return lines(earned_line(view), _ratings(view)) or None


def _ratings(view: TableView) -> str | None:
    if view.table.kind == FRIENDLY:
        return small("Someone sat in, so this game is not rated and is on no board.")
    if not view.ratings:
        won = view.game and view.game.outcome and view.game.outcome.winners
        unsettled = view.table.kind.rated and not won and view.table.ending != "forfeit"
        return small("Not rated: nobody won or lost.") if unsettled else None
    names = subjects(view)
    moved = [one for one in view.ratings if one.before != one.after]
    changes = [
        f"{names[change.seat]} {rating_words(change.after, change.games)} "
        f"(**{signed(whole(change.after) - whole(change.before))}**)"
        for change in sorted(moved, key=lambda change: change.before - change.after)
    ]
    provisional = any(change.games < PROVISIONAL_GAMES for change in moved)
    note = f"A ? is provisional, until {PROVISIONAL_GAMES} rated games." if provisional else None
    affected: defaultdict[tuple[str, Reason], list[str]] = defaultdict(list)
    for change in sorted(view.ratings):
        for effect in _effects(change):
            affected[effect].append("you" if change.seat == view.seat else names[change.seat])
    reasons = [f"{what} for {listed(who)}: {_WHY[why]}" for (what, why), who in affected.items()]
    return lines(f"Ratings: {dotted(*changes)}" if changes else None, small(*reasons, note))


def _effects(change: RatingChange) -> Iterator[tuple[str, Reason]]:
    rating, boards = change.rating_reason, change.boards_reason
    unmoved = change.before == change.after
    if rating and rating == boards and unmoved:
        yield "No rating, win or points on the boards", rating
        return
    if rating == "walked_out":
        yield "A loss", rating
    elif rating:
        yield "Not rated" if unmoved else "Only partly rated", rating
    if boards:
        yield "No win or points on the boards", boards
