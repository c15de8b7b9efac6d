"""Which gimmicks each level has, and which levels have triggers, lined up under the curves."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from editor.curves.level_strip import LevelStrip
from editor.document.open_documents import OpenDocuments
from fd.courses.trigger_effects import Effects, effects_by_level
from fd.formatting.sentences import action_text, occasion_text
from player.appearance import Appearance
from player.ui.plotting import axis_width
from player.ui.theme import faded
from schemas.actions import Apply, Start, Stop
from schemas.fields.model import tag_of
from schemas.gimmicks import GROUPS
from schemas.problems import counted

_GROUP_OF = {tag_of(model): group for group, models in GROUPS.items() for model in models}
_NARROWEST_BOX = 5
_TRIGGERS = "triggers"


def _paint_outline(painter: QPainter, bar: QRectF, colour: QColor) -> None:
    painter.fillRect(bar, faded(colour.name(), 0.2))
    painter.setPen(colour)
    if bar.width() >= _NARROWEST_BOX:
        painter.drawRect(bar.toRect().adjusted(0, 0, -1, -1))
    else:
        # The sides of so narrow a box would fill it.
        for y in (bar.top(), bar.bottom() - 1):
            painter.fillRect(QRectF(bar.left(), y, bar.width(), 1), colour)


class Lanes(LevelStrip):
    """A chart of the levels' gimmicks: a lane for each kind or, if room is short, each group.

    A gimmick that a level lists is a solid bar, and one that a trigger brings is an outline.
    A last lane marks the levels that have triggers.
    """

    def __init__(
        self,
        documents: OpenDocuments,
        appearance: Appearance,
        x_of: Callable[[float], float],
        reserved: int,
    ) -> None:
        """`reserved` is the part of its parent's height that it must leave to the plots."""
        super().__init__(documents, appearance, x_of)
        self._reserved = reserved
        # Each lane's name, its group, and the levels that are in it.
        self.lanes: list[tuple[str, str, list[int]]] = []
        # By lane, the levels that are in it only by a trigger.
        self.triggered: dict[str, set[int]] = {}
        self._effects: list[Effects] = []
        self._pitch = self.fontMetrics().height() - 3
        documents.changed.connect(self.arrange)
        documents.selection_changed.connect(self.update)

    def arrange(self) -> None:
        """Work out the lanes from the course in front."""
        course = self.documents.current.course
        self._effects = list(effects_by_level(course)) if course else []
        listed: dict[str, set[int]] = {kind: set() for kind in _GROUP_OF}
        brought: dict[str, set[int]] = {kind: set() for kind in _GROUP_OF}
        for index, level in enumerate(course.levels if course else ()):
            for gimmick in level.gimmicks:
                listed[gimmick.kind].add(index)
            for each in self._effects[index].gimmicks:
                brought[each.kind].add(index)
        kinds = {kind: [kind] for kind in _GROUP_OF if listed[kind] or brought[kind]}
        panel = self.parentWidget()
        if len(kinds) > max(
            len(GROUPS), (panel.height() - self._reserved if panel else 0) // self._pitch
        ):
            grouped = {g.lower(): [kind for kind in kinds if _GROUP_OF[kind] == g] for g in GROUPS}
            kinds = {name: members for name, members in grouped.items() if members}
        self.lanes, self.triggered = [], {}
        for name, members in kinds.items():
            solid = {index for kind in members for index in listed[kind]}
            self.triggered[name] = {index for kind in members for index in brought[kind]} - solid
            self.lanes.append((name, _GROUP_OF[members[0]], sorted(solid | self.triggered[name])))
        levels = course.levels if course else ()
        if scripted := [index for index, level in enumerate(levels) if level.triggers]:
            self.lanes.append((_TRIGGERS, _TRIGGERS, scripted))
            self.triggered[_TRIGGERS] = set()
        self.setFixedHeight(len(self.lanes) * self._pitch)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.appearance.theme
        colours = dict(zip(GROUPS, theme.series, strict=False))
        start, width = self.columns()
        with QPainter(self) as painter:
            self.prepare_for_names(painter)
            for lane, (name, _, _) in enumerate(self.lanes):
                name = painter.fontMetrics().elidedText(
                    name, Qt.TextElideMode.ElideRight, axis_width() - 4
                )
                box = QRect(0, lane * self._pitch, axis_width() - 4, self._pitch)
                painter.drawText(
                    box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, name
                )
            self.clip_to_plot(painter)
            for run in self.documents.current.selected_runs:
                band = QRectF(start + run.start * width, 0, len(run) * width, self.height())
                painter.fillRect(band, faded(theme.accent, 0.22))
            for lane, (name, group, levels) in enumerate(self.lanes):
                top, colour = lane * self._pitch + 2, QColor(colours.get(group, theme.dim))
                painter.fillRect(
                    0, top + self._pitch // 2 - 2, self.width(), 1, QColor(theme.border)
                )
                for index in levels:
                    bar = QRectF(start + index * width, top, max(1, width - 1), self._pitch - 4)
                    if index in self.triggered[name]:
                        _paint_outline(painter, bar, colour)
                    else:
                        painter.fillRect(bar, colour)

    def describe(self, index: int) -> str:
        """Return a level's gimmicks in words, with when triggers start, apply and stop any."""
        listed = self.documents.current.value_at(("levels", index, "gimmicks"))
        by_triggers = [
            f"{occasion_text(trigger)}: {', '.join(map(action_text, actions))}"
            for trigger in self._effects[index].triggers
            if (actions := [each for each in trigger.do if isinstance(each, Start | Apply | Stop)])
        ]
        names = ", ".join(gimmick.name for gimmick in listed)
        nothing = "only by triggers" if by_triggers else "none"
        lines = [f"Level {index + 1}: {names or nothing}", *by_triggers]
        if triggers := self.documents.current.value_at(("levels", index, "triggers")):
            lines.append(f"It has {counted(len(triggers), 'trigger')}.")
        return "\n".join(lines)
