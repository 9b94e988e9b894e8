"""A game that is over, as one JSON object. docs/records.md describes the format."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from engine.cards import Cards
from engine.deal import Deal
from engine.events import Drew, Event, HandResult, Named, Outcome, Passed, Played, Reshuffled
from engine.game import Game
from engine.moves import PASS
from engine.rules import BASIC_OPTIONS, Rules, is_basic_game

_FAMILY_OPTIONS = (
    *("pack_size", "jokers", "hand_size", "wild", "wild_value", "wild_on_wild", "wild_names"),
    *("powers", "mixed_stacking", "play_after_penalty", "sets", "last_card"),
    *("finish_on_power", "hands"),
)
# Each format's options, in the order written. Formats 2 and 3 write any newer option after these.
FORMAT_OPTIONS = {
    1: BASIC_OPTIONS,
    2: (*BASIC_OPTIONS, *_FAMILY_OPTIONS),
    3: (*BASIC_OPTIONS, *_FAMILY_OPTIONS, "teams"),
}
# Only games in teams have it. A reader of format 2 would ignore `teams`, and misjudge the game.
TEAMS_FORMAT = 3

Json = dict[str, Any]

# The keys of each kind of event. Only a `play` can lack any: its last three, unless they hold.
EVENT_KEYS = {
    "deal": ("dealer", "hands", "starter"),
    "name": ("seat", "suit"),
    "draw": ("seat", "card"),
    "play": ("seat", "card", "suit", "more", "call"),
    "reshuffle": (),
    "pass": ("seat",),
    "hand_over": ("ending", "totals"),
    "game_over": ("winners",),
    "stopped": ("moves",),
}


def game_record(game: Game, preset: str, players: Sequence[str], *, stopped: bool = False) -> Json:
    """The record of a finished game. `players` holds "person" or a level for each seat.

    `stopped` promises that no more moves will be made, so that a game left unfinished has one too.
    """
    if game.outcome is None and not stopped:
        raise ValueError(
            "A game has no record until it is over, since that reveals its seed. "
            "If it has stopped for good, pass stopped=True."
        )
    if len(players) != game.seats:
        raise ValueError(f"The game has {game.seats} seats, not {len(players)}.")
    if game.is_waiting:  # by the rules, that turn is over
        game = game.apply(game.deal.turn, PASS)
    events: list[Json] = []
    for deal, result in zip(game.finished, game.results, strict=True):
        events += [deal_event(deal), *_turn_events(deal.log, deal.draws), _hand_over(result)]
    if game.outcome:
        events.append(_game_over(game.outcome))
    else:
        deal = game.deal
        events += [deal_event(deal), *_turn_events(deal.log, deal.draws), stopped_event(game)]
    basic_or_family = 1 if is_basic_game(game.rules, game.seats) else 2
    format_ = TEAMS_FORMAT if game.rules.teams else basic_or_family
    options = written_options(game.rules)
    listed = {name: options[name] for name in FORMAT_OPTIONS[format_]}
    return {
        "format": format_,
        **({"engine_version": game.version} if game.version > 1 else {}),
        "preset": preset,
        "rules": listed if format_ == 1 else listed | options,
        "seed": game.seed.hex(),
        "players": list(players),
        "events": events,
    }


def written_options(rules: Rules) -> Json:
    """Every option, but `teams` only for a game in teams."""
    return {name: one for name, one in rules.as_json().items() if name != "teams" or rules.teams}


def events_of_move(before: Game, after: Game) -> list[Json]:
    """What the one move that led from `before` to `after` adds to the record."""
    hand_ended = len(after.finished) > len(before.finished)
    deal = after.finished[-1] if hand_ended else after.deal
    draws = [now[len(then) :] for then, now in zip(before.deal.draws, deal.draws, strict=True)]
    events = list(_turn_events(deal.log[len(before.deal.log) :], draws))
    if hand_ended:
        events.append(_hand_over(after.results[-1]))
        events.append(_game_over(after.outcome) if after.outcome else deal_event(after.deal))
    return events


def deal_event(deal: Deal) -> Json:
    return {
        "event": "deal",
        "dealer": deal.dealer,
        "hands": [[str(card) for card in hand] for hand in deal.dealt],
        "starter": str(deal.starter),
    }


def stopped_event(game: Game) -> Json:
    # Without the count, a record that had lost its last few moves would still verify.
    return {"event": "stopped", "moves": game.step - game.waits}


def _turn_events(log: Sequence[Event], draws: Sequence[Cards]) -> Iterator[Json]:
    # The public log only counts the cards drawn; `draws` holds their faces, in the same order.
    faces = [iter(cards) for cards in draws]
    for event in log:
        match event:
            case Played(seat, card, suit, more, call):
                extras = {"suit": suit is not None and suit.letter, "more": more, "call": call}
                play: Json = {"event": "play", "seat": seat, "card": str(card)}
                yield play | {key: value for key, value in extras.items() if value}
            case Drew(seat, count):
                for card in islice(faces[seat], count):
                    yield {"event": "draw", "seat": seat, "card": str(card)}
            case Passed(seat):
                yield {"event": "pass", "seat": seat}
            case Named(seat, named):
                yield {"event": "name", "seat": seat, "suit": named.letter}
            case Reshuffled():
                yield {"event": "reshuffle"}


def _hand_over(result: HandResult) -> Json:
    return {"event": "hand_over", "ending": result.ending, "totals": list(result.totals)}


def _game_over(outcome: Outcome) -> Json:
    return {"event": "game_over", "winners": list(outcome.winners)}
