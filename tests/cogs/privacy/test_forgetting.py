"""Nothing leads to someone who has been forgotten: no table, log, copy or restored backup."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from engine.table.timing import DAY
from storage.database import LOG_RETRY_SECONDS
from storage.restore import restore_backup
from tests.club import privately, text
from tests.cogs.support import forget, prefer, save
from tests.game_night import Night
from tests.manual import ROOT
from tests.storage.support import open_and_close
from tests.stored import columns_where, holding, restore, take_backup

FIXTURES = sorted(ROOT.glob("tests/fixtures/schema-*.sqlite"))
# What each table knows of a person once they are forgotten. A new table must be added to one.
NAMES_NOBODY = {
    *("application", "bar_key", "copies", "daily_seeds", "deal_pings", "departures", "meetings"),
    *("moves", "recaps", "recounts", "results", "scores", "seasons", "server_defaults"),
    *("server_languages", "server_settings", "sqlite_sequence", "tables", "threads", "uptime"),
    *("series", "server_events", "welcomes"),
    "daily_tries",  # but for a keyed hash, until midnight
    *("restores", "forgotten"),  # but for a keyed hash, once there has been a restore
}
KEEPS_AN_UNLINKED_KEY = {
    *("achievements", "daily_runs", "entrants", "players", "rating_changes", "ratings"),
    *("result_seats", "rivals", "saved_rules", "seats", "standings", "table_notes", "tournaments"),
}
KEEPS_NOTHING = {"avoided", "bars", "game_alerts", "given_roles", "preferences", "puzzlers"}
FIRST_KEY = 7_000_000_000_000  # so that a key is like no other number


def on_disk(club):
    """The database with its log, and the bot's own copies with theirs."""
    path = club.settings.database_path
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.stem}.*"))


def is_on_disk(club, who):
    stored = on_disk(club)
    return who.name.encode() in stored or who.id.to_bytes(8, "big") in stored


def tables_of(columns):
    return {column.partition(".")[0] for column in columns} - {"sqlite_sequence"}


@pytest.fixture
def eve(club):
    return club.member("unmistakable")


async def do_everything(club, eve, beats):
    await club.slash(club.ann, "help")
    await save(club, eve, "House rules", await club.lobby(club.ann))
    await club.leave(club.ann)
    await beats(eve, club.bob)
    table = await club.game(club.ann, club.bob, houses=1)
    await club.press(eve, table, "sit")
    night = Night(club, 3)
    await night.begin(threads=False)
    await night.press(eve, "enter")
    for command in ("daily", "puzzle"):
        await club.slash(eve, command)
    await club.press(eve, (await club.slash(eve, "tournament")).response, "rival")
    await eve.user.slash("eights challenge")
    await prefer(club, eve, "en")
    await club.press(eve, (await club.slash(eve, "help")).response, "alerts")
    panel = (await club.slash(club.mod, "moderate", player=eve)).response
    await club.press(club.mod, panel, "moderate", f"bar.{eve.id}")
    await club.mod.click(panel, label="Ban from playing")  # she has seats, so it asks first
    club.sql(
        """INSERT OR IGNORE INTO achievements (player_key, name)
           SELECT key, 'title' FROM players WHERE user_id = ?""",
        eve.id,
    )
    club.sql("INSERT INTO avoided VALUES (?, ?)", club.ann.id, eve.id)
    club.sql("INSERT INTO given_roles VALUES (1, ?, 1, ?, 1)", club.guild.id, eve.id)


@pytest.mark.slow
@pytest.mark.parametrize("where", ["database", "restored backup", "own copy"])
async def test_every_table_that_holds_a_person_lets_go_of_them(club, eve, beats, where):
    path = club.settings.database_path
    club.sql("INSERT INTO sqlite_sequence VALUES ('players', ?)", FIRST_KEY)
    await do_everything(club, eve, beats)
    keys = [key for (key,) in club.sql("SELECT key FROM players WHERE user_id = ?", eve.id)]

    def is_a_key(value):
        return any(str(key) in str(value) for key in keys)

    def leads_to_her(value):
        return any(str(one) in str(value) for one in (eve.id, eve.name, eve.user.dm_channel.id))

    tables = {name for (name,) in club.sql("SELECT name FROM sqlite_master WHERE type = 'table'")}
    assert tables == NAMES_NOBODY | KEEPS_AN_UNLINKED_KEY | KEEPS_NOTHING
    named_for_people = club.sql(
        """SELECT one.name FROM sqlite_master AS one, pragma_table_info(one.name) AS field
           WHERE one.type = 'table' AND (field.name GLOB '*user*' OR field.name GLOB '*_key')"""
    )
    assert {name for (name,) in named_for_people} == tables - NAMES_NOBODY
    she_is_in = tables_of(columns_where(path, is_a_key) | holding(club, eve))
    assert she_is_in == tables - NAMES_NOBODY

    backup = take_backup(club, "test.schema-14.db" if where == "own copy" else "backup.db")
    await forget(club, eve)
    if where == "restored backup":
        assert await restore(club, backup)
    left = backup if where == "own copy" else path
    assert not columns_where(left, leads_to_her)
    assert tables_of(columns_where(left, is_a_key)) <= KEEPS_AN_UNLINKED_KEY
    assert not is_on_disk(club, eve)
    assert "banned" in privately(await club.slash(eve, "start"))


async def test_a_restore_does_not_bring_back_someone_who_had_only_preferences(club, eve):
    for who in (eve, club.ann):
        await prefer(club, who, "en")
    backup = take_backup(club)
    await forget(club, eve)
    await restore(club, backup)
    assert not is_on_disk(club, eve) and holding(club, club.ann) == {"preferences.user_id"}


async def test_trying_an_earlier_backup_first_brings_nobody_back_and_loses_no_preference(club, eve):
    earlier = take_backup(club, "earlier.db")
    await club.lobby(eve)
    await prefer(club, club.ann, "fr")
    later = take_backup(club, "later.db")
    await forget(club, eve)
    for backup in (earlier, later):
        await restore(club, backup)
    assert not is_on_disk(club, eve) and holding(club, club.ann)


async def test_a_later_backup_keeps_what_it_knows_over_one_restored_after_a_loss(club, eve):
    for who in (eve, club.ann):
        await prefer(club, who, "en")
    earlier = take_backup(club, "earlier.db")
    await forget(club, eve)
    await prefer(club, club.ann, "de")
    later = take_backup(club, "later.db")
    await restore(club, earlier, lost=True)
    await club.wait(600)
    knew = await restore(club, later)
    assert club.sql("SELECT user_id, language FROM preferences") == [(club.ann.id, "de")]
    assert not knew


@pytest.mark.slow
@pytest.mark.parametrize("lost", [False, True])
async def test_someone_forgotten_while_an_earlier_backup_lacked_them_stays_so(club, eve, lost):
    earlier = take_backup(club, "earlier.db")
    await club.lobby(eve)
    await prefer(club, eve, "en")
    later = take_backup(club, "later.db")
    await restore(club, earlier, lost=lost)
    await forget(club, eve)
    for backup in (later, earlier, later):
        await restore(club, backup)
        assert not is_on_disk(club, eve)


async def test_a_backup_from_before_a_loss_takes_newer_preferences_but_still_warns(club):
    earliest = take_backup(club, "earliest.db")
    await club.restart(down_for=600)
    await prefer(club, club.ann, "fr")
    await restore(club, take_backup(club), lost=True)
    assert not await restore(club, earliest)
    assert holding(club, club.ann)


async def test_a_backup_taken_after_a_loss_is_restored_like_any_other(club, eve):
    await restore(club, take_backup(club), lost=True)
    await forget(club, eve)
    await club.lobby(eve)  # she starts afresh
    since = take_backup(club, "since.db")
    await prefer(club, club.ann, "fr")
    assert await restore(club, since)
    assert holding(club, eve) and holding(club, club.ann)


async def test_a_loss_is_remembered_through_the_upgrade_of_an_older_backup(tmp_path):
    path, old = tmp_path / "other.db", tmp_path / "old.db"
    backup = shutil.copy(FIXTURES[0].with_name("schema-13.sqlite"), tmp_path / "backup.db")
    restore_backup(backup, path, old)
    await open_and_close(path, adopt=True)
    assert not restore_backup(backup, path, old)


async def test_a_database_that_was_never_restored_keeps_no_mark_of_the_forgotten(club, eve):
    await forget(club, eve)
    assert not club.sql("SELECT * FROM forgotten")


async def test_a_restore_over_an_unrelated_database_forgets_nobody_by_mistake(club, eve):
    await club.lobby(club.ann)
    await prefer(club, club.ann, "fr")
    backup = take_backup(club)
    await club.stop()
    club.leaks.close()
    club.settings.database_path.unlink()
    await club.restart()
    club.leaks._database = sqlite3.connect(club.settings.database_path)
    await club.lobby(eve)  # and she gets the key that ann had
    await forget(club, eve)
    assert not await restore(club, backup)
    assert holding(club, club.ann) == {"players.user_id", "preferences.user_id"}


@pytest.mark.slow
async def test_a_restore_gives_up_the_solo_games_and_borrowed_seats_of_the_forgotten(club, eve):
    table = await club.game(club.ann, club.bob, houses=1, rules="casual")
    await club.press(eve, table, "sit")
    await club.slash(eve, "daily")
    backup = take_backup(club)
    await forget(club, eve)
    await restore(club, backup)
    assert "sitting in" not in text(table)
    for who in (club.ann, club.bob):
        await club.slash(who, "hand")
    await club.play(club.ann, club.bob)
    assert club.endings() == ["played_out", "closed"]


@pytest.mark.slow
@pytest.mark.parametrize("has_begun", [False, True])
async def test_a_restore_takes_the_forgotten_out_of_a_tournament(club, has_begun):
    night = Night(club, 5)
    await (night.begin if has_begun else night.sign_up)(threads=False, rounds=2)
    backup = take_backup(club)
    await forget(club, night.people.pop(1))
    await restore(club, backup)
    if not has_begun:
        assert "4 entered" in text(night.message)
        await night.press(night.people[-1], "withdraw")
        await night.press(night.people[-1], "enter")
        await club.restart()
        await night.press(night.people[0], "begin")
    await night.play_round()
    await club.wait(120)
    assert night.seatings(2) == [{who.name for who in night.people}]
    seated = "SELECT COUNT(*) FROM seats JOIN tables ON id = table_id WHERE round = 2"
    assert club.sql(seated) == [(4,)]


async def test_it_is_not_done_while_a_reader_keeps_the_name_in_the_log(club, eve, tmp_path):
    await club.lobby(eve)
    (tmp_path / ".backup-x").mkdir()
    under_way = take_backup(club, "partial.db").rename(tmp_path / ".backup-x/partial.db")
    question = (await club.slash(eve, "forget-me")).response
    with closing(sqlite3.connect(club.settings.database_path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        await eve.click(question, label="Forget me")
        await club.wait(LOG_RETRY_SECONDS)
        assert "couldn't finish" in text(question) and under_way.exists()
    await club.wait(LOG_RETRY_SECONDS)
    assert not is_on_disk(club, eve)


async def test_it_is_not_done_while_another_program_holds_a_copy(club, eve, monkeypatch):
    monkeypatch.setattr("storage.copies._BUSY_WAIT_SECONDS", 0)
    await club.lobby(eve)
    copy = take_backup(club, "test.schema-14.db")
    question = (await club.slash(eve, "forget-me")).response
    with closing(sqlite3.connect(copy)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        await eve.click(question, label="Forget me")
    assert "couldn't finish" in text(question)
    await forget(club, eve)
    assert not is_on_disk(club, eve)


@pytest.mark.slow
@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
async def test_a_copy_of_any_schema_forgets_them_and_keeps_its_schema(club, eve, tmp_path, fixture):
    copy = shutil.copy(fixture, tmp_path / f"test.{fixture.stem}.db")
    with closing(sqlite3.connect(copy)) as database, database:
        database.execute("UPDATE players SET user_id = ? WHERE name = 'bob'", (eve.id,))
    await forget(club, eve)
    with closing(sqlite3.connect(copy)) as database:
        names = database.execute("SELECT name FROM players WHERE guild_id > 0")
        assert set(names) == {("ann",), (None,), ("cat",)}
        assert f"schema-{database.execute('PRAGMA user_version').fetchone()[0]}" == fixture.stem
    assert not is_on_disk(club, eve)


@pytest.mark.parametrize("name", [".backup-x/partial.db", ".restore-x/restored.db"])
async def test_the_copy_of_a_killed_backup_or_restore_goes_with_them(club, eve, tmp_path, name):
    await club.lobby(eve)
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_bytes(take_backup(club).read_bytes()[:-100])
    await forget(club, eve)
    assert not (tmp_path / name).exists()


async def test_a_damaged_copy_is_named_and_does_not_hold_anyone_up(club, eve, tmp_path, caplog):
    (tmp_path / "test.schema-3.db").write_text("Ruined. " * 20)
    await forget(club, eve)
    assert "test.schema-3.db, so delete it" in caplog.text


async def test_the_bots_own_copies_go_after_two_weeks_and_the_hosts_stay(club, tmp_path):
    replaced = "test.replaced-20200101-000000-000000.db"
    ours = ["test.schema-4.db", replaced, f"{replaced}-wal", ".backup-x/partial.db"]
    ours += ["test.replaced-20200102-000000-000000.db-wal", ".restore-x/restored.db"]
    theirs = ["test.backup-20200101-000000-000000.db", "test.schema-4-mine.db", "my.schema-4.db"]
    for name in ours + theirs:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()

    def left():
        return [name for name in ours + theirs if (tmp_path / name).exists()]

    await club.restart()
    await club.restart(down_for=14 * DAY - 60)
    assert left() == ours + theirs
    await club.wait(DAY)
    assert left() == theirs
