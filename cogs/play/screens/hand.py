"""A player's private message: enough to play from without the public table."""

from collections.abc import Iterator
from itertools import groupby

from discord import ui

from cogs.common.i18n import phrase, say, say_n
from cogs.common.ids import id_at
from cogs.common.ui.faces import TEXT_FACES, CardFaces, card_name
from cogs.common.ui.names import name_of_player, seat_names
from cogs.common.ui.parts import (
    GOLD,
    GREEN,
    GREY,
    LONGEST_ALT_TEXT,
    TEXT_LIMIT,
    Part,
    Screen,
    button,
    dotted,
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
from cogs.play.screens.ending import ending_screen
from cogs.play.screens.extras import NO_EXTRAS, Extras
from cogs.play.screens.move_buttons import (
    Advice,
    PartialPlay,
    Prompt,
    ask_for_a_move,
    back_button,
    disabled_cards,
    special_cards_held,
)
from cogs.play.screens.reactions import (
    has_reactions,
    picker_button,
    reaction_buttons,
    reaction_line,
)
from cogs.play.screens.requests import open_requests, paused
from engine.cards import Suit
from engine.table.forced_moves import forced_move, why_unplayable
from engine.table.state import TableView
from engine.table.timing import HURRIED_SECONDS
from engine.view import View

ONE_LINE_OF_CARDS = 8
_BLOCKERS = {
    "special_last": phrase("🚫 You can't finish on a special card."),
    "wild_on_wild": phrase("🚫 A wild can't go on a wild."),
}

# What a hand shows until the next move: a move half chosen, a suit's cards, or a hint.
Overlay = PartialPlay | Suit | Advice | None


def advice_in(overlay: Overlay) -> Advice | None:
    shown = overlay.advice if isinstance(overlay, PartialPlay) else overlay
    return shown if isinstance(shown, Advice) else None


def is_to_choose(view: TableView) -> bool:
    """Whether the table is waiting for the reader's move."""
    table, game = view.table, view.game
    if game is None or view.seat is None or game.turn != view.seat or table.phase != "playing":
        return False
    return table.seats[view.seat].attended and not (table.is_paused or forced_move(table, game))


def hand_screen(
    view: TableView,
    faces: CardFaces,
    overlay: Overlay = None,
    mode: ScreenMode = USUAL,
    extras: Extras = NO_EXTRAS,
) -> Screen:
    if view.seat is None and view.table.phase != "over":
        return Screen(say("You're no longer at this table."), accent=GREY)
    screen = mode.private_screen(view, faces) or (
        ending_screen(view, faces, None, mode, extras)
        if view.table.phase == "over" or view.game is None
        else _playing(view, view.game, faces, overlay, mode, extras)
    )
    if screen.content_length() > TEXT_LIMIT and faces.emojis:
        return hand_screen(view, TEXT_FACES, overlay, mode, extras)
    return screen.cut_to_fit()


def _playing(
    view: TableView,
    game: View,
    faces: CardFaces,
    overlay: Overlay,
    mode: ScreenMode,
    extras: Extras,
) -> Screen:
    """Whatever comes and goes in an ordinary game takes the place of something else."""
    assert game.seat is not None
    table, to_choose = view.table, is_to_choose(view)
    so_far = None if isinstance(overlay, Advice) else overlay
    prompt = (
        ask_for_a_move(view, game, faces, so_far)
        if to_choose
        else _while_waiting(view, game, faces)
    )
    status = prompt.status or _status(view, game, to_choose=to_choose)
    hint = advice_in(overlay)
    is_new = table.noted("new") and not view.has_moved and len(prompt.controls) <= 5
    is_just_dealt = view.moved_at is None and not isinstance(overlay, PartialPlay)
    may_hint = to_choose and game.choices.has_several and overlay is None
    onlookers = [one for one in extras.reactions if table.seat_of(one.person.user_id) is None]
    notes = list(filter(None, [prompt.note, *_notes(view, game)]))
    return Screen(
        mode.heading(table),
        _card_to_follow(view, game, faces, status, prompt.detail or situation.match_rule(game)),
        *prompt.controls,
        results.hand_result(view, game, faces) if is_just_dealt else None,
        lines(
            small(special_cards_held(game) or story.BLANK),
            prompt.advice,
            None if prompt.shows_the_hand else _hand_as_text(game, faces),
            hint.words(faces) if hint else None,
            *mode.tips(view),
            open_requests(view),
            situation.seat_list(view, game, extras.reactions),
            small(
                *story.latest_news(view, game, faces, notes),
                reaction_line(table, onlookers)
                or dotted(situation.progress(game), None if table.kind.board else say("Unranked")),
                mode.small_print(table),
            ),
        ),
        row(learn_button()) if is_new and prompt.shows_the_hand else None,
        _bottom_row(view, mode, extras, may_hint=may_hint, needs_back=prompt.needs_back),
        accent=GREEN if to_choose else GREY if table.seats[game.seat].attended else GOLD,
    )


def _notes(view: TableView, game: View) -> Iterator[str]:
    """What stays in the story until the reader has moved."""
    assert game.seat is not None
    seat = view.table.seats[game.seat]
    if blocker := (why_unplayable(game) if game.turn == game.seat else None) or view.blocker:
        yield _BLOCKERS[blocker]()
    if seat.owner_id in view.table.noted("hurried"):
        yield say("⚠️ {seconds} s turns until you press a button", seconds=int(HURRIED_SECONDS))
    elif seat.attended and seat.missed:
        yield say("⚠️ Miss another turn and a bot steps in.")
    if seat.dealt_to and view.moved_at is None and view.table.kind.board:
        yield say("Sitting in is unranked for you.")
    arrivals = [note for note in view.table.notes if note.what == "sat"]
    if arrivals and view.table.kind.is_warm_up:
        newest = arrivals[-1]
        is_news = game.step < (newest.step or 0) + game.seats
        if is_news and newest.person.user_id in view.table.user_ids and newest.seat != game.seat:
            yield say(
                "👋 {name} dropped in!", name=name_of_player(view.table, newest.person.user_id)
            )


def _status(view: TableView, game: View, *, to_choose: bool) -> str:
    assert game.turn is not None
    if view.table.is_paused:
        return say("⏸️ **Paused**")
    if to_choose:
        return say("🟢 **Your turn!**")
    if game.turn == game.seat:
        return say("⏩ **Moving for you…**")
    return "⏳ " + say("**{name}**'s turn", name=seat_names(view.table)[game.turn])


def _card_to_follow(
    view: TableView, game: View, faces: CardFaces, status: str, what_fits: str | None
) -> Part | str:
    """The picture is an emoji that Discord already holds. Its alt text names every card."""
    table = view.table
    clock = None
    if table.kind.has_clock and table.deadline and not (table.is_paused or table.unattended):
        clock = small(say("Ends {when}", when=from_now(table.deadline)))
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
    waiting = disabled_cards(view, game, faces)
    if view.table.is_paused:
        controls = [*waiting.controls, row(resume_button(view))]
        return waiting._replace(controls=controls, advice=paused(view.table))
    if _is_away(view):
        how_to_return = say("A bot is playing. Press **My hand**!")
        return waiting._replace(status=say("🤖 **You're away**"), detail=how_to_return)
    return waiting


def _is_away(view: TableView) -> bool:
    return view.seat is not None and not view.table.seats[view.seat].attended


def _hand_as_text(game: View, faces: CardFaces) -> str:
    if len(game.hand) <= ONE_LINE_OF_CARDS:
        groups = [faces.cards(game.hand)]
    else:
        groups = [faces.cards(cards) for _, cards in groupby(game.hand, lambda card: card.suit)]
    return lines(
        say_n("Your {count} card", "Your {count} cards", len(game.hand)),
        *(f"### {group}" for group in groups),
    )


def _bottom_row(
    view: TableView, mode: ScreenMode, extras: Extras, *, may_hint: bool, needs_back: bool
) -> Part | None:
    table, extra = view.table, None
    if _is_away(view):
        return row(refresh_button(view), my_hand_button(view), more_button(view))
    if has_reactions(table) and extras.picker == "open":
        return row(button("✕", id_at(view, "refresh")), *reaction_buttons(view))
    if table.kind.has_hints:
        extra = button(say("Hint"), id_at(view, "hint"), disabled=not may_hint)
    elif has_reactions(table) and extras.picker == "closed":
        extra = picker_button(view)
    if needs_back:
        last = back_button(view)
    elif table.kind.solo:
        last = mode.hand_button(table) or button(say("Leave"), id_at(view, "exit"))
    else:
        last = more_button(view)
    return row(refresh_button(view), extra, help_button(view), last)
