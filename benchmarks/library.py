"""Indexing a thousand ten-minute games, and opening and filtering ten thousand."""

import shutil
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

import fd
from benchmarks.timing import seconds
from benchmarks.window import settle, studio
from editor.app.window import StudioWindow
from fd.library.index import Index
from fd.library.scanning import find_files
from fd.user.folders import Folders
from schemas.files.json_file import save_json
from schemas.library import Library
from schemas.profile import profile_at
from schemas.settings import Settings

_TEN_MINUTES = 36_000
_GAMES, _INDEXED, _LISTED = 20, 1_000, 10_000
_PLAYERS = ("A", "B", "C", "D")
_OPENINGS = 5


def _write_games(folder: Path) -> None:
    """Write games of Speed Road that each last ten minutes, or are lost in the minute after."""
    course, games, seed = fd.load_course("speed-road"), list[fd.Replay](), 0
    while len(games) < _GAMES:
        game = fd.bot_game(course, profile=profile_at(38), seed=(seed := seed + 1))
        if game.frames > _TEN_MINUTES + 3600:
            game = fd.run(course, game.inputs[:_TEN_MINUTES], seed=seed)
        games += [game] if game.frames >= _TEN_MINUTES else []
    for number in range(_INDEXED):
        date = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(hours=8 * number)
        player = _PLAYERS[number // _GAMES % len(_PLAYERS)]
        game = games[number % _GAMES].updated(date=date, player=player, origin="played")
        fd.save_replay(game, folder / f"{number}.fdreplay")


def _wait(window: StudioWindow) -> None:
    while window.preferences.library.busy:
        settle()
        time.sleep(0.002)


def _open(window: StudioWindow, count: int) -> None:
    window.switch_to(window.library)
    if len(window.preferences.library.entries) < count:
        _wait(window)
    settle()
    if len(window.library.panels.table.entries) != count:
        raise SystemExit("the library does not list every game")


def _filter(window: StudioWindow) -> None:
    panels = window.library.panels
    course = next(iter(panels.filters.courses))
    choices = [("course", course), ("kind", "people"), ("result", "topped out"), ("result", None)]
    choices += [("player", name) for name in (*_PLAYERS, None)]
    costs = [seconds(panels.filters.choose, *choice) + seconds(settle) for choice in choices]
    print(f"  a filter, with its charts: median {median(costs):.2f} s, most {max(costs):.2f} s")
    header = panels.table.horizontalHeader()
    sort, order = header.setSortIndicator, header.sortIndicatorOrder()
    costs = [seconds(sort, column, order) + seconds(settle) for column in range(header.count())]
    print(f"  a sort: median {median(costs):.2f} s, most {max(costs):.2f} s")


def run() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder, profile = Path(temporary, "games"), Folders(Path(temporary, "profile"))
        index = Index(profile.library_index, fd.__version__)
        folder.mkdir()
        _write_games(folder)
        with studio() as window:
            began = time.perf_counter()
            window.open_path(folder)
            _open(window, _INDEXED)
            print(f"{_INDEXED:,} replays indexed and shown in {time.perf_counter() - began:.1f} s")
            entries = {Path(path).name: e for path, e in window.preferences.library.entries.items()}
        # The copies need not be played again to know their entries.
        for copy in range(1, _LISTED // _INDEXED):
            shutil.copytree(folder, folder / str(copy), ignore=shutil.ignore_patterns("?"))
        index.store(
            entries[Path(file.path).name]._replace(path=file.path, stamp=file.stamp)
            for file in find_files([folder])
        )
        save_json(Library(sources=(str(folder),)), profile.library)
        # Rating the example course would take both cores for the first seconds.
        save_json(Settings(rate_in_background=False), profile.settings)
        _open_again(profile, index)


def _open_again(profile: Folders, index: Index) -> None:
    print(f"{_LISTED:,} replays: reading the index takes {seconds(index.load):.2f} s")
    firsts, checks, laters = [], [], []
    for number in range(1, _OPENINGS + 1):
        with studio(files=profile.home) as window:
            _wait(window)
            firsts.append(seconds(_open, window, _LISTED))
            checks.append(seconds(_wait, window))
            window.switch_to(window.edit)
            settle()
            laters.append(seconds(_open, window, _LISTED))
            if number == _OPENINGS:
                print(
                    f"  the first opening: median {median(firsts):.2f} s, most {max(firsts):.2f} s"
                )
                print(f"  checking the files goes on for {median(checks):.2f} s more")
                print(f"  a later opening: median {median(laters):.2f} s")
                _wait(window)
                _filter(window)
