"""Replays a game record from its seed, and names the first place where it is wrong."""

import json
import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from engine.cards import parse_card, parse_suit
from engine.game import Game, new_game
from engine.moves import DRAW, PASS, IllegalMove, Move, NameSuit, Play
from engine.options import RulesError
from engine.powers import CARD_CHOICES, EFFECTS
from engine.record import (
    EVENT_KEYS,
    FORMAT_OPTIONS,
    TEAMS_FORMAT,
    Json,
    deal_event,
    events_of_move,
    stopped_event,
)
from engine.rules import BASIC_MAX_SEATS, BASIC_OPTIONS, OPTIONS, Rules
from engine.shuffle import SEED_BYTES

_LONGEST_QUOTE = 900  # room for a deal to ten seats
_LONGEST_OPTION = 40


class RecordError(ValueError):
    """A record is malformed, or is not the game that its seed and the rules give."""

    def __init__(self, message: str, event: int | None = None) -> None:
        super().__init__(message)
        self.event = event  # its place in `events`, from 1, if one event is at fault


def verify_record(record: object) -> Game:
    """The game that `record`, a parsed JSON value, describes. Raises `RecordError`.

    A game that stopped early has no `outcome`.
    """
    if not isinstance(record, dict):
        raise RecordError(f"A record is a JSON object, not {_kind_of(record)}.")
    game = _game_as_dealt(record)
    events = _field(record, "events", list)
    try:
        return _replayed(game, events)
    except RecordError as error:
        # A misspelt event is ignored like any unknown one, and the fault then shows in the next.
        number = error.event or 0
        if number > 1 and (kind := events[number - 2]["event"]) not in EVENT_KEYS:
            hint = f"Event {number - 1} was ignored, as {_quoted(kind)} is not a known event."
            raise RecordError(f"{error} {hint}", number) from None
        raise


def record_seed(record: Json) -> bytes:
    seed = _field(record, "seed", str)
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", seed):
        raise RecordError(f"The seed must be {2 * SEED_BYTES} hex digits, not {_quoted(seed)}.")
    return bytes.fromhex(seed)


def _replayed(game: Game, events: list[object]) -> Game:
    due = deque([deal_event(game.deal)])  # what the rules give before anyone next has a choice
    is_over = False
    for number, event in _known_events(events):
        if is_over:
            raise RecordError(
                f"Event {number} comes after the end of the game: the record has {_quoted(event)}.",
                number,
            )
        if not due and event["event"] == "stopped":
            due.append(stopped_event(game))
        elif not due:
            before, game = game, _after_move(game, _move_events(events, number), number)
            due.extend(events_of_move(before, game))
        expected = due.popleft()
        if _comparable(event) != _comparable(expected):
            raise RecordError(
                f"Event {number} differs: the record has {_quoted(event)}, "
                f"but the rules give {_quoted(expected)}.",
                number,
            )
        is_over = event["event"] in ("game_over", "stopped")
    if not is_over:
        missing = f"the rules give {_quoted(due[0])} next" if due else _legal_moves_in_words(game)
        stop = f"stops after event {len(events)}" if events else "has no events"
        raise RecordError(f"The record {stop}, but {missing}.")
    return game


def _game_as_dealt(record: Json) -> Game:
    if (version := _field(record, "format", int)) not in FORMAT_OPTIONS:
        raise RecordError(
            f"The record is in format {_quoted(version)}; this version reads only formats 1 to 3."
        )
    _field(record, "preset", str)
    players = _field(record, "players", list)
    if not all(isinstance(player, str) for player in players):
        raise RecordError(f'Each player must be "person" or a level, not {_quoted(players)}.')
    engine = _field(record, "engine_version", int) if "engine_version" in record else 1
    options, seed = _field(record, "rules", dict), record_seed(record)
    if version == 1:
        options = _format_1_options(options, len(players))
    elif version < TEAMS_FORMAT:
        options = options | {"teams": False}  # its first readers ignored that name
    try:
        return new_game(_rules(options), len(players), seed, engine)
    except ValueError as error:
        raise RecordError(f"The record's rules can't be played: {error}") from None


def _format_1_options(options: Json, seats: int) -> Json:
    """Format 1 must have every basic option, and ignores any other."""
    if missing := [one for one in BASIC_OPTIONS if one not in options]:
        raise RecordError(
            f"The record's rules lack {', '.join(missing)}, which format 1 always has."
        )
    if seats > BASIC_MAX_SEATS:
        raise RecordError(
            f"The record has {seats} players, but format 1 seats at most {BASIC_MAX_SEATS}."
        )
    return {option: options[option] for option in BASIC_OPTIONS}


def _rules(options: Json) -> Rules:
    known = {option: options[option] for option in OPTIONS if option in options}
    for option, value in known.items():
        if option == "powers":
            _check_powers(value)
        elif isinstance(value, list | dict) or len(_dumped(value)) > _LONGEST_OPTION:
            raise RulesError(f"{option} can't be {_quoted(value)}.")
    return Rules().changed(known)


def _check_powers(powers: object) -> None:
    if not isinstance(powers, dict):
        raise RulesError(
            f'powers must be an object such as {{"2": "draw2"}} or {{}}, not {_quoted(powers)}.'
        )
    for cards, effect in powers.items():
        if cards not in CARD_CHOICES:
            raise RulesError(
                f"powers takes cards such as 2, blackJ, QS or JK, not {_quoted(cards)}."
            )
        if not (isinstance(effect, str) and effect in EFFECTS):
            raise RulesError(
                f"powers must give {cards} one of {', '.join(EFFECTS)}, not {_quoted(effect)}."
            )


def _field(record: Json, key: str, kind: type) -> Any:
    if key not in record:
        raise RecordError(f'The record has no "{key}".')
    if type(record[key]) is not kind:  # not isinstance, to which true is a number
        raise RecordError(f'"{key}" must be {_kind_of(kind())}, not {_quoted(record[key])}.')
    return record[key]


def _known_events(events: list[object], first: int = 1) -> Iterator[tuple[int, Json]]:
    for number in range(first, len(events) + 1):
        event = events[number - 1]
        if not (isinstance(event, dict) and isinstance(event.get("event"), str)):
            raise RecordError(
                f'Event {number} must be an object with an "event" name, not {_quoted(event)}.',
                number,
            )
        if event["event"] in EVENT_KEYS:
            yield number, event


def _move_events(events: list[object], number: int) -> list[Json]:
    """Event `number`, and the other plays of its set."""
    found: list[Json] = []
    last = number
    for place, event in _known_events(events, number):
        if found and (event["event"] != "play" or event.get("seat") != found[0].get("seat")):
            break
        found.append(event)
        if event["event"] != "play" or event.get("more") is not True:
            return found
        last = place
    raise RecordError(
        f"Event {last} leaves a set cut short: the record has {_quoted(found[-1])}, "
        'but "more" means that a play by the same seat comes next.',
        last,
    )


def _after_move(game: Game, events: list[Json], number: int) -> Game:
    event, quoted = events[0], events if events[1:] else events[0]
    turn = game.deal.turn
    try:
        if "seat" in EVENT_KEYS[event["event"]]:
            if type(event.get("seat")) is not int:
                raise IllegalMove('Its "seat" must be a whole number.')
            if event["seat"] != turn:
                raise IllegalMove("It is another seat's turn.")
        return game.apply(turn, _move_of(events))
    except IllegalMove as why:
        raise RecordError(
            f"Event {number} is illegal: the record has {_quoted(quoted)}, "
            f"but {_legal_moves_in_words(game)}. {why}",
            number,
        ) from None


def _move_of(events: list[Json]) -> Move:
    event = events[-1]
    suit = event.get("suit")
    match event["event"]:
        case "draw" | "reshuffle":
            return DRAW
        case "pass":
            return PASS
        case "name" | "play":
            try:
                if event["event"] == "name":
                    return NameSuit(parse_suit(_text(suit)))
                named = None if suit is None else parse_suit(_text(suit))
                *under, card = (parse_card(_text(one.get("card"))) for one in events)
                return Play(card, named, tuple(under), event.get("call") is True)
            except ValueError as error:
                raise IllegalMove(f"{error}.") from None
    raise IllegalMove("The hand is not over.")


def _text(value: object) -> str:
    return value[:_LONGEST_OPTION] if isinstance(value, str) else _quoted(value)


def _legal_moves_in_words(game: Game) -> str:
    choices = game.choices
    options = ["name a suit"] * choices.name_suit
    options += [f"play {card}" for card in choices.cards]
    options += ["draw"] * choices.draw + ["pass"] * choices.pass_
    return f"seat {game.turn} is to {' or '.join(options)}"


def _comparable(event: Json) -> str:
    """The event's known keys, as JSON text, because in Python 1 == 1.0 == True."""
    known = {key: event.get(key) for key in ("event", *EVENT_KEYS[event["event"]])}
    known |= {key: None for key in ("more", "call") if known.get(key) is False}
    if isinstance(hands := known.get("hands"), list):
        known["hands"] = [_in_any_order(hand) for hand in hands]
    if "winners" in known:
        known["winners"] = _in_any_order(known["winners"])
    return _dumped(known)


def _in_any_order(values: object) -> object:
    return sorted(values, key=_dumped) if isinstance(values, list) else values


def _dumped(value: object) -> str:
    try:
        return json.dumps(value)
    except RecursionError:
        return "a value nested too deeply to show"


def _quoted(value: object) -> str:
    text = _dumped(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def _kind_of(value: object) -> str:
    kinds = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
    return kinds.get(type(value)) or _quoted(value)
