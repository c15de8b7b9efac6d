"""What keeps a mission from being played, and how such a course is written and told apart."""

import pytest

import fd
from fd.courses.fingerprint import fingerprint
from games import course, course_text, frames
from schemas.files.course_text import CourseText

COUNTER = 'counters = [{ name = "hp" }]\n'


def doing(*actions, key="whenever = 1"):
    return f"triggers = [{{ {key}, do = [{', '.join(actions)}] }}]\n"


def start(kind):
    return f'{{ kind = "start", gimmick = "{kind}" }}'


def stop(kind):
    return f'{{ kind = "stop", gimmick = "{kind}" }}'


def errors(*levels, **parts):
    return [str(error) for error in CourseText(course_text(*levels, **parts), "a.toml").errors]


def test_an_unknown_name_gets_its_line_its_place_and_the_nearest_name():
    assert errors("", doing('"win"', key='when = "lines > 3 and hpp"'), head=COUNTER) == [
        'a.toml:17: level 2, trigger 1, when: at character 15, "hpp" is not a value or a counter;'
        ' did you mean "hp"?'
    ]


@pytest.mark.parametrize(
    ("level", "message"),
    [
        ("goal = { counters = { h = 1 } }", 'there is no counter "h"; did you mean "hp"?'),
        ("repeat = false", "no sequence to deal once"),
        ("target_rows = [23]", "there is no row 23"),
        ("target_rows = [2, -1]", "-1 is not a row"),
        (doing(key="when = 1, whenever = 1"), "both given"),
        (doing(key='on = "goal", every_time = 60'), 'goes only with on = "turn"'),
        (doing('"win"', key='on = "goal"'), 'action 1: "win" goes only with on = "turn"'),
        *[
            (doing(action, key='on = "begin"'), 'only with on = "turn" or "goal"')
            for action in ('"lose"', '"finish"', '"cut-off"', '{ kind = "go-to", level = 3 }')
        ],
        (doing('{ kind = "go-to", level = 2 }'), "level 2 is not after level 2"),
        (doing('{ kind = "go-to", level = 4 }'), "there is no level 4"),
        (doing('{ kind = "set", name = "score", value = 1 }'), '"score" cannot be used here'),
        (doing('{ kind = "add", name = "lifes" }'), 'did you mean "lives"?'),
        (doing('{ kind = "add", name = "hp", value = 1.5 }'), "not a whole number"),
        (doing('{ kind = "say", text = "{livs} left" }'), 'did you mean "lives"?'),
        (doing('{ kind = "strat" }'), 'did you mean "start"?'),
        (doing(start("dig")), "acts only as a level begins"),
        (doing(start("invisble")), 'did you mean "invisible"?'),
        (doing('{ kind = "apply", gimmick = "big" }'), '"big" is not known'),
        (doing('{ kind = "apply", gimmick = { kind = "rise", every_pieces = 2 } }'), "acts once"),
        (doing('{ kind = "apply", gimmick = "negative" }') + "goal.dig = true", "to dig"),
        (doing('{ kind = "pile", pattern = "XXXXXXXXXX" }'), "it is full"),
        (doing('{ kind = "deal", pieces = "TQ" }'), 'there is no piece "Q"'),
        (doing(start("fade")) + 'gimmicks = ["invisible"]', "nothing to fade"),
        (doing(start("fade"), stop("invisible")) + 'gimmicks = ["invisible"]', "nothing to fade"),
        (doing(start("fade"), start("x-ray")), 'action 2: "x-ray" clashes with "fade"'),
        (doing(*['"win"'] * 17), "the limit is 16"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_level_has_just_this_error(level, message):
    (error,) = errors("", level, "", head=COUNTER)
    assert message in error


@pytest.mark.parametrize(
    ("head", "message"),
    [
        *[
            (f'counters = [{{ name = "{name}" }}]', "already means something")
            for name in ("lines", "max", "deadline", "lambda", "piece")
        ],
        ('counters = [{ name = "2nd" }]', "is not a name"),
        ('counters = [{ name = "a" }, { name = "A" }]', '"a" is already taken'),
        ('grades = [{ name = "S", when = "scor" }]', 'did you mean "score"?'),
        (doing(start("outline")), 'trigger 1, action 1: on level 2, "outline" clashes'),
    ],
    ids=lambda value: value[-20:],
)
def test_a_course_has_just_this_error(head, message):
    (error,) = errors("", 'gimmicks = ["invisible"]', 'gimmicks = ["invisible"]', head=head)
    assert message in error


@pytest.mark.parametrize(
    "actions", [(stop("invisible"), start("fade")), (start("invisible"), start("invisible"))]
)
def test_stopping_the_other_first_or_starting_the_same_is_no_clash(actions):
    assert errors(doing(*actions) + 'gimmicks = ["invisible"]') == []


def test_defaults_that_would_swell_a_recording_are_refused():
    action = f'{{ kind = "add", name = "score", value = "{"+".join("1" * 200)}" }}'
    triggers = ", ".join([f"{{ do = [{', '.join([action] * 16)}] }}"] * 64)
    (error,) = errors(*[""] * 1000, defaults=f"triggers = [{triggers}]")
    assert "defaults.triggers: the levels' triggers pass the limit of 8 MB" in error


@pytest.mark.parametrize(
    "level",
    [
        "goal = { lines = 1, pieces = 1 }",
        "goal = { fours = 1 }",
        "piece_limit = 3",
        'briefing = "Hello"',
        "target_rows = [1]",
        'board = "@........."',
        'gimmicks = ["free-hold"]',
        doing('{ kind = "apply", gimmick = "rise" }', '{ kind = "change", delays.lock = 9 }'),
    ],
)
def test_a_course_that_uses_more_is_saved_and_recorded_as_format_2(level, tmp_path):
    fd.save_course(course(level), tmp_path / "a.toml")
    assert (tmp_path / "a.toml").read_text().startswith("format = 2\n")
    fd.save_replay(fd.run(course(level), frames(". H .")), tmp_path / "a.fdreplay")
    replay = fd.load_replay(tmp_path / "a.fdreplay")
    assert (replay.format, replay.course.levels) == (2, course(level).levels)


def test_a_plain_course_is_recorded_with_no_new_key():
    data = fd.run(course(), [0]).to_data()
    assert (data["format"], data["course"]["format"]) == (1, 1)
    assert not any(key in str(data) for key in ("triggers", "lives", "repeat", "grade"))


def test_a_level_can_switch_the_defaults_off_in_a_recording(tmp_path):
    played = course('triggers = []\nbriefing = ""', defaults=doing('"win"') + 'briefing = "Hi"')
    fd.save_replay(fd.run(played, [0]), tmp_path / "a.fdreplay")
    level = fd.load_replay(tmp_path / "a.fdreplay").course.levels[0]
    assert (level.triggers, level.briefing) == ((), "")


def test_words_and_spacing_leave_the_fingerprint_alone_and_all_else_changes_it():
    def print_of(words="a", when="lines>=60", initial=0, grade="1"):
        head = (
            f'counters = [{{ name = "hp", label = "{words}", initial = {initial} }}]\n'
            f'grades = [{{ name = "{words}", when = "{grade}" }}]'
        )
        say = doing(f'{{ kind = "lose", text = "{words}" }}', key=f'when = "{when}"')
        return fingerprint(course(f'briefing = "{words}"\n{say}', head=head))

    assert print_of() == print_of(words="b", when="Lines >= 1s")
    assert (
        len({print_of(), print_of(when="lines>60"), print_of(initial=1), print_of(grade="0")}) == 4
    )
