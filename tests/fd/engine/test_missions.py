"""Goals, triggers, lives and grades, to the frame."""

import pytest

import fd
from fd import Event
from fd.compiling import Compiler
from fd.configure import configure
from fd.engine.evaluation import evaluate
from fd.engine.stream import named_stream
from fd.formatting.outcomes import message_text, reason_text
from fd.games import active_gimmicks
from games import board, course, frames, own_piece, press, start, until_next_piece
from schemas.buttons import RETRY

WELL = "XXX....XXX"
COUNTERS = 'counters = [{ name = "a" }, { name = "kept", keep = true }]\n'


def triggers(*tables):
    return "triggers = [" + ", ".join(f"{{ {table} }}" for table in tables) + "]\n"


def do(*actions):
    return "do = [" + ", ".join(f"{{ kind = {action} }}" for action in actions) + "]"


def add(name, value=1):
    return f'"add", name = "{name}", value = "{value}"'


def on_begin(*actions):
    return triggers(f'on = "begin", {do(*actions)}')


def turn(game, script="H"):
    """Wait for a piece, press these buttons, and play to the end of the turn."""
    events = until_next_piece(game) | press(game, script)
    while game.phase in ("line-clear", "cascade"):
        events |= game.step(0)
    return Event(events)


def edit(game, edited):
    while not game.turn_begins_next:
        game.step(0)
    game.change_course(configure(edited), game.level)


def seen(game, name):
    """A value, as a trigger of the turn's end would read it."""
    return evaluate(game.copy(), Compiler(course(), {}).expression(name))


def kinds(game):
    return [gimmick.name for gimmick in active_gimmicks(game)]


@pytest.mark.parametrize(
    ("rows", "name"), [(1, "singles"), (2, "doubles"), (3, "triples"), (4, "fours")]
)
def test_a_clear_counts_by_its_size(rows, name):
    game = start("I", board("X.........", *["XXXXX.XXXX"] * rows))
    turn(game, "B H")
    sizes = {each: seen(game, each) for each in ("singles", "doubles", "triples", "fours")}
    assert sizes == dict.fromkeys(sizes, 0) | {name: 1}
    assert (seen(game, "clear_size"), seen(game, "clear_row"), seen(game, "piece_x")) == (
        rows,
        0,
        5,
    )


def test_singles_do_not_pass_for_a_four_and_every_part_of_a_goal_is_needed():
    game = start("I", "goal = { fours = 1, lines = 2 }\n" + board(*[WELL] * 6))
    for _ in range(6):
        turn(game)
    assert (game.lines, game.status) == (6, "playing")


@pytest.mark.parametrize(
    ("rows", "status"), [([WELL], "cleared"), (["X" + "." * 9, WELL], "playing")]
)
def test_an_all_clear_leaves_no_block(rows, status):
    game = start("I", "goal = { all_clears = 1 }\n" + board(*rows))
    turn(game)
    assert game.status == status


def test_a_cascades_link_counts_gems_and_targets_but_no_clear_size():
    game = start("I", "target_rows = [0, 1]\n" + board("@.........", "*XX....XXX", ".XXXXXXX@X"))
    assert turn(game) & Event.CHAIN
    names = ("gems", "targets", "singles", "chain", "best_chain", "all_clears", "clear_row")
    assert [seen(game, name) for name in names] == [2, 2, 1, 1, 1, 1, 1]
    assert game.lit_rows == []


def test_a_row_with_a_hard_block_counts_its_gem_and_its_target_and_is_no_all_clear():
    game = start("I", "target_rows = [0, 3]\n" + board("%@X....XXX"))
    assert turn(game) & (Event.GEM | Event.TARGET) == Event.GEM | Event.TARGET
    assert (seen(game, "gems"), seen(game, "all_clear"), game.lit_rows) == (1, 0, [3])
    assert game.board.text_rows() == ["X........."]


def test_an_arcade_big_pieces_two_rows_are_a_single():
    game = start("I", 'gimmicks = [{ kind = "big", arcade = true }]\n' + board(*["XX........"] * 2))
    turn(game)
    assert (seen(game, "singles"), seen(game, "doubles")) == (1, 0)


def test_a_gem_moves_with_its_block_but_is_not_copied_or_counted_when_erased():
    game = start(
        "I",
        board("@X........") + on_begin('"apply", gimmick = "mirror"', '"apply", gimmick = "rise"'),
    )
    assert game.board.text_rows() == ["........X@", "........XX"]
    game = start("I", board("@.........", "@X........") + on_begin('"erase", rows = 1'))
    assert [seen(game, name) for name in ("gems", "gems_left", "blocks")] == [0, 1, 2]


def test_the_fields_values():
    game = start("I", board("T........X", ".....T....", "X....T...."))
    names = ("height", "holes", "blocks", "grey_rows", "height_at(5)", "height_at(10)")
    assert [seen(game, name) for name in names] == [3, 3, 5, 2, 2, 0]
    assert [seen(game, f"block_at({x}, 0)") for x in (-1, 0, 1)] == [0, 1, 0]


def test_down_frames_counts_from_the_spawn_to_the_lock():
    game = start("T")
    press(game, "D2 . D H")
    assert seen(game, "down_frames") == 3
    turn(game)
    assert seen(game, "down_frames") == 0


def test_a_finite_queue_runs_out_through_the_hold_slot():
    game = start(None, 'sequence = "TO"\nrepeat = false', rules="cascade.size = 1")
    assert game.pieces_left == 2
    turn(game, "C H")
    assert (game.queue, game.hold.kind, game.hold.cascade, game.pieces_left) == ([], "T", False, 1)
    until_next_piece(game)
    assert (game.piece.kind, game.hold, press(game, "C") & Event.HOLD) == ("T", None, 0)
    press(game, "H")
    assert (game.status, game.lives, game.ending) == ("failed", 0, "out-of-pieces")


def test_what_is_left_of_a_finite_queue_stays_behind():
    game = start("I", 'sequence = "TOS"\nrepeat = false\ngoal = { pieces = 1 }', "")
    turn(game, "C H")
    assert (game.level, game.hold, [each.kind for each in game.queue]) == (2, None, ["I"] * 3)
    assert fd.deal_pieces(course('sequence = "TOS"\nrepeat = false'), 9) == "TOS"


@pytest.mark.parametrize(("goal", "status"), [("pieces = 2", "cleared"), ("pieces = 3", "failed")])
def test_the_piece_limit_comes_after_the_goal(goal, status):
    game = start("T", f"piece_limit = 2\ngoal = {{ {goal} }}")
    turn(game)
    turn(game)
    assert game.status == status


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


def test_a_new_try_waits_for_ready_and_keeps_totals_and_kept_counters():
    count = triggers(
        do(add("a"), add("kept")), 'when = "pieces == 2", ' + do('"lose", text = "Two"')
    )
    game = start("TO", "time_limit = 50\n" + count, head=COUNTERS, rules="lives = 3\nready = 4")
    turn(game, "C H")
    assert turn(game) & Event.LIFE_LOST
    lost = game.frame
    assert (game.phase, game.lives, game.pieces, game.hold.kind) == ("ready", 2, 2, "T")
    assert (game.board.text_rows(), game.counters) == ([], {"a": 0, "kept": 2})
    assert reason_text(game.mission.last_try_end) == "Two"
    until_next_piece(game)
    assert game.frame == lost + 5
    while game.lives == 2:
        game.step(0)
    assert game.frame == lost + 4 + 50
    press(game, ".99")
    assert (game.status, game.lives) == ("timed-out", 0)


def test_a_dig_goal_gets_back_the_stack_that_it_was_reached_with_and_the_same_draws():
    rise = on_begin('"apply", gimmick = { kind = "rise", rows = "random" }')
    dig = "goal = { dig = true }\npiece_limit = 1\n"
    for second in (dig + rise, dig + 'gimmicks = ["dig"]'):
        game = start("O", "goal = { pieces = 1 }", second, rules='lives = "unlimited"')
        turn(game)
        reached = game.board.text_rows()
        for _ in range(3):
            assert turn(game) & Event.LIFE_LOST
            assert (game.board.text_rows(), game.goal_progress) == (reached, len(reached))
        assert game.lives == 99


def test_a_rise_in_a_begin_trigger_that_pushes_the_stack_out_ends_the_game():
    rise = on_begin('"apply", gimmick = "rise", times = 30')
    game = start("T", board("X.........") + rise, rules="lives = 3")
    assert (game.frame, game.status, game.lives) == (0, "topped-out", 3)


@pytest.mark.parametrize(("goal", "status"), [("all_clears", "cleared"), ("doubles", "timed-out")])
def test_the_clock_waits_for_a_clear_that_only_the_turns_end_can_judge(goal, status):
    game = start("I", f"goal = {{ {goal} = 1 }}\ntime_limit = 3\n" + board(WELL))
    turn(game)
    assert game.status == status


def test_retry_gives_up_a_try_but_not_the_last_and_is_recorded(tmp_path):
    played = course(rules="lives = 2\nready = 2")
    replay = fd.run(played, [RETRY, 0, 0, RETRY, 0, 0, 0, RETRY])
    fd.save_replay(replay, tmp_path / "a.fdreplay")
    lines = list(fd.trace(fd.load_replay(tmp_path / "a.fdreplay")))
    assert [line["lives"] for line in lines] == [2] * 4 + [1] * 5
    assert (lines[-1]["phase"], fd.verify(replay)) == ("falling", None)


def test_a_changed_course_stops_dealing_a_piece_that_it_has_lost():
    shapes = do('"start", gimmick = { kind = "shapes", every_pieces = 1 }')
    game = start("O", triggers(f"when = 1, {shapes}"), head=own_piece("A", "X"))
    turn(game)
    edit(game, course(""))
    turn(game)
    assert (game.status, kinds(game)) == ("playing", [])


@pytest.mark.parametrize(
    ("before", "after", "rows"), [("lines = 5", "dig = true", 3), ("dig = true", "lines = 5", 0)]
)
def test_a_retry_goes_by_the_goal_that_the_changed_course_has(before, after, rows):
    first = "goal = { pieces = 1 }\n" + board("XXXX.XXXXX")
    made = [
        course(first, f"goal = {{ {goal} }}", rules="lives = 3", pieces="O")
        for goal in (before, after)
    ]
    game = fd.new_game(made[0])
    turn(game)
    edit(game, made[1])
    game.step(RETRY)
    assert (game.lives, game.board.stack_height) == (2, rows)


def test_a_changed_course_finds_the_grade_by_name_and_bounds_lives_that_were_unlimited():
    def graded(*names, lives):
        grades = ", ".join(f'{{ name = "{name}", when = "{name == "Gold":d}" }}' for name in names)
        return course("", head=f"grades = [{grades}]\n", rules=f"lives = {lives}")

    game = fd.new_game(graded("Gold", lives='"unlimited"'))
    turn(game)
    edit(game, graded("Tin", "Gold", lives=3))
    assert (game.grade, game.lives) == ("Gold", 3)
    edit(game, graded("Tin", "Gilt", "Pearl", lives=5))
    assert (game.grade, game.lives) == ("Gilt", 3)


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


def test_a_turn_knows_the_gems_and_grey_rows_of_its_own_clear():
    game = start("O", board("IIII..IIII", "@@XX..XXXX"))
    turn(game)
    assert [seen(game, name) for name in ("clear_gems", "clear_grey", "used_hold")] == [2, 1, 0]
    turn(game, "C . H")
    assert [seen(game, name) for name in ("clear_gems", "clear_grey", "used_hold")] == [0, 0, 1]


@pytest.mark.parametrize(("roof", "spin"), [("XXXXX.....", 1), ("XXXX......", 0)])
def test_a_spin_is_a_turn_into_a_place_with_no_way_out(roof, spin):
    game = start("O", board(roof, "XXXX..XXXX", "XXXX..XXXX"))
    until_next_piece(game)
    piece = game.piece
    piece.y = piece.rest_y = -piece.form.bottom
    piece.turned_last = True
    turn(game)
    assert (seen(game, "clear_size"), seen(game, "spin")) == (2, spin)


def test_a_changed_course_keeps_counters_by_name_and_what_has_fired_by_content():
    first = "when = 1, " + do(add("kept"), '"start", gimmick = "swap"')
    begin = f'on = "begin", {do(add("kept", 100))}'
    game = start("I", "target_rows = [0]\n" + board(WELL) + triggers(first), head=COUNTERS)
    turn(game)
    press(game, ".4")
    edited = course(
        'target_rows = [0, 1]\ngimmicks = ["big"]\n'
        + triggers(begin, f"when = 1, {do(add('kept', 10))}", first),
        head='counters = [{ name = "new", initial = 4 }, { name = "kept" }]',
        rules="lives = 5",
    )
    game.change_course(configure(edited), 1)
    assert (game.counters, game.lit_rows, game.lives) == ({"new": 4, "kept": 1}, [1], 1)
    assert kinds(game) == ["Big pieces", "Swapped sides"]
    turn(game)
    assert game.counters["kept"] == 11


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
