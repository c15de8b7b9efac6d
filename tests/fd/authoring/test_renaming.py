import pytest

from fd.authoring.renaming import with_counter_renamed
from schemas.files.course_text import CourseText

TEXT = """format = 2
title = "hp"

[[counters]]
name = "NAME"  # hp
label = "hp"

[[counters]]
name = "hp_max"

[[triggers]]
whenever = "NAME<hp_max  and  time > 30S"
do = [{ kind = "add", name = "NAME", value = "min(NAME, 2)" }, "win"]

[[grades]]
name = "hp"
when = "NAME"

[defaults]
goal = { lines = 3, counters = { NAME = 2, hp_max = 1 } }

[[defaults.triggers]]
[[defaults.triggers.do]]
kind = "lose"
text = "hp is {NAME} of {hp_max}"

[[levels]]

[[levels]]
goal.counters.NAME = "1,000"  # As typed.
triggers = [
  # Heal.
  { do = [{ kind = "set", name = "NAME", value = 5 }, { kind = "say", text = "{NAME}" }] },
  { do = [{ kind = "put", x = "NAME", y = "-NAME" }] },
]

[[levels]]
[levels.goal.counters]
NAME = 4
"""


def named(name):
    return CourseText(TEXT.replace("NAME", name))


def test_every_reference_is_mended_and_nothing_else_is_touched():
    renamed = with_counter_renamed(named("hp"), 0, "Boss Health")
    assert renamed.errors == []
    assert renamed.text == named("boss_health").text


def test_other_spellings_of_the_name_are_found():
    source = CourseText(named("HP").text.replace("counters.HP", 'counters."HP"'))
    assert with_counter_renamed(source, 0, "life").text == named("life").text


@pytest.mark.parametrize(
    ("name", "cause"),
    [("hp_max", "another counter"), ("lines", "already means"), ("tries", "would hide")],
)
def test_a_name_that_would_change_the_meaning_is_refused(name, cause):
    source = CourseText(named("hp").text.replace("time >", "tries >"))
    with pytest.raises(ValueError, match=cause):
        with_counter_renamed(source, 0, name)


def test_renaming_the_second_of_two_with_one_name_leaves_the_references():
    source = CourseText(named("hp").text.replace('name = "hp_max"', 'name = "hp"'))
    assert with_counter_renamed(source, 1, "hp_max").text == named("hp").text
