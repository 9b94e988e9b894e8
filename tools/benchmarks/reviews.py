"""How well hints and reviews do their job: `python -m tools.benchmarks.reviews`.

One seat plays the same deals as `easy`, which picks its cards and suits at random, as `normal` and
as `expert`, always against `normal`. Each game is reviewed. Hints are asked for in `normal`'s
positions, and blunders are planted in its games, one at a time, by rules that ask no expert.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from time import process_time

from engine.cards import SUITS
from engine.coach.hint import hint
from engine.coach.review import Position, Review, judge, real_choices, summarise, to_judge
from engine.game import new_game
from engine.house import LEVELS
from engine.moves import DRAW, PASS, Move, Play
from engine.rules import PRESETS, Rules
from engine.shuffle import SEED_BYTES
from engine.view import View

TABLES = ["duel:2", "classic:4", "casual:2", "action:3"]
TABLES += ["mau_mau:2", "switch:2", "pesten:4", "huit_americain:2", "rockaway:2"]
HINTS_A_GAME = 3


def wasted_wild(view: View, made: Move) -> Move | None:
    """A wild where a plain card fits and nobody is near going out, naming the shortest suit."""
    wilds = [card for card in view.choices.cards if card.rank == view.wild]
    if not wilds or not isinstance(made, Play) or made.card in wilds or min(view.counts) < 3:
        return None
    held = Counter(card.suit for card in view.hand if card.rank != view.wild)
    return view.choices.play((wilds[0],), min(SUITS, key=held.__getitem__))


def needless_cards(view: View, made: Move) -> Move | None:
    """Drawing the cards owed with an answer in hand, or keeping a plain card drawn that fits."""
    if not isinstance(made, Play) or made.card.rank == view.wild:
        return None
    if view.owed and view.choices.draw:
        return DRAW
    is_plain = not view.rules.effect_of(made.card)
    return PASS if view.drawn and view.choices.pass_ and is_plain else None


def missed_call(view: View, made: Move) -> Move | None:
    return replace(made, call=False) if isinstance(made, Play) and made.call else None


BLUNDERS: Mapping[str, Callable[[View, Move], Move | None]] = {
    "wasted wild": wasted_wild,
    "needless cards": needless_cards,
    "missed call": missed_call,
}


@dataclass
class Findings:
    costs: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # of a hand
    verdicts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    hints: Counter[str] = field(default_factory=Counter)
    # Whether the review showed the blunder, and whether it showed `normal`'s own move there.
    planted: dict[str, list[tuple[bool, bool]]] = field(default_factory=lambda: defaultdict(list))
    seconds: list[float] = field(default_factory=list)


def own_moves(rules: Rules, seats: int, level: str, seed: str) -> Iterator[Position]:
    chance = Random(seed)
    game = new_game(rules, seats, chance.randbytes(SEED_BYTES))
    while (seat := game.turn) is not None:
        view = game.view(seat)
        move = LEVELS["normal" if seat else level](view, chance)
        if not seat:
            yield view, move
        game = game.apply(seat, move)


def measure(rules: Rules, seats: int, games: int, seed: int) -> Findings:
    found = Findings()
    for number in range(games):
        for level in LEVELS:
            moves = list(own_moves(rules, seats, level, f"{seed} {number}"))
            began, choices = process_time(), real_choices(moves)
            judgements = {view.step: judge(view, made) for view, made in to_judge(choices)}
            review = summarise(choices, list(judgements.values()))
            found.costs[level].append(review.cost / (choices[-1][0].hand_number if choices else 1))
            found.verdicts[level][review.verdict] += bool(choices)
            if level != "expert":
                found.seconds.append(process_time() - began)
            if level != "normal":
                continue
            chance = Random(f"blunders {seed} {number}")
            for view, _ in chance.sample(choices, min(HINTS_A_GAME, len(choices))):
                advice = hint(view)
                is_equal = advice.is_close or advice.other is None
                found.hints["reason" if advice.reason else "equal" if is_equal else "none"] += 1
            for name, blunder_in in BLUNDERS.items():
                places = [(view, bad) for view, made in moves if (bad := blunder_in(view, made))]
                if places:
                    # Each choice is judged alone, so the rest of the game need not be again.
                    view, bad = chance.choice(places)
                    with_blunder = real_choices(
                        (one, bad if one is view else m) for one, m in moves
                    )
                    again = judgements | {view.step: judge(view, bad)}
                    with_it = summarise(with_blunder, list(again.values()))
                    found.planted[name].append((_shows(with_it, view), _shows(review, view)))
    return found


def _shows(review: Review, view: View) -> bool:
    return any(mistake.view is view for mistake in review.mistakes)


def report(found: Findings) -> Iterator[str]:
    for level, costs in found.costs.items():
        verdicts = ", ".join(f"{n} {verdict}" for verdict, n in found.verdicts[level].most_common())
        yield f"{level} loses {_mean(costs)} a hand: {verdicts}"
    gaps = [a - b for a, b in zip(found.costs["easy"], found.costs["normal"], strict=True)]
    yield f"easy loses {_mean(gaps)} more than normal"
    for name, results in found.planted.items():
        shown, control = map(sum, zip(*results, strict=True))
        yield f"{name}: {shown} of {len(results)} shown; normal's own move there, {control}"
    hints = found.hints
    yield (
        f"{hints.total()} hints: {hints['reason']} give a reason, {hints['equal']} say only that "
        f"two moves are about equal, {hints['none']} neither"
    )
    yield f"a review takes {median(found.seconds):.2f} s, and at most {max(found.seconds):.2f} s"


def _mean(values: list[float]) -> str:
    return f"{fmean(values):.1f} ± {1.96 * stdev(values) / sqrt(len(values)):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure hints and reviews.")
    parser.add_argument("tables", nargs="*", default=TABLES, metavar="PRESET:SEATS")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    for table in asked.tables:
        preset, seats = table.split(":")
        found = measure(PRESETS[preset].rules, int(seats), asked.games, asked.seed)
        print(table, *report(found), sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
