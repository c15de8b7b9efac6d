from fractions import Fraction

import pydantic
import pytest

import fd
from schemas.files.course_text import CourseText

HEAD = 'format = 1\ntitle = "T"\n'


def level(text):
    return fd.parse_course(f"{HEAD}[[levels]]\n{text}\n").levels[0]


def errors(text):
    return [str(problem) for problem in CourseText(text, "a.toml").errors]


def test_a_minimal_course_has_the_documented_defaults():
    course = fd.parse_course(HEAD + "[[levels]]")
    data = course.to_data()
    assert data["rules"] | {"score": None} == {
        "preview_style": "list",
        "previews": 3, "hold": True, "hard_drop": True, "sonic_drop": True, "ghost": True,
        "irs": True, "ihs": True, "kicks": "falling-down", "kick_das": "charged",
        "lock_start": "next-step", "down_lock": "press", "spawn_orientation": "flat",
        "spawn_drop": False, "hidden_rows": 3, "randomizer": "alternating-bag", "ready": 120,
        "cascade": {
            "enabled": True, "size": 100, "piece": 2, "four_lines": 12, "t_spin": 12, "combo": 4,
        },
        "score": None,
    }  # fmt: skip
    first = data["levels"][0]
    assert (first["goal"], first["gravity"], first["gimmicks"]) == ({"lines": 10}, "1/60", [])
    assert list(first["delays"].values()) == [25, 25, 30, 30, 14, 1]
    with pytest.raises(pydantic.ValidationError, match="frozen"):
        course.title = "other"


def test_delays_and_cascade_merge_key_by_key_but_goals_replace():
    course = fd.parse_course(
        HEAD + "[rules]\ncascade = { size = 9 }\n"
        "[defaults]\ngoal = { lines = 3 }\ndelays = { das = 7, lock = 9 }\ncascade.piece = 1\n"
        "[[levels]]\ngoal = { pieces = 2 }\ndelays = { lock = 5 }\ncascade.combo = 0\n"
    )
    first = course.levels[0]
    assert (first.delays.lock, first.delays.das, first.delays.entry) == (5, 7, 25)
    assert (first.cascade.size, first.cascade.piece, first.cascade.combo) == (9, 1, 0)
    assert first.goal.to_data() == {"pieces": 2}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0.1", "1/10"), ("3", "3"), ('"20G"', "20"), ('"20g"', "20"), ('"1/60 G"', "1/60"),
        ('" 1 / 60 "', "1/60"), ('"0,5"', "1/2"), ('"１／６０Ｇ"', "1/60"), ('"4/256"', "1/64"),
        ('"½"', "1/2"), (".5", "1/2"), ("1e-6", "1/1000000"), ("“1/4”", "1/4"),
    ],
)  # fmt: skip
def test_gravity_spellings(typed, value):
    assert level(f"gravity = {typed}").gravity == Fraction(value)


@pytest.mark.parametrize(
    ("typed", "frames"),
    [
        ("30", 30), ('"30"', 30), ('"0.5s"', 30), ('"500ms"', 30), ('"25 ms"', 2), ('"0,5 S"', 30),
        ('"0.075s"', 5), ('"30f"', 30), ('"30 frames"', 30), ("30.0", 30), ("030", 30),
        ("３０", 30), ('"1:00"', 3600), ('"1,200"', 1200),
    ],
)  # fmt: skip
def test_time_spellings_round_half_up(typed, frames):
    assert level(f"delays = {{ lock = {typed} }}").delays.lock == frames


def test_a_course_typed_by_hand_equals_the_clean_one():
    clean = HEAD + (
        '[rules]\nhard_drop = false\nlock_start = "next-step"\nsequence = "TIO"\n[[levels]]\n'
        'gimmicks = [{ kind = "rise", every_pieces = 3 }]\n'
        'board = """\nXX..*T....\nXXX.XXXXXX\n"""\n'
        '[[levels]]\nname = "two"\n'
    )
    typed = (
        'FORMAT = "1"\nTitle\u3000＝\u3000"T"  \n\n[Rules]\n\tHard-Drop = False\n'
        'lock start = "Next_Step"\nsequence = "t, i, o"\n[[ Levels ]]\n'
        'Gimmicks = [{\n  KIND = "Rise", # why\n  every-pieces = "3",\n}]\n'
        'board = """\n\n    ##__*t____  \n    x x x . x x x x x x\n    """\n'
        "[[levels]]\n\"Name\" = 'two'\n"
    )
    assert fd.parse_course(typed).to_data() == fd.parse_course(clean).to_data()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gravty = 1", '4: level 1, gravty: unknown key; did you mean "gravity"?'),
        ("lock = 3", '4: level 1, lock: this key does not go here; put it in "delays"'),
        ("hold = true", '4: level 1, hold: this key does not go here; put it in "rules"'),
        ("gravity = 1/60", '4: level 1, gravity: put 1/60 in quotes: "1/60"'),
        ('gravity = "1/0"', '4: level 1, gravity: "1/0" divides by zero; use 0 to 20 rows'),
        ("gravity = nan", "4: level 1, gravity: nan is not a gravity; use 0 to 20 rows"),
        ("gravity = true", "4: level 1, gravity: true is not a gravity"),
        ("gravity = 1e999999999", "4: level 1, gravity: 1E+999999999 is not a gravity"),
        ("gravity = 21", "4: level 1, gravity: 21 is out of range"),
        ("gravity = 0.0166667", "4: level 1, gravity: 0.0166667 is too fine"),
        (
            "delays = { lock = 0 }",
            "4: level 1, delays.lock: 0 is out of range; use 1 to 3,600 frames",
        ),
        ("delays = { lock = 0.5 }", "4: level 1, delays.lock: 0.5 is not a whole number"),
        ("delays = { lock = 1.000 }", "4: level 1, delays.lock: 1.000 is ambiguous"),
        ('delays = { lock = "1,500s" }', '4: level 1, delays.lock: "1,500s" is ambiguous'),
        ("delays = 3", "4: level 1, delays: 3 is not a table; use { } with keys from entry,"),
        ("goal = { lines = 1, endless = true }", "4: level 1, goal: endless and lines are both"),
        ("goal = {}", "4: level 1, goal: nothing is given; use one such as { lines = 10 }"),
        (
            'gimmicks = [\n"big",\n{ kind = "rize" }]',
            '6: level 1, gimmick 2, kind: "rize" is not known; did you mean "rise"?',
        ),
        ("gimmicks = [{}]", "4: level 1, gimmick 1: it needs a kind"),
        ("gimmicks = [3]", "4: level 1, gimmick 1: it needs a kind"),
        (
            'gimmicks = [{ kind = "rise", every_piece = 1 }]',
            '4: level 1, gimmick 1, every_piece: unknown key; did you mean "every_pieces"?',
        ),
        ('board = """\nX.........\n\nXX.\n"""', "7: level 1, board row 2: it has 3 cells; use 10"),
        ('board = """\nX.........\nXXXXXXXXXX\n"""', "6: level 1, board row 2: it is full"),
        ('board = "X?........"', '4: level 1, board row 1: it has the unknown cell "?"'),
        ('name = "a"\nNAME = "b"', "5: this key is given twice"),
        ('name = "open', "4: a closing quote is missing"),
        ("name", "4: a line should look like: key = value"),
        ("x = " + "[" * 5000, "4: values are nested deeper than the limit of 16"),
        ("a" + ".a" * 50_000 + " = 1", "4: values are nested deeper than the limit of 16"),
        ("delays = { lock = " + "9" * 9000 + " }", '4: level 1, delays.lock: "999'),
        ("[[levels]]\n" * 1000, "1003: there are more than the limit of 1,000 levels"),
        (
            "gimmicks = [" + '"rise",' * 33 + "]",
            "4: level 1, gimmicks: there are 33; the limit is 32",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_file_line_fault_and_remedy(text, message):
    (found,) = errors(f"{HEAD}[[levels]]\n{text}\n")
    assert found.startswith(f"a.toml:{message}")


def test_all_errors_come_at_once_in_line_order():
    text = (
        'format = 1\n[rules]\nkicks = "srs"\n[[levels]]\ngravity = 20G\n'
        '[[levels]]\nboard = "XXXXXXXXXX"\n[levels.delays]\ndas = -1\n'
    )
    assert [line.split(":")[1] for line in errors(text)] == ["1", "3", "5", "7", "9"]


def test_a_fault_of_a_default_is_reported_once_at_the_default():
    text = HEAD + '[defaults]\nboard = "XXXXXXXXXX"\n[[levels]]\n[[levels]]\n'
    assert [line[:19] for line in errors(text)] == ["a.toml:4: defaults."]


def test_a_newer_format_is_the_only_complaint():
    (found,) = errors('format = 3\ntitle = "T"\nnovelty = 1\n')
    assert "course format 3" in found


def test_a_header_inside_a_string_is_not_a_level():
    course = fd.parse_course(HEAD + 'description = """\n[[levels]]\n"""\n[[levels]]\n')
    assert (len(course.levels), course.description) == (1, "[[levels]]\n")


def test_control_codes_never_reach_a_message():
    (found,) = errors(HEAD + '"\\u001b[2J" = 1\n[[levels]]\n')
    assert "\x1b" not in found
    assert "\\x1b" in found
