"""A whole scene, from back to front."""

from PySide6.QtGui import QPainter

from fd.courses.scenery import shown_pictures
from player.drawing import field, stack
from player.drawing.backdrop import paint_backdrop
from player.drawing.call_outs import paint_call_outs
from player.drawing.rises import paint_rise_warning
from player.drawing.scene import Scene
from player.drawing.sides import side_parts
from player.drawing.targets import paint_target_rows
from schemas.gimmicks.sight import Layer


def paint_scene(painter: QPainter, scene: Scene) -> None:
    """Paint a scene over the caller's background. One scene always gives the same pixels."""
    paint_backdrop(painter, scene)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    field.paint_well(painter, scene.layout)
    painter.save()
    painter.setClipRect(scene.layout.shown_rows)
    turn_as_seen(painter, scene)
    stack.paint_clearing_rows(painter, scene)
    stack.paint_stack(painter, scene)
    # These reach outside the well.
    painter.setClipping(False)
    if scene.layout.sides:
        paint_rise_warning(painter, scene)
    paint_target_rows(painter, scene)
    painter.setClipping(True)
    if (piece := scene.game.piece) is not None:
        if scene.sight.ghost and not piece.grounded:
            field.paint_ghost(painter, scene, piece)
        field.paint_piece(painter, scene, piece)
    painter.setClipRect(scene.layout.field)
    if scene.game.ending is None:
        for layer in scene.sight.layers:
            paint_layer(painter, scene, layer)
        if not scene.see_through and (pictures := shown_pictures(scene.game)):
            from player.drawing.layers.own import paint_pictures

            paint_pictures(painter, scene, pictures)
    painter.restore()
    if scene.call_outs:
        paint_call_outs(painter, scene)
    if scene.layout.sides:
        for part in side_parts(scene) if scene.parts is None else scene.parts:
            part.paint(painter)


def turn_as_seen(painter: QPainter, scene: Scene) -> None:
    """Transform the painter, so that what is drawn at a cell lands where the player sees it."""
    if scene.sight.upside_down:
        well = scene.layout.field
        painter.translate(0, 2 * well.y() + well.height())
        painter.scale(1, -1)


def paint_layer(painter: QPainter, scene: Scene, layer: Layer) -> None:
    """Paint a picture that covers the field, such as fog or a curtain."""
    # Not at the top, so that the window does not wait for numpy.
    from player.drawing.layers import PAINTERS

    PAINTERS[layer.picture](painter, scene, layer)
