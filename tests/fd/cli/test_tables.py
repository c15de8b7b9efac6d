"""Tables of levels, through `fd-tool new --table`."""

from fractions import Fraction

import pytest

import fd
from commands import tool
from fd.authoring.cells import parse_cells
from fd.authoring.columns import ALL_COLUMNS, gimmicks_text, read_gimmicks
from schemas.fields.model import fields_of
from schemas.gimmicks import GIMMICKS
from schemas.level import Level


@pytest.fixture
def new(tmp_path):
    """Makes a course of a table, and gives its levels (None if refused) and the messages."""

    def run(text, *options, encoding="utf-8"):
        (tmp_path / "t.csv").write_bytes(text.encode(encoding))
        result = tool("new", tmp_path / "a.toml", "--table", tmp_path / "t.csv", *options)
        assert (tmp_path / "a.toml").exists() == (result.exit_code == 0)
        levels = None if result.exit_code else fd.load_course(tmp_path / "a.toml").levels
        return levels, result.stderr

    return run


def gravities(levels):
    return " ".join(str(level.gravity) for level in levels)


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("Gravity (1/256 G)", "4|1,024|20G|5120 (20G)", "1/64 4 20 20"),
        ("Internal gravity [G/65536]", "1024", "1/64"),
        ("Speed in 256ths of a G", "6", "3/128"),
        ("Speed (frames/cell)", "48|1.5|1/2", "1/48 2/3 2"),
        ("Frames per Gridcell", "43", "1/43"),
        ("gravity_ms_per_row", "500", "1/30"),
        ("Fall speed, rows per second", "2|7.5", "1/30 1/8"),
        ("Speed (G)", "0.04|8 frames per row", "1/25 1/8"),
        ("Gravity", "0.0333333|0,0167|2.08E-02|0.0117|2.67", "1/30 1/60 1/48 3/256 8/3"),
        ("Gravity", "0.041666666666666664|0.016666", "1/24 1/60"),
        ("Gravity", "0.017|0.145|0.3|0.01953125", "17/1000 29/200 3/10 5/256"),
        ("Gravity", "3||4", "3 1/60 4"),
    ],
)
def test_gravities_keep_their_meaning(new, heading, cells, expected):
    levels, _ = new("\n".join([heading, *cells.split("|")]))
    assert gravities(levels) == expected


def test_a_course_file_keeps_its_decimals_exact():
    course = fd.parse_course('format = 1\ntitle = ""\n[[levels]]\ngravity = 0.0167')
    assert course.levels[0].gravity == Fraction(167, 10_000)


@pytest.mark.parametrize("mark", ["\t", ",", ";"])
def test_the_communitys_words_and_units_of_time(new, mark):
    rows = ["Lv|ARE|Line ARE (f)|Line clear delay|Lock delay (s)|DAS ms", "1|16|12|6|0.25|100"]
    levels, messages = new("\r\n".join(rows).replace("|", mark))
    assert ([frames for _, frames in levels[0].delays], messages) == ([16, 12, 6, 15, 6, 1], "")


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("Level,Gravity\n3 to 4,2\nLevel 1,1\n2,", "1 1/60 2 2", ""),
        ('Level,Gravity\n"1, 3",2\n,\n2,5\n4+,6', "2 5 2 6", ""),
        ("Level,Gravity\n00,1\n01\u201302,2", "1 2 2", "counts levels from 0"),
        ("#,Gravity\n1,1\n4,2", "1 1/60 1/60 2", "no row for levels 2 to 3"),
        (",Gravity\n2,1\n1,2", "2 1", ""),
        ("Speed (arcade)\n\nLevel;Gravity\n1;0,5", "1/2", "is left out"),
    ],
)
def test_level_numbers(new, text, expected, warning):
    levels, messages = new(text)
    assert (gravities(levels), warning in messages, bool(messages)) == (
        expected,
        True,
        bool(warning),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Gravity (mph)\n3", 't.csv:1: "Gravity (mph)": the unit "mph" is not known'),
        ("Level,Lock (rows)\n1,3", 'the unit "rows" is not known'),
        ("Name (ms),Lock\na,3", 'the unit "ms" is not known'),
        ("Gravity (1/256 G)\n3/256", "is ambiguous"),
        ("Lock (ms)\n1.000", "is ambiguous"),
        ("Gravity (frames per row)\n0", "divides by zero"),
        ("Gravity\n1024", "name the unit in the heading"),
        ("Level,Gravity\n1-3,1\n3,2", "t.csv:3: level 3 is given on line 2 too"),
        ("Level,Gravity\n4-Feb,1", "not a level number"),
        ("Level,Gravity\n1,1\n,2", "no level number"),
        ("Level,Gravity\n0,1\n30,2", "another game's counter"),
        ("Level,Gravity\n1-5000,1", "limit of 1,000 levels"),
        ("Level,Gravty\n1,1", 'did you mean "Gravity"'),
        ("ARE,Entry\n1,1", "is there twice"),
        ("Gravity,,Lock\n1,2,3", 'column 2 has "2", but no heading'),
        ("Lines,goal.endless\n1,yes", "are both given"),
        ('Lock,Name\n1,"a\n2,b', "t.csv:2: a quote opens a cell"),
        ('Board,Lock\n"X.........\nX.........",1\n,0', "t.csv:4: delays.lock"),
        ("Sequence\nTU", 't.csv: level 1, sequence: there is no piece "U"'),
        ("1\n2", "no header"),
        ("Level,Gravity\n", "no levels under the header"),
    ],
)
def test_what_cannot_be_kept_is_refused(new, text, message):
    levels, messages = new(text)
    assert levels is None
    assert message in messages


def test_every_key_of_a_level_is_a_column(new):
    levels, _ = new(
        "Level\tLines\tScore\tTime limit (min)\tdeadline\tcascade.size\tCascade\tSequence\tBoard\n"
        "Opening\t4\t\t2\t1:00:30\t40\tcombo = 9\tt i\tX........./XX........\n"
        "Ending\t\t900"
    )
    first, second = levels
    assert (first.name, first.goal.lines, second.goal.score) == ("Opening", 4, 900)
    assert (first.time_limit, first.deadline, second.deadline) == (7200, 217_800, None)
    assert (first.cascade.size, first.cascade.combo, first.sequence) == (40, 9, "TI")
    assert first.board == "X.........\nXX........"
    assert {(name,) for name in fields_of(Level)} <= set(ALL_COLUMNS)
    for path, column in ALL_COLUMNS.items():
        (row,) = parse_cells(f"Level\t{'.'.join(path)}\n1\t", None).rows
        assert {each.path[0] for each in row} == {column.path[0]}


def test_goals_as_people_write_them(new):
    levels, _ = new("Goal (pieces)\n30\n2,500 score\nscore = 70\n00:02:05\n5 lines\ndig")
    assert [(level.goal.kind, level.goal.amount) for level in levels] == [
        ("pieces", 30),
        ("score", 2500),
        ("score", 70),
        ("time", 7500),
        ("lines", 5),
        ("dig", 1),
    ]


def test_every_name_that_the_table_shows_reads_back():
    special = read_gimmicks("previews(count = 0), gauge(speed = 50), layer(picture = fog)")
    for gimmick in [*(model() for model in GIMMICKS.values()), *special]:
        assert read_gimmicks(gimmick.name)[0].to_data() == gimmick.to_data()
    assert gimmicks_text(read_gimmicks("Fog(density = 9)")) == 'layer(picture = "fog", density = 9)'


def test_a_table_from_a_forum_with_notes_and_thousands(new):
    levels, messages = new("```\nLock (ms)\tNotes\n1,500\tslow\n2 000\t\n```\n")
    assert [level.delays.lock for level in levels] == [90, 120]
    assert 't.csv:2: warning: the column "Notes" is left out' in messages


def test_a_table_goes_over_the_levels_of_the_model(new):
    levels, _ = new("Level,Lock\n9+,11", "--from", "ten-levels")
    assert [level.delays.lock == 11 for level in levels] == [False] * 8 + [True] * 2


def test_a_table_that_is_not_unicode_gets_a_warning(new):
    levels, messages = new("Name,Lock\nCafé,9", encoding="cp1252")
    assert levels[0].name == "Café"
    assert "t.csv:2: warning: the text is not Unicode, so Windows-1252 was assumed" in messages
