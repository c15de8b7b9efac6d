"""A goal as a row for each of its parts."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QToolButton, QWidget

from editor.forms.editors import MIXED, Editor, QuietCombo, TypedEditor
from fd.authoring.goals import OWN_PARTS, GoalPart, goal_of, parts_of
from player.ui.widgets import STRETCH, action, column, fit_to_text, restyle, row, tip, tool
from schemas.fields.model import fields_of
from schemas.fields.values import Frames, Whole
from schemas.level import Goal

_LINES, _ENDLESS = GoalPart("lines"), GoalPart("endless")
_USUAL_AMOUNTS = {"lines": 10, "pieces": 30, "time": 3_600, "score": 2_000}


def _usual_amount(part: GoalPart) -> int:
    return _USUAL_AMOUNTS.get(part.name, 1) if part.has_amount else True


def _suits(old: GoalPart, amount: int, new: GoalPart) -> bool:
    """Whether one part's amount can be another's: both are counts, and it is in range."""
    if isinstance(old.kind, Frames) or isinstance(new.kind, Frames):
        return False
    return isinstance(new.kind, Whole) and new.kind.low <= amount <= new.kind.high


def _title(part: GoalPart) -> str:
    if part.is_counter:
        return part.name
    return Goal.model_fields[part.name].title or part.name.replace("_", " ")


def _small(button: QToolButton) -> QToolButton:
    button.setIconSize(QSize(14, 14))
    button.setStyleSheet("padding: 2px 0")
    return button


class PartRow(QWidget):
    """One part of a goal: its amount, what is counted, and what a time comes to."""

    def __init__(self) -> None:
        super().__init__()
        self.part = _LINES
        self.choices: list[GoalPart] = []
        self.amount = TypedEditor(_LINES.kind, note_apart=True)
        fit_to_text(self.amount.line, "00000")
        self.kinds = QuietCombo()
        self.kinds.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.line = row(self.amount, self.kinds, gap=3, grow=self.kinds)
        self.setLayout(column(self.line, self.amount.note, gap=1))

    def present(
        self, part: GoalPart, amount: Any, inherited: bool, choices: list[GoalPart]
    ) -> None:
        """Show a part with its amount or MIXED, and the parts that it can be changed to."""
        if part != self.part:
            self.amount.abandon()
        self.part, self.amount.kind = part, part.kind
        if choices != self.choices:
            self._list(choices)
        self.setFocusProxy(self.amount if part.has_amount else self.kinds)
        self.amount.setVisible(part.has_amount)
        self.amount.note.setVisible(isinstance(part.kind, Frames))
        self.amount.show_value(amount, inherited)
        self.kinds.setCurrentIndex(-1 if amount is MIXED else choices.index(part))
        restyle(self.kinds, "inherited", inherited)

    def _list(self, choices: list[GoalPart]) -> None:
        self.choices = choices
        self.kinds.clear()
        for index, part in enumerate(choices):
            self.kinds.addItem(_title(part))
            about = "Bring this counter up to the number."
            if not part.is_counter:
                about = fields_of(Goal)[part.name].description
            self.kinds.setItemData(index, tip(about), Qt.ItemDataRole.ToolTipRole)


class GoalEditor(Editor):
    """A row for each part of a goal, with buttons that add and remove parts."""

    def __init__(self) -> None:
        super().__init__()
        # In the order of the rows, which stay where they are when one changes its kind.
        self._parts: dict[GoalPart, int] = {_LINES: 10}
        self._counters: list[GoalPart] = []
        self._names = ("Goal", "")
        # The part whose amount was entered last, and that amount.
        self._entered: tuple[GoalPart, int] | None = None
        self.rows: list[PartRow] = []
        self.removers: list[QToolButton] = []
        adding = action(self, "Add a part", self._add, picture="add")
        adding.setToolTip("Add a part. The goal is met when all its parts are.")
        # A plain goal takes one line. With more parts, the button moves below them.
        self.add_beside = _small(tool(adding))
        self.add_below = _small(tool(adding, text=True))
        self._stack = column(gap=3)
        self.setLayout(column(self._stack, row(self.add_below, STRETCH), gap=0))
        self._add_row()
        self.rows[0].line.addWidget(self.add_beside)
        self.add_below.hide()
        self.setFocusProxy(self.rows[0])

    def show_counters(self, names: Iterable[str]) -> None:
        """Offer the course's counters as parts, from the next `show_value` on."""
        self._counters = [GoalPart(name, True) for name in dict.fromkeys(names)]

    def show_value(self, value: Any, inherited: bool) -> None:
        if value is MIXED:
            self._parts = dict([next(iter(self._parts.items()))])
        else:
            parts = parts_of(value)
            self._parts = parts if parts.keys() != self._parts.keys() else self._parts | parts
        while len(self.rows) < len(self._parts):
            self._add_row()
        several = len(self._parts) > 1
        for each, (part, amount) in zip(self.rows, self._parts.items(), strict=False):
            each.present(part, MIXED if value is MIXED else amount, inherited, self._choices(part))
        for index, each in enumerate(self.rows):
            if index >= len(self._parts):
                each.amount.abandon()
            each.setVisible(index < len(self._parts))
            self.removers[index].setVisible(several)
        can_add = value is not MIXED and _ENDLESS not in self._parts and bool(self._unused())
        self.add_beside.setVisible(can_add and not several)
        self.add_below.setVisible(can_add and several)

    def name_inputs(self, name: str, description: str) -> None:
        self._names = name, description
        for index, each in enumerate(self.rows):
            whose = f"{name} part {index + 1}" if index else name
            each.amount.name_inputs(f"{whose} amount", description)
            each.kinds.setAccessibleName(f"{whose} kind")
            self.removers[index].setAccessibleName(f"Remove {name.lower()} part {index + 1}")

    def commit(self) -> bool:
        taken = [each.amount.commit() for each in self.rows]
        return all(taken)

    def abandon(self) -> None:
        for each in self.rows:
            each.amount.abandon()

    def _add_row(self) -> None:
        new = PartRow()
        remove = partial(self._remove, new)
        remover = _small(
            tool(action(new, "Remove this part", remove, picture="close", always=True))
        )
        remover.hide()
        new.line.addWidget(remover)
        new.setFocusProxy(new.amount)
        new.amount.edited.connect(partial(self._set_amount, new))
        new.amount.complained.connect(self.complained)
        new.kinds.activated.connect(partial(self._set_kind, new))
        self._stack.addWidget(new)
        if self.rows:
            # Qt would put the late widgets last in the window.
            before = self.removers[-1] if self.rows[1:] else self.add_beside
            _tab_in_order([before, new.amount.line, new.kinds, remover, self.add_below])
        self.rows.append(new)
        self.removers.append(remover)
        self.name_inputs(*self._names)

    def _unused(self) -> list[GoalPart]:
        every = [*OWN_PARTS, *self._counters]
        return [part for part in every if part not in self._parts and part != _ENDLESS]

    def _choices(self, own: GoalPart) -> list[GoalPart]:
        offered = {own, *self._unused(), *([_ENDLESS] if len(self._parts) == 1 else [])}
        return [
            part for part in dict.fromkeys([*OWN_PARTS, *self._counters, own]) if part in offered
        ]

    def _change(self, parts: dict[GoalPart, int], gesture: Hashable = None) -> None:
        self._parts = parts
        self.edited.emit(goal_of(parts), gesture)

    def _add(self) -> None:
        part = self._unused()[0]
        self._change(self._parts | {part: _usual_amount(part)})
        self.rows[min(len(self._parts), len(self.rows)) - 1].kinds.setFocus()

    def _remove(self, changed: PartRow) -> None:
        changed.amount.abandon()
        self.rows[0].setFocus()
        self._change({part: n for part, n in self._parts.items() if part != changed.part})

    def _set_kind(self, changed: PartRow, index: int) -> None:
        parts, new = list(self._parts.items()), changed.choices[index]
        if new != changed.part:
            at = self.rows.index(changed)
            # "3 fours" is entered from left to right, so the 3 must outlast the choice of kind.
            is_kept = parts[at] == self._entered and _suits(*parts[at], new)
            parts[at] = new, parts[at][1] if is_kept else _usual_amount(new)
            self._entered = parts[at] if is_kept else None
        self._change(dict(parts))

    def _set_amount(self, changed: PartRow, amount: int | None, gesture: Hashable) -> None:
        if amount is not None:
            self._entered = changed.part, amount
            self._change(self._parts | {changed.part: amount}, gesture)
        elif len(self._parts) > 1:
            self._remove(changed)
        else:
            self.edited.emit(None, gesture)


def _tab_in_order(widgets: Sequence[QWidget]) -> None:
    for first, second in pairwise(widgets):
        QWidget.setTabOrder(first, second)
