"""A table that is over: its result, and the line that it later folds down to."""

from discord import ButtonStyle, ui

from cogs.common.i18n import say
from cogs.common.ids import id_at
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.parts import GOLD, GREY, Button, Part, Screen, button, dotted, lines, row, small
from cogs.common.ui.words import level_word
from cogs.play.modes import ScreenMode
from cogs.play.screens import results
from cogs.play.screens.buttons import review_label
from cogs.play.screens.extras import NO_EXTRAS, Extras
from cogs.play.screens.running_score import running_score_line
from cogs.play.screens.verdict import verdict
from cogs.stats import earned_line
from engine.house import LEVELS
from engine.table.kinds import JOINED_WARM_UP
from engine.table.state import TableView


def ending_screen(
    view: TableView, faces: CardFaces, picture: Part | None, mode: ScreenMode, extras: Extras
) -> Screen:
    """The last state of the public table, and of each hand."""
    game, (heading, why) = view.game, verdict(view)
    if game is None:
        return Screen(small(dotted(heading, why)), accent=GREY)
    # In a game of one hand, the places show the cards that were left.
    last_hand = results.hand_result if game.rules.is_scored else results.how_it_closed
    return Screen(
        lines(f"### {heading}", why, running_score_line(view)),
        picture,
        last_hand(view, game, faces) if game.outcome else None,
        results.final_scores(view, game, faces),
        earned_line(view),
        row(*next_buttons(view, mode, extras)),
        row(button(review_label(), id_at(view, "review")), _more_button(view)),
        small(mode.small_print(view.table)),
        accent=GOLD if view.table.ending in ("played_out", "forfeit") else GREY,
    )


def folded_screen(view: TableView) -> Screen:
    heading, _ = verdict(view)
    text = lines(heading, small(running_score_line(view)))
    return Screen(ui.Section(text, accessory=_more_button(view)), accent=GREY)


def _more_button(view: TableView) -> Button:
    return button(say("More"), id_at(view, "details"))


def next_buttons(
    view: TableView, mode: ScreenMode, extras: Extras = NO_EXTRAS
) -> list[Button | None]:
    table, level = view.table, _level_to_try(view)
    if buttons := mode.next_buttons(table):
        return list(buttons)
    label = say("Play for real") if table.kind is JOINED_WARM_UP else say("Rematch")
    if count := extras.rematch:
        label = say("Rematch ({present} of {expected})", **count._asdict())
    again, other = button(label, id_at(view, "rematch"), ButtonStyle.success), None
    if table.kind.teaches:
        other = button(say("Play for real"), id_at(view, "solo"), ButtonStyle.primary)
    elif table.ending == "forfeit":
        other = button(say("Play the bot"), id_at(view, "solo"))
    elif level:
        label = say("Try {level}", level=level_word(level))
        other = button(label, id_at(view, "rematch", level), ButtonStyle.primary)
    return [again, other]


def _level_to_try(view: TableView) -> str | None:
    """The next level up, for someone who has just beaten the bot."""
    table = view.table
    won = view.result and any(table.seats[seat].person for seat in view.result.winners)
    if not (won and table.kind.solo) or table.kind.is_warm_up:
        return None
    levels = list(LEVELS)
    beaten = max(levels.index(seat.level) for seat in table.seats if seat.level)
    return next(iter(levels[beaten + 1 :]), None)
