"""Making a pack, and using one wherever a course is taken."""

import json

import pytest

import fd
from artwork import course_file, layer, link, lower_half, plain, tone
from commands import tool
from fd.packs import proving, publishing
from fd.packs.checking import check_pack
from fd.user.folders import Folders
from games import board, frames
from packing import EASY, PUZZLE, members, pack
from schemas.files.replay_file import parse_replay

HOPELESS = 'goal = { lines = 3 }\nsequence = "O"\nrepeat = false\nboard = ""'


def record(home, source, script, origin="playtest", level=1):
    replay = fd.run(fd.load_course(source), frames(script), level=level).updated(origin=origin)
    (folder := Folders(home).replays).mkdir(parents=True, exist_ok=True)
    fd.save_replay(replay, folder / f"{origin}-{level}.fdreplay")


def test_each_level_is_proved_by_the_author_else_the_solver_or_the_bot(tmp_path, home):
    levels = PUZZLE, PUZZLE, EASY + '\nboard = ""', HOPELESS, "goal = { endless = true }"
    source = course_file(tmp_path, *levels, head='id = "a"')
    record(home, source, "H .9")
    record(home, source, "H .9", "bot", level=2)
    result = tool("pack", source, "-o", tmp_path / "a.fdpack", "--json", "--jobs", 1)
    made = json.loads(result.stdout)
    assert [each["proved_by"] for each in made["levels"]] == ["author", "solver", "bot", None, None]
    assert (result.exit_code, made["unproved"], made["version"]) == (0, [4, 5], "1")
    assert [each["why_unproved"] for each in made["levels"][3:]] == [
        "the solver has proved that it cannot be cleared",
        "it has no end",
    ]
    files = members(tmp_path / "a.fdpack")
    assert files["main.course.toml"].decode() == source.read_text()
    for level, origin in enumerate(("playtest", "tool-assisted", "bot"), 1):
        proof = parse_replay(files[f"proofs/level-{level}.fdreplay"].decode())
        assert (fd.verify(proof), proof.origin, proof.result.level) == (None, origin, level + 1)
    checked = tool("check", tmp_path / "a.fdpack")
    assert (checked.exit_code, checked.stdout.count("it is unproved")) == (0, 2)


def test_an_old_playtest_proves_only_what_it_still_clears(tmp_path, home):
    source = course_file(tmp_path, PUZZLE, PUZZLE, head='id = "a"')
    record(home, source, "H .20 H .20")
    moved = PUZZLE.replace("XXXX..XXXX", "XXX..XXXXX")
    made = fd.publish(course_file(tmp_path, PUZZLE, moved, head='id = "a"'), tmp_path / "a.fdpack")
    assert [made.proof_words(level) for level in (1, 2)] == ["the author", "the solver"]


def test_a_level_that_needs_the_stack_before_it_is_proved_from_the_start(tmp_path):
    levels = f"{EASY}\n{board('XX@X....XX')}", "goal = { gems = 1 }"
    made = fd.publish(course_file(tmp_path, *levels, pieces="O"), tmp_path / "a.fdpack")
    assert made.proof_words(2) == "the bot, from level 1"


def test_the_levels_of_a_long_course_share_one_games_replay(tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "_MOST_LEVELS_APART", 2)
    path = pack(tmp_path, EASY, EASY, EASY)
    assert [name for name in members(path) if "proofs" in name] == ["proofs/level-3.fdreplay"]
    assert check_pack(path).false_proofs == {}


def test_a_level_that_nothing_clears_is_not_called_impossible(tmp_path, monkeypatch):
    monkeypatch.setattr(proving, "_SOLVER_SECONDS", 0.05)
    monkeypatch.setattr(proving, "_TRIES_ALONE", 2)
    source = course_file(tmp_path, "goal = { lines = 40 }\ntime_limit = 100")
    publication = fd.publish(source, tmp_path / "a.fdpack")
    assert publication.unproved == {1: "neither the solver nor the bot could clear it"}
    assert publication.proofs.impossible == []


def test_a_pack_holds_just_the_files_that_its_course_names(tmp_path):
    for file in (plain(tmp_path / "art/sky.png"), lower_half(tmp_path / "b.png")):
        plain(file.with_stem("private"))
    tone(tmp_path / "a.wav")
    art = f'background = "art/sky.png"\nmusic = "a.wav"\ngimmicks = [{layer("b.png")}]\n'
    path = pack(tmp_path, art + PUZZLE, 'background = "gone.png"\n' + PUZZLE)
    assert [name for name in members(path) if "proofs" not in name] == [
        *("pack.json", "main.course.toml", "art/sky.png", "a.wav", "b.png")
    ]
    assert fd.load_course(path) == fd.load_course(tmp_path / "a.course.toml")
    (warning,) = fd.check_course(path)
    assert '"gone.png": the pack has no such file' in warning.message


def test_a_link_or_an_error_stops_publishing_and_leaves_the_old_pack(tmp_path):
    before = pack(tmp_path).read_bytes()
    link(tmp_path / "a.png", plain(tmp_path.parent / "secret.png"))
    for level, cause in (('background = "a.png"', "link"), ("gravity = 99", "out of range")):
        result = tool("pack", course_file(tmp_path, level), "-o", tmp_path / "a.fdpack")
        assert (result.exit_code, cause in result.stderr) == (1, True)
    assert (tmp_path / "a.fdpack").read_bytes() == before
    assert tool("pack", "classic", "-o", tmp_path / "a.zip").exit_code == 2


def test_a_course_with_no_id_is_told_which_to_add(tmp_path):
    result = tool("pack", course_file(tmp_path, PUZZLE), "-o", tmp_path / "a.fdpack", "--jobs", 1)
    assert f'id = "{check_pack(tmp_path / "a.fdpack").course.id}"' in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "show {} --json",
        "pieces {}",
        "solve {} --json --jobs 1",
        "rate {} --json --jobs 1",
        "playtest {} --json --jobs 1 --runs 2",
        "bot {} -o out.fdreplay",
        "run {} --inputs log.txt -o out.fdreplay",
        "retest {} old.fdreplay",
        "tune {} --target 1:5 --jobs 1 -o sub/out.toml",
        "new sub/out.toml --from {}",
        "pack {} -o out.fdpack --jobs 1",
    ],
)
def test_every_command_takes_a_pack_as_it_takes_the_course(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    plain(tmp_path / "a.png")
    pack(tmp_path, 'background = "a.png"\n' + PUZZLE)
    replay = fd.run(fd.load_course("a.fdpack"), frames("H .9"))
    fd.save_replay(replay, "old.fdreplay")
    (tmp_path / "log.txt").write_text(fd.format_inputs(replay.inputs))
    outputs = []
    for name in ("a.course.toml", "a.fdpack"):
        (tmp_path / name[2:5]).mkdir()
        result = tool(*command.replace("sub", name[2:5]).format(name).split())
        assert result.exit_code == 0, result.output
        outputs.append(result.stdout.replace(f"{name[2:5]}/", ""))
        assert ("sub/" in command) == (tmp_path / name[2:5] / "a.png").exists()
    assert outputs[0] == outputs[1]
