"""Positions with every card face up, in which exactly one move goes out first by force."""

from random import Random
from typing import Literal, NamedTuple

from engine.cards import EIGHT, PACK, Card, Cards, in_order
from engine.deal import Deal, choices
from engine.game import ENGINE_VERSION, Game
from engine.house.simple_levels import normal
from engine.moves import DRAW, Move
from engine.puzzles.solver import OUT, RULES, Solver
from engine.shuffle import shuffled
from engine.view import View

PLAYER, HOUSE = 0, 1
DRAW_PILE = 5
# A puzzle's depth is how many turns its player needs against the best defence.
# For each: the cards of the player and of the house, in deals that often have that depth.
HAND_SIZES = {3: (3, 3), 4: (4, 3), 5: (5, 4), 6: (4, 4), 7: (5, 4), 8: (6, 5)}
DEPTHS = tuple(HAND_SIZES)
FITTING = 3  # the fewest playable cards besides eights, so that a guess is unlikely to work
SEEDS_A_JOB = 20

Moves = tuple[Move, ...]
Verdict = Literal["open", "solved", "failed"]


class Puzzle(NamedTuple):
    depth: int
    top: Card
    hand: Cards
    theirs: Cards
    draw_pile: Cards  # next card first


class Turn(NamedTuple):
    seat: int
    move: Move
    drawn: Card | None


class Attempt(NamedTuple):
    """An attempt so far. After a wrong move, the cards are as they were before it."""

    view: View
    theirs: Cards
    draw_pile: Cards
    moves: Moves  # of both seats, from the start
    verdict: Verdict
    # The player's last move and what followed. After a wrong one, best play to the end.
    line: tuple[Turn, ...] = ()
    is_blocked: bool = False  # that line ends with nobody out
    better: Move | None = None


def start(puzzle: Puzzle) -> Game:
    hands = puzzle.hand, puzzle.theirs
    deal = Deal(
        version=ENGINE_VERSION,
        rules=RULES,
        seed=b"",  # nothing is ever shuffled
        number=1,
        dealer=HOUSE,
        dealt=hands,
        starter=puzzle.top,
        hands=hands,
        draws=((), ()),
        wilds=(EIGHT, EIGHT),
        stock=puzzle.draw_pile,
        pile=(puzzle.top,),
        turn=PLAYER,
    )
    return Game("", deal, choices(deal), (0, 0))


def candidate(depth: int, seed: int) -> Puzzle:
    """A random position, which may or may not pass `is_sound`."""
    pack = shuffled(PACK, seed.to_bytes(8), depth, 0)
    top = next(card for card in pack if card.rank != EIGHT)
    plain = (card for card in pack if card is not top and card.rank != EIGHT)
    fitting = [card for card in plain if card.suit is top.suit or card.rank == top.rank][:FITTING]
    rest = (*fitting, *(card for card in pack if card is not top and card not in fitting))
    mine, theirs = HAND_SIZES[depth]
    hands = in_order(rest[:mine]), in_order(rest[mine : mine + theirs])
    return Puzzle(depth, top, *hands, rest[-DRAW_PILE:])


def is_sound(puzzle: Puzzle) -> bool:
    """One move wins, at the stated depth; the house wins after any other; `normal` fails."""
    game = start(puzzle)
    solver = Solver(game.deal)
    if solver.value(game.deal, PLAYER) != OUT - (2 * puzzle.depth - 1):
        return False
    if sum(_value_of(solver, game, move) >= 0 for move in game.choices.moves()) > 1:
        return False
    while not game.outcome:
        is_players = game.turn == PLAYER
        move = normal(game.view(PLAYER), Random(0)) if is_players else _best_move(solver, game)
        game = _after(game, move)
    return bool(game.deal.hands[PLAYER])


def find(depth: int, first_seed: int) -> Puzzle | None:
    """The first sound puzzle from a few seeds. It tries few, so as not to hold up the worker."""
    candidates = (candidate(depth, first_seed + more) for more in range(SEEDS_A_JOB))
    return next(filter(is_sound, candidates), None)


def attempt_after(puzzle: Puzzle, moves: Moves) -> Attempt:
    """Play `moves`, then on to the player's next choice. Raises `IllegalMove`."""
    game = before = start(puzzle)
    solver, line = Solver(game.deal), list[Turn]()
    for move in moves:
        if _player_has_a_choice(game):
            before, line = game, []
        line.append(_turn(game, move))
        game = _after(game, move)
    is_lost, rest = solver.value(game.deal, PLAYER) <= 0, list[Move]()
    while not game.outcome and (is_lost or not _player_has_a_choice(game)):
        rest.append(move := _best_move(solver, game))
        line.append(_turn(game, move))
        game = _after(game, move)
    if not is_lost:
        verdict: Verdict = "solved" if game.outcome else "open"
        return Attempt(*_cards(game), (*moves, *rest), verdict, tuple(line))
    is_blocked = game.deal.ending != "out"
    return Attempt(
        *_cards(before), moves, "failed", tuple(line), is_blocked, _best_move(solver, before)
    )


def _cards(game: Game) -> tuple[View, Cards, Cards]:
    return game.view(PLAYER), game.deal.hands[HOUSE], game.deal.stock


def _player_has_a_choice(game: Game) -> bool:
    """The player's draws and passes are never a choice, so they are made automatically."""
    return game.turn == PLAYER and bool(game.choices.cards)


def _turn(game: Game, move: Move) -> Turn:
    return Turn(game.deal.turn, move, next(iter(game.deal.stock), None) if move == DRAW else None)


def _after(game: Game, move: Move) -> Game:
    return game.apply(game.deal.turn, move)


def _value_of(solver: Solver, game: Game, move: Move) -> int:
    return solver.value(_after(game, move).deal, game.deal.turn)


def _best_move(solver: Solver, game: Game) -> Move:
    return max(game.choices.moves(), key=lambda move: _value_of(solver, game, move))
