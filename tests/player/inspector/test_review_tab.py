import pytest
from PySide6.QtCore import QPointF

import fd
from games import board, course, frames
from gui import click, click_cell, keys

# A harmless O, and then one over the well.
SCRIPT = ". L9 .2 H .3 R9 .2 H .30"


def opened(window, replay):
    window.inspect.open(replay, None)
    keys("Ctrl+3")
    panels = window.inspect.panels
    panels.tabs.setCurrentWidget(panels.review)
    return panels


@pytest.fixture
def panels(window):
    played = course(board(*["XXXXXXXXX."] * 4), pieces="OOIJL", rules="hold = false")
    return opened(window, fd.run(played, frames(SCRIPT)))


def reviewed(panels, qtbot):
    click(panels.review.run)
    qtbot.waitUntil(lambda: panels.review.result is not None, timeout=30_000)
    return panels.review.result


@pytest.fixture
def error(panels, qtbot):
    """The worst move, chosen in the table and shown on the card."""
    move = reviewed(panels, qtbot).moves[1]
    click_cell(panels.review.table, 0, 0)
    qtbot.waitUntil(lambda: panels.field.review == move, timeout=30_000)
    return move


def test_the_worst_move_is_first_and_its_card_says_why(panels, error):
    card = panels.review.card
    assert card.verdict.text() == f"Piece 2: {error.verdict}"
    assert card.reason.text().startswith("Covered the well.")
    assert error.better.keys in card.keys.text()


def test_the_better_place_is_drawn_only_while_the_tab_is_in_front(panels, error):
    def pixel():
        x, y = error.better.cells[0]
        return (
            panels.field.grab()
            .toImage()
            .pixel(panels.field.scene_layout().cell_rect(x, y).center())
        )

    marked = pixel()
    panels.tabs.setCurrentWidget(panels.frame)
    assert pixel() != marked


def test_the_better_move_goes_into_the_grid_and_undo_takes_it_back(panels, error, qtbot):
    inspection = panels.inspection
    inputs = inspection.playback.replay.inputs
    click(panels.review.card.apply)
    qtbot.waitUntil(lambda: panels.review.result is not None, timeout=30_000)
    move = panels.review.result.moves[1]
    assert (move.cells, move.verdict) == (error.better.cells, "good")
    keys("Ctrl+Z")
    assert inspection.playback.replay.inputs == inputs


def test_retry_plays_on_from_before_the_piece(window, panels, error):
    click(panels.review.card.retry)
    game = window.play.page.session.recorder.game
    assert (window.play.isVisible(), game.pieces, game.frame) == (True, 1, error.start)


def test_the_plot_shows_the_worth_and_a_click_near_a_mark_goes_to_it(panels, qtbot):
    assert not panels.worth.isVisible()
    moves, plot = reviewed(panels, qtbot).moves, panels.worth
    assert (plot.isVisible(), panels.plots.isVisible()) == (True, False)
    assert plot.curve.yData.tolist() == [move.worth for move in moves]
    qtbot.wait(20)
    point = plot.plot.vb.mapViewToScene(QPointF(moves[1].frame, moves[1].worth))
    click(plot.canvas.viewport(), plot.canvas.mapFromScene(point + QPointF(4, 0)))
    assert panels.inspection.frame == moves[1].frame
    panels.tabs.setCurrentWidget(panels.frame)
    assert panels.plots.isVisible()


def test_another_purpose_reviews_again(panels, qtbot):
    reviewed(panels, qtbot)
    panels.review.purpose.setCurrentText("For survival")
    qtbot.waitUntil(lambda: panels.review.result is not None, timeout=30_000)
    assert panels.review.result.judged_for == "survival"


def test_moves_can_be_ordered_by_wasted_keys(window, qtbot):
    replay = fd.run(course(pieces="O"), frames(". H .3 L . R . L . R H .9"))
    panels = opened(window, replay)
    reviewed(panels, qtbot)
    panels.review.order.setCurrentText("Most extra keys")
    qtbot.waitUntil(lambda: not panels.review.jobs.busy, timeout=30_000)
    model = panels.review.table.model()
    assert [model.index(0, column).data() for column in range(4)] == ["2", "O", "4", "0"]


def test_a_lost_game_names_its_turning_point(window, qtbot):
    panels = opened(window, fd.run(course(pieces="S"), frames(". H " * 99)))
    point = reviewed(panels, qtbot).turning_point
    assert f"The turning point was piece {point.piece}," in panels.review.summary.text()
    panels.inspection.seek(panels.inspection.last_frame)
    click(panels.review.turning_point)
    assert panels.inspection.frame == point.frame


def test_the_last_frame_of_a_lost_game_judges_the_fatal_piece(window, qtbot):
    tower = course(board(*["....XX...."] * 18), pieces="O")
    panels = opened(window, fd.run(tower, frames(". H .9")))
    panels.inspection.seek(panels.inspection.last_frame)
    qtbot.waitUntil(lambda: panels.field.review is not None, timeout=30_000)
    card = panels.review.card
    assert (panels.inspection.game.status, len(panels.inspection.analysis.turns)) == (
        "topped-out",
        2,
    )
    assert (card.verdict.text(), card.reason.text()[:8]) == ("Piece 1: blunder", "Tops out")


def test_a_small_window_shows_the_columns_that_matter_most(window, panels, qtbot):
    window.resize(1280, 720)
    reviewed(panels, qtbot)
    for page, wanted in (
        (panels.review, {"piece", "verdict", "why"}),
        (panels.pieces, {"piece", "kind", "frames", "keys", "lines"}),
        (panels.levels, {"level", "seconds", "pieces", "lines"}),
    ):
        panels.tabs.setCurrentWidget(page)
        qtbot.wait(1)
        table, columns = page.table, map(page.table.figures.keys.index, wanted)
        ends = [table.columnViewportPosition(n) + table.columnWidth(n) for n in columns]
        assert max(ends) <= table.viewport().width()
