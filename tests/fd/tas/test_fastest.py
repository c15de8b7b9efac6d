import random

import pytest

import fd
from fd.engine.probing import probing_copy
from fd.tas.placing import fastest_inputs, places_from
from games import board, frames, start

DELAYS = "delays = { entry = 4, lock = 4, das = 3, arr = 2 }"
DEPTH = 4
BUTTONS = [
    side | turn | drop
    for side in frames(". L R LR")
    for turn in frames(". A B")
    for drop in frames(". D S H SD")
]


def quickest_by_brute_force(game):
    """Every button on every frame, with no pruning but of states that are just the same."""
    wait, found, layer = game.timer, {}, [probing_copy(game)]
    for frame in range(1, wait + DEPTH + 1):
        coming = {}
        for before in layer:
            for buttons in BUTTONS if frame > wait else frames(". L R LR"):
                after = probing_copy(before)
                # A turn's second button is two bits up.
                buttons += 3 * (buttons & before.held & sum(frames("A B")))
                if after.step(buttons) & fd.Event.LOCK:
                    found.setdefault(tuple(after.last_lock.piece.cells), frame)
                elif after.ending is None:
                    words = tuple(after.piece.words()) if after.piece else ()
                    # Either button of a turn does the same.
                    held = after.held & sum(frames("L R D H"))
                    coming[held, after.shift_direction, after.shift_charge, words] = after
        layer = coming.values()
    return found


@pytest.mark.parametrize(
    ("piece", "gravity", "rules"),
    [
        ("T", "0", ""),
        ("I", "20", ""),
        ("S", '"3/2"', ""),
        ("L", "20", "hard_drop = false"),
        ("J", '"1/2"', 'hard_drop = false\ndown_lock = "held"'),
        ("Z", "20", 'hard_drop = false\ndown_lock = "none"'),
        ("T", "1", "irs = false\nsonic_drop = false"),
    ],
)
def test_no_buttons_at_all_reach_a_place_sooner(piece, gravity, rules):
    dice = random.Random(piece + gravity)
    rows = ["".join(dice.choice("X...") for _ in range(10)) for _ in range(4)]
    defaults = f"gravity = {gravity}\n{DELAYS}"
    game = start(piece, board(*rows), defaults=defaults, rules=f"ready = 4\n{rules}")
    quickest, taken = quickest_by_brute_force(game), {}
    for placement in places_from(game, False, lambda: None):
        buttons, after = fastest_inputs(game, placement), game.copy()
        after.play(buttons)
        assert (after.last_lock.piece.cells, after.last_lock.frame) == (
            placement.cells,
            len(buttons),
        )
        if len(buttons) <= game.timer + DEPTH:
            taken[tuple(placement.cells)] = len(buttons)
    assert len(quickest) > 3
    assert taken == quickest


def test_it_presses_no_more_than_it_must_and_charges_in_the_wait():
    game = start("OT", rules="ready = 20")
    ways = {p.cells[0]: fastest_inputs(game, p) for p in places_from(game, False, lambda: None)}
    assert ways[4, 0] == frames(".20 H")
    assert ways[3, 0] == frames(".20 LH")
    assert ways[0, 0] == frames(".15 L8 LH")


def test_hold_brings_out_the_next_piece_on_the_spawn_frame():
    game = start("OT", rules="ready = 2")
    flat = next(p for p in places_from(game, True, lambda: None) if not p.keys)
    assert (flat.kind, fastest_inputs(game, flat)) == ("T", frames(".2 HC"))
    assert places_from(start("OT", rules="hold = false"), True, lambda: None) == []
