"""Small games whose every figure is known, for the library's tests."""

from datetime import UTC, datetime, timedelta

import fd
from games import course, course_text

LEVELS = ['goal = { pieces = 2 }\nboard = ""\ntime_limit = 300'] * 3
PARTS = {"pieces": "O", "rules": "ready = 10", "head": 'id = "night"'}
TEXT = course_text(*LEVELS, **PARTS)
NIGHT = course(*LEVELS, **PARTS)


def game(*levels, on=NIGHT, start=1, day=0, seed=None, **values):
    """Each level is the frames to dawdle before each piece, "lose" or "stop"."""
    recorder = fd.Recorder(on, seed=day if seed is None else seed, level=start, origin="played")
    for wait in levels:
        stay = recorder.game.level, recorder.game.mission.tries
        while wait != "stop" and not recorder.finished:
            if (recorder.game.level, recorder.game.mission.tries) != stay:
                break
            if wait == "lose" or recorder.game.piece is None:
                recorder.step(0)
            else:
                recorder.play([0] * wait + [fd.Button.HARD])
    date = datetime(2026, 3, 1, 12, tzinfo=UTC) + timedelta(days=day)
    return recorder.replay().updated(date=date, **values)


def save_all(folder, **games):
    folder.mkdir(parents=True, exist_ok=True)
    for name, replay in games.items():
        fd.save_replay(replay, folder / f"{name}.fdreplay")
    return folder


def five_games(folder):
    return save_all(
        folder,
        slow=game(30, 30, 30, day=1, player="Aoi"),
        quick=game(5, 40, 5, day=2, player="Aoi"),
        early=game(20, "lose", day=3, player="Bram"),
        late=game(20, 10, "lose", day=4, player="Bram"),
        left=game(20, "stop", day=5, origin="bot"),
    )
