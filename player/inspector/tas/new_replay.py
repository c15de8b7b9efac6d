"""Choosing the course, level and seed of a new tool-assisted replay."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QSpinBox, QWidget

from fd.courses.library import Listing, built_in_courses, installed_packs, own_courses
from fd.replay.recording import run
from fd.user.folders import Folders
from player.ui import file_dialogs
from player.ui.seed_field import SeedField
from player.ui.widgets import STRETCH, button, column, label, row
from schemas import limits
from schemas.course import Course
from schemas.problems import FileError, printable, shorten

# A course's name in the list, and how to get it. That may raise FileError.
CourseOffer = tuple[str, Callable[[], Course]]


class NewReplayDialog(QDialog):
    """Offers the open courses, the user's own, the built-in ones and any file."""

    started = Signal(object)

    def __init__(
        self, parent: QWidget, open_courses: Sequence[CourseOffer], folders: Folders
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("New Replay")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._folder = folders.courses
        self._loaders: list[Callable[[], Course]] = []
        self._course: Course | None = None
        self.course = QComboBox()
        self.course.setMaxVisibleItems(20)
        self.level = QSpinBox(minimum=1)
        self.seed = SeedField(0)
        self.problem = label(role="error", wrap=True)
        for name, load in open_courses:
            self._offer(f"{name} (open)", load)
        for listing in installed_packs(folders.packs):
            with suppress(FileError):
                self._offer(listing.load().title, listing.load)
        for listing in own_courses(folders.courses):
            self._offer(listing.name, listing.load)
        for listing in built_in_courses():
            self._offer(listing.name.replace("-", " ").title(), listing.load)
        browse = button("File…", self._browse)
        dice = button("Random", lambda: self.seed.setText(str(secrets.randbelow(limits.SEED + 1))))
        self.start = button("Start", self._start, "primary")
        form = QFormLayout()
        form.addRow("Course", row(self.course, browse, grow=self.course))
        form.addRow("Level", self.level)
        form.addRow("Seed", row(self.seed, dice, grow=self.seed))
        for name, widget in (("Course", self.course), ("Level", self.level)):
            widget.setAccessibleName(name)
        buttons = row(STRETCH, button("Cancel", self.reject), self.start)
        self.setLayout(column(form, self.problem, buttons, margin=14, gap=12))
        self.start.setDefault(True)
        self.course.currentIndexChanged.connect(self._load)
        self._load()

    def _offer(self, name: str, load: Callable[[], Course]) -> None:
        self._loaders.append(load)
        self.course.addItem(shorten(printable(name), 60))

    def _browse(self) -> None:
        if path := file_dialogs.ask_open_path(
            self, "Course", self._folder, "Courses and packs (*.toml *.fdpack)"
        ):
            self._offer(path.name, Listing(path.name, "other", path).load)
            self.course.setCurrentIndex(self.course.count() - 1)

    def _load(self) -> None:
        try:
            self._course = self._loaders[self.course.currentIndex()]()
        except FileError as error:
            self._course = None
            self._show_problem(str(error.problems[0]))
        else:
            self.level.setMaximum(len(self._course.levels))
            self.level.setSuffix(f" of {len(self._course.levels)}")
            self._show_problem("")
        self.start.setEnabled(self._course is not None)

    def _show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _start(self) -> None:
        assert self._course is not None
        if (seed := self.seed.seed) is None:
            self._show_problem(self.seed.fault)
        else:
            self.accept()
            self.started.emit(run(self._course, [], seed=seed, level=self.level.value()))
