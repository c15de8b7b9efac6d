"""Losing a try, and beginning the next."""

import pytest

import fd
from fd import Event
from fd.formatting.outcomes import reason_text
from games import board, course, press, start, until_next_piece
from missions import COUNTERS, WELL, add, do, on_begin, triggers, turn
from schemas.buttons import RETRY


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
