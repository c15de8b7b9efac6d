"""Whatever the bytes, a reader gives a value that round-trips, or a message."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fd
import readers
from games import course, course_text
from schemas.files.input_log import parse_inputs
from schemas.files.replay_file import format_replay, parse_replay

TOKENS = [
    "",
    "\n",
    '"',
    "'''",
    "[",
    "]]",
    "{",
    "}",
    ",",
    "=",
    ".",
    "#",
    "-1",
    "0",
    "1e400",
    "true",
    "null",
    "髙",
    "\\",
    "|",
    "%",
]


@pytest.mark.parametrize("name", readers.READERS)
@given(data=st.data())
def test_a_damaged_sample_gives_a_value_or_a_message(name, data):
    sample = data.draw(st.sampled_from(readers.samples(name)))
    for _ in range(data.draw(st.integers(0, 3))):
        at, cut = data.draw(st.integers(0, len(sample))), data.draw(st.integers(0, 12))
        new = data.draw(st.sampled_from(TOKENS).map(str.encode) | st.binary(max_size=4))
        sample = sample[:at] + new + sample[at + cut :]
    readers.read(name, sample)


@pytest.mark.parametrize("name", readers.READERS)
def test_an_undamaged_sample_gives_a_value(name):
    assert {readers.read(name, sample) for sample in readers.samples(name)} == {True}


@pytest.mark.parametrize(
    ("name", "writer"),
    [
        ("course", "readers.format_course"),
        ("replay", "readers.format_replay"),
        ("input_log", "fd.format_inputs"),
        ("gravity", "readers.Gravity.write"),
        ("frames", "readers.Frames.write"),
        ("fumen", "readers.codec.encode"),
    ],
)
def test_a_round_trip_fails_if_the_writer_gives_garbage(name, writer, monkeypatch):
    sample = readers.samples(name)[0]
    monkeypatch.setattr(writer, lambda *_: "garbage")
    with pytest.raises((fd.FileError, ValueError)):
        readers.read(name, sample)


@pytest.mark.parametrize("space", [b" ", b"\t", b"\n", b"\x1c"])
def test_a_number_in_any_white_space_reads_back_as_it_was_read(space):
    assert readers.read("expression", space + b"7" + space)


def test_the_end_of_file_mark_that_windows_copy_leaves_is_passed_over(tmp_path):
    (tmp_path / "a.toml").write_bytes(course_text().encode() + b"\x1a")
    assert fd.load_course(tmp_path / "a.toml").to_data() == course().to_data()


def test_a_course_pasted_with_its_forum_fence_reads_the_same():
    assert fd.parse_course(f"```toml\n{course_text()}```\n").to_data() == course().to_data()


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (fd.parse_course, "a = [" + "1," * 900_000 + "]", "limit of 200,000 values"),
        (fd.parse_course, "[a]\n" + "".join(f"k{n}=1\n" for n in range(101)), "limit of 100 keys"),
        (fd.parse_course, "[[pieces]]\n" * 170_000, "limit of 40,000 tables"),
        (parse_replay, '{"inputs": ' + "[" * 100_000, "nested deeper than the limit"),
        (parse_replay, '{"inputs": [' + "[]," * 2_000_000 + "0]}", "limit of 2,000,000 values"),
        (parse_inputs, "|..........|\n" * 5_184_002, "limit of 24 hours"),
        (parse_inputs, "\n" * 11_000_000, "limit of 24 hours"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_a_file_past_a_limit_is_refused_by_name(parse, text, message):
    with pytest.raises(fd.FileError, match=message):
        parse(text)


def test_a_tiny_replay_that_claims_billions_of_frames_is_refused():
    text = format_replay(fd.run(course(), [0])).replace('".1"', '".5000000 L4000000000"')
    with pytest.raises(fd.FileError, match="limit of 24 hours"):
        parse_replay(text)


@pytest.mark.parametrize("line", ['gravity = "1½"', 'delays.lock = "10²"', 'sequence = "ß"'])
def test_a_sign_is_never_made_into_another_number_or_letter(line):
    with pytest.raises(fd.FileError):
        course(line)


@pytest.mark.parametrize("key", ["name", "gravity", "board", "sequence", "\ud800"])
def test_half_a_character_gets_a_message(key):
    data = fd.run(course(), [0]).to_data()
    data["course"]["levels"][0][key] = "\ud800"
    with pytest.raises(fd.FileError, match="ud800"):
        parse_replay(json.dumps(data))


@pytest.mark.parametrize(
    ("end", "message"), [(",}", "no comma after"), (" // note\n}", "no comments")]
)
def test_json_typed_by_hand_is_told_its_fault(end, message):
    with pytest.raises(fd.FileError, match=message):
        parse_replay('{"inputs": []' + end)
