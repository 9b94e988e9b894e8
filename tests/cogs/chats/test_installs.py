"""The commands ask for user installs only if the application offers them."""

from tests.cogs.rematch.support import holds_cards, party


def registered(club):
    commands = club.env.backend.commands[None].values()
    return {one["name"]: (one.get("integration_types"), one.get("contexts")) for one in commands}


def for_people(club):
    return {name for name, (installs, _) in registered(club).items() if 1 in (installs or ())}


async def test_with_user_installs_eights_is_offered_everywhere(club, chats):
    await club.restart()
    assert registered(club)["eights"] == ([0, 1], [0, 1, 2])
    others = [installs for name, (installs, _) in registered(club).items() if name != "eights"]
    # Discord would offer a command that names none to every kind of install.
    assert others == [[0], [0]]


async def test_when_they_are_turned_off_again_everything_else_works(club, chats):
    await club.restart()
    assert for_people(club) == {"eights"}
    chats.offers_user_installs = False
    await club.restart()
    assert not for_people(club) and 2 not in registered(club)["eights"][1]
    await party(club, club.ann, club.bob)
    assert holds_cards(club, club.bob)
