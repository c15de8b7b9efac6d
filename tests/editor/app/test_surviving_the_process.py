"""The running game and the newest edit outlive a signal, a logout and a kill."""

import os
import signal
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

import fd
from fd.user.drafts import abandoned_drafts
from fd.user.folders import Folders
from fd.user.game_keeper import GameKeeper, recover_games
from games import board, child_environment, course, course_text, frames
from gui import field, keys, run_frames, type_into

# Plays 200 frames, types half a name, and waits to be stopped.
PLAYING = """
import sys
import editor.app.window
from editor.main import main
from PySide6.QtTest import QTest

def begin_and_play(window, files, begin=editor.app.window.StudioWindow.begin):
    begin(window, files)
    window.switch_to(window.play)
    window.play.menu.play.click()
    session = window.play.page.session
    for _ in range(200):
        session.tick()
    session.clock.stop()
    QTest.keyClicks(window.edit.properties.form("Level").parts["name"].editor.line, "Half")
    print("playing", flush=True)

editor.app.window.StudioWindow.begin = begin_and_play
main([sys.argv[1]])
"""


def stop_while_playing(tmp_path, number):
    (tmp_path / "a.toml").write_text(course_text())
    command = [sys.executable, "-c", PLAYING, tmp_path / "a.toml"]
    with subprocess.Popen(command, env=child_environment(), stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().strip() == b"playing"
            process.send_signal(number)
            return process.wait(30)
        finally:
            process.kill()


def recordings(home):
    return [fd.load_replay(path) for path in (home / "replays").glob("*.fdreplay")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_game_and_what_is_being_typed(tmp_path, home, name):
    assert stop_while_playing(tmp_path, signal.Signals[name]) == -signal.Signals[name]
    ((file, draft),) = abandoned_drafts(home / "drafts")
    file.release()
    assert 'name = "Half"' in draft.text
    assert [replay.frames for replay in recordings(home)] == [200]
    assert not list((home / "drafts").glob("*.journal"))


def test_a_kill_loses_less_than_a_second_of_play(tmp_path, home, new_window):
    stop_while_playing(tmp_path, getattr(signal, "SIGKILL", signal.SIGTERM))
    window = new_window()
    (replay,) = recordings(home)
    assert (replay.frames, replay.origin, fd.verify(replay)) == (180, "played", None)
    assert "Speed Road was interrupted" in window.notices.messages[0]
    assert not list((home / "drafts").glob("*.journal"))


def test_a_logout_keeps_the_game_and_the_edit_and_asks_nothing(editing, home, qapp):
    window = editing("")
    type_into(field(window, "name"), "Newest")
    keys("F5")
    run_frames(window.edit.playtest.session, 30)
    qapp.commitDataRequest.emit(None)
    assert [replay.frames for replay in recordings(home)] == [30]
    assert "Newest" in next((home / "drafts").glob("*.draft")).read_text()
    assert not [box for box in window.findChildren(QMessageBox) if box.isVisible()]


def test_a_journal_keeps_course_changes_and_markers_and_may_be_cut_short(home):
    recorder = fd.Recorder(course(), origin="playtest")
    keeper = GameKeeper(Folders(home), recorder, "", pytest.fail)
    for buttons in frames("H .2 L70"):
        if recorder.game.frame == 3:
            recorder.change_course(course("gravity = 1"))
            path = keeper.save().path
            marker = {"markers": [{"frame": 2, "name": "Kept"}]}
            fd.save_replay(fd.Replay.model_validate(recorder.replay().to_data() | marker), path)
        recorder.step(buttons)
        keeper.follow()
    (journal,) = (home / "drafts").glob("*.journal")
    assert list(recover_games(Folders(home), pytest.fail)) == []
    (home / "drafts/killed.journal").write_bytes(journal.read_bytes() + b'{"inputs": ["R')
    keeper.close()
    ((_, recovered),) = recover_games(Folders(home), pytest.fail)
    replay = fd.load_replay(path)
    assert (recovered.path, list(replay.inputs)) == (path, frames("H .2 L60"))
    assert ([change.frame for change in replay.changes], fd.verify(replay)) == ([4], None)
    assert replay.markers[0].name == "Kept"


def test_a_damaged_journal_is_reported_and_kept(home):
    (home / "drafts").mkdir(parents=True)
    (home / "drafts/a.journal").write_text("[]\n")
    reports = []
    assert list(recover_games(Folders(home), reports.append)) == []
    assert "a.journal" in reports[0]
    assert (home / "drafts/a.journal").exists()


def test_playing_writes_no_replay_until_it_pauses(window, home):
    keys("F5")
    run_frames(window.edit.playtest.session, 400)
    assert recordings(home) == []


def test_looping_a_level_that_ends_at_once_records_it_once(editing, home):
    window = editing(board(*["XXXXXXXXX."] * 21))
    window.edit.playtest.loop.trigger()
    keys("F5")
    run_frames(window.edit.playtest.session, 30)
    assert (len(recordings(home)), window.edit.playtest.session.state) == (1, "over")
    assert "the loop waits" in window.toast.message.text()


def test_what_a_killed_save_left_is_cleared_away(editing, home, tmp_path):
    (home / "replays").mkdir(parents=True)
    stale = [folder / ".0123456789ab.saving" for folder in (home / "replays", tmp_path)]
    under_way, not_ours = tmp_path / ".ba9876543210.saving", tmp_path / ".money.saving"
    for path in (*stale, under_way, not_ours):
        path.touch()
        os.utime(path, None if path == under_way else (0, 0))
    editing("")
    keys("Ctrl+L", "Ctrl+S")
    assert [path.exists() for path in (*stale, under_way, not_ours)] == [False, False, True, True]
