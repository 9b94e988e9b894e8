"""A player's private message: enough to play from without the public table."""

from collections.abc import Sequence
from itertools import groupby

from discord import ui

from cogs.screens import company, daily_screens, results, situation, story
from cogs.screens.choosing import PartialPlay, Prompt, ask_for_a_move, at_rest, why_unplayable
from cogs.screens.coaching import hint_line
from cogs.screens.faces import TEXT_FACES, Faces, card_name
from cogs.screens.language import phrase, say, say_n
from cogs.screens.lobby import challenge_buttons
from cogs.screens.names import seat_names
from cogs.screens.parts import (
    BLURPLE,
    GOLD,
    GREEN,
    GREY,
    LONGEST_ALT_TEXT,
    TEXT_LIMIT,
    Button,
    Part,
    Screen,
    button,
    help_button,
    id_at,
    learn_button,
    lines,
    more_button,
    my_hand_button,
    row,
    small,
)
from cogs.screens.table import ending_screen, off_the_boards
from cogs.screens.tournament_notices import in_a_tournament
from cogs.screens.words import from_now, listed, sentences
from engine.cards import Suit
from engine.coach.hint import Hint
from engine.table.forced_moves import forced_move
from engine.table.state import TableView
from engine.view import View

ONE_LINE_OF_CARDS = 8
_MISSED_A_TURN = phrase("Miss another turn, and the house keeps your seat.")


# What a hand shows until the next move: a move half chosen, or a hint.
Overlay = PartialPlay | Suit | Hint | None


def hint_in(overlay: Overlay) -> Hint | None:
    shown = overlay.hint if isinstance(overlay, PartialPlay) else overlay
    return shown if isinstance(shown, Hint) else None


def hand_screen(
    view: TableView, faces: Faces, overlay: Overlay = None, lessons: Sequence[str] = ()
) -> Screen:
    if view.table.phase == "over":
        over = daily_screens.deal_over_screen if view.table.daily else ending_screen
        screen = over(view, faces)
    elif view.seat is None:
        return Screen(say("You are no longer at this table."), accent=GREY)
    elif view.game is None:
        return _before_the_deal(view)
    else:
        screen = _playing(view, view.game, faces, overlay, lessons)
    too_long = screen.content_length() > TEXT_LIMIT and faces.emojis
    return hand_screen(view, TEXT_FACES, overlay, lessons) if too_long else screen.cut_to_fit()


def _before_the_deal(view: TableView) -> Screen:
    table = view.table
    if table.phase == "challenge" and view.seat:
        return Screen(
            say(
                "### {name} has challenged you\nAccept, and your cards appear here.",
                name=seat_names(table)[0],
            ),
            row(*challenge_buttons(view)),
            accent=BLURPLE,
        )
    if table.phase == "challenge":
        waiting = say("Your cards will appear here once the challenge is accepted.")
    elif view.seat == table.seat_of(table.host_id or 0):
        waiting = say("Your cards will appear here when you press **Start** on the table.")
    else:
        waiting = say("Your cards will appear here when the host starts the game.")
    return Screen(
        lines(say("### You have a seat"), waiting),
        row(_refresh_button(view), help_button(view), button(say("Leave"), id_at(view, "leave"))),
        accent=BLURPLE,
    )


def _refresh_button(view: TableView) -> Button:
    return button("↻", id_at(view, "refresh"))  # the word would wrap the row on a phone


def _playing(
    view: TableView, game: View, faces: Faces, overlay: Overlay, lessons: Sequence[str]
) -> Screen:
    """Whatever changes in length stands below the cards, so that they stay under the thumb."""
    assert game.seat is not None
    table, seat = view.table, view.table.seats[game.seat]
    is_forced = game.turn == game.seat and forced_move(table, game)
    to_choose = game.turn == game.seat and seat.attended and not (is_forced or table.is_paused)
    so_far = None if isinstance(overlay, Hint) else overlay
    prompt = ask_for_a_move(view, game, faces, so_far) if to_choose else _resting(view, game, faces)
    hint, is_half_made = hint_in(overlay), isinstance(overlay, PartialPlay)
    is_new = table.noted("new") and not view.has_moved and len(prompt.controls) <= 5
    return Screen(
        daily_screens.deal_heading(table) if table.daily else None,
        _card_to_follow(
            view,
            game,
            faces,
            _status(view, game, to_choose=to_choose),
            None if is_half_made else situation.what_goes_on_it(game),
        ),
        *(() if prompt.shows_the_hand else (prompt.advice,)),
        *prompt.controls,
        results.hand_result(view, game, faces)
        if view.moved_at is None and not is_half_made
        else None,
        lines(
            prompt.advice if prompt.shows_the_hand else _listed(game, faces),
            hint_line(table, hint, faces) if hint else None,
            *lessons,
            _MISSED_A_TURN() if seat.attended and seat.missed else None,
            company.requests(view),
            small(company.SITTING_IN() if seat.dealt_to and view.moved_at is None else None),
            situation.seat_list(view, game),
            small(
                *(() if is_half_made else story.latest_news(view, game, faces)),
                situation.progress(game),
                in_a_tournament(table),
                off_the_boards(table),
            ),
        ),
        row(learn_button()) if is_new and prompt.shows_the_hand else None,
        _quiet_row(view, may_hint=to_choose and game.choices.is_real and overlay is None),
        accent=GREEN if to_choose else GREY if seat.attended else GOLD,
    )


def _status(view: TableView, game: View, *, to_choose: bool) -> str:
    assert game.turn is not None
    if view.table.is_paused:
        return say("⏸️ **Paused**")
    if to_choose:
        return say("🟢 **Your turn!**")
    if game.turn == game.seat:
        return say("⏩ **Moving for you…**")
    return "⏳ " + say("**{name}** to play", name=seat_names(view.table)[game.turn])


def _card_to_follow(
    view: TableView, game: View, faces: Faces, status: str, what_fits: str | None
) -> Part | str:
    """The picture is an emoji that Discord already holds. Its alt text names every card."""
    table = view.table
    has_a_limit = table.kind.has_clock and not (table.is_paused or table.unattended)
    clock = small(
        say("Time is up {when}", when=from_now(table.deadline))
        if has_a_limit and table.deadline
        else None
    )
    emoji = faces.emojis.get(game.top if game.named is None else game.named)
    if emoji is None:
        return lines(f"# {faces.card(game.top)}", status, what_fits, clock)
    held = listed(list(map(card_name, dict.fromkeys(game.hand))))
    alt_text = sentences(situation.top_card(game.top), say("Your cards: {cards}.", cards=held))
    return ui.Section(
        lines(status, what_fits, clock),
        accessory=ui.Thumbnail(emoji.url, description=alt_text[:LONGEST_ALT_TEXT]),
    )


def _resting(view: TableView, game: View, faces: Faces) -> Prompt:
    assert game.seat is not None
    advice, way_on = "", None
    if view.table.is_paused:
        advice, way_on = company.paused(view.table), company.resume_button(view)
    elif not view.table.seats[game.seat].attended:
        advice = say("**The house is playing your seat.** Press **My hand** to take it back.")
        way_on = my_hand_button(view)
    elif game.turn == game.seat:
        advice = why_unplayable(game)
    resting = at_rest(view, game, faces, advice)
    return resting._replace(controls=[*resting.controls, row(way_on)])


def _listed(game: View, faces: Faces) -> str:
    """The hand, when it is not the buttons."""
    if len(game.hand) <= ONE_LINE_OF_CARDS:
        groups = [faces.cards(game.hand)]
    else:
        groups = [faces.cards(cards) for _, cards in groupby(game.hand, lambda card: card.suit)]
    return lines(
        say_n("Your {count} card", "Your {count} cards", len(game.hand)),
        *(f"### {group}" for group in groups),
    )


def _quiet_row(view: TableView, *, may_hint: bool) -> Part | None:
    table, extra = view.table, None
    if table.daily:
        return row(
            _refresh_button(view), help_button(view), daily_screens.run_button(table.daily.day)
        )
    if table.kind.has_hints:
        extra = button(say("Hint"), id_at(view, "hint"))
        extra.disabled = not may_hint
    elif not table.kind.solo:
        extra = more_button(view)
    leave = button(say("Leave"), id_at(view, "exit"))
    return row(_refresh_button(view), help_button(view), extra, leave)
