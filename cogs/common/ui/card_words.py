"""Cards and their powers in words."""

from functools import lru_cache
from itertools import chain

from cogs.common.i18n import phrase, phrase_as, say, say_as, say_n
from cogs.common.ui.faces import card_name, ranks_word, suit_symbol
from cogs.common.ui.words import listed
from engine.cards import JOKER, Cards
from engine.powers import CARD_CHOICES, COLOURS, EFFECTS, Effect
from engine.rules import Rules
from engine.table.config import as_powers, effects_of

# An effect has a tag beside its card, a label in a menu, and a clause in the help.
_TAGS = {
    "cancel": phrase_as("tag on a card", "cancel"),
    "skip": phrase_as("tag on a card", "skip"),
    "reverse": phrase_as("tag on a card", "reverse"),
    "again": phrase_as("tag on a card", "again"),
}
_LABELS = {
    "cancel": phrase("Cancel the cards owed"),
    "skip": phrase("Skip the next player"),
    "reverse": phrase("Reverse the order"),
    "again": phrase("Give another turn"),
}
_CLAUSES = {
    "cancel": phrase("play it on a draw card to cancel the cards owed"),
    "skip": phrase("the next player is skipped"),
    "reverse": phrase("play changes direction (with two players, you go again)"),
    "again": phrase("you go again"),
}


def wild_tag() -> str:
    return say_as("tag on a card", "wild")


def effect_tag(effect: Effect) -> str:
    return f"+{effect.draw}" if effect.draw else _TAGS[effect.name]()


def effect_label(effect: Effect) -> str:
    if effect.draw:
        return say("Make the next player draw {number}", number=effect.draw)
    return _LABELS[effect.name]()


def effect_clause(effect: Effect) -> str:
    if effect.draw:
        return say_n(
            "the next player draws {count} card", "the next player draws {count} cards", effect.draw
        )
    return _CLAUSES[effect.name]()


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
    for choice, effect in as_powers(effects_of(rules)).items():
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
    shown = [card for card in rules.pack if card.rank == rules.wild][:1]
    for choice in chain(*power_groups(rules).values()):
        cards = CARD_CHOICES[choice]
        shown += cards if len(cards) <= 2 else cards[:1]  # one card stands for a whole rank
    if rules.jokers:
        shown.append(JOKER)
    return tuple(dict.fromkeys(shown))
