"""The coach's sentences: what a move is, why one is better than another, and the lesson in it."""

from collections.abc import Mapping, Sequence

from cogs.common.i18n import Phrase, phrase, say, say_n
from cogs.common.ui.faces import CardFaces, suit_word
from cogs.common.ui.words import sentences
from engine.cards import JOKER, Card
from engine.coach.reasons import MoveReason, Why
from engine.moves import Draw, Move, NameSuit, Play

_Sentences = Mapping[str, Phrase]  # for each kind of move

EXPERT_WOULD: _Sentences = {
    "play": phrase("The expert would **play {cards}**."),
    "wild": phrase("The expert would **play {cards} and name {suit}**."),
    "call": phrase("The expert would call “Last card!” and **play {cards}**."),
    "wild call": phrase(
        "The expert would call “Last card!”, then **play {cards} and name {suit}**."
    ),
    "name": phrase("The expert would **name {suit}**."),
    "draw": phrase("The expert would **draw**."),
    "pass": phrase("The expert would **pass**."),
}
NEXT_BEST: _Sentences = {
    "play": phrase("The next best move is to play {cards}."),
    "wild": phrase("The next best move is to play {cards} and name {suit}."),
    "name": phrase("The next best move is to name {suit}."),
    "draw": phrase("The next best move is to draw."),
    "pass": phrase("The next best move is to pass."),
}
ABOUT_AS_GOOD: _Sentences = {
    "play": phrase("Playing {cards} is about as good."),
    "wild": phrase("Playing {cards} and naming {suit} is about as good."),
    "name": phrase("Naming {suit} is about as good."),
    "draw": phrase("Drawing is about as good."),
    "pass": phrase("Passing is about as good."),
}
YOU_CHOSE: _Sentences = {
    "play": phrase("You played {cards}."),
    "wild": phrase("You played {cards} and named {suit}."),
    "name": phrase("You named {suit}."),
    "draw": phrase("You drew."),
    "pass": phrase("You passed."),
}

# The reasons that take one sentence with no plural. `_fact` has the others.
_FACTS: Mapping[Why, Phrase] = {
    "finishes": phrase("That gives you another turn at once, and your last card fits."),
    "goes_out": phrase("That empties your hand."),
    "goes_out_for_team": phrase("That empties your hand, so your whole team wins the hand."),
    "cancels": phrase("That cancels the cards owed, so they can't come back round to you."),
    "can_finish": phrase("Otherwise your last card is {card}, and you may not go out on it."),
    "goes_again": phrase("That gives you another turn at once."),
    "skips": phrase("That skips {rival}, so your own turn comes sooner."),
    "cannot_follow": phrase(
        "Going by the draws and the cards seen, {rival} has nothing to play on that."
    ),
    "void": phrase(
        "Going by the draws and the cards seen, {rival} has no {suit}, but may have {other_suit}."
    ),
    "drew_on": phrase(
        "{rival} last drew on {suit}, so is likelier to lack {suit} than {other_suit}."
    ),
    "avoids_named": phrase(
        "{rival} named {other_suit}, so probably wants {other_suit} more than {suit}."
    ),
    "keeps_power": phrase("That saves {card} and its power for later."),
    "keeps_suits": phrase("That keeps a card in {suit}, so you can follow more suits."),
    "keeps_pair": phrase(
        "That keeps {card} with another card of its rank, to change suit with later."
    ),
    "leads_on": phrase(
        "Your other cards follow that better: {number} would fit, instead of {other}."
    ),
    "few_fit": phrase(
        "That is harder to follow: {number} of the cards you can't see would fit, "
        "instead of {other}."
    ),
    "lone_card": phrase(
        "That gets rid of your only card in {suit}, which may be hard to play later."
    ),
}

# For a reason that kept coming up in one game.
LESSONS: Mapping[Why, Phrase] = {
    "finishes": phrase("Look for a card that gives you another turn to play your last one."),
    "calls": phrase("Press **Last card!** before the play that leaves you one card."),
    "goes_out": phrase("When you can play all your cards, do."),
    "goes_out_for_team": phrase("When you can play all your cards, do: your partner wins too."),
    "answers": phrase("When you owe cards, answer with a card of your own if you can."),
    "cancels": phrase("Cancel the cards owed when they could come back to you."),
    "can_finish": phrase("Keep a plain card for last."),
    "plays": phrase("Play a card when you can."),
    "sheds_cards": phrase("Play cards of one rank together."),
    "keeps_wild": phrase("Save your wild cards for when nothing else fits."),
    "attacks": phrase("Use your cards that make others draw."),
    "goes_again": phrase("Use your cards that give you another turn."),
    "holds_off": phrase("Keep the turn from whoever has the fewest cards."),
    "helps_partner": phrase("Give your partner the turn when they are close to going out."),
    "skips": phrase("Use your cards that skip a player."),
    "sheds_in_time": phrase("Get rid of your high cards when someone is close to going out."),
    "cannot_follow": phrase("Watch what the next player draws on, and leave them that again."),
    "void": phrase("Watch which suit the next player draws on, and leave them that suit."),
    "drew_on": phrase("Watch which suit the next player draws on, and leave them that suit."),
    "avoids_named": phrase("Steer away from the suit that the next player named."),
    "keeps_power": phrase("Save a card with a power for when it matters."),
    "long_suit": phrase("Steer play to the suit that you hold most of."),
    "sheds_points": phrase("Play your high cards first."),
    "keeps_suits": phrase("Keep a card of each suit for as long as you can."),
    "keeps_pair": phrase("Keep two cards of one rank together: they let you change suit."),
    "leads_on": phrase("Play the card that more of your own cards can follow."),
    "few_fit": phrase("Count the cards played, and leave the next player few that fit."),
    "lone_card": phrase("Play your only card of a suit while you have the chance."),
}


def move_sentence(kinds: _Sentences, move: Move, faces: CardFaces) -> str:
    if isinstance(move, NameSuit):
        return kinds["name"](suit=suit_word(move.suit))
    if not isinstance(move, Play):
        return kinds["draw" if isinstance(move, Draw) else "pass"]()
    kind, with_call = ("play", "call") if move.suit is None else ("wild", "wild call")
    sentence = kinds.get(with_call, kinds[kind]) if move.call else kinds[kind]
    suit = "" if move.suit is None else suit_word(move.suit)
    return sentence(cards=faces.as_played(move.cards), suit=suit)


def reason_sentence(reason: MoveReason, other: Move, names: Sequence[str], faces: CardFaces) -> str:
    """It follows the sentence that gives the better move, which is what "that" stands for."""
    fact = _fact(reason, other, names, faces)
    return sentences(fact, say("Wild cards aren't counted.")) if reason.wilds_aside else fact


def both_save_sentence(wild: Card, faces: CardFaces) -> str:
    """It follows the sentence that calls another move about as good."""
    if wild is JOKER:
        return say("Either way, you save your joker for when nothing else fits.")
    card = faces.card(wild)
    return say("Either way, you save your wild {card} for when nothing else fits.", card=card)


def _fact(reason: MoveReason, other: Move, names: Sequence[str], faces: CardFaces) -> str:
    ours, theirs = reason.counts
    rival = "" if reason.seat is None else names[reason.seat]
    card = "" if reason.card is None else faces.card(reason.card)
    suit, other_suit = [*map(suit_word, reason.suits), "", ""][:2]
    match reason.why:
        case "calls":
            return say_n(
                "You did not press **Last card!**, so you drew {count} card.",
                "You did not press **Last card!**, so you drew {count} cards.",
                theirs,
            )
        case "answers":
            return say_n(
                "That saves you from drawing {count} card.",
                "That saves you from drawing {count} cards.",
                theirs,
            )
        case "plays":
            if isinstance(other, Draw):
                return say("That makes your hand smaller, and drawing makes it bigger.")
            return say("That makes your hand smaller, and passing does not.")
        case "sheds_cards":
            return say_n(
                "That gets rid of {count} card instead of {other}.",
                "That gets rid of {count} cards instead of {other}.",
                ours,
                other=theirs,
            )
        case "keeps_wild":
            if reason.card is JOKER:
                return say("That saves your joker for when nothing else fits.")
            return say("That saves your wild {card} for when nothing else fits.", card=card)
        case "attacks":
            if theirs:
                return say_n(
                    "That makes {rival} owe {count} card instead of {other}.",
                    "That makes {rival} owe {count} cards instead of {other}.",
                    ours,
                    rival=rival,
                    other=theirs,
                )
            return say_n(
                "That makes {rival} owe {count} card.",
                "That makes {rival} owe {count} cards.",
                ours,
                rival=rival,
            )
        case "holds_off":
            return say_n(
                "That keeps the next turn from {rival}, who has {count} card left.",
                "That keeps the next turn from {rival}, who has {count} cards left.",
                theirs,
                rival=rival,
            )
        case "helps_partner":
            return say_n(
                "That gives the turn to your partner {name}, who has {count} card left.",
                "That gives the turn to your partner {name}, who has {count} cards left.",
                ours,
                name=rival,
            )
        case "sheds_in_time":
            return sentences(
                say(
                    "{rival} may go out soon, and cards left in your hand count against you.",
                    rival=rival,
                ),
                _points_shed(ours, theirs),
            )
        case "long_suit":
            return sentences(
                say_n(
                    "That makes the suit {suit}, and you have {count} card to follow with.",
                    "That makes the suit {suit}, and you have {count} cards to follow with.",
                    ours,
                    suit=suit,
                ),
                say(
                    "The other way it is {suit}, and you have {number}.",
                    suit=other_suit,
                    number=theirs,
                ),
            )
        case "sheds_points":
            return sentences(
                _points_shed(ours, theirs), say("Cards left in your hand count against you.")
            )
    return _FACTS[reason.why](
        rival=rival, card=card, suit=suit, other_suit=other_suit, number=ours, other=theirs
    )


def _points_shed(ours: int, theirs: int) -> str:
    return say_n(
        "That gets rid of {count} point instead of {other}.",
        "That gets rid of {count} points instead of {other}.",
        ours,
        other=theirs,
    )
