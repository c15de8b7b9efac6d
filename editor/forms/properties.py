"""The forms for the selected levels, the defaults, the rules and the course."""

from PySide6.QtWidgets import QTabWidget, QWidget

from editor.document.open_documents import OpenDocuments
from editor.forms.field_row import FieldRow
from editor.forms.form import Form, ListPart, PartMakers, Section
from editor.forms.keyboard import scroll_to
from editor.forms.lists import Card, CardList, GimmickList, PieceList
from player.ui.widgets import STRETCH, column, name_tab, scrolling
from schemas.course import Course
from schemas.fields.model import Model
from schemas.level import Defaults, Level
from schemas.problems import KeyPath
from schemas.rules import Rules

# Each tab's model, and the first key of the paths that it shows.
_TABS: dict[str, tuple[type[Model], str]] = {
    "Level": (Level, "levels"),
    "Defaults": (Defaults, "defaults"),
    "Rules": (Rules, "rules"),
    "Course": (Course, ""),
}


class Properties(QTabWidget):
    """The property panel, with a tab for each form."""

    def __init__(self, documents: OpenDocuments, lists: PartMakers) -> None:
        """`lists` makes the parts for the lists other than gimmicks and pieces."""
        super().__init__()
        self._lists = {"gimmicks": GimmickList, "pieces": PieceList, **lists}
        self.documents = documents
        self._forms: dict[str, Form] = {}
        self._pages = {name: column(STRETCH, margin=8) for name in _TABS}
        for name, page in self._pages.items():
            self.addTab(scrolling(page), name)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 38)
        self._shown = documents.current
        documents.changed.connect(self._refresh)
        documents.selection_changed.connect(self._refresh)
        self.currentChanged.connect(self._refresh)

    def form(self, name: str) -> Form:
        """Return a tab's form. It is built when first needed, since each would slow the start."""
        if name not in self._forms:
            others = ("format", "rules", "defaults", "levels")
            form = self._forms[name] = Form(self.documents, _TABS[name][0], others, self._lists)
            self._pages[name].insertWidget(0, form)
            # The layout would show it only later, and a hidden field cannot take the focus.
            form.show()
        return self._forms[name]

    def commit(self) -> FieldRow | None:
        """Take what is still being typed, and return a field whose text is not valid, if any."""
        invalid = [field for field in self.findChildren(FieldRow) if not field.editor.commit()]
        return invalid[0] if invalid else None

    def add_gimmick(self) -> None:
        """Open the palette, to add a gimmick to the selected levels."""
        self._add_to("gimmicks")

    def add_trigger(self) -> None:
        """Offer the recipes, to add a trigger to the selected levels."""
        self._add_to("triggers")

    def _add_to(self, key: str) -> None:
        items = self.form("Level").parts[key]
        assert isinstance(items, CardList)
        if self.documents.current.course is None:
            self.documents.refused.emit(
                f"No {items.noun} can be added until the text's errors are mended."
            )
        else:
            self.setCurrentIndex(0)
            items.ask()

    def reveal(self, path: KeyPath) -> None:
        """Put the focus on the field nearest to a path, or on the card of an item without any."""
        name = next((name for name, (_, key) in _TABS.items() if key == path[0]), "Course")
        self.setCurrentIndex(list(_TABS).index(name))
        form = self.form(name)
        for items in form.findChildren(ListPart):
            items.open_at(path)
        places: list[FieldRow | Card] = [*form.findChildren(FieldRow), *form.findChildren(Card)]
        places = [place for place in places if place.paths and not place.isHidden()]
        for length in range(len(path), 2 if name == "Level" else 0, -1):
            for place in places:
                if place.paths[0][:length] == path[:length]:
                    self.bring_into_view(place)
                    return

    def bring_into_view(self, field: QWidget) -> None:
        """Show a field, and give it the focus."""
        name = next(name for name, form in self._forms.items() if form.isAncestorOf(field))
        self.setCurrentIndex(list(_TABS).index(name))
        for section in self.findChildren(Section):
            if section.isAncestorOf(field):
                section.unfold()
        field.setFocus()
        scroll_to(field)

    def _refresh(self) -> None:
        document = self.documents.current
        if document is not self._shown:
            self._shown = document
            for field in self.findChildren(FieldRow):
                field.editor.abandon()
        self.setEnabled(document.course is not None)
        if document.course is None:
            return
        selection = document.selection
        name_tab(
            self, 0, f"{len(selection)} levels" if selection[1:] else f"Level {selection[0] + 1}"
        )
        self.form("Level").show_paths([("levels", index) for index in selection])
        if (name := list(_TABS)[self.currentIndex()]) != "Level":
            key = _TABS[name][1]
            self.form(name).show_paths([(key,) if key else ()])
