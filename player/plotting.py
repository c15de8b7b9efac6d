"""pyqtgraph plots in the application's style. Importing this takes half a second: do it late."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtGui import QFont

from player.theme import Theme, faded

AXIS_WIDTH = 58


def add_plot(canvas: Any, row: int, **options: Any) -> Any:
    plot = canvas.addPlot(row=row, col=0, enableMenu=False, **options)
    plot.hideButtons()
    plot.getAxis("left").setWidth(AXIS_WIDTH)
    return plot


def style_plot(plot: Any, theme: Theme) -> None:
    font = QFont()
    font.setPointSizeF(font.pointSizeF() * 0.88)
    for side in ("left", "bottom"):
        axis = plot.getAxis(side)
        axis.setPen(pg.mkPen(theme.border))
        axis.setTickPen(pg.mkPen(faded(theme.dim, 0.5)))
        axis.setTextPen(pg.mkPen(theme.dim))
        axis.setTickFont(font)
