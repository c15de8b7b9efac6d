from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import fd
from games import frames
from gui import click, click_cell, field, keys, run_frames, type_into


def drop(page, count):
    for _ in range(count):
        run_frames(page.session, 3)
        keys("Space")
        run_frames(page.session, 1)


def test_two_escapes_return_with_the_level_reached_and_the_playtest_is_listed(editing):
    window = editing("", "goal = { pieces = 1 }", "")
    click_cell(window.edit.table, 1, 0)
    keys("F5")
    drop(window.edit.playtest, 1)
    assert not window.edit.table.isVisible()
    keys("Esc", "Q")
    assert (window.edit.table.hasFocus(), window.edit.table.selected_rows()) == (True, (2,))
    window.edit.lists.setCurrentIndex(1)
    listed = window.edit.playtests.list
    click(listed.viewport(), listed.visualItemRect(listed.topLevelItem(0)).center())
    assert (window.inspect.isVisible(), window.inspect.inspection.last_frame) == (True, 4)


def test_rewind_retune_resume_gives_a_recording_that_verifies(editing, home):
    window = editing("", pieces="I")
    keys("F5")
    page = window.edit.playtest
    drop(page, 4)
    keys("F6", "F6", "F6", "F7")
    assert (page.view.game.pieces, page.note.text()[:12]) == (2, "Piece 3 of 4")
    type_into(field(window, "gravity"), "20G")
    assert page.view.game.piece.cells[0] == (3, 2)
    click(page.overlay.buttons[0])
    run_frames(page.session, 90 + 5)
    keys("Esc", "Q")
    before, after = sorted(
        map(fd.load_replay, (home / "replays").iterdir()), key=lambda r: len(r.changes)
    )
    assert (before.result.pieces, after.result.pieces) == (4, 2)
    assert [(change.frame, change.course.levels[0].gravity) for change in after.changes] == [
        (11, 20)
    ]
    assert fd.verify(after) is None


def test_frame_advance_uses_the_keys_that_are_held(editing):
    window = editing("")
    keys("F5", "Esc", "F8")
    page = window.edit.playtest
    QTest.keyPress(page.view, Qt.Key.Key_Left)
    keys("F8", "F8")
    assert (list(page.session.recorder.replay().inputs), page.session.state) == (
        frames(". L2"),
        "paused",
    )


def test_seed_loop_and_slow_motion(editing):
    window = editing("goal = { pieces = 1 }", "")
    page = window.edit.playtest
    keys("Shift+F5")
    fresh = page.session.recorder.game.seed
    keys("R")
    kept = page.session.recorder.game.seed
    page.fixed_seed.trigger()
    page.loop.trigger()
    page.speed.textActivated.emit("Half speed")
    drop(page, 1)
    game = page.session.recorder.game
    assert (game.frame, game.level, game.seed, page.session.speed) == (0, 1, kept, 0.5)
    assert fresh != kept
    type_into(page.seed, "4,294,967,295")
    assert page.session.recorder.game.seed == 4_294_967_295
    type_into(page.seed, "4294967296")
    assert page.session.recorder.game.seed == 4_294_967_295
    assert "out of range" in window.toast.message.text()


def test_another_try_just_after_editing_the_board_lays_the_new_board(editing):
    window = editing('board = "XXXX......"', rules="lives = 3")
    keys("F5", "Return")
    page = window.edit.playtest
    run_frames(page.session, 120)
    window.documents.current.set_values("Paint", {("levels", 0, "board"): "XX........"})
    keys("R")
    run_frames(page.session, 3)
    assert page.session.recorder.game.board.rows[0].count(0) == 8
