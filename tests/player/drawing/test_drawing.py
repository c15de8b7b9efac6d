import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

import fd
from fd.sight import layers
from games import board, course, frames
from player.drawing.call_outs import call_outs
from player.drawing.layout import Layout
from player.drawing.picture import paint_scene
from player.drawing.scene import Scene
from player.drawing.skin import Skin
from schemas.gimmicks.sight import PICTURES

pytestmark = pytest.mark.usefixtures("qapp")
LAYOUT = Layout(220, 220)
STACK = board(*["JJJJJJJJJ."] * 8)
MASK = 'mask = ["XXXXXXXXXX", "TTTTT....."]'


def pixels(game, played, skin=None, **options):
    image = QImage(LAYOUT.width, LAYOUT.height, QImage.Format.Format_RGB32)
    image.fill(QColor("black"))
    with QPainter(image) as painter:
        paint_scene(painter, Scene(game, played, skin or Skin(), LAYOUT, **options))
    return np.array(image.constBits()).reshape(LAYOUT.height, LAYOUT.width, 4)[:, :, :3]


def picture(gimmicks="", frame=400, seed=0, skin=None, **options):
    played = course(f"gimmicks = [{gimmicks}]\n{STACK}", pieces="T")
    game = fd.new_game(played, seed=seed)
    game.play([0] * frame)
    return pixels(game, played, skin, **options)


def colour_at(image, x, y):
    centre = LAYOUT.cell_rect(x, y).center()
    return QColor(*reversed(image[centre.y(), centre.x()].tolist())).name()


def field_of(image):
    field = LAYOUT.field
    return image[field.top() : field.bottom(), field.left() : field.right()]


@pytest.mark.parametrize(
    ("gimmick", "cell", "colour"),
    [
        ("", (0, 0), "#4a6ef5"),
        ('"invisible"', (0, 0), "#0b0d14"),
        ('"fade"', (0, 0), "#0b0d14"),
        ('{ kind = "fade", after = 400 }', (0, 0), "#4a6ef5"),
        ('"outline"', (3, 3), "#0b0d14"),
        ('"x-ray"', (3, 0), "#4a6ef5"),
        ('"x-ray"', (8, 0), "#0b0d14"),
        ('"colourless"', (4, 19), "#b9c1d4"),
        ('"upside-down"', (4, 0), "#2fc6de"),
        ('"no-ghost"', (4, 8), "#0b0d14"),
    ],
)
def test_what_a_sight_gimmick_shows_of_a_cell(gimmick, cell, colour):
    assert colour_at(picture(gimmick), *cell) == colour


def test_previews_are_taken_away():
    def preview_pixels(count):
        right = picture(f'{{ kind = "previews", count = {count} }}')[
            :110, LAYOUT.field.right() + 5 :
        ]
        return int((right == (0xDE, 0xC6, 0x2F)).all(axis=2).sum())

    assert 0 == preview_pixels(0) < preview_pixels(1) < preview_pixels(2)


def test_world_block_and_patterns_change_only_the_look():
    assert colour_at(picture(skin=Skin(world_block=True)), 4, 19) == "#cb58e0"
    assert (picture(skin=Skin(patterns=True)) != picture()).any()


@pytest.mark.parametrize("name", PICTURES)
def test_a_layer_moves_depends_only_on_frame_and_seed_and_can_be_seen_through(name):
    layer = f'{{ kind = "layer", picture = "{name}", {MASK} }}'
    first = field_of(picture(layer, 200))
    assert (field_of(picture(layer, 245)) != first).any()
    assert (field_of(picture(layer, 200)) == first).all()
    assert (field_of(picture("", 200)) != first).any()
    assert (field_of(picture(layer, 200, see_through=True)) == field_of(picture("", 200))).all()


@pytest.mark.parametrize(
    "gimmick",
    [f'{{ kind = "layer", picture = "{name}", speed = 300, {MASK} }}' for name in PICTURES]
    + ['{ kind = "x-ray", every_time = 30 }'],
)
def test_nothing_flashes_more_than_three_times_a_second(gimmick):
    """A flash is a rise and a fall of a tenth of full brightness, over a tenth of the field."""
    played = course(f"gimmicks = [{gimmick}]\n{STACK}")
    game = fd.new_game(played)
    shots = np.array([field_of(pixels(game, played, clock=frame)) for frame in range(0, 180, 2)])
    light = (shots[:, :190, :95].mean(axis=3) / 255) ** 2.2
    for patch in light.reshape(90, 10, 19, 1, 95).mean(axis=(2, 4)).reshape(90, -1).T:
        extreme, direction, swings = patch[0], 0, []
        for index, value in enumerate(patch):
            if (value - extreme) * direction > 0:
                extreme = value
            elif abs(value - extreme) > 0.1:
                direction, extreme = np.sign(value - extreme), value
                swings.append(index)
        assert all(
            later - earlier >= 30 for earlier, later in zip(swings, swings[6:], strict=False)
        )


@pytest.mark.parametrize("name", ["curtain", "spotlight", "blinds", "mask"])
def test_a_cell_that_the_game_counts_as_hidden_is_hidden(name):
    played = course(f'gimmicks = [{{ kind = "layer", picture = "{name}", {MASK} }}]\n{STACK}')
    game = fd.new_game(played)
    game.play([0] * 200)
    image, layer = pixels(game, played), played.levels[0].gimmicks[0]
    hidden = [
        (x, y) for x in range(9) for y in range(8) if layers.cover(layer, game, 200, x, y) == 1
    ]
    assert hidden
    assert all(colour_at(image, *cell) != "#4a6ef5" for cell in hidden)


def test_chains_and_new_levels_are_called_out():
    chain = board("X........X", "XXX....XX*", ".XXXXXXXXX", "XXXXXXXXX.")
    game = fd.new_game(course("goal = { lines = 3 }\n" + chain, "", pieces="I"))
    game.play(frames("H .15"))
    assert [text for text, _ in call_outs(game)] == ["Level 2", "Chain 2"]
    game.play(frames(".80"))
    assert call_outs(game) == []


@pytest.mark.parametrize("skin", [Skin(), Skin(patterns=True)])
def test_a_gem_looks_unlike_a_grey_block(skin):
    played = course(board("@X........"))
    image = pixels(fd.new_game(played), played, skin)
    assert colour_at(image, 1, 0) == "#7c8499"
    assert QColor(colour_at(image, 0, 0)).saturation() > 90


def test_a_target_row_is_lit_until_it_is_cleared():
    played = course("target_rows = [0, 5]\n" + board("XXX....XXX"), pieces="I")
    game = fd.new_game(played)

    def lit():
        image = pixels(game, played, call_outs=False)
        return [y for y in range(8) if colour_at(image, 8, y) not in ("#0b0d14", "#7c8499")]

    assert lit() == [0, 5]
    game.play(frames("H .80"))
    assert lit() == [5]
