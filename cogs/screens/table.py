"""The public message of a table, in each of its phases."""

from discord import ButtonStyle

from cogs.screens import company, counting, results, situation, story
from cogs.screens.achievements import earned_line
from cogs.screens.faces import TEXT_FACES, Faces
from cogs.screens.language import say
from cogs.screens.names import seat_names
from cogs.screens.parts import (
    GOLD,
    GREEN,
    GREY,
    TEXT_LIMIT,
    Part,
    Screen,
    button,
    dotted,
    help_button,
    id_at,
    lines,
    more_button,
    my_hand_button,
    record_label,
    review_label,
    row,
    rows,
    small,
)
from cogs.screens.tournament_notices import after_a_game, in_a_tournament
from cogs.screens.words import from_now, level_word
from engine.house import LEVELS
from engine.table.state import TableView
from engine.table.table import Table
from engine.view import View


def table_screen(view: TableView, faces: Faces, picture: Part | None = None) -> Screen:
    """A table that has been dealt, or has ended."""
    assert view.seat is None, "a public screen is drawn from an onlooker's view"
    if view.table.phase == "over" or view.game is None:
        screen = ending_screen(view, faces, picture)
    else:
        screen = _playing(view, view.game, faces, picture)
    too_long = screen.content_length() > TEXT_LIMIT and faces.emojis
    return table_screen(view, TEXT_FACES, picture) if too_long else screen.cut_to_fit()


def _playing(view: TableView, game: View, faces: Faces, picture: Part | None) -> Screen:
    """The picture's alt text says all that it shows, so the words for it stand only without it."""
    table, is_fresh = view.table, results.is_fresh(game)
    in_words = lines(
        f"### {situation.what_to_follow(game, faces)}", situation.seat_list(view, game)
    )
    second = company.resume_button(view) if table.is_paused else company.sit_button(view)
    buttons = [my_hand_button(view), *filter(None, [second]), help_button(view), more_button(view)]
    return Screen(
        results.hand_result(view, game, faces) if is_fresh else None,
        picture or in_words,
        lines(
            _whose_turn(view, game),
            company.requests(view),
            small(*story.last_moves(view, game, faces)),
        ),
        *rows(buttons, 2 if buttons[3:] else 3),
        small(
            _who_is_who(table) if picture else None,
            in_a_tournament(table),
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
        return company.paused(table)
    if table.unattended and table.tournament:
        return say("Everyone is away, so the house is finishing the game.")
    if table.deadline is None or not table.kind.has_clock:
        return say("**{name}** to play", name=name)
    if table.unattended:
        return say(
            "Everyone is away. Press **My hand**, or the game ends {when}.",
            when=from_now(table.deadline),
        )
    return say("**{name}** to play; time is up {when}", name=name, when=from_now(table.deadline))


def off_the_boards(table: Table) -> str | None:
    if table.kind.board:
        return None
    return say("Practice: it does not count") if table.kind.solo else say("Off the boards")


def ending_screen(view: TableView, faces: Faces, picture: Part | None = None) -> Screen:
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
        lines(earned_line(view), counting.rating_changes(view)),
        *_what_next(view),
        small(in_a_tournament(view.table), off_the_boards(view.table)),
        accent=GOLD if view.table.ending in ("played_out", "forfeit") else GREY,
    )


def _what_next(view: TableView) -> list[Part | None]:
    table, level = view.table, _level_to_try(view)
    looking_back = row(
        button(review_label(), id_at(view, "review")),
        button(record_label(), id_at(view, "record")),
    )
    if table.tournament:
        return [looking_back, row(*after_a_game(table))]
    again = button(say("Rematch"), id_at(view, "rematch"), ButtonStyle.success)
    other = None
    if table.kind.teaches:
        other = button(say("Play for real"), id_at(view, "solo"), ButtonStyle.primary)
    elif table.ending == "forfeit":
        other = button(say("Play the house"), id_at(view, "solo"))
    elif level:
        other = button(
            say("Try {level}", level=level_word(level)),
            id_at(view, "rematch", level),
            ButtonStyle.primary,
        )
    return [row(again, other), looking_back]


def _level_to_try(view: TableView) -> str | None:
    """The next level up, for someone who has just beaten the house."""
    table = view.table
    won = view.result and any(table.seats[seat].person for seat in view.result.winners)
    if not (won and table.kind.solo):
        return None
    levels = list(LEVELS)
    beaten = max(levels.index(seat.level) for seat in table.seats if seat.level)
    return next(iter(levels[beaten + 1 :]), None)
