"""The forms for the selected levels, the defaults, the rules and the course."""

from PySide6.QtWidgets import QTabWidget

from editor.desk import Desk
from editor.forms.field_row import FieldRow
from editor.forms.form import Form
from player.widgets import STRETCH, column, scrolling
from schemas.course import Course
from schemas.level import Defaults, Level
from schemas.problems import KeyPath
from schemas.rules import Rules


class Properties(QTabWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.forms = {
            "Level": Form(desk, Level),
            "Defaults": Form(desk, Defaults),
            "Rules": Form(desk, Rules),
            "Course": Form(desk, Course, ("format", "rules", "defaults", "levels")),
        }
        for name, form in self.forms.items():
            self.addTab(scrolling(column(form, STRETCH, margin=8)), name)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 42)
        self._shown = desk.document
        desk.changed.connect(self._refresh)
        desk.selection_changed.connect(self._refresh)
        self.currentChanged.connect(self._refresh)

    def commit(self) -> bool:
        """Take what is still being typed. If it is not valid, point at it and return False."""
        for field in self.findChildren(FieldRow):
            if not field.editor.commit():
                self._bring_into_view(field)
                return False
        return True

    def _bring_into_view(self, field: FieldRow) -> None:
        forms = self.forms.values()
        self.setCurrentIndex(next(i for i, form in enumerate(forms) if form.isAncestorOf(field)))
        field.setFocus()

    def _refresh(self) -> None:
        document = self.desk.document
        if document is not self._shown:
            self._shown = document
            for field in self.findChildren(FieldRow):
                field.editor.abandon()
        self.setEnabled(document.course is not None)
        if document.course is None:
            return
        selection = document.selection
        self.setTabText(
            0, f"{len(selection)} levels" if selection[1:] else f"Level {selection[0] + 1}"
        )
        paths: list[list[KeyPath]] = [
            [("levels", index) for index in selection],
            [("defaults",)],
            [("rules",)],
            [()],
        ]
        for index, form in enumerate(self.forms.values()):
            if index in (0, self.currentIndex()):
                form.show_paths(paths[index])
