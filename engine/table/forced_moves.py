"""The moves that a table makes for a person who has no choice.

An instant move tells the others that the player had nothing else to play. So with other people at
the table, a draw or pass that could have been voluntary still needs a press.
"""

from engine.moves import DRAW, PASS, Move
from engine.rules import traits_of
from engine.table.table import Table
from engine.view import View


def forced_move(table: Table, game: View) -> Move | None:
    """`game` is the view of the seat to move."""
    choices, rules = game.choices, game.rules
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
