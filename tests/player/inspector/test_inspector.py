import pytest
from click.testing import CliRunner
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

import fd
from fd.user.recordings import keep_recording
from games import board, course, frames
from gui import back_to, click, dialog, drag, keys, run_frames, take_message, type_into
from player.drawing.readouts import Readout, level_readouts
from player.inspector.input_commands import MarkerDialog
from player.render_command import main as render

SCRIPT = ". B R9 RB .4 L . L . L H .20 H .300"


@pytest.fixture
def path(tmp_path):
    levels = course(
        "goal = { pieces = 1 }\n" + board("XXX....XXX"),
        'gimmicks = ["layer"]',
        pieces="I",
        head='id = "x"',
    )
    fd.save_replay(fd.run(levels, frames(SCRIPT)), tmp_path / "a.fdreplay")
    return tmp_path / "a.fdreplay"


@pytest.fixture
def window(new_window, path):
    return new_window(path)


@pytest.fixture
def panels(window):
    return window.inspect.panels


@pytest.fixture
def saving_to(monkeypatch, tmp_path):
    def choose(name):
        monkeypatch.setattr("player.ui.file_dialogs.ask_save_path", lambda *_: tmp_path / name)
        return tmp_path / name

    return choose


def go(panels, text):
    type_into(panels.transport.go_to, text)
    return panels.inspection.frame


def test_jumps_speeds_reverse_and_loop(panels):
    transport = panels.transport
    assert [go(panels, "0:01.5"), go(panels, "13")] == [90, 13]
    keys("Alt+Right")
    assert panels.inspection.frame == 17
    transport.unit.setCurrentText("by clear")
    keys(".")
    assert panels.inspection.frame == 22

    def after_ticks(count):
        for _ in range(count):
            transport.clock.tick.emit()
        transport.stop()
        return panels.inspection.frame

    keys("-", "-", "-", "Space")
    assert after_ticks(20) == 24
    keys(*["="] * 5, "Shift+Space")
    assert after_ticks(2) == 16
    keys("[", *["Right"] * 9, "]", "Ctrl+L", "Space")
    assert after_ticks(3) == 18
    assert not panels.inspection.modified


def test_the_frame_is_explained_and_a_test_is_drawn_on_the_field(panels):
    go(panels, "12")
    assert panels.frame.state.changed == {"Piece", "Box at", "Auto-shift"}
    before = panels.field.grab().toImage()
    panels.frame.list.setCurrentRow(1)
    assert panels.field.pointed[1] == ((10, 19),)
    assert panels.field.grab().toImage() != before
    keys("Right")
    assert panels.field.pointed == ((), ())


def test_each_overlay_changes_the_picture(panels):
    go(panels, "21")
    for key, frame in (("2", "21"), ("4", "21"), ("1", "60")):
        go(panels, frame)
        before = panels.field.grab().toImage()
        keys(key)
        assert panels.field.grab().toImage() != before


def test_lists_and_plots_seek_and_export(panels, saving_to):
    panels.tabs.setCurrentWidget(panels.events)
    panels.events.filter.setCurrentText("Clears")
    table = panels.events.table
    click(table.viewport(), table.visualRect(table.model().index(0, 0)).center())
    assert (table.model().rowCount(), panels.inspection.frame) == (1, 22)
    click(panels.plots.canvas.viewport())
    assert 140 < panels.inspection.frame < 180
    click(panels.timeline, QPoint(panels.timeline.width() - 1, 5))
    assert panels.inspection.frame == 343
    panels.tabs.setCurrentWidget(panels.pieces)
    target = saving_to("pieces.csv")
    panels.pieces.exports["csv"].trigger()
    assert target.read_text(encoding="utf-8-sig").split("\n")[1].startswith("1,I,1,1,22,")


def test_painted_inputs_recompute_the_game_and_save_as_a_new_replay(
    window, panels, path, saving_to
):
    original, grid = path.read_bytes(), panels.grid
    go(panels, "6")
    drag(grid.viewport(), grid.cell_rect(3, 4).center(), grid.cell_rect(5, 4).center())
    assert list(panels.inspection.script.inputs[1:6]) == frames("B RH3 .")
    assert panels.field.game.pieces == 1
    assert grid.remark(3)[0].endswith("hard-drop, lock, level-up")
    saving_to("a.fdreplay")
    keys("Ctrl+S")
    assert "edited inputs go in a new file" in take_message(window)
    target = saving_to("b.fdreplay")
    keys("Ctrl+S")
    assert (fd.verify(fd.load_replay(target)), path.read_bytes()) == (None, original)
    keys("Ctrl+Z")
    assert (list(panels.inspection.script.inputs), panels.field.game.pieces) == (frames(SCRIPT), 0)


def test_frames_are_copied_pasted_inserted_and_deleted(panels):
    go(panels, "2")
    keys("Shift+Down", "Ctrl+C")
    assert "|......B...|\n|.R........|\n" in QApplication.clipboard().text()
    keys("Delete", "Home", "Ctrl+Shift+V", "Insert")
    assert list(panels.inspection.script.inputs[:5]) == frames(". B R . R")
    assert panels.grid.remark(2)[0] == "rotate"
    keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not panels.inspection.inputs_edited


def test_a_marker_is_saved_in_place_and_guarded(
    window, new_window, panels, path, monkeypatch, home
):
    go(panels, "40")
    keys("M")
    box = dialog(window, MarkerDialog)
    QTest.keyClicks(box.name, "<b>Here</b>")
    QTest.keyClick(box.name, Qt.Key.Key_Return)
    back_to(window)
    monkeypatch.setattr("player.ui.messages.ask_about_unsaved", lambda *_: "cancel")
    assert not window.close()
    window.recovery.write()
    draft = next((home / "drafts").glob("*.draft")).read_bytes()
    keys("Ctrl+S")
    assert [(m.frame, m.name) for m in fd.load_replay(path).markers] == [(40, "<b>Here</b>")]
    (home / "drafts" / "crashed.draft").write_bytes(draft)
    again = new_window()
    click(dialog(again, QMessageBox).defaultButton())
    assert (again.inspect.modified, again.inspect.inspection.script.markers[0].frame) == (True, 40)


def test_taking_over_makes_a_tool_assisted_replay(window, panels, home):
    go(panels, "30")
    keys("Ctrl+T")
    run_frames(window.play.page.session, 90 + 2)
    keys("Esc", "I")
    replay = window.inspect.inspection.replay
    assert (replay.origin, list(replay.inputs), fd.verify(replay)) == (
        "tool-assisted",
        [*frames(SCRIPT)[:30], 0, 0],
        None,
    )
    assert not (home / "records.json").exists()


def test_comparing_shows_the_other_game_at_the_first_difference(window, panels, path):
    window.inspect.compare(fd.run(fd.load_replay(path).course, frames(".4 H .99")), "other")
    assert (panels.inspection.frame, panels.comparison.view.isVisible()) == (2, True)
    go(panels, "31")
    panels.comparison.alignment.setCurrentIndex(1)
    assert panels.comparison.view.game.frame == 14


def test_a_replay_that_fails_verification_opens_with_its_span(new_window, path):
    path.write_text(path.read_text().replace(".300", ".200 L1 .99"))
    assert "frames 241 to 343" in new_window(path).inspect.panels.verdict.text()


def test_back_to_the_editor(window, panels):
    go(panels, "100")
    keys("Ctrl+E")
    document = window.documents.current
    assert (window.edit.isVisible(), document.course.id, document.selection) == (True, "x", (1,))
    keys("Ctrl+3", "Ctrl+Shift+E")
    assert (window.documents.current, document.course.levels[2].board) == (document, "...IIII...")


def test_a_long_replay_opens_in_the_background(window, qtbot):
    window.inspect.open(fd.run(course(), [0] * 30_000), None)
    assert window.inspect.jobs.isVisible()
    qtbot.waitUntil(lambda: window.inspect.inspection.last_frame == 30_000)


def test_a_gif_is_saved_from_the_window_and_a_cancelled_one_leaves_nothing(
    window, panels, saving_to, qtbot
):
    cancelled = saving_to("no.gif")
    keys("Ctrl+Shift+P")
    exports = window.inspect.export_jobs
    click(exports.strips[0].cancel_button)
    assert (cancelled.exists(), exports.titles) == (False, [])
    panels.inspection.select(range(13))
    target = saving_to("a.gif")
    keys("Ctrl+Shift+P")
    qtbot.waitUntil(exports.isHidden)
    with Image.open(target) as gif:
        assert (gif.n_frames, gif.info["duration"]) == (11, 20)
    assert (window.toast.message.text(), window.notices.isVisible()) == (f"Saved {target}.", False)
    window.toast.expiry.start(0)
    qtbot.waitUntil(window.toast.isHidden)


def test_fd_render_gives_a_gif_that_ends_on_the_png(qapp, path, tmp_path):
    for arguments in ("a.png --frame 21", "a.gif --to 21 --fps 25"):
        name, *options = arguments.split()
        assert (
            CliRunner().invoke(render, [str(path), "-o", str(tmp_path / name), *options]).exit_code
            == 0
        )
    with Image.open(tmp_path / "a.png") as png, Image.open(tmp_path / "a.gif") as gif:
        gif.seek(gif.n_frames - 1)
        pairs = list(zip(png.convert("L").tobytes(), gif.convert("L").tobytes(), strict=True))
    assert sum(abs(a - b) > 40 for a, b in pairs) < len(pairs) / 2000
    assert (
        CliRunner()
        .invoke(render, [str(path), "-o", str(tmp_path / "a.png"), "--frame", "999"])
        .exit_code
        == 2
    )


def test_watching_changes_no_file(new_window, path, home):
    window = new_window()
    before = {file: file.read_bytes() for file in (path, *home.rglob("*.json"))}
    window.open_path(path)
    keys("End", "1", "2", "Shift+Left", "=", "Space")
    assert {file: file.read_bytes() for file in (path, *home.rglob("*.json"))} == before


def shown(table, column):
    model = table.model()
    index = table.figures.keys.index(column)
    return [model.index(line, index).data() for line in range(model.rowCount())]


def test_a_turn_held_into_the_piece_is_not_red_until_an_edit_lets_it_go(window, panels):
    window.inspect.open(fd.run(course(pieces="T", rules="ready = 5"), frames(". B5 .3")), None)
    panels.tabs.setCurrentWidget(panels.events)
    panels.events.filter.setCurrentText("Presses that did nothing")
    assert (panels.grid.remark(2)[0], panels.events.count.text()) == ("", " None")
    click(panels.grid.viewport(), panels.grid.cell_rect(6, 6).center())
    words = "CW did nothing: there was no piece"
    assert (panels.grid.remark(2)[0], shown(panels.events.table, "events")) == (words, [words])


def test_times_go_by_the_games_clock(window, panels, saving_to):
    replay = fd.run(course('deadline = "5s"', rules="ready = 120"), [0] * 999)
    window.inspect.open(replay, None)
    typed = ("0:01.5", "1s", "0:00:02.00", "90", "90f", "0:05.00")
    assert [go(panels, text) for text in typed] == [210, 180, 240, 90, 90, 420]
    assert panels.transport.position.text() == "Frame 420 of 420  ·  0:05.00"
    go(panels, "419")
    assert Readout("figure", "TIME", "0:04.98") in level_readouts(panels.field.scene())
    panels.tabs.setCurrentWidget(panels.levels)
    assert shown(panels.levels.table, "seconds") == ["5.0"]
    panels.tabs.setCurrentWidget(panels.events)
    assert shown(panels.events.table, "time") == ["0:05.00"]
    target = saving_to("events.csv")
    panels.events.exports["csv"].trigger()
    assert target.read_text(encoding="utf-8-sig").split() == [
        "frame,time,events,game_time",
        "420,0:07.00,game-over,0:05.00",
    ]
    keep_recording(window.preferences.folders.replays / "a.fdreplay", replay)
    keys("Ctrl+2")
    assert window.play.menu.recent.list.topLevelItem(0).text(5) == "0:05.00"


def test_comparing_names_the_seeds(window, panels):
    window.inspect.open(fd.run(course(), frames(". L .9"), seed=1), None)
    window.inspect.compare(fd.run(course(), frames(". R .9"), seed=2), "other")
    assert panels.comparison.verdict.text() == (
        "The seeds differ: 1 and 2. First difference: the seed, on frame 0 in level 1."
    )


def test_a_marker_and_a_save_leave_the_review_the_zoom_and_the_lists(window, panels, path, qtbot):
    inspection, view = panels.inspection, panels.plots.plots["Height"].vb
    window.inspect.compare(fd.run(fd.load_replay(path).course, frames(".4 H .99")), "other")
    panels.tabs.setCurrentWidget(panels.review)
    click(panels.review.run)
    inspection.mark(5, "While it runs")
    qtbot.waitUntil(lambda: not panels.review.jobs.busy, timeout=30_000)
    panels.tabs.setCurrentWidget(panels.pieces)
    tables = (panels.review.table, panels.pieces.table, panels.comparison.table)
    for table in tables:
        table.selectRow(0)
    view.setXRange(20, 60, padding=0)
    inspection.mark(6, "After")
    assert window.inspect.save()
    window.preferences.appearance.changed.emit()
    panels.tabs.setCurrentWidget(panels.frame)
    panels.tabs.setCurrentWidget(panels.pieces)
    assert [table.currentIndex().row() for table in tables] == [0, 0, 0]
    assert (len(panels.review.result.moves), view.viewRange()[0]) == (2, [20, 60])
    inspection.splice("Edit", 2, 1, [0])
    assert (panels.review.result, view.viewRange()[0]) == (None, [20, 60])
    window.inspect.inspection.open(fd.Analysis(fd.Playback(fd.run(course(), [0] * 900))), None)
    assert view.viewRange()[0] == [0, 900]


def test_the_list_of_markers_follows_a_new_one(panels):
    panels.tabs.setCurrentWidget(panels.events)
    panels.events.filter.setCurrentText("Markers")
    panels.inspection.mark(5, "Here")
    assert shown(panels.events.table, "name") == ["Here"]
