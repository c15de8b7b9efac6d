"""Keeping drafts of unsaved work, and offering them back after a crash."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from editor.files.unsaved_work import UnsavedWork
from fd.user.drafts import DraftFile, abandoned_drafts
from fd.user.folders import Folders
from player.ui.messages import message_box
from player.ui.messenger import Messenger
from schemas.draft import Draft
from schemas.problems import FileError

_DRAFT_DELAY_MS = 1000


class Recovery(QObject):
    """Writes drafts as the work goes on, and offers back those of an earlier run."""

    def __init__(
        self,
        window: QWidget,
        folders: Folders,
        messenger: Messenger,
        work: UnsavedWork,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._folders = folders
        self._messenger = messenger
        self._work = work
        self._finished = False
        self._files: dict[Hashable, tuple[DraftFile, Draft]] = {}
        self._waiting: list[tuple[DraftFile, Draft]] = []
        self._timer = QTimer(self, singleShot=True, interval=_DRAFT_DELAY_MS)
        self._timer.timeout.connect(self.write)

    def schedule(self) -> None:
        """Write the drafts soon. Further edits do not put that off, so steady work is kept too."""
        if not self._timer.isActive():
            self._timer.start()

    def write(self) -> bool:
        """Bring the drafts on disk up to date, and return whether all were written."""
        unsaved, written = {} if self._finished else self._work.drafts(), True
        for owner in set(self._files) - set(unsaved):
            self._files.pop(owner)[0].delete()
        for owner, draft in unsaved.items():
            file, kept = self._files.get(owner) or (
                DraftFile.fresh(self._folders.drafts),
                None,
            )
            try:
                if draft != kept:
                    file.write(draft)
                    self._files[owner] = file, draft
            except FileError as error:
                written = False
                cause = error.problems[0].cause
                self._messenger.notice.emit(f"No safety copy can be kept, so save often ({cause}).")
        return written

    def finish(self) -> None:
        """Delete the drafts and write no more, once the user has saved or discarded everything."""
        self._timer.stop()
        self._finished = True
        self.write()

    def offer(self, restored: Callable[[Draft], None]) -> None:
        """Ask about each draft that no running copy owns, one after another."""
        for file, draft in abandoned_drafts(self._folders.drafts):
            if isinstance(draft, FileError):
                self._report_unreadable(draft)
                file.release()
            else:
                self._waiting.append((file, draft))
        self._ask_next(restored)

    def _report_unreadable(self, error: FileError) -> None:
        self._messenger.notice.emit(f"Unsaved work could not be read back: {error}")

    def _ask_next(self, restored: Callable[[Draft], None]) -> None:
        if not self._waiting:
            return
        file, draft = self._waiting.pop(0)
        text = f"Falling Down Studio stopped with unsaved changes to {draft.name}."
        box = message_box(self._window, "Unsaved work", text)
        keep = box.addButton("Restore", QMessageBox.ButtonRole.AcceptRole)
        discard = box.addButton("Discard", QMessageBox.ButtonRole.DestructiveRole)
        box.addButton("Later", QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(keep)

        def answer() -> None:
            if box.clickedButton() is discard:
                file.delete()
            elif box.clickedButton() is keep and self._restore(draft):
                restored(draft)
                # The old draft goes only once a new one holds the work.
                if self.write():
                    file.delete()
            file.release()
            self._ask_next(restored)

        box.finished.connect(answer)
        box.open()

    def _restore(self, draft: Draft) -> bool:
        try:
            is_open = self._work.restore(draft)
        except FileError as error:
            self._report_unreadable(error)
            return False
        if not is_open:
            self._messenger.notice.emit(
                f"The changes to {draft.name} are kept, and will be offered at the next start."
            )
        return is_open
