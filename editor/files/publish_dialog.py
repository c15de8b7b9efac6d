"""Publishing the front course as a pack: what is proved and what is not, and its version."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from editor.document.document import Document
from fd.courses.library import CourseAndArt
from fd.packs.publishing import FIRST_VERSION, Publication, authors_runs, prepare, save_pack
from fd.progress import Progress
from fd.user.folders import file_stem
from player.preferences import Preferences
from player.ui import file_dialogs
from player.ui.icons import icon
from player.ui.jobs import JobStrip
from player.ui.widgets import (
    STRETCH,
    button,
    column,
    fit_to_screen,
    fit_to_text,
    framed,
    label,
    restyle,
    row,
    tip,
)
from schemas import limits
from schemas.files.pack_file import PACK_SUFFIX
from schemas.problems import counted, list_problems

_MOST_NAMED = 12


def _levels(numbers: Sequence[int]) -> str:
    named = ", ".join(map(str, numbers[:_MOST_NAMED])) + ("…" if numbers[_MOST_NAMED:] else "")
    return f"{'levels' if numbers[1:] else 'level'} {named}"


def _verdict(publication: Publication) -> tuple[str, str]:
    """Return what to say of the proofs, worst first, and the role that gives it its colour."""
    impossible = publication.proofs.impossible
    others = [level for level in publication.unproved if level not in impossible]
    unproved = f"Unproved: {_levels(others)}. A clear in a playtest proves a level."
    if impossible:
        words = f"{_levels(impossible).capitalize()} cannot be cleared: the solver has proved it."
        return f"{words} {unproved}" if others else words, "error"
    if others:
        return f"{unproved} You can publish anyway; players are told.", "warning"
    return "Every level is proved clearable.", "heading"


class PublishDialog(QDialog):
    """Rates and proves a playable course as it opens, and then offers to save the pack."""

    def __init__(self, parent: QWidget, document: Document, preferences: Preferences) -> None:
        super().__init__(parent)
        self.setWindowTitle("Publish")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.document = document
        self.preferences = preferences
        self.publication: Publication | None = None
        course, opened = document.playable(), CourseAndArt(document.source, document.art)
        self.jobs = JobStrip()
        self.jobs.cancel_button.hide()
        self.verdict = label(
            "A pack holds the course, its files, its ratings and a replay of each level.",
            "heading",
            wrap=True,
        )
        self.verdict.setStyleSheet("font-weight: 600")
        self.warnings = label(role="warning", wrap=True)
        self.warnings.hide()
        self.levels = QTreeWidget()
        self.levels.setAccessibleName("Levels")
        self.levels.setHeaderLabels(["Level", "Rating", "Cleared by"])
        self.levels.setProperty("role", "columns")
        self.levels.setRootIsDecorated(False)
        self.levels.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.version = QLineEdit(course.version or FIRST_VERSION, maxLength=limits.NAME)
        self.version.setAccessibleName("Version")
        fit_to_text(self.version, "00.00.00")
        self.save = button("Save Pack…", self._save, "primary")
        self.save.setEnabled(False)
        self.save.setDefault(True)
        advice = label("It replaces a player's earlier one.", "dim")
        foot = row(
            label("Version"),
            self.version,
            advice,
            STRETCH,
            button("Cancel", self.reject),
            self.save,
        )
        table = framed(self.levels)
        self.setLayout(
            column(
                self.verdict, self.jobs, table, self.warnings, foot, margin=14, gap=10, grow=table
            )
        )
        fit_to_screen(self, 720, 500)
        self.finished.connect(self.jobs.cancel)
        self.jobs.idle.connect(lambda: self.save.setEnabled(self.publication is not None))

        def work(progress: Progress) -> Publication:
            runs, cache = authors_runs(preferences.folders, course), preferences.stored_ratings
            with preferences.workers.borrowed() as pool:
                return prepare(opened, course, runs, pool, cache, progress)

        self.jobs.start("Rating and proving", work, self._show)

    def _show(self, publication: Publication) -> None:
        self.publication, theme = publication, self.preferences.appearance.theme
        unproved, levels = publication.unproved, publication.course.levels
        impossible = publication.proofs.impossible
        for rating, level in zip(publication.ratings, levels, strict=True):
            name = f"{rating.level}  {' '.join(level.name.split())[:30]}"
            words = publication.proof_words(rating.level)
            item = QTreeWidgetItem(self.levels, [name, rating.words[:40], words])
            item.setToolTip(2, tip(words))
            if rating.level in unproved:
                colour = theme.error if rating.level in impossible else theme.warning
                item.setForeground(2, QColor(colour))
                item.setIcon(0, icon("warning", colour))
            else:
                item.setIcon(0, icon("check", theme.good))
        words, role = _verdict(publication)
        self.verdict.setText(words)
        restyle(self.verdict, "role", role)
        if impossible:
            self.save.setText("Save Anyway…")
            restyle(self.save, "role", "")
        if unproved and (first := self.levels.topLevelItem(min(impossible or unproved) - 1)):
            self.levels.scrollToItem(first)
        if publication.warnings:
            others = len(publication.warnings) - 1
            more = f" (and {counted(others, 'other warning')})" if others else ""
            self.warnings.setText(f"Warning: {publication.warnings[0].message}{more}")
            self.warnings.setToolTip(tip(list_problems(publication.warnings)))
            self.warnings.show()
        self.save.setEnabled(True)

    def _save(self) -> None:
        document, version = self.document, self.version.text().strip() or FIRST_VERSION
        assert self.publication is not None
        folder = document.path.parent if document.path else Path.home()
        name = f"{file_stem(document.title)}-{file_stem(version)}{PACK_SUFFIX}"
        if (
            path := file_dialogs.ask_save_path(self, "Save Pack", folder / name, PACK_SUFFIX)
        ) is None:
            return
        document.set_values("Publish", {("version",): version, ("id",): document.course_id})
        publication = replace(self.publication, course=document.playable())
        opened = CourseAndArt(document.source, document.art)
        self.jobs.start(
            "Saving", partial(save_pack, publication, opened, path), lambda _: self._end(path)
        )
        self.save.setEnabled(False)

    def _end(self, path: Path) -> None:
        self.preferences.messenger.notice.emit(
            f"Published as {path}. That one file is all that a player needs."
        )
        self.accept()
