"""The application's icons: strokes on a 20 x 20 grid, in a grey that suits both themes."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

_NEUTRAL = "#848da3"
# Each size that is shown, at scales 1 and 2. Any other is scaled from the next, and blurs.
_SIZES = (12, 14, 16, 18, 24, 28, 32, 36, 64)
# A path that begins with "!" is filled too.
_PATHS = {
    "add": "M10 4v12M4 10h12",
    "duplicate": "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
    "delete": "M4 6h12M8 6V3.5h4V6M5.5 6l.8 10.5h7.4l.8-10.5",
    "close": "m5.5 5.5 9 9m0-9-9 9",
    "up": "M10 16V4M5 9l5-5 5 5",
    "down": "M10 4v12M5 11l5 5 5-5",
    "reset": "M4.5 4v4h4M4.8 8a5.8 5.8 0 1 1-.1 4.3",
    "turn": "M15.5 4v4h-4M15.2 8a5.8 5.8 0 1 0 .1 4.3",
    "drop": "m5.5 3.5 4.5 4 4.5-4M5.5 8.5l4.5 4 4.5-4M4.5 16.5h11",
    "check": "m4.5 10.5 3.5 3.5 7.5-8",
    "dot": "!M10 9a1 1 0 1 0 0 2 1 1 0 0 0 0-2z",
    "lock": "M5.5 9.5h9v7h-9zM7 9.5v-3a3 3 0 0 1 6 0v3",
    "inspect": "M9 4a5 5 0 1 0 0 10A5 5 0 0 0 9 4zm3.7 8.7 3.8 3.8",
    "save": "M10 3.5v9M6.5 9l3.5 3.5L13.5 9M4 13.5v3h12v-3",
    "folder": "M3 5h5l1.5 2H17v8.5H3z",
    "brush": "m4 16 1-4 8.5-8.5 3 3L8 15zM11.5 5.5l3 3",
    "line": "M4 16 16 4",
    "rectangle": "M4 5.5h12v9H4z",
    "fill": "m9 4 5.5 5.5-5.5 5.5L3.5 9.5 10.5 2.5M4 10h10M16.5 13.5v2.5",
    "eraser": "m3.5 12 8-8 5 5-7 7h-2zM7 8.5l5 5M9 16h8",
    "mirror": "M10 3v14M7 6v8H3zM13 6v8h4z",
    "left": "M16 10H4M9 5l-5 5 5 5",
    "right": "M4 10h12M11 5l5 5-5 5",
    "ramp": "M3 16h4v-4h4V8h3V4h3",
    "more": "!M4.5 10h.1M10 10h.1M15.5 10h.1",
    "loop": "M4 9V8a2 2 0 0 1 2-2h9l-2.5-2.5M16 11v1a2 2 0 0 1-2 2H5l2.5 2.5",
    "reverse": "!M13.5 4.5v11l-9-5.5z",
    "star": "m10 3 2.1 4.7 5 .5-3.8 3.4 1.1 5-4.4-2.6-4.4 2.6 1.1-5L2.9 8.2l5-.5z",
    "record": "!M10 5.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9z",
    "tighten": "M3 10h14M6.5 3l3.5 3.5L13.5 3M6.5 17l3.5-3.5 3.5 3.5",
    "link": "m8 12 4-4M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
    "place": "M3.5 12.5h13v4h-13zM8 12.5v-4h4v4M10 2.5v3.5M8.2 4.4 10 6.2l1.8-1.8",
    "marker": "M5.5 17V3.5h9l-2 3 2 3h-9",
    "eye": "M2.5 10Q10 0 17.5 10 10 20 2.5 10zM10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
    "path": "M14 3v5H6v8M3.5 13.5 6 16l2.5-2.5",
    "holes": "M3.5 3.5h13v13h-13zM10 7.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
    "grid": "M7.5 3v14M12.5 3v14M3 7.5h14M3 12.5h14",
    "reach": "M10 3v5M10 8 4 12v4M10 8v8M10 8l6 4v4",
    "undo": "M7.5 4 3.5 8l4 4M4 8h8a4 4 0 0 1 0 8H9",
    "redo": "m12.5 4 4 4-4 4M16 8H8a4 4 0 0 0 0 8h3",
    "play": "!M6.5 4.5v11l9-5.5z",
    "pause": "!M6 4.5h1.8v11H6zM12.2 4.5H14v11h-1.8z",
    "first": "!M15 5v10l-7.5-5zM4.5 5v10",
    "last": "!M5 5v10l7.5-5zM15.5 5v10",
    "frame-back": "m12.5 4.5-5.5 5.5 5.5 5.5",
    "unfolded": "m4.5 7.5 5.5 5.5 5.5-5.5",
    "frame-on": "m7.5 4.5 5.5 5.5-5.5 5.5",
    "jump-back": "m9.5 5-5 5 5 5M15.5 5l-5 5 5 5",
    "jump-on": "m10.5 5 5 5-5 5M4.5 5l5 5-5 5",
    "error": "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM7.5 7.5l5 5m0-5-5 5",
    "warning": "M10 3.5 17.5 16h-15zM10 8.5v3.2m0 2.2v.1",
}


@cache
def icon(name: str, colour: str = _NEUTRAL) -> QIcon:
    """Return one of the application's icons by name."""
    path = _PATHS[name]
    fill = colour if path.startswith("!") else "none"
    renderer = QSvgRenderer(
        f'<svg viewBox="0 0 20 20"><path d="{path.lstrip("!")}" fill="{fill}" stroke="{colour}"'
        ' stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
    )
    result = QIcon()
    for size in _SIZES:
        picture = QPixmap(size, size)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            renderer.render(painter)
        result.addPixmap(picture)
    return result
