"""How much skill a game has room for: `python -m tools.benchmarks.cheat mau_mau --seats 4`.

The cheat searches as the expert does, but sees every hand. Only the stock is hidden from it.
"""

import argparse
from random import Random

from cli.standings import wilson_interval
from engine.game import Game, new_game
from engine.house import search
from engine.house.book import normal
from engine.house.sampling import World, WorldSampler
from engine.moves import Move
from engine.rules import PRESETS


class _Peeking(WorldSampler):
    def __init__(self, game: Game) -> None:
        super().__init__(game.view(game.turn))
        self._deal = game.deal

    def sample(self, chance: Random) -> World:
        hands, stock = list(map(list, self._deal.hands)), self._deal.stock
        return World(self.view, hands, chance.sample(stock, len(stock)), chance.getrandbits(32))


def cheat(game: Game) -> Move:
    return search.best_move(_Peeking(game), game.choices.moves(), search.MOVE_STEPS)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a cheat against `normal`.")
    parser.add_argument("preset", choices=PRESETS)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    chance, wins = Random(asked.seed), 0.0
    for number in range(asked.games):
        deal, own = divmod(number, asked.seats)
        seed = Random(f"{asked.seed} {deal}").randbytes(32)
        game = new_game(PRESETS[asked.preset].rules, asked.seats, seed)
        while not game.outcome:
            seat = game.deal.turn
            if seat == own and game.choices.is_real:
                game = game.apply(seat, cheat(game))
            else:
                game = game.apply(seat, normal(game.view(seat), chance))
        if own in game.outcome.winners:
            wins += 1 / len(game.outcome.winners)
    low, high = wilson_interval(wins, asked.games)
    print(f"The cheat wins {wins / asked.games:.1%} ({low:.1%} to {high:.1%}).")


if __name__ == "__main__":
    main()
