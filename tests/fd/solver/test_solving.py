import itertools

import pytest

import fd
from fd.engine.gimmick import Behaviour
from fd.solver.core.traits import Traits
from fd.solver.solving import solve_level, solve_queues
from games import board, course
from puzzles import played, puzzle

NO_HOLD = "hold = false"
BOX = ["XXXXXX...."] * 4


def solved(course, level=1, **options):
    answer = solve_level(course, level, **{"count": 1000, "seconds": 120} | options)
    for solution in answer.solutions:
        game = played(course, solution)
        assert game.status == "cleared" or game.level > level
        assert game.pieces == solution.pieces
    return answer


def summary(course, **options):
    answer = solved(course, **options)
    return answer.verdict, answer.pieces, answer.count if answer.count_is_exact else None


def test_the_order_of_the_pieces_does_not_make_another_solution():
    answer = solved(puzzle("OO", "all_clears = 1", *BOX[:2]))
    assert (answer.verdict, answer.pieces, answer.count, answer.reason) == ("solvable", 2, 1, "")
    assert answer.solutions[0].notation == "O g1 h1 g2 h2, O i1 j1 i2 j2"


def test_hold_is_used_and_the_piece_limit_is_kept():
    rows = BOX[:2]
    assert summary(puzzle("SOO", "all_clears = 1", *rows)) == ("solvable", 2, 1)
    assert summary(puzzle("SOO", "all_clears = 1", *rows, rules=NO_HOLD)) == ("unsolvable", None, 0)
    limited = puzzle("SOO", "all_clears = 1", *rows, level="piece_limit = 1")
    assert summary(limited) == ("unsolvable", None, 0)


def test_longer_solutions_are_counted_after_the_shortest():
    answer = solved(puzzle("OI", "lines = 1", "XXXXXX...."))
    # The I alone; or an O on one of the six places on the blocks, and then the I.
    assert [solution.pieces for solution in answer.solutions] == [1, 2, 2, 2, 2, 2, 2]
    assert (answer.pieces, answer.count, answer.count_is_exact) == (1, 7, True)


def test_a_count_that_stops_at_its_cap_is_not_exact():
    answer = solved(puzzle("OI", "lines = 1", "XXXXXX...."), count=3)
    assert (answer.count, answer.count_is_exact) == (3, False)


def test_gravity_can_put_a_place_out_of_reach():
    wall = [".X........"] * 3
    rows = [*wall, ".XXXXXXXXX"]
    assert summary(puzzle("I", "lines = 1", *rows))[0] == "solvable"
    assert summary(puzzle("I", "lines = 1", *rows, gravity=1))[0] == "solvable"
    assert summary(puzzle("I", "lines = 1", *rows, gravity=20))[0] == "unsolvable"


def test_the_lock_delay_can_put_a_place_out_of_reach():
    def verdict(lock):
        level = f"delays = {{ lock = {lock} }}"
        return summary(puzzle("O", "lines = 1", "..XXXXXXXX", level=level, gravity=20))[0]

    # With auto-shift charged, the O slides a column a frame, and needs four.
    assert [verdict(3), verdict(4)] == ["unsolvable", "solvable"]


def test_auto_shift_is_charged_under_the_piece_before():
    level = "delays = { entry = 0, line_entry = 0, line_clear = 0, lock = 4, das = 3 }"
    rows = ["....XXXXXX"]
    assert summary(puzzle("OO", "lines = 1", *rows, level=level, rules=NO_HOLD, gravity=20))[0] == (
        "solvable"
    )


@pytest.mark.parametrize(("forbidden", "is_spin"), [("t_spin", False), ("not t_spin", True)])
def test_a_spin_is_told_from_a_slide_into_the_same_cells(forbidden, is_spin):
    level = f'triggers = [{{ whenever = "{forbidden}", do = [{{ kind = "lose" }}] }}]'
    corner = puzzle("T", "pieces = 1", "X....XXXXX", ".....XXXXX", level=level)
    (tucked,) = [each for each in solved(corner).solutions if each.notation == "T a1 b1 c1 b2"]
    assert played(corner, tucked).last_lock.t_spin == is_spin


def test_a_cascade_starts_a_new_page():
    rows = ["X.........", "*XXXXX....", ".XXXXXXXXX", "XXXXXXXX.."]
    answer = solved(puzzle("IO", "lines = 3", *rows, rules=NO_HOLD))
    (solution,) = answer.solutions
    assert solution.notation == "I g3 h3 i3 j3 / O i1 j1 i2 j2"
    assert [page.board for page in solution.pages] == [tuple(rows), ("XXXXXXXX..",)]


def test_cleared_rows_are_put_back_in_the_picture():
    answer = solved(puzzle("IJ", "all_clears = 1", "XXXXXXX...", "XXXXXX....", "XXXXXXXXX."))
    (page,) = answer.solutions[0].pages
    assert answer.count == 1
    assert page.pieces[1].cells == ((7, 2), (8, 2), (9, 0), (9, 2))


def test_a_gimmick_moves_the_stack_between_pieces():
    mirror = 'gimmicks = [{ kind = "mirror", every_pieces = 1 }]'
    answer = solved(puzzle("OO", "all_clears = 1", *BOX[:2], level=mirror))
    assert sorted(solution.notation for solution in answer.solutions) == [
        "O g1 h1 g2 h2 / O a1 b1 a2 b2",
        "O i1 j1 i2 j2 / O c1 d1 c2 d2",
    ]


def test_a_time_limit_is_met_to_the_frame():
    def verdict(frames):
        return summary(puzzle("O", "lines = 1", "..XXXXXXXX", level=f"time_limit = {frames}"))[0]

    assert [verdict(3), verdict(4)] == ["unsolvable", "solvable"]


def test_a_piece_waits_for_the_clock():
    waiting = puzzle("I", 'lines = 1, time = "10s"', "XXXXXX....")
    answer = solved(waiting)
    assert (answer.pieces, answer.count, answer.count_is_exact) == (1, 1, True)
    assert played(waiting, answer.solutions[0]).level_time == 600


def test_a_wait_that_cannot_be_made_is_not_called_impossible():
    answer = solved(puzzle("I", 'time = "10s"', gravity=20))
    assert (answer.verdict, answer.count_is_exact) == ("unknown", False)
    assert "wait" in answer.reason


def test_a_level_that_calculates_with_the_clock_is_never_called_unsolvable():
    odd = 'triggers = [{ whenever = "time % 1000 != 999", do = [{ kind = "lose" }] }]'
    answer = solved(puzzle("I", "lines = 1", "XXXXXX....", level=odd))
    assert answer.verdict == "unknown"
    assert "clock" in answer.reason


def test_a_message_by_the_clock_costs_no_proof():
    hint = 'triggers = [{ when = "time % 7 == 0", do = [{ kind = "say", text = "Hm" }] }]'
    assert summary(puzzle("S", "lines = 1", "XXXXXX....", level=hint)) == ("unsolvable", None, 0)


def test_chance_needs_a_seed():
    random = course(f"goal = {{ lines = 1 }}\npiece_limit = 2\n{board('XXXXXXX...')}")
    assert "seed" in solved(random).reason
    assert solved(random).verdict == "unknown"
    answer = solved(random, seed=5)
    assert (answer.verdict, answer.seed) == ("solvable", 5)
    assert solved(puzzle("I", "lines = 1", "XXXXXX...."), seed=5).seed is None


def test_progress_can_cancel():
    def cancel(share):
        assert 0 <= share <= 1
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve_level(puzzle("I", "pieces = 1"), 1, progress=cancel)


def test_a_level_with_no_end_of_pieces_can_be_solved():
    assert solved(course("goal = { lines = 1 }", pieces="IIO"), count=0).pieces == 3


def test_a_level_with_no_end_of_pieces_can_be_proved_lost():
    low = 'goal = { lines = 1 }\ntriggers = [{ when = "pieces == 2", do = [{ kind = "lose" }] }]'
    assert summary(course(low, pieces="O")) == ("unsolvable", None, 0)


def test_running_out_of_time_is_unknown():
    answer = solved(puzzle("SZSZSZSZT", "t_spins = 1, best_combo = 1"), seconds=1e-9)
    assert (answer.verdict, answer.count_is_exact) == ("unknown", False)
    assert answer.reason == "the search did not end within 1e-09 s"


def test_the_nearest_miss_says_what_it_lacks():
    unsolvable = puzzle("IO", "all_clears = 1", *BOX[:2], rules="lives = 3")
    miss = solved(unsolvable, nearest_miss=True).nearest_miss
    assert miss.shortfall == "10 blocks left"
    assert miss.attempt.pieces == 2


@pytest.mark.parametrize(
    ("notation", "works", "others", "shorter"),
    [
        ("I g1 h1 i1 j1", True, 6, False),
        ("I g1 h1 i1 j1, O a2 b2 a3 b3", True, 6, True),
        ("O g1 h1 g2 h2", False, 7, False),
    ],
)
def test_the_intended_solution_is_compared_with_the_others(notation, works, others, shorter):
    level = f'solution = "{notation}"'
    intention = solved(puzzle("OI", "lines = 1", "XXXXXX....", level=level)).intention
    assert (intention.works, len(intention.others)) == (works, others)
    assert (intention.shorter is not None) == shorter


def test_a_later_level_says_what_it_would_inherit():
    level = 'goal = { lines = 2 }\nsequence = "OOOOO"\nrepeat = false\n'
    levels = course(level, level, level + 'board = ""')
    caveats = [solved(levels, number, count=0).caveat for number in (1, 2, 3)]
    assert caveats == ["", "A whole game brings the stack from the levels before.", ""]


@pytest.mark.parametrize(
    ("sequence", "goal", "rows"),
    [
        ("TLJ", "all_clears = 1", ["XXXXXX....", "XXXXXX....", "XXXXXX...."]),
        ("JLO", "lines = 2", ["XXXXX.....", "XXXXXX...."]),
        ("JO", "gems = 1", ["XX@XXX....", "XXXXX@X..."]),
        ("LO", "score = 300", ["XXXXXXX...", "XXXXXXX..."]),
        ("IJ", "best_chain = 1", ["X.........", "*XXXXX....", ".XXXXXXXXX"]),
    ],
)
def test_the_bounds_lose_no_solution(sequence, goal, rows):
    # A trigger that might win switches them off.
    never = 'triggers = [{ when = "lines < 0", do = [{ kind = "win" }] }]'
    bounded = summary(puzzle(sequence, goal, *rows, rules=NO_HOLD))
    assert bounded[2]
    assert bounded == summary(puzzle(sequence, goal, *rows, rules=NO_HOLD, level=never))


def test_the_share_of_queues_agrees_with_solution_finder():
    # knewjade's solution-finder, given this game's kicks, also finds 438.
    box = puzzle("I", "all_clears = 1", *BOX, level="piece_limit = 4")
    queues = list(map("".join, itertools.permutations("IJLOSTZ", 4)))
    verdicts = [answer.verdict for answer in solve_queues(box, 1, queues, seconds=120)]
    assert (verdicts.count("solvable"), verdicts.count("unsolvable")) == (438, 402)


def test_an_unknown_behaviour_is_refused_rather_than_ignored():
    if fd.engine_build() == "compiled":
        pytest.skip("a compiled class cannot be subclassed")
    game = fd.new_game(puzzle("I", "lines = 1", level='gimmicks = ["no-hold"]'))
    game.conditions.gimmicks[0].behaviour = type("Novel", (Behaviour,), {})()
    with pytest.raises(TypeError, match="Novel"):
        Traits(game)
