"""A goal as a kind and an amount."""

from typing import Any

from editor.forms.editors import MIXED, Editor, QuietCombo, TypedEditor
from player.widgets import restyle, row
from schemas.level import Goal
from schemas.model import fields_of

_KINDS = fields_of(Goal)


class GoalEditor(Editor):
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
        self.amount.show_value(MIXED if value is MIXED else value.amount, inherited)
        self.kinds.setCurrentIndex(-1 if value is MIXED else self.kinds.findText(value.kind))
        restyle(self.kinds, "inherited", inherited)

    def commit(self) -> bool:
        return self.amount.commit()

    def abandon(self) -> None:
        self.amount.abandon()

    def _choose_kind(self, kind: str) -> None:
        self.edited.emit(Goal.model_validate({kind: self._goal.amount}), None)

    def _choose_amount(self, amount: int | None, gesture: object) -> None:
        self.edited.emit(amount and Goal.model_validate({self._goal.kind: amount}), gesture)
