"""Choosing what to play."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from fd.courses.library import MODES, Listing, built_in_courses, installed_packs, own_courses
from fd.courses.puzzles import is_puzzle_course, puzzle_numbers
from fd.user.folders import id_stem
from fd.user.records import RecordBook
from player.live_ratings import LiveRatings
from player.play.course_card import CourseCard, best_text
from player.play.game_page import GameRequest
from player.play.recent_replays import RecentReplays
from player.play.shelf import Shelf
from player.preferences import Preferences
from player.ui.icons import icon
from player.ui.mac_keys import activate_on_enter
from player.ui.split import Split
from player.ui.widgets import STRETCH, button, column, framed, row
from schemas.course import Course
from schemas.files.pack_file import is_pack
from schemas.problems import FileError

# Looking, unlike watching, also works for a folder that is not there yet or is on a network.
_FOLDER_POLL_MS = 500
_MOST_CARD_LINES = 40


def _versions(listings: list[Listing]) -> dict[str, tuple[int, int]]:
    """When each of the user's courses was changed, and its size."""
    versions = {}
    for listing in listings:
        with suppress(OSError):
            status = listing.path.stat()
            versions[listing.name] = status.st_mtime_ns, status.st_size
    return versions


def _title_key(listing: Listing) -> str:
    with suppress(FileError):
        return listing.load().title.casefold()
    return listing.path.name.casefold()


class ModeMenu(QWidget):
    """The list of courses to play, beside the chosen one's card and the recent games."""

    play_requested = Signal(GameRequest)
    levels_requested = Signal(GameRequest)
    open_requested = Signal()
    full_screen_requested = Signal()
    edit_requested = Signal(Path)
    settings_requested = Signal()

    def __init__(self, preferences: Preferences, book: RecordBook, shelf: Shelf) -> None:
        super().__init__()
        self.preferences = preferences
        self.book = book
        self.shelf = shelf
        self._guests: list[Listing] = []
        self._wanted = ""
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
        self.practise = button("Practise…", self._practise)
        self.send = button("Send replays", self._send)
        self.send.setToolTip("Gathers your games of this course into one file, for its author.")
        self.edit = button("Open in the editor", self._edit)
        self.remove = button("Remove…", self._remove)
        self.full_screen = button("Full screen", self.full_screen_requested.emit)
        self.others = [
            button("Add a pack…", self.open_requested.emit),
            self.full_screen,
            button("Settings…", self.settings_requested.emit),
        ]
        self.ratings = LiveRatings(
            self, preferences.store, preferences.workers, preferences.stored_ratings
        )
        self.card = CourseCard(
            preferences.appearance,
            self.ratings,
            self.play,
            self.practise,
            self.send,
            self.edit,
            self.remove,
        )
        self.recent = RecentReplays(
            preferences.folders, "Recent games", "Every game is recorded, and listed here."
        )
        card = framed(self.card)
        card.setMaximumHeight(_MOST_CARD_LINES * self.fontMetrics().height())
        right = Split("menu-right", {card: 5, framed(self.recent): 2}, stacked=True)
        parts: dict[QWidget, int] = {
            framed(column(self.tree, row(*self.others, STRETCH), margin=10)): 2,
            right: 3,
        }
        self.setLayout(column(Split("menu", parts)))
        self.setFocusProxy(self.tree)
        self._listed_versions: dict[str, tuple[int, int]] = {}
        self._folder_poll = QTimer(self, interval=_FOLDER_POLL_MS)
        self._folder_poll.timeout.connect(self._follow_folder)
        self.tree.currentItemChanged.connect(self._show_choice)
        self.tree.itemActivated.connect(self._play)
        activate_on_enter(self.tree)
        shelf.removed.connect(self.refill)
        shelf.idle.connect(self._rate_if_free)
        shelf.began.connect(self._rate_if_free)
        preferences.appearance.changed.connect(self.refill)

    @property
    def chosen(self) -> Listing | None:
        item = self.tree.currentItem()
        return self._listings.get(item.data(0, Qt.ItemDataRole.UserRole)) if item else None

    def showEvent(self, event: QShowEvent) -> None:
        self.refill()
        self._folder_poll.start()
        self._rate_if_free()

    def hideEvent(self, event: QHideEvent) -> None:
        self.card.banner.picture.stop()
        self._folder_poll.stop()
        self.ratings.set_paused(True)

    def _rate_if_free(self) -> None:
        self.ratings.set_paused(self.shelf.busy or not self.isVisible())

    def _users_listings(self) -> list[Listing]:
        folders = self.preferences.folders
        return [*self._guests, *installed_packs(folders.packs), *own_courses(folders.courses)]

    def _all_listings(self) -> list[Listing]:
        """The user's come first among the other courses, by title."""
        return [*sorted(self._users_listings(), key=_title_key), *built_in_courses()]

    def _follow_folder(self) -> None:
        if _versions(self._users_listings()) != self._listed_versions:
            scrolled = self.tree.verticalScrollBar().value()
            self.refill()
            self.tree.doItemsLayout()
            self.tree.verticalScrollBar().setValue(scrolled)

    def refill(self) -> None:
        """List the courses and their records as they are now, if the menu is in view."""
        if not self.isVisible():
            return
        current, self._wanted = self._wanted or (self.chosen.name if self.chosen else ""), ""
        self.book.reload()
        self._listed_versions = _versions(self._users_listings())
        listings = self._all_listings()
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
        self.tree.setCurrentItem(self.items.get(current) or next(iter(self.items.values())))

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
            note = best_text(best, course) if best else self._solved_text(listing, course)
            if not note and (earlier := self.book.earlier_bests(listing.name, course)):
                note = f"earlier version: {best_text(earlier[0], course)}"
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

    def choose(self, name: str) -> None:
        """Point at a course by its listing's name: now, or when the menu is next in view."""
        self._wanted = name
        self.refill()

    def offer(self, path: Path) -> Listing:
        """Return the listing of a course file. One from elsewhere is listed for this run."""
        place = os.path.realpath(path)
        for listing in self._all_listings():
            if os.path.realpath(listing.path) == place:
                return listing
        self._guests.append(Listing(id_stem(place), "other", path))
        return self._guests[-1]

    def request(self) -> GameRequest | None:
        """Return a game of the chosen course; None if that has errors or is locked."""
        self._show_choice()
        if (listing := self.chosen) is None or not self.play.isEnabled():
            return None
        course, art = listing.open()
        return GameRequest(course, "played", name=listing.name, art=art)

    def _show_choice(self) -> None:
        if (listing := self.chosen) is None:
            return
        folders = self.preferences.folders
        is_users = listing.path.parent in (folders.packs, folders.courses)
        # The editor would give a pack's puzzles away.
        self.edit.setVisible(not is_pack(listing.path))
        self.remove.setVisible(is_users)
        try:
            course, art = listing.open()
        except FileError as error:
            self.card.present(listing.path.name, None, str(error.problems[0]))
            for each in (self.play, self.practise, self.send):
                each.setEnabled(False)
            return
        before = self.book.locked_by(listing.name)
        best, earlier = (
            self.book.best(listing.name, course),
            self.book.earlier_bests(listing.name, course),
        )
        standing = "No best on this version yet" if earlier else "No best yet"
        standing = f"Best: {best_text(best, course)}" if best else standing
        if before:
            standing = f"Clear {self._listings[before].load().title} to unlock this."
        elif solved := self._solved_text(listing, course):
            standing += f"  ·  {solved}"
        self.card.present(course.title, course, standing, earlier, art)
        self.play.setEnabled(not before)
        self.practise.setEnabled(not before)
        self.practise.setText("Puzzles…" if is_puzzle_course(course) else "Practise…")
        self.send.setVisible(is_users or listing in self._guests)
        self.send.setEnabled(True)

    def _solved_text(self, listing: Listing, course: Course) -> str:
        if not is_puzzle_course(course):
            return ""
        _, solved, hinted = self.book.standing(listing.name, course)
        count = len(solved | hinted)
        return f"{count:,} of {len(puzzle_numbers(course)):,} solved" if count else ""

    def _play(self) -> None:
        if request := self.request():
            self.play_requested.emit(request)

    def _practise(self) -> None:
        if request := self.request():
            self.levels_requested.emit(request)

    def _send(self) -> None:
        if request := self.request():
            self.shelf.send_replays(request.course)

    def _edit(self) -> None:
        if listing := self.chosen:
            self.edit_requested.emit(listing.path)

    def _remove(self) -> None:
        if listing := self.chosen:
            self.shelf.remove(listing, self.card.title.text())
