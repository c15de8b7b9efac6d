"""A form for any model: a row for each field, and a section for each table inside it."""

from collections.abc import Collection
from typing import Protocol

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolButton, QWidget

from editor.desk import Desk
from editor.forms.field_row import FieldRow, editor_for
from player.icons import icon
from player.widgets import column, tip
from schemas.course_writing import key_order
from schemas.model import FieldSpec, Model, fields_of
from schemas.problems import KeyPath

# Sections that most authors leave alone start folded.
_FOLDED = ("cascade", "score")


class Part(Protocol):
    def show_paths(self, paths: list[KeyPath]) -> None: ...


class Form(QWidget):
    """Edits the tables at some paths, all at once."""

    def __init__(self, desk: Desk, model: type[Model], leave_out: Collection[str] = ()) -> None:
        super().__init__()
        self.parts: dict[str, Part] = {}
        self._rows = column(gap=3)
        self._sections = column(gap=3)
        for name in key_order(model):
            spec = fields_of(model)[name]
            if name in leave_out:
                continue
            if editor := editor_for(spec):
                self.parts[name] = field_row = FieldRow(desk, spec, editor)
                self._rows.addWidget(field_row)
            elif spec.models and not spec.is_list:
                self.parts[name] = inner = Form(desk, spec.models[0])
                self._sections.addWidget(Section(spec, inner))
        self.setLayout(column(self._rows, self._sections, gap=3))

    def show_paths(self, paths: list[KeyPath]) -> None:
        for name, part in self.parts.items():
            part.show_paths([(*path, name) for path in paths])


class Section(QWidget):
    def __init__(self, spec: FieldSpec, content: QWidget) -> None:
        super().__init__()
        self.content = content
        self.header = QToolButton()
        self.header.setText(spec.label)
        self.header.setToolTip(tip(spec.description))
        self.header.setProperty("role", "section")
        self.header.setIconSize(QSize(12, 12))
        self.header.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.header.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.header.clicked.connect(lambda: self.unfold(content.isHidden()))
        self.setLayout(column(self.header, content, gap=2))
        self.unfold(spec.name not in _FOLDED)

    def unfold(self, unfolded: bool = True) -> None:
        self.content.setVisible(unfolded)
        self.header.setIcon(icon("unfolded" if unfolded else "frame-on"))
