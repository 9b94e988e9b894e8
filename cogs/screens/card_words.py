"""Cards and their powers in words."""

from collections.abc import Mapping
from functools import lru_cache

from cogs.screens.faces import card_name, ranks_word, suit_symbol
from cogs.screens.words import counted, listed
from engine.cards import JOKER, Cards
from engine.powers import CARD_CHOICES, EFFECTS, Effect
from engine.rules import PRESETS, Rules
from model.terms import effects_of, fewest_choices

_TITLES = {"mau_mau": "Mau-Mau", "huit_americain": "Huit américain"}
PRESET_TITLES: Mapping[str, str] = {name: _TITLES.get(name, name.capitalize()) for name in PRESETS}

# Beside a card, as a menu offers it, and as the help explains it.
_EFFECT_WORDS = {
    "cancel": ("cancel", "Cancel the cards owed", "as an answer, it cancels the cards owed"),
    "skip": ("skip", "Skip the next player", "the next player is skipped"),
    "reverse": (
        "reverse",
        "Reverse the order",
        "play turns round; with two seats it skips",
    ),
    "again": ("again", "Give another turn", "you take another turn"),
} | {
    name: (
        f"+{effect.draw}",
        f"Make the next player draw {effect.draw}",
        f"the next player draws {counted(effect.draw, 'card')}",
    )
    for name, effect in EFFECTS.items()
    if effect.draw
}


def effect_tag(effect: Effect) -> str:
    return _EFFECT_WORDS[effect.name][0]


def effect_label(effect: Effect) -> str:
    return _EFFECT_WORDS[effect.name][1]


def effect_clause(effect: Effect) -> str:
    return _EFFECT_WORDS[effect.name][2]


def choice_words(choice: str) -> str:
    """A key of `powers`: jacks, black jacks, or the jack of spades."""
    first, *others = CARD_CHOICES[choice]
    if not others and first is not JOKER:
        return f"the {card_name(first)}"
    if len(others) != 1:
        return ranks_word(first.rank)
    suits = "".join(suit_symbol(card.suit) for card in CARD_CHOICES[choice])
    # The cards come in four colours, so the colour alone would not say which.
    return f"{choice.rstrip('0123456789AJQK')} {ranks_word(first.rank)} ({suits})"


@lru_cache(maxsize=512)
def power_groups(rules: Rules) -> dict[Effect, list[str]]:
    """For each effect in play, the fewest choices that cover just the cards that have it."""
    groups: dict[Effect, list[str]] = {}
    for choice, effect in fewest_choices(effects_of(rules)).items():
        groups.setdefault(EFFECTS[effect], []).append(choice)
    return groups


def group_words(choices: list[str]) -> str:
    return listed(list(map(choice_words, choices)))


def powers_in_brief(rules: Rules) -> list[str]:
    return [f"{group_words(cards)} {effect_tag(one)}" for one, cards in power_groups(rules).items()]


def special_cards(rules: Rules) -> Cards:
    """One of each kind of card that is wild, a joker, or has a power."""
    kinds = [
        cards
        for choices in power_groups(rules).values()
        for cards in map(CARD_CHOICES.get, choices)
    ]
    wilds = [card for card in rules.pack if card.rank == rules.wild][:1]
    powers = [card for cards in kinds if cards for card in (cards[:1] if cards[2:] else cards)]
    shown = [*wilds, *powers, *[JOKER] * bool(rules.jokers)]
    return tuple(dict.fromkeys(shown))
