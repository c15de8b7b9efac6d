import pytest

import fd
from fd.user.records import RecordBook
from games import course, frames
from schemas.settings import Settings


def test_the_faster_clear_is_the_best(tmp_path):
    played = course("goal = { pieces = 1 }")
    slow, fast = (
        fd.run(played, frames(script)).model_copy(update={"origin": "played"})
        for script in (".20 H .9", ".5 H .9")
    )
    book = RecordBook(tmp_path / "records.json", pytest.fail)
    assert [book.submit("a", game) for game in (slow, fast, slow)] == ["A new best"] * 2 + [""]
    assert book.best("a", played).result.frames == fast.result.frames < slow.result.frames


def test_a_player_who_had_the_sound_off_gets_no_music_either():
    volumes = [Settings.model_validate({"format": 1, "volume": n}).music_volume for n in (0, 70)]
    assert volumes == [0, 50]
