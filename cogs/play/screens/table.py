"""The public message of a table, in each of its phases."""

from cogs.common.i18n import say
from cogs.common.ui.faces import TEXT_FACES, CardFaces
from cogs.common.ui.names import escaped_names, seat_names
from cogs.common.ui.parts import (
    GREEN,
    TEXT_LIMIT,
    Part,
    Screen,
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
    onlookers_buttons,
    resume_button,
)
from cogs.play.screens.ending import ending_screen
from cogs.play.screens.extras import NO_EXTRAS, Extras
from cogs.play.screens.reactions import has_reactions, reaction_buttons, reaction_line
from cogs.play.screens.requests import open_requests, paused
from engine.table.state import TableView
from engine.table.table import Table
from engine.view import View


def table_screen(
    view: TableView,
    faces: CardFaces,
    picture: Part | None = None,
    mode: ScreenMode = USUAL,
    extras: Extras = NO_EXTRAS,
) -> Screen:
    """A table that has been dealt, or has ended."""
    assert view.seat is None, "a public screen is drawn from an onlooker's view"
    if view.table.phase == "over" or view.game is None:
        screen = ending_screen(view, faces, picture, mode, extras)
    else:
        screen = _playing(view, view.game, faces, picture, mode, extras)
    if screen.content_length() > TEXT_LIMIT and faces.emojis:
        return table_screen(view, TEXT_FACES, picture, mode, extras)
    return screen.cut_to_fit()


def _playing(
    view: TableView,
    game: View,
    faces: CardFaces,
    picture: Part | None,
    mode: ScreenMode,
    extras: Extras,
) -> Screen:
    """Without a picture, the top card and the seats are written out."""
    table, is_fresh = view.table, results.is_fresh(game)
    in_words = lines(
        f"### {situation.top_card_and_rule(game, faces)}", situation.seat_list(view, game)
    )
    # The line is there with no reaction too, so that one moves no button.
    reactions = reaction_line(table, extras.reactions) or _next_in_line(table) or story.BLANK
    return Screen(
        results.hand_result(view, game, faces) if is_fresh else None,
        picture or in_words,
        lines(
            _whose_turn(view, game),
            open_requests(view),
            small(*story.last_moves(view, game, faces)),
            reactions if has_reactions(table) else None,
        ),
        *_buttons(view),
        small(
            _who_is_who(table) if picture else None,
            mode.small_print(table),
            situation.unranked_note(table),
            situation.goal(game) if picture else situation.progress(game),
        ),
        accent=GREEN,
    )


def _buttons(view: TableView) -> list[Part | None]:
    between = [resume_button(view)] if view.table.is_paused else onlookers_buttons(view)
    buttons = [my_hand_button(view), *between, help_button(view)]
    if not has_reactions(view.table):
        return list(rows([*buttons, more_button(view)], 2 if between else 3))
    return [
        *rows(buttons, 2 if between[1:] else 3),
        row(*reaction_buttons(view), more_button(view)),
    ]


def _next_in_line(table: Table) -> str | None:
    """In one line, however many there are."""
    waiting = [note.person for note in table.notes if note.what == "rematch"]
    if not waiting:
        return None
    names = escaped_names(waiting[0], *table.people)[0]
    if waiting[1:]:
        names += f" +{len(waiting) - 1}"
    return say("🎟️ Up next: {names}", names=names)


def _who_is_who(table: Table) -> str:
    """What the picture can't say: a level, or that someone is away, gone or sitting in."""
    levels = {seat.level for seat in table.seats if seat.level}
    titles = [
        title
        for seat, name in zip(table.seats, seat_names(table), strict=True)
        if (title := situation.seat_title(table, seat, name)) != name
        and (len(levels) > 1 or not seat.level)
    ]
    if len(levels) == 1:
        titles.append(say("Bot difficulty: {level}", level=level_word(*levels)))
    return dotted(*titles)


def _whose_turn(view: TableView, game: View) -> str:
    table = view.table
    assert game.turn is not None
    name = seat_names(table)[game.turn]
    if table.is_paused:
        return paused(table)
    if table.unattended and table.tournament:
        return say("Everyone's away, so the bots are finishing the game.")
    if table.deadline is None or not table.kind.has_clock:
        return say("**{name}**'s turn", name=name)
    when = from_now(table.deadline)
    if table.unattended:
        return say("Everyone's away. Press **My hand**, or the game ends {when}.", when=when)
    return say("**{name}**'s turn · ends {when}", name=name, when=when)
