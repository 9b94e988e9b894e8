"""A player's private message: enough to play from without the public table."""

from itertools import groupby

from discord import ButtonStyle

from cogs.screens import company, daily_screens, results, situation, story
from cogs.screens.choosing import Laying, ask_for_a_move
from cogs.screens.coaching import hint_line
from cogs.screens.faces import TEXT_FACES, Faces
from cogs.screens.ids import AGREED
from cogs.screens.lobby import challenge_buttons
from cogs.screens.names import seat_names
from cogs.screens.parts import (
    BLURPLE,
    GOLD,
    GREEN,
    GREY,
    TEXT_LIMIT,
    Button,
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
from cogs.screens.table import ending_screen
from cogs.screens.tournament_notices import in_a_tournament
from cogs.screens.words import counted, from_now
from engine.cards import Card, Suit
from engine.house.coach_hint import Hint
from engine.view import View
from model.state import TableView

ONE_LINE_OF_CARDS = 8
_MISSED_A_TURN = (
    "⏰ Time ran out, so the house played your turn. Miss another and it keeps your seat."
)


class HintQuestion:
    """Asks before the first hint turns a game into practice."""


# What a hand shows until the next move: a move half chosen, a hint, or the question before it.
Aside = Laying | Suit | Hint | HintQuestion | None


def hint_in(aside: Aside) -> Hint | None:
    shown = aside.hint if isinstance(aside, Laying) else aside
    return shown if isinstance(shown, Hint) else None


def hand_screen(view: TableView, faces: Faces, aside: Aside = None) -> Screen:
    if view.table.phase == "over":
        over = daily_screens.deal_over_screen if view.table.daily_day else ending_screen
        screen = over(view, faces)
    elif view.seat is None:
        return Screen("You are no longer at this table.", accent=GREY)
    elif view.game is None:
        return _before_the_deal(view)
    else:
        screen = _playing(view, view.game, faces, aside)
    too_long = screen.content_length() > TEXT_LIMIT and faces.emojis
    return hand_screen(view, TEXT_FACES, aside) if too_long else screen.cut_to_fit()


def _before_the_deal(view: TableView) -> Screen:
    table = view.table
    if table.phase == "challenge" and view.seat:
        return Screen(
            f"### {seat_names(table)[0]} has challenged you\nAccept, and your cards appear here.",
            row(*challenge_buttons(view)),
            accent=BLURPLE,
        )
    if table.phase == "challenge":
        waiting = "once the challenge is accepted"
    elif view.seat == table.seat_of(table.host_id or 0):
        waiting = "when you press **Start** on the table"
    else:
        waiting = "when the host starts the game"
    return Screen(
        f"### You have a seat\nYour cards will appear here {waiting}.",
        row(*_standing_buttons(view), button("Leave", press_at(view, "leave"))),
        accent=BLURPLE,
    )


def _standing_buttons(view: TableView) -> tuple[Button, Button]:
    return button("Refresh", press_at(view, "refresh")), help_button(view)


def _playing(view: TableView, game: View, faces: Faces, aside: Aside) -> Screen:
    assert game.seat is not None
    attended = view.table.seats[game.seat].attended
    is_paused = view.table.is_paused
    to_choose = attended and game.turn == game.seat and not (game.choices.automatic or is_paused)
    if is_paused:
        prompt, controls = company.paused(view.table), [row(company.resume_button(view))]
    elif not attended:
        prompt = "**The house is playing your seat.** Press **My hand** to take it back."
        controls = [row(my_hand_button(view))]
    elif not to_choose:
        prompt, controls = _waiting(view, game), []
    elif isinstance(aside, HintQuestion):
        prompt, controls = _hint_question(view)
    else:
        so_far = aside if isinstance(aside, Laying | Suit) else None
        prompt, controls = ask_for_a_move(view, game, faces, so_far)
    if to_choose and view.table.kind.has_clock and view.table.deadline:
        prompt = lines(prompt, small(f"Time is up {from_now(view.table.deadline)}"))
    if hint := hint_in(aside):
        prompt = lines(prompt, hint_line(view.table, hint, faces))
    real_choice = to_choose and game.choices.is_real
    may_hint = real_choice and view.table.kind.hints != "none" and aside is None
    day = view.table.daily_day
    heading = (
        daily_screens.deal_heading(view.table) if day else results.hand_result(view, game, faces)
    )
    extra = (
        button("Hint", press_at(view, "hint"))
        if may_hint
        else daily_screens.run_button(day)
        if day
        else None
        if view.table.kind.solo
        else more_button(view)
    )
    is_sitting_in = view.table.seats[game.seat].dealt_to and view.moved_at is None
    prompt = lines(
        company.requests(view), prompt, small(company.SITTING_IN if is_sitting_in else None)
    )
    if attended and view.table.seats[game.seat].missed:
        prompt = lines(_MISSED_A_TURN, prompt)
    news = story.since_your_move(view, game, faces)
    return Screen(
        heading,
        divider() if heading else None,
        lines(
            situation.seat_list(view, game),
            small(in_a_tournament(view.table), situation.progress(game), *news.lines),
            situation.to_follow(game, faces),
        ),
        divider(),
        _cards(game, news.new_cards, faces),
        prompt,
        *controls,
        divider(visible=False) if controls else None,
        row(*_standing_buttons(view), extra),
        accent=GREEN if to_choose else GREY if attended else GOLD,
    )


def _cards(game: View, new: list[Card], faces: Faces) -> str:
    if len(game.hand) <= ONE_LINE_OF_CARDS:
        groups = [faces.cards(game.hand)]
    else:
        groups = [faces.cards(cards) for _, cards in groupby(game.hand, lambda card: card.suit)]
    heading = "##" if faces.emojis else "###"
    return lines(
        dotted(
            f"Your {counted(len(game.hand), 'card')}", f"new: {faces.cards(new)}" if new else ""
        ),
        *(f"{heading} {group}" for group in groups),
    )


def _waiting(view: TableView, game: View) -> str:
    if game.choices.automatic:
        return "⏩ You have no choice this turn, so the table is moving for you…"
    assert game.turn is not None
    return f"⏳ Waiting for **{seat_names(view.table)[game.turn]}**…"


def _hint_question(view: TableView) -> tuple[str, list[Part | None]]:
    cost = (
        "You have already moved, so the house board will count **a loss**."
        if view.has_moved
        else "You have not moved yet, so it costs you nothing."
    )
    return f"💡 Hints turn this game into **practice**, which stays off the boards. {cost}", [
        row(
            button("Show hints", press_at(view, "hint", AGREED), ButtonStyle.primary),
            button("Back", press_at(view, "back")),
        )
    ]
