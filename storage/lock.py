"""One process to a database. The system drops the lock when its process dies, however it dies."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from storage.errors import cannot_use


def lock_database(path: Path) -> BaseFileLock:
    """Take the lock or raise `CannotOpen`. A process that holds it may take it again."""
    try:
        if not path.resolve().parent.is_dir():
            raise cannot_use(path, "its folder does not exist, so make it or change DATABASE_PATH")
        if path.is_dir():
            raise cannot_use(path, "it is a folder, and DATABASE_PATH must name a file")
        lock = FileLock(f"{path.resolve()}-lock", is_singleton=True, thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise cannot_use(path, "another process is running on it, so stop that one first") from None
    except OSError as error:
        raise cannot_use(path, f"its lock file can't be made ({error.strerror})") from error
    return lock
