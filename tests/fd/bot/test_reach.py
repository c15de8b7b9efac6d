from itertools import pairwise, product

import pytest

import fd
from fd import Button, Event
from fd.bot.core.frame_search import counted_keys
from fd.bot.reachability import cheapest_way, cut_off_cells, placements_on_board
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


def brute_force(game, holds=False):
    """Every set of buttons on every frame, through the whole engine, with nothing pruned.

    With `holds`, the placements after a hold.
    """
    choices = [
        sum(c)
        for c in product(
            (0, 1, 2, 3),
            (0, B.CW, B.CW2, B.CCW, B.CCW2),
            (0, B.DOWN, B.SONIC, B.HARD),
            {0, B.HOLD * holds},
        )
    ]
    found, seen, waiting = set(), set(), [game]
    while waiting:
        before = waiting.pop()
        for held in choices:
            after = before.copy()
            if after.step(held) & Event.LOCK:
                if after.hold_used == holds:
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
                key += (after.hold_used, held & B.HOLD and not after.hold_used)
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
    assert cheapest_way(start("O"), [(0, 0), (0, 1), (1, 0), (1, 1)])[0].keys == 1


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


def through_hold(game):
    found = [placement for placement in fd.placements(game, hold=True) if placement.holds]
    for placement in found:
        assert locked_by(game, placement.buttons) == placement.cells
    return found


WELLS = "gravity = 20\ndelays = { lock = 3, das = 2 }\n" + board("XXXXXX..XX", "XXXXXX..X.")


@pytest.mark.parametrize(
    ("rules", "before"),
    [("ready = 2", ""), ("ihs = false", ""), ("", "."), ("ready = 1\nihs = false", "C")],
    ids=["between-pieces", "no-time-to-charge", "mid-turn", "hold-is-down"],
)
def test_the_placements_through_hold_are_those_of_brute_force(rules, before):
    game = start("OS", WELLS, rules=rules)
    press(game, before)
    found = through_hold(game)
    assert {placement.kind for placement in found} == {"S"}
    assert {tuple(placement.cells) for placement in found} == brute_force(game, holds=True)


def test_a_hold_button_that_is_down_is_let_go_first_at_no_cost_in_keys():
    game = start("OS", WELLS, rules="ready = 1\nihs = false")
    press(game, "C2")
    assert min(placement.keys for placement in through_hold(game)) == 0


def test_hold_adds_to_the_list_and_changes_nothing_in_it():
    game = start("TO", "gravity = 20")
    plain, both = fd.placements(game), fd.placements(game, hold=True)
    assert isinstance(plain, list)
    assert plain.complete
    assert both.complete
    assert [(each.buttons, each.holds) for each in both[: len(plain)]] == [
        (each.buttons, False) for each in plain
    ]
    assert len(both) == len(plain) + 9


@pytest.mark.parametrize(
    ("level", "before"),
    [('gimmicks = ["no-hold"]', "."), ("", ". C ."), ('sequence = "T"\nrepeat = false', "")],
)
def test_where_hold_does_nothing_it_adds_nothing(level, before):
    game = start("TI", f"{level}\n{WELLS}")
    press(game, before)
    assert fd.placements(game)
    assert through_hold(game) == []


def test_a_search_that_is_cut_short_says_so():
    def found(das):
        return fd.placements(start("O", f"gravity = 20\ndelays.das = {das}", rules="ready = 90"))

    assert (found(2).complete, found(70).complete) == (True, False)


@pytest.mark.skipif(fd.engine_build() != "pure", reason="compiled constants cannot be changed")
def test_the_bound_on_states_cuts_a_search_short(monkeypatch):
    game = start("T", "gravity = 20")
    whole = fd.placements(game)
    monkeypatch.setattr("fd.bot.core.frame_search._MOST_NODES", 20)
    part = fd.placements(game)
    assert (whole.complete, part.complete) == (True, False)
    assert 0 < len(part) < len(whole)
    assert not cheapest_way(game, whole[-1].cells).complete
