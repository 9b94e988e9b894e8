"""The buttons of a hand: its cards, the rest of a set, a suit, and the call."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from discord import ButtonStyle

from cogs.common.i18n import say, say_as
from cogs.common.ids import ButtonId, id_at
from cogs.common.ui.card_words import effect_tag, wild_tag
from cogs.common.ui.faces import CardFaces, card_label, ranks_word, suit_symbol, suit_word
from cogs.common.ui.parts import Button, Part, button, lines, row, rows, small
from cogs.common.ui.words import capital, letter_width, sentences, with_note
from cogs.play.screens import story
from engine.cards import SUITS, Cards, Suit
from engine.moves import NameSuit, Play, written_cards
from engine.table.state import TableView
from engine.turns import faces_that_fit
from engine.view import View

CARDS_PER_ROW = 4
CARD_WIDTH, PHONE_WIDTH = 9, 41  # in letters of a label
MOST_ROWS = 5
# Discord allows 40 components in a message, and the rest of a hand takes about half.
MOST_IN_HAND = 16  # with more different cards, only those that fit get buttons
MOST_BUTTONS = 18  # if still more fit, the player picks a suit first


class Prompt(NamedTuple):
    controls: list[Part | None]
    advice: str = ""
    shows_the_hand: bool = False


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
    call = row(_call_button(view)) if game.choices.calls else None
    return prompt._replace(controls=[*prompt.controls, call], advice=advice)


def disabled_cards(view: TableView, game: View, faces: CardFaces, advice: str) -> Prompt:
    """The same buttons in the same places, with nothing to press."""
    if len(set(game.hand)) > MOST_IN_HAND:
        return Prompt([], advice)
    return Prompt(_card_rows(_whole_hand(view, game, faces, ())), advice, True)


def _card_rows(buttons: list[Button]) -> list[Part | None]:
    """Rows that a phone will not wrap: four bare cards, or fewer where they have labels."""
    filled: list[list[Button]] = [[]]
    for one in buttons:
        if sum(map(_width, [*filled[-1], one])) > PHONE_WIDTH:
            filled.append([])
        filled[-1].append(one)
    if len(filled) > MOST_ROWS:
        return list(rows(buttons, CARDS_PER_ROW))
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


def _call_button(view: TableView) -> Button:
    label = say("Last card!") + " ✓" * view.called
    style = ButtonStyle.success if view.called else ButtonStyle.secondary
    return button(label, id_at(view, "call"), style, disabled=view.called)


def _card_button(view: TableView, game: View, faces: CardFaces, verb: str, cards: Cards) -> Button:
    card = cards[-1]
    effect, is_wild = game.rules.effect_of(card), card.rank == game.wild
    name = None if faces.emojis else card_label(card)
    words = [name, wild_tag() * is_wild, effect_tag(effect) if effect else ""]
    return button(
        " ".join(filter(None, words)) or None,
        id_at(view, verb, written_cards(cards)),
        ButtonStyle.success if is_wild else ButtonStyle.primary,
        faces.emojis.get(card),
    )


def suit_button(suit: Suit, held: int | None, press: ButtonId, faces: CardFaces) -> Button:
    emoji, name = faces.emojis.get(suit), capital(suit_word(suit))
    label = name if held is None else f"{name} ({held})"
    label = label if emoji else f"{suit_symbol(suit)} {label}"
    return button(label, press, ButtonStyle.primary, emoji)


def _back_button(view: TableView) -> Button:
    return button(say("Back"), id_at(view, "back"))


def _card_choice(view: TableView, game: View, faces: CardFaces, group: Suit | None) -> Prompt:
    choices, advice = game.choices, _advice(view, game, faces)
    style = ButtonStyle.secondary if choices.cards else ButtonStyle.primary
    draw = say("Draw {number}", number=game.owed) if game.owed else say_as("take a card", "Draw")
    others = [button(draw, id_at(view, "draw"), style)] * choices.draw
    passing = say("Keep it") if choices.cards and game.drawn and not game.owed else say("Pass")
    others += [button(passing, id_at(view, "pass"), style)] * choices.pass_
    if len(set(game.hand)) <= MOST_IN_HAND:
        buttons = [*_whole_hand(view, game, faces, choices.cards), *others]
        return Prompt(_card_rows(buttons), advice, True)
    cards, suits = list(choices.cards), []
    if group is not None:
        cards, others = [card for card in cards if card.suit is group], [_back_button(view)]
    elif len(cards) + len(others) > MOST_BUTTONS:
        held = Counter(card.suit for card in cards)
        suits = [
            suit_button(suit, held[suit], id_at(view, "group", suit.letter), faces)
            for suit in SUITS
            if held[suit]
        ]
        cards = [card for card in cards if card.suit not in SUITS]
        advice = lines(advice, say("So many cards fit that you pick the suit first."))
    buttons = [*suits, *(_card_button(view, game, faces, "play", (card,)) for card in cards)]
    return Prompt(list(rows([*buttons, *others], 2 if suits else CARDS_PER_ROW)), advice)


def _advice(view: TableView, game: View, faces: CardFaces) -> str:
    choices = game.choices
    if game.owed:
        cause = story.why_owed(view, game, faces)
        owed = say("You owe {number} because of {cause}.", number=game.owed, cause=cause)
        return sentences(owed if cause else None, why_unplayable(game), _ways_to_pay(game))
    if not choices.cards and game.drawn and game.rules.draw == "one_may_play":
        return say("The card that you drew doesn't fit, so pass.")
    if not choices.cards:
        what_now = say("Nothing fits, so draw.") if choices.draw else say("Nothing fits, so pass.")
        return sentences(why_unplayable(game), what_now)
    if choices.pass_:
        return say("The card that you drew fits. Play it, or keep it and end your turn.")
    return ""


def _ways_to_pay(game: View) -> str:
    if not game.choices.draw:
        return say("Answer it, or pass.") if game.choices.cards else say("You must pass.")
    if game.choices.cards:
        return say("Answer it, or draw {number}.", number=game.owed)
    return say("You must draw {number}.", number=game.owed)


def why_unplayable(game: View) -> str:
    """When nothing can be played, the rule that stops a card that looks as if it fits."""
    if game.choices.cards:
        return ""
    if len(game.hand) == 1 and faces_that_fit(game, game.wild or 0) & game.hand[0].bit:
        return say("You can't finish on a special card.")
    holds_a_wild = any(card.rank == game.wild for card in game.hand)
    is_banned = holds_a_wild and game.on_wild and not (game.owed or game.rules.wild_on_wild)
    return say("A wild can't go on a wild.") if is_banned else ""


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
    return Prompt([row(lay, _back_button(view)), *rows(more, 3)], prompt)


def _suit_choice(view: TableView, game: View, faces: CardFaces, cards: Cards) -> Prompt:
    buttons = []
    for suit in SUITS:
        held = sum(card.suit is suit and card.rank != game.wild for card in game.hand)
        move = Play(cards[-1], suit, cards[:-1]) if cards else NameSuit(suit)
        buttons.append(suit_button(suit, held, id_at(view, "suit", str(move)), faces))
    note = small(say("The number is how many you hold, not counting wilds."))
    if not cards:
        prompt = say("**Name a suit!** You dealt, and the first card is wild.")
        return Prompt(list(rows(buttons, 2)), lines(prompt, note))
    prompt = say("**Name the suit** that must follow your {cards}.", cards=faces.as_played(cards))
    return Prompt(list(rows([*buttons, _back_button(view)], 2)), lines(prompt, note))
