"""An author's pictures, as they are painted."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage, QPainter

import fd
from artwork import animation, course_file, layer, lower_half, plain, saved, stripes
from fd.art.sources import NO_ART
from fd.courses.library import open_course
from fd.sight.own_pictures import hidden_shares
from games import board, frames
from player.drawing.landscapes import landscape
from player.drawing.layout import Layout
from player.drawing.picture import paint_scene
from player.drawing.scene import Scene
from player.drawing.skin import Skin
from schemas.fields.art import BACKGROUNDS

pytestmark = pytest.mark.usefixtures("qapp")
LAYOUT = Layout(300, 220)
FIELD = np.s_[
    LAYOUT.field.top() : LAYOUT.field.bottom() + 1, LAYOUT.field.left() : LAYOUT.field.right() + 1
]
RED, BLUE = [255, 0, 0], [0, 0, 255]


class Stage:
    def __init__(self, folder, *levels, seed=0, **parts):
        opened = open_course(course_file(folder, *levels, **parts))
        self.course, self.art = opened.playable(), opened.art
        self.game = fd.new_game(self.course, seed=seed)

    def shot(self, clock=None, skin=None, **options):
        image = QImage(LAYOUT.width, LAYOUT.height, QImage.Format.Format_RGB32)
        image.fill(0)
        options = {"art": self.art, "clock": clock, "call_outs": False} | options
        with QPainter(image) as painter:
            paint_scene(painter, Scene(self.game, self.course, skin or Skin(), LAYOUT, **options))
        return np.array(image.constBits()).reshape(LAYOUT.height, -1, 4)[:, :, 2::-1]


def most_swings_a_second(shots):
    """Of a tenth of full brightness, in any two rows or any column of a 10 by 20 picture."""
    light = (np.array(shots, np.float32).mean(axis=3) / 255) ** 2.2
    count, height, width = light.shape
    bands = light.reshape(count, 10, height // 10, width).mean(axis=(2, 3))
    columns = light.reshape(count, height, 10, width // 10).mean(axis=(1, 3))
    most = 0
    for patch in np.hstack([bands, columns]).T:
        low, high, heading, swings = patch[0], patch[0], 0, []
        for frame, value in enumerate(patch):
            low, high = min(low, value), max(high, value)
            if (heading <= 0 and value - low > 0.1) or (heading >= 0 and high - value > 0.1):
                heading = 1 if heading <= 0 and value - low > 0.1 else -1
                low = high = value
                swings.append(frame)
        most = max([most, *(sum(at <= each < at + 60 for each in swings) for at in swings)])
    return most


def test_a_background_fills_the_view_but_never_the_field(tmp_path):
    plain(tmp_path / "a.jpg", "white", (64, 9))
    stage = Stage(tmp_path, 'background = "a.jpg"')
    shot, without = stage.shot(), stage.shot(skin=Skin(backgrounds=False))
    assert shot[0, 0].tolist() == shot[-1, -1].tolist() == [255] * 3
    assert (without[0, 0].tolist(), (shot[FIELD] == without[FIELD]).all()) == ([0] * 3, True)
    assert (stage.shot(art=NO_ART) == without).all()


def test_the_built_in_backgrounds_are_all_different():
    corners = {landscape(name).pixel(200, 700) for name in BACKGROUNDS}
    assert len(corners) == len(BACKGROUNDS)


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"size": 50, "height": 10},
        {"size": 300},
        {"motion": "pulse"},
        *({"motion": "scroll", "direction": way, "size": 60} for way in ("up", "down", "left")),
    ],
)
@pytest.mark.parametrize("has_file", [True, False])
def test_what_is_painted_is_what_the_bot_takes_for_hidden(tmp_path, keys, has_file):
    lower_half(tmp_path / "a.png")
    stage = Stage(tmp_path, f"gimmicks = [{layer('a.png', density=90, **keys)}]")
    art, full = (stage.art, 255) if has_file else (NO_ART, 0x5A)
    for frame in (0, 50, 290):
        shot, clear = (stage.shot(frame, art=art, see_through=s)[FIELD][..., 0] for s in (0, 1))
        shares = (shot - clear.astype(float)) / (full - clear)
        painted = shares.reshape(20, LAYOUT.cell, 10, LAYOUT.cell).mean(axis=(1, 3))
        known = hidden_shares(stage.course.levels[0].gimmicks[0], frame)
        assert known.max() > 0.2
        assert np.abs(painted - known).mean() < 0.04


def test_a_scattered_picture_hides_as_much_on_average_as_the_bot_takes_it_to(tmp_path):
    plain(tmp_path / "a.png", size=(30, 30))
    stage = Stage(tmp_path, f"gimmicks = [{layer('a.png', motion='scatter', density=40)}]")
    painted = np.mean([stage.shot(frame)[FIELD][..., 0] > 128 for frame in range(0, 6000, 150)])
    known = hidden_shares(stage.course.levels[0].gimmicks[0], 0).mean()
    assert painted == pytest.approx(known, abs=0.04)


def test_a_calm_animation_keeps_its_speed_and_has_no_warning(tmp_path):
    animation(tmp_path / "a.gif", ["red", "blue"], 500)
    stage = Stage(tmp_path, f"background = 'a.gif'\ngimmicks = [{layer('a.gif', density=100)}]")
    for place in ((0, 0), (110, 150)):
        assert [stage.shot(n)[place].tolist() for n in (29, 30, 60)] == [RED, BLUE, RED]
    assert fd.check_course(tmp_path / "a.course.toml") == []


def test_a_replay_shows_a_stand_in_once_the_file_hides_other_cells(tmp_path):
    lower_half(tmp_path / "a.png")
    stage = Stage(tmp_path, f"gimmicks = [{layer('a.png', density=100)}]")
    assert stage.shot()[180, 150].tolist() == RED
    plain(tmp_path / "a.png")
    assert stage.art.look_again()
    assert (stage.shot() == stage.shot(art=NO_ART)).all()
    assert stage.shot()[180, 150].tolist() == [0x5A, 0x62, 0x78]


def _strobe(folder):
    animation(folder / "a.gif", ["white", "black"], 40)
    return [layer("a.gif", density=100)]


def _falling_bars(folder):
    stripes(folder / "a.png", 1.3)
    return [layer("a.png", density=100, motion="scroll", speed=300)]


def _passing_bars(folder):
    stripes(folder / "a.png", 0.7, across=True)
    return [layer("a.png", density=100, motion="scroll", direction="left", speed=300)]


def _blizzard(folder):
    plain(folder / "a.png", "white", (30, 30))
    return [layer("a.png", motion="scatter", speed=300, size=300, density=100)]


def _strobe_in_parts(folder):
    """Each of these alone flashes only one and a half times a second."""
    for part in range(4):
        lit = [(255, 255, 255, 255 * (index == 2 * part)) for index in range(8)]
        animation(folder / f"{part}.png", lit, 80)
    return [layer(f"{part}.png", density=100) for part in range(4)]


@pytest.mark.parametrize(
    "make", [_strobe, _falling_bars, _passing_bars, _blizzard, _strobe_in_parts]
)
def test_no_picture_flashes_more_than_three_times_a_second(tmp_path, monkeypatch, make):
    stack, span = (
        ("", range(600)) if make is _blizzard else (board(*["OOOOOOOOO."] * 8), range(150))
    )
    stage = Stage(tmp_path, f"gimmicks = [{', '.join(make(tmp_path))}]\n{stack}", seed=1)
    assert 0 < most_swings_a_second([stage.shot(frame)[FIELD] for frame in span]) <= 6
    monkeypatch.setattr("player.drawing.layers.own.slowing", lambda _: 1)
    assert most_swings_a_second([stage.shot(frame)[FIELD] for frame in span]) > 6


def test_a_flashing_background_is_slowed_and_the_author_is_told(tmp_path):
    _strobe(tmp_path)
    stage = Stage(tmp_path, "background = 'a.gif'")
    assert 0 < most_swings_a_second([stage.shot(frame)[:20, :10] for frame in range(120)]) <= 6
    (warning,) = fd.check_course(tmp_path / "a.course.toml")
    assert "would flash more than three times a second, so it runs at 2" in warning.message


@pytest.mark.parametrize(
    ("even", "odd", "place"),
    [
        (
            '{ kind = "scenery", background = "a.png" }',
            '{ kind = "scenery", background = "none" }',
            np.s_[:20, :10],
        ),
        (
            f'{{ kind = "start", gimmick = {layer("a.png", density=100)} }}',
            '{ kind = "stop", gimmick = "picture" }',
            np.s_[100:120, 100:110],
        ),
    ],
)
def test_triggers_cannot_flash_by_changing_pictures(tmp_path, even, odd, place):
    saved(Image.new("RGB", (4, 8), "white"), tmp_path / "a.png")
    triggers = [
        f'{{ whenever = "pieces % 2 == {n}", do = [{do}] }}' for n, do in enumerate((even, odd))
    ]
    triggers.append('{ do = [{ kind = "erase", rows = 9 }] }')
    stage, shots = Stage(tmp_path, f"triggers = [{', '.join(triggers)}]"), []
    for held in frames("H .3 " * 45):
        stage.game.step(held)
        shots.append(stage.shot()[place])
    assert stage.game.pieces > 40
    assert 0 < most_swings_a_second(shots) <= 6
