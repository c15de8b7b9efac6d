"""The user's replay library while the application runs, kept up to date in the background."""

import os
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from fd import __version__
from fd.library.entries import BY_DATE, Entry
from fd.library.index import Index
from fd.library.scanning import FILES_A_BATCH, find_files, read_files, sort_out
from fd.user.folders import Folders
from fd.user.stored import StoredFile
from player.settings_store import storable
from player.ui.background import Task, TaskRunner
from player.workers import SharedPool
from schemas.library import Library
from schemas.problems import FileError, printable

_SECONDS_BETWEEN_UPDATES = 2
_MANY, _SECONDS_TO_DRAW = 2000, 0.25


def _by_date(entries: dict[str, Entry]) -> dict[str, Entry]:
    return {entry.path: entry for entry in sorted(entries.values(), key=BY_DATE)}


class LiveLibrary(QObject):
    """Every replay among the recordings, those received in bundles, and the added sources."""

    # The entries, the sources or the stars.
    changed = Signal()
    # `unread`, `share_read` or `busy`.
    progressed = Signal()

    def __init__(
        self, folders: Folders, workers: SharedPool, report: Callable[[str], object]
    ) -> None:
        super().__init__()
        # By path, oldest first.
        self.entries: dict[str, Entry] = {}
        self.chosen = Library()
        self.has_scanned = False
        # The files that the running scan has to read, and how far it is.
        self.unread = 0
        self.share_read = 0.0
        self._own_folders = folders.replays.absolute(), folders.received.absolute()
        self._workers = workers
        self._report = report
        self._file = StoredFile(Library, folders.library, report)
        self._index = Index(folders.library_index, __version__)
        self._runner = TaskRunner(self)
        self._is_due = False
        # Whether `entries` has all that the index has.
        self._knows_index = False

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def preload(self) -> None:
        """Read the index in the background, so that the library can later open at once."""
        if not self.busy and not self.has_scanned and self._index.path.exists():
            self._choose(self._file.read())
            self._runner.start(lambda _: _by_date(self._index.load()), self._take_preloaded)

    def _take_preloaded(self, entries: dict[str, Entry]) -> None:
        self._knows_index = True
        self._show(entries)
        if self._is_due:
            self.refresh()

    def refresh(self) -> None:
        """Look for new, changed and missing files: now, or after the scan that is running."""
        self._is_due = self.busy
        if self.busy:
            return
        # Another running copy may have changed it.
        self._choose(self._file.read())
        own = [str(folder) for folder in self._own_folders if folder.is_dir()]
        known = self.entries if self._knows_index else None
        work = partial(self._scan, [*own, *self.chosen.sources], known)
        self._runner.start(work, self._finish, self._fail)
        self.progressed.emit()

    def stop(self) -> None:
        """Cancel the scan. What it has read is kept."""
        self._runner.cancel(wait=True)
        self._knows_index = self._knows_index and not self.unread
        self._rest()

    def add_sources(self, paths: Iterable[Path]) -> None:
        """Look in these folders and files too, from now on."""
        self._change("sources", self._storable(Path(os.path.abspath(path)) for path in paths), True)
        self.refresh()

    def forget(self, sources: Iterable[str]) -> None:
        """Stop looking in some of the sources. Their files stay where they are."""
        self._change("sources", list(sources), False)
        self.refresh()

    def set_starred(self, paths: Iterable[str], starred: bool) -> None:
        """Give some replays a star, or take it away."""
        self._change("stars", self._storable(map(Path, paths)), starred)

    def note_deleted(self, paths: list[str]) -> None:
        """Drop files that have been deleted. They keep their stars, in case they are restored."""
        self.stop()
        self._index.remove(gone := set(paths))
        self._show({path: entry for path, entry in self.entries.items() if path not in gone})
        self.forget(paths)

    def _storable(self, paths: Iterable[Path]) -> list[str]:
        names = []
        for path in paths:
            if name := storable(path):
                names.append(name)
            else:
                self._report(printable(f"{path}: the name is not valid Unicode; rename it first"))
        return names

    def _change(self, key: str, paths: list[str], present: bool) -> None:
        def edit(library: Library) -> Library:
            old, named = getattr(library, key), set(paths)
            new = [*old, *paths] if present else [path for path in old if path not in named]
            return library.model_copy(update={key: tuple(dict.fromkeys(new))})

        self._choose(self._file.change(edit))

    def _choose(self, chosen: Library) -> None:
        if chosen != self.chosen:
            self.chosen = chosen
            self.changed.emit()

    def _scan(
        self, sources: list[str], known: dict[str, Entry] | None, task: Task
    ) -> dict[str, Entry]:
        if known is None:
            known = self._index.load()
        elif len(known) > _MANY:
            # Let the window draw them first, which takes twice as long beside a busy thread.
            time.sleep(_SECONDS_TO_DRAW)
        files = find_files(sources, task.pause)
        current, unread = sort_out(files, known)
        self._index.remove(known.keys() - {file.path for file in files})
        entries = {entry.path: entry for entry in current}
        if not unread:
            return _by_date(entries)

        def progress(share: float) -> None:
            task.pause()
            task.post(partial(self._show_progress, len(unread), share))

        shown_at = time.monotonic()
        if len(unread) > FILES_A_BATCH:
            task.post(partial(self._show, _by_date(entries)))
        with self._workers.borrowed() as pool:
            for batch in read_files(unread, pool, progress):
                self._index.store(batch)
                entries |= {entry.path: entry for entry in batch}
                if time.monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
                    task.post(partial(self._show, _by_date(entries)))
                    shown_at = time.monotonic()
        return _by_date(entries)

    def _show(self, entries: dict[str, Entry]) -> None:
        if entries != self.entries:
            self.entries = entries
            self.changed.emit()

    def _show_progress(self, unread: int, share: float) -> None:
        self.unread, self.share_read = unread, share
        self.progressed.emit()

    def _finish(self, entries: dict[str, Entry]) -> None:
        is_due, self.has_scanned, self._knows_index = self._is_due, True, True
        self._show(entries)
        self._rest()
        if is_due:
            self.refresh()

    def _fail(self, error: Exception) -> None:
        self._rest()
        if not isinstance(error, FileError):
            raise error
        self._report(f"The library was not brought up to date: {error}")

    def _rest(self) -> None:
        self._is_due = False
        self._show_progress(0, 0)
