"""Solves puzzles slowly and surely, by trying every move through `Game`."""

from math import inf

from tests.engine.support import after, position


def game_of(puzzle):
    top, hand, theirs, pile = (" ".join(map(str, one)) for one in [[puzzle.top], *puzzle[2:]])
    return position(top, [hand, theirs], stock=pile, draw="one", scoring="none", reshuffle=False)


_KNOWN = {}


def turns_to_go_out(game, seat=0):
    """How many turns of its own `seat` needs, whatever the other does."""
    deal = game.deal
    if game.outcome:
        return inf if deal.hands[seat] else 0
    key = seat, deal.hands, deal.stock, deal.pile[-1], deal.named, deal.turn
    if key not in _KNOWN:
        each = [turns_to_go_out(game.apply(game.turn, one), seat) for one in game.choices.moves()]
        _KNOWN[key] = 1 + min(each) if game.turn == seat else max(each)
    return _KNOWN[key]


def winning_moves(game):
    return [move for move in game.choices.moves() if turns_to_go_out(game.apply(0, move)) < inf]


def played(puzzle, moves):
    return after(game_of(puzzle), " ".join(map(str, moves)))
