"""A trigger's actions: a card with a form for each."""

from functools import partial
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from editor.document.open_documents import OpenDocuments
from editor.forms.editors import Editor
from editor.forms.field_row import FieldRow
from editor.forms.form import Form, ListPart, Section
from editor.forms.keyboard import scroll_to, tab_through
from editor.forms.lists import Card, CardList, FormCard, discard
from editor.forms.palette import GIMMICK_ENTRIES, Entry, Palette, gimmick_entries
from editor.triggers.editors import CounterChoice, WordedChoice, mission_editor
from editor.triggers.problem_note import show_problems
from editor.triggers.watch import GameWatch
from fd.authoring.new_actions import with_action, with_counter_for
from player.ui.icons import icon
from player.ui.widgets import button, column, commit_typing, label, row, tip, tool, without_mnemonic
from schemas.actions import ACTIONS, Add, Apply, Change, DelayChanges, Set, Start, Stop
from schemas.expressions.kinds import expressions_of
from schemas.expressions.names import ADDABLE
from schemas.fields.model import FieldSpec, Model
from schemas.gimmicks import GIMMICKS
from schemas.gimmicks.field import OneOffGimmick
from schemas.problems import KeyPath

# The gimmicks that each kind of action can have.
_GIMMICK_CHOICES: dict[type[Model], dict[str, list[Entry]]] = {
    Start: {
        group: [entry for entry in entries if entry.keyword != "dig"]
        for group, entries in GIMMICK_ENTRIES.items()
    },
    Apply: {"Field": list(gimmick_entries(get_args(OneOffGimmick)))},
}
_STOPPABLE = {kind: model.title for kind, model in GIMMICKS.items()}


class GimmickSlot(ListPart):
    """An action's gimmick: a button that chooses it from the palette, and its own form."""

    def __init__(self, action: type[Model], documents: OpenDocuments) -> None:
        super().__init__()
        self.documents = documents
        self.form: Form | None = None
        self._choices = _GIMMICK_CHOICES[action]
        self._paths: list[KeyPath] = []
        self.choose = button("", self._ask, "compact")
        self.choose.setIcon(icon("inspect"))
        self._line = row(self.choose)
        self._line.setContentsMargins(0, 0, 6, 0)
        self._body = column(self._line, gap=3)
        self.setLayout(self._body)

    def show_paths(self, paths: list[KeyPath]) -> None:
        self._paths = paths
        gimmick = self.documents.current.value_at(paths[0])
        self.choose.setText(without_mnemonic(gimmick.title) + "…")
        self.choose.setAccessibleName(f"Gimmick: {gimmick.title}")
        self.choose.setToolTip(tip(f"{gimmick.__doc__}\nClick to choose another gimmick."))
        if self.form is None or self.form.model is not type(gimmick):
            if self.form is not None:
                discard(self.form)
            self.form = Form(self.documents, type(gimmick))
            self._body.addWidget(self.form)
            self.form.setVisible(bool(self.form.parts))
            tab_through(self.choose, [self.form])
        self.form.show_paths(paths)

    def _ask(self) -> None:
        if commit_typing(self):
            palette = Palette(self.window(), self._choices, "Choose a Gimmick")
            palette.chosen.connect(self._replace)
            palette.open()

    def _replace(self, data: dict[str, Any]) -> None:
        document = self.documents.current
        if data["kind"] == document.value_at(self._paths[0]).kind:
            # The gimmick keeps its settings, as when only a layer's picture is changed.
            keys = [key for key in data if key != "kind"]
            values = {(*path, key): data[key] for path in self._paths for key in keys}
        else:
            values = dict.fromkeys(self._paths, data)
        document.set_values("Choose gimmick", values)


class ActionCard(FormCard):
    """An action's form, with what is wrong with it."""

    def __init__(self, owner: "ActionList", model: type[Model]) -> None:
        self._watch = owner.watch
        self._model = model
        slots = {"gimmick": partial(GimmickSlot, model)}
        super().__init__(owner, Form(owner.documents, model, lists=slots, editors=self._editor_for))
        self.duplicate = tool(self.command("Duplicate", owner.duplicate_card, "duplicate"))
        self.heading.insertWidget(self.heading.indexOf(self.remove), self.duplicate)
        self.problem = label(wrap=True)
        self.body.addWidget(self.problem)
        self.body.setContentsMargins(6, 1, 0, 5 if self.form.parts else 1)
        self._is_new = True

    def show_item(self, position: int, share: str) -> None:
        super().show_item(position, share)
        document = self.documents.current
        action = document.value_at(self.paths[0])
        # An expression's own field says what is wrong with it.
        problems = document.problems_under(self.paths[0])
        show_problems(
            self.problem, [p for p in problems if p.path[-1] not in expressions_of(action)]
        )
        if self._is_new and isinstance(action, Change) and action.delays == DelayChanges():
            for section in self.form.findChildren(Section):
                section.unfold(False)
        self._is_new = False

    def _editor_for(self, spec: FieldSpec) -> Editor | None:
        if self._model is Stop:
            return WordedChoice(lambda: _STOPPABLE)
        if self._model in (Add, Set) and spec.name == "name":
            choice = CounterChoice(self._watch, ADDABLE if self._model is Add else ())
            choice.new_wanted.connect(self._ask_for_counter)
            return choice
        return mission_editor(self._watch, spec)

    def _ask_for_counter(self) -> None:
        question = QInputDialog(self.window())
        question.setWindowTitle("New Counter")
        question.setLabelText("Its name, such as boss_hits:")
        question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        question.textValueSelected.connect(self._use_new_counter)
        question.open()

    def _use_new_counter(self, name: str) -> None:
        document = self.documents.current
        try:
            document.edit("Add counter", with_counter_for(document.source, self.paths, name))
        except ValueError as error:
            self.documents.refused.emit(f"Add counter: {error}")


class ActionList(CardList):
    """The cards of a trigger's actions."""

    noun = "action"
    when_empty = "It does nothing yet."
    can_reset = False

    def __init__(self, watch: GameWatch) -> None:
        super().__init__(watch.documents)
        self.watch = watch

    def new_card(self, item: Model) -> Card:
        return ActionCard(self, type(item))

    def ask(self) -> None:
        moment = self.documents.current.value_at((*self.paths[0][:-1], "on"))
        groups: dict[str, list[Entry]] = {}
        for kind, model in ACTIONS.items():
            if moment in model.moments:
                group = groups.setdefault("End it" if model.is_final else "Play on", [])
                group.append(Entry(model.title, str(model.__doc__), kind, kind))
        palette = Palette(self.window(), groups, "Add an Action", self.noun)
        palette.chosen.connect(self._choose)
        palette.open()

    def _choose(self, kind: str) -> None:
        if choices := _GIMMICK_CHOICES.get(ACTIONS[kind]):
            palette = Palette(self.window(), choices, "Choose a Gimmick")
            palette.chosen.connect(lambda gimmick: self._add(kind, gimmick=gimmick))
            palette.open()
        else:
            self._add(kind)

    def _add(self, kind: str, **keys: object) -> None:
        document, count = self.documents.current, len(self.cards)
        document.edit("Add action", with_action(document.source, self.paths, kind, keys))
        for card in list(self.cards.values())[count:]:
            fields = [field for field in card.findChildren(FieldRow) if not field.isHidden()]
            (fields[0] if fields else self.add).setFocus(Qt.FocusReason.TabFocusReason)
            scroll_to(card)
