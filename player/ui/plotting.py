"""pyqtgraph plots in the application's style. Importing this takes half a second: do it late."""

from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QPen
from PySide6.QtWidgets import QToolButton

from player.ui.theme import Theme, faded

# Qt draws a wide line several times faster in pieces than as one path.
pg.setConfigOption("segmentedLineMode", "on")


def axis_width() -> int:
    """Return the width of a plot's left axis: its upright title, and its numbers."""
    metrics = QFontMetrics(QFont())
    return metrics.height() + metrics.horizontalAdvance("00000") + 6


def line_pen(colour: str | QColor, width: float = 1, **options: Any) -> QPen:
    """Return a pen for a plot's line. Unlike pyqtgraph's own, it grows with the screen's scale."""
    application = QGuiApplication.instance()
    assert isinstance(application, QGuiApplication)
    pen: QPen = pg.mkPen(colour, width=width * application.devicePixelRatio(), **options)
    return pen


def add_plot(canvas: Any, row: int, **options: Any) -> Any:
    """Add a plot with no menu or buttons, whose axis lines up with the others."""
    plot = canvas.addPlot(row=row, col=0, enableMenu=False, **options)
    plot.hideButtons()
    plot.getAxis("left").setWidth(axis_width())
    return plot


def add_legend(plot: Any, corner: tuple[int, int], offset: tuple[int, int]) -> Any:
    """Add a legend of one row in a corner of a plot. Clicks pass through it."""
    legend = pg.LegendItem(colCount=12, verSpacing=-8, horSpacing=7)
    legend.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
    legend.setParentItem(plot.vb)
    legend.anchor(corner, corner, offset)
    return legend


def style_plot(plot: Any, theme: Theme) -> None:
    """Give a plot's axes the theme's colours and a smaller font."""
    font = QFont()
    font.setPointSizeF(font.pointSizeF() * 0.88)
    for side in ("left", "bottom"):
        axis = plot.getAxis(side)
        axis.setPen(pg.mkPen(theme.border))
        axis.setTickPen(pg.mkPen(faded(theme.dim, 0.5)))
        axis.setTextPen(pg.mkPen(theme.dim))
        axis.setTickFont(font)
        axis.setStyle(maxTickLevel=1)


def level_ticks(plot: Any, count: int) -> list[tuple[int, str]]:
    """Return round level numbers for a plot's axis, as many as suit the levels in view."""
    left, right = plot.vb.viewRange()[0]
    step = next(n for n in (1, 2, 5, 10, 20, 50, 100) if (right - left) / n <= 15)
    return [(n, str(n)) for n in range(step, count + 1, step)]


def series_switch(name: str, shown: bool, toggled: Callable[[], object]) -> QToolButton:
    """Return a legend's entry, which shows and hides its series."""
    switch = QToolButton()
    switch.setText(name)
    switch.setToolTip(f"Show or hide {name}")
    switch.setCheckable(True)
    switch.setChecked(shown)
    switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    switch.toggled.connect(lambda: toggled())
    return switch


def style_switch(switch: QToolButton, theme: Theme, colour: str) -> None:
    """Give a legend's entry its series' colour while it is on."""
    switch.setStyleSheet(
        f"QToolButton {{ color: {theme.dim}; background: transparent; padding: 0 3px; }}"
        f"QToolButton:checked {{ color: {colour}; font-weight: 600; }}"
    )
