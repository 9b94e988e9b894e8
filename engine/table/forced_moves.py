"""The moves that a table makes for a person who has no choice.

An instant move tells the others that the player had nothing else to play. So with other people at
the table, a move that could have been voluntary still needs a press, unless its player has asked
not to be bothered.
"""

from typing import Literal

from engine.moves import DRAW, PASS, Move, Play
from engine.rules import traits_of
from engine.table.table import Table
from engine.turns import faces_that_fit
from engine.view import View

# A rule that stops a card which looks as if it fits.
Blocker = Literal["special_last", "wild_on_wild"]


def why_unplayable(game: View) -> Blocker | None:
    """When the seat to move can play nothing. `game` is its view."""
    if game.choices.cards or game.choices.name_suit or game.drawn:
        return None
    if len(game.hand) == 1 and faces_that_fit(game, game.wild or 0) & game.hand[0].bit:
        return "special_last"
    holds_a_wild = any(card.rank == game.wild for card in game.hand)
    is_blocked = holds_a_wild and game.on_wild and not (game.owed or game.rules.wild_on_wild)
    return "wild_on_wild" if is_blocked else None


def forced_move(table: Table, game: View) -> Move | None:
    """`game` is the view of the seat to move."""
    choices, rules = game.choices, game.rules
    is_wanted = game.seat is not None and table.seats[game.seat].owner_id in table.auto_movers
    if is_wanted and not choices.has_several:
        for move in choices.moves():
            if not (isinstance(move, Play) and move.call):  # remembering to call is the game
                return move
    if choices.automatic or choices.cards or not (choices.draw or choices.pass_):
        return choices.automatic
    if game.owed:
        might_be_a_choice = rules.stacking and bool(traits_of(rules).answers)
    elif game.drawn and rules.draw == "one_may_play":
        might_be_a_choice = True  # to keep a card that fits
    else:
        might_be_a_choice = choices.draw and rules.free_draw
    if might_be_a_choice and len(table.user_ids) > 1:
        return None
    return DRAW if choices.draw else PASS
