"""The pictures of the layer obstructions. `fd.sight.layers` says where they are on a frame."""

from collections.abc import Callable

from PySide6.QtGui import QPainter

from player.drawing.layers.blossoms import paint_blossoms
from player.drawing.layers.cloth import paint_blinds, paint_curtain
from player.drawing.layers.glass import paint_mask
from player.drawing.layers.light import paint_fog, paint_spotlight
from player.drawing.scene import Scene
from schemas.gimmicks.sight import Layer, Picture

PAINTERS: dict[Picture, Callable[[QPainter, Scene, Layer], None]] = {
    "blossoms": paint_blossoms,
    "curtain": paint_curtain,
    "fog": paint_fog,
    "spotlight": paint_spotlight,
    "blinds": paint_blinds,
    "mask": paint_mask,
}
