"""The library's entries on disk, in SQLite. It is only a cache, so no trouble with it is fatal."""

import contextlib
import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from fd.library.entries import Entry, Loss

_Result = TypeVar("_Result")

# Raise it when an entry gains a field, or a field's meaning changes.
_LAYOUT = 3
_LOCK_WAIT_SECONDS = 2
_TABLE = "CREATE TABLE IF NOT EXISTS replays (path PRIMARY KEY, figures, visits, checksum)"
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


class Index:
    """A file of entries, which any thread or running copy may use.

    If it is damaged it is begun again, and if it cannot be written it keeps nothing.
    """

    def __init__(self, path: Path, release: str) -> None:
        """Entries that another `release` made are not used: it may read files that we cannot."""
        self.path = path
        self._salt = zlib.crc32(f"{release} {_LAYOUT}".encode())

    def load(self) -> dict[str, Entry]:
        """Return the entries that are whole, by path."""
        query = "SELECT figures, visits, checksum FROM replays"
        rows = self._use(lambda database: database.execute(query).fetchall()) or []
        rows = [row for row in rows if row[2] == self._checksum(row[0], row[1])]
        entries = {}
        # One call for all is several times quicker.
        every = json.loads(b"[%b]" % b",".join(row[0] for row in rows))
        for (*plain, clears, losses), row in zip(every, rows, strict=True):
            lost = tuple(map(Loss._make, losses))
            entries[plain[0]] = Entry._make((*plain, tuple(clears), lost, row[1]))
        return entries

    def store(self, entries: Iterable[Entry]) -> None:
        """Add entries, each in place of any of the same path."""
        rows = []
        for entry in entries:
            figures = json.dumps(entry[:-1]).encode()
            checksum = self._checksum(figures, entry.visits)
            rows.append((os.fsencode(entry.path), figures, entry.visits, checksum))
        statement = "INSERT OR REPLACE INTO replays VALUES (?, ?, ?, ?)"
        self._use(lambda database: database.executemany(statement, rows))

    def remove(self, paths: Iterable[str]) -> None:
        """Drop the entries of some files."""
        if rows := [(os.fsencode(path),) for path in paths]:
            statement = "DELETE FROM replays WHERE path = ?"
            self._use(lambda database: database.executemany(statement, rows))

    def _checksum(self, figures: object, visits: object) -> int:
        """SQLite notices damage to its own structure, but not to what a row holds."""
        if isinstance(figures, bytes) and isinstance(visits, bytes):
            return zlib.crc32(visits, zlib.crc32(figures, self._salt))
        return -1

    def _use(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result | None:
        with contextlib.suppress(OSError, sqlite3.Error):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                return self._in_transaction(work)
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if getattr(error, "sqlite_errorcode", 0) in _BUSY:
                    return None
            self.path.unlink()
            return self._in_transaction(work)
        return None

    def _in_transaction(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        database = sqlite3.connect(self.path, timeout=_LOCK_WAIT_SECONDS)
        with contextlib.closing(database), database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute(_TABLE)
            return work(database)
