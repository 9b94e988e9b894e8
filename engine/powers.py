"""Card powers, such as draw two or skip, and the ways to say which cards have one."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.cards import JOKER, PACK, RANKS, Card, Cards, Suit, rank_name


class Effect(NamedTuple):
    """`Turns.play` acts on these fields, in the order that the cards were played."""

    name: str
    draw: int = 0  # more cards owed
    cancels: bool = False  # nothing is owed any more
    skips: bool = False
    reverses: bool = False
    again: bool = False

    @property
    def answers(self) -> bool:
        """Whether stacking lets it be played by someone who owes cards."""
        return bool(self.draw or self.cancels)


EFFECTS: Mapping[str, Effect] = {
    effect.name: effect
    for effect in (
        *(Effect(f"draw{count}", draw=count) for count in range(1, 10)),
        Effect("cancel", cancels=True),
        Effect("skip", skips=True),
        Effect("reverse", reverses=True),
        Effect("again", again=True),
    )
}

COLOURS = {"black": (Suit.SPADES, Suit.CLUBS), "red": (Suit.HEARTS, Suit.DIAMONDS)}


def _choices_of_rank(rank: int) -> dict[str, Cards]:
    name, cards = rank_name(rank), tuple(card for card in PACK if card.rank == rank)
    colours = {
        colour + name: tuple(card for card in cards if card.suit in suits)
        for colour, suits in COLOURS.items()
    }
    return {name: cards, **colours, **{str(card): (card,) for card in cards}}


# Each way to say which cards have a power: `2`, `blackJ`, `QS` or `JK`. Wider ones come first.
CARD_CHOICES: Mapping[str, Cards] = {
    **{choice: cards for rank in RANKS for choice, cards in _choices_of_rank(rank).items()},
    str(JOKER): (JOKER,),
}

Powers = tuple[tuple[str, str], ...]  # a choice of cards and an effect, in the order above


def in_order_of_choice(powers: Mapping[str, str]) -> Powers:
    return tuple((choice, powers[choice]) for choice in CARD_CHOICES if choice in powers)


def effects_by_card(powers: Powers) -> dict[Card, Effect]:
    """The most specific choice wins: `QS` over `blackQ` over `Q`."""
    return {card: EFFECTS[effect] for choice, effect in powers for card in CARD_CHOICES[choice]}
