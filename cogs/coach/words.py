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
    "wild": phrase("The expert would **play {cards} and pick {suit}**."),
    "call": phrase("The expert would call “Last card!” and **play {cards}**."),
    "wild call": phrase(
        "The expert would call “Last card!”, then **play {cards} and pick {suit}**."
    ),
    "name": phrase("The expert would **pick {suit}**."),
    "draw": phrase("The expert would **draw**."),
    "pass": phrase("The expert would **pass**."),
}
NEXT_BEST: _Sentences = {
    "play": phrase("The next best move is to play {cards}."),
    "wild": phrase("The next best move is to play {cards} and pick {suit}."),
    "name": phrase("The next best move is to pick {suit}."),
    "draw": phrase("The next best move is to draw."),
    "pass": phrase("The next best move is to pass."),
}
ABOUT_AS_GOOD: _Sentences = {
    "play": phrase("Playing {cards} is about as good."),
    "wild": phrase("Playing {cards} and picking {suit} is about as good."),
    "name": phrase("Picking {suit} is about as good."),
    "draw": phrase("Drawing is about as good."),
    "pass": phrase("Passing is about as good."),
}
YOU_CHOSE: _Sentences = {
    "play": phrase("You played {cards}."),
    "wild": phrase("You played {cards} and picked {suit}."),
    "name": phrase("You picked {suit}."),
    "draw": phrase("You drew."),
    "pass": phrase("You passed."),
}

# The reasons that take one sentence with no plural. `_fact` has the others.
_FACTS: Mapping[Why, Phrase] = {
    "finishes": phrase("That lets you go again, and your last card fits."),
    "goes_out": phrase("That empties your hand."),
    "goes_out_for_team": phrase("That empties your hand, so your whole team wins the hand."),
    "cancels": phrase("That cancels the cards owed, so they can't come back round to you."),
    "can_finish": phrase("Otherwise your last card is {card}, and you can't finish on it."),
    "goes_again": phrase("That lets you go again."),
    "skips": phrase("That skips {rival}, so your own turn comes sooner."),
    "cannot_follow": phrase(
        "Going by the draws and the cards seen, {rival} has nothing to play on that."
    ),
    "void": phrase(
        "Going by the draws and the cards seen, {rival} has no {suit}, but may have {other_suit}."
    ),
    "drew_on": phrase(
        "{rival} last drew on {suit}, so is more likely to be out of {suit} than {other_suit}."
    ),
    "avoids_named": phrase(
        "{rival} picked {other_suit}, so probably wants {other_suit} more than {suit}."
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
        "That's harder to follow: {number} of the cards you can't see would fit, instead of "
        "{other}."
    ),
    "lone_card": phrase(
        "That gets rid of your only card in {suit}, which may be hard to play later."
    ),
}

# For a reason that kept coming up in one game.
LESSONS: Mapping[Why, Phrase] = {
    "finishes": phrase("Look for a card that lets you go again and play your last one."),
    "calls": phrase("Press **Last card!** before the play that leaves you one card."),
    "goes_out": phrase("If you can play all your cards, go for it!"),
    "goes_out_for_team": phrase(
        "If you can play all your cards, go for it! Your partner wins too."
    ),
    "answers": phrase("When you owe cards, stack one of your own if you can."),
    "cancels": phrase("Cancel the cards owed when they could come back to you."),
    "can_finish": phrase("Keep a plain card for last."),
    "plays": phrase("Play a card when you can."),
    "sheds_cards": phrase("Play cards of one rank together."),
    "keeps_wild": phrase("Save your wild cards for when nothing else fits."),
    "attacks": phrase("Use your cards that make others draw."),
    "goes_again": phrase("Use your cards that let you go again."),
    "holds_off": phrase("Don't let whoever has the fewest cards get a turn."),
    "helps_partner": phrase("Give your partner the turn when they're about to finish."),
    "skips": phrase("Use your cards that skip a player."),
    "sheds_in_time": phrase("Dump your high cards when someone is about to finish."),
    "cannot_follow": phrase("Watch what the next player draws on, and leave them that again."),
    "void": phrase("Watch which suit the next player draws on, and leave them that suit."),
    "drew_on": phrase("Watch which suit the next player draws on, and leave them that suit."),
    "avoids_named": phrase("Steer away from the suit the next player picked."),
    "keeps_power": phrase("Save a card with a power for when it matters."),
    "long_suit": phrase("Steer towards the suit you have most of."),
    "sheds_points": phrase("Play your high cards first."),
    "keeps_suits": phrase("Keep a card of each suit for as long as you can."),
    "keeps_pair": phrase("Keep two cards of one rank together: they let you change suit."),
    "leads_on": phrase("Play the card that more of your own cards can follow."),
    "few_fit": phrase("Count the cards played, and leave the next player with few that fit."),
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
                "You didn't press **Last card!**, so you drew {count} card.",
                "You didn't press **Last card!**, so you drew {count} cards.",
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
            return say("That makes your hand smaller, and passing doesn't.")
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
                "That keeps the turn away from {rival}, who has {count} card left.",
                "That keeps the turn away from {rival}, who has {count} cards left.",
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
                    "{rival} could finish soon, and cards left in your hand count against you.",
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
                    "The other way it's {suit}, and you have {number}.",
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
