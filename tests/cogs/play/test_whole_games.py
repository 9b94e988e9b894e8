import json
from copy import copy

import pytest

from engine.rules import PRESETS
from tests.club import buttons, moves, text
from tests.leaks import cards_named


def short(preset):
    return {"rules": preset} | ({"target": 40} if PRESETS[preset].rules.has_target else {})


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
async def test_people_finish_a_game_and_see_only_their_own_cards(club, preset):
    people = [club.ann, club.bob]
    table = await club.game(*people, houses=preset != "duel", **short(preset))
    await club.play(*people)

    assert club.endings() == ["played_out"]
    assert club.leaks.checked > club.steps() / 2
    [(winner,)] = club.sql(
        "SELECT COALESCE(name, '🤖 Chip') FROM result_seats LEFT JOIN players ON key = player_key "
        "WHERE verdict = 'win'"
    )
    assert f"{winner} wins!" in text(table)
    assert all(buttons(message, "rematch") for message in (table, *map(club.hand, people)))


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "normal"])
async def test_a_challenge_to_the_house_deals_at_once_and_plays_to_its_end(club, level):
    result = await club.slash(club.ann, "challenge", level=level, target=40)

    assert not result.response.ephemeral
    assert result.followups[0].ephemeral and moves(result.followups[0])
    await club.play(club.ann)
    assert club.sql("SELECT kind, level, preset, ending FROM results") == [
        ("house", level, "duel", "played_out")
    ]


@pytest.mark.slow
async def test_seven_seats_play_with_two_packs(club):
    table = await club.game(club.ann, club.bob, houses=5, rules="casual")
    assert club.leaks.game_at(1, 0).view(None).stock == 104 - 35 - 1
    await club.play(club.ann, club.bob)
    assert "wins!" in text(table)


@pytest.mark.slow
async def test_a_finished_hand_shows_its_cards_and_points_on_both_messages(club):
    table = await club.game(club.ann, club.bob, target=1000)
    await club.play(club.ann, club.bob, until=lambda: club.sql("SELECT * FROM scores"))

    result = club.leaks.game_at(1, club.steps()).results[0]
    for message in (table, club.hand(club.ann), club.hand(club.bob)):
        assert set(sum(result.hands, ())) <= cards_named(message._message)
        assert f"0 → **{max(result.totals)}** pts" in text(message)
        assert "Hand 2" in text(message)
    assert club.sql("SELECT hand, seat, points, total FROM scores") == [
        (1, seat, result.points[seat], result.totals[seat]) for seat in (0, 1)
    ]


async def test_hands_update_themselves_when_someone_else_moves(club):
    await club.game(club.ann, club.bob)
    first = club.on_turn(club.ann, club.bob)
    second = club.bob if first is club.ann else club.ann
    assert f"**{first.name}**'s turn" in text(club.hand(second))

    await club.play(first)

    assert "▶️ **You**" in text(club.hand(second)) and moves(club.hand(second))
    assert f"-# {first.name} " in text(club.hand(second))


@pytest.mark.slow
async def test_a_rematch_among_people_is_one_lobby_with_the_same_rules_and_house_seats(club):
    old = await club.game(club.ann, club.bob, houses=1, rules="casual")
    await club.play(club.ann, club.bob)
    [rematch] = buttons(old, "rematch")

    club.send_press(club.bob, old, rematch)
    club.send_press(club.bob, old, rematch)
    await club.env.settle()

    assert club.sql("SELECT phase, preset FROM tables") == [("over", "casual"), ("lobby", "casual")]
    assert "bob" in text(club.table()) and "🤖 Chip" in text(club.table())
    assert "Waiting for ann" in text(club.table()) and "👤 ann" not in text(club.table())
    await club.press(club.cat, old, "rematch")
    assert "👤 cat" in text(club.table())
    await club.press(club.ann, old, "rematch")
    assert club.sql("SELECT phase FROM tables") == [("over",), ("playing",)]
    assert club.sql("SELECT COUNT(*) FROM seats WHERE table_id = 2") == [(4,)]


@pytest.mark.slow
async def test_a_rematch_against_the_house_deals_at_once(club):
    await club.slash(club.ann, "challenge", level="easy", rules="casual")
    await club.play(club.ann)
    await club.press(club.ann, club.hand(club.ann), "rematch")

    assert moves(club.hand(club.ann))
    assert "Bot difficulty: easy" in text(club.table())
    assert len(set(club.sql("SELECT seed FROM tables"))) == 2


async def test_the_leak_watch_notices_a_hand_made_public(club):
    await club.slash(club.ann, "challenge")
    hand = club.hand(club.ann)._message
    club.env.backend.create_message(
        club.channel.id, hand.author_id, components=hand.components, flags=1 << 15
    )
    assert any("leaked" in fault for fault in club.leaks.faults)
    club.leaks.faults.clear()


async def test_the_leak_watch_lets_only_the_private_preferences_show_their_four_eights(club):
    panel = (await club.slash(club.ann, "preferences")).response._message
    assert len(cards_named(panel)) == 4 and not club.leaks.faults
    for was, now in (("eight_of_clubs", "nine_of_clubs_black"), ("c8:prefer", "c8:server")):
        altered = copy(panel)
        altered.components = json.loads(json.dumps(panel.components).replace(was, now))
        club.leaks.check(altered)
    club.env.backend.create_message(
        club.channel.id, panel.author_id, components=panel.components, flags=1 << 15
    )
    assert len(club.leaks.faults) == 3
    club.leaks.faults.clear()
