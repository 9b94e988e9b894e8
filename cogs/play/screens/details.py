"""What More shows of a finished game: the ratings, the small print, and its record."""

from cogs.common.i18n import say
from cogs.common.ids import id_at
from cogs.common.ui.faces import TEXT_FACES, CardFaces
from cogs.common.ui.parts import GOLD, TEXT_LIMIT, Screen, button, lines, row, small
from cogs.play.modes import ScreenMode
from cogs.play.screens.buttons import record_label, review_label
from cogs.play.screens.ending import next_buttons
from cogs.play.screens.rating_changes import rating_lines
from cogs.play.screens.results import final_scores
from cogs.play.screens.situation import unranked_note
from cogs.play.screens.verdict import verdict
from cogs.stats import earned_line
from engine.table.state import TableView
from engine.view import View


def details_screen(view: TableView, faces: CardFaces, mode: ScreenMode) -> Screen:
    """It repeats the result, since the table may have folded."""
    assert view.game is not None
    heading, why = verdict(view)
    screen = Screen(
        lines(f"### {heading}", why),
        final_scores(view, view.game, faces),
        lines(earned_line(view), rating_lines(view) or small(unranked_note(view.table))),
        small(mode.small_print(view.table), fingerprint_note(view.game)),
        row(
            button(record_label(), id_at(view, "record")),
            button(review_label(), id_at(view, "review")),
        ),
        row(*next_buttons(view, mode)),
        accent=GOLD,
    )
    if screen.content_length() > TEXT_LIMIT and faces.emojis:
        return details_screen(view, TEXT_FACES, mode)
    return screen.cut_to_fit()


def fingerprint_note(game: View) -> str:
    return say(
        "Fingerprint `{fingerprint}`. With the game's Record, it proves that every shuffle was "
        "set before the first move.",
        fingerprint=game.fingerprint,
    )
