"""A text editor that uses the course's JSON Schema accepts what the manual shows."""

import json
import re
import tomllib

import jsonschema
import pytest

import fd
from games import ROOT, course, course_text
from schemas.gimmicks import GIMMICKS

SCHEMA = json.loads((ROOT / "schemas/json/course.schema.json").read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
SPELLINGS = {
    "gravity = {}": ['"20g"', '"1/60 G"', '" 1 / 60 "', '"½"', '"0,5"', '"\uff11/\uff16\uff10"'],
    "time_limit = {}": ['"0.5s"', '"500ms"', '"30f"', '"2min"', '"1:30"', '"1:00:00"', '"30"'],
    "goal = {{ lines = {} }}": ['"1,000"', '"\uff15"', '"5 lines"'],
    "goal = {{ dig = {} }}": ['"yes"', '"On"'],
    "cascade = {{ enabled = {} }}": ['"off"'],
    "board = {}": ['["X_X_X_X_X_", "# # # # # # # # # ."]'],
    "sequence = {}": ['["T", "I"]', '"t, i"'],
    "name = {}": ["1984"],
    "gimmicks = [{}]": [
        *(f'"{kind}"' for kind in GIMMICKS if kind != "shapes"),
        '"No Hold"',
        '{ kind = "NO_HOLD" }',
        '{ kind = "layer", picture = "Spotlight" }',
    ],
}


def test_the_manuals_courses_and_all_of_ours_validate():
    pages = [path.read_text(encoding="utf-8") for path in ROOT.glob("docs/*.md")]
    blocks = [block for page in pages for block in re.findall(r"(?s)```toml\n(.*?)```", page)]
    files = [*ROOT.glob("examples/*.toml"), *ROOT.glob("fd/courses/**/*.toml")]
    assert blocks
    for text in [*blocks, *(path.read_text(encoding="utf-8") for path in files)]:
        VALIDATOR.validate(tomllib.loads(text))


@pytest.mark.parametrize("line", SPELLINGS)
def test_a_spelling_that_is_read_also_validates(line):
    for value in SPELLINGS[line]:
        text = course_text(line.format(value))
        fd.parse_course(text)
        VALIDATOR.validate(tomllib.loads(text))


def test_an_own_piece_validates_as_people_type_it():
    text = course_text(head='[[pieces]]\nletter = "u"\ncolour = "F80"\nshape = ["X.X", "XXX"]')
    assert fd.parse_course(text).pieces[0].colour == "#ff8800"
    VALIDATOR.validate(tomllib.loads(text))


@pytest.mark.parametrize(
    "line",
    [
        'gimmicks = ["no-holt"]',
        "gimmicks = [{ every_pieces = 3 }]",
        'gimmicks = [{ kind = "no-hold", count = 3 }]',
        'gravity = "fast"',
        'time_limit = "5 parsecs"',
        'goal = { dig = "maybe" }',
        "board = [1]",
    ],
)
def test_a_mistake_is_still_refused(line):
    with pytest.raises(fd.FileError):
        fd.parse_course(course_text(line))
    assert not VALIDATOR.is_valid(tomllib.loads(course_text(line)))


def test_a_time_with_hours_is_read_as_the_clock_shows_it():
    for typed, frames in (("1:02:03.50", 223_410), ("62:03.5", 223_410)):
        assert course(f'deadline = "{typed}"').levels[0].deadline == frames
    with pytest.raises(fd.FileError):
        course('deadline = "1:62:03"')
