import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

import fd
from games import course, frames
from gui import keys
from schemas.buttons import RETRY

LEVEL = """piece_limit = 3
triggers = [
  { do = [{ kind = "add", name = "debt", value = -2 }] },
  { when = "pieces >= 2", do = [{ kind = "say", text = "<b>Two</b>" }] },
]"""


@pytest.fixture
def window(new_window, tmp_path):
    played = course(LEVEL, pieces="O", rules="lives = 3", head='[[counters]]\nname = "debt"')
    fd.save_replay(fd.run(played, frames(".2 H .2 " * 5)), tmp_path / "a.fdreplay")
    return new_window(tmp_path / "a.fdreplay")


@pytest.fixture
def panels(window):
    return window.inspect.panels


def choices(box):
    return [box.itemText(index) for index in range(box.count())]


def test_events_name_the_trigger_and_what_it_said(panels):
    panels.tabs.setCurrentWidget(panels.events)
    panels.events.filter.setCurrentText("Messages")
    row = panels.events.table.figures.row(0)
    assert row["frame"] == 8
    assert row["events"].startswith('"<b>Two</b>", trigger 2 (When')
    panels.events.filter.setCurrentText("Notable events")
    assert panels.events.table.figures.row(0)["frame"] == 8
    panels.events.filter.setCurrentText("Triggers")
    assert panels.events.table.figures.row(0)["frame"] == 3
    assert panels.grid.remark(13)[0].startswith("life lost (The goal was not met")


def test_a_click_on_a_lost_life_shows_the_field_before_it(panels):
    panels.transport.unit.setCurrentText("by lost life")
    keys(".")
    assert panels.inspection.frame == 13
    assert {"Lives", "debt"} <= panels.frame.state.changed
    notes = panels.frame.list
    line = next(i for i, note in enumerate(panels.frame.notes) if "earlier" in note.text)
    notes.setCurrentRow(line)
    notes.itemClicked.emit(notes.item(line))
    assert (panels.inspection.frame, panels.inspection.game.board.stack_height) == (12, 4)


def test_the_timeline_marks_lost_lives(panels):
    timeline = panels.timeline
    colour = timeline.grab().toImage().pixelColor(int(timeline.x_of(13)), 2)
    assert colour == QColor(timeline.appearance.theme.error)


def test_a_counter_can_be_plotted_also_below_zero(panels):
    plots = panels.plots
    plots.counters["debt"].trigger()
    assert list(plots.curves["debt"].getOriginalDataset()[1]) == [-2, -4, -6, -2, -4]
    assert plots.plots["debt"] in plots.canvas.ci.items
    assert plots.plots["debt"].vb.viewRange()[1][0] < -6


def test_retry_is_typed_copied_and_pasted(panels):
    inspection = panels.inspection
    inspection.seek(2)
    keys("G", "Ctrl+C")
    assert (inspection.script.held(2), inspection.game.lives) == (RETRY, 2)
    assert "|..........G|" in QApplication.clipboard().text()
    inspection.seek(5)
    keys("Ctrl+V")
    assert inspection.game.lives == 1


def test_a_plain_replay_shows_none_of_it(window, panels):
    panels.plots.counters["debt"].trigger()
    panels.tabs.setCurrentWidget(panels.events)
    panels.events.filter.setCurrentText("Triggers")
    window.inspect.open(fd.run(course(), frames(".2 H .9")), None)
    assert "Triggers" not in choices(panels.events.filter)
    assert "by trigger" not in choices(panels.transport.unit)
    assert list(panels.frame.state.values)[-1] == "Gimmicks"
    assert "G" not in panels.grid.letters
    assert not panels.plots.counter_button.isVisible()
    assert len(panels.plots.canvas.ci.items) == 2
