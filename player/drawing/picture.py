"""A whole scene, from back to front."""

from PySide6.QtGui import QPainter

from player.drawing import field
from player.drawing.call_outs import paint_call_outs
from player.drawing.scene import Scene
from player.drawing.sides import paint_sides


def paint_scene(painter: QPainter, scene: Scene) -> None:
    """The same scene always gives the same pixels. The background is left to the caller."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    field.paint_well(painter, scene.layout)
    painter.save()
    painter.setClipRect(scene.layout.shown_rows)
    field.paint_clearing_rows(painter, scene)
    field.paint_stack(painter, scene)
    field.paint_loose_cells(painter, scene)
    if (piece := scene.game.piece) is not None:
        if scene.course.rules.ghost and not piece.grounded:
            field.paint_ghost(painter, scene, piece)
        field.paint_piece(painter, scene, piece)
    painter.restore()
    if scene.call_outs:
        paint_call_outs(painter, scene)
    if scene.layout.sides:
        paint_sides(painter, scene)
