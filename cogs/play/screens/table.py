"""The public message of a table, in each of its phases."""

from discord import ButtonStyle

from cogs.common.i18n import say
from cogs.common.ids import id_at
from cogs.common.ui.faces import TEXT_FACES, CardFaces
from cogs.common.ui.names import seat_names
from cogs.common.ui.parts import (
    GOLD,
    GREEN,
    GREY,
    TEXT_LIMIT,
    Part,
    Screen,
    button,
    dotted,
    lines,
    row,
    rows,
    small,
)
from cogs.common.ui.words import from_now, level_word
from cogs.play.modes import USUAL, ScreenMode
from cogs.play.screens import results, situation, story
from cogs.play.screens.buttons import (
    help_button,
    more_button,
    my_hand_button,
    record_label,
    resume_button,
    review_label,
    sit_button,
)
from cogs.play.screens.rating_changes import rating_lines
from cogs.play.screens.requests import open_requests, paused
from cogs.stats import earned_line
from engine.house import LEVELS
from engine.table.state import TableView
from engine.table.table import Table
from engine.view import View


def table_screen(
    view: TableView, faces: CardFaces, picture: Part | None = None, mode: ScreenMode = USUAL
) -> Screen:
    """A table that has been dealt, or has ended."""
    assert view.seat is None, "a public screen is drawn from an onlooker's view"
    if view.table.phase == "over" or view.game is None:
        screen = ending_screen(view, faces, picture, mode)
    else:
        screen = _playing(view, view.game, faces, picture, mode)
    if screen.content_length() <= TEXT_LIMIT:
        return screen
    return table_screen(view, TEXT_FACES, picture, mode) if faces.emojis else screen.cut_to_fit()


def _playing(
    view: TableView, game: View, faces: CardFaces, picture: Part | None, mode: ScreenMode
) -> Screen:
    """Without a picture, the top card and the seats are written out."""
    table, is_fresh = view.table, results.is_fresh(game)
    in_words = lines(
        f"### {situation.top_card_and_rule(game, faces)}", situation.seat_list(view, game)
    )
    second = resume_button(view) if table.is_paused else sit_button(view)
    buttons = [my_hand_button(view), *filter(None, [second]), help_button(view), more_button(view)]
    return Screen(
        results.hand_result(view, game, faces) if is_fresh else None,
        picture or in_words,
        lines(
            _whose_turn(view, game),
            open_requests(view),
            small(*story.last_moves(view, game, faces)),
        ),
        *rows(buttons, 2 if second else 3),
        small(
            _who_is_who(table) if picture else None,
            mode.small_print(table),
            off_the_boards(table),
            situation.goal(game) if picture else situation.progress(game),
        ),
        accent=GREEN,
    )


def _who_is_who(table: Table) -> str:
    """What the picture can't say: a level, or that someone is away, gone or sitting in."""
    levels = {seat.level for seat in table.seats if seat.level}
    titles = [
        title
        for seat, name in zip(table.seats, seat_names(table), strict=True)
        if (title := situation.seat_title(seat, name)) != name
        and (len(levels) > 1 or not seat.level)
    ]
    if len(levels) == 1:
        titles.append(say("House bot level: {level}", level=level_word(*levels)))
    return dotted(*titles)


def _whose_turn(view: TableView, game: View) -> str:
    table = view.table
    assert game.turn is not None
    name = seat_names(table)[game.turn]
    if table.is_paused:
        return paused(table)
    if table.unattended and table.tournament:
        return say("Everyone is away, so the house is finishing the game.")
    if table.deadline is None or not table.kind.has_clock:
        return say("**{name}** to play", name=name)
    when = from_now(table.deadline)
    if table.unattended:
        return say("Everyone is away. Press **My hand**, or the game ends {when}.", when=when)
    return say("**{name}** to play; time is up {when}", name=name, when=when)


def off_the_boards(table: Table) -> str | None:
    if table.kind.board:
        return None
    return say("Practice: it does not count") if table.kind.solo else say("Off the boards")


def ending_screen(
    view: TableView, faces: CardFaces, picture: Part | None = None, mode: ScreenMode = USUAL
) -> Screen:
    """The last state of the public table, and of each hand."""
    game = view.game
    if game is None:
        return Screen(results.verdict(view), accent=GREY)
    # In a game of one hand, the places show the cards that were left.
    last_hand = results.hand_result if game.rules.is_scored else results.how_it_closed
    return Screen(
        results.verdict(view),
        last_hand(view, game, faces) if game.outcome else None,
        picture,
        results.final_scores(view, game, faces),
        lines(earned_line(view), rating_lines(view)),
        *_what_next(view, mode),
        small(mode.small_print(view.table), off_the_boards(view.table)),
        accent=GOLD if view.table.ending in ("played_out", "forfeit") else GREY,
    )


def _what_next(view: TableView, mode: ScreenMode) -> list[Part | None]:
    table, level = view.table, _level_to_try(view)
    review_buttons = row(
        button(review_label(), id_at(view, "review")),
        button(record_label(), id_at(view, "record")),
    )
    if buttons := mode.next_buttons(table):
        return [review_buttons, row(*buttons)]
    again = button(say("Rematch"), id_at(view, "rematch"), ButtonStyle.success)
    other = None
    if table.kind.teaches:
        other = button(say("Play for real"), id_at(view, "solo"), ButtonStyle.primary)
    elif table.ending == "forfeit":
        other = button(say("Play the house"), id_at(view, "solo"))
    elif level:
        label = say("Try {level}", level=level_word(level))
        other = button(label, id_at(view, "rematch", level), ButtonStyle.primary)
    return [row(again, other), review_buttons]


def _level_to_try(view: TableView) -> str | None:
    """The next level up, for someone who has just beaten the house."""
    table = view.table
    won = view.result and any(table.seats[seat].person for seat in view.result.winners)
    if not (won and table.kind.solo):
        return None
    levels = list(LEVELS)
    beaten = max(levels.index(seat.level) for seat in table.seats if seat.level)
    return next(iter(levels[beaten + 1 :]), None)
