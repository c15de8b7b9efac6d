"""The field with its tools and colours."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QComboBox, QMenu, QToolButton, QWidget

from editor.document.open_documents import OpenDocuments
from editor.painter.canvas import Canvas
from editor.painter.colours import ColourBar
from editor.painter.dropping import DropZones
from editor.painter.row_icon import target_rows_icon
from editor.painter.tools import TOOLS, Tool
from fd.authoring.diagram_tools import Sketch
from fd.engine.shapes import WIDTH
from fd.fumen.converting import describe_losses, export_board, import_losses
from player.appearance import Appearance
from player.export.fumen_clipboard import copy_fumen, pasted_pages
from player.ui.icons import icon
from player.ui.mac_keys import Shortcut
from player.ui.messenger import Messenger
from player.ui.widgets import STRETCH, OneLine, action, column, row, tool
from schemas.fields.diagrams import PIECE_LETTERS
from schemas.problems import KeyPath, describe_path

_SHIFTS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


def _heading(target: KeyPath) -> str:
    """Name a diagram. One in a trigger's action has too long a path to be shown whole."""
    if "do" in target:
        target = (*target[: target.index("do")], target[-1])
    return describe_path(target).capitalize()


class PainterPanel(QWidget):
    """The canvas, its tools and colours, and the commands that act on a diagram."""

    def __init__(
        self, documents: OpenDocuments, appearance: Appearance, messenger: Messenger
    ) -> None:
        super().__init__()
        self.appearance = appearance
        self.messenger = messenger
        self.canvas = Canvas(documents, appearance)
        self.drop_zones = DropZones(self.canvas, documents, appearance)
        self.heading = OneLine(role="strong")
        self.done = tool(
            action(self, "Done", lambda: self.canvas.aim(None), picture="check"), text=True
        )
        self._tool_group = QActionGroup(self)
        self.tools = {each.name: self._tool_action(each) for each in TOOLS}
        self.tools["brush"].setChecked(True)
        self.colours = ColourBar(self)
        self._shown_colours: object = None
        self.menu = self._more_menu()
        self.mirror = action(
            self,
            "Mirror",
            partial(self._change, "Mirror", Sketch.mirrored),
            "Shift+M",
            picture="mirror",
            local=True,
        )
        more = tool(action(self, "More", lambda: None, picture="more"))
        more.setMenu(self.menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.bar = row(
            STRETCH, *map(tool, [*self.tools.values(), self.mirror]), more, STRETCH, gap=0
        )
        self.reach = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.reach.setToolTip(
            "Green: where this piece can get to. Red: what the level's speed cuts off."
        )
        self.reach.activated.connect(self._choose_reach)
        top = row(self.heading, self.reach, self.done, grow=self.heading)
        top.setContentsMargins(6, 3, 0, 0)
        self.setLayout(
            column(top, self.canvas, self.colours, self.bar, margin=4, gap=1, grow=self.canvas)
        )
        self.setFocusProxy(self.canvas)
        self.canvas.target_changed.connect(self._show_target)
        self.colours.chosen.connect(self._choose_colour)
        appearance.changed.connect(self._show_target)

    def _more_menu(self) -> QMenu:
        menu = QMenu(self)

        def add(text: str, does: Callable[[], object], keys: Shortcut, picture: str = "") -> None:
            menu.addAction(action(self, text, does, keys, picture=picture, local=True))

        for name, (dx, dy) in _SHIFTS.items():
            shift = partial(self.canvas.shift, dx, dy)
            add(f"Shift {name.title()}", shift, f"Shift+{name}", name)
        add("Clear", self.canvas.clear, "Shift+Delete", "delete")
        menu.addSeparator()
        add("Copy as Fumen", self._copy_fumen, QKeySequence.StandardKey.Copy)
        add("Paste Fumen", self._paste_fumen, QKeySequence.StandardKey.Paste)
        return menu

    def _tool_action(self, chosen: Tool) -> QAction:
        def choose() -> None:
            self.canvas.tool = chosen
            self.canvas.update()

        result = action(self, chosen.name.title(), choose, chosen.key, local=True)
        result.setIcon(target_rows_icon() if chosen.marks_rows else icon(chosen.name))
        result.setCheckable(True)
        return self._tool_group.addAction(result)

    def _copy_fumen(self) -> None:
        rows = [row.ljust(WIDTH, ".") for row in self.canvas.sketch.text.split()]
        copy_fumen(self, self.messenger, export_board(rows))

    def _paste_fumen(self) -> None:
        if not (pages := pasted_pages(self)):
            return
        old, pasted = self.canvas.sketch, Sketch.from_text("\n".join(pages[0].board), WIDTH, 0)
        cells = {cell: symbol for cell, symbol in pasted.cells.items() if old.holds(cell)}
        self.canvas.apply("Paste", Sketch(old.width, old.height, cells))
        losses = import_losses(pages[:1])
        if pages[0].comment:
            losses.append("its comment or quiz is left out")
        if len(cells) < len(pasted.cells):
            losses.append("what does not fit here is cut off")
        if len(pages) > 1:
            losses.append("only the first page is used (the Level menu makes a level of each)")
        self.messenger.notice.emit(f"Pasted the fumen. {describe_losses(losses)}")

    def _choose_reach(self) -> None:
        self.canvas.reach_of = self.reach.currentData()
        self.canvas.update()

    def _choose_colour(self, symbol: str) -> None:
        self.canvas.symbol = symbol
        if self.canvas.tool.erases or self.canvas.tool.marks_rows:
            self.tools["brush"].trigger()

    def _change(self, label: str, change: Callable[[Sketch], Sketch]) -> None:
        self.canvas.apply(label, change(self.canvas.sketch))

    def _show_target(self) -> None:
        target, course = self.canvas.target, self.canvas.course
        self.heading.setText(_heading(target))
        self.heading.setToolTip(describe_path(target).capitalize())
        self.tools["target rows"].setEnabled(self.canvas.is_board)
        if self.canvas.tool.marks_rows and not self.canvas.is_board:
            self.canvas.tool = TOOLS[0]
            self.tools["brush"].setChecked(True)
        self.done.setVisible((target[0], target[-1]) != ("levels", "board"))
        self.reach.setVisible(self.done.isHidden())
        if course is None:
            return
        skin = self.appearance.skin.for_course(course)
        own_letters = "".join(dict.fromkeys(piece.letter for piece in course.pieces))
        if (skin, own_letters) != self._shown_colours:
            self._shown_colours = skin, own_letters
            self.colours.present(skin, own_letters, self.canvas.symbol)
            self._list_reaches(PIECE_LETTERS + own_letters)

    def _list_reaches(self, letters: str) -> None:
        self.reach.clear()
        self.reach.addItem("Reach: off", "")
        for letter in letters:
            self.reach.addItem(f"Reach: {letter}", letter)
        self.reach.setCurrentIndex(max(0, self.reach.findData(self.canvas.reach_of)))
        self._choose_reach()
