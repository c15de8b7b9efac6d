"""What the analysis says of presses, times, kicks and differences is what happened."""

import pytest

import fd
from fd import Button
from fd.engine.explanation import Rotation
from fd.replay.comparing import level_gains, unlike_conditions
from fd.replay.editing import Script, play_script
from fd.replay.game_clock import frame_at, time_at
from games import board, course, frames
from schemas.files.replay_header import load_header

READY = "ready = 5\n"
TWO_LEVELS = ("goal = { pieces = 1 }", "goal = { pieces = 1 }")


def analysed(played, script, **start):
    return fd.Analysis(fd.Playback(fd.run(played, frames(script), **start)))


def said(analysis, frame):
    return [note.text for note in fd.explain(analysis, frame)]


def ignored(analysis):
    return {frame: buttons for frame, buttons in enumerate(analysis.ignored) if buttons}


@pytest.mark.parametrize(
    ("letter", "name"), [("B", "CW"), ("A", "CCW"), ("C", "Hold"), ("S", "Sonic"), ("D", "Down")]
)
def test_an_early_press_acts_only_if_it_is_held_until_the_piece_enters(letter, name):
    played = course(pieces="T", rules=READY)
    held = analysed(played, f". {letter}5 .3")
    assert ignored(held) == {}
    (note,) = fd.explain(held, 2)
    assert (note.text, note.frame) == (
        f"{name} is held, and acts as the piece enters on frame 6.",
        6,
    )
    let_go = analysed(played, f". {letter}4 .4")
    assert ignored(let_go) == {2: frames(letter)[0]}
    assert said(let_go, 2) == [f"{name} did nothing: there was no piece."]
    assert ignored(analysed(played, f". {letter} . {letter}3")) == ignored(let_go)


@pytest.mark.parametrize(
    ("level", "rules", "letters", "ending"),
    [
        ("", "irs = false", "B", "when one entered, initial rotation was switched off."),
        ("", "ihs = false", "C", "when one entered, initial hold was switched off."),
        ('gimmicks = ["no-hold"]', "", "C", "when one entered, initial hold was switched off."),
        ("", "", "AB", "when one entered, its opposite was pressed too."),
        (board(*["...XXXX..."] * 18), "", "B", "when one entered, there was no room."),
        ("gravity = 20", "", "S", "there was no piece."),
        ("gravity = 1", "", "D", "there was no piece."),
        ("", "", "H", "there was no piece."),
    ],
)
def test_a_held_press_that_the_piece_refuses_did_nothing(level, rules, letters, ending):
    analysis = analysed(course(level, pieces="I", rules=READY + rules), f". {letters}7")
    assert ignored(analysis) == {2: frames(letters)[0]}
    assert said(analysis, 2)[0].endswith(ending)


def test_a_fresh_turn_on_the_spawn_frame_overrules_the_held_one():
    assert ignored(analysed(course(pieces="T", rules=READY), ". B4 AB")) == {2: Button.CW}


@pytest.mark.parametrize(
    ("script", "frame", "words"),
    [
        (". C . C CH C3", 4, "Hold is held, and acts as the piece enters on frame 8."),
        (". L . L . L . L LH L3", 8, "Left did nothing: there was no room."),
        (". LR L9", 2, "Left is held, and acts on frame 7."),
    ],
)
def test_a_press_that_fails_on_a_piece_may_act_later(script, frame, words):
    analysis = analysed(course(pieces="T"), script)
    assert words in said(analysis, frame)


@pytest.mark.parametrize(("before", "after"), [("B4", "B2 .2"), ("B4", "B4"), ("B2 .2", "B4")])
@pytest.mark.parametrize("same_until", range(9))
def test_an_edit_reconsiders_the_presses_before_it(before, after, same_until):
    played = course(pieces="T")
    old = analysed(played, f". H {before} .4")
    inputs = frames(f". H {after} .4")
    same = next((n for n, held in enumerate(inputs) if held != old.playback.replay.inputs[n]), 9)
    same_until = min(same, same_until)
    script = Script.of(old.playback.replay).spliced(1, len(inputs), inputs)
    playback = play_script(old.playback, script, same_until)
    quick = fd.Analysis(playback, like=old, same_until=same_until)
    assert ignored(quick) == ({} if after == "B4" else {3: Button.CW})
    assert said(quick, 3) == said(fd.Analysis(playback), 3)
    assert ignored(old) == ({} if before == "B4" else {3: Button.CW})


def test_an_edit_within_a_piece_reconsiders_a_press_made_before_it():
    # The I stands on a ledge, so the held Sonic acts only once a shift takes it off.
    played = course(board(*["...X......"] * 19), pieces="I", rules=READY)
    old = analysed(played, ". S7 SR S")
    assert said(old, 2) == ["Sonic is held, and acts on frame 9."]
    script = Script.of(old.playback.replay).spliced(9, 1, frames("S"))
    new = fd.Analysis(play_script(old.playback, script, 8), like=old, same_until=8)
    assert ignored(new) == {2: Button.SONIC}


def test_figures_by_the_games_clock_stand_beside_those_that_count_ready(tmp_path):
    replay = fd.run(course('deadline = "5s"', rules="ready = 120"), frames(".179 H .999"))
    figures = fd.stats(replay)
    for row in (figures["totals"], *figures["levels"]):
        assert (row["frames"], row["seconds"], row["pieces_a_second"]) == (420, 7, 0.14)
        assert list(row.items())[-6:-3] == [
            ("game_frames", 300),
            ("game_seconds", 5),
            ("game_pieces_a_second", 0.2),
        ]
    assert [row["game_time"] for row in figures["pieces"]] == ["0:00.01", "0:01.05"]
    fd.save_replay(replay, tmp_path / "a.fdreplay")
    assert load_header(tmp_path / "a.fdreplay").total_time == 300


def test_the_clock_follows_a_change_of_ready_during_play():
    recorder = fd.Recorder(course(rules="ready = 5"))
    recorder.play(frames(".5 H .2"))
    recorder.change_course(course(rules="ready = 2"))
    recorder.play(frames(".9"))
    replay = recorder.replay()
    for frame in (7, 12):
        time = fd.Playback(replay).at(frame).total_time
        assert (time_at(replay, frame), frame_at(replay, time)) == (time, frame)


def test_ready_is_no_part_of_the_frames_gained():
    one = analysed(course(*TWO_LEVELS, rules=READY), ".7 H .5 H")
    other = analysed(course(*TWO_LEVELS), ".2 H .5 H")
    assert [row["gained"] for row in level_gains(one, other)] == [0, 0]


def test_a_kick_names_the_edge_that_was_in_its_way():
    on_the_floor = analysed(course(pieces="I"), "S B")
    assert said(on_the_floor, 2)[2] == "1.  (0, 0)  floor"
    test = on_the_floor.playback.at(2, explain=True).explanation.rotations[0].tests[0]
    assert (test.verdict, test.edges) == ("wall", ["floor"])
    in_the_corner = said(analysed(course(pieces="I"), "S L9 LB"), 11)
    assert "5.  (+1, 0)  floor" in in_the_corner
    assert "4.  (-3, 0)  wall and floor" in in_the_corner


def test_a_kick_names_the_ceiling():
    game = fd.new_game(course(pieces="I"))
    game.step(0)
    rotation = Rotation(1, "no-das")
    rotation.add_test(game.board, game.piece.form, 3, game.board.height + 2, (0, 0), False)
    assert (rotation.tests[0].verdict, rotation.tests[0].edges) == ("wall", ["ceiling"])


@pytest.mark.parametrize(
    ("parts", "other", "start", "difference", "conditions"),
    [
        ({}, {}, {"seed": 1}, (0, "the seed"), ["The seeds differ: 0 and 1."]),
        (
            {"rules": "previews = 0\n" + READY},
            {},
            {"seed": 1},
            (0, "the seed"),
            ["The seeds differ: 0 and 1."],
        ),
        ({"pieces": "T"}, {}, {"seed": 1}, (2, "the buttons"), ["The seeds differ: 0 and 1."]),
        ({}, {}, {"level": 2}, (0, "the level"), ["The start levels differ: 1 and 2."]),
        ({}, {"defaults": 'gravity = "1/9"'}, {}, (0, "the course"), ["The courses differ."]),
        ({"pieces": "TI"}, {"pieces": "TO"}, {}, (0, "the pieces dealt"), ["The courses differ."]),
        ({}, {"head": 'author = "A"'}, {}, (2, "the buttons"), []),
    ],
)
def test_the_buttons_are_blamed_only_if_they_are_the_cause(
    parts, other, start, difference, conditions
):
    one = analysed(course(*TWO_LEVELS, **parts), ". L .20 H .9").playback
    two = analysed(course(*TWO_LEVELS, **parts | other), ".2 R .20", **start).playback
    found = fd.first_difference(one, two)
    assert (found.frame, found.what) == difference
    assert unlike_conditions(one.replay, two.replay) == conditions


def test_a_retest_names_other_pieces_and_edits_that_it_left_out():
    played = course(pieces="TI")
    recorder = fd.Recorder(played)
    recorder.play(frames("H .2"))
    verdict = str(fd.retest(course(pieces="TO"), recorder.replay()))
    assert verdict.startswith("differs from level 1, frame 0 (the pieces dealt)")
    recorder.change_course(course("gravity = 1", pieces="TI"))
    recorder.play(frames(".3"))
    verdict = str(fd.retest(played, recorder.replay()))
    assert verdict.endswith("edits made during play, from frame 4, are left out")
