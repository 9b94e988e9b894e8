import sqlite3

import pytest

from storage.backup import back_up
from storage.restore import restore_backup
from tests.club import text
from tests.cogs.strangers.support import gather, groups, matched


@pytest.fixture
async def met(club, quentin, rosalind):
    """Quentin's hand at the end of a game that Rosalind has left."""
    await matched(quentin, rosalind)
    await rosalind.leave()
    return quentin.hand


async def meet_again(club, *people):
    before = len(groups(club))
    for one in people:
        await one.search()
    await gather(club)
    return len(groups(club)) > before


async def restore(club, copy):
    path = club.settings.database_path
    await club.stop()
    club.leaks.close()
    restore_backup(copy, path, keep_as=copy.with_name("old.db"))
    club.leaks._database = sqlite3.connect(path)
    await club.restart()


async def test_two_are_kept_apart_and_each_meets_others(club, people, quentin, rosalind, met):
    told = len(club.messages(rosalind.channel))
    assert "won't be matched" in text(await quentin.press(met, "avoid", "avoid"))
    assert len(club.messages(rosalind.channel)) == told
    await club.restart()
    assert not await meet_again(club, rosalind, quentin)
    for one in people[2:]:
        assert await meet_again(club, one)
    assert groups(club)[1:] == [[rosalind.id, people[2].id], [quentin.id, people[3].id]]


async def test_avoiding_holds_for_a_search_that_is_under_way(club, quentin, rosalind, met):
    await quentin.search()
    await quentin.press(met, "avoid", "avoid")
    assert not await meet_again(club, rosalind)


async def test_someone_who_has_left_can_still_avoid_a_player(club, quentin, rosalind, siegfried):
    await matched(quentin, rosalind, siegfried)
    await quentin.press(await quentin.leave(), "avoid", "avoid")
    assert club.sql("SELECT * FROM avoided") == [(quentin.id, rosalind.id)]


async def test_undo_lets_them_meet_again(club, quentin, rosalind, met):
    assert "might meet" in text(await quentin.press(met, "avoid", "avoid", "avoid"))
    assert await meet_again(club, quentin, rosalind)


async def test_undo_holds_for_a_search_that_is_under_way(club, quentin, rosalind, met):
    avoided = await quentin.press(met, "avoid", "avoid")
    assert not await meet_again(club, quentin, rosalind)
    await quentin.press(avoided, "avoid")
    assert len(groups(club)) == 2


async def test_restoring_a_backup_does_not_undo_it(club, quentin, rosalind, met, tmp_path):
    back_up(club.settings.database_path, tmp_path / "copy.db")
    await quentin.press(met, "avoid", "avoid")
    await restore(club, tmp_path / "copy.db")
    assert not await meet_again(club, quentin, rosalind)


@pytest.mark.parametrize("which", [0, 1], ids=["who avoids", "who is avoided"])
async def test_forget_me_deletes_it_for_good(club, people, met, which, tmp_path):
    await people[0].press(met, "avoid", "avoid")
    back_up(club.settings.database_path, tmp_path / "copy.db")
    await people[which].forget()
    assert not club.sql("SELECT * FROM avoided")
    await restore(club, tmp_path / "copy.db")
    assert not club.sql("SELECT * FROM avoided")


async def test_a_question_from_before_a_forget_me_stores_no_id(club, quentin, rosalind, met):
    question = await quentin.press(met, "avoid")
    await rosalind.forget()
    await quentin.press(question, "avoid")
    assert not club.sql("SELECT * FROM avoided")
