import csv
import sys
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMenu

import fd
from fd.library.index import Index
from fd.user.folders import Folders
from games import course
from gui import click, click_cell, dialog, keys, run_frames, take_message
from libraries import LEVELS, NIGHT, PARTS, five_games, game, save_all
from player.play.game_page import GameRequest
from player.play.settings_dialog import SettingsDialog


@pytest.fixture
def folder(tmp_path):
    return five_games(tmp_path / "games")


@pytest.fixture
def settle(qtbot):
    def wait(window):
        qtbot.waitUntil(lambda: not window.preferences.library.busy, timeout=60_000)
        QApplication.processEvents()
        return window.library.panels

    return wait


@pytest.fixture
def panels(window, folder, settle):
    drop(window, folder)
    return settle(window)


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    buttons, modifiers = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, buttons, modifiers))


def column(table, key):
    return [table.figures.row(row)[key] for row in range(table.figures.count)]


def files(panels):
    return [name.partition(".")[0] for name in column(panels.table, "file")]


def click_heading(table, key):
    header, section = table.horizontalHeader(), table.figures.keys.index(key)
    point = header.rect().center()
    point.setX(header.sectionViewportPosition(section) + 12)
    click(header.viewport(), point)


def activate(table, row, key):
    click_cell(table, row, table.figures.keys.index(key))
    keys("Return")


def pixel_of(chart, dot):
    return chart.mapFromScene(chart.plot.vb.mapViewToScene(QPointF(*chart.points[dot])))


def inspected(window):
    assert window.front is window.inspect
    return window.inspect.inspection.path.stem, window.inspect.inspection.frame


def test_it_begins_with_advice_and_then_lists_each_game_under_its_players_name(
    window, qtbot, settle
):
    keys("Ctrl+4")
    qtbot.waitUntil(window.library.empty.isVisible)
    window.show_settings()
    settings = dialog(window, SettingsDialog)
    settings.player.setText("  <b>Aoi</b> ")
    settings.accept()
    window.switch_to(window.play)
    window.play.start(GameRequest(NIGHT, "played"))
    run_frames(window.play.page.session, 400)
    window.switch_to(window.library)
    table = settle(window).table
    assert (column(table, "player"), column(table, "result")) == (["<b>Aoi</b>"], ["timed out"])


def test_a_dropped_folder_is_listed_newest_first_and_sorts(window, panels):
    assert (window.front, files(panels)) == (
        window.library,
        ["left", "late", "early", "quick", "slow"],
    )
    click_cell(panels.table, 3, 2)
    click_heading(panels.table, "time")
    assert files(panels) == ["left", "quick", "slow", "early", "late"]
    click_heading(panels.table, "time")
    assert files(panels)[0] == "late"
    keys("Return")
    assert inspected(window)[0] == "quick"


def test_the_version_column_has_the_published_version(window, tmp_path, settle):
    published = game(1, on=NIGHT.model_copy(update={"version": "1.0"}))
    drop(window, save_all(tmp_path / "sent", a=published))
    table = settle(window).table
    assert column(table, "version") == ["1.0"]
    save_all(tmp_path / "sent", b=game(1, on=course(*LEVELS[:2], **PARTS), day=1))
    keys("F5")
    settle(window)
    assert column(table, "version") == ["v2", "1.0 (v1)"]
    exported = [(row["version"], row["published_as"]) for row in table.rows_to_export()]
    assert exported == [(2, ""), (1, "1.0")]


def test_filters_narrow_the_list_and_the_figures(window, folder, panels, settle):
    harder = course(*LEVELS[:2], "goal = { pieces = 3 }", **PARTS)
    save_all(folder, new=game(1, 1, 1, on=harder, day=6), other=game(1, on=course(*LEVELS)))
    keys("F5")
    settle(window)
    assert (panels.course.isVisible(), column(panels.courses, "games")) == (False, [6, 1])
    click_cell(panels.courses, 0, 0)
    assert column(panels.table, "version") == ["v2", *["v1"] * 5]
    assert "2 versions are taken together" in panels.course.remarks.text()
    for name, choice, expected in (
        ("version", "v1, 2026-03-02, 5 games", 5),
        ("kind", "people", 4),
        ("player", "Bram", 2),
        ("result", "timed out", 2),
    ):
        panels.filters.boxes[name].setCurrentText(choice)
        assert (len(files(panels)), panels.course.summary.games) == (expected, expected)
    assert panels.count.text() == "2 of 7 games"
    panels.filters.boxes["result"].setCurrentText("cleared")
    assert (files(panels), panels.inspect.isEnabled()) == ([], False)


def test_every_dot_and_row_leads_to_its_frame(window, folder, panels):
    shown = panels.course
    last = {path.stem: fd.load_replay(path).frames for path in folder.iterdir()}
    for chart, dot, name in (
        (shown.survival, 0, "early"),
        (shown.survival, 1, "late"),
        (shown.trend, 3, "slow"),
    ):
        keys("Ctrl+4")
        click(chart.viewport(), pixel_of(chart, dot))
        assert inspected(window) == (name, last[name])
    keys("Ctrl+4")
    activate(shown.levels, 1, "best")
    assert inspected(window) == ("late", 56)
    keys("Ctrl+4")
    activate(shown.levels, 1, "lost")
    assert inspected(window) == ("early", last["early"])
    keys("Ctrl+4")
    shown.tabs.setCurrentWidget(shown.losses)
    activate(shown.losses, 1, "cause")
    assert inspected(window) == ("late", last["late"])


def test_several_losses_are_offered_in_a_menu(window, folder, settle):
    drop(window, save_all(folder, again=game(1, "lose", day=9, player="A & B")))
    activate(settle(window).course.levels, 1, "lost")
    menu = dialog(window, QMenu)
    assert [each.text().partition(",")[0] for each in menu.actions()] == ["A && B", "Bram"]
    click(menu, menu.actionGeometry(menu.actions()[0]).center())
    assert inspected(window)[0] == "again"


def test_levels_are_counted_in_whole_numbers_and_a_pace_is_not(panels):
    def labels():
        axis = panels.course.trend.plot.getAxis("left")
        levels = axis.tickValues(0.9, 2.3, 200)
        return [text for step, ticks in levels for text in axis.tickStrings(ticks, 1, step)]

    assert labels() == ["1", "2"]
    panels.course.measure.setCurrentIndex(3)
    assert "1.5" in labels()


def test_each_measure_plots_the_games_that_have_it(panels):
    counts = []
    for index in range(panels.course.measure.count()):
        panels.course.measure.setCurrentIndex(index)
        counts.append(len(panels.course.trend.dots))
    assert counts == [5, 5, 2, 5, 0]


def test_stars_and_sources_outlive_the_index(window, new_window, home, panels, settle):
    click_cell(panels.table, 1, 0)
    click_cell(panels.table, 4, 2)
    keys("Ctrl+D")
    window.close()
    (home / "library-index.sqlite").write_bytes(b"not a database" * 99)
    again = new_window()
    keys("Ctrl+4")
    panels = settle(again)
    assert len(files(panels)) == 5
    panels.filters.starred.trigger()
    assert files(panels) == ["late", "slow"]


def test_a_second_start_reads_no_file_again(window, new_window, panels, settle, monkeypatch):
    window.close()
    monkeypatch.setattr("fd.library.reading.load_replay", pytest.fail)
    again = new_window()
    keys("Ctrl+4")
    assert len(files(settle(again))) == 5


def test_a_bad_replay_and_a_missing_folder_are_listed_with_their_faults(window, folder, settle):
    (folder / "cut.fdreplay").write_text('{"inputs": [')
    usb = save_all(folder.parent / "usb")
    drop(window, folder, usb)
    settle(window)
    usb.rmdir()
    keys("F5")
    panels = settle(window)
    assert panels.course.summary.games == 5
    click(panels.faults)
    assert column(panels.table, "file") == [
        "cut.fdreplay:1: the file is cut short",
        "usb: there is no such file or folder",
    ]
    window.library.forget_menu.aboutToShow.emit()
    window.library.forget_menu.actions()[0].trigger()
    assert len(files(settle(window))) == 1
    assert len(list(folder.iterdir())) == 6


def test_more_than_a_hundred_are_listed_and_several_dropped_replays_go_there(
    window, tmp_path, settle
):
    one = game(1, 1, 1)
    many = save_all(tmp_path / "many", **{f"g{number}": one for number in range(130)})
    drop(window, *many.iterdir())
    assert (window.front, len(files(settle(window)))) == (window.library, 130)


def test_several_replays_named_at_the_start_go_there_too(new_window, tmp_path, settle):
    window = new_window(*save_all(tmp_path / "two", a=game(1), b=game(1, 1)).iterdir())
    assert (window.front, sorted(files(settle(window)))) == (window.library, ["a", "b"])


def test_export_copies_the_files_and_replaces_none(
    window, folder, tmp_path, panels, qtbot, monkeypatch
):
    out = save_all(tmp_path / "out", late=game(1))
    before = (out / "late.fdreplay").read_bytes()
    monkeypatch.setattr("player.ui.file_dialogs.ask_folder", lambda *_: out)
    click_cell(panels.table, 0, 2)
    click_cell(panels.table, 1, 2, Qt.KeyboardModifier.ShiftModifier)
    keys("Ctrl+E")
    qtbot.waitUntil(lambda: not window.library.jobs.titles)
    assert (out / "late.fdreplay").read_bytes() == before
    assert (out / "late-2.fdreplay").read_bytes() == (folder / "late.fdreplay").read_bytes()
    assert (out / "left.fdreplay").exists()
    monkeypatch.setattr("player.ui.file_dialogs.ask_save_path", lambda _, __, offered, ___: offered)
    panels.commands.export_list.trigger()
    with open(folder / "games.csv", encoding="utf-8-sig") as file:
        assert [row["player"] for row in csv.DictReader(file)] == ["", "Bram", "Bram", "Aoi", "Aoi"]


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a test have a bin of its own")
def test_delete_moves_to_the_bin_or_else_keeps_the_file(
    window, folder, tmp_path, panels, settle, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(save_all(tmp_path / "data")))
    monkeypatch.setattr("player.ui.messages.confirm", lambda *_: True)
    click_cell(panels.table, 0, 2)
    keys("Delete")
    assert files(settle(window)) == ["late", "early", "quick", "slow"]
    assert [path.name for path in tmp_path.glob("data/Trash/files/*")] == ["left.fdreplay"]
    refusing = SimpleNamespace(moveToTrash=lambda: False, errorString=lambda: "no bin")
    monkeypatch.setattr("player.ui.system_bin.QFile", lambda _: refusing)
    keys("Delete")
    assert "stay where they are" in take_message(window)
    assert len(files(settle(window))) == len(list(folder.iterdir())) == 4


def test_absurd_dates_and_names_break_nothing(window, tmp_path, home, settle):
    home.mkdir(exist_ok=True)
    (home / "library.json").write_text('{"sources": ["a\\u0000b"]}')
    dates = {
        str(year): game(1, "lose").updated(date=datetime(year, 1, 1, tzinfo=UTC))
        for year in (1, 2026, 9999)
    }
    drop(window, save_all(tmp_path / "odd", **dates))
    panels = settle(window)
    window.grab()
    assert (panels.course.summary.games, panels.faults.text()) == (3, "1 with a fault")


def test_a_deleted_game_leaves_the_index_too(window, folder, home, panels, settle):
    (folder / "left.fdreplay").unlink()
    window.preferences.library.note_deleted([str(folder / "left.fdreplay")])
    settle(window)
    assert len(Index(Folders(home).library_index, fd.__version__).load()) == 4
