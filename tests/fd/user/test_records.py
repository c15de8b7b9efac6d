import pytest

import fd
from fd.user.records import RecordBook
from games import course, frames


def test_the_faster_clear_is_the_best(tmp_path):
    played = course("goal = { pieces = 1 }")
    slow, fast = (
        fd.run(played, frames(script)).model_copy(update={"origin": "played"})
        for script in (".20 H .9", ".5 H .9")
    )
    book = RecordBook(tmp_path / "records.json", pytest.fail)
    assert [book.submit("a", game) for game in (slow, fast, slow)] == ["A new best"] * 2 + [""]
    assert book.best("a", played).result.frames == fast.result.frames < slow.result.frames
