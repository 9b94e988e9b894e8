"""`crazy-eights backup`, `restore` and `recount`, which look after the database."""

import asyncio
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from cli.errors import fail, usage_error
from cli.settings import existing_database, load_settings
from storage import standings
from storage.backup import back_up
from storage.errors import CannotCopy, CannotOpen, StorageUnavailable
from storage.restore import restore_backup
from storage.store import Store


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A name that is not yet in use.")],
    keep: Annotated[
        int | None,
        typer.Option(
            min=1, help="FILE is a folder: add a dated backup, and keep this many of them."
        ),
    ] = None,
) -> None:
    """Take a consistent copy of the database. The bot may be running."""
    path = existing_database()
    if keep:
        file /= _timestamped_name(path, "backup")
    if file.is_dir():
        usage_error(f"{file} is a folder; name a new file in it, or add --keep.")
    if file.exists():
        usage_error(f"{file} exists already; choose another name, or delete it first.")
    if file.resolve() in [Path(f"{path}-{suffix}") for suffix in ("wal", "shm", "journal", "lock")]:
        usage_error(f"The database needs the name {file} for itself; choose another.")
    if not file.parent.is_dir():
        usage_error(f"There is no folder {file.parent}; make it first.")
    try:
        back_up(path, file)
    except CannotCopy as error:
        fail(str(error))
    typer.echo(f"Copied {path} to {file.resolve()} ({file.stat().st_size:,} bytes).")
    if keep:
        _prune(path, file, keep)


def _timestamped_name(path: Path, kind: str) -> str:
    return f"{path.stem}.{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"


def _prune(path: Path, newest: Path, keep: int) -> None:
    """Keep the newest by count. By age, a wrong clock or a long gap could delete them all."""
    backup_name = re.compile(rf"{re.escape(path.stem)}\.backup-\d{{8}}-\d{{6}}-\d{{6}}\.db")
    try:
        backups = {file for file in newest.parent.iterdir() if backup_name.fullmatch(file.name)}
        for old in sorted(backups - {newest}, reverse=True)[keep - 1 :]:
            old.unlink()
    except OSError as error:
        fail(f"Can't delete the old backup {error.filename}: {error.strerror}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup. It is left as it is.")],
) -> None:
    """Put a backup in the database's place, and keep the old one beside it. Stop the bot first."""
    path = load_settings().database_path.resolve()
    if not file.is_file():
        usage_error(f"There is no file {file}.")
    if file.resolve() == path:
        usage_error(f"{file} is the database itself; name a backup.")
    old = path.with_name(_timestamped_name(path, "replaced"))
    try:
        deletions_kept = restore_backup(file, path, keep_as=old)
    except (CannotCopy, CannotOpen) as error:
        fail(str(error))
    typer.echo(f"Restored {path} from {file}.")
    if not deletions_kept:
        typer.echo("Anyone who used /eights forget-me after that backup must do so again.")
    if old.exists():
        typer.echo(f"The database that was there is now {old}.")


def recount() -> None:
    """Rebuild every board and rating from the stored results. Stop the bot first."""
    path = existing_database()

    async def rebuild() -> int:
        store = Store(path)
        await store.open()
        try:
            await standings.ask_for_recounts(store.database)
            return await standings.recount(store.database)
        finally:
            await store.close()

    try:
        typer.echo(f"Servers recounted: {asyncio.run(rebuild())}")
    except CannotOpen as error:
        fail(str(error))
    except StorageUnavailable as error:
        fail(f"Can't write to {path}: {error}.")
