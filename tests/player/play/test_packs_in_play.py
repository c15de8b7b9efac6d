"""From the author's Publish to the friend's Play, and the replays' way back."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QInputDialog

import fd
from artwork import course_file, plain, tone
from commands import tool
from editor.files.publish_dialog import PublishDialog
from games import frames
from gui import back_to, click, dialog, keys, run_frames, take_message
from packing import PUZZLE, members, pack, rezip
from player.devices.sound import speaker
from player.ui import file_dialogs, messages

SHIFTED = PUZZLE.replace("XXXX..XXXX", "XXX..XXXXX")


@pytest.fixture
def install(window, qtbot):
    def drop(path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *buttons))
        qtbot.waitUntil(lambda: not window.play.shelf.busy)
        return window.play.menu

    return drop


def own_rows(menu):
    return [[item.text(0), item.text(1)] for name, item in menu.items.items() if ".fdpack" in name]


def clear_the_puzzle(window):
    click(window.play.menu.play)
    window.play.page.session.go_on()
    run_frames(window.play.page.session, 1)
    keys("Space")
    run_frames(window.play.page.session, 30)
    assert window.play.page.session.recorder.game.status == "cleared"


def test_publishing_lists_what_is_unproved_and_saves_the_version(
    new_window, tmp_path, qtbot, monkeypatch
):
    window = new_window(course_file(tmp_path, PUZZLE, PUZZLE.replace("lines = 2", "lines = 3")))
    window.preferences.workers.shut_down()
    keys("F5")
    window.edit.playtest.session.go_on()
    run_frames(window.edit.playtest.session, 1)
    keys("Space")
    run_frames(window.edit.playtest.session, 30)
    next(each for each in window.edit.file_actions if "Publish" in each.text()).trigger()
    publishing = dialog(window, PublishDialog)
    qtbot.waitUntil(publishing.save.isEnabled, timeout=20_000)
    rows = [publishing.levels.topLevelItem(n).text(2) for n in range(2)]
    assert rows == ["the author", "impossible: the solver has proved that it cannot be cleared"]
    assert publishing.verdict.text().startswith("Level 2 cannot be cleared")
    assert (publishing.verdict.property("role"), publishing.save.text()) == (
        "error",
        "Save Anyway…",
    )
    monkeypatch.setattr(file_dialogs, "ask_save_path", lambda _, __, suggestion, ___: suggestion)
    publishing.version.setText("1.2")
    click(publishing.save)
    qtbot.waitUntil(lambda: bool(window.notices.messages))
    published = fd.load_course(tmp_path / "test-1-2.fdpack")
    assert (published.version, published) == ("1.2", window.documents.current.playable())


def test_a_dropped_pack_is_played_with_its_art_and_never_edited(window, install, tmp_path, qtbot):
    plain(tmp_path / "a.png", "lime")
    tone(tmp_path / "a.wav")
    path = pack(tmp_path, f'background = "a.png"\nmusic = "a.wav"\n{PUZZLE}')
    documents = list(window.documents.all)
    menu = install(path)
    for file in tmp_path.glob("a.*"):
        file.unlink()
    assert (window.front, window.documents.all, menu.edit.isVisible()) == (
        window.play,
        documents,
        False,
    )
    assert list(menu.items).index(menu.chosen.name) + 1 == list(menu.items).index("classic")
    assert (menu.card.title.text(), menu.card.banner.author.text()) == (
        "Night",
        "by Ann  ·  version 1",
    )
    assert menu.card.proofs.text() == "Every level proved clearable: 1 by the solver"
    assert (menu.card.difficulty.text(), menu.ratings.is_at_work) == (
        "Difficulty by level: 1 puzzle",
        False,
    )
    click(menu.play)
    qtbot.waitUntil(lambda: speaker().music is not None)
    assert len(speaker().music) == 22_050
    assert window.play.page.view.grab().toImage().pixelColor(1, 1).name() == "#00ff00"
    window.play.page.session.go_on()
    run_frames(window.play.page.session, 9)
    keys("Esc", "I")
    assert window.inspect.panels.field.grab().toImage().pixelColor(0, 0).name() == "#00ff00"


def test_a_newer_version_replaces_the_older_and_its_best_stays_marked(window, install, tmp_path):
    install(pack(tmp_path, PUZZLE, version="1.9"))
    clear_the_puzzle(window)
    menu = install(pack(tmp_path, SHIFTED, PUZZLE, version="1.10", title="Night II"))
    assert [title for title, _ in own_rows(menu)] == ["Night II"]
    assert menu.card.standing.text() == "No best on this version yet  ·  1 of 2 solved"
    assert menu.card.earlier.text().startswith("On an earlier version (1.9), ")
    assert "cleared in" in menu.card.earlier.text()


@pytest.mark.parametrize("other", [{"version": "1"}, {"version": "3", "author": "Mallory"}])
@pytest.mark.parametrize("agrees", [True, False])
def test_an_older_pack_or_another_authors_asks_first(install, tmp_path, monkeypatch, other, agrees):
    install(pack(tmp_path, version="2"))
    monkeypatch.setattr(messages, "confirm", lambda *_: agrees)
    menu = install(pack(tmp_path, title="Other", **other))
    assert own_rows(menu) == [["Other" if agrees else "Night", ""]]


def test_a_bad_pack_changes_nothing_and_a_false_proof_is_told(window, install, tmp_path):
    files = members(path := pack(tmp_path))
    menu = install(rezip(path, files | {"../a": b""}))
    assert ('".."' in take_message(window), own_rows(menu)) == (True, [])
    install(rezip(path, files | {"proofs/level-1.fdreplay": b"{}"}))
    assert "level 1 counts as unproved" in window.notices.messages[0]
    assert menu.card.proofs.text() == "No level is proved clearable"


def test_a_removed_course_keeps_its_best_for_its_return(window, install, tmp_path, monkeypatch):
    menu = install(path := pack(tmp_path))
    clear_the_puzzle(window)
    keys("Esc")
    before = own_rows(menu)
    monkeypatch.setattr(messages, "confirm", lambda *_: True)
    monkeypatch.setattr("player.play.shelf.move_to_bin", lambda _: "there is no bin")
    click(menu.remove)
    assert (own_rows(menu), menu.remove.isVisible(), path.exists()) == ([], False, True)
    assert own_rows(install(path)) == before != [["Night", ""]]


def test_one_click_gathers_replays_for_the_authors_library(
    window, install, new_window, tmp_path, home, qtbot, monkeypatch
):
    menu, shown = install(pack(tmp_path)), []
    click(menu.send)
    qtbot.waitUntil(lambda: "play this course first" in window.toast.message.text())
    assert QApplication.activeModalWidget() is None
    for _ in range(2):
        clear_the_puzzle(window)
        keys("Esc")
    fd.save_replay(
        fd.run(fd.load_course("classic"), frames("H .200")).updated(origin="played"),
        home / "replays/x.fdreplay",
    )
    window.preferences.store.update(player="Bo")
    monkeypatch.setattr(file_dialogs, "show_in_folder", shown.append)
    click(menu.send)
    qtbot.waitUntil(lambda: bool(shown))
    (course,) = json.loads(tool("summary", shown[0], "--json").stdout)["courses"]
    assert (course["title"], course["games"], course["players"]) == ("Night", 2, ["Bo"])

    for path in home.glob("replays/*"):
        path.unlink()
    rezip(shown[0], members(shown[0]) | {"bad.fdreplay": b"oops"})
    library = window.preferences.library
    for _ in range(2):
        window.open_path(shown[0])
        qtbot.waitUntil(lambda: not window.library.jobs.titles and not library.busy)
        assert "bad.fdreplay:1: this is not a replay" in take_message(window)
        assert [entry.player for entry in library.entries.values()] == ["Bo", "Bo"]
    assert (window.front, window.toast.message.text()) == (
        window.library,
        "Added 0 replays. 2 were here already.",
    )


def test_send_asks_for_a_name_and_a_game_that_came_without_one_gains_it(
    window, install, tmp_path, home, qtbot, monkeypatch
):
    menu, shown, library = install(pack(tmp_path)), [], window.preferences.library
    monkeypatch.setattr(file_dialogs, "show_in_folder", shown.append)
    clear_the_puzzle(window)
    keys("Esc")
    for name in (None, "", " Bob "):
        click(menu.send)
        qtbot.waitUntil(lambda: not window.play.shelf.busy)
        asking = dialog(window, QInputDialog)
        assert len(list(home.glob("outbox/*"))) == (1 if name else 0)
        asking.setTextValue(name or "")
        asking.done(name is not None)
        back_to(window)
        qtbot.waitUntil(lambda: not window.play.shelf.busy)
    assert window.preferences.settings.player == "Bob"

    for path in home.glob("replays/*"):
        path.unlink()
    nameless, named = shown
    for bundle, player in ((nameless, ""), (nameless, ""), (named, "Bob")):
        window.open_path(bundle)
        qtbot.waitUntil(lambda: not window.library.jobs.titles and not library.busy)
        assert [entry.player for entry in library.entries.values()] == [player]
    assert window.toast.message.text().endswith("1 gained a player's name.")
    for bundles in (shown, shown[::-1]):
        (course,) = json.loads(tool("summary", *bundles, "--json").stdout)["courses"]
        assert (course["games"], course["players"]) == (1, ["Bob"])


def test_play_opens_on_a_pack_a_file_or_a_built_in_course(window, tmp_path, qtbot):
    session = window.play.page.session
    for name, title in (
        (pack(tmp_path), "Night"),
        (course_file(tmp_path, ""), "Test"),
        ("classic", "Classic"),
    ):
        window.begin_playing(str(name))
        qtbot.waitUntil(lambda: not window.play.shelf.busy)
        assert (window.play.subject, session.state, session.recorder.game.frame) == (
            title,
            "waiting",
            0,
        )
    window.begin_playing("grade-1-dan")
    assert (session.state, "to unlock" in window.play.menu.card.standing.text()) == ("idle", True)
    window.begin_playing("clasic")
    assert 'did you mean "classic"' in take_message(window)
