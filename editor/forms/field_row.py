"""One field of a form: its label, its editor, its reset button and its complaint."""

from collections.abc import Hashable, Sequence
from typing import Protocol, runtime_checkable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from editor.document.open_documents import OpenDocuments
from editor.forms.art_editor import ArtEditor
from editor.forms.editors import (
    MIXED,
    ChoiceEditor,
    Editor,
    FlagEditor,
    ParagraphEditor,
    TypedEditor,
    help_text,
)
from editor.forms.goal_editor import GoalEditor
from editor.forms.keyboard import offer_reset, reset_button
from editor.forms.rich_editors import DiagramEditor, SliderEditor
from player.ui.widgets import column, label, restyle, row, tip
from schemas.fields.art import ArtName
from schemas.fields.diagrams import Diagram
from schemas.fields.model import FieldSpec
from schemas.fields.values import Choice, Flag, Text, Whole
from schemas.level import Goal
from schemas.own_piece import Figure
from schemas.problems import KeyPath

_LONGEST_SLIDER = 300


@runtime_checkable
class _ListsCounters(Protocol):
    """An editor that offers the course's counters."""

    def show_counters(self, names: list[str], /) -> None: ...


def editor_for(spec: FieldSpec) -> Editor | None:
    """Return a new editor that suits a field; None for a field that holds tables."""
    kind = spec.kind
    if spec.models == (Goal,):
        return GoalEditor()
    if isinstance(kind, Flag):
        return FlagEditor()
    if isinstance(kind, ArtName):
        return ArtEditor(kind, spec.optional)
    if isinstance(kind, Choice):
        return ChoiceEditor(kind.options)
    if isinstance(kind, Text) and kind.paragraphs:
        return ParagraphEditor()
    if isinstance(kind, Diagram | Figure):
        return DiagramEditor()
    if isinstance(kind, Whole) and kind.unit == "%" and kind.high <= _LONGEST_SLIDER:
        return SliderEditor(kind)
    return TypedEditor(kind, "none" if spec.optional else "") if kind else None


class FieldRow(QWidget):
    """Joins one field's editor to the document, at one path or at several."""

    def __init__(
        self,
        documents: OpenDocuments,
        spec: FieldSpec,
        editor: Editor,
        rivals: Sequence[str] = (),
        *,
        bare: bool = False,
    ) -> None:
        """Setting this field unsets its `rivals`.

        A `bare` one is the editor alone, as for a table's cell. Its owner places its `complaint`.
        """
        super().__init__()
        self.documents = documents
        self.spec = spec
        self.editor = editor
        self._rivals = rivals
        self._show_counters = editor.show_counters if isinstance(editor, _ListsCounters) else None
        self.paths: list[KeyPath] = []
        self.label = label(spec.label, wrap=True)
        self.label.setFixedWidth(self.fontMetrics().horizontalAdvance("Initial rotation") + 6)
        self.complaint = label(role="error", wrap=True)
        self.complaint.hide()
        self.reset = reset_button(self, spec.label, self._unset)
        self.reset.setStyleSheet("padding: 0")
        policy = self.reset.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.reset.setSizePolicy(policy)
        line = row(self.label, editor, self.reset, gap=4, grow=editor)
        self.setLayout(line if bare else column(line, self.complaint, gap=2))
        if bare:
            self.label.hide()
            self.reset.setFixedWidth(0)
            line.setSpacing(0)
        self.setToolTip(tip(help_text(spec)))
        self.setFocusProxy(editor)
        editor.name_inputs(spec.label, help_text(spec))
        editor.edited.connect(self.write)
        editor.complained.connect(self._complain)
        if isinstance(editor, DiagramEditor):
            editor.paint.clicked.connect(lambda: documents.paint_requested.emit(self.paths[0]))

    def show_paths(self, paths: list[KeyPath]) -> None:
        """Show the value at these paths, and send edits to all of them."""
        if paths != self.paths:
            self.editor.abandon()
        self.paths = paths
        document = self.documents.current
        value = document.value_at(paths[0])
        agree = all(document.value_at(path) == value for path in paths[1:])
        own = any(document.source.sets(path) for path in paths)
        if isinstance(self.editor, ArtEditor):
            self.editor.document = document
        if self._show_counters is not None:
            self._show_counters([each.name for each in document.value_at(("counters",))])
        self.editor.show_value(value if agree else MIXED, not own)
        offer_reset(self.reset, own and not self.spec.required)
        restyle(self.label, "role", "" if own else "dim")

    def write(self, value: object, gesture: Hashable) -> None:
        """Put a value into the document, at each of the field's paths. None unsets it."""
        if value is None and self.spec.required:
            if not isinstance(self.spec.kind, Text):
                return
            value = ""
        verb = "Reset" if value is None else "Set"
        name = self.spec.label if self.spec.label.isupper() else self.spec.label.lower()
        together = (gesture, *self.paths) if gesture else None
        rivals = [(*path[:-1], rival) for path in self.paths for rival in self._rivals]
        values = dict.fromkeys([] if value is None else rivals) | dict.fromkeys(self.paths, value)
        self.documents.current.set_values(f"{verb} {name}", values, together)

    def _unset(self) -> None:
        self.editor.abandon()
        self.editor.setFocus(Qt.FocusReason.OtherFocusReason)
        self.write(None, None)

    def _complain(self, message: str) -> None:
        self.complaint.setText(message)
        self.complaint.setVisible(bool(message))
