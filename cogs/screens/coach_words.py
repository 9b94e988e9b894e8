"""The coach's sentences: what a move is, why one is better than another, and the lesson in it."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from cogs.screens.faces import Faces, suit_word
from cogs.screens.words import counted
from engine.cards import JOKER, Suit
from engine.house.coach_reasons import Reason, Why
from engine.moves import Draw, Move, NameSuit, Play

_Sentences = Mapping[str, str]  # for each kind of move

EXPERT_WOULD: _Sentences = {
    "play": "The expert would **play {cards}**.",
    "wild": "The expert would **play {cards} and name {suit}**.",
    "call": 'The expert would call "Last card" and **play {cards}**.',
    "wild call": 'The expert would call "Last card", then **play {cards} and name {suit}**.',
    "name": "The expert would **name {suit}**.",
    "draw": "The expert would **draw**.",
    "pass": "The expert would **pass**.",
}
NEXT_BEST: _Sentences = {
    "play": "The next best move is to play {cards}.",
    "wild": "The next best move is to play {cards} and name {suit}.",
    "name": "The next best move is to name {suit}.",
    "draw": "The next best move is to draw.",
    "pass": "The next best move is to pass.",
}
ABOUT_AS_GOOD: _Sentences = {
    "play": "Playing {cards} is about as good.",
    "wild": "Playing {cards} and naming {suit} is about as good.",
    "name": "Naming {suit} is about as good.",
    "draw": "Drawing is about as good.",
    "pass": "Passing is about as good.",
}
YOU_CHOSE: _Sentences = {
    "play": "You played {cards}.",
    "wild": "You played {cards} and named {suit}.",
    "name": "You named {suit}.",
    "draw": "You drew.",
    "pass": "You passed.",
}

# For a reason that kept coming up in one game.
LESSONS: Mapping[Why, str] = {
    "finishes": "Look for a card that gives you another turn to play your last one.",
    "calls": "Press **Last card!** before the play that leaves you one card.",
    "goes_out": "When you can play all your cards, do.",
    "answers": "When you owe cards, answer with a card of your own if you can.",
    "cancels": "Cancel the cards owed when they could come back to you.",
    "can_finish": "Keep a plain card for last.",
    "plays": "Play a card when you can.",
    "sheds_cards": "Play cards of one rank together.",
    "keeps_wild": "Save your wild cards for when nothing else fits.",
    "attacks": "Use your cards that make others draw.",
    "goes_again": "Use your cards that give you another turn.",
    "holds_off": "Keep the turn from whoever has the fewest cards.",
    "skips": "Use your cards that skip a player.",
    "sheds_in_time": "Get rid of your high cards when someone is close to going out.",
    "cannot_follow": "Watch what the next player draws on, and leave them that again.",
    "void": "Watch which suit the next player draws on, and leave them that suit.",
    "drew_on": "Watch which suit the next player draws on, and leave them that suit.",
    "avoids_named": "Steer away from the suit that the next player named.",
    "keeps_power": "Save a card with a power for when it matters.",
    "long_suit": "Steer play to the suit that you hold most of.",
    "sheds_points": "Play your high cards first.",
    "keeps_suits": "Keep a card of each suit for as long as you can.",
    "keeps_pair": "Keep two cards of one rank together: they let you change suit.",
    "leads_on": "Play the card that more of your own cards can follow.",
    "few_fit": "Count the cards played, and leave the next player few that fit.",
    "lone_card": "Play your only card of a suit while you have the chance.",
}


def move_sentence(sentences: _Sentences, move: Move, faces: Faces) -> str:
    if isinstance(move, NameSuit):
        return sentences["name"].format(suit=suit_word(move.suit))
    if not isinstance(move, Play):
        return sentences["draw" if isinstance(move, Draw) else "pass"]
    kind, with_call = ("play", "call") if move.suit is None else ("wild", "wild call")
    sentence = sentences.get(with_call, sentences[kind]) if move.call else sentences[kind]
    suit = "" if move.suit is None else suit_word(move.suit)
    return sentence.format(cards=_cards(move, faces), suit=suit)


def reason_sentence(reason: Reason, other: Move, names: Sequence[str], faces: Faces) -> str:
    """It follows the sentence that gives the better move, which is what "that" stands for."""
    fact = _fact(reason, other, names, faces)
    return f"{fact} Wild cards aren't counted." if reason.wilds_aside else fact


def _fact(reason: Reason, other: Move, names: Sequence[str], faces: Faces) -> str:
    ours, theirs = reason.counts
    rival = "" if reason.seat is None else names[reason.seat]
    card = "" if reason.card is None else faces.card(reason.card)
    suit, other_suit = [*map(suit_word, reason.suits), "", ""][:2]
    match reason.why:
        case "finishes":
            return "That gives you another turn at once, and your last card fits."
        case "calls":
            return f"You did not press **Last card!**, so you drew {counted(theirs, 'card')}."
        case "goes_out":
            return "That empties your hand."
        case "answers":
            return f"That saves you from drawing {counted(theirs, 'card')}."
        case "cancels":
            return "That cancels the cards owed, so they can't come back round to you."
        case "can_finish":
            return f"Otherwise your last card is {card}, and you may not go out on it."
        case "plays":
            if isinstance(other, Draw):
                return "That makes your hand smaller, and drawing makes it bigger."
            return "That makes your hand smaller, and passing does not."
        case "sheds_cards":
            return f"That gets rid of {ours} cards instead of {theirs}."
        case "keeps_wild":
            if reason.card is JOKER:
                return "That saves your joker for when nothing else fits."
            return f"That saves your wild {card} for when nothing else fits."
        case "attacks":
            if theirs:
                return f"That makes {rival} owe {ours} cards instead of {theirs}."
            return f"That makes {rival} owe {counted(ours, 'card')}."
        case "goes_again":
            return "That gives you another turn at once."
        case "holds_off":
            return f"That keeps the next turn from {rival}, who has {counted(theirs, 'card')} left."
        case "skips":
            return f"That skips {rival}, so your own turn comes sooner."
        case "sheds_in_time":
            return (
                f"{rival} may go out soon, and cards left in your hand count against you. "
                f"That gets rid of {ours} points instead of {theirs}."
            )
        case "cannot_follow":
            return f"Going by the draws and the cards seen, {rival} has nothing to play on that."
        case "void":
            return (
                f"Going by the draws and the cards seen, {rival} has no {suit}, "
                f"but may have {other_suit}."
            )
        case "drew_on":
            return f"{rival} last drew on {suit}, so is likelier to lack {suit} than {other_suit}."
        case "avoids_named":
            return f"{rival} named {other_suit}, so probably wants {other_suit} more than {suit}."
        case "keeps_power":
            return f"That saves {card} and its power for later."
        case "long_suit":
            return (
                f"That makes the suit {suit}, and you have {_in_suit(ours, reason.suits[0])} to "
                f"follow with. The other way, you have {_in_suit(theirs, reason.suits[1])}."
            )
        case "sheds_points":
            return (
                f"That gets rid of {ours} points instead of {theirs}. "
                "Cards left in your hand count against you."
            )
        case "keeps_suits":
            return f"That keeps a card in {suit}, so you can follow more suits."
        case "keeps_pair":
            return f"That keeps {card} with another card of its rank, to change suit with later."
        case "leads_on":
            return f"Your other cards follow that better: {ours} would fit, instead of {theirs}."
        case "few_fit":
            return (
                f"That is harder to follow: {ours} of the cards you can't see would fit, "
                f"instead of {theirs}."
            )
        case "lone_card":
            return f"That gets rid of your only card in {suit}, which may be hard to play later."
        case _:
            assert_never(reason.why)


def _cards(play: Play, faces: Faces) -> str:
    """In the order played, so twins are not counted together."""
    return " ".join(map(faces.card, play.cards))


def _in_suit(count: int, suit: Suit) -> str:
    word = suit_word(suit)
    return counted(count, word.removesuffix("s")) if count else f"no {word}"
