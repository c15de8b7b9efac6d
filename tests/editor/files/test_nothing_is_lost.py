import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

import fd
from commands import tool
from editor.document.document import Document
from editor.levels import edits
from games import ROOT, child_environment, course_text
from gui import back_to, click, dialog, field, keys, type_into
from player.ui.split import Split
from schemas.level import Goal

LAYOUTS = [
    (ROOT / "examples/tour.course.toml").read_bytes(),
    b'\xef\xbb\xbfFormat=1\r\nTitle="x"\r\n[[Levels]] # a\r\n  Delays.Lock="1s"\r\n'
    b"[Levels.Goal]\r\nLines=2\r\n"
    b'[[Levels.Gimmicks]]\r\nKind="Rise"\r\n# b\r\n[[levels]]\r\n[Rules.Cascade]\r\nsize=5',
    b'format=1\ntitle="x"\nlevels=[\n {name="a",gimmicks=["big"]}, # a\n {delays={das=3}},\n]\n'
    b'[defaults]\ngimmicks=[{kind="rise"},]\n',
]
VALUES = {
    ("name",): st.text(max_size=6),
    ("gravity",): st.fractions(0, 20, max_denominator=60),
    ("goal",): st.sampled_from([Goal(lines=3), Goal(time=600), Goal(dig=True)]),
    ("delays", "lock"): st.integers(1, 99),
    ("delays", "das"): st.integers(1, 99),
    ("cascade", "size"): st.integers(1, 99),
    ("board",): st.sampled_from(["", "X.........", "XXXXXXXXXX\nT........."]),
}


def test_random_edits_undo_save_and_reopen(qapp, tmp_path):
    path = tmp_path / "a.toml"

    class Editing(RuleBasedStateMachine):
        @initialize(data=st.sampled_from(LAYOUTS))
        def open(self, data):
            path.write_bytes(data)
            self.reopen()

        def levels(self):
            return [level.to_data() for level in self.document.course.levels]

        @rule()
        def reopen(self):
            self.original = path.read_bytes()
            self.document = Document.open(path)
            self.document.refused.connect(pytest.fail)

        @rule(chosen=st.sets(st.integers(0, 5), min_size=1, max_size=3))
        def select(self, chosen):
            self.document.select(chosen)

        @rule(data=st.data(), key=st.sampled_from(list(VALUES)), gesture=st.sampled_from([None, 1]))
        def set_value(self, data, key, gesture):
            value, before = data.draw(st.none() | VALUES[key]), self.levels()
            paths = [("levels", index, *key) for index in self.document.selection]
            self.document.set_values("Set", dict.fromkeys(paths, value), gesture)
            for each in paths:
                assert self.document.source.sets(each) == (value is not None)
                assert value is None or self.document.value_at(each) == value
            for old, new in zip(before, self.levels(), strict=True):
                assert old | {key[0]: 0} == new | {key[0]: 0}

        @rule(
            key=st.sampled_from([("rules", "previews"), ("defaults", "delays", "arr")]),
            value=st.none() | st.integers(1, 6),
        )
        def set_in_head(self, key, value):
            self.document.set_values("Set", {key: value})
            assert value is None or self.document.value_at(key) == value

        @rule(keep=st.booleans(), kind=st.sampled_from(["fade", "mirror"]))
        def change_gimmicks(self, keep, kind):
            where = ("levels", self.document.selection[0], "gimmicks")
            old = [gimmick.kind for gimmick in self.document.value_at(where)]
            kept = list(reversed(range(len(old))))[: 3 * keep]
            self.document.arrange_lists("Arrange", {where: [*kept, {"kind": kind}]})
            assert [g.kind for g in self.document.value_at(where)] == [
                *(old[i] for i in kept),
                kind,
            ]

        @rule(before=st.integers(0, 6))
        def move(self, before):
            chosen = [self.levels()[index] for index in self.document.selection]
            edits.move_levels(self.document, before)
            assert [self.levels()[index] for index in self.document.selection] == chosen

        @rule(edit=st.sampled_from([edits.add_level, edits.duplicate_levels, edits.delete_levels]))
        def restructure(self, edit):
            edit(self.document)

        @rule()
        def undo_and_redo(self):
            text = self.document.source.text
            if self.document.history.canUndo():
                self.document.history.undo()
                self.document.history.redo()
                assert self.document.source.text == text
                self.document.history.undo()

        @rule()
        def save(self):
            self.document.save(self.document.storage.file)
            assert Document.open(path).course.to_data() == self.document.course.to_data()

        @invariant()
        def is_readable(self):
            assert self.document.course is not None

        def teardown(self):
            if hasattr(self, "document"):
                self.document.history.setIndex(0)
                self.document.save(self.document.storage.file)
                assert path.read_bytes() == self.original

    run_state_machine_as_test(Editing, settings=settings(max_examples=60, stateful_step_count=25))


def test_unsaved_work_is_offered_back_after_a_kill(new_window, tmp_path, home):
    path = tmp_path / "a.toml"
    path.write_text(course_text())
    script = (
        "import os, sys; from PySide6.QtCore import QTimer; import editor.app.window as w\n"
        "begin = w.StudioWindow.begin\n"
        "def edit(window, files):\n"
        "    begin(window, files)\n"
        "    window.documents.current.set_values('Set', {('title',): 'An hour'})\n"
        "    drafts = window.preferences.folders.drafts\n"
        "    QTimer(window, timeout=lambda: any(drafts.glob('*.dr*')) and os._exit(9)).start(50)\n"
        "w.StudioWindow.begin = edit\n"
        "from editor.main import main; main([sys.argv[1]])"
    )
    assert (
        subprocess.run(
            [sys.executable, "-c", script, path], env=child_environment(), timeout=60
        ).returncode
        == 9
    )
    window = new_window()
    click(dialog(window, QMessageBox).defaultButton())
    document = window.documents.current
    assert (document.title, document.path, document.modified) == ("An hour", path, True)
    assert not [box for box in new_window().findChildren(QMessageBox) if box.isVisible()]
    document.save(document.storage.file)
    window.close()
    assert not list((home / "drafts").glob("*.draft"))


@pytest.mark.parametrize(
    ("edited", "reload", "title"),
    [(False, None, "Theirs"), (True, True, "Theirs"), (True, False, "Test")],
)
def test_a_change_on_disk_is_noticed(editing, monkeypatch, edited, reload, title):
    window = editing("")
    document = window.documents.current
    if edited:
        keys("Ctrl+L")
    theirs = course_text().replace("Test", "Theirs")
    document.path.write_text(theirs)
    monkeypatch.setattr("player.ui.messages.confirm", lambda *_: False)
    keys("Ctrl+S")
    assert document.path.read_text() == theirs
    monkeypatch.setattr("player.ui.messages.confirm", lambda *_: reload)
    window.files.check_disk()
    assert (document.title, document.modified) == (title, title == "Test")
    if reload:
        keys("Ctrl+Z")
        assert len(document.course.levels) == 2


def test_a_course_with_errors_opens_as_text_and_edits_flow_both_ways(editing, qtbot):
    window = editing('name = "😀\u00a0"\ngravity = 99')
    text, line = window.edit.text, window.documents.current.problems[0].line
    assert (text.isVisible(), text.marks) == (True, {line: "error"})
    click(
        window.edit.problems.viewport(),
        window.edit.problems.visualItemRect(window.edit.problems.item(0)).center(),
    )
    keys("End", "Backspace")
    qtbot.waitUntil(lambda: window.documents.current.course is not None)
    assert (field(window, "gravity").editor.line.text(), text.marks) == ("9G", {})
    type_into(field(window, "gravity"), "0.5")
    assert text.text == window.documents.current.source.text
    assert '"😀\u00a0"\ngravity = "1/2"' in text.text
    text.setFocus()
    QTest.keyClicks(text, "# x")
    keys("Ctrl+Z", "Ctrl+Z")
    assert window.documents.current.course.levels[0].gravity == Fraction(9)


def test_a_shift_jis_file_is_saved_as_utf8_with_a_notice_and_no_doubled_key(new_window, tmp_path):
    path = tmp_path / "a.toml"
    path.write_bytes(
        'format = 1\nTitle = "髙①～"\nID = "x"\n[[levels]]\nTime-Limit = "9s"\n'.encode("cp932")
    )
    window = new_window(path)
    type_into(field(window, "time_limit"), "900")
    keys("Ctrl+S")
    assert (
        path.read_text(encoding="utf-8")
        == 'format = 1\nTitle = "髙①～"\nID = "x"\n[[levels]]\nTime-Limit = 900\n'
    )
    on_opening, on_saving = window.notices.messages
    assert on_opening.startswith("a.toml:2: warning: the text is not Unicode, so Shift JIS was")
    assert on_saving == "a.toml was Shift JIS, and is now saved as UTF-8."


def test_several_courses_keep_their_own_edits_and_a_drop_opens_one(editing, tmp_path):
    window = editing("")
    keys("Ctrl+L")
    assert tool("new", tmp_path / "b", "--from", "retro", "--title", "Mine").exit_code == 0
    assert tool("new", tmp_path / "b").exit_code == 1
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "b.course.toml")])
    window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    assert (window.documents.current.title, window.edit.table.model().rowCount()) == ("Mine", 10)
    assert window.documents.current.course.id != "retro"
    keys("Ctrl+Z", "Ctrl+W")
    assert (window.edit.table.model().rowCount(), window.edit.courses.count()) == (2, 1)
    window.recent.aboutToShow.emit()
    assert [entry.text()[-13:] for entry in window.recent.actions()] == [
        "b.course.toml",
        "a.course.toml",
    ]


def test_add_to_other_course_updates_its_one_copy(editing, home):
    window = editing("")
    window.files.add_to_other_course()
    keys("Ctrl+L")
    window.files.add_to_other_course()
    (copy,) = (home / "courses").iterdir()
    assert len(fd.load_course(copy).levels) == 2


def test_the_layout_is_remembered_and_can_be_reset(new_window):
    window = new_window()
    window.findChild(Split, "edit-left").setSizes([100, 100, 400])
    window.close()
    again = new_window()
    back_to(again)
    split = again.findChild(Split, "edit-left")
    assert split.sizes()[2] > split.sizes()[0]
    again.reset_layout()
    assert split.sizes()[2] < split.sizes()[0]
