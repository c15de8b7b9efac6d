"""The form that a trigger's sentence opens into."""

from collections.abc import Hashable
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QWidget

from editor.forms.field_row import FieldRow, editor_for
from editor.triggers.action_list import ActionList
from editor.triggers.editors import ExpressionEditor, WordedChoice
from editor.triggers.watch import GameWatch
from player.ui.widgets import STRETCH, column, commit_typing, label, row, tip
from schemas.fields.model import fields_of
from schemas.files import course_edits
from schemas.problems import KeyPath
from schemas.triggers import Trigger

_FIELDS = fields_of(Trigger)
_MOMENTS = {"turn": "After each piece", "begin": "At the start", "goal": "At the goal"}
# One field stands for both `when` and `whenever`.
_CONDITION = replace(
    _FIELDS["whenever"],
    label="Condition",
    description="It fires if this is true. Down lists the names that it can use.",
)
_ONCE_HELP = "It fires once in each try at the level or, for a trigger of the course, in the game."


class _MomentRow(FieldRow):
    """The field for `on`. Leaving "turn" drops `every_time`, which goes only with that."""

    def write(self, value: object, gesture: Hashable) -> None:
        is_turn = value in (None, "turn")
        values = dict.fromkeys(self.paths, None if is_turn else value)
        if not is_turn:
            values |= {(*path[:-1], "every_time"): None for path in self.paths}
        self.documents.current.set_values("Set when it is checked", values)


class TriggerForm(QWidget):
    """Edits the triggers at some paths, which are all alike."""

    def __init__(self, watch: GameWatch) -> None:
        super().__init__()
        self.documents = documents = watch.documents
        self._paths: list[KeyPath] = []
        moment = replace(_FIELDS["on"], label="Checked")
        self.on = _MomentRow(documents, moment, WordedChoice(lambda: _MOMENTS))
        rhythm = replace(_FIELDS["every_time"], label="Only every")
        editor = editor_for(rhythm)
        assert editor is not None
        self.every_time = FieldRow(documents, rhythm, editor)
        expression = ExpressionEditor(watch, is_condition=True, placeholder="always")
        self.condition = FieldRow(documents, _CONDITION, expression, bare=True)
        self.once = QCheckBox("Only the first time")
        self.once.setAccessibleName("Only the first time")
        self.once.setToolTip(tip(_ONCE_HELP))
        self.once.clicked.connect(self._set_once)
        self.do = ActionList(watch)
        heading = row(label("Condition"), STRETCH, self.once)
        condition = column(heading, self.condition, self.condition.complaint, gap=3)
        condition.setContentsMargins(0, 0, 2, 2)
        self.setLayout(column(condition, self.on, self.every_time, self.do, gap=3))

    def show_paths(self, paths: list[KeyPath]) -> None:
        """Show the trigger at these paths, and send edits to all of them."""
        self._paths = paths
        trigger = self._trigger
        condition = "whenever" if trigger.when is None else "when"
        self.condition.show_paths([(*path, condition) for path in paths])
        self.on.show_paths([(*path, "on") for path in paths])
        self.every_time.show_paths([(*path, "every_time") for path in paths])
        self.do.show_paths([(*path, "do") for path in paths])
        self.once.setChecked(trigger.when is not None)
        self.every_time.setVisible(trigger.on == "turn" or trigger.every_time is not None)

    @property
    def _trigger(self) -> Trigger:
        trigger: Trigger = self.documents.current.value_at(self._paths[0])
        return trigger

    def _set_once(self, once: bool) -> None:
        document, name = self.documents.current, "Fire once" if once else "Fire each time"
        old, new = ("whenever", "when") if once else ("when", "whenever")
        if not commit_typing(self):
            self.once.setChecked(not once)
        elif self._trigger.condition is None:
            document.set_values(name, {(*path, "when"): 1 for path in self._paths})
        elif self._trigger.when == 1:
            document.set_values(name, {(*path, "when"): None for path in self._paths})
        else:
            keys = {(*path, old): new for path in self._paths}
            document.edit(name, course_edits.with_keys_renamed(document.source, keys))
