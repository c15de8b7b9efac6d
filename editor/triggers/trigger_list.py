"""A list of triggers, each as a sentence that opens into its form."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QMenu

from editor.forms.keyboard import scroll_to
from editor.forms.lists import Card, discard
from editor.forms.palette import Entry, Palette
from editor.triggers.following import FollowingList
from editor.triggers.problem_note import show_problems
from editor.triggers.trigger_form import TriggerForm
from editor.triggers.watch import GameWatch
from fd.authoring.recipes import BLANK, RECIPES, Recipe, with_recipe
from fd.formatting.sentences import actions_text, occasion_text, trigger_text
from player.ui.icons import icon
from player.ui.widgets import action, column, commit_typing, label, restyle, row, tool
from schemas.fields.model import Model
from schemas.problems import KeyPath, Problem
from schemas.triggers import Trigger

_PRESSING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROW_SIZE = 12


def _is_shown_in_form(problem: Problem) -> bool:
    """Whether it is an action's problem, or an error in the condition."""
    in_condition = problem.path[-1] in ("when", "whenever") and problem.severity == "error"
    return in_condition or "do" in problem.path[:-1]


class Sentence(QFrame):
    """A trigger in words. It is pressed like a button, which could not wrap its text."""

    pressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "sentence")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.arrow = QLabel()
        self.arrow.setFixedSize(_ARROW_SIZE, self.fontMetrics().height())
        self.occasion = label(role="strong", wrap=True)
        self.deeds = label(wrap=True)
        self.problem = label(wrap=True)
        self.fired = label(wrap=True)
        lines = column(self.occasion, self.deeds, self.problem, self.fired, gap=0)
        layout = row(self.arrow, lines, margin=3, gap=4, grow=lines)
        layout.setAlignment(self.arrow, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        for line in (self.occasion, self.deeds, self.problem):
            # A long word is cut off, where it would else widen the whole form.
            line.setMinimumWidth(1)
        self.point(is_open=False)

    def point(self, is_open: bool) -> None:
        """Turn the arrow down if the form is open."""
        self.arrow.setPixmap(icon("unfolded" if is_open else "frame-on").pixmap(_ARROW_SIZE))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _PRESSING_KEYS:
            self.pressed.emit()
        else:
            super().keyPressEvent(event)


class TriggerCard(Card):
    """One trigger. Its form exists only while it is open, which keeps every edit quick."""

    def __init__(self, owner: "TriggerList") -> None:
        super().__init__(owner)
        self.setProperty("role", "card")
        self._watch = owner.watch
        self._trigger: Trigger | None = None
        self.form: TriggerForm | None = None
        self.sentence = Sentence()
        self.sentence.pressed.connect(self._toggle)
        self.earlier = self.command("Move Up", owner.raise_card, "up")
        self.later = self.command("Move Down", owner.lower_card, "down")
        self.duplicate = self.command("Duplicate", owner.duplicate_card, "duplicate")
        self.remove = self.command("Remove", owner.remove_card, "close")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.more = tool(
            action(self.sentence, "Move, duplicate or remove", self._offer, picture="more")
        )
        heading = row(self.sentence, self.more, gap=0, grow=self.sentence)
        heading.setAlignment(self.more, Qt.AlignmentFlag.AlignTop)
        self._inside = column()
        self._body = column(heading, self._inside, margin=1, gap=0)
        self.setLayout(self._body)
        self._watch.changed.connect(self._show_firing)

    def show_item(self, position: int, share: str) -> None:
        document = self.documents.current
        self._trigger = trigger = document.value_at(self.paths[0])
        self.sentence.occasion.setText(occasion_text(trigger) + (f"  ({share})" if share else ""))
        self.sentence.deeds.setText(actions_text(trigger))
        self.sentence.setAccessibleName(trigger_text(trigger))
        self.earlier.setEnabled(any(path[-1] for path in self.paths))
        self.later.setEnabled(position + 1 < len(self.owner.cards))
        if self.form is not None:
            self.form.show_paths(self.paths)
        self._show_problem()
        self._show_firing()

    def open(self) -> TriggerForm:
        """Show the trigger's form, and return it."""
        if self.form is None:
            self.form = TriggerForm(self._watch)
            self._inside.addWidget(self.form)
            self._inside.setContentsMargins(6, 4, 3, 4)
            self.form.show()
            self.form.show_paths(self.paths)
            self.sentence.point(is_open=True)
            self.owner.mend_tab_order()
            self._show_problem()
        return self.form

    def shut(self) -> None:
        """Go back to the sentence alone."""
        if self.form is not None:
            if self.form.isAncestorOf(self.window().focusWidget()):
                self.sentence.setFocus()
            discard(self.form)
            self.form = None
            self._inside.setContentsMargins(0, 0, 0, 0)
            self.sentence.point(is_open=False)

    def _toggle(self) -> None:
        if self.form is None:
            self.open()
            scroll_to(self)
        elif commit_typing(self):
            self.shut()
            self._show_problem()

    def _offer(self) -> None:
        menu = QMenu(self.owner)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _show_problem(self) -> None:
        problems = self.documents.current.problems_under(self.paths[0])
        if self.form is not None:
            problems = [each for each in problems if not _is_shown_in_form(each)]
        show_problems(self.sentence.problem, problems)

    def _show_firing(self) -> None:
        text = self._watch.firing_text(self._trigger, self.paths) if self._trigger else ""
        self.sentence.fired.setText(text)
        self.sentence.fired.setVisible(bool(text))
        restyle(self.sentence.fired, "role", "live" if text.startswith("Fired") else "dim")


class TriggerList(FollowingList):
    """The triggers of the selected levels, of the defaults or of the course."""

    noun = "trigger"

    def __init__(self, watch: GameWatch) -> None:
        super().__init__(watch)
        self._document = watch.documents.current

    def new_card(self, item: Model) -> Card:
        return TriggerCard(self)

    def show_paths(self, paths: list[KeyPath]) -> None:
        is_course = paths == [("triggers",)]
        self.can_reset = not is_course
        self.when_empty = "These run on every level, beside its own." if is_course else ""
        if (self.documents.current, paths) != (self._document, self.paths):
            self._document = self.documents.current
            for card in self.findChildren(TriggerCard):
                card.shut()
        super().show_paths(paths)

    def open_at(self, path: KeyPath) -> None:
        for card in self.findChildren(TriggerCard):
            if any(path[: len(own)] == own for own in card.paths):
                card.open()

    def ask(self) -> None:
        of_levels = self.paths[0][0] == "levels"
        offered = [recipe for recipe in RECIPES if of_levels or not recipe.needs_a_level]
        choices = {
            group: [Entry(recipe.title, recipe.description, recipe) for recipe in recipes]
            for group, recipes in {"Recipes": offered, "Your own": [BLANK]}.items()
        }
        palette = Palette(self.window(), choices, "Add a Trigger", "recipe")
        palette.chosen.connect(self.add_recipe)
        palette.open()

    def add_recipe(self, recipe: Recipe) -> None:
        """Add a recipe's triggers as one undo step, and open the first of them."""
        document, before = self.documents.current, set(self.cards.values())
        edited = with_recipe(document.source, recipe, [path[:-1] for path in self.paths])
        document.edit(f"Add trigger: {recipe.title}", edited)
        added = [card for card in self.cards.values() if card not in before]
        if added and isinstance(added[0], TriggerCard):
            added[0].open().condition.setFocus()
            scroll_to(added[0])
