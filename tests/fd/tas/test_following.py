import random

import pytest

import fd
from fd.replay.editing import Script
from fd.tas.following import Splice, apply_edit, first_stray
from games import QUICK, board, course, frames
from schemas.buttons import Inputs

THREE = ".4 L .3 H .2 R . R . R . H .2 . L . L . L H .2"


class Run:
    def __init__(self, script, on=None):
        self.course = on or course(pieces="O")
        self.script, self.stray = (
            Script(Inputs(frames(script) if isinstance(script, str) else script)),
            None,
        )
        self._play()

    def _play(self):
        self.analysis = fd.Analysis(fd.Playback(fd.run(self.course, self.script.inputs)))

    def edit(self, frame, count, new, follow=True):
        splice = Splice(frame, count, Inputs(frames(new)))
        self.script, plan = apply_edit(self.analysis, self.script, self.stray, splice, follow)
        self._play()
        self.stray = first_stray(self.analysis, plan)
        return self

    @property
    def places(self):
        return [turn.locked.cells[0] for turn in self.analysis.turns if turn.locked]

    def has(self, script):
        return list(self.script.inputs) == frames(script)


def test_an_earlier_drop_takes_the_rest_of_the_run_with_it():
    run = Run(THREE)
    run.script = run.script.marked(18, "second")
    run.edit(6, 1, "H")
    assert run.has(THREE.replace("L .3 H", "L H"))
    assert (run.stray, run.script.markers[0].frame) == (None, 15)


def test_without_following_the_first_piece_that_lands_elsewhere_is_marked():
    run = Run(THREE).edit(6, 1, "H", follow=False)
    assert run.has(THREE.replace("L .3 H", "L H .2 H"))
    assert (run.stray.number, run.stray.meant.cells[0]) == (2, (7, 0))


def test_a_drop_that_is_taken_away_leaves_the_piece_to_lock_by_itself():
    falling = course(pieces="O", defaults=f"gravity = 1\n{QUICK}")
    run = Run(THREE, falling)
    before = run.places
    run.edit(9, 1, ".")
    assert (run.places, run.stray, run.analysis.turns[0].cause) == (before, None, "lock-delay")
    assert run.edit(7, 1, "H").has(THREE.replace("L .3 H", "L . H"))


def test_a_piece_that_would_never_lock_is_marked_until_it_gets_a_drop_again():
    run = Run(THREE).edit(9, 1, ".")
    assert run.stray.number == 2
    run.edit(7, 1, "H")
    assert (run.has(THREE.replace("L .3 H", "L . H")), run.stray) == (True, None)


def test_a_wait_that_grows_or_shrinks_keeps_its_charge():
    gap = course(board("XXXX..XXXX"), pieces="O")
    run = Run(". L . H L9 LH .2 H", gap)
    assert run.places == [(3, 1), (0, 1), (4, 3)]
    run.edit(2, 1, ".")
    assert run.analysis.turns[0].lines == 1
    assert run.has(".3 H L14 LH .2 H")
    assert run.stray.number == 2


def test_a_stray_piece_stays_marked_until_it_is_edited_and_then_the_next_is():
    run = Run(".2 H .4 H .4 H .4 H").edit(1, 2, "L8")
    assert (run.places[0], run.stray.number) == ((0, 0), 2)
    assert run.edit(1, 0, ".").stray.number == 2
    assert run.edit(14, 1, "B").stray.number == 3
    assert run.edit(1, 9, ".").stray.number == 2


def test_a_game_that_now_ends_sooner_marks_the_piece_unless_it_is_cleared():
    one_line = course("goal = { lines = 1 }\n" + board("XXXX..XXXX"), pieces="O")
    assert Run("L H .4 H .4 H", one_line).edit(1, 1, ".").stray is None
    hurry = course("time_limit = 30", pieces="O")
    assert Run(". H .4 H .4 H", hurry).edit(1, 0, ".26").stray.number == 2


def test_waiting_longer_anywhere_in_a_real_game_moves_no_later_piece():
    road = fd.load_course("speed-road")
    played = fd.bot_game(road, profile="perfect").inputs[:4000]
    dice, run = random.Random(1), Run(list(played), road)
    before = run.places
    for _ in range(20):
        turn = dice.choice(run.analysis.turns[:-2])
        held = run.script.held(turn.lock_frame)
        letters = "".join(c for bit, c in enumerate("LRDSHABXYC") if held >> bit & 1)
        run.edit(turn.lock_frame, 1, letters.replace("H", "") or ".")
        assert (run.places, run.stray) == (before, None)
    assert len(run.script.inputs) > 4000


@pytest.mark.parametrize(
    ("edit", "after"),
    [((6, 1, "H"), ".4 L H"), ((2, 2, ""), ".2 L .3 H"), ((2, 0, ".3"), ".7 L .3 H")],
)
def test_a_piece_that_was_still_in_the_air_stays_there(edit, after):
    falling = course(pieces="O", defaults=f"gravity = 1\n{QUICK}")
    run = Run(".4 L .3 H .2 R .4", falling).edit(*edit)
    assert (run.has(f"{after} .2 R .4"), len(run.places), run.stray) == (True, 1, None)


@pytest.mark.parametrize(
    ("level", "script", "edit"),
    [
        (board(*["....XX...."] * 18), ".4 H .3", (1, 4, "L . L . L")),
        ("time_limit = 30", ".20 H .9", (1, 15, "")),
    ],
)
def test_a_piece_that_an_edit_rescues_is_not_locked_for_the_player(level, script, edit):
    run = Run(script, course(level, pieces="O", defaults=f"gravity = 1\n{QUICK}"))
    assert run.analysis.playback.replay.result.status != "playing"
    run.edit(*edit)
    assert (len(run.places), run.analysis.playback.replay.result.status) == (1, "playing")
