"""What `run.py` says as it installs, and the parts of the package's recipe that run anywhere."""

import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import numpy
import pytest
from PIL import Image

from games import ROOT


@pytest.fixture
def run(monkeypatch, tmp_path):
    """`run.py`'s names, with a project in an empty folder and no command really run."""
    names = runpy.run_path(str(ROOT / "run.py"))["main"].__globals__
    commands = []
    (tmp_path / ".venv").mkdir()
    monkeypatch.delenv("FD_PURE", raising=False)
    monkeypatch.setattr(subprocess, "check_output", lambda *_, **__: "fd-tool 1 compiled")
    names.update(ROOT=tmp_path, source_digest=lambda: "same", commands=commands)
    names["call"] = lambda *command: commands.append(command)
    return names


@pytest.mark.parametrize("build", ["compiled", "pure"])
def test_it_says_which_engine_it_got_and_promises_none(run, monkeypatch, tmp_path, capsys, build):
    monkeypatch.setattr(subprocess, "check_output", lambda *_, **__: f"fd-tool 1 {build}")
    run["install_project"](tmp_path / ".venv", "")
    before, after = capsys.readouterr().err.splitlines()
    assert "ompil" not in before
    assert after.startswith("No working C" if build == "pure" else "The engine is compiled")


def test_it_installs_again_only_for_an_extra_that_is_missing(run, tmp_path):
    for extra in ("", "", "dev", "", "dev"):
        run["install_project"](tmp_path / ".venv", extra)
    assert [command[-1] for command in run["commands"] if "pip" in command] == [".", ".[dev]"]


def test_the_window_is_no_console_program():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert list(project["gui-scripts"]) == ["fd-studio"]


@pytest.fixture
def recipe(monkeypatch):
    # After the installed build, which is the one under test.
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT)])


def test_the_licences_are_those_of_what_is_packed(recipe, tmp_path):
    from installer.licences import copy_wheel_licences

    lines = copy_wheel_licences(tmp_path, [Path(click.__file__), Path(numpy.__file__)])
    assert [line.split()[0] for line in lines] == ["click", "numpy"]
    assert lines[0].endswith("BSD-3-Clause")
    assert "Redistribution" in (tmp_path / "click/LICENSE.txt").read_text(encoding="utf-8")
    assert (tmp_path / "numpy/numpy/random/LICENSE.md").exists()


def test_the_icon_has_the_sizes_that_windows_shows(recipe, qapp, tmp_path):
    from installer.building import save_icon

    save_icon(tmp_path / "a.ico")
    with Image.open(tmp_path / "a.ico") as icon:
        assert {(16, 16), (32, 32), (48, 48), (256, 256)} <= icon.info["sizes"]
        assert (icon.getpixel((0, 0))[3], icon.getpixel((70, 70))) == (0, (53, 201, 224, 255))
