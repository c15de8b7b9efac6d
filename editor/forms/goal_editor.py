"""A goal as a kind and an amount."""

from typing import Any

from editor.forms.editors import MIXED, Editor, QuietCombo, TypedEditor
from player.ui.widgets import restyle, row
from schemas.fields.model import fields_of
from schemas.fields.values import Flag
from schemas.level import Goal

_KINDS = {kind: spec for kind, spec in fields_of(Goal).items() if kind != "counters"}
_USUAL_AMOUNTS = {"lines": 10, "pieces": 30, "time": "1:00", "score": 2_000, "cascades": 1}
_USUAL_GOALS = {
    kind: Goal.model_validate(
        {kind: _USUAL_AMOUNTS.get(kind, True if kind in ("dig", "endless") else 1)}
    )
    for kind in _KINDS
}


class GoalEditor(Editor):
    """A drop-down list for a goal's kind, and a field for its amount."""

    def __init__(self) -> None:
        super().__init__()
        self._goal = Goal(lines=10)
        self.kinds = QuietCombo()
        self.kinds.addItems(list(_KINDS))
        self.kinds.textActivated.connect(self._choose_kind)
        assert _KINDS["lines"].kind is not None
        self.amount = TypedEditor(_KINDS["lines"].kind)
        self.amount.note.hide()
        self.amount.edited.connect(self._choose_amount)
        self.amount.complained.connect(self.complained)
        self.setLayout(row(self.amount, self.kinds, grow=self.kinds))
        self.setFocusProxy(self.amount)

    def show_value(self, value: Any, inherited: bool) -> None:
        if value is not MIXED:
            self._goal = value
        self.amount.kind = _KINDS[self._goal.kind].kind or self.amount.kind
        self.amount.setVisible(not isinstance(self.amount.kind, Flag))
        self.amount.show_value(MIXED if value is MIXED else value.amount, inherited)
        self.kinds.setCurrentIndex(-1 if value is MIXED else self.kinds.findText(value.kind))
        restyle(self.kinds, "inherited", inherited)

    def name_inputs(self, name: str, description: str) -> None:
        super().name_inputs(f"{name} amount", description)
        self.kinds.setAccessibleName(f"{name} kind")

    def commit(self) -> bool:
        return self.amount.commit()

    def abandon(self) -> None:
        self.amount.abandon()

    def _choose_kind(self, kind: str) -> None:
        goal = self._goal if kind == self._goal.kind else _USUAL_GOALS[kind]
        self.edited.emit(goal, None)

    def _choose_amount(self, amount: int | None, gesture: object) -> None:
        goal = Goal.model_validate({self._goal.kind: amount}) if amount else None
        self.edited.emit(goal, gesture)
