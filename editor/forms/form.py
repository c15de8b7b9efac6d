"""A form for any model: a row for each field, and a section for each table inside it."""

from collections.abc import Callable, Collection, Mapping
from typing import Protocol

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolButton, QWidget

from editor.document.open_documents import OpenDocuments
from editor.forms.field_row import FieldRow, editor_for
from player.ui.icons import icon
from player.ui.widgets import column, tip
from schemas.fields.model import FieldSpec, Model, fields_of
from schemas.files.course_writing import key_order
from schemas.problems import KeyPath

# Sections that most authors leave alone start folded.
_FOLDED = ("cascade", "score")


class Part(Protocol):
    """What a form needs of each of its rows, lists and inner forms."""

    def show_paths(self, paths: list[KeyPath]) -> None:
        """Show what is at these paths, and send edits to all of them."""

    def setVisible(self, visible: bool, /) -> None: ...


class Form(QWidget):
    """Edits the tables at some paths, all at once."""

    def __init__(
        self,
        documents: OpenDocuments,
        model: type[Model],
        leave_out: Collection[str] = (),
        lists: Mapping[str, Callable[[OpenDocuments], "ListPart"]] = {},
    ) -> None:
        super().__init__()
        self.documents = documents
        self.model = model
        self.parts: dict[str, Part] = {}
        rows, list_sections, sections = column(gap=3), column(gap=3), column(gap=3)
        for name in key_order(model):
            spec = fields_of(model)[name]
            if name in leave_out or name == "kind":
                continue
            if editor := editor_for(spec):
                rivals = [other for other in model.alternatives if other != name]
                rivals = rivals if name in model.alternatives else []
                self.parts[name] = field_row = FieldRow(documents, spec, editor, rivals)
                rows.addWidget(field_row)
            elif spec.is_list and name not in lists:
                continue
            elif spec.is_list:
                self.parts[name] = items = lists[name](documents)
                list_sections.addWidget(items)
            else:
                self.parts[name] = inner = Form(documents, spec.models[0], lists=lists)
                sections.addWidget(Section(spec, inner))
        self.setLayout(column(rows, list_sections, sections, gap=3))

    def show_paths(self, paths: list[KeyPath]) -> None:
        """Point each part at its key in the tables at these paths."""
        for name, part in self.parts.items():
            part.show_paths([(*path, name) for path in paths])
        for name, (other, needed) in self.model.used_when.items():
            used = any(self.documents.current.value_at((*path, other)) == needed for path in paths)
            self.parts[name].setVisible(used)


class ListPart(QWidget):
    """The part of a form for a list of tables."""

    def show_paths(self, paths: list[KeyPath]) -> None:
        """Show the lists at these paths, and send edits to all of them."""
        raise NotImplementedError


class Section(QWidget):
    """A heading that folds and unfolds the content under it."""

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
        """Show or hide the content."""
        self.content.setVisible(unfolded)
        self.header.setIcon(icon("unfolded" if unfolded else "frame-on"))
