"""Each reader of users' text, with what must hold for any bytes at all: a value or a message."""

import contextlib

import fd
from fd.authoring.cells import parse_cells
from fd.courses.checking import problems_of
from fd.fumen import codec
from games import ROOT
from schemas import limits
from schemas.expressions.kinds import Expression
from schemas.expressions.references import check_expression, with_names_replaced
from schemas.fields.diagrams import Diagram
from schemas.fields.values import Frames, Gravity
from schemas.files.course_edits import with_levels, with_values
from schemas.files.course_text import CourseText
from schemas.files.course_writing import format_course
from schemas.files.input_log import parse_inputs
from schemas.files.replay_file import format_replay, parse_replay
from schemas.text.decoding import decode
from strategies import mashing


class Refused(Exception):
    """A reader's message about the user's bytes. One about a writer's text is a fault instead."""


@contextlib.contextmanager
def may_refuse(error=fd.FileError):
    try:
        yield
    except error as refusal:
        assert str(refusal)
        raise Refused from refusal


def course(text):
    source = CourseText(text)
    assert all(problem.line and str(problem) for problem in problems_of(source))
    with may_refuse():
        source.playable()
    assert fd.parse_course(format_course(source.course)).to_data() == source.course.to_data()
    fd.run(source.course, mashing(0, 30))
    if len(source.course.levels) < 50:
        edited = with_values(with_levels(source, [0, 0]), {("levels", 1, "delays", "lock"): 7})
        assert edited.course.levels[0].to_data() == source.course.levels[0].to_data()
        assert edited.course.levels[1].delays.lock == 7


def replay(text):
    with may_refuse():
        loaded = parse_replay(text)
    if loaded.frames < 2000:
        assert parse_replay(format_replay(loaded)).to_data() == loaded.to_data()
        fd.stats(loaded)


def input_log(text):
    with may_refuse():
        inputs = parse_inputs(text)
    assert parse_inputs(fd.format_inputs(inputs)) == inputs


def expression(text):
    with may_refuse(ValueError):
        value = Expression().read(text)
        check_expression(value, ["n"], "IJLOSTZ")
    assert Expression().read(value) == value
    check_expression(with_names_replaced(str(value), {"n": "other"}), ["other"], "IJLOSTZ")
    trigger = {"on": "begin", "do": [{"kind": "set", "name": "n", "value": value}]}
    played = fd.Course(title="", counters=[{"name": "n"}], triggers=[trigger], levels=[{}])
    assert abs(fd.new_game(played).counters["n"]) <= limits.WHOLE


def gravity(text):
    _one_value(Gravity(), text)


def frames(text):
    _one_value(Frames(0), text)


def _one_value(kind, text):
    with may_refuse(ValueError):
        value = kind.read(text)
    assert kind.read(kind.write(value)) == value


def board(text):
    with may_refuse(ValueError):
        rows = Diagram().read(text)
    assert Diagram().read(rows) == rows
    assert {len(row) for row in rows.split()} <= {10}


def fumen(text):
    with may_refuse():
        pages = codec.decode(text)
    again = codec.decode(codec.encode(pages))
    assert [(page.field, page.piece) for page in again] == [
        (page.field, page.piece) for page in pages
    ]


def cells(text):
    with may_refuse():
        parse_cells(text, 0)


READERS = {
    reader.__name__: reader
    for reader in (course, replay, input_log, expression, gravity, frames, board, fumen, cells)
}


def read(name, data):
    """Whether the reader gave a value. A value that fails its round trip raises."""
    try:
        with may_refuse():
            text = decode(data).text
        READERS[name](text)
    except Refused:
        return False
    return True


def samples(name):
    if name == "course":
        return [path.read_bytes() for path in sorted(ROOT.glob("examples/*.toml"))]
    if name == "replay":
        return [
            (ROOT / f"tests/golden/{game}.fdreplay").read_bytes() for game in ("t-spin", "retuned")
        ]
    texts = {
        "input_log": [fd.format_inputs([0, 65, 1023]), "LogKey:#CW|Left|\n|.x|\n"],
        "expression": [
            "max(n, 1.5s) * -2 if 1 < lines <= 7:00 and not piece = 'T' else random(9) % 2",
            "ＬＩＮＥＳ ＞＝ (2min / height_at(3)) or block_at(n, 0)",
        ],
        "gravity": ["1/60 G", "0,5", "２０Ｇ", "1e-3"],
        "frames": ["30", "0:02.5", "500ms"],
        "board": ["XX...XXXXX\n  ##_*tt%___\n"],
        "fumen": [
            "https://example.test/?a=1&v115@vhBVQYAA/NB#top",
            codec.encode(
                [
                    codec.Page(
                        "X" * 9 + "." * 231,
                        codec.Operation("T", 1, 4, 3),
                        "#Q=[S](T)I;髙",
                        rise=True,
                    )
                ]
                * 2
            ),
        ],
        "cells": [
            "Name\tGoal\tGravity\tGimmicks\na\t5 lines\t1/60G\trise(every_pieces = 3), big\n"
        ],
    }
    return [text.encode() for text in texts[name]]
