"""Using a form without a mouse: the way that Tab takes, and the key that resets."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from player.ui.widgets import action, tool

_RESET_KEYS = "Ctrl+0"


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


def tab_through(first: QWidget, panels: Iterable[QWidget]) -> None:
    """Let Tab go from `first` through these panels. Qt puts a late widget last in its window."""
    previous = first
    for panel in panels:
        for widget in panel.findChildren(QWidget):
            takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if takes_tab and widget.focusProxy() is None and widget.window() is first.window():
                QWidget.setTabOrder(previous, widget)
                previous = widget
