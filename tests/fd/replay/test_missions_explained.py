import json

import pytest

import fd
from commands import tool
from fd.replay.comparing import first_difference, unlike_results
from fd.replay.editing import Script, play_script
from fd.replay.event_words import event_words
from fd.replay.landmarks import series
from fd.replay.mission_state import mission_state
from fd.replay.stats import level_rows, piece_row
from fd.replay.trigger_notes import with_values
from games import board, course, frames
from schemas.buttons import RETRY
from schemas.files.input_log import parse_inputs
from schemas.files.replay_header import load_header

# A piece spawns on frames 1, 6, 11 and so on, and is dropped two frames later.
DROP = ".2 H .2 "
COUNTER = '[[counters]]\nname = "n"\n'
GRADE = '[[grades]]\nname = "S1"\nwhen = "pieces >= 2"\n'
COUNT = '{ do = [{ kind = "add", name = "n", value = 1 }] }'


def triggers(*each):
    return f"triggers = [{', '.join(each)}]\n"


def trigger(condition, action):
    return f"{{ {condition}, do = [{{ {action} }}] }}"


def mission(*levels, lives=1, head=COUNTER, rules=""):
    return course(*levels, pieces="O", head=head, rules=f"lives = {lives}\n{rules}")


def analysed(played, inputs):
    inputs = frames(inputs) if isinstance(inputs, str) else inputs
    return fd.Analysis(fd.Playback(fd.run(played, inputs)))


def said(analysis, frame):
    return [note.text for note in fd.explain(analysis, frame)]


def test_every_frame_of_a_turn_says_why_each_trigger_fired_or_did_not():
    say = 'kind = "say", text = "Piece {pieces}"'
    level = triggers(
        trigger('when = "pieces >= 1"', say),
        trigger('when = "lines >= 5"', say),
        trigger('every_time = "5s"', say),
        trigger('whenever = "pieces == 2"', 'kind = "win"'),
        trigger('whenever = "1"', say),
        trigger('on = "goal"', say),
    )
    analysis = analysed(mission(level, triggers(trigger('on = "begin"', say))), DROP * 3)
    for frame in range(6, 11):
        notes = fd.explain(analysis, frame)
        assert [note.text for note in notes if note.is_detail] == [
            "Spent: it fires once a try, and did on frame 3.",
            "False. lines >= 5: 0 >= 5",
            "Not due: the level's clock passed no multiple of 5 s in this turn.",
            "Fired. pieces == 2: 2 == 2",
            "Skipped: an action before it had decided what comes next.",
            "Fired.",
            "Fired.",
        ]
        assert [note.text for note in notes if note.tone == "heading"] == [
            "As piece 2's turn ends, on frame 8:",
            "As level 2 begins, on frame 8:",
        ]
    assert "Not run: the goal is not met." in said(analysis, 1)
    assert "Trigger 4 won the level, so level 2 began." in said(analysis, 8)
    assert event_words(analysis, 3)[:3] == [
        '"Piece 1"',
        '"Piece 1"',
        "trigger 1 (When pieces >= 1)",
    ]


def test_times_and_letters_are_put_in_as_people_read_them():
    values = {"time": 90, "piece": ord("T")}
    assert with_values("time>30s or\npiece = 'I'", values).endswith(": 0:01.50>30s or 'T' = 'I'")


def test_the_triggers_of_frame_0_are_explained_all_through_ready():
    put = trigger('on = "begin"', 'kind = "put", x = 0, y = 0')
    analysis = analysed(mission(triggers(put), rules="ready = 9"), ".12")
    assert said(analysis, 0)[:2] == [
        "Trigger 1 acted on the stack.",
        "As level 1 begins, on frame 0:",
    ]
    assert said(analysis, 9) == said(analysis, 0)[1:]


@pytest.mark.parametrize(
    ("action", "text"),
    [
        ('kind = "go-to", level = 3', "Trigger 1 sent the game on to level 3."),
        ('kind = "lose", text = "Oh!"', 'Mission failed. Trigger 1 decided that: "Oh!".'),
        ('kind = "finish", text = "Bye"', 'Course cleared. Trigger 1 decided that: "Bye".'),
        ('kind = "cut-off", text = "Slow"', 'Cut off. Trigger 1 decided that: "Slow".'),
    ],
)
def test_what_a_trigger_decides_is_not_put_down_to_the_goal(action, text):
    notes = said(analysed(mission(triggers(trigger('when = "1"', action)), "", ""), DROP), 3)
    assert text in notes
    assert not any("goal" in note for note in notes)


def test_a_lost_try_keeps_its_own_stack_and_counters():
    level = "piece_limit = 2\n" + triggers(COUNT)
    analysis = analysed(mission(level, lives=3, rules="ready = 5"), ".5 " + DROP * 2 + ".9 H")
    rows = [piece_row(turn) for turn in analysis.turns]
    assert [(row["height"], row["counter_n"], row["lives"]) for row in rows] == [
        (2, 1, 3),
        (4, 2, 2),
        (2, 1, 2),
    ]
    assert list(series(analysis)[1]["n"]) == [1, 2, 1]
    loss, link = fd.explain(analysis, 15)[:2]
    assert loss.text.startswith("A life was lost on frame 13. The goal was not met within")
    assert link.frame == 12
    assert [(row["pieces"], row["lives_lost"]) for row in level_rows(analysis)] == [(3, 1)]


def test_level_rows_follow_go_to_and_a_score_that_falls():
    def score(on, value):
        return trigger(f'on = "{on}"', f'kind = "add", name = "score", value = {value}')

    first = triggers(score("begin", 50), COUNT, trigger('when = "1"', 'kind = "go-to", level = 3'))
    figures = fd.stats(fd.run(mission(first, "", triggers(score("begin", -20))), frames(".2 H")))
    rows = [(row["level"], row["score"], row["counter_n"]) for row in figures["levels"]]
    assert (rows, figures["totals"]["score"]) == ([(1, 50, 1), (3, -20, None)], 30)


def test_the_state_has_only_what_the_course_has():
    plain = analysed(course(), ".")
    assert mission_state(plain.playback.at(1), plain.features) == {}
    level = "goal = { gems = 1, counters = { n = 3 } }\npiece_limit = 5\n" + board("@X........")
    analysis = analysed(mission(level + triggers(COUNT), lives=2, head=COUNTER + GRADE), DROP * 2)
    assert mission_state(analysis.playback.at(8), analysis.features) == {
        "Goal": "gems 0 / 1, n 2 / 3; 3 pieces left",
        "Lives": "2, try 1",
        "Grade": "S1",
        "n": "2",
    }


RETRIES = [0, RETRY, 0, 0, 1, 0, RETRY, 0, RETRY, RETRY, RETRY, RETRY, 0, *frames(".3 H"), RETRY]


def test_retry_is_no_key_of_a_piece_and_says_when_it_did_nothing():
    analysis = analysed(mission(triggers(COUNT), lives=3, rules="ready = 3"), RETRIES)
    assert list(analysis.log.lost_lives) == [7, 12]
    assert [(turn.keys, turn.cut_short) for turn in analysis.turns] == [(0, 1), (0, 1), (1, 0)]
    assert said(analysis, 2)[0] == "Retry did nothing: the try had not begun."
    assert said(analysis, 9)[0] == "Retry is held, and acts on frame 12."
    assert said(analysis, 18)[0] == "Retry did nothing: there was no life to spare."
    assert "This turn is cut short, so its triggers do not run." in said(analysis, 5)


@pytest.mark.parametrize("frame", range(1, len(RETRIES)))
def test_an_analysis_that_is_reused_equals_a_fresh_one(frame):
    old = analysed(mission(triggers(COUNT), lives=3, rules="ready = 3"), RETRIES)
    script = Script.of(old.playback.replay).spliced(frame + 1, 0, frames("L H ."))
    edited = play_script(old.playback, script, frame)
    reused, fresh = fd.Analysis(edited, like=old, same_until=frame), fd.Analysis(edited)
    assert (reused.turns, reused.ignored) == (fresh.turns, fresh.ignored)
    assert level_rows(reused) == level_rows(fresh)
    assert list(reused.log.fired) == list(fresh.log.fired)


def test_a_log_has_a_column_for_retry_only_if_it_needs_one():
    assert "Retry" not in fd.format_inputs([1, 512])
    log = fd.format_inputs(iter([1, RETRY | 512]))
    assert log.splitlines()[1].endswith("|Hold|Retry|")
    assert log.splitlines()[2:4] == ["|L..........|", "|.........CG|"]
    assert list(parse_inputs(log)) == [1, RETRY | 512]
    with pytest.raises(fd.FileError, match=r"no names.*Hold\|Retry\|"):
        parse_inputs("|..........G|")


def test_retest_and_comparison_notice_counters_grades_and_lives():
    def version(*more, lives=2, head=COUNTER + GRADE):
        return mission("goal = { pieces = 2 }\n" + triggers(COUNT, *more), lives=lives, head=head)

    replay = fd.run(version(), frames(DROP * 2))

    def verdict(*more, **parts):
        return str(fd.retest(version(*more, **parts), replay)).removeprefix(
            "differs from level 1, "
        )

    assert verdict(head=COUNTER + COUNTER.replace('"n"', '"m"') + GRADE) == "unchanged"
    assert verdict(COUNT) == "frame 3 (the counter n); it still clears"
    assert (
        verdict(head=COUNTER)
        == "frame 8 (the grade); it still clears; the grade is none, and was S1"
    )
    assert verdict(trigger('on = "goal"', 'kind = "cut-off", text = "Slow"')).endswith(
        'it no longer clears: cut-off on level 1; the player is told "Slow"'
    )
    lost = verdict(trigger('when = "tries == 1"', 'kind = "lose"'))
    assert lost.startswith("frame 3 (the lives); it no longer clears")
    assert lost.endswith("the lives left are 1, and were 2")
    one, other = analysed(version(), DROP * 2), analysed(version(), [0, RETRY, 0])
    difference = first_difference(one.playback, other.playback)
    assert (difference.frame, difference.what) == (2, "the buttons")
    assert unlike_results(one, other) == [
        "The grade is S1, against none.",
        "Lives lost: 0, against 1.",
    ]


def test_the_commands_print_the_grade_and_plain_tables_gain_nothing(tmp_path):
    graded, plain = tmp_path / "graded.fdreplay", tmp_path / "plain.fdreplay"
    fd.save_replay(fd.run(mission(triggers(COUNT), head=COUNTER + GRADE), frames(DROP * 2)), graded)
    fd.save_replay(fd.run(course(), frames(DROP)), plain)
    assert tool("verify", graded).stdout.endswith(", grade S1\n")
    assert load_header(graded).result.grade == "S1"
    totals = json.loads(tool("stats", graded, "--json").stdout)["totals"]
    assert (totals["grade"], totals["lives_lost"], totals["counter_n"]) == ("S1", 0, 2)
    assert "grade" in tool("stats", graded).stdout
    assert tool("stats", plain).stdout.splitlines()[0].endswith("game pieces a second")
