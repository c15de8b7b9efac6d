"""`fd-tool solve`, `fd.solve`, `fd.survey`, and the solver's part in `check`."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import fd
from commands import tool
from fd.courses import checking
from fd.solver import checking as solver_checking
from fd.workers import worker_pool
from games import QUICK, ROOT, board, course_text

WELL = board("XXXX....XX", "XXXX....XX")


def puzzle(sequence, more=""):
    return f'{WELL}\nsequence = "{sequence}"\nrepeat = false\n{more}'


def write(*levels):
    defaults = f"gravity = 0\ngoal = {{ all_clears = 1 }}\n{QUICK}"
    rules = "hold = false\ncascade = { enabled = false }"
    text = course_text(*levels, rules=rules, defaults=defaults).replace("format = 1", "format = 2")
    Path("a.toml").write_text(text, encoding="utf-8")
    return fd.load_course("a.toml")


SOLVABLE, UNSOLVABLE = puzzle("OO"), puzzle("OT")
BY_CHANCE = f"{WELL}\npiece_limit = 2"
BOTH_OS = 'solution = "O e1 f1 e2 f2, O g1 h1 g2 h2"'
MISPLACED = 'solution = "O e1 f1 e2 f2, O e3 f3 e4 f4"'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def solve(*options):
    return tool("solve", "a.toml", *options)


def levels(*options):
    return json.loads(solve("--json", *options).stdout)["levels"]


def test_json_has_each_levels_verdict_and_counts_only_if_asked():
    write(puzzle("OO", BOTH_OS), UNSOLVABLE, BY_CHANCE)
    assert [(each["level"], each["verdict"], each["pieces"]) for each in levels()] == [
        (1, "solvable", 2),
        (2, "unsolvable", None),
        (3, "unknown", None),
    ]
    assert "solutions" not in levels()[0]
    assert [each["solutions"] for each in levels("--count")[:2]] == [1, 0]


def test_only_an_unsolvable_level_fails():
    write(SOLVABLE, UNSOLVABLE, BY_CHANCE)
    assert [solve("--level", level).exit_code for level in (1, 2, 3)] == [0, 1, 0]
    table = solve()
    assert table.exit_code == 1
    assert table.stdout.splitlines()[1:3] == ["    1  Solvable in 2 pieces", "    2  Unsolvable"]


def test_a_caveat_is_a_footnote_of_the_table():
    course = write(SOLVABLE, 'sequence = "O"\nrepeat = false')
    caveat = fd.solve(course)[1].caveat
    assert caveat
    assert solve().stdout.splitlines()[2:4] == ["    2  Unsolvable [1]", f"[1] {caveat}"]


def test_a_seed_settles_a_level_of_chance():
    write(BY_CHANCE)
    (level,) = levels("--seed", 3)
    assert level["seed"] == 3
    assert level["verdict"] != "unknown"


def test_the_manuals_drawing_is_the_real_one():
    example = ROOT / "examples/missions.course.toml"
    drawn = tool("solve", example, "--level", 1, "--count").stdout
    assert f"```text\n{drawn}```" in (ROOT / "docs/puzzles.md").read_text(encoding="utf-8")


def test_an_unsolvable_level_shows_its_nearest_miss_and_its_name_is_made_harmless():
    write(puzzle("OT", r'name = "a\u202eb"'))
    text = solve().stdout
    assert text.startswith(r"Level 1 (a\u202eb): Unsolvable")
    assert "The nearest miss: " in text
    assert "\n1 O" in text


def test_the_saved_solution_clears_its_level():
    course = write(UNSOLVABLE, SOLVABLE)
    assert solve("--level", 2, "-o", "a.fdreplay").exit_code == 0
    replay = fd.load_replay("a.fdreplay")
    assert fd.verify(replay) is None
    assert (replay.result.status, replay.result.level) == ("cleared", 2)
    assert fd.retest(course, replay).unchanged


@pytest.mark.parametrize("level", [UNSOLVABLE, BY_CHANCE], ids=["unsolvable", "unknown"])
def test_nothing_is_saved_without_a_solution(level):
    write(level)
    result = solve("-o", "a.fdreplay")
    assert (result.exit_code, Path("a.fdreplay").exists()) == (1, False)
    assert "a.fdreplay: not saved: level 1 has no" in result.stderr


def test_the_course_is_never_overwritten():
    course = write(SOLVABLE)
    assert solve("-o", "./a.toml").exit_code == 1
    assert fd.load_course("a.toml") == course


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-o a.fdreplay", "-o needs --level"),
        ("--queues *", "--queues needs --level"),
        ("--level 3", "there is no level 3"),
        ("--level 1 --queues T,Q", 'character 3: "Q" is not a piece'),
        *((f"--seconds {bad}", "not a number above 0") for bad in ("0", "-1", "nan", "inf", "x")),
    ],
)
def test_wrong_usage(options, words):
    write(SOLVABLE, SOLVABLE)
    result = solve(*options.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_search_that_runs_out_of_time_is_unknown():
    write('sequence = "TIJLOSZ"\npiece_limit = 35\ngoal = { t_spins = 5 }')
    assert levels("--seconds", "0.01")[0]["verdict"] == "unknown"


def test_queues_are_cut_listed_and_fail_only_if_none_works():
    write(BY_CHANCE)
    found = json.loads(solve("--queues", "[OI][OI],*p7", "--json").stdout)["queues"]
    assert (found["total"], found["share"]) == (4, 0.5)
    assert (found["solvable"], found["unsolvable"]) == (["OO", "II"], ["OI", "IO"])
    assert (found["unique"], found["unknown"]) == (["OO", "II"], [])
    some, none = solve("--queues", "O[OT]"), solve("--queues", "SZ")
    assert (some.exit_code, none.exit_code) == (0, 1)
    assert "1 of 2 queues can clear it (50.00%)" in some.stdout


def test_the_answers_are_the_same_on_any_executor():
    course = write(SOLVABLE, UNSOLVABLE, BY_CHANCE, puzzle("JJ"))

    def answers(executor):
        solved = fd.solve(course, count=True, seed=1, executor=executor)
        return solved, fd.survey(course, 3, "[OJI][OJL]", executor=executor)

    with worker_pool(2) as processes, ThreadPoolExecutor(2) as threads:
        assert answers(None) == answers(processes) == answers(threads)


def test_a_worker_is_sent_only_its_level():
    sent = []

    class Listening(ThreadPoolExecutor):
        def submit(self, *call):
            sent.append(pickle.dumps(call))
            return super().submit(*call)

    course = write(puzzle("OO", 'name = "Alpha"'), puzzle("OO", 'name = "Beta"'))
    with Listening(1) as executor:
        fd.solve(course, executor=executor)
    assert [(b"Alpha" in each, b"Beta" in each) for each in sent] == [(True, False), (False, True)]


@pytest.mark.parametrize(
    "bad", [{"level": 0}, {"level": 2}, {"seed": -1}, {"seconds": 0}, {"seconds": float("nan")}]
)
def test_the_api_refuses_bad_arguments(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        fd.solve(write(SOLVABLE), **bad)


def test_the_api_refuses_a_course_with_errors():
    course = write(SOLVABLE)
    with pytest.raises(fd.FileError, match="level 1, sequence"):
        fd.solve(course.replace(levels=[course.levels[0].replace(sequence="Q")]))


def test_check_and_solve_warn_of_what_the_solver_proves():
    two_ways = puzzle("II", 'goal = { lines = 1 }\nsolution = "I a3 b3 c3 d3, I e1 f1 g1 h1"')
    write(puzzle("OO", BOTH_OS), UNSOLVABLE, puzzle("OO", MISPLACED), two_ways, BY_CHANCE)
    problems = fd.check_course("a.toml")
    assert [(each.path, each.severity) for each in problems] == [
        (("levels", 1), "warning"),
        (("levels", 2, "solution"), "warning"),
        (("levels", 3, "solution"), "warning"),
    ]
    assert "shorter solution, of 1 piece" in problems[2].message
    checked = tool("check", "a.toml")
    assert (checked.exit_code, checked.stdout.splitlines()) == (0, list(map(str, problems)))
    assert solve().stderr.splitlines() == [f"a.toml: warning: {p.message}" for p in problems[1:]]
    assert checking.check_course("a.toml") == []


def test_check_searches_neither_other_levels_nor_a_course_with_errors(monkeypatch):
    monkeypatch.setattr(solver_checking, "solve_level", None)
    write(WELL)
    assert fd.check_course("a.toml") == []
    write(SOLVABLE)
    Path("a.toml").write_text(Path("a.toml").read_text().replace("OO", "QQ"))
    assert {problem.severity for problem in fd.check_course("a.toml")} == {"error"}
