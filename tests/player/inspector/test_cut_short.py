"""A search that was cut short is not shown as a whole one."""

import pytest
from PySide6.QtGui import QImage, QPainter

import fd
from fd.bot.reachability import Placements
from fd.coaching.finesse import finesse_of
from games import board, course, frames
from player.drawing import reach
from player.drawing.layout import Layout
from player.drawing.scene import Scene


@pytest.mark.parametrize("complete", [True, False])
def test_reach_marks_cells_as_cut_off_only_after_a_whole_search(preferences, monkeypatch, complete):
    played = course("gravity = 20\n" + board(*["..X......."] * 4), pieces="O")
    game, layout, banners = fd.new_game(played), Layout(400, 400), []
    monkeypatch.setattr(reach, "write", lambda _, __, text, *args, **style: banners.append(text))
    image = QImage(400, 400, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        scene = Scene(game, played, preferences.appearance.skin, layout)
        reach.paint_reach(painter, scene, Placements(fd.placements(game), complete))
    assert bool(image.pixelColor(layout.cell_rect(0, 0).center()).red()) == complete
    assert image.pixelColor(layout.cell_rect(8, 0).center()).green()
    assert any("cut short" in text for text in banners) != complete


def test_a_review_claims_no_fewest_keys_after_a_search_that_was_cut_short():
    played = course("gravity = 20\ndelays.das = 70", pieces="O", rules="ready = 90")
    analysis = fd.Analysis(fd.Playback(fd.run(played, frames(".91 L H .3"))))
    assert finesse_of(analysis, analysis.turns[0]) == (1, None)
