"""Record the golden replays that are missing. Those that exist are never recorded again.

Run from the project's root: PYTHONPATH=.:tests/support python tests/golden/record.py
"""

import json
from functools import partial
from pathlib import Path

import fd
from fd.bot.playing import play
from games import QUICK, board, course, frames, own_piece
from golden_digest import digest
from schemas.buttons import RETRY
from schemas.gimmicks import GIMMICKS
from schemas.profile import PROFILES
from strategies import mashing

FOLDER = Path(__file__).parent
BRISK = f'gravity = "1/5"\n{QUICK}'
CHEESE = board("XXXX..XXXX", "X*X....XXX", "XXXX.XXXXX", ".XXXXXXX*X", "XXXX..XXXX")


def autoplay(recorder, until):
    """The bot plays on from where the recorder is, up to a frame."""
    pressed, _ = play(
        recorder.game.copy(), recorder.course, PROFILES["perfect"], len(recorder.course.levels)
    )
    recorder.play(pressed[: until - recorder.game.frame])


def tidy(*levels, rules="", length=1500, **parts):
    recorder = fd.Recorder(course(*levels, rules=rules, defaults=BRISK, **parts), seed=11)
    autoplay(recorder, length)
    return recorder.replay()


def mashed(rules):
    speeds = ("0", '"2/7"', '"3/2"', '"20G"') * 4
    levels = [f"goal = {{ pieces = 5 }}\ngravity = {speed}\n{CHEESE}" for speed in speeds]
    return fd.run(course(*levels, rules=rules), mashing(5, 1500), seed=5)


def retuned():
    recorder = fd.Recorder(
        course("goal = { lines = 30 }", defaults=BRISK), seed=3, origin="playtest"
    )
    autoplay(recorder, 150)
    while not recorder.game.turn_begins_next and not recorder.finished:
        recorder.step(fd.Button.HARD * (recorder.game.frame % 2))
    faster = course(
        'gravity = "20G"\ngoal = { lines = 30 }', rules='randomizer = "history"\npreviews = 5'
    )
    recorder.change_course(faster)
    recorder.play(frames(". H"))
    autoplay(recorder, 400)
    return recorder.replay()


RECIPES = {
    "cascades": lambda: tidy(CHEESE, 'gravity = "20G"', "", rules="cascade = { size = 6 }"),
    "big-and-rise": lambda: tidy(
        'gimmicks = [{ kind = "rise", every_pieces = 3 }]',
        'gimmicks = ["big"]\nboard = ""',
        rules='randomizer = "bag"',
    ),
    "mashed": lambda: mashed("cascade = { size = 8 }"),
    "mashed-plain-rules": lambda: mashed(
        'randomizer = "random"\nspawn_orientation = "random"\nspawn_drop = true\nkicks = "none"\n'
        'lock_start = "landing"\ndown_lock = "held"\nirs = false\nihs = false\nhidden_rows = 4'
    ),
    "t-spin": lambda: fd.run(
        course(board("...X......", "XXX...X%XX", "XXXX.XXXXX"), pieces="T"), frames("A S B D .9")
    ),
    "retuned": retuned,
}
OWN = own_piece("P", "XXXXX") + own_piece("H", "XXXXXX") + own_piece("U", "XXX", "X.X")
HOLLOW = board("JJ........", "..........", "..........", "XXXX..XXXX")
# The level of each gimmick's replay. A kind that is not listed has its default values.
GIMMICK_LEVELS = {
    "rise-random-timed": '{ kind = "rise", rows = "random", holes = 2, every_time = 50 }',
    "rise-pattern": '{ kind = "rise", rows = "pattern", every_pieces = 3, pattern = "X*X....X%X" }',
    "negative-fills-rows": '{ kind = "negative", every_pieces = 1 }',
    "hard-rows": '{ kind = "hard", every_pieces = 1 }, "big", { kind = "shapes", letters = "P" }',
    "big-arcade": '{ kind = "big", arcade = true }',
    "big-wide-shapes": '{ kind = "big", every_pieces = 2 }, { kind = "shapes", every_pieces = 1 }',
    "roll": '{ kind = "roll", every_time = 4 }',
    "dig": '{ kind = "dig", mess = 50, cascade_blocks = 2 }',
}
GOAL_LEVELS = {
    "goal-time-in-mid-piece": "goal = { time = 100 }",
    "goal-dig": "goal = { dig = true }\n" + CHEESE,
    "goal-score": "goal = { score = 500 }",
    "goal-cascades": "goal = { cascades = 2 }\ncascade.size = 4",
    "time-limit": "goal = { endless = true }\ntime_limit = 200",
    "level-sequence": 'goal = { pieces = 4 }\nsequence = "OU"',
}


def tidy_then_mashed(level):
    """Sensible play clears rows, and mashing then reaches the odd corners."""
    recorder = fd.Recorder(course(level, level, defaults=BRISK, head=OWN), seed=11)
    autoplay(recorder, 240)
    recorder.play(mashing(2, 200))
    return recorder.replay()


for name, gimmicks in ({kind: f'"{kind}"' for kind in GIMMICKS} | GIMMICK_LEVELS).items():
    level = f"gimmicks = [{gimmicks}]\n" + HOLLOW * (name == "negative-fills-rows")
    RECIPES[f"gimmick-{name}"] = partial(tidy_then_mashed, level)
RECIPES |= {name: partial(tidy_then_mashed, level) for name, level in GOAL_LEVELS.items()}


def mission(name, seed):
    """Sensible play and mashing by turns, so that tries are both won and lost."""
    recorder = fd.Recorder(fd.load_course(FOLDER / f"{name}.course.toml"), seed=seed)
    for stretch in range(6):
        autoplay(recorder, recorder.game.frame + 150)
        recorder.play(mashing(stretch, 25))
        if stretch == 1:
            recorder.step(RETRY)
    return recorder.replay()


def mission_retuned():
    played = fd.load_course(FOLDER / "mission-random.course.toml")
    recorder = fd.Recorder(played, seed=2, origin="playtest")
    autoplay(recorder, 120)
    while not recorder.game.turn_begins_next:
        recorder.step(fd.Button.HARD * (recorder.game.frame % 2))
    extra = {"name": "extra", "initial": 5}
    recorder.change_course(
        played.replace(counters=[extra, *played.counters], triggers=played.triggers[::-1])
    )
    recorder.play(frames(". H"))
    autoplay(recorder, 400)
    return recorder.replay()


RECIPES["mission-retuned"] = mission_retuned
for name in ("mission-random", "mission-dig", "mission-hard"):
    RECIPES[name] = partial(mission, name, 7)

if __name__ == "__main__":
    path = FOLDER / "digests.json"
    digests = json.loads(path.read_text()) if path.exists() else {}
    for name, recipe in RECIPES.items():
        if name not in digests:
            replay = recipe()
            fd.save_replay(replay, FOLDER / f"{name}.fdreplay")
            digests[name] = digest(replay)
            print(name, replay.result)
    lines = [f' "{name}": {json.dumps(digests[name])}' for name in sorted(digests)]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
