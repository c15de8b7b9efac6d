"""A save never replaces what it has not seen."""

import threading

import pytest
from PySide6.QtWidgets import QMessageBox

import fd
from fd.user.replay_merging import merge_markers
from games import course, course_text, frames
from gui import back_to, click, dialog, keys, run_frames, take_message
from schemas.draft import Draft
from schemas.files.json_file import save_json
from schemas.files.replay_file import format_replay
from schemas.replay import Marker


@pytest.fixture
def asked(monkeypatch):
    """The questions that were asked. Each is answered with `asked.answer`."""

    class Questions(list):
        answer = False

    questions = Questions()

    def confirm(_parent, _title, text, _verb):
        questions.append(text)
        return questions.answer

    monkeypatch.setattr("player.ui.messages.confirm", confirm)
    return questions


@pytest.fixture
def replay_path(tmp_path):
    fd.save_replay(fd.run(course(), frames(".50")), tmp_path / "a.fdreplay")
    return tmp_path / "a.fdreplay"


def marked(path):
    return [(marker.frame, marker.name) for marker in fd.load_replay(path).markers]


def inspect_paused_game(window, home):
    keys("Ctrl+2", "Return")
    run_frames(window.play.page.session, 300)
    keys("Esc", "I")
    (path,) = (home / "replays").iterdir()
    return path


def play_on(window, count):
    keys("Ctrl+2", "Esc")
    run_frames(window.play.page.session, 90 + count)
    keys("Esc")


def test_a_marker_on_an_early_view_of_a_game_keeps_the_rest_of_it(window, home):
    path = inspect_paused_game(window, home)
    play_on(window, 200)
    keys("Ctrl+3")
    window.inspect.inspection.mark(250, "Here")
    keys("Ctrl+S")
    saved = fd.load_replay(path)
    assert (saved.frames, marked(path), fd.verify(saved)) == (500, [(250, "Here")], None)
    assert (window.inspect.inspection.last_frame, window.inspect.modified) == (500, False)


def test_a_pause_keeps_a_saved_marker(window, home):
    path = inspect_paused_game(window, home)
    window.inspect.inspection.mark(250, "Here")
    keys("Ctrl+S")
    play_on(window, 200)
    assert (fd.load_replay(path).frames, marked(path)) == (500, [(250, "Here")])


def test_a_game_whose_file_became_another_takes_a_new_one(window, home, replay_path):
    path = inspect_paused_game(window, home)
    path.write_bytes(replay_path.read_bytes())
    play_on(window, 200)
    assert sorted(fd.load_replay(each).frames for each in path.parent.iterdir()) == [50, 500]


def test_two_windows_keep_each_others_markers(new_window, replay_path):
    one, other = new_window(replay_path).inspect, new_window(replay_path).inspect
    one.inspection.mark(10, "One")
    other.inspection.mark(20, "Other")
    assert one.save() and other.save()
    assert marked(replay_path) == [(10, "One"), (20, "Other")]
    one.inspection.mark(10, "")
    assert one.save()
    other.inspection.mark(30, "Last")
    assert other.save()
    assert marked(replay_path) == [(20, "Other"), (30, "Last")]


def test_two_markers_on_one_frame_keep_both_texts():
    ours, theirs = Marker(frame=5, name="A", note="x"), Marker(frame=5, name="B", note="y")
    assert merge_markers([], [ours], [theirs]) == (Marker(frame=5, name="A / B", note="x\n\ny"),)
    assert merge_markers([ours], [], [theirs]) == (theirs,)


@pytest.mark.parametrize("other", ["not a replay", format_replay(fd.run(course(), frames("L60")))])
def test_markers_are_not_saved_over_another_game(new_window, replay_path, other):
    window = new_window(replay_path)
    window.inspect.inspection.mark(10, "Mine")
    replay_path.write_text(other)
    keys("Ctrl+S")
    assert "no longer holds this game" in take_message(window)
    assert (replay_path.read_text(), window.inspect.modified) == (other, True)


def leave_as_killed(window, home):
    """The window's drafts, as if its process had gone."""
    window.recovery.write()
    kept = [path.read_bytes() for path in (home / "drafts").glob("*.draft")]
    window.documents.current.history.setClean()
    window.close()
    for number, data in enumerate(kept):
        (home / "drafts" / f"left-{number}.draft").write_bytes(data)


def restore(window):
    click(dialog(window, QMessageBox).defaultButton())
    back_to(window)


@pytest.mark.parametrize("edited_elsewhere", [True, False])
def test_a_restored_draft_asks_before_it_replaces_a_later_edit(
    editing, new_window, home, asked, edited_elsewhere
):
    first = editing("")
    path = first.documents.current.path
    keys("Ctrl+L")
    leave_as_killed(first, home)
    if edited_elsewhere:
        path.write_text(course_text().replace("Test", "Theirs"))
    window = new_window()
    restore(window)
    window.files.check_disk()
    keys("Ctrl+S")
    on_disk = fd.load_course(path)
    expected = ("Theirs", 1, 1) if edited_elsewhere else ("Test", 2, 0)
    assert (on_disk.title, len(on_disk.levels), len(asked)) == expected
    asked.answer = True
    keys("Ctrl+S")
    assert len(fd.load_course(path).levels) == 2


def test_two_drafts_of_one_file_both_come_back(new_window, home, tmp_path):
    path = tmp_path / "a.toml"
    path.write_text(course_text())
    (home / "drafts").mkdir(parents=True)
    for title in "AB":
        text = course_text().replace("Test", title)
        draft = Draft(holds="course", name="a.toml", path=str(path), text=text)
        save_json(draft, home / "drafts" / f"{title}.draft")
    window = new_window()
    restore(window)
    restore(window)
    assert [document.title for document in window.documents.all] == ["A", "B"]


def test_a_replay_draft_that_was_not_opened_is_kept(new_window, home, monkeypatch):
    (home / "drafts").mkdir(parents=True)
    for name, text in {
        "a": format_replay(fd.run(course(), [0] * 5)),
        "b": format_replay(fd.run(course(), [0] * 6)),
        "c": "{}",
    }.items():
        save_json(Draft(holds="replay", name=name, text=text), home / "drafts" / f"{name}.draft")
    monkeypatch.setattr("player.ui.messages.ask_about_unsaved", lambda *_: "cancel")
    window = new_window()
    for _ in range(3):
        restore(window)
    assert window.inspect.inspection.last_frame == 5
    assert [(home / "drafts" / f"{name}.draft").exists() for name in "abc"] == [False, True, True]
    assert "could not be read back" in window.notices.messages[-1]


def test_declining_a_reload_is_no_leave_to_save_over_it(editing, asked):
    window = editing("")
    path = window.documents.current.path
    keys("Ctrl+L")
    path.write_text(theirs := course_text().replace("Test", "Theirs"))
    window.files.check_disk()
    window.files.check_disk()
    keys("Ctrl+S")
    assert (path.read_text(), len(asked)) == (theirs, 2)


def test_a_file_that_cannot_be_read_is_not_replaced_unasked(editing, asked):
    path = editing("").documents.current.path
    path.write_bytes(large := b"#" * 3_000_000)
    keys("Ctrl+L", "Ctrl+S")
    assert (path.read_bytes() == large, len(asked)) == (True, 1)


def test_an_edited_copy_under_other_course_is_not_replaced_unasked(editing, home, asked):
    window = editing("")
    window.files.add_to_other_course()
    (copy,) = (home / "courses").iterdir()
    copy.write_text(theirs := copy.read_text() + "# Mine\n")
    window.files.add_to_other_course()
    assert (copy.read_text(), len(asked)) == (theirs, 1)


def test_an_edit_made_while_a_replay_loads_is_asked_about(
    new_window, replay_path, qtbot, monkeypatch
):
    inspect = new_window(replay_path).inspect
    inspect.open(fd.run(course(), [0] * 30_000), None)
    inspect.panels.grid.toggle(0, range(5, 6))
    monkeypatch.setattr("player.ui.messages.ask_about_unsaved", lambda *_: "cancel")
    qtbot.waitUntil(lambda: not inspect.jobs.busy)
    assert (inspect.inspection.last_frame, inspect.inspection.script.held(5)) == (50, 1)


def test_exports_outlast_another_replay_and_quitting_asks(
    new_window, replay_path, tmp_path, qtbot, monkeypatch, asked
):
    may_finish = threading.Event()

    def slow_gif(_camera, _first, _last, path, progress):
        while not may_finish.wait(0.01):
            progress(0.5)
        path.touch()

    monkeypatch.setattr("player.inspector.exports.save_gif", slow_gif)
    window = new_window(replay_path)
    for name in "ab":
        monkeypatch.setattr(
            "player.ui.file_dialogs.ask_save_path", lambda *_, name=name: tmp_path / f"{name}.gif"
        )
        keys("Ctrl+Shift+P")
    window.inspect.open(fd.run(course(), [0] * 9), None)
    assert not window.close()
    assert "a.gif is not finished" in asked[0]
    may_finish.set()
    qtbot.waitUntil(window.inspect.export_jobs.isHidden)
    assert sorted(path.name for path in tmp_path.glob("*.gif")) == ["a.gif", "b.gif"]
