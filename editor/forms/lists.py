"""The parts of a form for its lists: a card for each gimmick, and for each piece of one's own."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from editor.document.open_documents import OpenDocuments
from editor.forms.form import Form, ListPart
from editor.forms.keyboard import offer_reset, reset_button, tab_through
from editor.forms.palette import Palette
from player.ui.widgets import STRETCH, OneLine, action, column, label, row, tip, tool
from schemas.fields.art import is_file_name
from schemas.fields.model import Model
from schemas.gimmicks import GIMMICKS
from schemas.gimmicks.base import GimmickModel
from schemas.gimmicks.sight import OwnPicture
from schemas.own_piece import OWN_LETTERS, OwnPiece
from schemas.problems import KeyPath


class Card(QFrame):
    """The base of the widgets that show one item of a list, or the like item of several lists."""

    def __init__(self, owner: "CardList") -> None:
        super().__init__()
        self.owner = owner
        self.documents = owner.documents
        self.paths: list[KeyPath] = []

    def show_item(self, position: int, share: str) -> None:
        """Show the item at `paths`. `share` is such as "2 of 3" if only some lists have it."""
        raise NotImplementedError

    def command(self, text: str, does: Callable[["Card"], None], picture: str) -> QAction:
        """Return a command that calls one of the list's methods with this card."""
        return action(self, text, partial(does, self), picture=picture)


class FormCard(Card):
    """One item of a list: its title, its form, and buttons to move and remove it."""

    def __init__(self, owner: "CardList", form: Form) -> None:
        super().__init__(owner)
        self.setProperty("role", "card")
        self.title = OneLine(role="strong")
        self.title.setToolTip(tip(str(form.model.__doc__)))
        self.form = form
        self.earlier = tool(self.command("Move up", owner.raise_card, "up"))
        self.remove = tool(self.command("Remove", owner.remove_card, "close"))
        self.heading = row(self.title, self.earlier, self.remove, gap=0, grow=self.title)
        self.body = column(self.heading, self.form, gap=0)
        self.body.setContentsMargins(8, 1, 2, 5 if self.form.parts else 1)
        self.setLayout(self.body)

    def show_item(self, position: int, share: str) -> None:
        self.form.show_paths(self.paths)
        self.earlier.setVisible(position > 0)
        title = self.owner.title_of(self.documents.current.value_at(self.paths[0]))
        self.title.setText(f"{title}  ({share})" if share else title)


class CardList(ListPart):
    """A list as cards. With several levels selected, a card stands for each that has its item."""

    noun = ""
    when_empty = ""
    # Whether the list as a whole can go back to a default.
    can_reset = True

    def __init__(self, documents: OpenDocuments) -> None:
        super().__init__()
        self.documents = documents
        self.cards: dict[Hashable, Card] = {}
        self.paths: list[KeyPath] = []
        self.add = tool(action(self, "Add", self.ask, picture="add"), text=True)
        self.add.setAccessibleName(f"Add {'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}")
        self.reset = reset_button(self.add, f"{self.noun}s", self._unset)
        self._empty = label(role="dim", wrap=True)
        self.stack = column(gap=4)
        heading = row(
            label(f"{self.noun.capitalize()}s", "strong"), STRETCH, self.add, self.reset, gap=0
        )
        heading.setContentsMargins(0, 4, 0, 0)
        self.body = column(heading, self._empty, self.stack, gap=2)
        self.setLayout(self.body)

    def ask(self) -> None:
        """Add an item, first asking the user which if there is a choice."""
        raise NotImplementedError

    def title_of(self, item: Any) -> str:
        """Return the heading of an item's card."""
        return str(item.title)

    def new_card(self, item: Model) -> Card:
        """Return a card that can show an item."""
        return FormCard(self, Form(self.documents, type(item)))

    def places_in(self, paths: list[KeyPath]) -> dict[Hashable, list[KeyPath]]:
        """Return the paths that each card stands for. A card stays for as long as its key does."""
        return self.grouped(paths, type)

    def grouped(
        self, paths: list[KeyPath], likeness: Callable[[Any], Hashable]
    ) -> dict[Hashable, list[KeyPath]]:
        """Group the items of some lists: the first of a likeness in each, the second, and so on."""
        places: dict[Hashable, list[KeyPath]] = {}
        for path in paths:
            seen: Counter[Hashable] = Counter()
            for index, like in enumerate(map(likeness, self.documents.current.value_at(path))):
                seen[like] += 1
                places.setdefault((like, seen[like]), []).append((*path, index))
        return places

    def append(self, data: dict[str, Any]) -> None:
        """Add an item to the end of each list that is shown."""
        document = self.documents.current
        lists = {path: [*range(len(document.value_at(path))), data] for path in self.paths}
        document.arrange_lists(f"Add {self.noun}", lists)

    def remove_card(self, card: Card) -> None:
        """Remove a card's item from each list that has it."""
        self.add.setFocus()
        self._rearrange("Remove", card, lambda order, index: order.pop(index))

    def raise_card(self, card: Card) -> None:
        """Move a card's item one place earlier in each list that has it."""
        self._rearrange("Move", card, lambda order, at: order.insert(max(0, at - 1), order.pop(at)))

    def lower_card(self, card: Card) -> None:
        """Move a card's item one place later in each list that has it."""
        self._rearrange(
            "Move", card, lambda order, index: order.insert(index + 1, order.pop(index))
        )

    def duplicate_card(self, card: Card) -> None:
        """Put a copy of a card's item after it, in each list that has it."""
        self._rearrange("Duplicate", card, lambda order, index: order.insert(index, index))

    def show_paths(self, paths: list[KeyPath]) -> None:
        self.paths = paths
        document = self.documents.current
        places = self.places_in(paths)
        for key in set(self.cards) - set(places):
            discard(self.cards.pop(key))
        self.cards = {
            key: self.cards.get(key) or self.new_card(document.value_at(found[0]))
            for key, found in places.items()
        }
        misplaced = []
        for position, (key, card) in enumerate(self.cards.items()):
            if self.stack.indexOf(card) != position:
                self.stack.insertWidget(position, card)
                misplaced.append(card)
            found = card.paths = places[key]
            card.show_item(position, f"{len(found)} of {len(paths)}" if paths[len(found) :] else "")
        if misplaced:
            self._show_at_once(misplaced)
            self.mend_tab_order()
        self._empty.setText(self.when_empty)
        self._empty.setVisible(not places and bool(self.when_empty))
        offer_reset(self.reset, self.can_reset and any(map(document.source.sets, paths)))

    def mend_tab_order(self) -> None:
        """Let Tab go down through the cards as they now are."""
        tab_through(self.add, self.cards.values())

    def _show_at_once(self, cards: list[Card]) -> None:
        """The layout would show them only later, and a hidden field cannot take the focus."""
        # Else the whole form would be laid out again for each card.
        self.body.setEnabled(False)
        for card in cards:
            card.show()
        self.body.setEnabled(True)
        self.body.update()

    def _rearrange(self, verb: str, card: Card, change: Callable[[list[int], int], object]) -> None:
        """Make an undo step of a change to the order of indexes, given that of the card's item."""
        document = self.documents.current
        lists = {path[:-1]: list(range(len(document.value_at(path[:-1])))) for path in card.paths}
        for path in card.paths:
            change(lists[path[:-1]], int(path[-1]))
        document.arrange_lists(f"{verb} {self.noun}", lists)

    def _unset(self) -> None:
        self.documents.current.set_values(f"Reset {self.noun}s", dict.fromkeys(self.paths))


def discard(widget: QWidget) -> None:
    """Take a widget out of its form at once, and delete it when its own signals are over."""
    widget.hide()
    widget.setParent(None)
    widget.deleteLater()


class GimmickList(CardList):
    """The cards of a level's gimmicks."""

    noun = "gimmick"

    def ask(self) -> None:
        palette = Palette(self.window())
        palette.chosen.connect(self.append)
        palette.open()

    def title_of(self, item: GimmickModel) -> str:
        if isinstance(item, OwnPicture) and is_file_name(item.file):
            return f"Picture: {item.file.split('/')[-1]}"
        return (
            item.title if item.title != GIMMICKS["layer"].title else f"Layer: {item.name.lower()}"
        )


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
