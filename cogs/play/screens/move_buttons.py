"""The buttons of a hand: its cards, the rest of a set, a suit, and the call."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from discord import ButtonStyle

from cogs.common.i18n import phrase, phrase_as, say
from cogs.common.ids import ButtonId, id_at
from cogs.common.ui.card_words import effect_tag, wild_tag
from cogs.common.ui.faces import CardFaces, card_label, ranks_word, suit_symbol, suit_word
from cogs.common.ui.parts import Button, Part, button, dotted, lines, row, rows, small
from cogs.common.ui.words import capital, headed, in_a_row, letter_width, sentences, with_note
from engine.cards import JOKER, SUITS, Cards, Suit, rank_name
from engine.moves import NameSuit, Play, written_cards
from engine.table.state import TableView
from engine.view import View

CARDS_PER_ROW = 4
FEWEST_ROWS = 2  # which hold a hand of seven, so that its height stays as it shrinks
CARD_WIDTH, PHONE_WIDTH = 9, 41  # in letters of a label
MOST_ROWS = 5
# Discord allows 40 components in a message, and the rest of a hand takes about half.
MOST_IN_HAND = 16  # with more different cards, only those that fit get buttons
MOST_BUTTONS = 18  # if still more fit, the player picks a suit first

_DRAW, _CALL = phrase_as("take a card", "Draw"), phrase("Last card!")


class Prompt(NamedTuple):
    controls: list[Part | None]
    status: str | None = None  # in place of "Your turn!"
    detail: str | None = None  # in place of what fits
    advice: str | None = None  # below the buttons, where it adds to the height
    note: str | None = None  # in the story, where it does not
    shows_the_hand: bool = False
    needs_back: bool = False  # in the bottom row


class Advice(NamedTuple):
    """A line under the cards, such as a hint."""

    words: Callable[[CardFaces], str]


class PartialPlay(NamedTuple):
    """Cards that are chosen but not yet played. Nobody else can tell."""

    cards: Cards
    is_complete: bool = False  # only the suit is left to name
    advice: Advice | None = None  # stays on show until they are played


def ask_for_a_move(
    view: TableView, game: View, faces: CardFaces, so_far: PartialPlay | Suit | None
) -> Prompt:
    if game.choices.name_suit:
        return _suit_choice(view, game, faces, ())
    if isinstance(so_far, PartialPlay) and so_far.is_complete:
        prompt = _suit_choice(view, game, faces, so_far.cards)
    elif isinstance(so_far, PartialPlay):
        prompt = _set_choice(view, game, faces, so_far.cards)
    else:
        prompt = _card_choice(view, game, faces, so_far)
    cards = so_far.cards if isinstance(so_far, PartialPlay) else game.choices.cards[:1]
    must_call = cards and game.choices.needs_call(cards) and not view.called
    advice = prompt.advice
    if must_call and view.table.kind.has_hints:  # elsewhere, remembering is the game
        advice = lines(advice, say("🔔 Press **Last card!** before you play."))
    return prompt._replace(controls=[*prompt.controls, _call_row(view, game)], advice=advice)


def disabled_cards(view: TableView, game: View, faces: CardFaces) -> Prompt:
    """The same buttons in the same places, with nothing to press."""
    if len(set(game.hand)) > MOST_IN_HAND:
        return Prompt([])
    cards = _card_rows(_whole_hand(view, game, faces, ()), [_unusable(view, _DRAW(), "draw")])
    call = row(_unusable(view, _CALL(), "call")) if game.rules.last_card else None
    return Prompt([*cards, call], shows_the_hand=True)


def _unusable(view: TableView, label: str, name: str) -> Button:
    """It keeps the place of a button that comes and goes."""
    return button(label, id_at(view, "back", name), disabled=True)


def _card_rows(cards: list[Button], others: list[Button]) -> list[Part | None]:
    """Rows that a phone will not wrap: four bare cards, or fewer where they have labels."""
    filled: list[list[Button]] = [[]]
    for one in (*cards, *others):
        begins_the_second = one is others[0] and len(filled) < FEWEST_ROWS
        if begins_the_second or sum(map(_width, [*filled[-1], one])) > PHONE_WIDTH:
            filled.append([])
        filled[-1].append(one)
    if len(filled) > MOST_ROWS:
        return list(rows([*cards, *others], CARDS_PER_ROW))
    return [row(*some) for some in filled]


def _width(one: Button) -> int:
    letters = sum(map(letter_width, one.label or ""))
    return CARD_WIDTH + (letters if one.emoji else max(0, letters - 4))


def _whole_hand(view: TableView, game: View, faces: CardFaces, fitting: Cards) -> list[Button]:
    buttons = []
    for card, count in Counter(game.hand).items():
        one = _card_button(view, game, faces, "play" if card in fitting else "held", (card,))
        if count > 1:  # twins from two packs would share an id
            one.label = f"{one.label or ''} ×{count}".strip()
        if card not in fitting:
            one.disabled, one.style = True, ButtonStyle.secondary
        buttons.append(one)
    return buttons


def _call_row(view: TableView, game: View) -> Part | None:
    if not game.choices.calls:
        return row(_unusable(view, _CALL(), "call")) if game.rules.last_card else None
    label = _CALL() + " ✓" * view.called
    style = ButtonStyle.success if view.called else ButtonStyle.secondary
    return row(button(label, id_at(view, "call"), style, disabled=view.called))


def _card_button(view: TableView, game: View, faces: CardFaces, verb: str, cards: Cards) -> Button:
    """A special card stands out by its colour. A label would leave no room for four in a row."""
    card, style = cards[-1], ButtonStyle.primary
    if card.rank == game.wild:
        style = ButtonStyle.success
    elif game.rules.effect_of(card):
        style = ButtonStyle.danger
    label = None if faces.emojis else card_label(card)
    return button(label, id_at(view, verb, written_cards(cards)), style, faces.emojis.get(card))


def special_cards_held(game: View) -> str:
    """What each does, such as "Q: skip"."""
    rules, tags = game.rules, {}
    for card in game.hand:
        effect = rules.effect_of(card)
        if does := [wild_tag()] * (card.rank == game.wild) + (
            [effect_tag(effect)] if effect else []
        ):
            kin = (rules.effect_of(one) for one in rules.pack if one.rank == card.rank)
            is_the_rank = card is not JOKER and all(one == effect for one in kin)
            tags[rank_name(card.rank) if is_the_rank else card_label(card)] = in_a_row(does)
    return dotted(*(headed(f"**{name}**", does) for name, does in tags.items()))


def suit_button(suit: Suit, held: int | None, press: ButtonId, faces: CardFaces) -> Button:
    emoji, name = faces.emojis.get(suit), capital(suit_word(suit))
    label = name if held is None else f"{name} ({held})"
    label = label if emoji else f"{suit_symbol(suit)} {label}"
    return button(label, press, ButtonStyle.primary, emoji)


def back_button(view: TableView) -> Button:
    return button(say("Back"), id_at(view, "back"))


def _card_choice(view: TableView, game: View, faces: CardFaces, group: Suit | None) -> Prompt:
    choices, status, advice = game.choices, _status(game), None
    style = ButtonStyle.secondary if choices.cards else ButtonStyle.primary
    draw = say("Draw {number}", number=game.owed) if game.owed else _DRAW()
    others = [button(draw, id_at(view, "draw"), style)] * choices.draw
    passing = say("Keep it") if choices.cards and game.drawn and not game.owed else say("Pass")
    others += [button(passing, id_at(view, "pass"), style)] * choices.pass_
    if len(set(game.hand)) <= MOST_IN_HAND:
        hand = _whole_hand(view, game, faces, choices.cards)
        controls = _card_rows(hand, others or [_unusable(view, _DRAW(), "draw")])
        return Prompt(controls, status, shows_the_hand=True)
    cards, suits = list(choices.cards), []
    if group is not None:
        cards, others = [card for card in cards if card.suit is group], [back_button(view)]
    elif len(cards) + len(others) > MOST_BUTTONS:
        held = Counter(card.suit for card in cards)
        suits = [
            suit_button(suit, held[suit], id_at(view, "group", suit.letter), faces)
            for suit in SUITS
            if held[suit]
        ]
        cards = [card for card in cards if card.suit not in SUITS]
        advice = say("So many cards fit! Pick the suit first.")
    buttons = [*suits, *(_card_button(view, game, faces, "play", (card,)) for card in cards)]
    return Prompt(
        list(rows([*buttons, *others], 2 if suits else CARDS_PER_ROW)), status, advice=advice
    )


def _status(game: View) -> str | None:
    choices = game.choices
    if choices.cards:
        may_keep = choices.pass_ and game.drawn and not game.owed
        return say("🟢 **Play it or keep it**") if may_keep else None
    if game.owed and choices.draw:
        return say("🟢 **Ouch! Draw {number}**", number=game.owed)
    return say("🟢 **No match: draw!**") if choices.draw else say("🟢 **No match: pass!**")


def _set_choice(view: TableView, game: View, faces: CardFaces, cards: Cards) -> Prompt:
    more = [
        _card_button(view, game, faces, "add", (*cards, card))
        for card in game.choices.followers(cards)
    ]
    for one in more:
        # Translators: the card is shown beside this word
        one.label = (with_note if one.emoji else sentences)(say("Add"), one.label or "")
        one.style = ButtonStyle.secondary
    label = (
        say("Play these {number}", number=len(cards))
        if cards[1:]
        else say("Play just {card}", card=card_label(cards[0]))
    )
    lay = button(label, id_at(view, "lay", written_cards(cards)), ButtonStyle.primary)
    question = say("Add more {ranks}?", ranks=ranks_word(cards[0].rank)) if more else None
    prompt = lines(
        sentences(say("**Playing** {cards}.", cards=faces.as_played(cards)), question),
        small(say("The last card stays on top.")),
    )
    return Prompt([row(lay, back_button(view)), *rows(more, 3)], detail=prompt)


def _suit_choice(view: TableView, game: View, faces: CardFaces, cards: Cards) -> Prompt:
    buttons = []
    for suit in SUITS:
        held = sum(card.suit is suit and card.rank != game.wild for card in game.hand)
        move = Play(cards[-1], suit, cards[:-1]) if cards else NameSuit(suit)
        buttons.append(suit_button(suit, held, id_at(view, "suit", str(move)), faces))
    why = say("You dealt a wild card.")
    if cards:
        why = say("Playing {cards}", cards=faces.as_played(cards))
    return Prompt(
        list(rows(buttons, 2)),
        say("🟢 **Pick a suit!**"),
        why,
        note=say("Your cards: {cards}", cards=faces.cards(game.hand)),
        shows_the_hand=True,
        needs_back=bool(cards),
    )
