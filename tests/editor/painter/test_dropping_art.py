"""Bringing pictures and music into a course, and keeping them with it."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import fd
from artwork import layer, lower_half, plain, tone
from gui import click, field, keys
from player.devices.sound import speaker

NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def drop(window, path, down=0.25):
    """Drag a file onto the field, a share of the way down, and return the zones that showed."""
    canvas, data = window.edit.painter.canvas, QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    point, zones = QPointF(50, canvas.height() * down), window.edit.painter.drop_zones
    QApplication.sendEvent(canvas, QDragEnterEvent(point, Qt.DropAction.CopyAction, data, *NO_KEYS))
    shown = list(zones.zones) if zones.isVisible() else []
    QApplication.sendEvent(canvas, QDropEvent(point, Qt.DropAction.CopyAction, data, *NO_KEYS))
    assert not zones.isVisible()
    return shown


def level(window, index=0):
    return window.documents.current.course.levels[index]


def colour_at(window, x, y):
    canvas = window.edit.painter.canvas
    return canvas.grab().toImage().pixelColor(canvas.scene_layout().cell_rect(x, y).center()).name()


@pytest.fixture
def elsewhere(tmp_path_factory):
    return tmp_path_factory.mktemp("pictures")


def test_a_dropped_file_becomes_the_background_a_layer_or_the_music(editing, elsewhere, tmp_path):
    window = editing("", "", "")
    window.documents.current.select([0, 1])
    assert drop(window, plain(elsewhere / "My sky.JPG")) == ["Background", "Layer over the field"]
    drop(window, lower_half(elsewhere / "fog.png"), 0.75)
    assert drop(window, tone(elsewhere / "song.wav")) == ["Music"]
    for each in (level(window, 0), level(window, 1)):
        named = each.background, each.gimmicks[0].file, each.music
        assert named == ("art/My sky.jpg", "art/fog.png", "art/song.wav")
    assert (level(window, 2).background, window.documents.current.course.format) == ("none", 2)
    assert field(window, "music").isVisible()
    assert (colour_at(window, 0, 0)[:3], colour_at(window, 0, 15)) == ("#b5", "#0b0d14")
    keys("Ctrl+S")
    assert fd.check_course(tmp_path / "a.course.toml") == []
    keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (level(window).background, level(window).gimmicks) == ("none", ())


def test_a_file_that_is_no_picture_is_refused_and_not_copied(editing, elsewhere, tmp_path):
    window = editing("")
    (elsewhere / "a.png").write_text("<html>")
    drop(window, elsewhere / "a.png")
    assert "a.png: it is not a PNG" in window.notices.messages[0]
    assert (window.documents.current.modified, (tmp_path / "art").exists()) == (False, False)


@pytest.mark.parametrize("is_readable", [True, False])
def test_an_unsaved_course_takes_its_files_along_when_it_is_saved(
    window, elsewhere, tmp_path, monkeypatch, is_readable
):
    picture = plain(elsewhere / "a.png")
    drop(window, picture)
    document, data = window.documents.current, picture.read_bytes()
    picture.unlink()
    if not is_readable:
        document.set_text("Type", document.source.text + "gravity = [")
    monkeypatch.setattr("player.ui.file_dialogs.ask_save_path", lambda *_: tmp_path / "b.toml")
    keys("Ctrl+S")
    assert (tmp_path / "art/a.png").read_bytes() == data


def test_an_interrupted_unsaved_course_comes_back_with_its_picture(new_window, elsewhere):
    from editor.files.unsaved_work import UnsavedWork

    first = new_window()
    drop(first, plain(elsewhere / "a.png"), 0.75)
    (draft,) = UnsavedWork(first.files, first.inspect).drafts().values()
    second = new_window()
    UnsavedWork(second.files, second.inspect).restore(draft)
    assert second.documents.current.playable().levels[0].gimmicks[-1].cover == "40x80 " + "9" * 400


def test_a_file_that_changes_on_disk_is_followed(editing, tmp_path, qtbot):
    window = editing(f"gimmicks = [{layer('a.png', density=100)}]")
    document = window.documents.current
    qtbot.waitUntil(lambda: any("no such file" in each.cause for each in document.problems))
    plain(tmp_path / "a.png", "lime")
    window.files.check_disk()
    qtbot.waitUntil(lambda: not window.edit.art_check.busy)
    assert (document.problems, colour_at(window, 0, 5)) == ([], "#00ff00")
    assert window.edit.ratings.course.levels[0].gimmicks[0].cover.endswith("9" * 400)


def test_music_is_chosen_from_a_list_and_can_be_heard(editing, qtbot):
    window = editing("")
    music = field(window, "music")
    assert not music.isVisible()
    click(window.edit.properties.form("Level").scenery.header)
    music.editor.box.activated.emit(music.editor.box.findText("chase"))
    assert level(window).music == "chase"
    music.editor.listen.trigger()
    qtbot.waitUntil(lambda: speaker().music is not None)
    window.switch_to(window.library)
    assert speaker().music is None


def test_a_retitled_course_replaces_its_copy_in_play_with_its_files(editing, elsewhere, home):
    window = editing("")
    drop(window, plain(elsewhere / "a.png"))
    window.files.add_to_other_course()
    window.documents.current.set_values("Retitle", {("title",): "Second"})
    window.files.add_to_other_course()
    (copy,) = (home / "courses").glob("*.toml")
    assert (fd.load_course(copy).title, fd.check_course(copy)) == ("Second", [])
