"""Choosing what to play."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from fd.courses.library import MODES, Listing, built_in_courses, own_courses
from fd.user.records import RecordBook
from player.live_ratings import LiveRatings
from player.play.course_card import CourseCard, best_text
from player.play.game_page import GameRequest
from player.play.live_view import pad_as_key
from player.play.recent_replays import RecentReplays
from player.preferences import Preferences
from player.ui.icons import icon
from player.ui.split import Split
from player.ui.widgets import button, column, framed
from schemas.problems import FileError

_PAD_POLL_MS = 30
# Looking, unlike watching, also works for a folder that is not there yet or is on a network.
_FOLDER_POLL_MS = 500
_MOST_CARD_LINES = 28


def _versions(folder: Path) -> dict[str, tuple[int, int]]:
    """When each of the user's courses was changed, and its size."""
    versions = {}
    for listing in own_courses(folder):
        with suppress(OSError):
            status = listing.path.stat()
            versions[listing.name] = status.st_mtime_ns, status.st_size
    return versions


class ModeMenu(QWidget):
    """The list of courses to play, beside the chosen one's card and the recent games."""

    play_requested = Signal(GameRequest)
    edit_requested = Signal(Path)
    settings_requested = Signal()

    def __init__(self, preferences: Preferences, book: RecordBook) -> None:
        super().__init__()
        self.preferences = preferences
        self.book = book
        self.items: dict[str, QTreeWidgetItem] = {}
        self._listings: dict[str, Listing] = {}
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Courses")
        self.tree.setColumnCount(2)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setIndentation(0)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.play = button("Play  (Enter)", self._play, "primary")
        edit = button("Open in the editor", self._edit)
        self.ratings = LiveRatings(
            self, preferences.store, preferences.workers, preferences.stored_ratings
        )
        self.card = CourseCard(
            preferences.appearance,
            self.ratings,
            self.play,
            edit,
            button("Settings…", self.settings_requested.emit),
        )
        self.recent = RecentReplays(
            preferences.folders, "Recent games", "Every game is recorded, and listed here."
        )
        card = framed(self.card)
        card.setMaximumHeight(_MOST_CARD_LINES * self.fontMetrics().height())
        right = Split("menu-right", {card: 1, framed(self.recent): 1}, stacked=True)
        parts: dict[QWidget, int] = {framed(column(self.tree, margin=10)): 2, right: 3}
        self.setLayout(column(Split("menu", parts)))
        self.setFocusProxy(self.tree)
        self._pad_poll = QTimer(self, interval=_PAD_POLL_MS)
        self._pad_poll.timeout.connect(preferences.gamepads.poll)
        self._listed_versions: dict[str, tuple[int, int]] = {}
        self._folder_poll = QTimer(self, interval=_FOLDER_POLL_MS)
        self._folder_poll.timeout.connect(self._follow_folder)
        self.tree.currentItemChanged.connect(self._show_choice)
        self.tree.itemActivated.connect(self._play)
        preferences.gamepads.pressed.connect(self._pad_pressed)
        preferences.appearance.changed.connect(self._refill)

    @property
    def chosen(self) -> Listing | None:
        item = self.tree.currentItem()
        return self._listings.get(item.data(0, Qt.ItemDataRole.UserRole)) if item else None

    def showEvent(self, event: QShowEvent) -> None:
        self._refill()
        self._pad_poll.start()
        self._folder_poll.start()
        self.ratings.set_paused(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pad_poll.stop()
        self._folder_poll.stop()
        self.ratings.set_paused(True)

    def _follow_folder(self) -> None:
        if _versions(self.preferences.folders.courses) != self._listed_versions:
            scrolled = self.tree.verticalScrollBar().value()
            self._refill()
            self.tree.doItemsLayout()
            self.tree.verticalScrollBar().setValue(scrolled)

    def _refill(self) -> None:
        if not self.isVisible():
            return
        current = self.chosen
        self.book.reload()
        self._listed_versions = _versions(self.preferences.folders.courses)
        listings = [*built_in_courses(), *own_courses(self.preferences.folders.courses)]
        self._listings = {listing.name: listing for listing in listings}
        self.tree.clear()
        self.items = {}
        for mode, title in MODES.items():
            members = [listing for listing in listings if listing.mode == mode]
            # A mode of one course is its own heading.
            heading = self._add_item(members[0]) if len(members) == 1 else self._add_heading(title)
            font = heading.font(0)
            font.setBold(True)
            heading.setFont(0, font)
            for listing in members if len(members) > 1 else []:
                self._add_item(listing)
        self.tree.setCurrentItem(
            self.items.get(current.name if current else "") or self.items[listings[0].name]
        )

    def _add_heading(self, title: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self.tree, [title])
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setForeground(0, QColor(self.preferences.appearance.theme.accent_text))
        return item

    def _add_item(self, listing: Listing) -> QTreeWidgetItem:
        theme = self.preferences.appearance.theme
        try:
            course = listing.load()
            title, best = " ".join(course.title.split()), self.book.best(listing.name, course)
            note = best_text(best, course) if best else ""
            picture = (
                icon("check", theme.good)
                if best and best.result.status == "cleared"
                else icon("dot")
            )
        except FileError:
            title, note, picture = listing.path.name, "has errors", icon("error", theme.error)
        item = self.items[listing.name] = QTreeWidgetItem(self.tree, [title, note])
        item.setIcon(0, icon("lock") if self.book.locked_by(listing.name) else picture)
        item.setData(0, Qt.ItemDataRole.UserRole, listing.name)
        item.setForeground(1, QColor(theme.dim))
        return item

    def _show_choice(self) -> None:
        if (listing := self.chosen) is None:
            return
        try:
            course = listing.load()
        except FileError as error:
            self.card.present(listing.path.name, None, str(error.problems[0]))
            self.play.setEnabled(False)
            return
        before = self.book.locked_by(listing.name)
        best = self.book.best(listing.name, course)
        standing = f"Best: {best_text(best, course)}" if best else "Not played yet"
        if before:
            standing = f"Clear {self._listings[before].load().title} to unlock this."
        self.card.present(course.title, course, standing)
        self.play.setEnabled(not before)

    def _play(self) -> None:
        self._show_choice()
        if (listing := self.chosen) and self.play.isEnabled():
            self.play_requested.emit(GameRequest(listing.load(), "played", name=listing.name))

    def _edit(self) -> None:
        if listing := self.chosen:
            self.edit_requested.emit(listing.path)

    def _pad_pressed(self, _: object, control: str) -> None:
        if not (self.isVisible() and self.isActiveWindow() and self.chosen):
            return
        if control in ("up", "down"):
            names = list(self.items)
            step = 1 if control == "down" else -1
            self.tree.setCurrentItem(
                self.items[names[(names.index(self.chosen.name) + step) % len(names)]]
            )
        elif pad_as_key(control, self.preferences.settings.pad) == "Return":
            # Later, so that the game does not get this same press.
            QTimer.singleShot(0, self, self._play)
