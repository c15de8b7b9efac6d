"""The review's verdicts, reasons and advice."""

import json

import pytest

import fd
from commands import tool
from fd.coaching.finesse import finesse_of
from games import ROOT, board, course, frames
from puzzles import puzzle

NO_HOLD = "hold = false"
WELL = board(*["XXXXXXXXX."] * 4)


def first_move(level, pieces, script, rules=NO_HOLD, **options):
    played = course(level, pieces=pieces, rules=rules)
    return fd.review(fd.run(played, frames(script)), **options).moves[0]


def with_advice(replay, move):
    """The game in which the better move takes the place of the player's."""
    game = fd.Playback(replay).at(move.start).copy()
    game.play(move.better.buttons)
    return game


def test_a_four_line_clear_is_good():
    move = first_move(WELL, "IOJL", ". B R9 .2 H .9")
    assert (move.verdict, move.reason, move.better) == ("good", "a four-line clear", None)


def test_covering_the_well_is_an_error():
    move = first_move(WELL, "OIJL", ". R9 .2 H .9")
    assert (move.is_error, move.reason) == (True, "covered the well")
    assert all(x < 9 for x, _ in move.better.cells)


def test_making_a_hole_is_an_error():
    move = first_move(board("XXXX.XXX.."), "OJLO", ". H .9")
    assert (move.is_error, move.reason) == (True, "made a hole")


def test_it_says_when_to_hold():
    move = first_move(board("X.X.X.X.X."), "OTJL", ". H .9", rules="")
    assert (move.reason, move.better.holds) == ("made a hole; should have held", True)
    assert move.better.keys.startswith("Hold ")


def test_a_piece_that_locks_untouched_is_named_with_the_first_such():
    played = course("gravity = 20\ndelays = { lock = 30, entry = 25 }", pieces="SZ", rules=NO_HOLD)
    result = fd.review(fd.run(played, [0] * 2000))
    errors = [move for move in result.moves if move.verdict != "good"]
    assert all(move.untouched and move.reason.startswith("locked untouched") for move in errors)
    assert result.findings[0].startswith(
        f"{len(errors)} pieces locked untouched in a poor place, from piece {errors[0].piece} on"
    )
    assert result.turning_point in errors


def test_a_late_press_is_too_slow_for_the_gravity():
    rows = board(*[".X........"] * 2, *[".XXXXXXXXX"] * 4)
    level = f'gravity = "1/4"\ndelays = {{ lock = 30, das = 5 }}\n{rows}'
    move = first_move(level, "IJJJ", ".70 B .2 H .9")
    assert move.reason.startswith("too slow for this gravity")


def test_a_t_spin_and_its_set_up_are_good():
    played = course(board("XXX...XXXX", "XXXX.XXXXX"), "", pieces="OTJL", rules=NO_HOLD)
    mission = course(
        "goal = { t_spins = 1 }\n" + board("XXX...XXXX", "XXXX.XXXXX"), pieces="OTJL", rules=NO_HOLD
    )
    replay = fd.run(played, fd.bot_game(mission, profile="perfect").inputs)
    assert [(move.verdict, move.reason) for move in fd.review(replay).moves] == [
        ("good", "sets up a T-spin"),
        ("good", "a T-spin that clears 2 lines"),
    ]


def test_a_move_is_judged_for_the_goal_unless_the_user_chooses():
    level = "goal = { fours = 1 }\n" + board(*["XXXXXXXXX."] * 4)
    burn = level, "JIOL", ". B R9 .2 H .9"
    assert first_move(*burn).loss > first_move(*burn, judged_for="survival").loss
    with pytest.raises(ValueError, match="goal, survival, score"):
        first_move(*burn, judged_for="style")


def test_a_puzzles_move_is_judged_by_whether_a_solution_is_left():
    played = puzzle("OO", "all_clears = 1", "XXXXXX....", "XXXXXX....", rules=NO_HOLD)
    thrown, later = fd.review(fd.run(played, frames(".61 R . R . R H .40 H .40"))).moves
    assert (thrown.verdict, thrown.reason) == ("blunder", "leaves no solution")
    assert (later.verdict, later.reason) == ("good", "no solution was left")
    assert {x for x, _ in thrown.better.cells} in ({6, 7}, {8, 9})


def test_tidy_stacking_has_few_errors_and_a_beginners_many():
    played = course('gravity = "1/60"\ngoal = { pieces = 80 }', defaults="")
    tidy, rough = (fd.review(fd.bot_game(played, profile=skill)) for skill in (70, 5))
    assert sum(move.is_error for move in tidy.moves) < 0.05 * len(tidy.moves)
    assert sum(move.is_error for move in rough.moves) > 0.15 * len(rough.moves)
    assert tidy.turning_point is None


@pytest.mark.parametrize("level", [1, 14, 21])
def test_the_advised_keys_reach_the_advised_cells(level):
    replay = fd.bot_game(fd.load_course("speed-road"), profile=10, level=level, alone=True)
    advised = [move for move in fd.review(replay).moves if move.better]
    assert advised
    for move in advised:
        game = with_advice(replay, move)
        assert (tuple(game.last_lock.piece.cells), game.pieces) == (move.better.cells, move.piece)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/golden/*.fdreplay")), ids=lambda path: path.stem
)
def test_every_kind_of_game_can_be_reviewed(path):
    replay = fd.load_replay(path)
    analysis = fd.Analysis(fd.Playback(replay))
    locked = [turn for turn in analysis.turns if turn.lock_frame][:12]
    replay = analysis.playback.recorder(locked[-1].lock_frame).replay()
    moves = fd.review(replay).moves
    assert [move.frame for move in moves] == [turn.spawn_frame for turn in locked]
    assert all(move.reason and move.loss >= 0 for move in moves)


def test_a_move_is_judged_on_the_board_of_its_own_try():
    played = course('sequence = "SSS"\nrepeat = false', rules=f"lives = 3\n{NO_HOLD}")
    moves = fd.review(fd.run(played, frames(". H " * 200)), judged_for="survival").moves
    assert len(moves) == 9
    assert [(m.worth, m.loss) for m in moves[:3]] == [(m.worth, m.loss) for m in moves[-3:]]


def test_finesse_counts_the_wasted_keys():
    played = course(board("XXX....XXX"), pieces="I", rules=NO_HOLD)
    replay = fd.run(played, frames(". L . R H .9 B . L . L . L . L H .3"))
    analysis = fd.Analysis(fd.Playback(replay))
    assert [finesse_of(analysis, turn) for turn in analysis.turns[:2]] == [(2, 0), (5, 2)]


def test_the_command(tmp_path):
    path = tmp_path / "a.fdreplay"
    fd.save_replay(fd.run(course(WELL, pieces="OIJL", rules=NO_HOLD), frames(". R9 .2 H .9")), path)
    (move,) = json.loads(tool("review", path, "--json").stdout)["moves"]
    assert (move["piece"], move["frame"], move["reason"]) == (1, 1, "covered the well")
    assert move["verdict"] in ("mistake", "blunder")
    text = tool("review", path).stdout
    assert text.startswith(f"Piece 1 (O), frame 1, {move['verdict']}: covered the well.\n  Better")
    assert (
        json.loads(tool("review", path, "--for", "Score", "--json").stdout)["judged_for"] == "score"
    )
    missing = tool("review", tmp_path / "none.fdreplay")
    assert (missing.exit_code, "none.fdreplay" in missing.stderr) == (1, True)
