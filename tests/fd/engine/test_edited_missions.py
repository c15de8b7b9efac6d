"""What a mission keeps when its course is changed in play."""

import pytest

import fd
from fd.configure import configure
from games import board, course, own_piece, press, start
from missions import COUNTERS, WELL, add, do, edit, kinds, triggers, turn
from schemas.buttons import RETRY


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
