"""Triggers, their actions and grades, to the frame."""

import pytest

import fd
from fd import Event
from fd.engine.stream import named_stream
from fd.formatting.outcomes import message_text
from games import board, course, frames, press, start, until_next_piece
from missions import COUNTERS, WELL, add, do, kinds, on_begin, seen, triggers, turn


def test_when_fires_once_a_try_or_once_a_game_and_the_courses_run_first():
    once = triggers(f"when = 1, {do(add('kept', 'kept + 1'))}")
    level = "goal = { pieces = 2 }\n" + triggers(f"when = 1, {do(add('kept', 10))}")
    game = start("T", level, level, head=COUNTERS + once)
    counts = []
    for _ in range(4):
        turn(game)
        counts.append(game.counters["kept"])
    assert counts == [11, 11, 21, 21]


def test_all_of_64_triggers_remember_that_they_fired():
    game = start("T", triggers(*[f"when = 1, {do(add('kept'))}"] * 64), head=COUNTERS)
    turn(game)
    turn(game)
    assert game.counters["kept"] == 64
    assert game.checksum() == 982674923  # The 64th bit must be the same in both builds.


def test_every_time_is_considered_once_in_a_turn_that_passed_a_multiple():
    game = start("T", triggers(f"every_time = 20, {do(add('a'))}"), head=COUNTERS)
    counts = []
    for wait in (".", ".45", "."):
        turn(game, f"{wait} H")
        counts.append(game.counters["a"])
    assert counts == [0, 1, 1]


def test_add_keeps_each_number_in_its_range():
    actions = add("score", -500), add("lives", 200), add("time_limit", -999), add("time_limit", 49)
    game = start(
        "I", "goal = { lines = 1 }\n" + board(WELL), "time_limit = 9\n" + on_begin(*actions)
    )
    turn(game)
    assert (game.score, seen(game, "score"), game.lives) == (0, -100, 99)
    assert game.last_frame_allowed == game.frame + 50


def test_what_a_deadline_gains_counts_on_later_levels_too():
    first = "goal = { pieces = 1 }\n" + on_begin(add("deadline", 30))
    game = start("T", first, "deadline = 20", rules="lives = 3")
    turn(game)
    press(game, ".99")
    assert (game.frame, game.status, game.lives) == (50, "timed-out", 3)


def test_change_start_and_stop_hold_until_the_level_ends():
    actions = (
        '"change", gravity = "20G", delays = { entry = 7 }',
        '"start", gimmick = { kind = "layer", picture = "fog", density = 9 }',
        '"start", gimmick = "no-hold"',
        '"stop", gimmick = "swap"',
    )
    listed = 'gimmicks = [{ kind = "layer", picture = "fog" }, "layer", "swap"]\n'
    game = start("T", "goal = { pieces = 2 }\n" + listed + triggers(do(*actions)), "")
    turn(game)
    assert (game.timer, game.conditions.lock) == (7, 10)
    assert kinds(game) == ["Blossoms", "Fog", "No hold"]
    until_next_piece(game)
    assert (game.piece.grounded, press(game, "C R") & Event.HOLD, game.piece.x) == (True, 0, 4)
    press(game, "H")
    assert (game.timer, game.conditions.gravity_numerator, kinds(game)) == (2, 0, [])


def test_a_started_rise_keeps_the_rhythm_and_the_holes_of_a_listed_one():
    rise = '{ kind = "rise", rows = "random", every_pieces = 2 }'
    listed = start("O", f"gimmicks = [{rise}]", seed=3)
    started = start(
        "O", triggers('when = "pieces == 3", ' + do(f'"start", gimmick = {rise}')), seed=3
    )
    rises = [[bool(turn(game) & Event.RISE) for _ in range(4)] for game in (listed, started)]
    assert rises == [[False, True, False, True], [False, False, False, True]]
    assert listed.board.text_rows()[-1] == started.board.text_rows()[-1]


def test_each_apply_and_each_random_has_its_own_numbered_stream():
    rise = '"apply", gimmick = { kind = "rise", rows = "random", count = 2 }'
    level = on_begin(
        '"apply", gimmick = "mirror"', rise, add("a", "random(9) * 1000 + random(999)")
    )
    game = fd.new_game(course("", level, head=COUNTERS), seed=5, level=2)
    stream, holes = named_stream(5, "apply/2/2"), []
    for _ in range(2):
        columns = list(range(10))
        stream.shuffle(columns)
        holes.append(columns[0])
    assert [row.index(".") for row in game.board.text_rows()] == holes
    first, second = (named_stream(5, f"random/2/{n}") for n in (1, 2))
    assert game.counters["a"] == first.below(9) * 1000 + second.below(999)


def test_pile_put_and_deal():
    actions = (
        '"pile", pattern = ["T.........", "@........."], times = 2',
        '"put", x = 9, y = "height", block = "*"',
        '"put", x = 0, y = 0, block = "."',
        '"put", x = 10, y = 0',
        '"deal", pieces = "SZ"',
    )
    game = start("I", board("XX........") + on_begin(*actions))
    assert [row[0] + row[9] for row in game.board.text_rows()] == [
        ".*",
        "T.",
        "@.",
        "T.",
        "@.",
        "..",
    ]
    assert "".join(each.kind for each in game.queue) == "SZIII"


def test_dealing_on_every_turn_cannot_fill_the_memory():
    deal = triggers(do(f'"deal", pieces = "{"I" * 32}"', '"erase", rows = 9'))
    game = start("I", "goal = { endless = true }\n" + deal)
    for _ in range(20):
        turn(game)
    assert len(game.queue) < 100


def test_free_hold_swaps_again_in_one_turn():
    game = start("TO", 'gimmicks = ["free-hold"]')
    press(game, ". C . C")
    assert (game.piece.kind, game.hold.kind) == ("T", "O")


def test_a_message_has_the_values_of_its_moment():
    say = '"say", text = "{a} after {piece} at {time}"'
    game = start("T", triggers(do(add("a", 2), say, add("a", 2))), head=COUNTERS)
    assert turn(game, ".58 H") & Event.MESSAGE
    assert message_text(game.mission.messages[-1]) == "2 after T at 0:01.00"


@pytest.mark.parametrize(
    ("action", "outcome"),
    [
        ('"win"', ("playing", 2, 2, "G", 10)),
        ('"lose"', ("playing", 1, 1, None, 0)),
        ('"finish"', ("cleared", 1, 2, "G", 0)),
        ('"cut-off"', ("cut-off", 1, 2, "G", 0)),
        ('"go-to", level = 3', ("playing", 3, 2, "G", 0)),
        ('"apply", gimmick = "rise", times = 30', ("playing", 1, 1, None, 0)),
    ],
)
def test_a_final_action_skips_the_rest(action, outcome):
    level = triggers(
        do(action, add("kept")), do(add("kept")), f'on = "goal", {do(add("kept", 10))}'
    )
    grade = 'grades = [{ name = "G", when = 1 }]\n'
    game = start("T", level, "", "", head=COUNTERS + grade, rules="lives = 2")
    turn(game)
    assert (game.status, game.level, game.lives, game.grade, game.counters["kept"]) == outcome


def test_a_go_to_of_the_course_never_leads_back():
    game = start("T", "", "", "", head=triggers(do('"go-to", level = 2')))
    assert [bool(turn(game) & Event.LEVEL_UP) for _ in range(2)] == [True, False]


def test_the_highest_grade_that_was_ever_true_stays():
    grades = [
        f'{{ name = "{n}", when = "pieces == {when}" }}' for n, when in enumerate((3, 1, 1, 9))
    ]
    game = start("T", head=f"grades = [{', '.join(grades)}]")
    assert [bool(turn(game) & Event.GRADE_UP) for _ in range(3)] == [True, False, False]
    assert game.grade == "2"


@pytest.mark.parametrize("name", ["lives", "deadline"])
def test_the_checksum_keeps_what_an_earlier_level_added(name):
    sums = set()
    for amount in (1, 5):
        game = start("O", "goal = { pieces = 1 }\n" + on_begin(add(name, amount)), "deadline = 900")
        turn(game)
        sums.add(game.checksum())
    assert len(sums) == 2


@pytest.mark.parametrize(("rows", "left"), [("height - 1", 1), ("-5", 3), ("2000000000", 0)])
def test_erase_takes_an_expression(rows, left):
    game = start("O", board(WELL, WELL, WELL) + on_begin(f'"erase", rows = "{rows}"'))
    assert game.board.stack_height == left


def test_each_trigger_says_why_it_did_or_did_not_fire():
    level = triggers(
        f"when = 1, {do()}",
        f'when = "pieces >= 5", {do()}',
        f"every_time = 999, {do()}",
        'whenever = "pieces == 2", ' + do('"win"'),
        do(),
    )
    game = start("T", level)
    turn(game)
    game.explain = True
    turn(game)
    checks = game.explanation.triggers
    assert [check.outcome for check in checks] == ["spent", "false", "not-due", "fired", "skipped"]
    assert checks[1].values == {"pieces": 2}


def test_the_checksum_goes_by_what_a_course_uses_and_not_by_its_format():
    plain = course()
    worded = course('briefing = "Hello"').replace(format=2)
    counted = course(head=COUNTERS)
    sums = [fd.run(each, frames(". H .9")).checksums for each in (plain, worded, counted)]
    assert sums[0] == sums[1] != sums[2]
