"""A form for any model: a row for each field, and a section for each table inside it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Protocol, cast

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolButton, QWidget

from editor.document.open_documents import OpenDocuments
from editor.forms.editors import Editor
from editor.forms.field_row import FieldRow, editor_for
from player.ui.icons import icon
from player.ui.widgets import column, framed, tip
from schemas.fields.art import NOTHING
from schemas.fields.model import FieldSpec, Model, fields_of
from schemas.files.course_writing import key_order
from schemas.level import SCENERY_KEYS, Defaults, Level
from schemas.problems import KeyPath

# Sections that most authors leave alone start folded.
_FOLDED = ("cascade", "score")
# A level's keys that most courses do without. Their section is folded until one has a value.
_MISSION_KEYS = ("briefing", "piece_limit", "target_rows", "hints", "solution")
_MISSION_HELP = "A briefing, a limit on pieces, rows to clear, and a puzzle's hints and solution."
_SCENERY_HELP = "The background and the music. You can drop a file on the field, too."
_BALANCE_KEYS = ("target_rating", "pinned")
_BALANCE_HELP = "The rating that the level aims at, and what tuning must leave alone."

# What makes the part for a key that holds a list of tables, or one table of several kinds.
PartMakers = Mapping[str, Callable[[OpenDocuments], "ListPart"]]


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
        lists: PartMakers = MappingProxyType({}),
        editors: Callable[[FieldSpec], Editor | None] = editor_for,
    ) -> None:
        super().__init__()
        self.documents = documents
        self.model = model
        self.parts: dict[str, Part] = {}
        self.mission: Section | None = None
        self._mission_keys = [name for name in _MISSION_KEYS if name in fields_of(model)]
        self._in_use: dict[Section, bool] = {}
        rows, list_sections, sections = column(gap=3), column(gap=3), column(gap=3)
        for name in key_order(model):
            spec = fields_of(model)[name]
            if name in leave_out or name in ("kind", "cover"):
                continue
            if editor := editors(spec):
                rivals = [other for other in model.alternatives if other != name]
                rivals = rivals if name in model.alternatives else []
                self.parts[name] = field_row = FieldRow(documents, spec, editor, rivals)
                is_in_section = name in _MISSION_KEYS + SCENERY_KEYS + _BALANCE_KEYS
                if not (issubclass(model, Defaults) and is_in_section):
                    rows.addWidget(field_row)
            elif name in lists:
                self.parts[name] = items = lists[name](documents)
                (list_sections if spec.is_list else rows).addWidget(items)
            elif not spec.is_list:
                self.parts[name] = inner = Form(documents, spec.models[0], lists=lists)
                section = Section(spec.label, spec.description, inner, name not in _FOLDED)
                sections.addWidget(section)
        if issubclass(model, Defaults):
            self.mission = self._section("Mission", _MISSION_HELP, self._mission_keys)
            self.scenery = self._section("Scenery", _SCENERY_HELP, SCENERY_KEYS)
            list_sections.addWidget(self.mission)
            list_sections.addWidget(self.scenery)
        if model is Level:
            sections.addWidget(self._section("Balance", _BALANCE_HELP, _BALANCE_KEYS))
        self.setLayout(column(rows, list_sections, sections, gap=3))

    def _section(self, title: str, description: str, keys: Sequence[str]) -> "Section":
        fields = [cast(FieldRow, self.parts[name]) for name in keys]
        return Section(title, description, framed(column(*fields, gap=3), "page"), unfolded=False)

    def show_paths(self, paths: list[KeyPath]) -> None:
        """Point each part at its key in the tables at these paths."""
        for name, part in self.parts.items():
            part.show_paths([(*path, name) for path in paths])
        for name, (other, *needed) in self.model.used_when.items():
            used = any(self.documents.current.value_at((*path, other)) in needed for path in paths)
            self.parts[name].setVisible(used)
        if self.mission is not None:
            self._show_sections(self.mission, paths)

    def _show_sections(self, section: "Section", paths: list[KeyPath]) -> None:
        levels: list[Defaults] = [self.documents.current.value_at(path) for path in paths]
        self.parts["repeat"].setVisible(any(each.sequence or not each.repeat for each in levels))
        in_use = any(getattr(level, name) for level in levels for name in self._mission_keys)
        self._unfold_if_used(section, in_use)
        has_scenery = any(getattr(each, key) != NOTHING for each in levels for key in SCENERY_KEYS)
        self._unfold_if_used(self.scenery, has_scenery)

    def _unfold_if_used(self, section: "Section", in_use: bool) -> None:
        has_focus = section.isAncestorOf(self.window().focusWidget())
        if in_use != self._in_use.get(section, False) and not has_focus:
            section.unfold(in_use or section.was_opened_by_hand)
        self._in_use[section] = in_use


class ListPart(QWidget):
    """The part of a form for a list of tables, or for one table of several kinds."""

    def show_paths(self, paths: list[KeyPath]) -> None:
        """Show the lists at these paths, and send edits to all of them."""
        raise NotImplementedError

    def open_at(self, path: KeyPath) -> None:
        """Build the fields of the item that holds a path, if they are built only on demand."""


class Section(QWidget):
    """A heading that folds and unfolds the content under it."""

    def __init__(self, title: str, description: str, content: QWidget, unfolded: bool) -> None:
        super().__init__()
        self.content = content
        self.was_opened_by_hand = False
        self.header = QToolButton()
        self.header.setText(title)
        self.header.setToolTip(tip(description))
        self.header.setProperty("role", "section")
        self.header.setIconSize(QSize(12, 12))
        self.header.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.header.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.header.clicked.connect(self._toggle)
        self.setLayout(column(self.header, content, gap=2))
        self.unfold(unfolded)

    def _toggle(self) -> None:
        self.was_opened_by_hand = self.content.isHidden()
        self.unfold(self.was_opened_by_hand)

    def unfold(self, unfolded: bool = True) -> None:
        """Show or hide the content."""
        self.content.setVisible(unfolded)
        self.header.setIcon(icon("unfolded" if unfolded else "frame-on"))
