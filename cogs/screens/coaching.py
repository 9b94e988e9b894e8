"""The expert's advice in words: a hint during a game, and a review after it."""

from cogs.screens.faces import TEXT_FACES, Faces, suit_word
from cogs.screens.names import seat_names
from cogs.screens.parts import BLURPLE, TEXT_LIMIT, Part, Screen, divider, dotted, lines, small
from cogs.screens.situation import what_to_follow
from cogs.screens.words import counted, listed
from engine.house.coach_hint import Hint
from engine.house.coach_review import Mistake, Review
from engine.moves import Draw, Move, NameSuit, Play
from model.table import Table


def move_words(move: Move, faces: Faces) -> str:
    if isinstance(move, Play):
        named = "" if move.suit is None else f" for {suit_word(move.suit)}"
        return f"play {faces.card(move.card)}{named}"
    if isinstance(move, NameSuit):
        return f"name {suit_word(move.suit)}"
    return "draw" if isinstance(move, Draw) else "pass"


def hint_line(table: Table, hint: Hint, faces: Faces) -> str:
    return f"💡 The expert would **{move_words(hint.move, faces)}**: {_reason(table, hint)}."


def _reason(table: Table, hint: Hint) -> str:
    rival = seat_names(table)[hint.rival]
    suit = "" if hint.suit is None else suit_word(hint.suit)
    return {
        "only_move": "it is your only move",
        "goes_out": "it empties your hand",
        "attack": f"its power falls on {rival}",
        "cannot_follow": f"going by the draws and the cards seen, nothing that {rival} holds fits",
        "void": f"going by the draws and the cards seen, {rival} holds no {suit}, wilds aside",
        "sheds_wild": f"{rival} has {counted(hint.count, 'card')} left, and an eight costs 50",
        "keeps_wild": "that saves your wild for when nothing fits",
        "long_suit": f"you will hold {hint.count} {suit}, and no suit longer, wilds aside",
        "sheds_most": f"it sheds {hint.count} points, the most that you can without a wild",
        "few_fit": f"only {hint.count} of the {hint.out_of} cards hidden from you would fit",
        "waits": "that keeps the cards that fit for later",
        "judgement": f"no one fact decides it, but it rates this best of your {hint.count} moves",
    }[hint.why]


def review_screen(table: Table, review: Review, faces: Faces) -> Screen:
    if not review.choices:
        return Screen("### Review\nYou had no real choice to make in this game.", accent=BLURPLE)
    parts: list[Part | str] = []
    for mistake in review.mistakes:
        parts += [divider(), _mistake(table, mistake, faces)]
    if review.mistakes:
        verdict = "These cost you most:" if len(review.mistakes) > 1 else "This cost you most:"
    elif review.matched < review.choices:
        verdict = "Where you differed, your move was too close to its own to call."
    else:
        verdict = "A perfect match!"
    screen = Screen(
        f"### Review\nYou had **{counted(review.choices, 'real choice')}**, and matched the expert "
        f"in **{review.matched}** ({review.matched / review.choices:.0%}). {verdict}",
        *parts,
        small("Each move is judged by what you could know then. Costs are estimates."),
        accent=BLURPLE,
    )
    too_long = screen.content_length() > TEXT_LIMIT and faces.emojis
    return review_screen(table, review, TEXT_FACES) if too_long else screen


def _mistake(table: Table, mistake: Mistake, faces: Faces) -> str:
    game, names = mistake.view, seat_names(table)
    if game.rules.has_target:
        cost = f"About {counted(round(mistake.cost), 'point')}"
    else:
        cost = f"About {mistake.cost:.0f} in 100 games"
    others = [
        f"{names[seat]} had {counted(game.counts[seat], 'card')}"
        for seat in range(game.seats)
        if seat != game.seat
    ]
    better = mistake.better
    reason = "" if better.why == "judgement" else f": {_reason(table, better)}"
    return lines(
        dotted(f"**{cost}**", f"hand {game.hand_number}" if game.rules.has_target else None),
        what_to_follow(game, faces),
        f"You held {faces.cards(game.hand)}",
        small(f"{listed(others)}, with {game.stock or 'none'} in the stock"),
        f"You chose to {move_words(mistake.made, faces)}.",
        f"The expert would **{move_words(better.move, faces)}**{reason}.",
    )
