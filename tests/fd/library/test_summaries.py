import csv
import io
import json
import shutil

import pytest

import fd
from commands import tool
from fd.workers import worker_pool
from games import course, frames
from libraries import LEVELS, NIGHT, PARTS, five_games, game, save_all
from schemas.buttons import Inputs


@pytest.fixture
def folder(tmp_path):
    return five_games(tmp_path / "games")


def figures(summary, *keys):
    return [tuple(getattr(level, key) for key in keys) for level in summary.levels]


def test_each_level_has_its_counts_and_a_stopped_game_is_no_loss(folder):
    (night,) = fd.summary(folder).courses
    assert (night.title, night.games, night.cleared) == ("Test", 5, 2)
    assert figures(night, "reached", "cleared", "ended") == [(5, 5, 0), (5, 3, 1), (3, 2, 1)]
    assert [level.survival for level in night.levels] == pytest.approx([1, 3 / 4, 1 / 2])
    assert [level.causes for level in night.levels] == [{}, *[{"ran out of time": 1}] * 2]


def test_splits_are_those_of_stats_and_lead_to_their_frames(folder):
    (night,) = fd.summary([folder]).courses
    for level, name in zip(night.levels, ("quick", "late", "quick"), strict=True):
        path = folder / f"{name}.fdreplay"
        row = fd.stats(fd.load_replay(path))["levels"][level.level - 1]
        assert (level.best_frames, level.best_game_frames) == (row["frames"], row["game_frames"])
        assert level.best_at == (str(path), row["frame"])
    assert night.levels[0].best_frames == night.levels[0].best_game_frames + 10
    assert night.sum_of_best == sum(level.best_game_frames for level in night.levels)
    assert night.best_game.path.endswith("quick.fdreplay")
    assert night.sum_of_best == night.best_game.game_frames - 60
    (lost,) = night.levels[1].losses
    assert lost.loss.frame == fd.load_replay(lost.game.path).frames


def test_the_sum_of_best_follows_a_trigger_that_skips_a_level(tmp_path):
    skip = 'triggers = [{ when = "time < 20", do = [{ kind = "go-to", level = 3 }] }]'
    forked = course(f"{LEVELS[0]}\n{skip}", *LEVELS[1:], **PARTS)
    save_all(tmp_path, a=game(30, 1, 1, on=forked), b=game(1, 50, on=forked))
    (found,) = fd.summary(tmp_path).courses
    assert figures(found, "reached", "cleared") == [(2, 2), (1, 1), (2, 2)]
    assert found.sum_of_best == sum(found.levels[n].best_game_frames for n in (0, 2))


def test_a_lost_life_is_a_loss_and_no_end_and_a_late_start_counts_from_there(tmp_path):
    lives = course(*LEVELS, **PARTS | {"rules": "lives = 2"})
    save_all(tmp_path, a=game(1, "lose", 1, 1, on=lives), b=game(1, on=lives, start=3))
    (found,) = fd.summary(tmp_path).courses
    assert figures(found, "reached", "cleared", "ended") == [(1, 1, 0), (1, 1, 0), (2, 2, 0)]
    assert [len(level.losses) for level in found.levels] == [0, 1, 0]
    assert found.best_game.path.endswith("a.fdreplay")


def test_top_outs_get_a_players_words_and_clears_their_sizes(tmp_path):
    tall = course('board = """\n' + "XXXX..XXXX\n" * 2 + '"""', pieces="O")
    save_all(tmp_path, a=fd.run(tall, frames(".5 H " * 40)))
    (found,) = fd.summary(tmp_path).courses
    assert found.clears == {"singles": 0, "doubles": 1, "triples": 0, "fours": 0}
    assert found.levels[0].causes == {"did not steer": 1}


def test_versions_stay_apart_unless_merged_and_a_new_title_is_no_new_version(folder):
    harder = course(*LEVELS[:2], "goal = { pieces = 3 }", **PARTS)
    renamed = NIGHT.replace(title="Night Shift")
    save_all(folder, new=game(1, 1, 1, on=harder, day=6), named=game(1, on=renamed, day=7))
    assert [(c.title, c.games) for c in fd.summary(folder).courses] == [
        ("Night Shift", 6),
        ("Test", 1),
    ]
    (merged,) = fd.summary(folder, merge_versions=True).courses
    assert (merged.games, len(merged.versions)) == (7, 2)


def test_a_level_that_was_eased_in_mid_game_sets_no_split(tmp_path):
    recorder = fd.Recorder(NIGHT, origin="playtest")
    recorder.play([0] * 10)
    recorder.change_course(course(LEVELS[0], "goal = { pieces = 1 }", LEVELS[2], **PARTS))
    recorder.play(frames(".5 H " * 5))
    assert recorder.game.status == "cleared"
    (found,) = fd.summary(save_all(tmp_path, a=recorder.replay())).courses
    assert figures(found, "reached") == [(1,), (0,), (1,)]
    assert (found.sum_of_best, found.best_game) == (None, None)


def test_bad_files_are_named_and_stop_nothing(folder):
    (folder / "cut.fdreplay").write_text((folder / "slow.fdreplay").read_text()[:500])
    (folder / "._slow.fdreplay").write_bytes(b"\0\5\26\7")
    forged = game(1, 1, 1)
    save_all(folder / "sub", forged=forged.updated(inputs=Inputs([*forged.inputs[:-1], 0])))
    result = tool("summary", folder, folder / "slow.fdreplay", folder / "none", "--json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["courses"][0]["games"], len(data["faults"])) == (1, 5, 3)
    for words in ("cut short", "forged.fdreplay: it does not verify", "none: there is no such"):
        assert words in result.stderr


def test_the_command_prints_what_the_api_returns(folder):
    data = json.loads(tool("summary", folder, "--json").stdout)
    assert data == fd.summary(folder).to_data()
    assert {"level", "reached", "cleared", "best_frames"} <= set(data["courses"][0]["levels"][0])
    text = tool("summary", folder)
    assert text.exit_code == 0
    assert "5 games, 2 cleared" in text.stdout
    assert "Sum of best splits 0:01.03, against a best game of 0:02.03." in text.stdout
    assert tool("summary", folder, "--json", "--csv").exit_code == 2


def test_it_narrows_to_a_player_or_a_kind(folder):
    assert fd.summary(folder, player="Bram").courses[0].games == 2
    assert fd.summary(folder, kind="people").courses[0].games == 4
    nothing = tool("summary", folder, "--kind", "hinted")
    assert (nothing.exit_code, "no game of that player and kind" in nothing.stderr) == (1, True)
    with pytest.raises(ValueError, match="no kind"):
        fd.summary(folder, kind="human")


def test_a_title_stays_text_in_a_spreadsheet_and_a_terminal(tmp_path):
    save_all(tmp_path, a=game(1, on=NIGHT.replace(title="=1+1\x1b[2J")))
    rows = list(csv.DictReader(io.StringIO(tool("summary", tmp_path, "--csv").stdout)))
    assert [(row["title"][:5], row["reached"]) for row in rows] == [
        ("'=1+1", count) for count in "110"
    ]
    assert "\x1b" not in tool("summary", tmp_path).stdout


def test_workers_give_the_same_figures(folder):
    for number in range(30):
        shutil.copy(folder / "early.fdreplay", folder / f"{number}.FDREPLAY")
    with worker_pool(2) as pool:
        shared = fd.summary(folder, executor=pool)
    assert shared == fd.summary(folder)
    assert shared.courses[0].where_lost() == "31 of the 32 losses are on level 2."
