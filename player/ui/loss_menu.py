"""Choosing one of several losses to look at."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidget

from fd.library.results import LostTry, Place
from fd.library.words import loss_text
from player.ui.widgets import without_mnemonic
from schemas.problems import shorten

_A_PAGE = 20


def choose_loss(
    parent: QWidget, losses: Sequence[LostTry], chosen: Callable[[Place], object]
) -> None:
    """Call `chosen` with a lone loss's place; or else offer the losses in a menu, newest first."""
    if len(losses) == 1:
        chosen(losses[0].place)
    elif losses:
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        _fill(menu, sorted(losses, key=lambda lost: -lost.game.date), chosen)
        menu.popup(
            QCursor.pos() if parent.underMouse() else parent.mapToGlobal(parent.rect().center())
        )


def _fill(menu: QMenu, losses: Sequence[LostTry], chosen: Callable[[Place], object]) -> None:
    for lost in losses[:_A_PAGE]:
        menu.addAction(without_mnemonic(shorten(loss_text(lost), 140)), partial(chosen, lost.place))
    if older := losses[_A_PAGE:]:
        more = menu.addMenu(f"{len(older):,} older")
        more.aboutToShow.connect(lambda: _fill(more, older, chosen) if more.isEmpty() else None)
