"""Each gimmick and goal, to the frame."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fd
from fd import Event
from games import board, course, course_text, own_piece, press, start, until_next_piece
from schemas.files.course_text import CourseText
from schemas.gimmicks import GIMMICKS
from strategies import SEEDS, mashing

GAP = "XXX....XXX"


def having(*gimmicks):
    return f"gimmicks = [{', '.join(f'{{ kind = {text} }}' for text in gimmicks)}]\n"


def after_drops(game, count):
    for _ in range(count):
        until_next_piece(game)
        press(game, "H")
    return game.board.text_rows()


def test_a_pattern_rises_from_its_top_row_down_and_repeats():
    pattern = ["J.........", ".*........"]
    rise = f'"rise", rows = "pattern", every_pieces = 1, count = 3, pattern = {pattern}'
    rows = after_drops(start("I", having(rise)), 1)
    assert rows == ["...IIII...", "J.........", ".*........", "J........."]


def test_random_rows_have_their_holes_and_follow_the_seed():
    level = having('"rise", rows = "random", holes = 3, every_pieces = 1, count = 4')
    one, same, other = (after_drops(start("I", level, seed=seed), 1)[1:] for seed in (1, 1, 2))
    assert [row.count(".") for row in one] == [3] * 4
    assert one == same != other


@pytest.mark.parametrize(("wait", "rows"), [(18, 0), (19, 1), (39, 2)])
def test_timed_rows_wait_for_the_end_of_the_turn(wait, rows):
    game = start("I", having('"rise", every_time = 20'))
    assert Event.RISE not in press(game, f".{wait}")
    press(game, "H")
    assert game.board.stack_height == 1 + rows


@pytest.mark.parametrize(
    ("gimmick", "rows"),
    [
        ('"mirror"', ["*..IIII.LJ"]),
        ('"scroll"', ["L.IIII..*J"]),
        ('"scroll", direction = "right"', ["*JL.IIII.."]),
        ('"negative"', ["..X....XX."]),
    ],
)
def test_stack_gimmicks_act_at_the_end_of_the_nth_turn(gimmick, rows):
    game = start("I", having(f"{gimmick}, every_pieces = 1") + board("JL.......*"))
    assert Event.STACK_CHANGED in press(game, "H")
    assert game.board.text_rows() == rows


def test_gimmicks_act_in_the_order_listed_and_not_when_the_goal_is_met():
    mirror, scroll = '"mirror", every_pieces = 1', '"scroll", every_pieces = 1'
    assert after_drops(start("I", having(mirror, scroll)), 1) == ["..IIII...."]
    assert after_drops(start("I", having(scroll, mirror)), 1) == ["....IIII.."]
    assert after_drops(start("I", having(scroll) + "goal = { pieces = 1 }"), 1) == ["...IIII..."]


def test_a_row_filled_by_a_gimmick_is_cleared_by_the_next_lock():
    game = start(
        "I", having('"negative", every_pieces = 2') + board("J.........", *[".........."] * 3)
    )
    assert after_drops(game, 2)[1] == "XXXXXXXXXX"
    assert game.lines == 0
    after_drops(game, 1)
    assert game.lines == 1


@pytest.mark.parametrize(("blocks", "left"), [(3, 10), (50, 0)])
def test_a_shotgun_removes_exactly_its_blocks(blocks, left):
    game = start(
        "I", having(f'"shotgun", every_pieces = 1, blocks = {blocks}') + board("XXXXXXXXX.")
    )
    assert len("".join(after_drops(game, 1)).replace(".", "")) == left


def test_a_dig_field_is_there_from_frame_0():
    rows = start(
        "I", having('"dig", rows = 7, holes = 2, mess = 0, cascade_blocks = 3')
    ).board.text_rows()
    assert len({row.replace("*", "X") for row in rows}) == 1
    assert (len(rows), rows[0].count("."), sum("*" in row for row in rows)) == (7, 2, 3)


def test_every_nth_piece_is_hard_and_takes_two_clears():
    game = start("I", having('"hard", every_pieces = 2') + board(GAP, GAP))
    after_drops(game, 2)
    until_next_piece(game)
    assert (game.lines, game.board.text_rows()) == (2, ["...IIII..."])


@pytest.mark.parametrize(("speed", "locks"), [(500, 10), (100, 50), (50, 100)])
def test_gauge_speed(speed, locks):
    assert start("I", having(f'"gauge", speed = {speed}')).conditions.gauge.size == 2 * locks


def test_every_nth_piece_is_big_also_out_of_hold():
    game = start("O", having('"big", every_pieces = 2'))
    press(game, "C")
    assert len(game.piece.cells) == 4
    press(game, "H .2 C")
    assert len(game.piece.cells) == 16


def test_an_arcade_piece_moves_two_columns_and_counts_half_its_rows():
    game = start("I", having('"big", arcade = true') + board("........XX", "........XX"))
    press(game, ".")
    assert game.piece.cells[0] == (2, 18)
    press(game, "L")
    assert game.piece.cells[0] == (0, 18)
    press(game, "H")
    assert (game.lines, game.score, game.board.text_rows()) == (1, 100, [])


@pytest.mark.parametrize(("shape", "cells", "left"), [("XXXXX", 20, 0), ("XXXXXX", 6, 2)])
def test_a_wide_piece_is_made_big_only_if_it_would_fit(shape, cells, left):
    game = start("P", having('"big"'), head=own_piece("P", shape), rules="hidden_rows = 2")
    press(game, ".")
    assert (len(game.piece.cells), game.piece.cells[0][0]) == (cells, left)
    assert Event.ROTATE in press(game, "B")


def test_an_own_shape_turns_in_its_square():
    game = start("U", head=own_piece("U", "XXX", "X.X"))
    press(game, ".")
    assert game.piece.cells == [(3, 18), (3, 19), (4, 19), (5, 18), (5, 19)]
    press(game, "B")
    assert game.piece.cells == [(4, 17), (4, 19), (5, 17), (5, 18), (5, 19)]


def test_own_shapes_are_dealt_between_the_usual_pieces():
    odd = course(having('"shapes", every_pieces = 3'), head=own_piece("U", "XXX", "X.X"))
    letters = fd.deal_pieces(odd, 30)
    assert (letters[2::3], letters.replace("U", "")) == ("U" * 10, fd.deal_pieces(course(), 20))


def test_a_rolling_piece_turns_by_its_own_clock():
    game = start("T", having('"roll", every_time = 3, direction = "ccw"'))
    assert [game.step(0) is None or game.piece.rotation for _ in range(7)] == [0, 0, 0, 3, 3, 3, 2]


def test_a_piece_transforms_as_it_turns_but_is_held_as_it_was_dealt():
    game = start("TO", having('"transform", order = "TLI"'))
    kinds = [press(game, held) is None or game.piece.kind for held in ("B", "Y", "B", "A")]
    assert kinds == ["T", "L", "I", "L"]
    press(game, "C")
    assert game.hold.kind == "T"


@pytest.mark.parametrize(
    ("kind", "script"), [("no-hold", "C . C"), ("no-hard-drop", "H . H"), ("no-rotation", "B . A")]
)
def test_a_button_that_is_taken_away_does_nothing(kind, script):
    assert press(start("T", having(f'"{kind}"')), script) == Event.SPAWN


def test_swapped_sides_move_and_kick_the_other_way():
    game = start("T", having('"swap"'))
    game.explain = True
    press(game, "L5 LB")
    assert (game.piece.x, game.explanation.rotations[0].situation) == (5, "right-das")


def test_lock_on_contact():
    game = start("I", having('"lock-on-contact"') + "gravity = 10")
    assert Event.LOCK not in press(game, ".")
    assert Event.LOCK in press(game, ".")
    assert game.last_lock.cause == "contact"


def test_a_timed_goal_that_ends_in_mid_piece_waits_for_the_turn():
    game = start("I", "goal = { time = 10 }\ntime_limit = 15", rules="ready = 5")
    press(game, ".5 .8 H .30")
    assert (game.status, game.pieces) == ("playing", 1)
    press(game, "H")
    assert game.status == "cleared"


@pytest.mark.parametrize(("limit", "frame"), [("time_limit = 20", 26), ("deadline = 20", 25)])
def test_time_runs_out_on_its_frame(limit, frame):
    game = start("I", "goal = { pieces = 1 }", limit, rules="ready = 5")
    press(game, ".5 H .99")
    assert (game.status, game.frame, game.piece) == ("timed-out", frame, None)


def test_a_goal_met_on_the_last_frame_beats_the_time_limit():
    game = start("I", "goal = { lines = 1 }\ntime_limit = 5\n" + board(GAP))
    press(game, ".4 H .9")
    assert game.status == "cleared"


@pytest.mark.parametrize(
    ("goal", "pieces"),
    [("dig = true", 2), ("score = 101", 2), ("score = 100", 1), ("cascades = 1", 1)],
)
def test_goals(goal, pieces):
    game = start("I", f"goal = {{ {goal} }}\n" + board(GAP, "XX*....XXX"))
    press(game, ".")
    game.play([0, fd.Button.HARD] * 50)
    assert game.status == "cleared"
    assert game.pieces == pieces


def test_an_endless_level_ends_only_at_the_top():
    game = start("I", "goal = { endless = true }\n" + board(*[GAP] * 15))
    game.play([0, fd.Button.HARD] * 999)
    assert (game.status, game.lines) == ("topped-out", 15)


@pytest.mark.parametrize(
    ("level", "message"),
    [
        (having('"invisible"', '"fade"'), '"fade" clashes with "invisible"'),
        (having('"transform"', '"no-rotation"'), "transforms only by turning"),
        (having('"big"', '"big"'), "listed twice"),
        (having('"layer"', '"layer"'), "the picture is listed twice"),
        (having('"dig"') + board(GAP), "would replace the level's board"),
        (having('"negative"') + "goal = { dig = true }", "would wipe out"),
        (having('"gauge"') + "cascade.enabled = false", "switched off"),
        (having('"shapes"'), "no pieces of its own"),
        (having('"rise", rows = "pattern"'), "it has no pattern"),
        (having('"rise", rows = "pattern", pattern = "XXXXXXXXXX"'), "it is full"),
        (having('"rise", every_pieces = 1, every_time = 1'), "are both given"),
    ],
)
def test_what_makes_no_sense_is_a_course_error(level, message):
    (error,) = CourseText(course_text(level)).errors
    assert message in error.message


@given(st.lists(st.sampled_from(list(GIMMICKS)), min_size=2, max_size=7, unique=True), SEEDS)
def test_gimmicks_combine_and_survive_a_seek(kinds, seed):
    often = {kind for kind in kinds if "every_pieces" in GIMMICKS[kind].model_fields}
    level = having(*[f'"{kind}"' + ", every_pieces = 2" * (kind in often) for kind in kinds])
    source = CourseText(course_text(level + "gravity = 0.5", head=own_piece("P", "XXX", "XX.")))
    if source.errors:
        assert all("clashes" in error.message for error in source.errors)
        return
    game = fd.new_game(source.course, seed=seed)
    playback = fd.Playback(fd.run(source.course, mashing(seed), seed=seed))
    for held in mashing(seed)[: playback.last_frame]:
        game.step(held)
        assert not any(
            game.board.is_solid(*cell) for cell in (game.piece.cells if game.piece else [])
        )
        if game.frame % 50 == 0:
            assert playback.at(game.frame).checksum() == game.checksum()
    assert playback.mismatch is None


def test_a_piece_transforms_into_one_of_the_courses_own():
    level = 'gimmicks = [{ kind = "transform", order = "TA" }]'
    game = start("T", level, head=own_piece("A", "XXX", "X.X"))
    press(game, ". B")
    assert (game.piece.kind, len(game.piece.cells)) == ("A", 5)
