"""Cards and their powers in words."""

from functools import lru_cache

from cogs.common.i18n import phrase, phrase_as, say, say_as, say_n
from cogs.common.ui.faces import card_name, ranks_word, suit_symbol
from cogs.common.ui.words import listed
from engine.cards import JOKER, Cards
from engine.powers import CARD_CHOICES, COLOURS, EFFECTS, Effect
from engine.rules import Rules
from engine.table.config import effects_of, fewest_choices

# Beside a card, as a menu offers it, and as the help explains it.
_EFFECT_WORDS = {
    "cancel": (
        phrase_as("tag on a card", "cancel"),
        phrase("Cancel the cards owed"),
        phrase("as an answer, it cancels the cards owed"),
    ),
    "skip": (
        phrase_as("tag on a card", "skip"),
        phrase("Skip the next player"),
        phrase("the next player is skipped"),
    ),
    "reverse": (
        phrase_as("tag on a card", "reverse"),
        phrase("Reverse the order"),
        phrase("the order of play reverses; with two players, you go again"),
    ),
    "again": (
        phrase_as("tag on a card", "again"),
        phrase("Give another turn"),
        phrase("you take another turn"),
    ),
}


def wild_tag() -> str:
    return say_as("tag on a card", "wild")


def effect_tag(effect: Effect) -> str:
    return f"+{effect.draw}" if effect.draw else _EFFECT_WORDS[effect.name][0]()


def effect_label(effect: Effect) -> str:
    if effect.draw:
        return say("Make the next player draw {number}", number=effect.draw)
    return _EFFECT_WORDS[effect.name][1]()


def effect_clause(effect: Effect) -> str:
    if effect.draw:
        return say_n(
            "the next player draws {count} card", "the next player draws {count} cards", effect.draw
        )
    return _EFFECT_WORDS[effect.name][2]()


def choice_words(choice: str) -> str:
    """A key of `powers`: jacks, black jacks, or the jack of spades."""
    first, *others = CARD_CHOICES[choice]
    if not others and first is not JOKER:
        # Translators: leave out the article if it would have to agree with the card
        return say("the {card}", card=card_name(first))
    if len(others) != 1:
        return ranks_word(first.rank)
    # The cards come in four colours, so the colour alone would not say which.
    suits = "".join(suit_symbol(card.suit) for card in CARD_CHOICES[choice])
    if first.suit in COLOURS["black"]:
        return say("black {ranks} ({suits})", ranks=ranks_word(first.rank), suits=suits)
    return say("red {ranks} ({suits})", ranks=ranks_word(first.rank), suits=suits)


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
    return [
        say_as(
            "cards, and their tag", "{cards} {tag}", cards=group_words(cards), tag=effect_tag(one)
        )
        for one, cards in power_groups(rules).items()
    ]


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
