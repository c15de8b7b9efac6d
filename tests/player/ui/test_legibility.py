from itertools import product

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QLineEdit

from player.ui.plotting import line_pen
from player.ui.theme import THEMES


def luminance(colour):
    parts = QColor(colour).getRgbF()[:3]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(*colours):
    """The WCAG ratio, in which 4.5 is enough for small text."""
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_colour_of_text_can_be_read(theme):
    inks = theme.text, theme.dim, theme.accent_text, theme.good, theme.warning, theme.error
    grounds = theme.window, theme.panel, theme.stripe, theme.raised, theme.field
    pairs = [*product(inks, grounds), *product(theme.series, [theme.panel])]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
    assert contrast(theme.dim, theme.selection) > 4


def test_a_plots_lines_are_as_thick_at_any_scale(qapp, monkeypatch):
    monkeypatch.setattr(QApplication, "devicePixelRatio", lambda _: 2, raising=False)
    assert line_pen("red", 1.5).widthF() == 3


def test_placeholders_are_dim_and_a_grid_of_levels_fills_its_width(window, qtbot):
    line = window.edit.properties.findChild(QLineEdit)
    assert line.palette().placeholderText().color() == QColor(THEMES["dark"].dim)

    window.switch_to(window.play)
    window.play.menu.practise.click()
    grid = window.play.levels.list
    for width in (1000, 1187, 1280):
        window.resize(width, 720)
        qtbot.wait(1)
        grid.doItemsLayout()
        right = max(grid.visualItemRect(grid.item(n)).right() for n in range(grid.count()))
        assert 0 <= grid.viewport().width() - right < 24
