import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from simcord.components import walk_components

from cogs.common.ids import parse_button_id
from cogs.common.panels import Panel
from cogs.common.ui.faces import TEXT_FACES
from cogs.lobby.panel import rules_and_seats_screen
from cogs.lobby.screens import lobby_screen
from cogs.play.moves import move_from_press
from cogs.play.screens import results, story
from cogs.play.screens.hand import hand_screen
from cogs.play.screens.picture import scene_of
from cogs.play.screens.table import table_screen
from cogs.rules.editor import PAGES
from cogs.rules.how_to_play import how_to_play_screen
from cogs.settings.screens import defaults_screen
from engine.cards import in_order
from engine.deal import choices
from engine.events import Drew, Played, Reshuffled
from engine.moves import Move, parse_move
from engine.rules import PRESETS
from engine.settings import Usage
from engine.table.config import TableConfig
from engine.table.forced_moves import forced_move
from tests.cogs.screens import EMOJI_FACES, assert_discord_takes, seated
from tests.engine.support import (
    after,
    games_in_play,
    position,
    random_generators,
    with_hidden_cards_rearranged,
)
from tests.leaks import MOVE_VERBS

QUICK = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def screen_for(state, seat, faces=TEXT_FACES, wild=None):
    if seat is None:
        return table_screen(state.view(None), faces)
    return hand_screen(state.view(seat + 1), faces, wild)


@pytest.mark.slow
@QUICK
@given(games_in_play(), random_generators())
def test_screens_are_the_same_however_the_hidden_cards_lie(game, rng):
    for seat in (None, *range(game.seats)):
        other = with_hidden_cards_rearranged(game, seat, rng)
        one, two = screen_for(seated(game), seat), screen_for(seated(other), seat)
        assert one.to_components() == two.to_components()
        assert scene_of(seated(game).view(None)) == scene_of(seated(other).view(None))


@pytest.mark.slow
@QUICK
@given(games_in_play(), st.sampled_from([TEXT_FACES, EMOJI_FACES]))
def test_every_screen_is_within_discords_limits(game, faces):
    state = seated(game, name="*" * 31)
    for seat in (None, *range(game.seats)):
        assert_discord_takes(screen_for(state, seat, faces))
    assert_discord_takes(how_to_play_screen(TableConfig(rules=game.rules), game.seats, faces))
    lobby = state._replace(game=None).with_table(phase="lobby")
    assert_discord_takes(lobby_screen(lobby.view(None), 100))
    busy = Usage(10**6, 10**5, 10**4)
    for page in (*PAGES, "seats", "power.Q"):
        assert_discord_takes(rules_and_seats_screen(lobby.table, Panel(page, 0)))
        assert_discord_takes(
            defaults_screen(lobby.table.config, Panel(page, 0), None, (busy, busy))
        )


@pytest.mark.slow
@QUICK
@given(games_in_play(), random_generators())
def test_the_buttons_of_any_hand_reach_every_legal_move_and_no_other(game, rng):
    if game.outcome or game.choices.automatic:
        return
    deal = game.deal
    if not deal.drawn:  # a far larger hand than play would give
        hands = list(deal.hands)
        hands[deal.turn] = in_order([*hands[deal.turn], *deal.stock[: rng.randrange(40)]])
        deal = deal._replace(hands=tuple(hands))
    game = game._replace(deal=deal, choices=choices(deal)._replace(automatic=None))
    state, reached, to_open, seen = seated(game), set(), [None], set()
    if forced_move(state.table, state.turn_view):
        return
    while to_open and len(seen) < 150:
        screen = screen_for(state, game.turn, EMOJI_FACES, to_open.pop())
        assert_discord_takes(screen)
        for part in walk_components(screen.to_components()):
            press = parse_button_id(part.get("custom_id", ""))
            if press and press.verb in MOVE_VERBS:
                step = move_from_press(press, game.choices)
                if isinstance(step, Move):
                    assert game.choices.allow(step)
                    reached.add(str(step))
                elif (type(step), step) not in seen:
                    seen.add((type(step), step))
                    to_open.append(step)
    assert to_open or {str(move).rstrip("!") for move in game.choices.moves()} <= reached


@pytest.mark.parametrize("preset", PRESETS)
def test_how_to_play_has_three_tips(preset):
    parts = walk_components(
        how_to_play_screen(
            TableConfig(preset, PRESETS[preset].rules), None, TEXT_FACES
        ).to_components()
    )
    [tips] = [part["content"] for part in parts if part.get("content", "").startswith("**Tips")]
    assert tips.count("\n- ") == 3


def story_of(game, moves, seat=None):
    """What a seat is told, having pressed only the first of these moves."""
    state = seated(game)
    for number, move in enumerate(moves.split()):
        state = state.with_move(parse_move(move), "table" if number else "person")
    view = state.view(None if seat is None else seat + 1)
    tell = story.last_moves if seat is None else partial(story.latest_news, notes=[])
    lines = tell(view, view.game, TEXT_FACES)
    return [re.sub("[`\ufe0e]", "", line) for line in lines if line != story.BLANK]


def test_a_turn_is_one_line_even_across_a_reshuffle():
    game = position("7H", ["2C 3C", "7D 9S"], stock="4S", under="9H", draw="until_playable")
    assert story_of(game, "draw 9H 9S") == [
        "p0 drew 2 cards and played 9♥ (discards reshuffled)",
        "p1 played 9♠ · 🔔 one card left!",
    ]
    assert story_of(game, "draw 9H 9S", seat=0)[0].startswith("You drew 4♠ 9♥ and played 9♥")


def test_countdowns_new_cards_belong_to_the_play_that_earned_them():
    game = position("7H", ["9H", "2C 3C"], preset="countdown", counters=[3, 8], stock="4S 5S 6S")
    assert story_of(game, "9H draw pass") == [
        "p0 played 9♥ · p0 counted down and drew 2",
        "p1 drew 1 card and passed",
    ]


def last_hand_told(state, seat, faces=TEXT_FACES):
    view = state.view(None if seat is None else seat + 1)
    return results.hand_result(view, view.game, faces)


def test_a_hands_result_is_worded_for_each_reader_and_follows_names_emojis_and_play():
    game = after(position("7H", ["7S", "2C 3C"]), "7S")
    state = seated(game)
    assert "**You** finished with" in last_hand_told(state, 0)
    assert "**p0** finished with" in last_hand_told(state, 1) and "You held" in last_hand_told(
        state, 1
    )
    assert "You" not in last_hand_told(state, None)
    assert "<:" in last_hand_told(state, 0, EMOJI_FACES)
    assert "**q0** finished with" in last_hand_told(seated(game, name="q"), 1)


@pytest.mark.parametrize(("plays", "shrunk"), [(2, False), (3, True)])
def test_a_hands_result_is_news_for_a_round_and_no_reshuffle_opens_it_again(plays, shrunk):
    game = after(position("7H", ["7S", "2C 3C"]), "7S")
    log = (*[Played(0, game.deal.starter, None)] * plays, Reshuffled(), Drew(0, 1, "turn"))
    later = game._replace(deal=game.deal._replace(log=log))
    assert len(later.deal.pile) == 1
    assert results.is_fresh(later.view(None)) != shrunk
