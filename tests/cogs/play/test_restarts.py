import pytest

from tests.club import buttons, cards_in, moves, privately, text
from tests.engine.support import position


async def test_a_lobby_goes_on_from_its_old_buttons(club):
    table = await club.lobby(club.ann, club.bob)
    seat = club.hand(club.bob)
    await club.restart()
    await club.press(club.cat, table, "join")
    await club.press(club.ann, table, "start")
    await club.press(club.bob, seat, "refresh")
    assert cards_in(seat) == 5


@pytest.mark.slow
async def test_three_people_finish_a_game_across_restarts_and_are_all_on_the_board(club):
    people = [club.ann, club.bob, club.cat]
    table = await club.game(*people, target=50)
    while club.endings() == [None]:
        stop_at = club.steps() + 15
        await club.play(*people, until=lambda stop_at=stop_at: club.steps() >= stop_at)
        before = [text(club.hand(who)) for who in people]
        await club.restart()
        for who in people:
            for refresh in buttons(club.hand(who), "refresh"):
                await who.click(club.hand(who), custom_id=str(refresh))
        assert [text(club.hand(who)) for who in people] == before

    assert "wins!" in text(table)
    board = text((await club.slash(club.dan, "leaderboard")).response)
    assert all(who.name in board for who in people)
    assert not (await club.press(club.ann, table, "rematch")).response.ephemeral


async def test_open_suit_buttons_still_play_the_wild(club):
    await club.game(club.ann, club.bob, target=1000)

    def choosing():
        who = club.on_turn(club.ann, club.bob)
        return who if buttons(club.hand(who), "suit") else None

    await club.play(club.ann, club.bob, until=choosing)
    who, steps = choosing(), club.steps()
    await club.restart()
    await club.move(who)
    assert club.sql("SELECT move FROM moves WHERE step = ?", steps)[0][0][0] == "8"


async def test_a_house_bot_that_was_to_move_moves(club):
    await club.restart(house_pause_seconds=10)
    table = (await club.slash(club.ann, "challenge", rules="standard")).response
    await club.play(club.ann)
    assert "**🤖 Chip**'s turn" in text(table)

    await club.restart(house_pause_seconds=0)

    assert "**ann**'s turn" in text(table)
    await club.press(club.ann, club.hand(club.ann), "refresh")
    assert moves(club.hand(club.ann))


async def test_the_house_waits_its_pause_before_moving(club):
    await club.restart(house_pause_seconds=10)
    await club.slash(club.ann, "challenge", rules="standard")
    await club.rig(position("7H", ["2H 3H 4C", "9H 5C"]))
    await club.move(club.ann)
    await club.env.advance_time(9)
    assert club.movers() == ["person"] and not moves(club.hand(club.ann))
    await club.env.advance_time(1.1)
    assert club.movers() == ["person", "house"] and moves(club.hand(club.ann))


@pytest.mark.slow
async def test_a_finished_table_that_was_never_shown_is_redrawn_at_start(club):
    table = await club.game(club.ann, club.bob, rules="casual")
    club.env.inject_error("PATCH", club.edits_of(table, "token"), status=500, times=None)
    await club.play(club.ann, club.bob)
    assert "wins!" not in text(table)
    club.env.backend.faults.clear()
    await club.restart()
    assert "wins!" in text(table)


async def test_a_table_that_is_current_costs_no_request_at_start(club):
    await club.game(club.ann, club.bob)
    before = len(club.env.http_requests)
    await club.restart()
    assert not [one for one in club.env.http_requests[before:] if "/channels/" in one.path]


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET engine_version = 99 WHERE id = 1",
        "UPDATE moves SET move = 'nonsense' WHERE table_id = 1",
        "UPDATE moves SET move = 'pass' WHERE table_id = 1",
        "UPDATE moves SET step = step + 100 WHERE table_id = 1",
        'UPDATE tables SET rules = \'{"draw": "sideways"}\' WHERE id = 1',
    ],
)
async def test_a_game_that_will_not_replay_closes_alone_with_no_result(club, damage):
    broken = await club.game(club.ann, club.bob)
    await club.play(club.ann, club.bob, until=lambda: club.steps() >= 2)
    await club.slash(club.cat, "challenge")
    club.sql(damage)

    await club.restart()

    assert club.endings() == ["unplayable", None] and not club.sql("SELECT * FROM results")
    assert "saved game wouldn't open" in text(broken)
    assert "has ended" in privately(await club.press_anyway(club.ann, broken, "c8:hand:1:0"))
    steps = club.steps()
    await club.play(club.cat, until=lambda: club.steps() > steps)
    assert club.steps() > steps


@pytest.mark.slow
async def test_a_finished_game_that_no_longer_replays_keeps_its_result(club):
    await club.game(club.ann, club.bob, rules="casual")
    await club.play(club.ann, club.bob)
    club.sql("UPDATE tables SET engine_version = 99")
    await club.restart()
    hand = club.hand(club.ann)
    await club.press_anyway(club.ann, hand, "c8:refresh:1:0")
    assert "The result stands" in text(hand) and len(club.verdicts()) == 2
