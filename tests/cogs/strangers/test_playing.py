import pytest

from cogs.strangers.cog import RETURN_SECONDS
from engine.table.config import PARTY, TURN_SECONDS
from storage import standings
from tests.club import buttons, moves, text
from tests.cogs.strangers.support import (
    ALIAS,
    Stranger,
    gather,
    groups,
    matched,
    on_turn,
    play_out,
    verbs,
)
from tests.engine.support import position

TURN = TURN_SECONDS[PARTY.pace]
DAY = 86400


async def first_wins(club, *people):
    await matched(*people)
    hands = ["7S", "KC", "QC", "JC"][: len(people)]
    await club.rig(position("7H", hands, preset="party"))
    await people[0].move()


def misses(club):
    return club.sql("SELECT COUNT(*) FROM moves WHERE mover = 'house'")[0][0]


@pytest.mark.slow
@pytest.mark.parametrize("count", [2, 3, 4])
async def test_no_screen_of_a_whole_game_says_who_the_others_are(club, people, count):
    players = people[:count]
    await matched(*players)
    for one in players:
        assert len(set(ALIAS.findall(text(one.hand)))) >= count - 1
        await one.press(one.hand, "help")
        await one.press(one.hand, "more", "avoid")
        await one.press(one.hand, "more", "exit")
        await one.press(one.hand, "more", "games")
        await one.press(await one.slash("help"), "help")
        await one.slash("leave")
        await one.press(one.hand, "react", "react")
    await club.wait(TURN + 1)
    await play_out(*players)
    assert club.endings() == ["played_out"]
    await club.restart()
    for one in players:
        hand = one.hand
        assert verbs(hand) == ["search", "avoid", "review", "details"]
        assert (await one.press(hand, "details", "record")).attachments
        await one.press(hand, "review")
        await one.press(hand, "avoid", "avoid")
    assert not any(club.public(one.channel) for one in players)
    assert not club.requests_since(0, under="/channels/0")
    assert club.sql("SELECT DISTINCT name FROM players WHERE guild_id = -1") == [("",)]


async def test_each_plays_in_their_own_language(club, people):
    await matched(*people)
    await on_turn(people).move()
    english, _, german, japanese = (text(one.hand) for one in people)
    assert "card" in english and "Karte" in german and "枚" in japanese


async def test_a_reaction_is_shown_by_an_alias(club, quentin, rosalind, siegfried):
    await matched(quentin, rosalind, siegfried)
    await quentin.press(quentin.hand, "react")
    await quentin.press(quentin.hand, "react", argument="clap")
    [line] = [one for one in text(rosalind.hand).splitlines() if "👏" in one]
    assert ALIAS.search(line)
    await quentin.leave()
    assert "stranger" not in text(rosalind.hand)


async def test_when_one_of_two_leaves_the_other_can_play_again(club, quentin, rosalind, siegfried):
    await matched(quentin, rosalind)
    assert "counts as a loss" in text(await quentin.leave())
    assert club.endings() == ["forfeit"]
    await rosalind.press(rosalind.hand, "search")
    await matched(siegfried)
    assert groups(club)[1] == [rosalind.id, siegfried.id]


async def test_a_bot_plays_on_for_one_of_three_who_leaves(club, quentin, rosalind, siegfried):
    await matched(quentin, rosalind, siegfried)
    await rosalind.leave()
    assert "(left)" in text(quentin.hand)
    await play_out(quentin, siegfried)
    assert club.endings() == ["played_out"]


async def test_someone_who_is_away_takes_their_seat_back(club, quentin, rosalind):
    await matched(quentin, rosalind)
    while "You're away" not in text(quentin.hand):
        await (rosalind.move() if moves(rosalind.hand) else club.wait(11))
    await quentin.press(quentin.hand, "hand")
    assert "You're away" not in text(quentin.hand) and not club.public()


async def test_a_game_that_everyone_has_abandoned_ends(club, quentin, rosalind):
    await matched(quentin, rosalind)
    await club.wait(10 * TURN)
    await club.wait(DAY + 1)
    assert club.endings() == ["deserted"]


async def test_hand_and_leave_work_from_anywhere(club, quentin, rosalind):
    await matched(quentin, rosalind)
    in_the_dm = Stranger(club, quentin.actor.user)
    assert buttons(await in_the_dm.slash("hand"), "refresh") and not quentin.hand
    await on_turn([in_the_dm, rosalind]).move()
    assert buttons(in_the_dm.hand, "refresh")[0].step == club.steps() > 0
    await Stranger(club, quentin.actor, club.guild.create_text_channel("den")).leave()
    assert club.endings() == ["forfeit"]


async def test_a_moderator_has_no_say(club, quentin, rosalind):
    mod = Stranger(club, club.mod, club.channel)
    await matched(mod, quentin, rosalind)
    more = await mod.press(mod.hand, "more")
    assert not {"more", "pause", "close"} & set(verbs(more))
    assert "Game with strangers" not in text(await mod.slash("moderate"))
    [press] = buttons(mod.hand, "refresh")
    for verb, argument in (("end", "playing"), ("remove", str(quentin.id)), ("pause", "")):
        await club.press_anyway(mod, more, press._replace(verb=verb, argument=argument))
    panel = await mod.slash("moderate", player=quentin.actor)
    await mod.press(panel, "moderate", argument=f"bar.{quentin.id}")
    assert club.endings() == [None] and club.sql("SELECT MAX(has_left) FROM seats") == [(0,)]


async def test_it_is_in_ones_own_stats_and_on_no_servers_boards(club, quentin, rosalind):
    await first_wins(club, quentin, rosalind)
    for one in (quentin, rosalind):
        assert "With strangers" in text(await one.slash("stats"))
    assert "Won 1 of 1 game" in text(await quentin.slash("stats"))
    others_view = await club.slash(club.bob, "stats", player=quentin.actor)
    assert "strangers" not in text(others_view.response)
    for board in ("rating", "wins", "points"):
        assert "quentin" not in text(
            (await club.slash(club.bob, "leaderboard", board=board)).response
        )
    assert not club.sql("SELECT * FROM achievements") + club.sql("SELECT * FROM ratings")
    assert club.sql("SELECT DISTINCT guild_id FROM standings") == [(-1,)]


async def test_a_recount_agrees(club, people):
    await first_wins(club, *people)
    await matched(*people[:2])
    await people[0].leave()
    counted = sorted(club.sql("SELECT * FROM standings"))
    club.sql("UPDATE standings SET wins = 99")
    await standings.ask_for_recounts(club.env.bot.store.database)
    await standings.recount(club.env.bot.store.database)
    assert sorted(club.sql("SELECT * FROM standings")) == counted != []


async def test_a_restart_tells_each_hand_how_to_go_on(club, quentin, rosalind):
    await matched(quentin, rosalind)
    await club.restart()
    assert all("press **↻**" in text(one.hand) for one in (quentin, rosalind))
    for one in (quentin, rosalind):
        await one.press(one.hand, "refresh")
        assert "press **↻**" not in text(one.hand)
    await play_out(quentin, rosalind)
    assert club.endings() == ["played_out"] and not misses(club)


async def test_after_a_restart_the_clock_waits_until_everyone_is_back(club, quentin, rosalind):
    await matched(quentin, rosalind)
    await club.restart(down_for=600)
    await club.wait(3600)
    await quentin.press(quentin.hand, "refresh")
    await club.wait(RETURN_SECONDS / 2)
    await rosalind.slash("hand")
    await club.wait(TURN / 2)
    assert not misses(club)
    await club.wait(TURN)
    assert misses(club)


async def test_after_a_restart_nobody_waits_for_ever_for_the_others(club, quentin, rosalind):
    await matched(quentin, rosalind)
    await club.restart()
    await quentin.press(quentin.hand, "refresh")
    if moves(quentin.hand):
        await quentin.move()
    await club.wait(RETURN_SECONDS + TURN / 2)
    assert not misses(club)
    await club.wait(TURN)
    assert misses(club)


async def test_after_a_restart_only_someone_with_a_live_hand_is_back(club, quentin, rosalind):
    await matched(quentin, rosalind)
    await club.restart()
    for one in (quentin, rosalind):
        await one.press(one.hand, "help")
    await club.wait(RETURN_SECONDS + 2 * TURN)
    assert not misses(club)


async def test_forget_me_in_a_game_leaves_the_others_playing(club, quentin, rosalind, siegfried):
    await matched(quentin, rosalind, siegfried)
    await quentin.forget()
    assert len(buttons(await rosalind.press(rosalind.hand, "more", "avoid"), "avoid")) == 1
    await play_out(rosalind, siegfried)
    assert club.endings() == ["played_out"]
    assert groups(club) == [[None, rosalind.id, siegfried.id]]


async def test_tidying_up_after_removed_servers_leaves_these_games_alone(club, quentin, rosalind):
    await first_wins(club, quentin, rosalind)
    await matched(quentin, rosalind)
    await club.restart()
    assert club.endings() == ["played_out", None]
    await club.wait(2 * DAY)
    await club.restart(down_for=400 * DAY)
    assert len(groups(club)) == 2 and not club.sql("SELECT * FROM departures")
    assert "With strangers" in text(await quentin.slash("stats"))


async def walk_out(leaver, *others):
    await matched(leaver, *others)
    await leaver.leave()


async def test_someone_who_keeps_leaving_waits_longer_each_time(club, quentin, rosalind):
    await walk_out(quentin, rosalind)
    for wait in (120, 240):
        await walk_out(quentin, rosalind)
        await club.wait(wait - 1)
        assert "You've left several games" in text(await quentin.search())
        await club.wait(2)
    await club.wait(DAY)
    await walk_out(quentin, rosalind)
    assert buttons(await quentin.search(), "unsearch")


async def test_the_wait_runs_from_leaving_though_the_game_goes_on(club, people, quentin, rosalind):
    await walk_out(quentin, rosalind)
    await matched(*people[:3])
    for _ in range(6):
        await club.wait(TURN - 5)
        await on_turn(people[:3]).move()
    await quentin.leave()
    await club.restart()
    assert "You've left several games" in text(await quentin.search())
    await club.wait(121)
    await people[2].leave()
    assert None not in club.endings() and buttons(await quentin.search(), "unsearch")


async def test_being_away_at_the_end_counts_as_leaving(club, quentin, rosalind):
    await walk_out(quentin, rosalind)
    await matched(quentin, rosalind)
    while None in club.endings():
        await (rosalind.move() if moves(rosalind.hand) else club.wait(11))
    assert "You've left several games" in text(await quentin.search())
    await rosalind.search()
    await gather(club)
    assert len(groups(club)) == 2


async def test_a_game_outlasts_days_of_downtime(club, quentin, rosalind):
    await matched(quentin, rosalind)
    await club.restart(down_for=3 * 24 * 3600)
    await club.wait(60)
    for one in (quentin, rosalind):
        await one.slash("hand")
    await play_out(quentin, rosalind)
    assert club.endings() == ["played_out"]


async def test_a_game_that_everyone_drifted_from_is_soon_given_up(club, quentin, rosalind):
    await matched(quentin, rosalind)
    await club.wait(14 * 60)
    assert not club.sql("SELECT id FROM tables WHERE phase != 'over'")
