import sqlite3
from contextlib import closing

import pytest

from cogs.stats.achievements import WORDS
from engine.table.timing import DAY
from storage.migrate import migrations
from tests.club import moves, text
from tests.cogs.support import forget, sit
from tests.engine.support import position
from tests.game_night import Night

LAST_WORD = "🏅 ann earned **Last word**. (Play an eight as your last card.)"


def earned(club):
    rows = "SELECT players.name, a.name FROM achievements AS a JOIN players ON key = player_key"
    return sorted(club.sql(rows), key=str)


def announced(message):
    return [line for line in text(message).splitlines() if "🏅" in line]


async def stats(club, who):
    return text((await club.slash(who, "stats")).response)


async def win_with_an_eight(club, who, hands=("8S", "KC"), turn=0):
    await club.rig(position("7H", hands, target=10, turn=turn))
    await club.move(who)


@pytest.fixture
def last_word(club):
    async def play():
        table = await club.game(club.ann, club.bob, target=10)
        await win_with_an_eight(club, club.ann)
        return table

    return play


async def test_it_is_announced_once_and_listed_in_stats_with_its_meaning(club, last_word):
    assert announced(await last_word()) == [LAST_WORD]
    assert announced(club.hand(club.ann)) == [LAST_WORD.replace("ann", "You")]
    assert announced(await last_word()) == []
    assert "Last word\n-# Play an eight as your last card." in await stats(club, club.ann)
    assert "1 of 21" in await stats(club, club.ann) and "🏅" not in await stats(club, club.bob)


async def test_stats_names_just_one_that_is_still_to_earn(club, last_word):
    await last_word()
    for who, listed in ((club.ann, ["eight_last", "no_draw"]), (club.bob, [])):
        shown = await stats(club, who)
        assert [name for name, words in WORDS.items() if words.meaning() in shown] == listed


async def test_several_share_one_line(club):
    table = await club.game(club.ann, club.bob, target=10)
    await win_with_an_eight(club, club.ann, ["8S", "8C 8D"])
    assert announced(table) == ["🏅 ann earned **Last word** and **Jackpot**."]


@pytest.mark.slow
async def test_an_ending_drawn_again_after_a_restart_has_the_same_line(club):
    table = await club.game(club.ann, club.bob, rules="casual")
    await club.play(club.ann, club.bob)
    club.sql("DELETE FROM achievements")
    club.sql(
        "INSERT INTO achievements SELECT player_key, 'eight_last', 1, 0, NULL FROM seats LIMIT 1"
    )
    club.sql("UPDATE tables SET shown_revision = NULL")
    await club.restart()
    assert announced(table) == [LAST_WORD]


async def test_each_server_gives_its_own(club, last_word):
    await last_word()
    club.sql("UPDATE players SET guild_id = 5")
    assert announced(await last_word()) == [LAST_WORD] and len(earned(club)) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("practice", "target", "names"),
    [(False, 100, ["eight_last", "expert"]), (False, 10, ["eight_last"]), (True, 100, [])],
)
async def test_beating_the_expert_counts_unless_it_is_practice_or_short(
    club, practice, target, names
):
    await club.slash(club.ann, "challenge", level="expert", target=target, practice=practice)
    await club.rig(position("7H", ["8S", "KC"], target=target, totals=(target - 10, 0)))
    await club.move(club.ann)
    assert club.endings() == ["played_out"]
    assert earned(club) == [("ann", name) for name in names]


async def test_losing_to_the_expert_earns_nothing(club):
    await club.slash(club.ann, "challenge", level="expert", target=10)
    await club.rig(position("7H", ["KC", "8S"], target=10, turn=1))
    assert club.verdicts() == {"ann": "loss"} and not earned(club)


async def test_a_forfeit_gives_nothing_even_for_a_hand_that_was_finished(club):
    await club.game(club.ann, club.bob)
    await club.rig(position("7H", ["8S", "KC"]))
    await club.move(club.ann)
    await club.leave(club.bob)
    assert club.verdicts()["ann"] == "win" and not earned(club)


async def test_neither_someone_who_sits_in_nor_the_one_who_left_earns_any(club):
    table = await club.game(club.ann, club.bob, club.cat, target=10)
    await club.leave(club.cat)
    await sit(club, club.dan, table)
    await win_with_an_eight(club, club.dan, ["KC", "QC", "8S"], turn=2)
    assert club.endings() == ["played_out"] and not earned(club)


async def test_a_move_that_the_house_made_when_time_ran_out_earns_nothing(club):
    await club.game(club.ann, club.bob, target=10)
    await club.rig(position("7H", ["7S 8S", "7C KC"], target=10))
    await club.press(club.ann, club.hand(club.ann), "play", "7S")  # or she would be a no-show
    await club.press(club.bob, club.hand(club.bob), "play", "7C")
    await club.wait(91)
    assert club.verdicts()["ann"] == "win" and not earned(club)


async def test_a_win_that_is_kept_off_the_boards_earns_nothing(club, beats, last_word, monkeypatch):
    monkeypatch.setattr("engine.standings.limits.SCORING_GAMES_A_DAY", 1)
    await beats(club.ann, club.bob)
    assert "No win or points" in text(await club.details(club.ann, await last_word()))
    assert not earned(club)


async def test_the_fifth_win_in_a_row_is_announced_and_not_the_fourth(club, beats):
    for loser in (club.bob, club.cat, club.dan, club.bob):
        await beats(club.ann, loser)
    assert not earned(club)
    assert "**On fire**" in text(await beats(club.ann, club.mod))


async def test_beating_a_favourite_is_an_upset(club, beats):
    await beats(club.bob, club.cat)
    club.sql("UPDATE ratings SET mu = 1100, games = 10")
    await beats(club.ann, club.bob)
    assert earned(club) == [("ann", "upset")]


async def test_the_forgotten_are_unlinked_from_theirs_and_start_afresh(club, last_word):
    await last_word()
    await forget(club, club.ann)
    assert earned(club) == [(None, "eight_last")] and "🏅" not in await stats(club, club.ann)
    assert announced(await last_word()) == [LAST_WORD]


async def test_they_go_with_the_servers_data(club, last_word):
    await last_word()
    assert earned(club)
    await club.unheard_if(False, club.env.backend.remove_guild, club.guild.id)
    await club.wait(30 * DAY + 60)
    assert not club.sql("SELECT * FROM achievements")


@pytest.mark.slow
async def test_only_a_first_title_is_announced_and_it_survives_a_restart(club):
    night = Night(club, 3)

    async def play():
        await night.begin(rounds=1, threads=False)
        hands = await night.hands(night.people)
        first = club.env.bot.tables.open_tables()[-1].table.seat_of(night.people[0].id)
        cards = ["7S" if seat == first else f"{seat + 2}C" for seat in range(3)]
        await club.rig(position("7H", cards, preset="casual", turn=first))
        await night.play(hands)
        assert "p00 wins the tournament" in text(night.message)
        return announced(night.message)

    line = await play()
    assert line == ["🏅 p00 earned **Champion**. (Win a tournament.)"]
    club.sql("UPDATE tournaments SET shown_revision = NULL")
    mark = len(club.env.http_requests)
    await club.restart()
    assert club.requests_since(mark, "PATCH", "/messages/") and announced(night.message) == line
    assert await play() == [] and earned(club) == [("p00", "title")]


async def daily(club, *left):
    """Ann wins each deal at once, with the expert left holding these. Returns the last's news."""
    screen = (await club.slash(club.ann, "daily")).response
    for cards in left:
        live = club.env.bot.tables.open_tables()[-1]
        game = position("7H", ["8S", cards])
        await club.rig(game._replace(deal=game.deal._replace(rules=live.table.rules)))
        await club.click(club.ann, screen, moves(screen)[0])
        news = announced(screen)
        await club.press(club.ann, screen, "daily")
    return news


async def test_a_daily_gives_only_its_own_and_only_with_the_last_deal(club):
    assert await daily(club, *["8C"] * 4) == [] and not earned(club)
    assert "🏅" not in await stats(club, club.ann)
    assert await daily(club, "2C") == ["🏅 You earned **Field day** and **Perfect day**."]


async def test_a_daily_deals_ending_announces_an_achievement_only_when_it_is_new(club):
    [line] = await daily(club, *["2C"] * 5)
    assert line.startswith("🏅 You earned **Perfect day**. (")
    await club.wait(DAY)
    assert await daily(club, *["2C"] * 5) == [] and earned(club) == [("ann", "daily_sweep")]


async def test_the_seventh_daily_in_a_row_is_a_full_week_and_not_the_sixth(club):
    await daily(club, *["2C"] * 5)
    club.sql("UPDATE daily_runs SET streak = 5")
    await club.wait(DAY)
    assert await daily(club, *["2C"] * 5) == []
    await club.wait(DAY)
    assert "**Full week**" in "".join(await daily(club, *["2C"] * 5))


async def test_stats_has_the_days_the_best_and_a_streak_that_lapses_after_a_missed_day(club):
    for card in ("2C", "9C", "3C"):
        await daily(club, *[card] * 5)
        await club.wait(DAY)
    await daily(club, "8C")
    shown = await stats(club, club.ann)
    assert "Finished 3 of 4 days\n16 deals played · Best day: +45" in shown
    assert "🔥 3 days in a row" in shown
    await club.wait(DAY)
    shown = await stats(club, club.ann)
    assert "Best streak: 3" in shown and "🔥" not in shown


async def test_an_upgrade_gives_what_the_stored_dailies_show(club):
    await daily(club, *["2C"] * 5)
    club.sql("UPDATE daily_runs SET streak = 7, margin = 100")
    with closing(sqlite3.connect(club.settings.database_path)) as database:
        database.executescript(f"DROP TABLE achievements; {migrations()[11]}")
    assert earned(club) == [("ann", "daily_hundred"), ("ann", "daily_week")]


async def test_stats_fits_a_message_with_every_achievement(club, beats):
    await beats(club.ann, club.bob)
    for name in WORDS:
        club.sql("INSERT INTO achievements (player_key, name) SELECT key, ? FROM players", name)
    shown = await stats(club, club.ann)
    assert all(words.meaning() in shown for words in WORDS.values()) and "Try next" not in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "is_earned"),
    [({}, True), ({"target": 200}, True), ({"target": 10}, False), ({"free_draw": True}, False)],
)
async def test_beating_the_expert_takes_a_presets_own_rules_at_full_length(
    club, options, is_earned
):
    await club.slash(club.ann, "challenge", level="expert", rules="standard")
    await club.rig(position("7H", ["7S", "KC"], totals=(199, 0), **options))
    await club.move(club.ann)
    assert club.verdicts() == {"ann": "win"} and (("ann", "expert") in earned(club)) == is_earned
