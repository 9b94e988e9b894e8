"""The public message of a table, in each of its phases."""

from discord import ButtonStyle

from cogs.screens import company, counting, results, rules_text, situation, story
from cogs.screens.faces import TEXT_FACES, Faces
from cogs.screens.names import seat_names
from cogs.screens.parts import (
    GOLD,
    GREEN,
    GREY,
    TEXT_LIMIT,
    Part,
    Screen,
    button,
    divider,
    dotted,
    help_button,
    lines,
    more_button,
    my_hand_button,
    press_at,
    row,
    small,
)
from cogs.screens.picture import DISCARDS_SHOWN
from cogs.screens.tournament_notices import after_a_game, in_a_tournament
from cogs.screens.words import from_now
from engine.house import LEVELS
from engine.view import View
from model.state import TableView
from model.table import Table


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
    return Screen(
        picture,
        situation.to_follow(game, faces),
        situation.seat_list(view, game),
        lines(_whose_turn(view, game), small(*story.last_moves(view, game, faces))),
        company.requests(view),
        row(
            my_hand_button(view),
            company.resume_button(view) if view.table.is_paused else company.sit_button(view),
        ),
        row(help_button(view), more_button(view)),
        divider(),
        results.hand_result(view, game, faces),
        _small_print(
            view, game, dotted(situation.progress(game), _under_the_top(game), _levels(view))
        ),
        accent=GREEN,
    )


def _under_the_top(game: View) -> str | None:
    under = game.pile[-DISCARDS_SHOWN:-1]
    return f"Under the top card {' '.join(map(TEXT_FACES.card, under))}" if under else None


def _levels(view: TableView) -> str | None:
    levels = dict.fromkeys(seat.level for seat in view.table.seats if seat.level)
    return f"House ({', '.join(levels)})" if levels else None


def _whose_turn(view: TableView, game: View) -> str:
    table = view.table
    assert game.turn is not None
    name = seat_names(table)[game.turn]
    if table.is_paused:
        return company.paused(table)
    if table.unattended and table.tournament_id:
        return "Everyone is away, so the house is finishing the game."
    if table.deadline is None or not table.kind.has_clock:
        return f"**{name}** to play"
    if table.unattended:
        return f"Everyone is away. Press **My hand**, or the game ends {from_now(table.deadline)}."
    return f"**{name}** to play; time is up {from_now(table.deadline)}"


def _small_print(view: TableView, game: View, progress: str | None = None) -> str:
    rules = rules_text.in_a_line(view.table.terms, game.seats)
    kind = view.table.kind
    off = None if kind.board else "Practice, off the boards" if kind.solo else "Off the boards"
    return small(
        in_a_tournament(view.table),
        dotted(off, progress, rules, f"Fingerprint `{game.fingerprint}`"),
    )


def ending_screen(view: TableView, faces: Faces, picture: Part | None = None) -> Screen:
    """The last state of the public table, and of each hand."""
    game = view.game
    if game is None:
        return Screen(results.verdict(view), accent=GREY)
    return Screen(
        results.verdict(view),
        picture,
        results.final_scores(view, game),
        counting.rating_changes(view),
        divider() if game.last_hand else None,
        results.hand_result(view, game, faces),
        *_what_next(view, game),
        _small_print(view, game),
        accent=GOLD if view.table.ending in ("played_out", "forfeit") else GREY,
    )


def _what_next(view: TableView, game: View) -> list[Part | None]:
    forfeit, level = view.table.ending == "forfeit", _level_to_try(view.table, game)
    looking_back = row(
        button("Review", press_at(view, "review")),
        button("Record", press_at(view, "record")) if game.outcome else None,
    )
    if view.table.tournament_id:
        return [looking_back, row(*after_a_game(view.table.tournament_id))]
    return [
        row(
            button("Rematch", press_at(view, "rematch"), ButtonStyle.success),
            button(f"Try {level}", press_at(view, "rematch", level), ButtonStyle.primary)
            if level
            else None,
            button("Play the house", press_at(view, "solo")) if forfeit else None,
        ),
        looking_back,
    ]


def _level_to_try(table: Table, game: View) -> str | None:
    """The next level up, for someone who has just beaten the house."""
    won = game.outcome and any(table.seats[seat].person for seat in game.outcome.winners)
    if not (won and table.kind.solo):
        return None
    levels = list(LEVELS)
    beaten = max(levels.index(seat.level) for seat in table.seats if seat.level)
    return next(iter(levels[beaten + 1 :]), None)
