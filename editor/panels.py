"""How the Edit workspace's panels share its room."""

from typing import Literal

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QWidget

from player.ui.split import Split

View = Literal["levels", "balance", "text"]


class Panels:
    """Shows the panels that go with a view or a playtest. Each comes back at the size it had."""

    def __init__(
        self,
        views: QWidget,
        curves: QWidget,
        lists: QWidget,
        field: QWidget,
        stage: QWidget,
        forms: QWidget,
    ) -> None:
        self._curves, self._lists, self._field, self._stage = curves, lists, field, stage
        self._left = Split("edit-left", {views: 46, curves: 40, lists: 14}, stacked=True)
        stage.hide()
        self.columns = Split("edit", {self._left: 50, field: 23, stage: 73, forms: 27})
        self._curve_share = 0.5
        self._before_playing = QByteArray()
        # The splitters' states from before the Balance view took their room, while it has it.
        self._before_balance: tuple[QByteArray, QByteArray] | None = None

    @property
    def is_playing(self) -> bool:
        return not self._stage.isHidden()

    def show_view(self, view: View) -> None:
        """Give the text the curves' room, and the Balance view all but the forms'."""
        self._give_balance_room(False)
        self._show_curves(view != "text")
        self._give_balance_room(view == "balance")

    def show_stage(self, playing: bool) -> None:
        """Put the playtest in place of all but the forms, or take it away."""
        beside = self.columns.sizes()[-1]
        if playing and not self.is_playing:
            self._before_playing = self.columns.saveState()
        self._stage.setVisible(playing)
        self._left.setVisible(not playing)
        self._field.setVisible(not playing and self._before_balance is None)
        if playing:
            self.columns.setSizes([0, 0, self.columns.width() - beside, beside])
        else:
            self.columns.restoreState(self._before_playing)

    def _give_balance_room(self, given: bool) -> None:
        if given == (self._before_balance is not None):
            return
        beside, states = self.columns.sizes()[-1], self._before_balance
        self._before_balance = (self._left.saveState(), self.columns.saveState()) if given else None
        for panel in (self._curves, self._lists, self._field):
            panel.setVisible(not given)
        if states is None:
            self.columns.setSizes([self.columns.width() - beside, 0, 0, beside])
        else:
            self._left.restoreState(states[0])
            self.columns.restoreState(states[1])

    def _show_curves(self, shown: bool) -> None:
        if shown != self._curves.isHidden():
            return
        views, curves, lists = self._left.sizes()
        self._curves.setVisible(shown)
        if shown:
            curves = int(views * self._curve_share)
            self._left.setSizes([views - curves, curves, lists])
        elif self.columns.isVisible():
            self._curve_share = curves / max(1, views + curves)
            self._left.setSizes([views + curves, 0, lists])
