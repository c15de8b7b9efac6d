import random
import sqlite3

import pytest

from fd.library.index import Index
from fd.library.reading import read_entries
from fd.library.scanning import find_files, sort_out
from fd.progress import no_progress
from libraries import five_games, game, save_all


@pytest.fixture
def entries(tmp_path):
    files = find_files([five_games(tmp_path / "games")])
    return {entry.path: entry for entry in read_entries(files, no_progress)}


@pytest.fixture
def index(tmp_path, entries):
    index = Index(tmp_path / "home" / "index.sqlite", "1")
    index.store(entries.values())
    return index


def test_entries_come_back_as_they_were_but_not_to_another_release(index, entries):
    assert index.load() == entries
    assert Index(index.path, "2").load() == {}
    index.remove(list(entries)[1:])
    assert list(index.load()) == list(entries)[:1]


def test_only_new_and_changed_files_are_read_again(tmp_path, index):
    folder = save_all(tmp_path / "games", slow=game(1), new=game(2))
    (folder / "left.fdreplay").unlink()
    current, unread = sort_out(find_files([folder]), index.load())
    assert [file.path for file in unread] == [
        str(folder / f"{n}.fdreplay") for n in ("new", "slow")
    ]
    assert len(current) == 3


def test_a_damaged_index_never_gives_a_wrong_entry_and_works_again(index, entries):
    whole, dice, lost = index.path.read_bytes(), random.Random(0), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for trial in range(150):
        data = bytearray(whole if trial % 10 else whole[: dice.randrange(len(whole))])
        for place in dice.sample(used, 3):
            data[place : place + 1] = [dice.randrange(256)]
        index.path.write_bytes(data)
        loaded = index.load()
        assert loaded.items() <= entries.items()
        lost += loaded != entries
        index.store(entries.values())
        if index.load() != entries:
            index.store(entries.values())
        assert index.load() == entries
    assert lost > 100


def test_an_index_that_cannot_be_made_keeps_nothing(tmp_path, entries):
    (tmp_path / "file").write_text("")
    index = Index(tmp_path / "file" / "index.sqlite", "1")
    index.store(entries.values())
    assert index.load() == {}


def test_an_index_that_another_copy_has_locked_is_left_alone(index, entries, monkeypatch):
    monkeypatch.setattr("fd.library.index._LOCK_WAIT_SECONDS", 0)
    other = sqlite3.connect(index.path)
    other.execute("BEGIN EXCLUSIVE")
    assert index.load() == {}
    other.close()
    assert index.load() == entries
