"""The forms for the selected levels, the defaults, the rules and the course."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QTabWidget

from editor.desk import Desk
from editor.forms.field_row import FieldRow
from editor.forms.form import Form, Section
from editor.forms.lists import GimmickList, PieceList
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
            "Level": Form(desk, Level, lists={"gimmicks": GimmickList}),
            "Defaults": Form(desk, Defaults, lists={"gimmicks": GimmickList}),
            "Rules": Form(desk, Rules),
            "Course": Form(
                desk, Course, ("format", "rules", "defaults", "levels"), {"pieces": PieceList}
            ),
        }
        for name, form in self.forms.items():
            self.addTab(scrolling(column(form, STRETCH, margin=8)), name)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 38)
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

    def add_gimmick(self) -> None:
        gimmicks = self.forms["Level"].parts["gimmicks"]
        if self.isEnabled() and isinstance(gimmicks, GimmickList):
            self.setCurrentIndex(0)
            gimmicks.ask()

    def reveal(self, path: KeyPath) -> None:
        """Put the focus on the field nearest to a path."""
        tab = {"levels": 0, "defaults": 1, "rules": 2}.get(str(path[0]), 3)
        self.setCurrentIndex(tab)
        fields = list(self.forms.values())[tab].findChildren(FieldRow)
        for length in range(len(path), 2 if tab == 0 else 0, -1):
            for field in fields:
                if (
                    field.paths
                    and field.paths[0][:length] == path[:length]
                    and not field.isHidden()
                ):
                    self._bring_into_view(field)
                    return

    def _bring_into_view(self, field: FieldRow) -> None:
        forms = self.forms.values()
        self.setCurrentIndex(next(i for i, form in enumerate(forms) if form.isAncestorOf(field)))
        for section in self.findChildren(Section):
            if section.isAncestorOf(field):
                section.unfold()
        field.setFocus()
        area = self.currentWidget()
        assert isinstance(area, QScrollArea)
        QTimer.singleShot(0, field, lambda: area.ensureWidgetVisible(field))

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
