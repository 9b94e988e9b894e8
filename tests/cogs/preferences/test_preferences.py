import pytest

from tests.club import labels, text

HEARTS = ["2H 3H 4D 5C", "9H 10H 2C"]


async def prefer(club, who, name, value):
    panel = (await club.slash(who, "preferences")).response
    await who.select(panel, [value], custom_id=f"c8:prefer:0:0:{name}")


def turn_pings(club, who):
    return [one for one in club.pings(who) if "your turn" in one.content]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pings", "at_once", "later"), [("at_once", 1, 1), ("usual", 0, 1), ("never", 0, 0)]
)
async def test_a_person_chooses_when_they_are_pinged_for_a_turn(
    club, two_at_a_table, pings, at_once, later
):
    await prefer(club, club.bob, "pings", pings)
    await club.restart()
    await two_at_a_table("7H", HEARTS)
    await club.move(club.ann)
    assert len(turn_pings(club, club.bob)) == at_once
    await club.wait(31)
    assert len(turn_pings(club, club.bob)) == later
    await club.move(club.bob)
    assert not turn_pings(club, club.bob)


async def test_never_means_no_ping_for_a_challenge_a_deal_or_a_round_either(club):
    await prefer(club, club.bob, "pings", "never")
    await club.slash(club.cat, "challenge", opponent=club.bob)
    table = await club.lobby(club.ann, club.bob)
    await club.wait(61)
    await club.press(club.ann, table, "start")
    sign_up = (await club.slash(club.dan, "tournament", threads=False)).response
    for who, verb in ((club.bob, "enter"), (club.mod, "enter"), (club.dan, "begin")):
        await club.press(who, sign_up, verb)
    assert club.pings(club.mod) and not club.pings(club.bob)


async def test_two_colour_cards_are_on_ones_own_hand_alone(club, two_at_a_table):
    await prefer(club, club.ann, "colours", "two")
    table = await two_at_a_table("7H", HEARTS)
    assert "four_of_diamonds_red" in str(club.hand(club.ann).components)
    assert "2C" in labels(club.hand(club.bob)) and "_red" not in text(table)


async def test_being_forgotten_deletes_them(club):
    await prefer(club, club.ann, "colours", "two")
    assert club.sql("SELECT * FROM preferences")
    await club.press(club.ann, (await club.slash(club.ann, "forget-me")).response, "forget", "yes")
    assert not club.sql("SELECT * FROM preferences")
    assert "_red" not in text((await club.slash(club.ann, "preferences")).response)
