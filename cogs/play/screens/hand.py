"""A player's private message: enough to play from without the public table."""

from itertools import groupby

from discord import ui

from cogs.common.i18n import phrase, say, say_n
from cogs.common.ids import id_at
from cogs.common.ui.faces import TEXT_FACES, CardFaces, card_name
from cogs.common.ui.names import seat_names
from cogs.common.ui.parts import (
    GOLD,
    GREEN,
    GREY,
    LONGEST_ALT_TEXT,
    TEXT_LIMIT,
    Part,
    Screen,
    button,
    learn_button,
    lines,
    row,
    small,
)
from cogs.common.ui.words import from_now, listed, sentences
from cogs.play.modes import USUAL, ScreenMode
from cogs.play.screens import results, situation, story
from cogs.play.screens.buttons import (
    help_button,
    more_button,
    my_hand_button,
    refresh_button,
    resume_button,
)
from cogs.play.screens.move_buttons import (
    Advice,
    PartialPlay,
    Prompt,
    ask_for_a_move,
    disabled_cards,
    why_unplayable,
)
from cogs.play.screens.requests import open_requests, paused
from cogs.play.screens.table import ending_screen, off_the_boards
from engine.cards import Suit
from engine.table.forced_moves import forced_move
from engine.table.state import TableView
from engine.view import View

ONE_LINE_OF_CARDS = 8
_SITTING_IN = phrase("You are sitting in, so this game is not on the boards for you.")

# What a hand shows until the next move: a move half chosen, a suit's cards, or a hint.
Overlay = PartialPlay | Suit | Advice | None


def advice_in(overlay: Overlay) -> Advice | None:
    shown = overlay.advice if isinstance(overlay, PartialPlay) else overlay
    return shown if isinstance(shown, Advice) else None


def hand_screen(
    view: TableView, faces: CardFaces, overlay: Overlay = None, mode: ScreenMode = USUAL
) -> Screen:
    if view.seat is None and view.table.phase != "over":
        return Screen(say("You are no longer at this table."), accent=GREY)
    screen = mode.private_screen(view, faces) or (
        ending_screen(view, faces, mode=mode)
        if view.table.phase == "over" or view.game is None
        else _playing(view, view.game, faces, overlay, mode)
    )
    if screen.content_length() <= TEXT_LIMIT:
        return screen
    return hand_screen(view, TEXT_FACES, overlay, mode) if faces.emojis else screen.cut_to_fit()


def _playing(
    view: TableView, game: View, faces: CardFaces, overlay: Overlay, mode: ScreenMode
) -> Screen:
    """Text of varying length goes below the card buttons, so that they don't move about."""
    assert game.seat is not None
    table, seat = view.table, view.table.seats[game.seat]
    is_forced = game.turn == game.seat and forced_move(table, game)
    to_choose = game.turn == game.seat and seat.attended and not (is_forced or table.is_paused)
    so_far = None if isinstance(overlay, Advice) else overlay
    prompt = (
        ask_for_a_move(view, game, faces, so_far)
        if to_choose
        else _while_waiting(view, game, faces)
    )
    hint, is_half_made = advice_in(overlay), isinstance(overlay, PartialPlay)
    is_new = table.noted("new") and not view.has_moved and len(prompt.controls) <= 5
    has_missed = seat.attended and seat.missed
    is_just_dealt = view.moved_at is None and not is_half_made
    may_hint = to_choose and game.choices.has_several and overlay is None
    what_fits = None if is_half_made else situation.match_rule(game)
    return Screen(
        mode.heading(table),
        _card_to_follow(view, game, faces, _status(view, game, to_choose=to_choose), what_fits),
        None if prompt.shows_the_hand else prompt.advice,
        *prompt.controls,
        results.hand_result(view, game, faces) if is_just_dealt else None,
        lines(
            prompt.advice if prompt.shows_the_hand else _hand_as_text(game, faces),
            hint.words(faces) if hint else None,
            *mode.tips(view),
            say("Miss another turn, and the house keeps your seat.") if has_missed else None,
            open_requests(view),
            small(_SITTING_IN() if seat.dealt_to and view.moved_at is None else None),
            situation.seat_list(view, game),
            small(
                *(() if is_half_made else story.latest_news(view, game, faces)),
                situation.progress(game),
                mode.small_print(table),
                off_the_boards(table),
            ),
        ),
        row(learn_button()) if is_new and prompt.shows_the_hand else None,
        _bottom_row(view, mode, may_hint=may_hint),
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
    view: TableView, game: View, faces: CardFaces, status: str, what_fits: str | None
) -> Part | str:
    """The picture is an emoji that Discord already holds. Its alt text names every card."""
    table = view.table
    clock = None
    if table.kind.has_clock and table.deadline and not (table.is_paused or table.unattended):
        clock = small(say("Time is up {when}", when=from_now(table.deadline)))
    emoji = faces.emojis.get(game.top if game.named is None else game.named)
    if emoji is None:
        return lines(f"# {faces.card(game.top)}", status, what_fits, clock)
    held = listed(list(map(card_name, dict.fromkeys(game.hand))))
    alt_text = sentences(situation.top_card(game.top), say("Your cards: {cards}.", cards=held))
    return ui.Section(
        lines(status, what_fits, clock),
        accessory=ui.Thumbnail(emoji.url, description=alt_text[:LONGEST_ALT_TEXT]),
    )


def _while_waiting(view: TableView, game: View, faces: CardFaces) -> Prompt:
    assert game.seat is not None
    advice, action = "", None
    if view.table.is_paused:
        advice, action = paused(view.table), resume_button(view)
    elif not view.table.seats[game.seat].attended:
        advice = say("**The house is playing your seat.** Press **My hand** to take it back.")
        action = my_hand_button(view)
    elif game.turn == game.seat:
        advice = why_unplayable(game)
    waiting = disabled_cards(view, game, faces, advice)
    return waiting._replace(controls=[*waiting.controls, row(action)])


def _hand_as_text(game: View, faces: CardFaces) -> str:
    if len(game.hand) <= ONE_LINE_OF_CARDS:
        groups = [faces.cards(game.hand)]
    else:
        groups = [faces.cards(cards) for _, cards in groupby(game.hand, lambda card: card.suit)]
    return lines(
        say_n("Your {count} card", "Your {count} cards", len(game.hand)),
        *(f"### {group}" for group in groups),
    )


def _bottom_row(view: TableView, mode: ScreenMode, *, may_hint: bool) -> Part | None:
    table, extra = view.table, None
    if table.kind.has_hints:
        extra = button(say("Hint"), id_at(view, "hint"), disabled=not may_hint)
    elif not table.kind.solo:
        extra = more_button(view)
    last = mode.hand_button(table) or button(say("Leave"), id_at(view, "exit"))
    return row(refresh_button(view), help_button(view), extra, last)
