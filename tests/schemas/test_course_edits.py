from fractions import Fraction

import pytest

from schemas.course_edits import UNSET, with_levels, with_lists, with_values
from schemas.course_text import CourseText
from schemas.level import Goal

HEAD = 'format = 1\ntitle = "T"\n\n'
LOCK = ("levels", 0, "delays", "lock")


def edited(level, values):
    source = with_values(CourseText(f"{HEAD}[[levels]]\n{level}"), values)
    assert source.errors == []
    return source.text.removeprefix(f"{HEAD}[[levels]]\n")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "delays = { lock = 20 }\n"),
        ("Delays = {LOCK='1s'} # slow\n", "Delays = {LOCK=20} # slow\n"),
        ("delays = { entry = 1, das = 2 }\n", "delays = { entry = 1, lock = 20, das = 2 }\n"),
        ("delays = { das = 2 }", "delays = { lock = 20, das = 2 }"),
        ("delays = {}\n", "delays = { lock = 20 }\n"),
        ("  delays.entry = 1 # e\n", "  delays.entry = 1 # e\n  delays.lock = 20\n"),
        ("[levels.delays]\nentry = 1", "[levels.delays]\nentry = 1\nlock = 20\n"),
        (
            'name = "a"\n# why\nboard = ""\n',
            'name = "a"\ndelays = { lock = 20 }\n# why\nboard = ""\n',
        ),
    ],
)
def test_setting_a_value_in_each_style_of_table(before, after):
    assert edited(before, {LOCK: 20}) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('# note\ndelays = { lock = 2 }\nname = "a"\n', '# note\nname = "a"\n'),
        ("delays = { lock = 2, das = 3 }\n", "delays = { das = 3 }\n"),
        ("delays = { entry = 3, lock = 2 }\n", "delays = { entry = 3 }\n"),
        ("delays.lock = 2\ndelays.das = 3\n", "delays.das = 3\n"),
    ],
)
def test_unsetting_a_value(before, after):
    assert edited(before, {LOCK: UNSET}) == after


def test_values_are_written_as_an_author_would():
    values = {"board": "X.........\nXX........", "gravity": Fraction(20), "name": 'a "b"'}
    assert edited("", {("levels", 0, key): value for key, value in values.items()}) == (
        'name = "a \\"b\\""\ngravity = "20G"\nboard = """\nX.........\nXX........\n"""\n'
    )


@pytest.mark.parametrize(
    "before", ["goal = { lines = 1 }\n", "goal.lines = 1\n", "[levels.goal]\nlines = 1\n"]
)
def test_a_goal_is_replaced_whole(before):
    after = edited(before, {("levels", 0, "goal"): Goal(pieces=4)})
    assert after == before.replace("lines = 1", "pieces = 4")


def test_a_missing_section_goes_above_the_levels_and_their_comments():
    source = CourseText(f"{HEAD}# first\n[[levels]]\n")
    source = with_values(source, {("defaults", "delays", "das"): 9, ("rules", "hold"): False})
    assert source.text == (
        f"{HEAD}[rules]\nhold = false\n\n[defaults]\ndelays = {{ das = 9 }}\n\n"
        "# first\n[[levels]]\n"
    )


A, B = (
    '# about a\n[[levels]]\nname = "a" # tail\n# still a\n',
    '# about b\n[[levels]]\nname = "b"\n[levels.delays]\nlock = 3\n',
)


@pytest.mark.parametrize("tail", ["", "\n[rules]\nhold = false\n"])
def test_a_comment_moves_with_its_level(tail):
    source = with_levels(CourseText(f"{HEAD}{A}\n{B}{tail}"), [1, {"name": "new"}, 0, 0])
    assert source.text == f'{HEAD}{B}\n[[levels]]\nname = "new"\n\n{A}\n{A}{tail}'


def test_levels_written_as_one_list_keep_their_comments():
    source = CourseText(
        f'{HEAD}levels = [\n  # one\n  {{ name = "a" }}, # A\n  {{ name = "b" }} # B\n]\n'
    )
    source = with_values(with_levels(source, [1, 0]), {LOCK: 4, ("levels", 1, "name"): UNSET})
    assert source.text.endswith(
        '[\n  { name = "b", delays = { lock = 4 } }, # B\n  # one\n  {}, # A\n]\n'
    )


def test_editing_an_inherited_gimmick_gives_the_level_its_own():
    source = CourseText(f'{HEAD}[defaults]\ngimmicks = ["rise"]\n\n[[levels]]\n\n[[levels]]\n')
    course = with_values(source, {("levels", 1, "gimmicks", 0, "every_pieces"): 3}).course
    assert [level.gimmicks[0].every_pieces for level in course.levels] == [8, 3]


def test_gimmicks_written_as_sections_can_be_rearranged():
    big, rise = '[[levels.gimmicks]]\nkind = "big"\n', '# up\n[[levels.gimmicks]]\nkind = "rise"\n'
    source = CourseText(f"{HEAD}[[levels]]\n{big}\n{rise}\n[[levels]]\n")
    swapped = with_lists(source, {("levels", 0, "gimmicks"): [1, 0]})
    assert [gimmick.kind for gimmick in swapped.course.levels[0].gimmicks] == ["rise", "big"]
    assert rise in swapped.text
    assert with_lists(source, {("levels", 0, "gimmicks"): []}).course.levels[0].gimmicks == ()
