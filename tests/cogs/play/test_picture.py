from dataclasses import replace
from random import Random

import pytest

from cogs.common.art.scene import Scene, SeatScene, TeamScene
from cogs.common.ui.faces import card_name
from cogs.play.screens.picture import alt_text, scene_of
from engine.cards import PACK, Suit, parse_card
from engine.events import Played
from engine.game import new_game
from engine.house import LEVELS
from engine.rules import PRESETS
from engine.table.config import TableConfig
from engine.table.state import TableState
from engine.table.table import Person, Seat, Table

NAMES = ("Ann", "Bob", "Cat")
FOUR = (*NAMES, "Dan")


def positions(preset, seats=3, **options):
    game, chance = new_game(PRESETS[preset].rules.changed(options), seats, bytes(32)), Random(1)
    yield game
    while (seat := game.turn) is not None:
        game = game.apply(seat, game.choices.automatic or LEVELS["normal"](game.view(seat), chance))
        yield game


def scene(game, ending=None, names=NAMES):
    seats = tuple(Seat(Person(n, name, f"user{n}")) for n, name in enumerate(names, 1))
    phase = "over" if ending else "playing"
    table = Table(1, 2, TableConfig("standard", game.rules), seats, 1, phase=phase, ending=ending)
    return scene_of(TableState(table, game).view(None))


def second_hand():
    return [game for game in positions("standard") if game.view(None).hand_number == 2]


def test_a_game_played_out_turns_up_every_hand_and_says_who_won():
    *_, game = positions("standard")
    result, view = scene(game, "played_out"), game.view(None)
    assert tuple(seat.shown for seat in result.seats) == view.last_hand.hands
    text = alt_text(result)
    assert text.startswith(f"{NAMES[view.outcome.winners[0]]} wins the game.")
    held = [card for hand in view.last_hand.hands for card in hand]
    assert held and all(card_name(card) in text for card in held)


@pytest.mark.parametrize("ending", [None, "forfeit", "resigned", "deserted", "moderator"])
def test_any_other_game_turns_up_nothing(ending):
    assert [seat.shown for seat in scene(second_hand()[0], ending).seats] == [None] * 3


def test_a_single_hand_shows_the_points_that_decided_its_places():
    *_, game = positions("casual")
    _, second, third = scene(game, "played_out").by_place
    assert [second.worth, third.worth] == sorted(
        game.rules.points(s.shown) for s in (second, third)
    )


def test_what_a_hand_scored_is_marked_until_a_round_of_the_next_has_been_played():
    marked = set()
    for game in second_hand()[:12]:
        view = game.view(None)
        is_new = sum(isinstance(event, Played) for event in view.log) <= 3
        gains = tuple(seat.gained for seat in scene(game).seats)
        assert gains == (view.last_hand.points if is_new else (0, 0, 0))
        marked.add(any(gains))
    assert marked == {True, False}


def test_wide_names_that_would_be_cut_to_the_same_start_give_way_to_usernames():
    names = ("東京都の山田太郎", "東京都の山本花子", "山田太郎")
    plates = [seat.plate for seat in scene(next(positions("standard")), names=names).seats]
    assert plates == ["@user1", "@user2", "山田太郎"]


def test_the_alt_text_says_all_that_the_picture_shows():
    seats = (
        SeatScene("Ann", "Ann", 1, 31, False, False, False, gained=31),
        SeatScene("Bob", "Bob", 4, 0, False, True, False),
        SeatScene("Cat", "Cat", 7, 1, True, False, False),
    )
    assert alt_text(Scene((parse_card("8S"),), Suit.HEARTS, 20, 2, -1, seats, False)) == (
        "The top card is the eight of spades. The suit to follow is hearts. It's Bob's turn. "
        "A penalty of 2 cards is waiting to be drawn. The draw pile has 20 cards. "
        "Play goes anticlockwise, against the order that follows. "
        "Ann has 1 card and 31 points. The last hand added 31 points to that score. "
        "Bob has 4 cards and 0 points. Cat has 7 cards and 1 point. Cat is away."
    )


@pytest.mark.parametrize(("counters", "teams"), [(False, False), (True, False), (False, True)])
@pytest.mark.parametrize("over", [False, True])
def test_the_longest_alt_text_fits_and_keeps_every_seat(over, counters, teams):
    seat = SeatScene("N" * 56, "", 100, 10_000, True, False, over, over, gained=1000)
    seats = tuple(
        replace(seat, plate=f"@{n}{'w' * 31}", to_play=n == 0, shown=PACK if over else None)
        for n in range(10)
    )
    longest = Scene((parse_card("QD"),), Suit.DIAMONDS, 100, 100, -1, seats, counters)
    if teams:
        seats = tuple(replace(seat, team=n % 2) for n, seat in enumerate(seats))
        sides = (TeamScene("Team Blue", "", over), TeamScene("Team Orange", ""))
        longest = replace(longest, seats=seats, teams=sides)
    text = alt_text(longest)
    assert ("are Team Orange." in text) == teams
    assert len(text) <= 1024
    assert all(f"@{n}wwwwww has 100 cards" in text for n in range(10))


def test_partners_sit_alternately_and_the_alt_text_gives_each_team_its_score_once():
    table = scene(next(positions("classic", 4, teams=True)), names=FOUR)
    assert [seat.team for seat in table.seats] == [0, 1, 0, 1]
    assert alt_text(table).endswith(
        "Dan has 5 cards. Ann and Cat are Team Blue. Team Blue has 0 points. "
        "Bob and Dan are Team Orange. Team Orange has 0 points."
    )


def test_the_team_of_whoever_goes_out_wins_and_nobodys_cards_are_counted():
    *_, game = positions("party", 4, teams=True)
    result = scene(game, "played_out", FOUR)
    [won] = [seat.team for seat in result.seats if not seat.cards]
    assert [team.winner for team in result.teams] == [won == 0, won == 1]
    assert [seat.winner for seat in result.seats] == [won == 0, won == 1] * 2
    assert alt_text(result).startswith(f"Team {('Blue', 'Orange')[won]} wins the game.")
    assert "worth" not in alt_text(result)


def test_an_avatar_goes_to_its_own_seat_and_leaves_with_its_owner():
    ann, bob, cat = (Person(n, name) for n, name in enumerate(NAMES, 1))
    seats = (Seat(ann), Seat(level="easy"), Seat(bob, left=True), Seat(cat))
    game = next(positions("party", 4))
    table = Table(1, 2, TableConfig("party", game.rules), seats, 1, phase="playing")
    shown = scene_of(TableState(table, game).view(None), {2: b"bob", 3: b"cat"}).seats
    assert [seat.avatar for seat in shown] == [None, None, None, b"cat"]
    assert [seat.robot for seat in shown] == [None, 0, None, None]
