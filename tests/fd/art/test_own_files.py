"""The files that a course names: where they may be, what they may be, and what they hide."""

import os
import unicodedata

import av
import numpy as np
import pytest
from PIL import Image

import fd
from artwork import (
    animation,
    course_file,
    layer,
    link,
    lower_half,
    pitch_of,
    plain,
    png_that_claims,
    saved,
    tone,
)
from commands import tool
from fd.art.music import read_music
from fd.art.pictures import read_picture
from fd.art.sources import file_at
from fd.authoring.columns import gimmicks_text, read_gimmicks
from fd.bot.playing import Perception
from fd.courses.fingerprint import fingerprint
from fd.courses.library import built_in_courses
from fd.courses.scenery import level_staging, shown_pictures, staging_of
from games import board, course, frames, press
from schemas import limits


def problems(path):
    return [(each.severity, each.message) for each in fd.check_course(path)]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("/etc/a.png", "absolute path"),
        ("C:\\a.png", "absolute path"),
        ("C:a.png", "absolute path"),
        ("\\\\host\\share\\a.png", "absolute path"),
        ("../a.png", '".."'),
        ("art\\..\\..\\a.png", '".."'),
        ("art/.. /a.png", '".."'),
        ("a.png:hidden.png", "character"),
        ("notes.txt", "another kind of file"),
        ("dawm", 'did you mean "dawn"'),
    ],
)
def test_a_name_that_could_lead_elsewhere_is_an_error(name, cause):
    with pytest.raises(fd.FileError, match=r"line \d+: level 1, background") as raised:
        course(f"background = '{name}'")
    assert cause in str(raised.value)


@pytest.mark.parametrize("linked", ["art/a.png", "art"])
def test_a_link_is_never_followed(tmp_path, linked):
    lower_half(tmp_path / "elsewhere/art/a.png")
    path = course_file(tmp_path / "course", f"gimmicks = [{layer('art/a.png')}]")
    (path.parent / linked).parent.mkdir(exist_ok=True)
    link(path.parent / linked, tmp_path / "elsewhere" / linked)
    ((severity, message),) = problems(path)
    assert (severity, "link" in message) == ("error", True)
    assert fd.load_course(path).levels[0].gimmicks[0].cover is None


def test_a_name_typed_on_another_system_finds_its_file(tmp_path):
    plain(tmp_path / "Art" / unicodedata.normalize("NFD", "Café.PNG"))
    assert problems(course_file(tmp_path, "background = ' .\\art\\café.png'")) == []


def test_a_missing_or_damaged_file_is_a_warning_and_the_course_plays(tmp_path):
    whole = plain(tmp_path / "cut.png", size=(400, 400)).read_bytes()
    (tmp_path / "cut.png").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "text.jpg").write_text("<html>")
    (tmp_path / "list.mp3").write_text(
        f"ffconcat version 1.0\nfile '{tone(tmp_path / 'a.wav').name}'"
    )
    # Windows keeps no pipes among its files.
    getattr(os, "mkfifo", os.mkdir)(tmp_path / "pipe.png")
    gimmicks = f"gimmicks = [{layer('cut.png')}, {layer('text.jpg')}, {layer('pipe.png')}]"
    path = course_file(tmp_path, f'background = "gone.png"\nmusic = "list.mp3"\n{gimmicks}')
    found = problems(path)
    assert {severity for severity, _ in found} == {"warning"}
    causes = ("no such file", "not Ogg", "damaged", "not a PNG", "device")
    assert all(cause in message for cause, (_, message) in zip(causes, found, strict=True))
    assert fd.bot_game(fd.load_course(path)).result.status == "cleared"


@pytest.mark.parametrize("size", [(9000, 9000), (20_000, 1), (12_000, 12_000), (99_999, 99_999)])
def test_too_many_pixels_are_refused_from_the_header(tmp_path, size):
    (tmp_path / "a.png").write_bytes(png_that_claims(*size))
    ((severity, message),) = problems(course_file(tmp_path, 'background = "a.png"'))
    assert (severity, "64 million pixels" in message) == ("error", True)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("ANIMATION_FRAMES", 3, "3 frames"),
        ("ANIMATION_FRAMES", 1, "1 frames"),
        ("ANIMATION_PIXELS", 3000, "pixels in all"),
        ("ANIMATION_SECONDS", 1, "1 seconds"),
        ("PICTURE_BYTES", 10, "larger than the limit"),
    ],
)
def test_an_animation_past_a_limit_is_refused(tmp_path, monkeypatch, limit, value, cause):
    animation(tmp_path / "a.gif", ["red", "blue"] * 2, 400)
    monkeypatch.setattr(limits, limit, value)
    ((severity, message),) = problems(course_file(tmp_path, 'background = "a.gif"'))
    assert (severity, cause in message) == ("error", True)


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.png"])
def test_an_animation_keeps_its_timing(tmp_path, name):
    picture = read_picture(file_at(animation(tmp_path / name, ["red", "blue"], [500, 250])))
    shown = [picture.frames[picture.index_at(frame)] for frame in (29, 30, 44, 45)]
    assert [frame.getpixel((0, 0))[0] for frame in shown] == [255, 0, 0, 255]


def test_pictures_as_cameras_and_scanners_save_them_look_right(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = saved(Image.new("RGB", (40, 20)), tmp_path / "a.jpg", exif=exif)
    picture = read_picture(file_at(turned))
    assert picture.size == picture.frames[0].size == (20, 40)
    deep = saved(Image.fromarray(np.full((4, 4), 0x8000, np.uint16)), tmp_path / "b.png")
    assert read_picture(file_at(deep)).frames[0].getpixel((0, 0)) == (128, 128, 128, 255)


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.mp3", "mp3"), ("a.flac", "flac"), ("a.opus", "libopus"), ("a.m4a", "aac")],
)
def test_music_of_each_kind_is_read_at_its_pitch(tmp_path, name, codec):
    with av.open(tone(tmp_path / "a.wav")) as source, av.open(tmp_path / name, "w") as target:
        stream = target.add_stream(codec, 48_000)
        for block in (*source.decode(audio=0), None):
            target.mux(stream.encode(block))
    samples = read_music(file_at(tmp_path / name), 44_100)
    assert pitch_of(samples[:, 1], 44_100) == pytest.approx(440, abs=3)


def test_music_that_is_too_long_is_refused(tmp_path):
    tone(tmp_path / "a.wav", 10, seconds=16 * 60, rate=100)
    ((severity, message),) = problems(course_file(tmp_path, 'music = "a.wav"'))
    assert (severity, "15 minutes" in message) == ("error", True)


@pytest.mark.parametrize(
    ("keys", "rows", "hidden"),
    [
        ({"density": 100}, 3, 100),
        ({"density": 40}, 3, 40),
        ({"density": 100}, 12, 0),
        ({"density": 100, "size": 50, "height": 0}, 3, 50),
        ({"density": 100, "size": 50, "height": 100}, 3, 0),
    ],
)
def test_the_bot_knows_what_a_picture_hides(tmp_path, keys, rows, hidden):
    lower_half(tmp_path / "a.png")
    level = f"gimmicks = [{layer('a.png', **keys)}]\n" + board(*["XXXXXXXXX."] * rows)
    played = fd.load_course(course_file(tmp_path, level))
    # The open column's floor lies under the picture, whatever the stack's height.
    expected = hidden + 10 * (rows > 10)
    assert Perception(played)(fd.new_game(played))[1] == expected


def test_a_replay_keeps_what_was_hidden_and_verifies_without_the_files(tmp_path):
    picture = lower_half(tmp_path / "a.png")
    start = f'{{ kind = "start", gimmick = {layer("a.png")} }}'
    path = course_file(tmp_path, f'triggers = [{{ when = "pieces > 1", do = [{start}] }}]')
    replay = fd.run(fd.load_course(path), frames("H .5 " * 4))
    fd.save_replay(replay, tmp_path / "a.fdreplay")
    picture.unlink()
    replay = fd.load_replay(tmp_path / "a.fdreplay")
    assert fd.verify(replay) is None
    (shown,) = shown_pictures(fd.Playback(replay).at(replay.frames))
    assert shown.cover == "40x80 " + "0" * 200 + "9" * 200


def test_only_what_hides_the_field_makes_another_version(tmp_path):
    def version(level):
        return fingerprint(fd.load_course(course_file(tmp_path, level)))

    assert version('background = "dawn"\nmusic = "boss"') == version("")
    lower_half(tmp_path / "a.png")
    before = version(level := f"gimmicks = [{layer('a.png')}]")
    lower_half(tmp_path / "a.png", "blue")
    assert version(level) == before
    plain(tmp_path / "a.png")
    assert version(level) != before


def test_a_trigger_changes_the_scenery_until_the_try_ends():
    change = 'triggers = [{ when = "pieces == 3", do = [{ kind = "scenery", music = "boss" }] }]'
    level = f'background = "sea"\nmusic = "stroll"\npiece_limit = 5\n{change}'
    played = course(level, rules="lives = 2")
    game, seen = fd.new_game(played), []
    for _ in range(5):
        press(game, "H .30")
        seen.append(" ".join(staging_of(game, played)))
    assert seen == ["sea stroll"] * 2 + ["sea boss"] * 2 + ["sea stroll"]


def test_scenery_alone_needs_format_2_but_is_no_mission():
    played = course('music = "boss"')
    assert (played.to_data()["format"], played.has_missions) == (2, False)
    assert "music" not in course("").to_data()["levels"][0]


def test_every_built_in_level_has_a_background_and_music():
    for listing in built_in_courses():
        played = listing.load()
        assert all("none" not in level_staging(played, n + 1) for n in range(len(played.levels)))
    assert fd.load_course("speed-road").to_data()["format"] == 1


def test_a_copy_elsewhere_takes_its_files_and_replaces_none(tmp_path):
    mine = plain(tmp_path / "one/art/a.png", "red").read_bytes()
    theirs = plain(tmp_path / "two/art/a.png", "blue").read_bytes()
    source = course_file(tmp_path / "one", 'background = "art/a.png"  # The sky')
    assert tool("new", tmp_path / "two/b.toml", "--from", source).exit_code == 0
    assert 'background = "art/a-2.png"  # The sky' in (tmp_path / "two/b.toml").read_text()
    assert [path.read_bytes() for path in sorted(tmp_path.glob("two/art/*"))] == [mine, theirs]


@pytest.mark.parametrize("name", ["photo (1).png", "ｿﾗ, 2;.png"])
def test_a_layer_goes_through_a_spreadsheets_cell_with_its_files_name(name):
    gimmicks = course(f'gimmicks = [{layer(name, size=50)}, "big"]').levels[0].gimmicks
    assert read_gimmicks(gimmicks_text(gimmicks)) == gimmicks
    assert read_gimmicks(gimmicks_text(gimmicks).replace(" = ", "=")) == gimmicks
