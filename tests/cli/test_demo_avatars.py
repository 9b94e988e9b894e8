from cli.demo.avatars import ANIMALS, give_avatars
from cli.demo.guests import GUESTS
from cli.demo.world import USERS
from cogs.common.avatars import Avatars


def test_everyone_in_the_demo_has_a_face():
    assert {*USERS, *GUESTS} <= set(ANIMALS)


async def test_the_bot_gets_the_demos_avatars_from_the_simulator(club):
    fox, owl = map(club.member, ("Fox", "Owl"))
    give_avatars(club.env)
    await club.lobby(fox, owl, club.ann)
    bot = club.env.bot
    found = bot.shared(Avatars).of(bot.tables.open_tables()[0].table)
    assert set(found) == {fox.id, owl.id} and found[fox.id] != found[owl.id]
