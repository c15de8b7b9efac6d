import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import fd
from editor.files.unsaved_work import UnsavedWork
from games import course, course_text, frames
from gui import back_to, click, click_cell, dialog, focused, keys, run_frames, take_message
from player.drawing.skin import INK
from player.inspector.tas.branch_list import NameDialog
from player.inspector.tas.new_replay import NewReplayDialog

THREE = ".4 L .3 H .2 R . R . R . H .2 . L . L . L H .3"


@pytest.fixture
def path(tmp_path):
    played = fd.run(course(pieces="O"), frames(THREE)).updated(origin="played")
    fd.save_replay(played, tmp_path / "a.fdreplay")
    return tmp_path / "a.fdreplay"


@pytest.fixture
def window(new_window, path):
    return new_window(path)


@pytest.fixture
def panels(window):
    return window.inspect.panels


@pytest.fixture
def asked(monkeypatch):
    """Accepts each name that is offered for a save, and lists them."""
    names = []
    monkeypatch.setattr(
        "player.ui.file_dialogs.ask_save_path", lambda _, __, path, ___: names.append(path) or path
    )
    return names


@pytest.fixture
def blank(new_window, tmp_path):
    (tmp_path / "a.toml").write_text(course_text("", "", pieces="OT", rules="ready = 3"))
    window = new_window(tmp_path / "a.toml")
    keys("Ctrl+Shift+N")
    click(dialog(window, NewReplayDialog).start)
    back_to(window)
    return window


def inputs(window):
    return list(window.inspect.inspection.script.inputs)


def toggle(panels, frame, letter):
    click(panels.grid.viewport(), panels.grid.cell_rect(frame, "LRDSH".index(letter)).center())


def name_it(window, name):
    asking = dialog(window, NameDialog)
    asking.name.setText(name)
    QTest.keyClick(asking, Qt.Key.Key_Return)
    if not asking.isVisible():
        back_to(window)
    return asking


def advance(*held):
    for key in held:
        QTest.keyPress(focused(), key)
    keys("F8")
    for key in held:
        QTest.keyRelease(focused(), key)
    QTest.qWait(30)


def test_a_new_replay_takes_any_course_level_and_seed(new_window):
    window = new_window()
    keys("Ctrl+Shift+N")
    asking = dialog(window, NewReplayDialog)
    asking.course.setCurrentText("Speed Road")
    asking.level.setValue(21)
    asking.seed.setText("many")
    click(asking.start)
    assert asking.problem.text().startswith('The seed "many"')
    asking.seed.setText("4,000,000,000")
    click(asking.start)
    replay = window.inspect.inspection.replay
    assert (replay.course.id, replay.start_level, replay.seed, replay.frames) == (
        "speed-road",
        21,
        4_000_000_000,
        0,
    )
    assert window.main_button.text().startswith("Record")


def test_stepping_past_the_end_adds_frames_in_one_undo_step(blank):
    keys(*["Right"] * 5, "Down")
    inspection = blank.inspect.inspection
    assert (inputs(blank), inspection.frame, inspection.rerecords) == ([0] * 6, 6, 0)
    keys("Ctrl+Z")
    assert (inputs(blank), inspection.modified) == ([], False)
    keys("Ctrl+Y")
    assert inputs(blank) == [0] * 6


def test_stepping_past_the_end_of_a_played_game_changes_nothing(window):
    keys("End", "Right")
    assert (inputs(window), window.inspect.modified) == (frames(THREE), False)


def test_frames_are_recorded_one_by_one_and_a_rewind_is_one_rerecord(blank, asked):
    blank.preferences.store.update(player="Aoi")
    inspection = blank.inspect.inspection
    keys("Ctrl+R", "F8", "F8", "F8")
    advance(Qt.Key.Key_Left)
    advance(Qt.Key.Key_Space)
    assert (inputs(blank), inspection.frame, inspection.rerecords) == (frames(".3 L H"), 5, 0)
    keys("F6")
    advance(Qt.Key.Key_Right, Qt.Key.Key_Z)
    advance(Qt.Key.Key_Right)
    advance(Qt.Key.Key_Space)
    assert (inputs(blank), inspection.rerecords) == (frames(".3 RA R H"), 1)
    keys("Esc", "Ctrl+S", "Right", "Ctrl+S")
    saved = fd.load_replay(asked[0])
    assert (len(asked), saved.frames, saved.rerecords, saved.player) == (1, 7, 1, "Aoi")
    assert (saved.origin, fd.verify(saved)) == ("tool-assisted", None)
    keys("Ctrl+Z", "Ctrl+Z")
    assert inputs(blank) == frames(".3 L H")


def test_a_slow_live_take_replaces_its_own_pieces_and_keeps_the_later_ones(window, panels):
    recording = panels.tools.recording
    keys("Ctrl+R")
    recording.speed.textActivated.emit("Quarter speed")
    keys("F5")
    run_frames(recording.session, 90 + 40)
    keys("Left", "Space")
    run_frames(recording.session, 2)
    assert (recording.session.speed, recording.session.state) == (0.25, "running")
    keys("Esc")
    assert inputs(window) == frames(THREE.replace(".4 L .3 H", ".40 LH"))
    assert (window.inspect.inspection.frame, panels.stray.isVisible()) == (42, False)


def test_a_take_in_progress_is_kept_when_the_window_must_save_or_close(
    window, panels, home, monkeypatch
):
    keys("End", "Ctrl+R", "F5")
    run_frames(panels.tools.recording.session, 90 + 7)
    questions = []
    monkeypatch.setattr("player.ui.messages.ask_about_unsaved", lambda *_: questions.append(1))
    assert (window.close(), questions) == (False, [1])
    assert inputs(window) == frames(f"{THREE} .7")
    window.keep_work()
    assert ".10" in "".join(each.read_text() for each in home.glob("drafts/*.draft"))


def test_a_run_that_is_opened_again_saves_in_place_but_not_over_anothers_change(
    window, panels, path, asked
):
    original = path.read_bytes()
    toggle(panels, 6, "H")
    keys("Ctrl+S")
    window.open_path(asked[0])
    toggle(panels, 2, "D")
    keys("Ctrl+S")
    assert ([each.name for each in asked], path.read_bytes()) == (["a-edited.fdreplay"], original)
    assert fd.load_replay(asked[0]).rerecords == 2
    asked[0].write_bytes(original)
    toggle(panels, 3, "D")
    keys("Ctrl+S")
    assert "no longer holds this game" in take_message(window)
    assert (asked[0].read_bytes(), window.inspect.modified) == (original, True)


def test_later_inputs_follow_or_else_the_first_stray_piece_is_marked(window, panels):
    toggle(panels, 6, "H")
    assert (inputs(window), panels.stray.isVisible()) == (
        frames(THREE.replace("L .3 H", "L H")),
        False,
    )
    keys("Ctrl+Z")
    panels.tools.follow.trigger()
    toggle(panels, 6, "H")
    assert panels.stray.words.text() == "Piece 2 now lands elsewhere."
    click(panels.stray.go)
    assert window.inspect.inspection.frame == 9
    keys("Ctrl+Z")
    assert not panels.stray.isVisible()
    keys("Ctrl+Y")
    panels.stray.dismiss.trigger()
    assert not panels.stray.isVisible()


def aim(window, cell, turns=0, modifiers=Qt.KeyboardModifier.NoModifier):
    """Clicks, and gives no search the time to answer."""
    field = window.inspect.panels.field
    point = field.scene_layout().cell_rect(*cell).center()
    for button in [Qt.MouseButton.RightButton] * turns + [Qt.MouseButton.LeftButton]:
        kind = QEvent.Type.MouseButtonPress
        QApplication.sendEvent(field, QMouseEvent(kind, point, point, button, button, modifiers))


def place(window, qtbot, *click_at, **options):
    aim(window, *click_at, **options)
    qtbot.waitUntil(lambda: not window.inspect.panels.tools.placing.busy, timeout=60_000)


def test_clicks_write_the_fastest_inputs_each_for_its_own_piece_however_quick(blank, qtbot):
    keys("P")
    QTest.qWait(1)
    place(blank, qtbot, (0, 0))
    assert inputs(blank) == frames("L8 LH .3")
    aim(blank, (9, 1), turns=1)
    assert blank.inspect.panels.field.cursor().shape() == Qt.CursorShape.BusyCursor
    place(blank, qtbot, (5, 0), modifiers=Qt.KeyboardModifier.ShiftModifier)
    inspection = blank.inspect.inspection
    placed = [turn.locked for turn in inspection.analysis.turns[:3]]
    assert [(piece.kind, piece.rotation) for piece in placed] == [("O", 0), ("T", 1), ("T", 0)]
    assert ((9, 1) in placed[1].cells, (5, 0) in placed[2].cells) == (True, True)
    assert (inspection.frame, inspection.game.phase) == (inspection.last_frame, "falling")
    assert inspection.rerecords == 0


def test_waiting_clicks_are_dropped_by_a_move_of_the_cursor_and_by_the_games_end(window, qtbot):
    keys("P")
    QTest.qWait(1)
    aim(window, (0, 0))
    window.inspect.inspection.seek(15)
    assert not window.inspect.panels.tools.placing.busy
    window.inspect.open(fd.run(course("goal = { pieces = 1 }", pieces="O"), [0]), None)
    aim(window, (0, 0))
    with qtbot.waitSignal(window.preferences.messenger.toast) as toast:
        place(window, qtbot, (9, 0))
    assert toast.args == ["1 click placed nothing: the game is over."]
    assert (0, 0) in window.inspect.inspection.analysis.turns[0].locked.cells


def test_a_click_on_an_early_piece_keeps_the_later_ones(window, qtbot):
    keys("P", "Right", "Right")
    QTest.qWait(1)
    place(window, qtbot, (5, 0))
    assert inputs(window) == frames(THREE.replace(".4 L .3 H", "H"))
    assert window.inspect.inspection.rerecords == 1


def test_tighten_takes_the_selection_or_the_piece_at_the_cursor(window, panels, qtbot):
    for script, selection, saved in (
        (THREE.replace(".4 L .3 H", "LH"), range(0), "Saved 8 frames on 1 piece."),
        ("LH .2 R . R . RH .2 L . L . LH .3", range(99), "Saved 4 frames on 3 pieces."),
        ("LH .2 R . R . RH .2 L . L . LH .3", range(99), "No frame can be saved on 3 pieces."),
    ):
        window.inspect.inspection.select(selection)
        with qtbot.waitSignal(window.preferences.messenger.toast, timeout=60_000) as toast:
            keys("T")
        assert (inputs(window), toast.args) == (frames(script), [saved])


def test_select_all_takes_every_frame_unless_text_is_being_typed(window, panels):
    inspection = window.inspect.inspection
    keys("Ctrl+G", "7", "Ctrl+A")
    assert (panels.transport.go_to.selectedText(), inspection.selection) == ("7", range(0))
    panels.tabs.setCurrentWidget(panels.pieces)
    click_cell(panels.pieces.table, 1, 0)
    keys("Ctrl+A")
    assert inspection.selection == range(len(frames(THREE)) + 1)


def test_branches_are_switched_saved_and_promoted_and_the_original_is_kept(
    window, panels, path, asked
):
    inspection, branches = window.inspect.inspection, panels.branches
    keys("Ctrl+B")
    assert "another branch is called" in name_it(window, "first").problem.text()
    name_it(window, "<i>quick")
    toggle(panels, 6, "H")
    quick = inputs(window)
    keys("Ctrl+S")
    saved = fd.load_replay(path)
    assert (asked, saved.origin, list(saved.inputs)) == ([], "played", frames(THREE))
    assert [(each.name, list(each.inputs)) for each in saved.branches] == [("<i>quick", quick)]
    window.open_path(path)
    keys("Ctrl+Shift+B")
    assert (inputs(window), inspection.modified) == (quick, False)
    panels.tabs.setCurrentWidget(branches)
    assert [branches.table.figures.row(n)["frames"] for n in (0, 1)] == [30, 27]
    branches.promote.trigger()
    keys("Ctrl+S")
    promoted = fd.load_replay(asked[0])
    assert (promoted.branch, list(promoted.inputs), fd.verify(promoted)) == (
        "<i>quick",
        quick,
        None,
    )
    assert (promoted.origin, promoted.branches[0].name) == ("tool-assisted", "first")
    assert fd.load_replay(path) == saved


def test_undo_goes_back_to_the_branch_that_was_edited_renamed_or_deleted(window, panels):
    inspection, branches = window.inspect.inspection, panels.branches
    keys("Ctrl+B")
    name_it(window, "b")
    toggle(panels, 6, "H")
    quick = inputs(window)
    panels.tabs.setCurrentWidget(branches)
    click_cell(branches.table, 1, 0)
    keys("F2")
    name_it(window, "c")
    keys("Delete")
    assert list(inspection.desk.branches.scripts) == ["first"]
    keys("Ctrl+Z")
    assert (inspection.desk.branch, inputs(window)) == ("c", quick)
    keys("Ctrl+Z", "Ctrl+Shift+B", "Ctrl+Z")
    assert (inspection.desk.branch, inputs(window)) == ("b", frames(THREE))


def test_branches_come_back_from_a_draft(window, panels):
    keys("Ctrl+B")
    name_it(window, "b")
    toggle(panels, 6, "H")
    quick, work = inputs(window), UnsavedWork(window.files, window.inspect)
    draft = work.drafts()[window.inspect]
    window.inspect.inspection.history.setClean()
    assert work.restore(draft)
    keys("Ctrl+Shift+B")
    assert (inputs(window), window.inspect.modified) == (quick, True)


def test_comparing_keeps_the_grid_editable_and_shows_the_other_run(window, panels):
    keys("Ctrl+B")
    name_it(window, "b")
    toggle(panels, 5, "L")
    panels.tabs.setCurrentWidget(panels.branches)
    click_cell(panels.branches.table, 0, 0)
    panels.branches.compare.trigger()
    comparison, theme = panels.comparison, window.preferences.appearance.theme
    QTest.qWait(1)
    assert (window.inspect.inspection.frame, comparison.view.isVisible()) == (5, True)
    assert panels.field.scene_layout().cell == comparison.view.scene_layout().cell
    corner = panels.grid.cell_rect(5, 0).topLeft() + QPoint(2, 2)
    assert panels.grid.viewport().grab().toImage().pixelColor(corner).name() == theme.warning
    comparison.ghost.setChecked(True)
    QTest.qWait(1)
    ghost = panels.field.scene_layout().cell_rect(*comparison.view.game.piece.cells[0]).center()
    colour = panels.field.grab().toImage().pixelColor(ghost)
    assert (comparison.view.isVisible(), colour.red() > colour.blue() + 15) == (False, True)
    keys("Ctrl+Shift+B")
    assert (comparison.caption.text(), comparison.held(5)) == ("Frame 5 of b", 0)
    toggle(panels, 5, "L")
    assert comparison.verdict.text() == "The two games are the same."


def test_lists_follow_the_cursor_and_sort(window, panels):
    table = panels.pieces.table
    panels.tabs.setCurrentWidget(panels.pieces)
    window.inspect.inspection.seek(15)
    assert table.selected == [1]
    table.sortByColumn(table.figures.keys.index("frames"), Qt.SortOrder.AscendingOrder)
    assert [table.figures.row(n)["frames"] for n in range(4)] == [None, 7, 7, 9]
    window.inspect.inspection.seek(2)
    assert table.currentIndex().row() == 3
    click_cell(table, 2, 0)
    assert window.inspect.inspection.frame == 21
    panels.tabs.setCurrentWidget(panels.events)
    panels.events.filter.setCurrentText("Locks")
    assert panels.events.table.figures.row(panels.events.table.currentIndex().row())["frame"] == 18


def test_at_20g_only_the_falling_piece_has_a_bright_contour(window, panels):
    instant = course(pieces="O", defaults="gravity = 20\ndelays = { entry = 1 }")
    window.inspect.open(fd.run(instant, frames("H .3")), None)
    keys("End")
    image, layout = panels.field.grab().toImage(), panels.field.scene_layout()
    edges = [layout.cell_rect(4, y) for y in (1, 3)]
    bright = [image.pixelColor(rect.left(), rect.center().y()).name() == INK for rect in edges]
    assert bright == [False, True]


def test_a_take_over_before_the_end_counts_as_a_rerecord(window):
    keys("Right", "Ctrl+T")
    assert window.play.page.record().replay.rerecords == 1


def test_a_long_take_enters_the_replay_without_a_pause(blank):
    session = blank.inspect.panels.tools.recording.session
    keys("Ctrl+R", "F5")
    for wait in (90 + 1300, 9):
        run_frames(session, wait)
        keys("Space")
        run_frames(session, 2)
    assert (inputs(blank), session.state) == (frames(".1300 H"), "running")
    keys("Esc")
    assert inputs(blank) == frames(".1300 H .10 H .")
    keys("Ctrl+Z")
    assert inputs(blank) == []
