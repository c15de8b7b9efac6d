"""Each built-in background."""

import math
from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen

from player.drawing.landscapes.strokes import HIGH, WIDE, Easel, downward
from player.ui.theme import faded


def _dawn(easel: Easel) -> None:
    easel.sky("#1b2350", "#4a3f7c", "#b5638a", "#ffb27d", bottom=56)
    easel.stars(90, 26)
    easel.glow(24, 44, 48, "#ffd9a0", 0.8)
    easel.disc(24, 44, 5.5, "#fff1cf")
    ridges = (
        ("#8f6390", "#d98f8c"),
        ("#614a80", "#a56d8b"),
        ("#3c3567", "#6b4d7b"),
        ("#1d1d42", "#2f2853"),
    )
    for index, colours in enumerate(ridges):
        level = 51 + 9.5 * index
        easel.land(
            easel.outline(level, 5, 46 + 9 * index, 1), downward(level - 7, level + 14, *colours)
        )


def _sea(easel: Easel) -> None:
    easel.sky("#070f2b", "#123058", "#35698c", bottom=54)
    easel.stars(220, 50)
    easel.glow(136, 30, 36, "#cfe9ff", 0.55)
    easel.disc(136, 30, 5, "#f3f8ff")
    for x, y, radius in ((134.4, 28.6, 1.1), (137.6, 31.6, 0.8), (135.2, 32.4, 0.5)):
        easel.disc(x, y, radius, "#dbe5f2")
    island = easel.outline(0, 0.7, 9, 1)
    easel.land(lambda x: 56 + island(x) - 11 * math.exp(-(((x - 14) / 13) ** 2)), "#0c1c36")
    easel.box(0, 54, WIDE, HIGH, downward(54, HIGH, "#1f4f73", "#0b2344", "#050f24"))
    for _ in range(700):
        near = easel.between(0, 1) ** 1.7
        x, y = easel.between(0, WIDE), 54.3 + 36 * near
        easel.disc(x, y, 0.8 + 4 * near, faded("#6fb1d6", 0.12), 0.035)
    for _ in range(170):
        near = easel.between(0, 1) ** 1.5
        x = 136 + (3 + 9 * near) * easel.between(-1, 1) * easel.between(0.2, 1)
        easel.disc(x, 54.3 + 36 * near, 0.6 + 2.2 * near, faded("#e8f4ff", 0.6 - 0.35 * near), 0.06)


def _forest(easel: Easel) -> None:
    easel.sky("#14343f", "#3f7a78", "#b5d6b4", bottom=58)
    easel.glow(138, 30, 55, "#f6ffd8", 0.5)
    for index, colour in enumerate(("#639789", "#3d726b", "#1f4b4b", "#0a2327")):
        level, height = 55 + 11 * index, 7 + 6 * index**1.3
        ground, x = easel.outline(level, 3, 90, 0.2), 0.0
        while x < WIDE + 5:
            easel.fir(x, ground(x) + 1, height * easel.between(0.65, 1.25), colour)
            x += height * easel.between(0.15, 0.42)
        easel.land(ground, colour)
        mist = downward(
            level - 6, level + 12, faded("#a9d0b6", 0), faded("#a9d0b6", 0.4 - 0.12 * index)
        )
        easel.box(0, level - 6, WIDE, HIGH, mist)


def _dunes(easel: Easel) -> None:
    easel.sky("#2a1c4d", "#8a3f6b", "#ee8a5c", "#ffd08a", bottom=55)
    easel.stars(60, 20)
    easel.glow(139, 42, 45, "#ffe0a3", 0.7)
    easel.disc(139, 42, 9, downward(33, 51, "#fff3c9", "#ffc27a"))
    sands = (
        ("#dc8f62", "#b0605a"),
        ("#c9744f", "#7f4050"),
        ("#a1503f", "#552c48"),
        ("#63303a", "#2b1a35"),
    )
    for index, colours in enumerate(sands):
        level = 54 + 9 * index
        dune = easel.outline(level, 2 + index, 70 + 14 * index, 0.45)
        easel.land(dune, faded("#ffd9a0", 0.55))
        # The sand lies a little lower, and leaves that as a lit crest.
        easel.painter.translate(0, 0.25)
        easel.land(dune, downward(level - 4, level + 12, *colours))


def _city(easel: Easel) -> None:
    easel.sky("#090b24", "#241a52", "#7a2f78", "#e0608a", bottom=80)
    easel.stars(120, 35)
    for index, colour in enumerate(("#472a6b", "#271c4e", "#100e2a")):
        x = -2.0
        while x < WIDE:
            width = easel.between(5, 9 + 2 * index)
            top = easel.between(26 + 12 * index, 58 + 8 * index)
            easel.box(x, top, width, HIGH, colour)
            if easel.between(0, 1) < 0.3:
                easel.box(x + width / 2, top - 4, 0.2, 4.1, colour)
                easel.glow(x + width / 2 + 0.1, top - 4, 0.9, "#ff6b7d", 1)
            _windows(
                easel, QRectF(x, top, width, HIGH - top), 0.9 + 0.35 * index, 0.3 + 0.28 * index
            )
            x += width + easel.between(0, 1 + 2 * index)
        easel.box(0, 55, WIDE, 35, downward(55, HIGH, faded("#e0608a", 0), faded("#e0608a", 0.16)))


def _windows(easel: Easel, tower: QRectF, pitch: float, strength: float) -> None:
    light = "#ffd98a" if easel.between(0, 1) < 0.7 else "#8fe3ff"
    across = int(tower.width() / pitch) - 1
    left = tower.center().x() - (across - 0.5) * pitch / 2
    for row in range(1, int(tower.height() / (1.5 * pitch))):
        for column in range(across):
            if easel.between(0, 1) < 0.3:
                x, y = left + column * pitch, tower.y() + 1.5 * row * pitch
                easel.box(x, y, pitch / 2, 0.7 * pitch, faded(light, strength))


def _cavern(easel: Easel) -> None:
    easel.sky("#0a0c22", "#1b2a55", "#12173a")
    easel.glow(20, 62, 50, "#39d6e0", 0.45)
    easel.glow(141, 58, 50, "#c563f2", 0.45)
    for index, colour in enumerate(("#1c2450", "#111636", "#070919")):
        easel.land(easel.outline(72 + 7 * index, 3.5, 34, 1), colour)
        easel.land(easel.outline(16 - 6 * index, 3, 30, 0.8), colour, edge=0)
        for _ in range(22):
            x, half = easel.between(0, WIDE), easel.between(1.5, 3.5)
            easel.shape(
                [(x - half, 0), (x + half, 0), (x, easel.between(14, 40 - 5 * index))], colour
            )
        if index == 1:
            for x, size, colours in (
                (17, 24, ("#b6fbff", "#1f9fc4")),
                (33, 11, ("#b6fbff", "#1f9fc4")),
                (143, 27, ("#f3c8ff", "#8a3fd1")),
                (126, 10, ("#f3c8ff", "#8a3fd1")),
            ):
                _crystals(easel, x, size, *colours)
    easel.stars(90, HIGH, "#9fe9ff")


def _crystals(easel: Easel, x: float, size: float, light: str, deep: str) -> None:
    for lean in (-42, 38, -20, 19, -2):
        length, half = size * (1 - abs(lean) / 95) * easel.between(0.85, 1.1), size / 11
        easel.painter.save()
        easel.painter.translate(x + lean / 14, 86)
        easel.painter.rotate(lean)
        for side, colours in ((-half, (light, deep)), (half, (deep, "#141a45"))):
            face = [(0, 0), (side, 0), (side, 1.8 * half - length), (0, -length)]
            easel.shape(face, downward(-length, 0, *colours))
        easel.painter.restore()


def _aurora(easel: Easel) -> None:
    easel.sky("#040818", "#0a1f38", "#14485a", bottom=70)
    easel.stars(320, 66)
    for level, colour in ((30, "#8f7bff"), (44, "#46f2a8")):
        hem, rays = easel.outline(level, 8, 105, 0.25), easel.outline(0.6, 0.16, 22, 0.9)
        for step in range(4 * WIDE):
            x = step / 4
            foot, strength = hem(x), max(0.05, rays(x))
            top, clear = foot - 14 - 22 * strength, faded(colour, 0)
            ray = downward(top, foot + 3, clear, clear)
            ray.setColorAt(0.55, faded(colour, 0.18 * strength))
            ray.setColorAt(0.9, faded(colour, 0.75 * strength))
            easel.box(x, top, 0.25, foot + 3 - top, ray)
    easel.land(easel.outline(66, 6, 38, 1), downward(56, 78, "#8fbfcb", "#1c4560"))
    easel.land(easel.outline(76, 4, 52, 0.9), downward(70, 86, "#3a6d88", "#10283f"))
    snow = easel.outline(85, 1.5, 80, 0)
    for _ in range(46):
        x = easel.between(0, WIDE)
        easel.fir(x, snow(x) + 0.5, easel.between(5, 11), "#06121f")
    easel.land(snow, "#081827")


def _embers(easel: Easel) -> None:
    easel.sky("#0e0509", "#3a0d16", "#96281a", bottom=75)
    easel.glow(136, 36, 55, "#ff7a2e", 0.75)
    for puff in range(40):
        x = 136 - puff**1.5 * 0.28 + easel.between(-3, 3)
        easel.glow(x, 30 - 0.8 * puff + easel.between(-2, 2), 6 + 0.4 * puff, "#1a080c", 0.5)
    easel.glow(136, 38, 12, "#ffd27a", 1)
    rocks = easel.outline(0, 0.9, 13, 1)

    def volcano(x: float) -> float:
        return 76 + rocks(x) - 38 * math.exp(-max(0, abs(x - 136) - 4) / 24)

    easel.land(easel.outline(66, 5, 44, 1), downward(58, 80, "#4b1317", "#86251a"))
    easel.land(volcano, downward(38, 80, "#3a1013", "#1d080d"))
    for start, drift in ((133.5, -0.42), (136, -0.05), (138.5, 0.36)):
        bends = easel.outline(0, 0.7, 11, 0.3)
        path = [(start + drift * down + bends(down), 39 + down) for down in range(30)]
        banks = [(x + 0.7 * (69 - y) / 30, y) for x, y in reversed(path)]
        easel.shape([*path, *banks], downward(39, 69, "#ffd27a", "#ff5a1f", "#7a1a12"))
    easel.land(easel.outline(83, 3.5, 30, 1), "#0c0407")
    for _ in range(130):
        x, y, size = easel.between(0, WIDE), easel.between(0, HIGH), easel.between(0, 1) ** 3
        easel.glow(x, y, 0.35 + 0.9 * size, "#ffa54d", 1)


def _stars(easel: Easel) -> None:
    easel.sky("#050615", "#0b0d2b", "#060718")
    for step in range(46):
        x = easel.between(0, WIDE)
        y = 8 + 0.42 * x + easel.between(-13, 13)
        easel.glow(x, y, easel.between(14, 34), ("#5a3fd1", "#1f7fc4", "#c4479f")[step % 3], 0.2)
    easel.stars(900, 1.6 * HIGH)
    easel.disc(141, 19, 3, downward(16, 22, "#cfd6ee", "#343a63"))
    painter = easel.painter
    painter.translate(22, 60)
    painter.rotate(-20)
    for half in (0, 180):
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for reach, width, strength in ((18, 0.9, 0.35), (21, 1.2, 0.6), (24, 0.5, 0.4)):
            painter.setPen(QPen(faded("#f0d2a8", strength), width, c=Qt.PenCapStyle.FlatCap))
            painter.drawArc(QRectF(-reach, -reach / 4, 2 * reach, reach / 2), 16 * half, 16 * 180)
        painter.setPen(Qt.PenStyle.NoPen)
        if not half:
            bands = ("#ffe0b0", "#eaa873", "#f3c08a", "#c47a5e", "#9a5a5a", "#4a2f4f", "#15122e")
            easel.disc(0, 0, 12.5, downward(-12.5, 12.5, *bands))


SCENES: dict[str, Callable[[Easel], None]] = {
    "dawn": _dawn,
    "sea": _sea,
    "forest": _forest,
    "dunes": _dunes,
    "city": _city,
    "cavern": _cavern,
    "aurora": _aurora,
    "embers": _embers,
    "stars": _stars,
}
