import pytest

from engine.table.timing import DAY, WEEK
from tests.club import buttons, cards_in, labels, moves, privately, text
from tests.engine.support import position

# Each of them always has a heart to play, so that a turn is one move.
HEARTS = ["2H 3H 4H 5H 2S 3S", "9H 10H JH QH 2C 3C"]


def turn_pings(club, who):
    return [ping for ping in club.pings(who) if "your turn" in text(ping)]


@pytest.mark.slow
@pytest.mark.parametrize(("pace", "seconds"), [("fast", 30), ("normal", 90), ("relaxed", DAY)])
async def test_the_house_plays_the_turn_when_time_is_up(club, two_at_a_table, pace, seconds):
    await two_at_a_table("7H", HEARTS, pace=pace)
    await club.wait(seconds - 1)
    assert club.steps() == 0
    await club.wait(2)
    assert club.movers() == ["house"]
    hand = privately(await club.press(club.ann, club.hand(club.ann), "refresh"))
    assert "You ran out of time. A bot played" in hand and "Miss another" in hand
    assert "ann ran out of time. A bot played" in text(club.table())


async def test_a_slow_player_gets_one_ping_which_goes_when_they_move(club, two_at_a_table):
    await two_at_a_table("7H", HEARTS)
    await club.wait(29)
    assert not turn_pings(club, club.ann)
    await club.wait(50)
    [ping] = turn_pings(club, club.ann)
    assert ping.ping_user_ids == [club.ann.id] and labels(ping) == ["My hand"]

    await club.press(club.ann, club.public()[-1], "hand")
    assert turn_pings(club, club.ann) == [ping]
    await club.move(club.ann)
    assert not turn_pings(club, club.ann)


async def test_drawing_does_not_earn_a_second_ping_in_the_same_turn(club, two_at_a_table):
    await two_at_a_table("7H", ["2S 3S", "2C 3C"], stock="9H 4S", free_draw=True)
    await club.wait(31)
    await club.press(club.ann, club.hand(club.ann), "draw")
    await club.wait(58)
    assert not turn_pings(club, club.ann) and club.steps() == 1


@pytest.mark.parametrize(("draws_at", "time_up_at"), [(20, 90), (89, 104)])
async def test_drawing_leaves_a_moment_to_decide_but_no_new_turn(
    club, two_at_a_table, draws_at, time_up_at
):
    await two_at_a_table("7H", ["2S 3S", "2C 3C"], stock="9H 4S", free_draw=True)
    await club.wait(draws_at)
    await club.press(club.ann, club.hand(club.ann), "draw")
    await club.wait(time_up_at - draws_at - 1)
    assert club.steps() == 1
    await club.wait(2)
    assert club.movers() == ["person", "house"]


async def test_on_relaxed_the_ping_comes_at_once(club, two_at_a_table):
    await two_at_a_table("7H", HEARTS, pace="relaxed")
    await club.move(club.ann)
    assert turn_pings(club, club.bob) and not turn_pings(club, club.ann)


async def test_the_deal_pings_once_the_guests_who_may_have_looked_away(club):
    table = await club.lobby(club.ann, club.bob, club.cat)
    await club.wait(61)
    await club.press(club.dan, table, "join")
    await club.press(club.ann, table, "start")
    await club.press_anyway(club.ann, table, "c8:start:1:0")
    [ping] = club.pings(club.bob)
    assert sorted(ping.ping_user_ids) == [club.bob.id, club.cat.id]
    await club.wait(91)
    assert ping not in club.messages()


async def test_after_two_turns_the_house_keeps_the_seat_until_my_hand(club, two_at_a_table):
    table = await two_at_a_table("7H", HEARTS)
    for _ in range(2):
        await club.wait(91)
        await club.move(club.bob)
    assert club.movers() == ["house", "person", "house", "person", "house"]
    assert "ann (away)" in text(table)
    assert "**You're away**\nA bot is playing. Press **My hand**!" in text(club.hand(club.ann))

    hand = (await club.press(club.ann, table, "hand")).response

    assert cards_in(hand) == 3 and "(away)" not in text(table)
    await club.move(club.bob)
    assert moves(hand)


async def test_a_move_in_between_forgives_a_missed_turn(club, two_at_a_table):
    table = await two_at_a_table("7H", HEARTS)
    await club.wait(91)
    for who in (club.bob, club.ann, club.bob):
        await club.move(who)
    await club.wait(91)
    assert "(away)" not in text(table)


async def test_when_time_runs_out_on_the_suit_buttons_the_wild_was_never_played(
    club, two_at_a_table
):
    await two_at_a_table("7H", ["8D 2H 3S", "9H 2C"])
    hand = club.hand(club.ann)
    await club.press(club.ann, hand, "play", "8D")
    old_button = buttons(hand, "suit")[0]
    await club.wait(91)
    await club.press_anyway(club.ann, hand, old_button)
    assert club.sql("SELECT move FROM moves") == [("2H",)]
    assert cards_in(hand) == 2 and not buttons(hand, "suit")


@pytest.mark.parametrize("head_start", [0, 0.001])
async def test_a_press_just_as_the_clock_runs_out_makes_one_move(club, two_at_a_table, head_start):
    await two_at_a_table("7H", HEARTS)
    await club.wait(31)
    hand = club.hand(club.ann)
    club.env.backend.advance_clock(59 - head_start)
    club.send_press(club.ann, hand, moves(hand)[0])
    await club.wait(1)
    assert club.steps() == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pace", "two_turns", "limit"), [("normal", 90 + 10, DAY), ("relaxed", 2 * DAY, WEEK)]
)
async def test_with_everyone_away_the_game_waits_and_is_then_deserted(club, pace, two_turns, limit):
    await club.game(club.ann, club.bob, houses=1, pace=pace)
    await club.wait(2 * two_turns + 5)
    steps = club.steps()
    assert "Everyone's away" in text(club.table())

    await club.wait(limit - 60)
    assert club.steps() == steps and club.endings() == [None]
    await club.wait(61)
    assert "Game abandoned" in text(club.table())
    assert club.verdicts() == {"ann": "played", "bob": "played"}


async def test_one_person_coming_back_restarts_a_waiting_game(club):
    table = await club.game(club.ann, club.bob)
    await club.wait(3600)
    await club.press(club.bob, table, "hand")
    assert moves(club.hand(club.bob)) and "ann (away)" in text(table)


async def test_a_game_against_the_house_has_no_clock_and_waits_a_week(club):
    await club.slash(club.ann, "challenge")
    steps = club.steps()
    await club.wait(WEEK - 60)
    assert club.steps() == steps and not club.pings(club.ann)
    await club.wait(61)
    assert club.endings() == ["expired"] and club.verdicts() == {"ann": "loss"}
    assert not club.public()


async def test_a_lobby_expires_after_fifteen_minutes_and_a_challenge_after_five(club):
    lobby = await club.lobby(club.ann)
    challenge = (await club.slash(club.bob, "challenge", opponent=club.cat)).response
    await club.wait(299)
    assert club.endings() == [None, None]
    await club.wait(2)
    assert "expired" in text(challenge) and not labels(challenge)
    await club.wait(598)
    assert "expired" not in text(lobby)
    await club.wait(2)
    assert "expired" in text(lobby) and not club.sql("SELECT * FROM results")


async def test_after_two_minutes_anyone_seated_can_start(club):
    table = await club.lobby(club.ann, club.bob)
    await club.wait(110)
    soon = f"can <t:{club.env.now().timestamp() + 10:.0f}:R>"
    assert soon in privately(await club.press(club.bob, table, "start"))
    await club.wait(10)
    assert cards_in((await club.press(club.bob, table, "start")).response) == 7
    assert club.pings(club.ann)


async def test_a_ping_is_neither_repeated_nor_left_behind_by_a_restart(club):
    await club.game(club.ann, club.bob)
    who = club.on_turn(club.ann, club.bob)
    await club.wait(31)
    await club.restart()
    await club.wait(10)
    assert len(turn_pings(club, who)) == 1
    await club.play(who)
    assert not turn_pings(club, who)


async def test_a_forced_turn_is_made_by_the_table_and_counts_as_no_miss(club):
    await club.game(club.ann, club.bob, rules="duel")
    await club.rig(position("7H", ["2S 3S", "9H 2C"], stock="4C 5C 6H 7C", preset="duel"))
    assert club.movers()[-2:] == ["table", "table"]
    assert club.sql("SELECT SUM(missed) FROM seats") == [(0,)]
    assert "You drew" in text(club.hand(club.ann))


async def test_a_disconnection_during_a_commit_still_stops_the_clock(club, two_at_a_table):
    await two_at_a_table("7H", HEARTS)
    hand = club.hand(club.ann)
    club.send_press(club.ann, hand, moves(hand)[0])
    with club.env._bot_scope():
        club.env.bot.dispatch("shard_disconnect", 0)
    await club.wait(300)
    assert club.movers() == ["person"]
