import pytest

from tests.club import buttons, moves, privately, text


@pytest.fixture
def eve(club):
    return club.ann.user


async def play(club, eve, hand):
    while offered := buttons(hand, "play", "suit") or moves(hand):
        await eve.click(hand, custom_id=str(club.chance.choice(offered)))


async def test_a_game_against_the_house_and_its_rematch_are_one_message(club, eve):
    hand = (await eve.slash("eights challenge", rules="casual")).response
    await club.restart()
    await play(club, eve, hand)
    await eve.click(hand, label="Rematch")
    assert club.endings() == ["played_out", None] and moves(hand) and not hand.ephemeral
    assert [message.id for message in club.messages(eve.dm_channel)] == [hand.id]


async def test_such_a_game_is_in_ones_own_stats_there_and_on_no_servers_boards(club, eve):
    await play(club, eve, (await eve.slash("eights challenge", rules="casual")).response)
    assert "of 1 game" in text((await eve.slash("eights stats")).response)
    assert "No stats yet" in text((await club.slash(club.ann, "stats")).response)
    board = await club.slash(club.bob, "leaderboard", board="house")
    assert "ann" not in text(board.response)


async def test_hand_help_and_leave_work_there(club, eve):
    await club.lobby(club.ann)
    assert f"/channels/{club.guild.id}/" in privately(await eve.slash("eights hand"))
    await eve.slash("eights challenge")
    assert moves((await eve.slash("eights hand")).response)
    listing = privately(await club.slash(club.ann, "hand", club.guild.create_text_channel("den")))
    assert "/channels/@me/" in listing and f"/channels/{club.guild.id}/" in listing
    home = (await eve.slash("eights help")).response
    assert "How to play: Duel" in privately(await club.press(eve, home, "help"))
    question = (await eve.slash("eights leave")).response
    assert "resigned" in privately(await club.press(eve, question, "quit"))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["start", "tournament", "daily", "leaderboard"])
async def test_other_commands_say_that_they_need_a_server(club, eve, command):
    assert "needs a server" in privately(await eve.slash(f"eights {command}"))


@pytest.mark.parametrize("name", ["eights-settings", "eights-moderate"])
async def test_the_commands_for_admins_are_not_offered_there(club, name):
    command = club.env.bot.tree.get_command(name).to_dict(club.env.bot.tree)
    assert command["contexts"] == [0] and command["integration_types"] == [0]


async def test_tidying_up_after_removed_servers_leaves_these_games_alone(club, eve):
    await play(club, eve, (await eve.slash("eights challenge", rules="casual")).response)
    await eve.slash("eights challenge")
    await club.restart()
    await club.wait(2 * 86400)
    assert club.endings() == ["played_out", None] and not club.sql("SELECT * FROM departures")


async def test_strangers_of_one_name_know_nothing_of_each_other(club, eve):
    for user in (eve, club.env.create_user("ann")):
        await user.slash("eights challenge")
    await club.restart()
    await eve.slash("eights leave")
    assert "@" not in text((await eve.slash("eights stats")).response)


async def test_forget_me_works_there(club, eve):
    await eve.slash("eights challenge")
    await eve.click((await eve.slash("eights forget-me")).response, label="Forget me")
    assert club.sql("SELECT user_id FROM players") == [(None,)] and club.endings() == ["resigned"]
