import errno
import io
from pathlib import Path

import av
import numpy as np
import pytest
from click.testing import CliRunner

import fd
from artwork import course_file, pitch_of, plain, tone
from games import course, course_text, frames
from gui import back_to, click, dialog, keys
from player.drawing.input_display import key_rect
from player.drawing.layout import Layout
from player.export.video import display_box, video_size
from player.inspector.video_dialog import VideoDialog
from player.render_command import main as render

# Nothing happens from the spawn until the drop on frame 91.
SCRIPT = ".90 H .29 L3 .7"


@pytest.fixture
def path(tmp_path, qapp):
    fd.save_replay(fd.run(course(pieces="O"), frames(SCRIPT)), tmp_path / "a.fdreplay")
    return tmp_path / "a.fdreplay"


def rendered(path, name, *options):
    arguments = [path, "-o", path.with_name(name), *options]
    return CliRunner().invoke(render, list(map(str, arguments)))


def pictures(path):
    with av.open(str(path)) as video:
        assert video.streams.video[0].guessed_rate == 60
        return [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]


def first_sound(path):
    """In frames from the first picture."""
    with av.open(str(path)) as video:
        start = float(video.streams.video[0].start_time * video.streams.video[0].time_base)
        for part in video.decode(audio=0):
            if (loud := np.flatnonzero(abs(part.to_ndarray()[0]) > 0.03)).size:
                return 60 * (part.time + loud[0] / part.sample_rate - start)


@pytest.mark.parametrize("name", ["a.mp4", "a.WEBM"])
def test_each_frame_is_a_picture_and_its_sound_starts_with_it(path, name):
    assert rendered(path, name, "--from", 60, "--to", 100, "--size", 240).exit_code == 0
    shown = pictures(path.with_name(name))
    floor = Layout(*video_size(240)).cell_rect(4, 0).center()
    has_block = [picture[floor.y(), floor.x(), 0] > 150 for picture in shown]
    assert (shown[0].shape, has_block) == ((240, 426, 3), [False] * 31 + [True] * 10)
    assert 30.7 < first_sound(path.with_name(name)) < 31.5


def test_by_default_it_is_the_whole_replay_at_720p(path):
    fd.save_replay(fd.run(course(), [0] * 4), path)
    assert rendered(path, "a.mp4").exit_code == 0
    assert [picture.shape for picture in pictures(path.with_name("a.mp4"))] == [(720, 1280, 3)] * 5


def test_the_input_display_lights_each_button_on_its_frames(path):
    options = "--from", 119, "--size", 241, "--inputs", "--mute", "--linger", 1
    assert rendered(path, "a.mp4", *options).exit_code == 0
    key = key_rect(display_box(242), fd.Button.LEFT)
    shown = pictures(path.with_name("a.mp4"))
    lit = [n for n, each in enumerate(shown, 119) if each[key.top() + 3, key.center().x(), 0] > 150]
    assert (lit, len(shown)) == ([121, 122, 123], 12 + 60)
    with av.open(str(path.with_name("a.mp4"))) as video:
        assert not video.streams.audio


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("a.avi", [], ".mp4 or .webm"),
        ("a.mp4", ["--frame", 3], "--from and --to"),
        ("a.mp4", ["--fps", 50], "a video has 60"),
        ("a.gif", ["--fps", 60], "a GIF has 50 or 25"),
        ("a.gif", ["--inputs"], "for a video"),
        ("a.webm", ["--from", 999], "no such frames"),
    ],
)
def test_wrong_usage_is_named(path, name, options, words):
    result = rendered(path, name, *options)
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_a_full_disk_is_a_message_and_keeps_the_old_video(path, monkeypatch):
    class Full(io.FileIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    path.with_name("a.mp4").write_text("old")
    with monkeypatch.context() as patch:
        real = open
        patch.setattr(
            "builtins.open",
            lambda name, mode="r", *a, **k: (
                Full(name, "x+") if mode == "x+b" else real(name, mode, *a, **k)
            ),
        )
        result = rendered(path, "a.mp4", "--size", 120)
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)
    assert path.with_name("a.mp4").read_text() == "old"
    assert not list(path.parent.glob(".*.saving"))


def test_the_window_saves_the_selection_beside_the_replay_and_can_cancel(
    new_window, path, qtbot, monkeypatch
):
    monkeypatch.setattr("player.ui.file_dialogs.ask_save_path", lambda _, __, offered, ___: offered)
    window = new_window(path)
    jobs = window.inspect.export_jobs
    window.inspect.inspection.select(range(85, 95))
    keys("Ctrl+Shift+M")
    options = dialog(window, VideoDialog)
    options.first.setValue(99)
    assert not options.save.isEnabled()
    options.first.setValue(85)
    options.format.setCurrentText("WebM")
    options.resolution.setCurrentIndex(0)
    click(options.save)
    qtbot.waitUntil(lambda: not jobs.titles, timeout=60_000)
    assert [each.shape[0] for each in pictures(path.with_name("a-85-94.webm"))] == [480] * 10
    back_to(window)
    window.inspect.inspection.select(range(0))
    keys("Ctrl+Shift+M")
    dialog(window, VideoDialog).accept()
    jobs.strips[0].cancel_button.click()
    assert sorted(each.name for each in path.parent.iterdir() if each.is_file()) == [
        "a-85-94.webm",
        "a.fdreplay",
    ]


def test_a_video_has_its_courses_background_and_music_or_says_what_it_lacks(path, tmp_path):
    plain(tmp_path / "a.png", "lime")
    tone(tmp_path / "a.wav", 660)
    source = course_file(tmp_path, 'background = "a.png"\nmusic = "a.wav"')
    fd.save_replay(fd.run(fd.load_course(source), [0] * 40), path)

    def seen_and_heard(*options):
        result = rendered(path, "a.mp4", "--size", 120, *options)
        with av.open(str(tmp_path / "a.mp4")) as video:
            sound = np.hstack([part.to_ndarray()[1] for part in video.decode(audio=0)])
        is_green = pictures(tmp_path / "a.mp4")[0][0, 0, 1] > 200
        return is_green, abs(pitch_of(sound, 44_100) - 660) < 3, "without 2 files" in result.stderr

    assert seen_and_heard("--course", source) == (True, True, False)
    assert seen_and_heard("--course", source, "--no-music", "--no-background") == (False,) * 3
    source.unlink()
    assert seen_and_heard() == (False, False, True)


@pytest.mark.parametrize("course_id", ["sky", "another"])
def test_pictures_are_found_by_the_course_that_lies_beside_the_replay(
    tmp_path, monkeypatch, new_window, course_id
):
    text = course_text('background = "art/sky.png"', head='id = "sky"')
    plain(tmp_path / "art/sky.png")
    (tmp_path / "broken.toml").write_text("[")
    (tmp_path / "mine.course.toml").write_text(text.replace('"sky"', f'"{course_id}"'))
    fd.save_replay(fd.run(fd.parse_course(text), [0]), tmp_path / "a.fdreplay")
    monkeypatch.chdir(tmp_path)
    result = rendered(Path("a.fdreplay"), "a.png", "--size", 120)
    assert (result.exit_code, "drawn without" in result.output) == (0, course_id != "sky")
    art = new_window(tmp_path / "a.fdreplay").inspect.inspection.art
    assert (art.find("art/sky.png") is None) == (course_id != "sky")
