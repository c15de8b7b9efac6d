"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import importlib
import inspect
import re
import shlex
import shutil
from operator import attrgetter
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import fd
from commands import tool
from fd.bot.playtesting import LevelResult
from fd.cli.main import main
from fd.engine.board import Board
from fd.solver.results import Solution
from games import ROOT
from player.render_command import main as render
from schemas.generate.reference import PAGES
from schemas.gimmicks import GIMMICKS
from schemas.level import Level
from schemas.profile import PROFILES, Profile, profile_at
from signatures import signature_of

MANUAL = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
API_PAGE = MANUAL[ROOT / "docs/api.md"]
# Optional arguments that serve the application's own views, and that the API page leaves out.
UNLISTED = {"progress", "like", "same_until", "cache", "on_result", "pause", "changes"}


def blocks(language):
    pattern = rf"```{language}\n(.*?)```"
    found = [block for text in MANUAL.values() for block in re.findall(pattern, text, re.DOTALL)]
    assert found, f"the manual has no {language} block"
    return found


@pytest.fixture
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_its_courses_are_clean(tmp_path):
    for block in blocks("toml"):
        (tmp_path / "a.toml").write_text(block)
        assert fd.check_course(tmp_path / "a.toml") == []


def test_its_python_and_the_example_scripts_run(beside_the_examples, capsys):
    examples = [path.read_text() for path in ROOT.glob("examples/*.py")]
    assert examples
    for script in [*blocks("python"), *examples]:
        exec(script, {"__name__": "__main__"})
    assert "cleared" in capsys.readouterr().out
    assert len(fd.load_course("staircase.course.toml").levels) == 12
    assert fd.check_course("staircase.course.toml") == []


def test_the_api_pages_signatures_are_the_real_ones():
    names = SimpleNamespace(
        **vars(fd), Board=Board, Level=Level, LevelResult=LevelResult, Solution=Solution
    )
    found = re.findall(r"`([\w.]+)\(([^`\n]*)\)`", API_PAGE)
    functions = {name for name in fd.__all__ if inspect.isroutine(getattr(fd, name))}
    assert functions
    assert functions <= {name for name, _ in found}
    for name, arguments in found:
        shown = inspect.signature(eval(f"lambda {arguments}: None")).parameters.values()
        real = [
            parameter.replace(annotation=parameter.empty)
            for parameter in signature_of(attrgetter(name)(names)).parameters.values()
            if parameter.name not in UNLISTED or parameter.default is parameter.empty
        ]
        assert list(shown) == real, name


def test_the_api_page_lists_the_public_models():
    rows = re.findall(r"^\| `(schemas[\w.]+)` \|(.*)", API_PAGE, re.MULTILINE)
    listed = {module: set(re.findall(r"`(\w+)`", names)) for module, names in rows}
    assert listed == {name: set(importlib.import_module(name).__all__) for name in listed}
    assert all(model.__name__ in listed[model.__module__] for model in GIMMICKS.values())


def test_the_architecture_page_names_only_paths_and_classes_that_exist():
    words = re.findall(r"`([^`\n]+)`", MANUAL[ROOT / "docs/architecture.md"])
    parts = [part for word in words for part in word.split()]
    paths = [part for part in parts if "/" in part]
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
    packages = ("editor", "player", "fd", "schemas")
    sources = [path for package in packages for path in (ROOT / package).rglob("*.py")]
    code = "\n".join(path.read_text(encoding="utf-8") for path in sources)
    classes = {word for word in words if re.fullmatch(r"[A-Z][a-z]\w+", word)}
    assert classes
    assert classes - set(re.findall(r"^class (\w+)", code, re.MULTILINE)) == set()


def test_its_commands_run(beside_the_examples, qapp):
    lines = [
        line for block in blocks("sh") for line in block.splitlines() if line.startswith("fd-")
    ]
    assert lines
    for name, *arguments in map(shlex.split, lines):
        result = tool(*arguments) if name == "fd-tool" else CliRunner().invoke(render, arguments)
        assert result.exit_code == 0, result.output


def test_the_example_replay_verifies():
    assert fd.verify(fd.load_replay(ROOT / "examples/tour.fdreplay")) is None


def test_its_links_lead_somewhere():
    links = {path: re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text) for path, text in MANUAL.items()}
    assert links[ROOT / "README.md"]
    assert any(anchor for found in links.values() for _, anchor in found)
    for path, found in links.items():
        for target, anchor in found:
            linked = (path.parent / target).resolve() if target else path
            assert linked.exists(), target
            headings = re.findall(r"^#+ (.*)", MANUAL.get(linked, ""), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
            assert not anchor or anchor in anchors


def test_it_names_every_command_public_name_and_profile_value():
    assert all(f"| `{name}" in MANUAL[ROOT / "docs/commands.md"] for name in main.commands)
    assert [name for name in fd.__all__ if f"`{name}" not in MANUAL[ROOT / "docs/api.md"]] == []
    rows = re.findall(
        r"^\| `(\w+)`[^|]*" + r"\| (\d+) " * 6, MANUAL[ROOT / "docs/bot.md"], re.MULTILINE
    )
    assert {key: list(map(int, values)) for key, *values in rows} == {
        key: [getattr(profile, key) for profile in (*PROFILES.values(), *map(profile_at, (0, 100)))]
        for key in Profile.model_fields
        if key != "format"
    }


@pytest.mark.parametrize("name", PAGES)
def test_a_generated_page_is_current(name):
    assert MANUAL[ROOT / "docs" / name] == PAGES[name](), (
        "run: python -m schemas.generate.reference"
    )
