"""Opens, reads and damages database files."""

import os
import sqlite3
from contextlib import closing

from storage.store import Store
from tests.manual import ROOT

FIXTURE = ROOT / "tests/fixtures/schema-3.sqlite"


async def open_and_close(path, application_id=1, adopt=False):
    store = Store(path)
    await store.open(application_id, adopt=adopt)
    await store.close()


def sql(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def cut_short(path, by=100):
    os.truncate(path, path.stat().st_size - by)


def zero_a_page(path, of="moves"):
    roots = dict(sql(path, "SELECT name, rootpage FROM sqlite_master")) | {"header": 1}
    [(size,)] = sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((roots[of] - 1) * size)
        file.write(bytes(size))


DAMAGE = [
    (cut_short, "it has been cut short"),
    (lambda path: cut_short(path, by=4096), "it is damaged"),
    (zero_a_page, "it is damaged"),
    (lambda path: zero_a_page(path, of="header"), "it is damaged"),
]
