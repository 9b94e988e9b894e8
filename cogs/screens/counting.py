"""What a finished game did to the boards."""

from cogs.screens.parts import dotted, lines, small
from cogs.screens.story import subjects
from cogs.screens.words import rating_words, signed, whole
from model.ratings import PROVISIONAL_GAMES, RATED_GAMES_A_DAY
from model.state import TableView


def rating_changes(view: TableView) -> str | None:
    table = view.table
    if not view.ratings:
        capped = table.kind.rated and view.game and view.game.outcome and view.game.outcome.winners
        why = f"Not rated: only {RATED_GAMES_A_DAY} games a day among the same people are."
        return small(why) if capped else None
    names = subjects(view)
    changes = [
        f"{names[change.seat]} {rating_words(change.after, change.games)} "
        f"(**{signed(whole(change.after) - whole(change.before))}**)"
        for change in sorted(view.ratings, key=lambda change: change.before - change.after)
    ]
    provisional = any(change.games < PROVISIONAL_GAMES for change in view.ratings)
    note = f"A ? is provisional, until {PROVISIONAL_GAMES} rated games." if provisional else None
    return lines(f"Ratings: {dotted(*changes)}", small(note))
