import pytest

from tests.club import privately
from tests.cogs.lobby.support import how_to_play
from tests.game_night import Night


async def every_help(club):
    rules = await how_to_play(club, club.ann)
    at_a_table = await club.press(club.ann, await club.game(club.ann, club.bob), "help")
    night = Night(club, 1)
    await night.sign_up()
    about = (await night.press(club.cat, "format")).response
    of_a_tournament = await club.press(club.cat, about, "format")
    return [privately(one) for one in (rules, at_a_table, of_a_tournament)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("https://example.org/crazy_eights_help", "https://example.org/crazy_eights_help"),
        ("_ann_@example.org", r"\_ann\_@example.org"),
    ],
)
async def test_every_help_shows_the_hosts_contact_as_it_was_given(club, contact, shown):
    await club.restart(support_contact=contact)
    for words in await every_help(club):
        assert "How to play" in words and f"Report it here: {shown}" in words


async def test_with_no_contact_the_help_offers_none(club):
    for words in await every_help(club):
        assert "How to play" in words and "Report" not in words
