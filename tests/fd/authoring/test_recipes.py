"""Each recipe gives a clean course, and does in play what it says."""

from fractions import Fraction

import pytest

import fd
from fd.authoring.new_actions import with_action
from fd.authoring.recipes import RECIPES, with_recipe
from fd.courses.checking import problems_of
from games import board, course_text, press, until_next_piece
from schemas.actions import ACTIONS
from schemas.files.course_text import CourseText

BY_TITLE = {recipe.title: recipe for recipe in RECIPES}
LEVEL, DEFAULTS, COURSE = ("levels", 0), ("defaults",), ()
everywhere = pytest.mark.parametrize("owner", [LEVEL, DEFAULTS, COURSE])
every_offer = pytest.mark.parametrize(
    ("title", "owner"),
    [
        (recipe.title, owner)
        for recipe in RECIPES
        for owner in ([LEVEL] if recipe.needs_a_level else [LEVEL, DEFAULTS, COURSE])
    ],
)
# Each I that is dropped where it enters clears a line.
WELL = board(*["XXX....XXX"] * 8)


def playing(title, owner, *levels, pieces="I", **parts):
    source = CourseText(course_text(*levels, pieces=pieces, **parts))
    return fd.new_game(with_recipe(source, BY_TITLE[title], [owner]).playable())


def drop(game, count=1):
    for _ in range(count):
        until_next_piece(game)
        press(game, ". H")
        until_next_piece(game)


def messages(game):
    return [message.template for message in game.mission.messages]


@every_offer
def test_a_recipe_can_be_added_twice_beside_counters_of_its_names(title, owner):
    taken = ("boss_phase", "arcade_level", "tsd", "damage")
    head = "".join(f'[[counters]]\nname = "{name}"\ninitial = 77\n' for name in taken)
    source = CourseText(course_text('gimmicks = ["rise", "fade"]', "gravity = 20", head=head))
    for _ in range(2):
        source = with_recipe(source, BY_TITLE[title], [owner])
    assert source.errors == []
    assert [counter.initial for counter in source.course.counters[:4]] == [77] * 4


@every_offer
def test_a_recipe_draws_no_warning(title, owner):
    source = with_recipe(CourseText(course_text("", "")), BY_TITLE[title], [owner])
    assert [problem.message for problem in problems_of(source)] == []


@everywhere
def test_the_boss_comes_halfway_and_once(owner):
    game = playing("Boss phase", owner, WELL + "goal = { lines = 6 }")
    drop(game, 2)
    assert fd.games.active_gimmicks(game) == []
    drop(game, 2)
    assert [gimmick.kind for gimmick in fd.games.active_gimmicks(game)] == ["rise"]
    assert messages(game) == ["Here it comes!"]


def boss_conditions(owners, *goals, counter=""):
    head = f'[[counters]]\nname = "hits"\n{counter}\n'
    source = CourseText(course_text(*(f"goal = {{ {goal} }}" for goal in goals), head=head))
    course = with_recipe(source, BY_TITLE["Boss phase"], owners).playable()
    return [[each.when for each in level.triggers] for level in course.levels]


@pytest.mark.parametrize(
    ("goal", "counter", "condition"),
    [
        ("counters = { hits = 12 }", "", "hits >= 6"),
        ("counters = { hits = 0 }", "initial = -10", "hits >= -5"),
        ("score = 5000", "", "score >= 2500"),
        ('time = "1:00", pieces = 9, fours = 1', "", "pieces >= 4 and time >= 30s"),
        ("fours = 1", "", "pieces >= 10"),
        ("endless = true", "", "pieces >= 10"),
    ],
)
def test_the_boss_comes_halfway_to_any_goal_that_has_a_half(goal, counter, condition):
    assert boss_conditions([LEVEL], goal, counter=counter) == [[condition]]


def test_each_level_has_its_own_halfway():
    goals = "counters = { hits = 10 }", "counters = { hits = 20 }"
    both = boss_conditions([LEVEL, ("levels", 1)], *goals, counter="keep = true")
    assert both == [["hits >= 5"], ["hits >= 15"]]
    assert boss_conditions([DEFAULTS], "lines = 8", "lines = 8", "pieces = 6")[0] == [
        "1 <= level <= 2 and lines >= 4",
        "level == 3 and pieces >= 3",
    ]


def test_the_defaults_boss_leaves_out_a_level_with_triggers_of_its_own():
    own = 'goal = { pieces = 6 }\ntriggers = [{ when = "height > 9", do = ["lose"] }]'
    source = with_recipe(CourseText(course_text("", own)), BY_TITLE["Boss phase"], [DEFAULTS])
    assert [each.when for each in source.course.defaults.triggers] == ["lines >= 5"]


def test_a_boss_with_health_strikes_back_at_half_and_is_beaten_by_clears():
    game = playing("Boss with health", LEVEL, board(*["XXX....XXX"] * 12))
    drop(game, 5)
    assert (game.counters["damage"], messages(game)) == (5, [])
    drop(game)
    assert messages(game) == ["Here it comes!"]
    assert [(each.name, each.amount) for each in game.level_config.goal.targets] == [("damage", 12)]


def test_the_hint_comes_to_a_player_who_clears_nothing():
    game = playing("Hint", LEVEL, "")
    drop(game, 11)
    assert messages(game) == []
    drop(game, 2)
    assert len(messages(game)) == 1


@everywhere
def test_gravity_doubles_every_n_lines(owner):
    game = playing("Speed up every N lines", owner, WELL + 'goal = { lines = 8 }\ngravity = "1/32"')
    frames_a_row = []
    for _ in range(3):
        drop(game, 2)
        press(game, ".")
        before, cells = game.frame, game.piece.cells
        while game.piece.cells == cells:
            game.step(0)
        cells, before = game.piece.cells, game.frame
        while game.piece.cells == cells:
            game.step(0)
        frames_a_row.append(game.frame - before)
    assert frames_a_row == [16, 8, 4]


def test_at_20g_speeding_up_shortens_the_lock_delay():
    source = CourseText(course_text("gravity = 10"))
    triggers = with_recipe(source, BY_TITLE["Speed up every N lines"], [LEVEL]).course.levels[0]
    changes = [(each.do[0].gravity, each.do[0].delays.lock) for each in triggers.triggers]
    assert changes == [(Fraction(20), None), (None, 8), (None, 6)]


@pytest.mark.parametrize(("wait", "bonus"), [(620, 4_900), (3_600, 0)])
def test_the_time_bonus_pays_for_whole_seconds_under_a_minute(wait, bonus):
    game = playing("Time bonus", LEVEL, "goal = { pieces = 1 }")
    press(game, f".{wait}")
    drop(game)
    assert (game.status, game.score) == ("cleared", bonus)


@everywhere
def test_a_line_gives_extra_time(owner):
    game = playing("Extra time", owner, WELL)
    before = game.last_frame_allowed
    drop(game)
    assert game.last_frame_allowed == before + 120


def test_the_arcade_level_stops_at_99_until_a_line_and_outlasts_the_level():
    source = CourseText(course_text("goal = { pieces = 3 }", WELL, pieces="I"))
    text = with_recipe(source, BY_TITLE["Arcade level counter"], [COURSE]).text
    game = fd.new_game(fd.parse_course(text.replace("keep = true", "keep = true\ninitial = 97")))
    levels = []
    for _ in range(5):
        drop(game)
        levels.append(game.counters["arcade_level"])
    assert levels == [98, 99, 99, 100, 102]


@everywhere
@pytest.mark.parametrize(("wait", "status"), [(3_500, "playing"), (3_700, "cut-off")])
def test_the_torikan_cuts_off_only_the_slow(owner, wait, status):
    game = playing("Torikan", owner, "goal = { pieces = 1 }", "")
    press(game, f".{wait}")
    drop(game)
    assert game.status == status


def test_the_ceiling_fails_the_sixteenth_row():
    game = playing("Ceiling", LEVEL, "")
    drop(game, 15)
    assert game.status == "playing"
    drop(game)
    assert game.status == "failed"


def test_a_t_spin_double_is_counted():
    slot = board("...X......", "XXX...XXXX", "XXXX.XXXXX")
    game = playing("Count T-spin doubles", LEVEL, slot, pieces="T")
    press(game, "A S B H")
    until_next_piece(game)
    assert (game.lines, game.counters) == (2, {"tsd": 1})


@pytest.mark.parametrize("kind", ACTIONS)
def test_a_new_action_of_any_kind_has_no_error(kind):
    source = CourseText(course_text("triggers = [{ do = [] }]", ""))
    keys = {"gimmick": {"kind": "mirror"}} if kind in ("start", "apply") else {}
    course = with_action(source, [("levels", 0, "triggers", 0, "do")], kind, keys).playable()
    assert [action.kind for action in course.levels[0].triggers[0].do] == [kind]
