"""Panels whose sizes the user can drag, and which are remembered between starts.

The `panels` setting holds "name=state" for each splitter, with spaces between them. A state is
Qt's own, in base 64, or, from release 1, a list of sizes in pixels.
"""

import re
from collections.abc import Sequence

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

_RELEASE_1_SIZES = re.compile(r"\d{1,5}(,\d{1,5})*")
_PIXELS_A_WEIGHT = 5
# Qt raises a size to its panel's minimum before it shares out the room, which would skew shares.
_ABOVE_ANY_MINIMUM = 20


class Split(QSplitter):
    """Panels side by side or stacked, sharing the room by weight until the user drags."""

    def __init__(self, name: str, parts: dict[QWidget, int], *, stacked: bool = False) -> None:
        super().__init__(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal)
        self.setObjectName(name)
        self.setChildrenCollapsible(False)
        self.was_shown = False
        self._weights = list(parts.values())
        for part in parts:
            self.addWidget(part)
        self.reset()

    def showEvent(self, event: QShowEvent) -> None:
        self.was_shown = True
        super().showEvent(event)

    def reset(self) -> None:
        """Share the room by the panels' weights again."""
        self._share([0] * self.count())

    def state(self) -> str:
        """Return the panels' sizes as text for `restore`."""
        # Else a panel that is hidden now would come back with no room.
        self._share(self.sizes())
        return bytes(self.saveState().toBase64().data()).decode()

    def restore(self, state: str) -> None:
        """Take saved sizes. A state that cannot be read changes nothing."""
        if not _RELEASE_1_SIZES.fullmatch(state):
            self.restoreState(QByteArray.fromBase64(state.encode()))
        elif len(sizes := state.split(",")) == self.count():
            self._share([int(size) for size in sizes])

    def _share(self, sizes: Sequence[int]) -> None:
        """Share the room in proportion to sizes. A panel with none goes by its weight."""
        pairs = zip(sizes, self._weights, strict=True)
        pixels = [size or weight * _PIXELS_A_WEIGHT for size, weight in pairs]
        self.setSizes([size * _ABOVE_ANY_MINIMUM for size in pixels])


def restore_layout(root: QWidget, saved: str) -> None:
    """Give each splitter inside a widget its state from the `panels` setting."""
    states = _states(saved)
    for split in root.findChildren(Split):
        if split.objectName() in states:
            split.restore(states[split.objectName()])


def updated_layout(root: QWidget, saved: str) -> str:
    """Return the `panels` setting with new states for the splitters that have been shown."""
    shown = [split for split in root.findChildren(Split) if split.was_shown]
    states = _states(saved) | {split.objectName(): split.state() for split in shown}
    return " ".join(f"{name}={state}" for name, state in states.items())


def _states(saved: str) -> dict[str, str]:
    return dict(re.findall(r"([\w-]+)=(\S+)", saved))
