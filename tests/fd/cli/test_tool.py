import json
import os
import subprocess
import sys
import zipfile

import pytest

import fd
from commands import tool
from games import board, child_environment, course, course_text, frames


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.toml").write_text(course_text("", 'gravity = "20G"', pieces="TI"))
    (tmp_path / "log.txt").write_text(fd.format_inputs(frames(". H .3")))
    assert tool("run", "a.toml", "--inputs", "log.txt", "-o", "a.fdreplay").exit_code == 0
    return tmp_path


def test_version_names_the_build():
    assert tool("--version").stdout == f"fd-tool {fd.__version__} {fd.engine_build()}\n"


def test_check_fails_on_errors_but_not_on_warnings(files):
    (files / "warn.toml").write_text(course_text(board(*["....X....."] * 20)))
    (files / "bad.toml").write_text('format = 1\ntitle = "x"\n[[levels]]\ngravity = 99\n')
    warned = tool("check", "a.toml", "warn.toml")
    assert (warned.exit_code, warned.stdout[:23]) == (0, "warn.toml:13: warning: ")
    failed = tool("check", "bad.toml", "a.toml")
    assert (failed.exit_code, failed.stdout[:12]) == (1, "bad.toml:4: ")


def test_show_resolves_defaults(files):
    second = json.loads(tool("show", "a.toml", "--json").stdout)["levels"][1]
    assert (second["gravity"], second["delays"]["lock"], second["goal"]) == (
        "20",
        10,
        {"lines": 10},
    )
    assert "2  10 lines      20G" in tool("show", "a.toml").stdout


def test_show_does_not_pass_on_control_codes(files):
    (files / "a.toml").write_text(course_text('name = "\\u001b[31mred"'))
    assert "\\x1b[31mred" in tool("show", "a.toml").stdout


def test_pieces(files):
    assert tool("pieces", "a.toml", "--seed", 1, "--count", 5).stdout == "TITIT\n"


def test_trace(files):
    lines = [json.loads(line) for line in tool("trace", "a.fdreplay").stdout.splitlines()]
    assert [line["frame"] for line in lines] == [0, 1, 2, 3, 4, 5]
    assert lines[1]["piece"] == {
        "kind": "T",
        "rotation": 0,
        "cells": [[3, 19], [4, 18], [4, 19], [5, 19]],
    }
    assert (lines[2]["piece"], lines[2]["board"]) == (None, ["...TTT....", "....T....."])
    assert tool("trace", "a.fdreplay", "--from", 2, "--to", 3).stdout.splitlines() == [
        json.dumps(line) for line in lines[2:4]
    ]


def test_verify_goes_through_every_replay(files):
    (files / "b.fdreplay").write_text((files / "a.fdreplay").read_text().replace("H1", "S1"))
    result = tool("verify", "b.fdreplay", "none.fdreplay", "a.fdreplay")
    assert result.exit_code == 1
    assert "b.fdreplay: mismatch in frames 1 to 5" in result.stdout
    assert "a.fdreplay: ok" in result.stdout
    assert "none.fdreplay: there is no such file" in result.stderr
    assert tool("trace", "b.fdreplay").exit_code == 1
    assert "does not verify" in tool("retest", "a.toml", "b.fdreplay").stdout


def test_inputs_gives_the_log_back(files):
    assert tool("inputs", "a.fdreplay").stdout == (files / "log.txt").read_text()


def test_inputs_warns_of_changes_to_the_course(files):
    recorder = fd.Recorder(course())
    recorder.change_course(course("gravity = 1"))
    recorder.step(0)
    fd.save_replay(recorder.replay(), "c.fdreplay")
    assert "warning: the course was changed from frame 1" in tool("inputs", "c.fdreplay").stderr


@pytest.mark.parametrize("spelling", ["{}", "./{}", "{}/", "nowhere/../{}"])
@pytest.mark.parametrize("name", ["a.toml", "log.txt"])
def test_no_command_writes_over_its_own_inputs(files, name, spelling):
    before = (files / name).read_bytes()
    assert tool("run", "a.toml", "--inputs", "log.txt", "-o", spelling.format(name)).exit_code == 1
    assert tool("new", "nowhere/../a.toml").exit_code == 1
    assert (files / name).read_bytes() == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "fd.cli", "pieces", "retro"]
        done = subprocess.run(command, env=child_environment(), stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


@pytest.mark.parametrize(
    "arguments",
    [
        "check",
        "pieces a.toml --seed 4294967296",
        "run a.toml --inputs log.txt --level 3 -o b.fdreplay",
        "trace a.fdreplay --from 9",
        "trace a.fdreplay --from 3 --to 2",
    ],
)
def test_wrong_usage_is_exit_code_2(files, arguments):
    assert tool(*arguments.split()).exit_code == 2


def test_it_loads_no_qt_and_reads_any_path_in_the_c_locale(files):
    (files / "髙 é.toml").write_text('format = 1\ntitle = "髙①～"\n[[levels]]\n', encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "fd.cli", "show", "髙 é.toml"],
        env=child_environment(LC_ALL="C", LANG="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0"),
        capture_output=True,
    )
    assert done.stdout.decode().startswith("髙①～")
    assert b"PySide6" not in done.stderr


def test_a_summary_adds_the_time_that_a_deadline_goes_by(tmp_path):
    timed = course('deadline = "5s"', rules="ready = 120")
    fd.save_replay(fd.run(timed, [0] * 999), tmp_path / "a.fdreplay")
    line = tool("verify", tmp_path / "a.fdreplay").stdout
    assert "at frame 420 (0:07.00)" in line
    assert line.endswith("0:05.00 on the game's clock\n")


@pytest.mark.parametrize(
    "command", ["verify", "stats", "retest a.toml", "pack a.toml -o a.fdpack --replays"]
)
def test_a_bundle_is_named_as_one_where_a_replay_is_wanted(files, command):
    with zipfile.ZipFile("sent.fdreplays", "w") as bundle:
        bundle.write("a.fdreplay")
    result = tool(*command.split(), "sent.fdreplays")
    assert result.exit_code == 1
    assert "sent.fdreplays: this is a bundle of replays" in result.output
