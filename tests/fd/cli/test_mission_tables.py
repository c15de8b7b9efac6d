"""Missions through `fd-tool new --table` and `fd-tool show`."""

from click.testing import CliRunner

import fd
from fd.cli.course_commands import new, show
from games import course_text


def test_a_table_with_the_new_keys_makes_a_course_of_format_2(tmp_path):
    table, path = tmp_path / "t.tsv", tmp_path / "a.course.toml"
    table.write_text(
        "Tetrises\tTargets\tTarget rows\tPiece limit\tSequence\tRepeat\tBriefing\tTriggers\n"
        '2\t1\t2, 5\t30\tIO\tFALSE\tGo\t{ when = "lines > 3", do = ["win"] }\n'
    )
    assert CliRunner().invoke(new, [str(path), "--table", str(table)]).exit_code == 0
    course = fd.load_course(path)
    level = course.levels[0]
    assert (course.format, level.goal.counts) == (2, [("fours", 2), ("targets", 1)])
    assert (level.target_rows, level.piece_limit, level.repeat) == ((2, 5), 30, False)
    assert (level.briefing, level.triggers[0].when) == ("Go", "lines > 3")


def test_show_prints_missions_in_words_and_nothing_of_them_otherwise(tmp_path):
    path = tmp_path / "a.course.toml"
    head = """counters = [{ name = "n" }]\ngrades = [{ name = "Ace", when = "n > 3" }]
    triggers = [{ whenever = "t_spin", do = [{ kind = "add", name = "n" }] }]"""
    path.write_text(course_text('triggers = [{ when = "n", do = ["win"] }]', head=head))
    lines = [line.strip() for line in CliRunner().invoke(show, [str(path)]).output.splitlines()]
    assert {"n: from 0, anew in each level", "Ace: n > 3"} < set(lines)
    assert {"Whenever t_spin: add 1 to n", "When n: win the level"} < set(lines)
    plain = CliRunner().invoke(show, ["speed-road"]).output
    assert "Rules" in plain
    assert not any(
        key in plain
        for key in ("lives =", "repeat =", "briefing =", "hints =", "solution =", "Triggers")
    )


def test_a_table_can_give_hints_and_a_solution(tmp_path):
    table, path = tmp_path / "t.csv", tmp_path / "a.course.toml"
    table.write_text('Hints,Solution\nTRUE,"o b2 a2 a1 b1,I j1 j2 j3 j4"\n')
    assert CliRunner().invoke(new, [str(path), "--table", str(table)]).exit_code == 0
    course = fd.load_course(path)
    assert (course.format, course.levels[0].hints) == (2, True)
    assert course.levels[0].solution == "O a1 b1 a2 b2, I j1 j2 j3 j4"
