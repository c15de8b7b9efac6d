"""Whatever the bytes, a reader gives a value that round-trips, or a message."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fd
import readers
from games import course, course_text
from schemas.input_log import parse_inputs
from schemas.replay_file import format_replay, parse_replay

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


def test_a_course_pasted_with_its_forum_fence_reads_the_same():
    assert fd.parse_course(f"```toml\n{course_text()}```\n").to_data() == course().to_data()


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (fd.parse_course, "a = [" + "1," * 900_000 + "]", "limit of 200,000 values"),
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
