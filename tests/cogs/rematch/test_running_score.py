from collections import Counter

import pytest

from tests.club import text
from tests.cogs.rematch.support import again, newest, party, play_out, score, teams, win
from tests.cogs.support import forget, sit
from tests.engine.support import position


async def evening(club, people, *winners, **options):
    """One game for each winner, with None for a bot. The last is left finished."""
    await party(club, *people, **options)
    await win(club, winners[0])
    for winner in winners[1:]:
        await again(club, *people)
        await win(club, winner)


def rename(club, who, nick):
    club.env.backend.guilds[club.guild.id].members[who.id].nick = nick


async def test_the_score_shows_from_the_second_game_with_the_leader_first(club):
    people = club.ann, club.bob, club.dan
    await evening(club, people, club.dan)
    assert score(club.table()) is None
    await again(club, club.ann)
    assert score(club.table()) == "dan 1"  # the lobby
    await again(club, club.bob, club.dan)
    await win(club, club.bob)
    await again(club, *people)
    await win(club, club.bob)
    assert score(club.table()) == score(club.hand(club.ann)) == "bob 2, dan 1"
    assert [score(table) for table in club.tables()[:2]] == [None, "dan 1, bob 1"]


async def test_the_score_outlasts_a_restart_at_any_point(club):
    people = club.ann, club.bob
    await evening(club, people, club.bob, None, houses=1)
    await again(club, *people)
    wins = Counter(["bob", "🤖", (await play_out(club, *people)).split()[0]])
    for who in people:
        await club.restart()
        await again(club, who)
    await club.restart()
    for who in people:
        await club.press(who, club.table(), "hand")
    wins[(await play_out(club, *people)).split()[0]] += 1
    await club.restart()
    assert set(score(club.table()).split(", ")) == {
        f"{who} {won}".replace("🤖", "🤖 Bots") for who, won in wins.items()
    }


async def test_the_bots_share_one_tally(club):
    await evening(club, (club.ann, club.bob), None, club.ann, None, houses=2)
    assert score(club.table()) == "🤖 Bots 2, ann 1"


async def test_a_new_table_starts_a_new_score(club):
    for _ in range(2):
        await evening(club, (club.ann, club.bob), club.ann, club.ann)
        assert score(club.table()) == "ann 2"


async def test_a_rematch_that_was_never_dealt_neither_adds_nor_loses_a_win(club):
    await evening(club, (club.ann, club.bob), club.ann)
    table = club.table()
    await again(club, club.ann)
    await club.press(club.ann, club.hand(club.ann), "leave")
    for who in (club.ann, club.bob):
        await club.press(who, table, "rematch")
    await win(club, club.bob)
    assert score(club.table()) == "ann 1, bob 1"


async def test_partners_both_win_and_a_bot_partner_adds_nothing(club):
    await teams(club, [club.ann, club.bob], [club.cat])
    await win(club, club.ann)
    for winner in (None, club.bob):
        await again(club, club.ann, club.bob, club.cat)
        await win(club, winner)
    assert score(club.table()) == "ann 2, bob 2, cat 1"


@pytest.mark.parametrize(("turns", "tally"), [(0, "ann 1"), (10, "ann 1, bob 1")])
async def test_a_forfeit_is_a_win_only_once_the_game_is_under_way(club, turns, tally):
    await evening(club, (club.ann, club.bob), club.ann)
    await again(club, club.ann, club.bob)
    await club.rig(position("7H", ["7S 2C", "9C 4D"], preset="party", turns=turns))
    await club.leave(club.ann)
    assert club.endings()[-1] == "forfeit" and score(club.table()) == tally


async def test_a_game_that_a_moderator_ends_is_nobodys_win(club):
    await evening(club, (club.ann, club.bob), club.ann, houses=1)
    await again(club, club.ann, club.bob)
    await club.end_as_moderator()
    assert score(club.table()) == "ann 1"


async def test_someone_who_sits_in_for_a_bot_gets_their_win_and_a_seat_in_the_next(club):
    await evening(club, (club.ann, club.bob), club.ann, houses=1)
    await again(club, club.ann, club.bob)
    await sit(club, club.cat, club.table())
    await win(club, club.cat)
    assert "cat wins" in text(club.table()) and score(club.table()) == "ann 1, cat 1"
    await again(club, club.ann, club.bob, club.cat)
    assert len(newest(club).seats) == 3
    await win(club, club.cat)
    assert score(club.table()) == "cat 2, ann 1"


async def test_someone_who_misses_a_game_keeps_their_wins(club):
    await evening(club, (club.ann, club.bob, club.cat), club.cat)
    await again(club, club.ann, club.bob)
    await club.press(club.ann, club.hand(club.ann), "start")
    await win(club, club.bob)
    assert score(club.table()) == "cat 1, bob 1"


async def test_a_challenge_keeps_the_score_whoever_asks_for_the_next(club):
    table = (await club.slash(club.ann, "challenge", opponent=club.bob, rules="party")).response
    await club.press(club.bob, table, "accept")
    await win(club, club.ann)
    await again(club, club.bob, club.ann)
    await win(club, club.ann)
    assert score(club.table()) == "ann 2"


async def test_against_the_bot_the_score_starts_again_at_a_new_level(club):
    await club.slash(club.ann, "challenge", rules="party", level="easy")
    await win(club)
    await again(club, club.ann)
    await win(club, club.ann)
    assert score(club.hand(club.ann)) == "ann 1, 🤖 Bots 1"
    await club.press(club.ann, club.hand(club.ann), "rematch", "normal")
    await win(club, club.ann)
    assert score(club.hand(club.ann)) is None


async def test_a_warm_up_is_not_counted(club):
    await club.lobby(club.ann, rules="party")
    await club.press(club.ann, club.hand(club.ann), "warmup")
    await club.press(club.bob, club.table(), "join")
    await win(club, club.bob)
    await again(club, club.ann, club.bob)
    await win(club, club.ann)
    assert "ann wins" in text(club.table()) and score(club.table()) is None


@pytest.mark.parametrize("seen", ["at the rematch", "before the rematch", "in the game"])
async def test_a_new_name_keeps_its_wins_and_the_old_name_does_not_come_back(club, seen):
    await evening(club, (club.ann, club.bob), club.bob)
    if seen != "in the game":
        rename(club, club.bob, "Robert")
    if seen == "before the rematch":
        await club.slash(club.bob, "stats")
    await again(club, club.ann, club.bob)
    rename(club, club.bob, "Robert")
    await win(club, club.bob)
    assert score(club.table()) == "Robert 2"
    assert club.sql("SELECT name FROM players WHERE user_id = ?", club.bob.id) == [("Robert",)]


async def test_two_people_of_one_name_each_have_one_tally(club):
    one, two = (club.member(name, nick="Sam") for name in ("sammy", "samuel"))
    await evening(club, (one, two), one, two, one)
    assert score(club.table()).replace("\\", "") == "Sam (@sammy) 2, Sam (@samuel) 1"


@pytest.mark.parametrize("when", ["after a game", "awaited", "in the lobby", "in the next game"])
async def test_nothing_of_a_forgotten_winner_stays_in_the_score(club, when):
    eve = club.member("unmistakable")
    await evening(club, (club.ann, club.bob, eve), eve, eve)
    [(key,)] = club.sql("SELECT key FROM players WHERE user_id = ?", eve.id)
    before = {
        "after a game": [],
        "awaited": [club.ann],
        "in the lobby": [eve, club.ann],
        "in the next game": [eve, club.ann, club.bob],
    }[when]
    await again(club, *before)
    await forget(club, eve)
    await again(club, *(who for who in (club.ann, club.bob) if who not in before))
    await win(club, club.ann)
    await again(club, club.ann, club.bob)
    await win(club, club.ann)
    assert score(club.table()) == "ann 2"
    assert not club.sql("SELECT * FROM table_notes WHERE player_key = ?", key)
    assert not club.sql("SELECT * FROM players WHERE user_id = ? OR name = ?", eve.id, eve.name)
