"""The tables of a course's counters and grades."""

from collections.abc import Hashable
from itertools import count
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from editor.forms.editors import TypedEditor
from editor.forms.field_row import FieldRow
from editor.forms.keyboard import scroll_to
from editor.forms.lists import Card
from editor.triggers.editors import mission_editor
from editor.triggers.following import FollowingList
from editor.triggers.problem_note import show_problems
from editor.triggers.watch import GameWatch
from fd.authoring.recipes import free_name
from fd.authoring.renaming import with_counter_renamed
from player.ui.widgets import OneLine, column, framed, label, row, tip, tool
from schemas.expressions.kinds import expressions_of
from schemas.fields.model import Model, fields_of
from schemas.problems import KeyPath
from schemas.triggers import Counter, Grade

_GRADE_STEP = 1_000
_BUTTON_WIDTH = 22
_BUTTON_PADDING = 4


class _CounterNameCell(FieldRow):
    """A counter's name. Changing it mends all that refers to the counter."""

    def write(self, value: object, gesture: Hashable) -> None:
        document = self.documents.current
        if value is None or document.course is None:
            return
        try:
            renamed = with_counter_renamed(document.source, int(self.paths[0][1]), str(value))
        except ValueError as error:
            self.documents.refused.emit(f"Rename counter: {error}")
        else:
            document.edit("Rename counter", renamed)


class TableRow(Card):
    """A counter or a grade: a cell for each key, its buttons, and under them what is wrong."""

    def __init__(self, owner: "Table") -> None:
        super().__init__(owner)
        self.cells = {key: owner.new_cell(key) for key in owner.widths}
        self.earlier = tool(self.command("Move up", owner.raise_card, "up"))
        self.remove = tool(self.command("Remove", owner.remove_card, "close"))
        self.problem = label(wrap=True)
        line = owner.line_of(dict(self.cells), [self.earlier, self.remove])
        complaints = [cell.complaint for cell in self.cells.values()]
        self.body = column(line, *complaints, self.problem, gap=1)
        self.setLayout(self.body)

    def show_item(self, position: int, share: str) -> None:
        (path,), document = self.paths, self.documents.current
        for key, cell in self.cells.items():
            cell.show_paths([(*path, key)])
        self.earlier.setEnabled(position > 0)
        # An expression's own cell says what is wrong with it.
        shown = expressions_of(document.value_at(path))
        problems = document.problems_under(path)
        show_problems(self.problem, [each for each in problems if each.path[-1] not in shown])


class CounterRow(TableRow):
    """A counter's row, with its value during a playtest."""

    def __init__(self, owner: "Table") -> None:
        super().__init__(owner)
        self._watch = owner.watch
        self._name = ""
        self.present = label(role="live")
        self.body.addWidget(self.present)
        self._watch.changed.connect(self._show_present)

    def show_item(self, position: int, share: str) -> None:
        super().show_item(position, share)
        self._name = self.documents.current.value_at(self.paths[0]).name
        self._show_present()

    def _show_present(self) -> None:
        reading = self._watch.reading_of(self._name)
        self.present.setText("" if reading is None else f"Now {reading.value:,}")
        self.present.setVisible(reading is not None)


class Table(FollowingList):
    """One of the course's lists, with a row for each item and a column for each key."""

    can_reset = False
    model: ClassVar[type[Model]]
    # Each column's least width in digits or, if negative, its share of the room that is left.
    widths: ClassVar[dict[str, int]]

    def __init__(self, watch: GameWatch) -> None:
        super().__init__(watch)
        titles: dict[str, QWidget] = {}
        for key in self.widths:
            titles[key] = OneLine(fields_of(self.model)[key].label, "dim")
            titles[key].setToolTip(tip(fields_of(self.model)[key].description))
        self._header = framed(self.line_of(titles, [QWidget(), QWidget()]), "page")
        self.body.insertWidget(self.body.indexOf(self.stack), self._header)
        self.stack.setSpacing(2)

    def line_of(self, cells: dict[str, QWidget], buttons: list[QWidget]) -> QHBoxLayout:
        """Lay out a row's widgets, or the header's, in the table's columns."""
        line = row(gap=2)
        for key, cell in cells.items():
            width = self.widths[key]
            line.addWidget(cell, max(0, -width), Qt.AlignmentFlag.AlignTop)
            if width > 0:
                texts = "0" * width, fields_of(self.model)[key].label + " "
                cell.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, texts)))
            else:
                cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for button in buttons:
            button.setFixedWidth(_BUTTON_WIDTH)
            line.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)
        return line

    def new_cell(self, key: str) -> FieldRow:
        """Return the field for one key of a new row."""
        spec = fields_of(self.model)[key]
        editor = mission_editor(self.watch, spec)
        assert editor is not None
        if isinstance(editor, TypedEditor):
            # A number is as wide as its column, not as in a form.
            editor.line.setMinimumWidth(0)
            editor.note.hide()
        editor.setMinimumHeight(self.add.sizeHint().height() - _BUTTON_PADDING)
        is_counter_name = (self.model, key) == (Counter, "name")
        cell = _CounterNameCell if is_counter_name else FieldRow
        return cell(self.documents, spec, editor, bare=True)

    def show_paths(self, paths: list[KeyPath]) -> None:
        super().show_paths(paths)
        self._header.setVisible(bool(self.cards))

    def add_row(self, data: dict[str, object]) -> None:
        """Add an item, and select its name to be typed over."""
        before = len(self.cards)
        self.append(data)
        for card in list(self.cards.values())[before:]:
            assert isinstance(card, TableRow)
            name = card.cells["name"]
            name.setFocus(Qt.FocusReason.TabFocusReason)
            scroll_to(name)


class CounterTable(Table):
    """The course's counters."""

    noun = "counter"
    when_empty = "Numbers of your own, which triggers change."
    model = Counter
    widths = {"name": -1, "label": -1, "initial": 5, "keep": 4}

    def new_card(self, item: Model) -> Card:
        return CounterRow(self)

    def ask(self) -> None:
        taken = [counter.name for counter in self.documents.current.value_at(("counters",))]
        self.add_row({"name": free_name("count", taken)})


class GradeTable(Table):
    """The course's grades, lowest first."""

    noun = "grade"
    when_empty = "Ranks for the player to earn, lowest first."
    model = Grade
    widths = {"name": -1, "when": -2}

    def new_card(self, item: Model) -> Card:
        return TableRow(self)

    def ask(self) -> None:
        taken = [grade.name for grade in self.documents.current.value_at(("grades",))]
        number = next(n for n in count(len(taken) + 1) if f"Grade {n}" not in taken)
        self.add_row({"name": f"Grade {number}", "when": f"total_score >= {number * _GRADE_STEP}"})
