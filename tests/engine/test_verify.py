from copy import deepcopy
from random import Random

import pytest

from engine.game import new_game
from engine.record import game_record
from engine.rules import OPTIONS, PRESETS
from engine.verify import RecordError, verify_record
from tests.engine.support import played_out

# It opens with 8H, for seat 1 to name, and lasts several hands.
GAME = played_out(new_game(PRESETS["duel"].rules, 2, bytes([5]) * 32), Random(1))
SWITCH = played_out(new_game(PRESETS["switch"].rules, 3, bytes([5]) * 32), Random(1))
JUNK = [None, True, -1, 1.0, "", "x" * 5000, [], [[]], [None, 1], {}, {"event": []}]


@pytest.fixture
def record():
    return game_record(GAME, "duel", ["person", "expert"])


@pytest.fixture
def switch():
    return game_record(SWITCH, "switch", ["person"] * 3)


def so_far(final, moves):
    """The same game after each of its first moves, which are chosen at random."""
    game, chance = new_game(final.rules, final.seats, final.seed), Random(1)
    while not game.outcome and game.step <= moves:
        yield game
        game = game.apply(game.turn, chance.choice(game.choices.moves()))


def stopped_record(game):
    return game_record(game, "", ["person"] * game.seats, stopped=True)


@pytest.fixture
def stopped():
    return stopped_record([*so_far(GAME, 30)][-1])


def refusal(record):
    with pytest.raises(RecordError) as caught:
        verify_record(record)
    return caught.value


def first(record, kind):
    """The number and content of the first event of this kind."""
    return next((n, event) for n, event in enumerate(record["events"], 1) if event["event"] == kind)


def test_keys_events_and_options_that_a_reader_does_not_know_are_ignored(record):
    record["note"] = record["rules"]["jokers"] = record["events"][2]["ms"] = 12
    record["events"].insert(3, {"event": "chat", "seat": "anyone"})
    record["events"].append({"event": "signature"})
    assert verify_record(record) == GAME


def test_the_order_of_cards_within_a_dealt_hand_does_not_matter(record):
    record["events"][0]["hands"][0].reverse()
    assert verify_record(record) == GAME


def test_it_matters_whose_hand_is_whose(record):
    record["events"][0]["hands"].reverse()
    assert refusal(record).event == 1


def test_another_seed_fails_at_the_deal(record):
    assert refusal(record | {"seed": "ab" * 32}).event == 1


def test_a_changed_draw_is_named_with_what_the_record_has_and_what_the_rules_give(record):
    number, draw = first(record, "draw")
    seat, true_card, draw["card"] = draw["seat"], draw["card"], "8H"
    assert str(refusal(record)) == (
        f"Event {number} differs: "
        f'the record has {{"event": "draw", "seat": {seat}, "card": "8H"}}, '
        f'but the rules give {{"event": "draw", "seat": {seat}, "card": "{true_card}"}}.'
    )


def test_an_illegal_move_is_named_with_what_was_allowed_and_why(record):
    record["events"][1] = {"event": "pass", "seat": 1}
    assert str(refusal(record)) == (
        'Event 2 is illegal: the record has {"event": "pass", "seat": 1}, '
        "but seat 1 is to name a suit. The dealer must name a suit first."
    )


def test_a_misspelt_event_counts_in_the_numbering_and_is_pointed_out(record):
    record["events"][1]["event"] = "Name"
    error = refusal(record)
    assert error.event == 3
    assert str(error).endswith('Event 2 was ignored, as "Name" is not a known event.')


@pytest.mark.parametrize(
    ("kind", "change", "why"),
    [
        ("name", {"seat": 0}, "another seat's turn"),
        ("name", {"seat": True}, "whole number"),
        ("name", {"suit": "X"}, "not a suit"),
        ("play", {"card": "8H"}, "not in the player's hand"),
        ("play", {"card": "1Z"}, "not a card"),
        ("play", {"event": "game_over"}, "hand is not over"),
        ("deal", {"dealer": True}, "differs"),
        ("hand_over", {"totals": [999, 0]}, "differs"),
        ("hand_over", {"ending": "drawn"}, "differs"),
        ("game_over", {"winners": [0, 1]}, "differs"),
    ],
)
def test_a_changed_event_is_the_one_named(record, kind, change, why):
    number, event = first(record, kind)
    event.update(change)
    error = refusal(record)
    assert error.event == number
    assert why in str(error)


def test_a_record_cut_short_anywhere_is_refused(record):
    events = record["events"]
    assert "has no events" in str(refusal(record | {"events": []}))
    for kept in [*range(1, 40), len(events) - 2, len(events) - 1]:
        assert f"stops after event {kept}," in str(refusal(record | {"events": events[:kept]}))


@pytest.mark.parametrize("extra", [{"event": "pass", "seat": 0}, {"event": "stopped", "moves": 30}])
def test_an_event_after_either_end_is_refused(record, stopped, extra):
    for each in (record, stopped):
        each["events"].append(extra)
        assert f"Event {len(each['events'])} comes after the end" in str(refusal(each))


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_stopped_after_any_move_replays_to_just_that_point(preset):
    for game in so_far(new_game(PRESETS[preset].rules, 2, GAME.seed), 120):
        assert verify_record(stopped_record(game)) == game


def test_a_game_stopped_between_hands_keeps_the_score_and_the_new_deal():
    game = next(game for game in so_far(GAME, 10_000) if game.results)
    record = stopped_record(game)
    assert [event["event"] for event in record["events"][-3:]] == ["hand_over", "deal", "stopped"]
    assert verify_record(record) == game


def test_a_stopped_record_cut_short_anywhere_is_refused_with_or_without_its_last_event(stopped):
    *events, stop = stopped["events"]
    for kept in range(len(events)):
        assert refusal(stopped | {"events": [*events[:kept], stop]}).event == kept + 1
        cut = stopped | {"events": events[: kept + 1]}
        assert f"stops after event {kept + 1}," in str(refusal(cut))


@pytest.mark.parametrize("dropped", [1, 2])
def test_a_stop_cannot_hide_the_result_of_the_last_move(record, dropped):
    record["events"][-dropped:] = [{"event": "stopped", "moves": GAME.step}]
    assert f"Event {len(record['events'])} differs" in str(refusal(record))


def test_the_unfinished_hand_of_a_stopped_game_is_checked_like_any_other(stopped):
    number, draw = first(stopped, "draw")
    draw["card"] = "8H"
    assert refusal(stopped).event == number


@pytest.mark.parametrize("moves", [None, 29, 31, 30.0, "30"])
def test_a_stop_with_the_wrong_count_of_moves_is_told_the_right_one(stopped, moves):
    stopped["events"][-1]["moves"] = moves
    assert str(refusal(stopped)).endswith('the rules give {"event": "stopped", "moves": 30}.')


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": 4}, "reads only formats 1 to 3"),
        ({"format": True}, '"format" must be a whole number, not true'),
        ({"seed": "9f"}, "64 hex digits"),
        ({"players": ["easy"]}, "2 to 10 seats, not 1"),
        ({"players": ["easy"] * 8}, "format 1 seats at most 7"),
        ({"players": [1, 2]}, '"person" or a level'),
        ({"events": {}}, '"events" must be a list'),
        ({"events": ["deal"]}, "Event 1 must be an object"),
    ],
)
def test_a_malformed_record_is_told_what_is_wrong(record, change, why):
    assert why in str(refusal(record | change))


@pytest.mark.parametrize("key", ["format", "preset", "rules", "seed", "players", "events"])
def test_a_missing_key_is_named(record, key):
    del record[key]
    assert str(refusal(record)) == f'The record has no "{key}".'


def test_a_missing_option_is_named_and_not_assumed(record):
    del record["rules"]["stacking"]
    assert "lack stacking" in str(refusal(record))


def test_contradictory_rules_are_refused(record):
    record["rules"]["scoring"] = "countdown"
    assert "Countdown needs reshuffling" in str(refusal(record))


@pytest.mark.slow
@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: repr(junk)[:12])
def test_junk_in_any_place_gets_a_short_sentence(record, junk):
    spoiled = [junk, record | {"events": [junk]}]
    spoiled += [record | {"rules": record["rules"] | {key: junk}} for key in ("draw", "target")]
    spoiled += [record | {key: junk} for key in ("format", "rules", "seed", "players", "events")]
    for kind in ("deal", "name", "draw", "play", "hand_over", "game_over"):
        number, event = first(record, kind)
        for key in event:
            spoiled.append(deepcopy(record))
            spoiled[-1]["events"][number - 1][key] = junk
    for each in spoiled:
        assert len(str(refusal(each))) < 1500


@pytest.mark.parametrize(
    ("powers", "why"),
    [
        *((wrong, "powers must be an object") for wrong in (None, "2:draw2", ["2"], True)),
        ({"1": "skip"}, 'or JK, not "1"'),
        *(({"2": wrong}, "must give 2 one of") for wrong in (2, None, ["skip"], "draw2,8:skip")),
    ],
)
def test_powers_of_the_wrong_shape_are_told_the_right_one(switch, powers, why):
    switch["rules"]["powers"] = powers
    assert why in str(refusal(switch))


@pytest.mark.parametrize("format_", [2, 3])
def test_junk_in_any_option_of_a_format_is_refused_by_the_options_name(switch, format_):
    switch["format"] = format_
    for option in (one for one in OPTIONS if one != "teams" or format_ == 3):
        for junk in (-1, 1.5, "x" * 5000, [], {"x" * 5000: 1}, {"2": "x" * 5000}):
            message = str(refusal(switch | {"rules": switch["rules"] | {option: junk}}))
            assert f"played: {option} " in message and len(message) < 1500


@pytest.mark.parametrize("then", [[], [{"event": "pass"}], [{"event": "play", "seat": 9}]])
def test_a_set_cut_short_is_named_at_its_last_card(switch, then):
    number = next(n for n, event in enumerate(switch["events"], 1) if "more" in event)
    error = refusal(switch | {"events": switch["events"][:number] + then})
    assert error.event == number and "leaves a set cut short" in str(error)


def test_a_false_call_is_named(switch):
    number, play = first(switch, "play")
    play.pop("more", None)
    play["call"] = True
    assert f"Event {number} is illegal" in (message := str(refusal(switch)))
    assert "takes no call" in message


def test_marks_written_out_as_false_mean_the_same_as_none(switch):
    switch["events"] = [{"more": False, "call": False} | event for event in switch["events"]]
    assert verify_record(switch) == SWITCH
