from fractions import Fraction

import pytest

from schemas.files.course_edits import (
    UNSET,
    with_keys_renamed,
    with_levels,
    with_lists,
    with_values,
)
from schemas.files.course_text import CourseText
from schemas.level import Goal
from schemas.text import outline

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


GIMMICKS = ("levels", 0, "gimmicks")
TYPED = """[
  'big', # huge
  { kind = "Rise", every_time = "2s", count = 1 }, # slow
]"""


def test_a_level_takes_over_the_defaults_gimmicks_as_they_are_typed():
    head = f"{HEAD}[defaults]\ngimmicks = {TYPED}\n\n[[levels]]\n"
    added = with_lists(CourseText(head), {GIMMICKS: [0, 1, {"kind": "swap"}]})
    assert added.text == f'{head}gimmicks = {TYPED[:-1]}  {{ kind = "swap" }},\n]\n'
    changed = with_values(CourseText(head), {(*GIMMICKS, 1, "count"): 2})
    assert changed.text == f"{head}gimmicks = {TYPED.replace('= 1', '= 2')}\n"


def test_a_level_takes_over_gimmicks_that_the_defaults_have_as_sections():
    head = f'{HEAD}[[defaults.gimmicks]]\nkind = "rise"\nevery_time = "2s"\n\n[[levels]]\n'
    assert with_values(CourseText(head), {(*GIMMICKS, 0, "count"): 2}).text == (
        head + 'gimmicks = [{ kind = "rise", every_time = "2s", count = 2 }]\n'
    )


def test_pasted_gimmicks_keep_the_text_of_those_that_were_there():
    other = 'gimmicks = ["big", { kind = "rise", every_time = 120, holes = 2 }]'
    pasted = CourseText(f"{HEAD}[[levels]]\n{other}").course.levels[0].gimmicks
    assert edited(f"gimmicks = {TYPED}", {GIMMICKS: pasted}) == (
        f"gimmicks = {TYPED.replace('count = 1', 'count = 1, holes = 2')}"
    )


def test_a_board_typed_as_a_list_of_rows_stays_one():
    before = "board = [\n  'X.........', # top\n  'XX........', # floor\n]\n"
    after = edited(before, {("levels", 0, "board"): "X.........\nXXX......."})
    assert after == before.replace("'XX........'", '"XXX......."')


def test_an_edit_adds_no_blank_lines_to_a_tight_file():
    text = 'format = 1\ntitle = "T"\n[[levels]]\n[[levels]]\nname = "b"\n[[levels]]\n'
    assert with_values(CourseText(text), {("title",): "U"}).text == text.replace('"T"', '"U"')
    assert with_levels(CourseText(text), [0, 1]).text == text.removesuffix("[[levels]]\n")


def test_a_closing_comment_outlives_the_last_level():
    source = CourseText(f"{HEAD}{A}\n{B}\n# the end\n")
    assert with_levels(source, [0]).text == f"{HEAD}{A}\n# the end\n"


LEVEL = '[[levels]]\ngimmicks = ["big"]\n[levels.delays]\nlock = 9\n'
MANY_LEVELS = {
    "sections": LEVEL * 100,
    "one list": "levels = [\n" + '{ gimmicks = ["big"], delays.lock = 9 },\n' * 100 + "]\n",
    "rules last": LEVEL * 100 + "[rules]\nhold = false\n",
    "defaults amid": LEVEL * 50 + "[defaults]\ngravity = 1\n" + LEVEL * 50,
    "quoted headers": LEVEL.replace("[[levels]]", '[["levels"]]') * 100,
    "inherited": "levels = [" + "{ delays.lock = 9 }, " * 100 + ']\ndefaults.gimmicks = ["big"]\n',
}


@pytest.mark.parametrize("layout", MANY_LEVELS)
def test_editing_every_level_reads_the_text_only_a_few_times(layout, monkeypatch):
    source, read = CourseText(HEAD + MANY_LEVELS[layout]), []

    class CountingScanner(outline._Scanner):
        def read_statements(self):
            read.append(len(self.text))
            super().read_statements()

    monkeypatch.setattr(outline, "_Scanner", CountingScanner)
    levels = [("levels", index) for index in range(100)]
    for edit, path, value in [
        (with_values, ("gravity",), 3),
        (with_values, ("gimmicks", 0, "every_pieces"), 2),
        (with_lists, ("gimmicks",), [0, {"kind": "swap"}]),
        (with_values, ("delays", "lock"), UNSET),
    ]:
        read.clear()
        source = edit(source, {(*level, *path): value for level in levels})
        assert 0 < sum(read) < 15 * len(source.text)
    assert {
        (level.gravity, level.gimmicks[0].every_pieces, level.gimmicks[1].kind)
        for level in source.course.levels
    } == {(3, 2, "swap")}
    assert "lock" not in source.text


@pytest.mark.parametrize("character", ["\x7f", "\\", '"""', "\t", "\u2028"])
def test_any_character_of_a_description_reads_back(character):
    for text in (f"a{character}b", f"a{character}\nb{character}c"):
        source = with_values(CourseText(f"{HEAD}[[levels]]\n"), {("description",): text})
        assert source.data["description"] == text


TRIGGER_LAYOUTS = [
    'triggers = [\n  # Why.\n  { when = "lines > 1", do = [{ kind = "start", gimmick = "fade" },'
    ' "lose"] },\n]\n',
    '[[OWNER.triggers]]\n# Why.\nwhen = "lines > 1"\n[[OWNER.triggers.do]]\nkind = "start"\n'
    'gimmick.kind = "fade"\n[[OWNER.triggers.do]]\nkind = "lose"\n',
]


@pytest.mark.parametrize("layout", TRIGGER_LAYOUTS)
@pytest.mark.parametrize("owner", ["defaults", "levels"])
def test_an_actions_keys_are_set_however_its_trigger_is_written(layout, owner):
    triggers = layout.replace("OWNER", owner)
    defaults, own = (triggers, "") if owner == "defaults" else ("", triggers)
    source = CourseText(
        f'format = 2\ntitle = ""\n[defaults]\n{defaults}[[levels]]\n[[levels]]\n{own}'
    )
    trigger = ("levels", 1, "triggers", 0)
    values = {(*trigger, "do", 0, "gimmick", "after"): 7, (*trigger, "do", 1, "text"): "No"}
    edited = with_keys_renamed(with_values(source, values), {(*trigger, "when"): "whenever"})
    (changed,) = edited.playable().levels[1].triggers
    assert (changed.do[0].gimmick.after, changed.do[1].text) == (7, "No")
    assert (changed.when, changed.whenever) == (None, "lines > 1")
    assert edited.course.levels[0] == source.course.levels[0]
    assert "# Why." in edited.text
