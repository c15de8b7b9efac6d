from itertools import pairwise, product

import pytest

import fd
from fd import Button, Event
from fd.bot.core.frame_search import counted_keys
from fd.bot.core.reach import cheapest_way
from fd.bot.reachability import cut_off_cells, placements_on_board
from games import board, course, own_piece, press, start

B = Button
SMALL_CASES = {
    "20g-short-lock": (
        "T",
        "gravity = 20\ndelays = { lock = 3, das = 2 }\n" + board("..X....X..", "X.XX.X.XX."),
        "",
    ),
    "20g-kicks": (
        "I",
        "gravity = 20\ndelays = { lock = 3, das = 1 }\n"
        + board("...X.X....", "X..X.X..X.", "X..X.X..X."),
        "",
    ),
    "fraction": (
        "L",
        'gravity = "13/2"\ndelays = { lock = 2, das = 2, arr = 2 }\n'
        + board("XX.....XXX", "X.......XX"),
        'kick_das = "held"',
    ),
    "tuck": (
        "S",
        'gravity = "1/2"\ndelays = { lock = 2, das = 1 }\n'
        + board("XXX...XXXX", "XX.....XXX", "XXX..XXXXX", *["XXXXXXXXX."] * 17),
        'lock_start = "landing"',
    ),
    "down-held": (
        "O",
        'gravity = "1/2"\ndelays = { lock = 2, das = 2 }\n'
        + board("XXXX..XXXX", "XXX....XXX", "XXX....XXX", *["XXXXXXXXX."] * 17),
        'down_lock = "held"\nsonic_drop = false\nhard_drop = false',
    ),
}


def brute_force(game):
    """Every set of buttons on every frame, through the whole engine, with nothing pruned."""
    choices = [
        sum(c)
        for c in product(
            (0, 1, 2, 3), (0, B.CW, B.CW2, B.CCW, B.CCW2), (0, B.DOWN, B.SONIC, B.HARD)
        )
    ]
    found, seen, waiting = set(), set(), [game]
    while waiting:
        before = waiting.pop()
        for held in choices:
            after = before.copy()
            if after.step(held) & Event.LOCK:
                found.add(tuple(after.last_lock.piece.cells))
            elif after.status == "playing":
                level, p = after.conditions, after.piece
                charge = min(
                    after.shift_charge, level.das + (after.shift_charge - level.das) % level.arr
                )
                state = p and (
                    p.form,
                    p.x,
                    p.y,
                    p.remainder,
                    p.lock_timer,
                    p.down_pressed_since_entry,
                )
                # Only Down and the sides matter to the next frame: each turn has a second key.
                key = (state, after.timer, held & 7, after.shift_direction, charge)
                if key not in seen:
                    seen.add(key)
                    waiting.append(after)
    return found


def locked_by(game, buttons):
    game = game.copy()
    game.play(buttons[:-1])
    assert game.step(buttons[-1]) & Event.LOCK
    assert game.pieces == 1
    return game.last_lock.piece.cells


@pytest.mark.parametrize("name", SMALL_CASES)
def test_the_search_finds_exactly_what_brute_force_does(name):
    letter, level, rules = SMALL_CASES[name]
    game = start(letter, level, rules=f"ready = 2\n{rules}")
    found = fd.placements(game)
    assert {tuple(placement.cells) for placement in found} == brute_force(game)
    assert len(found) > 2


ROUGH = board("XX......X.", "X...X..XX.", "XX.XX...XX")


@pytest.mark.parametrize("gravity", ["0", '"2/5"', "20"])
@pytest.mark.parametrize(
    "gimmick",
    [
        "",
        '"swap"',
        '{ kind = "big", arcade = true }',
        '{ kind = "roll", every_time = 5 }',
        '"no-hard-drop"',
        '"lock-on-contact"',
    ],
)
def test_every_path_plays_out_to_its_placement_with_its_keys(gravity, gimmick):
    level = f"gravity = {gravity}\ndelays.das = 2\ngimmicks = [{gimmick}]\n" + ROUGH
    game = start("U", level, head=own_piece("U", "XX", "X."), rules="ready = 3")
    found = fd.placements(game)
    assert found
    for placement in found:
        assert locked_by(game, placement.buttons) == placement.cells
        assert placement.keys == sum(
            counted_keys(*pair) for pair in pairwise([0, *placement.buttons])
        )


def test_a_t_spin_is_found_from_mid_fall_and_finesse_counts_a_slide_as_one_key():
    game = start("T", board("...X......", "XXX...XXXX", "XXXX.XXXXX"))
    press(game, ". S")
    assert [(3, 1), (4, 0), (4, 1), (5, 1)] in [
        placement.cells for placement in fd.placements(game)
    ]
    assert cheapest_way(start("O"), [(0, 0), (0, 1), (1, 0), (1, 1)]).keys == 1


def test_20g_cuts_off_what_lies_behind_a_wall():
    wall = board(*["..X......."] * 4)
    cut_off = {}
    for gravity in ("20", '"1/2"'):
        played = course(f"gravity = {gravity}\n{wall}")
        cut_off[gravity] = cut_off_cells(
            fd.new_game(played).board, placements_on_board(played, 0, "O")
        )
    assert (0, 0) in cut_off["20"]
    assert cut_off['"1/2"'] == []
