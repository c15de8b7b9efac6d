import json
import os
import tomllib

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fd
from games import ROOT, course, frames
from schemas.fields.model import fields_of
from schemas.fields.values import Whole
from schemas.files.input_log import parse_inputs
from schemas.generate.json_schemas import MODELS, schema_texts
from schemas.text.files import write_bytes
from strategies import courses


def course_bytes(title, encoding, newline="\n"):
    text = f'format = 1\ntitle = "{title}"\n[[levels]]\nboard = """\nX.........\n"""\n'
    return text.replace("\n", newline).encode(encoding)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *[("髙①～", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")],
        *[
            (title, "cp932")
            for title in (
                "髙①～",
                "テスト",
                "桜",
                "落下道場",
                "表示 20G",
                "20G用",
                "TGM風",
                "T字",
                "風",
                "ﾃﾄﾘｽ",
                "ﾚﾍﾞﾙ1",
            )
        ],
        *[
            (title, "cp1252")
            for title in ("Café", "Début d’été", "Größe", "Fès", "I’m", "Ça", "It’s “hard” – 5 €")
        ],
    ],
)
def test_encodings_and_line_ends(tmp_path, title, encoding, newline):
    path = tmp_path / "コース 1.course.toml"
    path.write_bytes(course_bytes(title, encoding, newline))
    loaded = fd.load_course(path)
    assert (loaded.title, loaded.levels[0].board) == (title, "X.........")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.toml", b"", "the file is empty"),
        ("a.toml", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
        ("a.toml", course_bytes("Привет", "cp1251"), "a.toml:2: the text does not read as UTF-8"),
        ("a.toml", course_bytes("go用", "cp932"), "could be either Shift JIS or Windows-1252"),
        ("a.toml", b'{"inputs": []}', "this is a replay, not a course"),
        ("a.toml", b"#" * (2 * 1024 * 1024 + 1), "limit of 2 MB"),
        ("a.fldn", b"x", ".fldn format is not supported"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_files_that_are_not_courses(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(fd.FileError, match=message):
        fd.load_course(tmp_path / name)


def test_a_folder_and_a_missing_file(tmp_path):
    assert "this is a folder" in str(fd.check_course(tmp_path)[0])
    assert "there is no such file" in str(fd.check_course(tmp_path / "none.toml")[0])


@given(courses(), st.text())
def test_a_saved_course_loads_equal(tmp_path, course, words):
    course = course.model_copy(update={"title": words[:99], "description": words})
    fd.save_course(course, tmp_path / "a.toml")
    assert fd.load_course(tmp_path / "a.toml").to_data() == course.to_data()


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch, failing):
    def fail(*_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(os, failing, fail)
    with pytest.raises(fd.FileError, match="not saved: No space left"):
        write_bytes(tmp_path / "a", b"new", "course", 99)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a", b"old")]


def test_nothing_is_written_that_would_be_refused_for_its_size(tmp_path):
    huge = course().model_copy(update={"description": "髙" * 800_000})
    with pytest.raises(fd.FileError, match="limit of 2 MB"):
        fd.save_course(huge, tmp_path / "a.toml")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX")
def test_a_save_follows_a_link_and_keeps_the_mode(tmp_path):
    (tmp_path / "real").write_bytes(b"old")
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    write_bytes(tmp_path / "link", b"new", "course", 99)
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640


@given(st.lists(st.integers(0, 1023)))
def test_an_input_log_round_trips(inputs):
    assert list(parse_inputs(fd.format_inputs(inputs))) == inputs


@pytest.mark.parametrize(
    "log",
    [
        "[Input]\nLogKey:#CW|Left|\n|.x|\n|**|\n|..|\n[/Input]\n",
        "logkey: #P1 left|#P1 cw|\n\n  |L|.|  \n|L|B|\n|.|.|",
        "|L.........|\n|L.....B...|\n|..........|\n",
        "|x.........|\n|*.....X...|\n|..........|\n",
        "|l....|.....|\n|L....|.B...|\n|.....|.....|\n",
        "LogKey:#Reset|#P1 Up|P1 Left|P1 B|P1 A|P2 A|\n|.|.L...|\n|.|.L.A.|\n|.|.....|",
        "LogKey:#Ignore|Left|Ignore|A|\n|SL..|\n|.LsA|\n|S...|",
    ],
)
def test_input_log_layouts(log):
    assert list(parse_inputs(log)) == frames("L LB .")


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("LogKey:#Left|Rihgt|\n|..|", 'log:1: "Rihgt" is not a button (did you mean "Right"?)'),
        ("LogKey:#Left|Left|\n|..|", 'log:1: the column "Left" is named twice'),
        ("LogKey:#Left|\n|.|\n|..|", "log:3: this frame has 2 columns; the LogKey line names 1"),
        ("|..|", "log:1: the columns have no names"),
        (
            "|..|........|\n|..|......B.|",
            'log:2: "B" stands where CW2 has "Y", so these are another',
        ),
        ("|..|....x...|", 'log:1: "x" stands where CW has "B"'),
        ("|U.........|", 'log:1: "U" stands where Left has "L"'),
        ("LogKey:#P1 Start|P1 A|\n|..|\n|S.|", 'log:3: "P1 Start" is held'),
        ("hello", 'log:1: "hello" is not a frame'),
    ],
)
def test_bad_input_logs(log, message):
    with pytest.raises(fd.FileError) as caught:
        parse_inputs(log, "log")
    assert str(caught.value).startswith(message)


def test_the_committed_json_schemas_are_current():
    for path, text in schema_texts().items():
        assert path.read_text(encoding="utf-8") == text, (
            "run: python -m schemas.generate.json_schemas"
        )


def test_the_json_schemas_accept_our_files_and_refuse_a_bad_one():
    schemas = {path.name.split(".")[0]: json.loads(text) for path, text in schema_texts().items()}
    courses = jsonschema.Draft202012Validator(schemas["course"])
    for path in [*ROOT.glob("examples/*.toml"), *ROOT.glob("fd/courses/**/*.toml")]:
        courses.validate(tomllib.loads(path.read_text(encoding="utf-8")))
    jsonschema.validate(fd.run(course(), frames("L3 .")).to_data(), schemas["replay"])
    assert not courses.is_valid({"format": 1, "title": "", "levels": [{"delays": {"lock": 0}}]})


def test_every_field_is_described_and_every_number_has_a_range():
    waiting = list(MODELS.values())
    while waiting:
        for spec in fields_of(waiting.pop()).values():
            waiting += spec.models
            assert spec.description or spec.name == "kind", spec.name
            assert spec.kind or spec.models or spec.name == "kind", spec.name
            if isinstance(spec.kind, Whole) and isinstance(spec.default, int):
                assert spec.kind.low <= spec.default <= spec.kind.high
