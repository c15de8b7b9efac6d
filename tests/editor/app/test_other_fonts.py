"""A font that is not installed gives way to the default one, at the same size and stretch."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QHeaderView, QStyle, QStyleOptionHeader

import fd
from editor.triggers.tables import CounterTable
from games import course
from gui import field
from player.ui.figures_table import FiguresTable
from player.ui.widgets import OneLine


@pytest.fixture(params=[("Nimbus Sans", 9, 100), ("URW Gothic", 13, 100), ("DejaVu Sans", 10, 115)])
def window(request, qapp, new_window):
    family, size, stretch = request.param
    usual, font = qapp.font(), QFont(family, size)
    font.setStretch(stretch)
    qapp.setFont(font)
    yield new_window()
    qapp.setFont(usual)


def clipped_headings(header):
    for section in range(header.count()):
        option = QStyleOptionHeader()
        header.initStyleOption(option)
        header.initStyleOptionForIndex(option, section)
        option.rect = header.rect()
        option.rect.setWidth(header.sectionSize(section))
        room = header.style().subElementRect(QStyle.SubElement.SE_HeaderLabel, option, header)
        needed = header.fontMetrics().size(0, option.text)
        is_whole = needed.width() <= room.width() and needed.height() <= header.sizeHint().height()
        if not is_whole and not header.isSectionHidden(section):
            yield option.text


def test_no_heading_or_number_is_clipped(window, qtbot):
    window.new_course("boss-rush")
    for line, text in (
        (field(window, "gravity").editor.line, "19/256"),
        (field(window, "lives", form="Rules").editor.line, "unlimited"),
    ):
        assert line.fontMetrics().horizontalAdvance(text) + 18 <= line.maximumWidth()
    window.edit.properties.reveal(("counters",))
    qtbot.wait(1)
    titles = window.findChild(CounterTable).findChildren(OneLine)
    titles = [each for each in titles if each.text() in ("Initial", "Keep")]
    assert [each.width() >= each.sizeHint().width() for each in titles] == [True, True]

    window.inspect.open(fd.run(course(), [0]), None)
    window.library.panels.refresh()
    window.edit.show_tuning()
    for table in window.findChildren(FiguresTable):
        table.show_rows(1, lambda _: dict.fromkeys(("WWW", "i", "furthest_level", "95%"), 1))
        if table.horizontalHeader().isSortIndicatorShown():
            table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
    headers = [
        each
        for each in window.findChildren(QHeaderView)
        if each.orientation() == Qt.Orientation.Horizontal and not each.isHidden()
    ]
    assert len(headers) > 14
    for header in headers:
        header.parent().resize(900, 300)
        header.parent().grab()
        assert list(clipped_headings(header)) == [], header.parent().accessibleName()
