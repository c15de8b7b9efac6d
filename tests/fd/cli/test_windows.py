"""What a command line means on Windows, where the shell expands nothing."""

import errno
import io
import sys

import click
import pytest

import fd
from editor.main import main as studio
from fd.cli.main import main
from fd.cli.windows_shell import TEXT_FLAGS, expand_file_names
from games import ROOT
from player.render_command import main as render

FILE_FLAGS = {"--course", "--from", "--inputs", "--output", "--replays", "--table"}


@pytest.fixture(autouse=True)
def on_windows(tmp_path, monkeypatch):
    monkeypatch.setattr("fd.cli.common._IS_WINDOWS", True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WHERE", "there")


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["fd-tool", *map(str, arguments)])
    with pytest.raises(SystemExit) as stop:
        main()
    return stop.value.code


@pytest.mark.parametrize("title", ["~", "*", "100%% of %WHERE% and $WHERE", "--title"])
def test_a_title_stays_as_typed(tmp_path, monkeypatch, title):
    (tmp_path / "other").touch()
    assert run(monkeypatch, "new", "--title", title, "$WHERE") == 0
    assert run(monkeypatch, "new", "b", f"--title={title}") == 0
    titles = [fd.load_course(f"{name}.course.toml").title for name in ("there", "b")]
    assert titles == [title, title]


def test_wildcards_find_files_but_not_in_a_queue_pattern(tmp_path):
    for name in ("b.mp4", "a.mp4"):
        (tmp_path / name).touch()
    expanded = expand_file_names(["*p4", "--queues", "*p4", "*.gif"])
    assert expanded == ["a.mp4", "b.mp4", "--queues", "*p4", "*.gif"]


def test_a_file_that_exists_is_taken_by_its_own_name(tmp_path):
    for name in ("game [1]", "game 1"):
        (tmp_path / name).touch()
    assert expand_file_names(["game [1]"]) == ["game [1]"]


@pytest.mark.parametrize("flag", ["-o", "--output"])
def test_an_output_is_never_another_file_that_its_name_would_match(tmp_path, flag):
    (tmp_path / "there 1").touch()
    assert expand_file_names([flag, "$WHERE [1]", "there ?"]) == [flag, "there [1]", "there 1"]


def test_every_option_that_takes_words_is_known_as_text_or_as_a_file():
    commands = [studio, render, *main.commands.values(), *main.commands["fumen"].commands.values()]
    flags = {
        option.opts[-1]
        for command in commands
        for option in command.params
        if isinstance(option, click.Option) and option.type is click.STRING
    }
    assert flags - TEXT_FLAGS == FILE_FLAGS


def test_a_pipe_that_closes_gets_no_complaint(monkeypatch):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    complaints = io.StringIO()
    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    monkeypatch.setattr(sys, "stderr", complaints)
    assert run(monkeypatch, "trace", ROOT / "examples/tour.fdreplay") == 1
    assert complaints.getvalue() == ""
