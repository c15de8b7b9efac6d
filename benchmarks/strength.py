"""How well the bot plays: its fours, some plain missions, and the built-in courses."""

from concurrent.futures import Executor
from functools import partial

import fd
from fd.courses.library import built_in_courses
from fd.workers import worker_pool

_GAMES = 40
_COURSE_GAMES = 10
_HUMANS = ("novice", "skilled", "master")
_GEMS = "\n".join(
    ["XX@XXXX.XX", "X.XXXXX@XX", "XXXX.XXXX@", "@XXXXXXX.X", "XXX.X@XXXX", ".XX@XXXXXX"]
)
_MISSIONS = {
    "three fours": "goal = { fours = 3 }\npiece_limit = 80",
    "two T-spin clears": "goal = { t_spins = 2 }\npiece_limit = 80",
    "a combo of 3": "goal = { best_combo = 3 }\npiece_limit = 80",
    "six gems": f'goal = {{ gems = 6 }}\npiece_limit = 80\nboard = """\n{_GEMS}\n"""',
    "5,000 points in 90 s": 'goal = { score = 5000 }\ntime_limit = "1:30"',
}
_SKILLS = range(0, 101, 10)


def run() -> None:
    """Play the games, and print the figures."""
    with worker_pool() as pool:
        _fours(pool)
        _missions(pool)
        _scale(pool)
        _built_in(pool)


def _fours(pool: Executor) -> None:
    road = fd.load_course("speed-road")
    first_twenty = road.replace(levels=road.levels[:20])
    for profile in _HUMANS:
        games = pool.map(partial(_lines_of_a_game, first_twenty, profile), range(_GAMES))
        cleared, lines, fours = map(sum, zip(*games, strict=True))
        print(
            f"Speed Road 1 to 20, {profile}: clears {cleared} of {_GAMES},"
            f" {4 * fours / lines:.0%} of its lines from fours"
        )


def _lines_of_a_game(course: fd.Course, profile: str, seed: int) -> tuple[bool, int, int]:
    replay = fd.bot_game(course, profile=profile, seed=seed)
    lines = [turn.lines for turn in fd.Analysis(fd.Playback(replay)).turns]
    return replay.result.status == "cleared", replay.result.lines, lines.count(4)


def _missions(pool: Executor) -> None:
    for name, level in _MISSIONS.items():
        course = fd.parse_course(f'format = 2\ntitle = "Mission"\n[[levels]]\n{level}\n')
        results = fd.playtest(course, runs=_GAMES, profiles=_HUMANS, executor=pool)
        print(f"{name}:", ", ".join(f"{each.profile} {each.rate:.0%}" for each in results))


def _scale(pool: Executor) -> None:
    for name in ("speed-road", "chaos-road"):
        results = fd.playtest(fd.load_course(name), runs=4, profiles=_SKILLS, executor=pool)
        shares = []
        for skill in _SKILLS:
            rates = [result.rate for result in results if result.profile == str(skill)]
            shares.append(f"{skill}: {sum(rates) / len(rates):.0%}")
        print(f"{name}, levels cleared by skill:", ", ".join(shares))


def _built_in(pool: Executor) -> None:
    for listing in built_in_courses():
        course = listing.load()
        if not course.levels[-1].goal.endless or course.needed_format > 1:
            games = pool.map(partial(_perfect_clears, course), range(_COURSE_GAMES))
            print(f"{listing.name}: perfect clears {sum(games)} of {_COURSE_GAMES}", flush=True)


def _perfect_clears(course: fd.Course, seed: int) -> bool:
    return fd.bot_game(course, profile="perfect", seed=seed).result.status == "cleared"
