"""Using a form without a mouse: the way that Tab takes, and the key that resets."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, QTimer
from PySide6.QtWidgets import QLayout, QScrollArea, QToolButton, QWidget

from player.ui.widgets import action, tool

_RESET_KEYS = "Ctrl+0"
_SCROLL_MARGIN = 40


def reset_button(field: QWidget, name: str, reset: Callable[[], object]) -> QToolButton:
    """Return a reset arrow that Tab passes by. Its key works while the focus is in `field`."""
    does = action(
        field, "Reset to the default", reset, _RESET_KEYS, picture="reset", local=True, always=True
    )
    button = tool(does)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setAccessibleName(f"Reset {name}")
    return button


def offer_reset(button: QToolButton, offered: bool) -> None:
    """Show or hide a reset arrow, and switch its key with it."""
    button.setVisible(offered)
    button.defaultAction().setEnabled(offered)


def scroll_to(field: QWidget) -> None:
    """Scroll a field into view, once its form has been laid out."""
    area = field.parentWidget()
    while area is not None and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea):
        QTimer.singleShot(0, field, partial(_scroll_now, area, field))


def _scroll_now(area: QScrollArea, field: QWidget) -> None:
    # A change of size goes up one widget with each round of layout requests.
    widget: QWidget | None = field
    while widget is not None:
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        widget = widget.parentWidget()
    top = field.mapTo(area.widget() or area, QPoint()).y()
    # The top comes last, so that it is what shows of a card that is too tall.
    for y in (top + field.height(), top):
        area.ensureVisible(0, y, 0, _SCROLL_MARGIN)


def tab_through(first: QWidget, panels: Iterable[QWidget]) -> None:
    """Let Tab go from `first` through these panels. Qt puts a late widget last in its window."""
    previous = first
    for panel in panels:
        for widget in _in_reading_order(panel):
            takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if takes_tab and widget.focusProxy() is None and widget.window() is first.window():
                QWidget.setTabOrder(previous, widget)
                previous = widget


def _in_reading_order(part: QWidget | QLayout) -> Iterator[QWidget]:
    """Yield a panel's widgets as they are laid out, which is not the order they were made in."""
    layout = part.layout()
    if isinstance(part, QWidget):
        yield part
    for index in range(layout.count() if layout else 0):
        item = layout.itemAt(index) if layout else None
        if item is not None and (inner := item.widget() or item.layout()) is not None:
            yield from _in_reading_order(inner)
