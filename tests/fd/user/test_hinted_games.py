"""A hinted game stays so on every way to the disk, and sets no record."""

import json

import pytest

import fd
from fd.courses.library import GRADES
from fd.user.folders import Folders
from fd.user.game_keeper import GameKeeper, recover_games
from fd.user.records import RecordBook
from games import course, frames
from schemas.files.replay_header import load_header


@pytest.fixture
def keeper(home):
    recorder = fd.Recorder(course("hints = true\ngoal = { pieces = 2 }"), origin="played")
    recorder.play(frames(". H ."))
    return GameKeeper(Folders(home), recorder, "mine", pytest.fail)


def test_a_hint_between_two_saves_of_one_frame_reaches_the_file(keeper):
    path = keeper.save().path
    assert "hinted" not in json.loads(path.read_text())
    keeper.note_hint()
    assert not keeper.is_saved
    assert keeper.save().path == path
    assert fd.load_replay(path).hinted
    assert load_header(path).hinted
    assert fd.Playback(fd.load_replay(path)).mismatch is None


def test_a_kill_just_after_a_hint_does_not_lose_it(keeper, home):
    keeper.save()
    keeper.note_hint()
    keeper._journal.release()
    ((name, recording),) = recover_games(Folders(home), pytest.fail)
    assert (name, recording.replay.hinted) == ("mine", True)


def test_a_take_over_of_a_hinted_game_is_hinted(keeper):
    keeper.note_hint()
    assert fd.Playback(keeper.save().replay).recorder(1).replay().hinted


def test_a_hinted_clear_sets_no_record_and_unlocks_no_grade(keeper, tmp_path):
    keeper.recorder.play(frames(".9 H .9"))
    book, fair = RecordBook(tmp_path / "records.json", pytest.fail), keeper.recorder.replay()
    keeper.note_hint()
    assert book.submit(GRADES[0], keeper.recorder.replay()) == ""
    assert (book.best(GRADES[0], fair.course), book.locked_by(GRADES[1])) == (None, GRADES[0])
    assert book.submit(GRADES[0], fair) == "The next grade is unlocked"
