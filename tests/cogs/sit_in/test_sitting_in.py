import pytest

from tests.club import buttons, held, labels, moves, privately, text, told
from tests.cogs.support import sit
from tests.engine.support import position


async def more(club, who, table, verb):
    panel = (await club.press(who, table, "more")).response
    return await club.press(who, panel, verb)


async def test_an_onlooker_takes_over_a_house_seat_with_its_cards_and_score(club):
    table = await club.game(club.ann, club.bob, houses=1)
    await club.rig(position("7H", ["7S 2C", "9C 4D", "7D KC"], totals=(0, 0, 31)))
    hand = (await sit(club, club.cat, table)).response
    assert held(hand) == ["7D", "KC"] and hand.ephemeral
    assert "31/100 pts" in text(hand) and "unranked for you" in text(hand)
    assert "cat (sitting in)" in text(table)


@pytest.mark.slow
@pytest.mark.parametrize("restart", [False, True])
async def test_going_out_from_a_leavers_seat_cancels_neither_the_win_nor_the_leavers_loss(
    club, restart
):
    table = await club.game(club.ann, club.bob, club.cat, rules="casual")
    await club.leave(club.cat)
    await sit(club, club.dan, table)
    if restart:
        await club.restart()
        await club.press(club.dan, table, "hand")
    await club.rig(position("7H", ["2C 3C", "9C 4D", "7D"], preset="casual", turn=2))
    await club.move(club.dan)
    assert "ann wins" in text(table) and "so the next best does" in text(table)
    assert club.verdicts() == {"ann": "win", "bob": "loss", "cat": "loss"}
    assert "dan" not in text((await club.slash(club.ann, "leaderboard", board="rating")).response)


@pytest.mark.slow
async def test_nobody_who_has_held_cards_takes_another_seat(club):
    table = await club.game(club.ann, club.bob, club.cat, houses=1)
    await sit(club, club.dan, table)
    for who in (club.cat, club.dan):
        await club.leave(who)
    await club.restart()
    for who in (club.cat, club.dan):
        assert "You've seen cards" in privately(await sit(club, who, table))
    assert club.endings() == [None]


async def test_being_forgotten_is_no_way_to_see_a_second_hand(club):
    table = await club.game(club.ann, club.bob, club.cat, houses=1)
    await club.press(club.cat, (await club.slash(club.cat, "forget-me")).response, "forget", "yes")
    late = await club.press_anyway(club.cat, table, "c8:sit:1:0")
    assert "Sit in" not in labels(table) and "closed to newcomers" in privately(late)


async def test_with_several_spare_seats_the_onlooker_chooses_and_a_taken_one_is_refused(club):
    table = await club.game(club.ann, club.bob, houses=2)
    cats, dans = [(await sit(club, who, table)).response for who in (club.cat, club.dan)]
    assert [press.argument for press in buttons(cats, "sit")] == ["2", "3"]
    await club.press(club.cat, cats, "sit", "3")
    assert "has just changed" in privately(await club.press(club.dan, dans, "sit", "3"))


async def test_only_the_host_closes_a_table_to_sitting_in_and_opens_it_again(club):
    table = await club.game(club.ann, club.bob, houses=1)
    refused = await club.press_anyway(club.bob, table, "c8:close:1:0:yes")
    assert "Only the host" in privately(refused)
    await more(club, club.ann, table, "close")
    late = await club.press_anyway(club.cat, table, "c8:sit:1:0")
    assert "Sit in" not in labels(table) and "closed to newcomers" in privately(late)
    await more(club, club.ann, table, "close")
    assert "Sitting in is unranked" in privately(await sit(club, club.cat, table))


@pytest.mark.parametrize("opened_by", ["challenge", "start"])
async def test_nobody_can_sit_in_on_a_solo_game_that_counts(club, opened_by):
    if opened_by == "start":
        table = await club.game(club.ann, houses=1)
    else:
        table = (await club.slash(club.ann, "challenge")).response
    assert "Sit in" not in labels(table)
    await club.press_anyway(club.ann, table, "c8:close:1:0:no")
    await club.press_anyway(club.bob, table, "c8:sit:1:0:1")
    assert club.hand(club.bob) is None
    await club.rig(position("7H", ["7S", "KC"], target=10))
    await club.move(club.ann)
    assert club.verdicts() == {"ann": "win"}


async def test_sitting_in_keeps_who_made_earlier_moves_and_the_numbers_of_the_bots(club):
    table = await club.game(club.ann, club.bob, houses=2)
    await club.rig(position("7H", ["7S 2C 5H", "9C 4D", "2H KC KD", "3H QC QD"], turn=2))
    await club.press_anyway(club.cat, table, "c8:sit:1:0:2")
    story = told(club.hand(club.ann))
    assert "🤖 Chip played 2H" in story and "🤖 Bolt played 3H" in story


async def test_with_no_seat_free_an_onlooker_is_offered_the_next_game_and_pinged_at_its_deal(club):
    table = await club.game(club.ann, club.bob, club.dan, rules="party")
    await club.leave(club.dan)
    await sit(club, club.mod, table)
    offer = await club.press_anyway(club.cat, table, "c8:sit:1:0")  # a moment too late
    assert "No seat is free" in privately(offer)
    await club.press(club.cat, offer.response, "sit")
    await club.play(club.ann, club.bob, club.mod)
    await club.restart()
    for who in (club.ann, club.bob, club.mod):
        await club.press(who, table, "rematch")
    [ping] = [one for one in club.public() if one.id == club.pings(club.cat)[0].id]
    await club.press(club.cat, ping, "hand")
    assert len(club.pings(club.cat)) == 1 and held(club.hand(club.cat))


@pytest.mark.slow
async def test_a_review_covers_only_the_moves_of_whoever_asks(club):
    table = await club.game(club.ann, club.bob, club.cat, rules="casual", houses=0)
    await club.play(club.ann, club.bob, club.cat, until=lambda: club.steps() > 12)
    await club.leave(club.cat)
    await sit(club, club.dan, table)
    await club.end_as_moderator()
    assert "never had a real choice" in privately(await club.press(club.dan, table, "review"))
    assert "never had a real choice" not in privately(await club.press(club.cat, table, "review"))


@pytest.mark.slow
async def test_a_game_pauses_once_everyone_agrees_and_anyone_resumes_it(club):
    table = await club.game(club.ann, club.bob)
    mover = club.on_turn(club.ann, club.bob)
    play = moves(club.hand(mover))[-1]
    await more(club, club.bob, table, "pause")
    assert "bob wants to pause" in text(table) and "bob wants" in text(club.hand(club.ann))
    await more(club, club.ann, table, "pause")
    await club.press_anyway(mover, club.hand(mover), play)
    await club.restart()
    await club.wait(20 * 86400)
    assert club.steps() == 0 and "Paused" in text(table)
    assert "no seat" in privately(await club.press(club.cat, table, "resume"))
    await club.press(club.bob, table, "resume")
    await club.wait(89)
    assert club.steps() == 0
    await club.wait(2)
    assert club.movers()[0] == "house"


async def test_a_pause_ends_by_itself_after_a_month(club, two_at_a_table):
    table = await two_at_a_table("7H", ["7S 2C", "9C 4D"], pace="relaxed")
    for who in (club.ann, club.bob):
        await more(club, who, table, "pause")
    await club.wait(30 * 86400 + 1)
    assert "Paused" not in text(table) and club.pings(club.ann)


@pytest.mark.slow
async def test_a_request_to_pause_lapses(club):
    table = await club.game(club.ann, club.bob)
    await more(club, club.bob, table, "pause")
    for _ in range(15):
        await club.wait(25)
        await club.move(club.on_turn(club.ann, club.bob))
    assert "wants to pause" not in text(table)
    await more(club, club.ann, table, "pause")
    assert "Paused" not in text(table)


@pytest.mark.slow
@pytest.mark.parametrize("third", ["leaves", "times out"])
async def test_a_pause_begins_when_the_only_one_who_had_not_agreed_is_gone(club, third):
    table = await club.game(club.ann, club.bob, club.cat)
    await club.rig(position("7H", ["7S 2C", "9C 4D", "2H 3H KD"], turn=2))
    for who in (club.ann, club.bob):
        await more(club, who, table, "pause")
    assert "To agree" not in text(club.hand(club.ann))
    await (club.leave(club.cat) if third == "leaves" else club.wait(91))
    steps = club.steps()
    await club.wait(600)
    assert "Paused" in text(table) and club.steps() == steps


async def test_the_moves_made_for_a_leaver_are_told_as_their_bots(club):
    table = await club.game(club.ann, club.bob, club.cat, rules="casual")
    await club.rig(position("7H", ["3H 9C 4C", "KH 9S 4D", "5H JC QC"], preset="casual"))
    await club.move(club.ann)
    await club.leave(club.ann)
    await club.move(club.bob)
    assert "-# ann played 3H" in told(table)  # which she did herself
    await club.move(club.cat)
    assert "-# ann's bot drew" in told(table) and "ann's bot drew" in told(club.hand(club.bob))
