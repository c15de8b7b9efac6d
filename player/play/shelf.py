"""The player's courses coming and going: installing a pack, removing one, and sending replays."""

from collections import deque
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QInputDialog

from fd.courses.library import Listing
from fd.library.bundles import games_to_send, gather
from fd.packs.checking import CheckedPack, check_pack
from fd.packs.installing import Edition, install, installed_edition
from fd.user.recordings import KeptReplay
from player.preferences import Preferences
from player.ui import file_dialogs, messages
from player.ui.jobs import JobStrip
from player.ui.system_bin import move_to_bin
from schemas import limits
from schemas.course import Course
from schemas.files.pack_file import is_pack
from schemas.problems import counted, printable, shorten

_MOST_FAULTS_NAMED = 3
_NAME_QUESTION = (
    "Your name, so that the author knows whose games these are.\nYou may leave it empty."
)


def _named(course: Course) -> str:
    return shorten(printable(course.title), 60)


def _version(edition: Edition) -> str:
    return f"version {shorten(printable(edition.course.version), 20)}"


class Shelf(JobStrip):
    """Does that work, and shows its progress."""

    # With the listing's name.
    installed = Signal(str)
    removed = Signal()
    began = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.folders = preferences.folders
        self._waiting: deque[Path] = deque()
        self._is_asking = False
        self.cancel_button.clicked.connect(self._waiting.clear)
        # Later, since a job's end is followed at once by its next step.
        self.idle.connect(lambda: QTimer.singleShot(0, self, self._take_next))

    def add(self, path: Path) -> None:
        """Check a pack and install it, after any that came before it."""
        self._waiting.append(path)
        self._take_next()

    def stop(self) -> None:
        """Cancel all that is running or waiting."""
        self._waiting.clear()
        self.cancel()

    def _take_next(self) -> None:
        if self._waiting and not self.busy and not self._is_asking:
            path = self._waiting.popleft()
            self.start(f"Checking {printable(path.name)}", partial(check_pack, path), self._install)
            self.began.emit()

    def _install(self, checked: CheckedPack) -> None:
        new = Edition(checked.course, checked.pack.manifest)
        old = installed_edition(self.folders, checked.course)
        if old is None or self._may_replace(old, new):
            self.start(
                f"Installing {_named(new.course)}",
                lambda _: install(checked, self.folders),
                partial(self._announce, checked, old),
            )
        else:
            self._take_next()

    def _may_replace(self, old: Edition, new: Edition) -> bool:
        have = f"You have {_named(old.course)}, {_version(old)}"
        if old.course.author != new.course.author:
            authors = [shorten(printable(each.course.author)) or "nobody" for each in (old, new)]
            question = f"{have}, by {authors[0]}. This pack, by {authors[1]}, would replace it."
        elif new.is_older_than(old):
            day = f"{new.manifest.published:%d %b %Y}"
            question = f"{have}. This pack is older: {_version(new)}, of {day}."
        else:
            return True
        self._is_asking = True
        try:
            return messages.confirm(self.window(), "Replace the course?", question, "Replace")
        finally:
            self._is_asking = False

    def _announce(self, checked: CheckedPack, old: Edition | None, listing: Listing) -> None:
        messenger, title = self.preferences.messenger, _named(checked.course)
        new = Edition(checked.course, checked.pack.manifest)
        if old is None or old.manifest == new.manifest:
            messenger.toast.emit(f"{title} is ready to play.")
        else:
            messenger.toast.emit(f"{title}, {_version(new)}, has replaced {_version(old)}.")
        faults = [each.message for each in checked.warnings]
        false = checked.false_proofs.items()
        faults += [printable(f"level {n} counts as unproved, since {why}") for n, why in false]
        if faults:
            more = len(faults) - _MOST_FAULTS_NAMED
            rest = [f"and {more:,} more, which fd-tool check lists"] if more > 0 else []
            named = "; ".join([*faults[:_MOST_FAULTS_NAMED], *rest])
            messenger.notice.emit(f"{title} can be played, but: {named}.")
        self.installed.emit(listing.name)

    def remove(self, listing: Listing, title: str) -> None:
        """Move an installed pack or one of the user's course files to the bin, if they agree."""
        question = f"Remove {shorten(printable(title), 60)}? Your bests and replays are kept."
        if not is_pack(listing.path):
            question += f"\nIts file, {printable(listing.path.name)}, goes to the system's bin."
        if not messages.confirm(self.window(), "Remove the course", question, "Remove"):
            return
        fault = move_to_bin(str(listing.path))
        if fault and is_pack(listing.path):
            # It is only a copy of the pack that was opened.
            try:
                listing.path.unlink()
                fault = ""
            except OSError as error:
                fault = error.strerror or fault
        if fault:
            messages.show_error(self.window(), "It was not removed", f"{listing.path}: {fault}")
        self.removed.emit()

    def send_replays(self, course: Course) -> None:
        """Gather the player's games of a course into one file, and show it.

        If they would go without a name, it asks for one first.
        """
        if not self.busy:
            self.start(
                "Looking for your games",
                lambda _: games_to_send(self.folders, course),
                partial(self._send, course),
            )

    def _send(self, course: Course, games: list[KeptReplay]) -> None:
        if not games:
            self.preferences.messenger.toast.emit("Nothing to send yet: play this course first.")
        elif self.preferences.settings.player or all(each.header.player for each in games):
            self._gather(course)
        else:
            asking = QInputDialog(self.window())
            asking.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            asking.setWindowTitle("Send Replays")
            asking.setLabelText(_NAME_QUESTION)
            asking.setOkButtonText("Gather")
            asking.textValueSelected.connect(partial(self._gather_as, course))
            asking.open()

    def _gather_as(self, course: Course, typed: str) -> None:
        if name := printable(" ".join(typed.split()))[: limits.NAME]:
            self.preferences.store.update(player=name)
        self._gather(course)

    def _gather(self, course: Course) -> None:
        work = partial(gather, self.folders, course, self.preferences.settings.player)
        self.start("Gathering the replays", work, self._show_bundle)

    def _show_bundle(self, made: tuple[Path, int]) -> None:
        path, count = made
        words = f"{counted(count, 'game')} gathered in {path}. Send that file to the author."
        self.preferences.messenger.notice.emit(words)
        file_dialogs.show_in_folder(path)
