"""What refers to levels, counters and pieces still does after levels move or change course."""

import pytest

from fd.authoring.level_references import with_levels_arranged
from fd.authoring.provenance import Provenance
from fd.authoring.transplanting import with_levels_of
from games import course_text, own_piece
from schemas.files.course_text import CourseText

TSD = '[[counters]]\nname = "tsd"\n'
FEEDER = '[[triggers]]\nwhenever = "t_spin"\ndo = [{ kind = "add", name = "tsd" }, "win"]\n'


def jump(level):
    return f"triggers = [{{do = [ {{kind='go-to', level = {level} }} ]}}] # a short cut"


def arranged(text, items):
    source, warnings = with_levels_arranged(CourseText(text), items)
    return source, " ".join(warning.cause for warning in warnings)


def jumps(source):
    levels = enumerate(source.course.levels, 1)
    return {number: level.triggers[0].do[0].level for number, level in levels if level.triggers}


@pytest.mark.parametrize(
    ("items", "expected", "said"),
    [
        ([0, 1, {}, 2, 3, 4], {2: 5}, ""),
        ([0, 1, 3, 2, 4], {2: 3}, ""),
        ([1, 2, 3, 4], {1: 3}, ""),
        ([0, 1, 1, 2, 3, 4], {2: 5, 3: 5}, ""),
        ([0, 1, 2, 3, 1, 2, 3, 4], {2: 4, 5: 7}, ""),
        ([0, 1, 4], {2: 3}, "is deleted; it now leads to the next, level 3"),
        ([0, 1, 2], {2: 4}, "is deleted; choose another"),
        ([0, 3, 1, 2, 4], {3: 2}, "level 2, which is not after level 3"),
        ([3, 0, 1, 2, 4], {3: 4}, "nothing can lead to level 1"),
    ],
)
def test_a_go_to_follows_its_level(items, expected, said):
    source, warnings = arranged(course_text("", jump(4), "", "", ""), items)
    assert jumps(source) == expected
    assert said in warnings if said else not warnings


def test_only_the_number_changes_wherever_it_is():
    def text(number, *levels):
        head = f'[[triggers]]\n[[triggers.do]]\nkind = "go-to"\nlevel = {number} # here\n'
        return course_text(*levels, head=head, defaults=jump(number))

    own, none = jump(4), "triggers = []"
    source, warnings = arranged(text(4, "", own, "", none), [0, 1, 3])
    assert (source.text, warnings) == (text(3, "", jump(3), none), "")


@pytest.mark.parametrize(
    ("before", "items", "after"),
    [
        ("level==3  and lines > 3", [0, {}, 1, 2, 3], "level==4  and lines > 3"),
        ("2 <= Level < (4)", [0, {}, 1, 2, 3], "3 <= Level < (5)"),
        ("level > 2 or 3 != level", [0, 1, {}, 2, 3], "level > 2 or 4 != level"),
        ("level >= 3", [0, 1, 3, 2], "level >= 3"),
        ("level >= 3", [1, 3], "level >= 2"),
        ("lines > level * 2", [0, {}, 1, 2, 3], "lines > level * 2"),
        ("level % 2 == 0", [0, 1, 2, 3, {}], "level % 2 == 0"),
        ("level % 2 == 0", [0, {}, 1, 2, 3], None),
        ("level >= 3", [0, 2, 1, 3], None),
        ("level == 3", [0, 1, 3], None),
    ],
)
def test_a_comparison_is_mended_or_pointed_out(before, items, after):
    head = f'[[grades]]\nname = "A"\nwhen = "{before}"\n'
    source, warnings = arranged(course_text("", "", "", "", head=head), items)
    assert source.course.grades[0].when == (after or before)
    assert (before in warnings) == (after is None)


def pasted(origin_text, copied, target_text, at, same=False):
    origin = CourseText(origin_text).course
    part = origin.model_copy(update={"levels": tuple(origin.levels[i] for i in copied)})
    provenance = Provenance.of(origin, "one", copied)
    result = with_levels_of(
        CourseText(target_text), part, [], at, provenance, "one" if same else ""
    )
    return result.source, " ".join(warning.cause for warning in result.warnings)


def test_a_pasted_go_to_finds_its_level_or_is_pointed_out():
    origin = course_text("", jump(4), "", "")
    source, said = pasted(origin, [1, 2, 3], course_text("", ""), 2)
    assert (jumps(source), said) == ({3: 5}, "")
    assert "not copied with it" in pasted(origin, [1], course_text(""), 1)[1]
    source, said = pasted(origin, [1], course_text("", "", ""), 2, same=True)
    assert (jumps(source), said) == ({3: 4}, "")


def test_counters_and_pieces_come_along_under_free_names():
    level = """goal = { lines = 2, counters = { tsd = 2 } }
    triggers = [{ when = "piece == 'A' and tsd > 0", do = [
        { kind = "say", text = "tsd: {tsd}" }, { kind = "put", x = "tsd", y = 0, block = "A" },
    ] }]"""
    origin = course_text(level, head=own_piece("A", "XX") + TSD + FEEDER)
    target = course_text("", head=own_piece("A", "XXX") + TSD + "keep = true\n")
    source, said = pasted(origin, [0], target, 1)
    course = source.playable()
    (trigger,) = course.levels[1].triggers
    assert (course.levels[1].goal.lines, course.levels[1].goal.counters) == (2, {"tsd_2": 2})
    assert trigger.when == "piece == 'B' and tsd_2 > 0"
    assert (trigger.do[0].text, trigger.do[1].x, trigger.do[1].block) == (
        "tsd: {tsd_2}",
        "tsd_2",
        "B",
    )
    assert [action.name for action in course.triggers[0].do] == ["tsd_2"]
    assert "the counter tsd is called tsd_2 here" in said
    again = pasted(origin, [0], source.text, 1)[0].playable()
    assert (len(again.counters), len(again.triggers), len(again.pieces)) == (2, 1, 2)


def test_the_new_keys_keep_their_values_under_other_defaults():
    defaults = """sequence = "T"\nrepeat = false\ntarget_rows = [1]\nbriefing = "Go"
    piece_limit = 9\ntriggers = [{ do = ["win"] }]"""
    source, said = pasted(course_text('sequence = "I"'), [0], course_text("", defaults=defaults), 1)
    level = source.playable().levels[1]
    assert (level.repeat, level.target_rows, level.briefing, level.triggers) == (True, (), "", ())
    assert "default piece limit now applies" in said


def test_a_solution_follows_its_pieces_new_letter_and_keeps_its_columns():
    level = 'sequence = "AT"\nsolution = "A a1 b1, T d1 e1 f1 e2"'
    origin = course_text(level, head=own_piece("A", "XX"))
    target = course_text("", defaults="hints = true", head=own_piece("A", "XXX"))
    level = pasted(origin, [0], target, 1)[0].playable().levels[1]
    assert (level.sequence, level.solution) == ("BT", "B a1 b1, T d1 e1 f1 e2")
    assert not level.hints
