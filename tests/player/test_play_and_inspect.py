import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import fd
from games import course, frames
from gui import click, click_cell, keys, run_frames, take_message


def test_f5_plays_the_selected_level_and_the_recording_opens(window, home):
    click_cell(window.edit.table, 2, 0)
    keys("F5")
    session = window.edit.playtest.session
    run_frames(session, 91)
    keys("Space")
    run_frames(session, 2)
    keys("Esc", "I")
    (path,) = (home / "replays").iterdir()
    replay = fd.load_replay(path)
    assert (replay.start_level, replay.origin, replay.result.pieces) == (3, "playtest", 1)
    assert list(replay.inputs) == frames(".91 H .")
    assert (window.inspect.isVisible(), window.inspect.inspection.frame) == (True, 93)


def test_the_clock_drives_the_game(window, qtbot):
    keys("F5")
    qtbot.waitUntil(lambda: window.edit.playtest.session.recorder.game.frame >= 5)
    assert window.edit.playtest.session.state == "running"


def test_pausing_changes_nothing_in_the_recording(window):
    keys("F5")
    page = window.edit.playtest
    QTest.keyPress(page.view, Qt.Key.Key_Left)
    run_frames(page.session, 5)
    page.view.clearFocus()
    assert (page.session.state, page.session.latch.held) == ("paused", 0)
    run_frames(page.session, 50)
    click(page.overlay.buttons[0])
    keys("Space")
    QTest.keyPress(page.view, Qt.Key.Key_Left)
    run_frames(page.session, 90 + 3)
    assert list(page.session.recorder.replay().inputs) == frames("L8")


@pytest.fixture
def inspector(new_window, tmp_path):
    levels = course("goal = { pieces = 2 }", "", pieces="T")
    fd.save_replay(fd.run(levels, frames(".9 H .20 LH .300")), tmp_path / "a.fdreplay")
    return new_window(tmp_path / "a.fdreplay").inspect.panels


def test_stepping_by_frame_piece_and_level(inspector):
    seen = []
    for key in [
        "Right",
        "Right",
        "Left",
        "Shift+Right",
        "Ctrl+Right",
        "End",
        "Shift+Left",
        "Home",
        "Left",
    ]:
        keys(key)
        seen.append(inspector.field.game.frame)
    assert seen == [1, 2, 1, 13, 31, 331, 34, 0, 0]


def test_a_frame_looks_the_same_from_either_side(inspector):
    keys(*["Right"] * 9)
    forwards = inspector.field.grab().toImage()
    keys("Right")
    assert inspector.field.grab().toImage() != forwards
    keys("Left")
    assert inspector.field.grab().toImage() == forwards


def test_the_grid_follows_the_cursor_and_a_click_seeks(inspector):
    keys("End")
    assert 331 in inspector.grid.rows_in_view
    click(inspector.grid.viewport(), inspector.grid.cell_rect(328, -1).center())
    assert inspector.inspection.frame == 328


def test_space_plays_and_pauses(inspector, qtbot):
    keys("Space")
    qtbot.waitUntil(lambda: inspector.inspection.frame >= 3)
    keys("Space")
    assert not inspector.transport.clock.running


def test_a_bad_replay_gets_a_message(window, tmp_path):
    (tmp_path / "a.fdreplay").write_text('{"type": "falling-down-replay", "format": 9}')
    window.open_path(tmp_path / "a.fdreplay")
    assert "replay format 9" in take_message(window)
