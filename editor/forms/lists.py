"""The parts of a form for its lists: a card for each gimmick, and for each piece of one's own."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame

from editor.document.open_documents import OpenDocuments
from editor.forms.form import Form, ListPart
from editor.forms.keyboard import offer_reset, reset_button, tab_through
from editor.forms.palette import Palette
from player.ui.widgets import STRETCH, OneLine, action, column, label, row, tip, tool
from schemas.fields.model import Model
from schemas.gimmicks import GIMMICKS
from schemas.gimmicks.base import GimmickModel
from schemas.own_piece import OWN_LETTERS, OwnPiece
from schemas.problems import KeyPath


class Card(QFrame):
    """One item of a list: its title, its form, and buttons to move and remove it."""

    def __init__(self, owner: "CardList", model: type[Model]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.paths: list[KeyPath] = []
        self.title = OneLine(role="strong")
        self.title.setToolTip(tip(str(model.__doc__)))
        self.form = Form(owner.documents, model)
        self.earlier = tool(action(self, "Move up", partial(owner.raise_card, self), picture="up"))
        self.remove = tool(
            action(self, "Remove", partial(owner.remove_card, self), picture="close")
        )
        heading = row(self.title, self.earlier, self.remove, gap=0, grow=self.title)
        layout = column(heading, self.form, gap=0)
        layout.setContentsMargins(8, 1, 2, 5 if self.form.parts else 1)
        self.setLayout(layout)


class CardList(ListPart):
    """A list as cards. With several levels selected, a card stands for each that has its item."""

    noun = ""
    when_empty = ""

    def __init__(self, documents: OpenDocuments) -> None:
        super().__init__()
        self.documents = documents
        self.cards: dict[Hashable, Card] = {}
        self._paths: list[KeyPath] = []
        self.add = tool(action(self, "Add", self.ask, picture="add"), text=True)
        self.add.setAccessibleName(f"Add a {self.noun}")
        self.reset = reset_button(self.add, f"{self.noun}s", self._unset)
        self._empty = label(self.when_empty, "dim", wrap=True)
        self._stack = column(gap=4)
        heading = row(
            label(f"{self.noun.capitalize()}s", "strong"), STRETCH, self.add, self.reset, gap=0
        )
        heading.setContentsMargins(0, 4, 0, 0)
        self.setLayout(column(heading, self._empty, self._stack, gap=2))

    def ask(self) -> None:
        """Add an item, first asking the user which if there is a choice."""
        raise NotImplementedError

    def title_of(self, item: Any) -> str:
        """Return the heading of an item's card."""
        raise NotImplementedError

    def append(self, data: dict[str, Any]) -> None:
        """Add an item to the end of each list that is shown."""
        document = self.documents.current
        lists = {path: [*range(len(document.value_at(path))), data] for path in self._paths}
        document.arrange_lists(f"Add {self.noun}", lists)

    def remove_card(self, card: Card) -> None:
        """Remove a card's item from each list that has it."""
        lists = {
            path[:-1]: [i for i in self._indexes(path) if i != path[-1]] for path in card.paths
        }
        self.add.setFocus()
        self.documents.current.arrange_lists(f"Remove {self.noun}", lists)

    def raise_card(self, card: Card) -> None:
        """Move a card's item one place earlier in each list that has it."""
        lists = {}
        for path in card.paths:
            order, index = self._indexes(path), int(path[-1])
            order.insert(max(0, index - 1), order.pop(index))
            lists[path[:-1]] = order
        self.documents.current.arrange_lists(f"Move {self.noun}", lists)

    def show_paths(self, paths: list[KeyPath]) -> None:
        self._paths = paths
        document = self.documents.current
        places: dict[tuple[type[Model], int], list[KeyPath]] = {}
        for path in paths:
            seen: Counter[type[Model]] = Counter()
            for index, item in enumerate(document.value_at(path)):
                seen[type(item)] += 1
                places.setdefault((type(item), seen[type(item)]), []).append((*path, index))
        for key in set(self.cards) - set(places):
            self.cards[key].hide()
            self.cards[key].setParent(None)
            self.cards.pop(key).deleteLater()
        rearranged = False
        for position, (key, found) in enumerate(places.items()):
            card = self.cards[key] = self.cards.get(key) or Card(self, key[0])
            if self._stack.indexOf(card) != position:
                self._stack.insertWidget(position, card)
                rearranged = True
            card.paths = found
            card.form.show_paths(found)
            card.earlier.setVisible(position > 0)
            share = f"  ({len(found)} of {len(paths)})" if len(found) < len(paths) else ""
            card.title.setText(self.title_of(document.value_at(found[0])) + share)
        if rearranged:
            tab_through(self.add, [self.cards[key] for key in places])
        self._empty.setVisible(not places and bool(self.when_empty))
        offer_reset(self.reset, any(document.source.sets(path) for path in paths))

    def _indexes(self, item: KeyPath) -> list[int]:
        items: Sequence[object] = self.documents.current.value_at(item[:-1])
        return list(range(len(items)))

    def _unset(self) -> None:
        self.documents.current.set_values(f"Reset {self.noun}s", dict.fromkeys(self._paths))


class GimmickList(CardList):
    """The cards of a level's gimmicks."""

    noun = "gimmick"

    def ask(self) -> None:
        palette = Palette(self.window())
        palette.chosen.connect(self._add_gimmick)
        palette.open()

    def title_of(self, item: GimmickModel) -> str:
        return (
            item.title if item.title != GIMMICKS["layer"].title else f"Layer: {item.name.lower()}"
        )

    def _add_gimmick(self, data: dict[str, Any]) -> None:
        # Qt hands a dictionary over with its keys sorted.
        self.append({"kind": data["kind"]} | data)


class PieceList(CardList):
    """The cards of a course's own pieces."""

    noun = "piece"
    when_empty = "Add shapes of your own, then deal them with a sequence or the Own shapes gimmick."

    def ask(self) -> None:
        taken = [piece.letter for piece in self.documents.current.value_at(("pieces",))]
        if letter := next((letter for letter in OWN_LETTERS if letter not in taken), None):
            self.append({"letter": letter, "shape": "XXX\nX.X\n"})
            self.documents.paint_requested.emit(("pieces", len(taken), "shape"))

    def title_of(self, item: OwnPiece) -> str:
        return f"Piece {item.letter}"
