"""Two hosts in one channel are helped into one lobby."""

from tests.club import privately, text
from tests.cogs.lobby.support import kick, seated


def lobbies(club):
    return [live.table.user_ids for live in club.env.bot.tables.open_tables()]


def offers(answer):
    return [one for one in answer.followups if "has a lobby open here too" in text(one)]


async def test_a_second_start_points_to_the_first_lobby(club):
    first = await club.slash(club.ann, "start")
    [offer] = offers(await club.slash(club.bob, "start"))
    assert offer.ephemeral and "ann has a lobby" in text(offer) and not offers(first)
    await club.press(club.bob, offer, "join")
    assert seated(first.response) == ["ann", "bob"]


async def test_join_moves_someone_over_from_their_own_empty_lobby(club):
    table = await club.lobby(club.ann)
    await club.lobby(club.bob)
    await club.press(club.bob, table, "join")
    assert lobbies(club) == [[club.ann.id, club.bob.id]] and seated(table) == ["ann", "bob"]


async def test_a_host_who_is_refused_elsewhere_keeps_their_lobby(club):
    table = await club.lobby(club.ann, club.bob)
    await kick(club, club.ann, table, club.bob)
    own = await club.lobby(club.bob)
    assert "You were removed" in privately(await club.press(club.bob, table, "join"))
    assert lobbies(club) == [[club.ann.id], [club.bob.id]] and seated(own) == ["bob"]


async def test_a_host_with_a_guest_is_not_moved(club):
    table = await club.lobby(club.ann)
    await club.lobby(club.bob, club.cat)
    assert "already" in privately(await club.press(club.bob, table, "join"))
    assert lobbies(club) == [[club.ann.id], [club.bob.id, club.cat.id]]
