"""Panels whose sizes the user can drag, and which are remembered between starts."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget


class Split(QSplitter):
    """Panels side by side or stacked, sharing the room by weight until the user drags."""

    def __init__(self, name: str, parts: dict[QWidget, int], *, stacked: bool = False) -> None:
        super().__init__(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal)
        self.setObjectName(name)
        self.setChildrenCollapsible(False)
        self.weights = list(parts.values())
        for part in parts:
            self.addWidget(part)
        self.reset()

    def reset(self) -> None:
        self.setSizes([weight * 100 for weight in self.weights])

    def memo(self) -> str:
        """Empty while it has not been laid out."""
        laid_out = self.testAttribute(Qt.WidgetAttribute.WA_Resized) and sum(self.sizes()) > 200
        return f"{self.objectName()}={','.join(map(str, self.sizes()))}" if laid_out else ""

    def recall(self, memos: str) -> None:
        found = re.search(rf"(?:^| ){self.objectName()}=(\d{{1,5}}(?:,\d{{1,5}})*)(?: |$)", memos)
        sizes = [int(size) for size in found[1].split(",")] if found else []
        if len(sizes) == self.count():
            self.setSizes(
                [
                    10 * (size or 5 * weight)
                    for size, weight in zip(sizes, self.weights, strict=True)
                ]
            )
