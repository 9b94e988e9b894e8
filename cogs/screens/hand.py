"""A player's private message: enough to play from without the public table."""

from itertools import groupby

from discord import ButtonStyle

from cogs.screens import daily_screens, results, situation, story
from cogs.screens.coaching import hint_line
from cogs.screens.faces import TEXT_FACES, Faces, card_label, suit_symbol, suit_word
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
    my_hand_button,
    press_at,
    row,
    rows,
    small,
)
from cogs.screens.table import ending_screen
from cogs.screens.words import counted, from_now
from engine.cards import SUITS, Card
from engine.house.coach_hint import Hint
from engine.moves import NameSuit, Play
from engine.view import View
from model.state import TableView

ONE_LINE_OF_CARDS = 8
_MISSED_A_TURN = (
    "⏰ Time ran out, so the house played your turn. Miss another and it keeps your seat."
)


class HintQuestion:
    """Asks before the first hint turns a game into practice."""


# What a hand shows until the next move: a wild's suit buttons, a hint, or the question before it.
Aside = Card | Hint | HintQuestion | None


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
    return hand_screen(view, TEXT_FACES, aside) if too_long else screen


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
    wild = aside if isinstance(aside, Card) else None
    assert game.seat is not None
    attended = view.table.seats[game.seat].attended
    to_choose = attended and game.turn == game.seat and not game.choices.automatic
    if not attended:
        prompt = "**The house is playing your seat.** Press **My hand** to take it back."
        controls = [row(my_hand_button(view))]
    elif not to_choose:
        prompt, controls = _waiting(view, game), []
    elif isinstance(aside, HintQuestion):
        prompt, controls = _hint_question(view)
    elif game.choices.name_suit or wild in game.choices.need_suit:
        prompt, controls = _suit_choice(view, game, faces, wild)
    else:
        prompt, controls = _move_choice(view, game, faces)
    if to_choose and view.table.kind.has_clock and view.table.deadline:
        prompt = lines(prompt, small(f"Time is up {from_now(view.table.deadline)}"))
    if isinstance(aside, Hint):
        prompt = lines(prompt, hint_line(view.table, aside, faces))
    real_choice = to_choose and len(game.choices.moves()) > 1
    may_hint = real_choice and view.table.kind.hints != "none" and aside is None
    day = view.table.daily_day
    heading = (
        daily_screens.deal_heading(view.table) if day else results.hand_result(view, game, faces)
    )
    extra = (
        button("Hint", press_at(view, "hint"))
        if may_hint
        else day and daily_screens.run_button(day)
    )
    if attended and view.table.seats[game.seat].missed:
        prompt = lines(_MISSED_A_TURN, prompt)
    news = story.since_your_move(view, game, faces)
    return Screen(
        heading,
        divider() if heading else None,
        lines(
            situation.seat_list(view, game),
            small(situation.progress(game), *news.lines),
            situation.to_follow(game, faces),
        ),
        divider(),
        _cards(game, news.new_cards, faces),
        prompt,
        *controls,
        divider(visible=False) if controls else None,
        row(*_standing_buttons(view), extra or None),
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


def _move_choice(view: TableView, game: View, faces: Faces) -> tuple[str, list[Part | None]]:
    choices = game.choices
    buttons = [
        button(
            card_label(card),
            press_at(view, "play", str(card)),
            ButtonStyle.success if card.rank == game.wild else ButtonStyle.primary,
            faces.emojis.get(card),
        )
        for card in choices.cards
    ]
    style = ButtonStyle.secondary if choices.cards else ButtonStyle.primary
    if choices.draw:
        label = f"Draw {game.owed}" if game.owed else "Draw"
        buttons.append(button(label, press_at(view, "draw"), style))
    if choices.pass_:
        buttons.append(button("Pass", press_at(view, "pass"), style))
    return f"🟢 **Your turn!** {_advice(game)}", list(rows(buttons))


def _advice(game: View) -> str:
    choices = game.choices
    if game.owed:
        take = f"draw {game.owed}" if choices.draw else "pass"
        return f"Pass it on, or {take}." if choices.cards else f"You must {take}."
    if not choices.cards:
        return "Nothing fits, so draw." if choices.draw else "Nothing fits and the stock is empty."
    if choices.pass_:
        return "Play the card you drew, or keep it and pass."
    return "Play a card, or draw." if choices.draw else "Play a card."


def _suit_choice(
    view: TableView, game: View, faces: Faces, wild: Card | None
) -> tuple[str, list[Part | None]]:
    buttons = []
    for suit in SUITS:
        held = sum(card.suit is suit and card.rank != game.wild for card in game.hand)
        emoji = faces.emojis.get(suit)
        label = f"{suit_word(suit).capitalize()} ({held})"
        move = NameSuit(suit) if wild is None else Play(wild, suit)
        buttons.append(
            button(
                label if emoji else f"{suit_symbol(suit)} {label}",
                press_at(view, "suit", str(move)),
                ButtonStyle.primary,
                emoji,
            )
        )
    note = small("The number is how many you hold, not counting wilds.")
    if wild is None:
        prompt = "🟢 **Name a suit!** You dealt, and the first card is an eight."
        return lines(prompt, note), list(rows(buttons, 2))
    prompt = f"🟢 **Name a suit** to play {faces.card(wild)}."
    return lines(prompt, note), list(rows([*buttons, button("Back", press_at(view, "back"))], 2))
