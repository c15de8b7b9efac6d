"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

import fd
from commands import tool
from fd.cli.main import main
from games import ROOT
from player.render_command import main as render
from schemas.generate.reference import PAGES
from schemas.profile import PROFILES, Profile

MANUAL = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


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
        r"^\| `(\w+)`[^|]*" + r"\| (\d+) " * 4, MANUAL[ROOT / "docs/bot.md"], re.MULTILINE
    )
    assert {key: list(map(int, values)) for key, *values in rows} == {
        key: [getattr(profile, key) for profile in PROFILES.values()]
        for key in Profile.model_fields
        if key != "format"
    }


@pytest.mark.parametrize("name", PAGES)
def test_a_generated_page_is_current(name):
    assert MANUAL[ROOT / "docs" / name] == PAGES[name](), (
        "run: python -m schemas.generate.reference"
    )
