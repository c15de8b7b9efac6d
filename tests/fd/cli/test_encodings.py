"""Every reader says which encoding it assumed."""

import pytest

import fd
from commands import tool
from games import course, frames
from schemas.files.replay_file import format_replay

COURSE = 'format = 1\ntitle = "テスト"\n[[levels]]\ngoal = { pieces = 1 }\n'
WARNING = "warning: the text is not Unicode, so Shift JIS was assumed"


@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-16"])
@pytest.mark.parametrize(
    "command",
    [
        "show a.toml",
        "new b.toml --from a.toml",
        "run retro --inputs log.txt -o out.fdreplay",
        "verify a.fdreplay",
        "fumen decode -",
    ],
)
def test_commands_warn_once(tmp_path, monkeypatch, command, encoding):
    monkeypatch.chdir(tmp_path)
    replay = fd.run(course().model_copy(update={"title": "テスト"}), frames("L"))
    texts = {
        "a.toml": COURSE,
        "log.txt": "# テスト\n|L.........|",
        "a.fdreplay": format_replay(replay),
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode(encoding))
    result = tool(*command.split(), input="テスト v115@vhAAgH".encode(encoding))
    assert (result.exit_code, result.stderr.count(WARNING)) == (0, int(encoding == "cp932"))


def test_check_lists_it_among_the_warnings(tmp_path):
    path = tmp_path / "a.toml"
    path.write_bytes(COURSE.encode("cp932"))
    (problem,) = fd.check_course(path)
    assert str(problem).startswith(f"{path}:2: {WARNING}")
    result = tool("check", path)
    assert (result.exit_code, result.output.count(WARNING)) == (0, 1)
