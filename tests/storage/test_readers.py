import asyncio
import threading

from storage.database import Database


async def test_a_commit_does_not_wait_behind_a_read(tmp_path):
    database, begun, release = Database(tmp_path / "test.db"), threading.Event(), threading.Event()
    await database.open()
    await database.execute("INSERT INTO players (guild_id) VALUES (1)", ())
    await database._reader.create_function("stall", 0, lambda: begun.set() or release.wait(60))
    reading = asyncio.create_task(database.read("SELECT stall() FROM players"))
    await asyncio.to_thread(begun.wait)

    await database.execute("INSERT INTO players (guild_id) VALUES (2)", ())

    assert not reading.done()
    release.set()
    await reading
    await database.close()
