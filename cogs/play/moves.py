"""What a press on a card, a suit, Draw or Pass means."""

from cogs.common.ids import ButtonId
from cogs.play.screens.move_buttons import PartialPlay
from engine.cards import Suit, parse_suit
from engine.moves import Move, Play, parse_move
from engine.view import Choices


def move_from_press(button: ButtonId, choices: Choices) -> Move | PartialPlay | Suit | None:
    """The move that a press makes, or else what is chosen so far. None if it is out of date."""
    if button.verb == "group":
        suit = parse_suit(button.argument)
        return suit if choices.cards else None
    move = parse_move(button.verb if button.verb in ("draw", "pass") else button.argument)
    if not isinstance(move, Play) or move.suit is not None:
        return move
    if not choices.may_lay(move.cards):
        return None
    if button.verb == "add" or (button.verb == "play" and choices.followers(move.cards)):
        return PartialPlay(move.cards)
    return PartialPlay(move.cards, is_complete=True) if choices.names_suit(move.cards) else move
