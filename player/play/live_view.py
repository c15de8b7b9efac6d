"""The field while a game is played: it takes keys, pads and fingers, and makes the sounds."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import (
    QEventPoint,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QShowEvent,
    QTouchEvent,
)

from fd.engine import events
from player.appearance import Appearance
from player.devices.cues import Cues
from player.devices.gamepad import Gamepads
from player.devices.keyboard import Keyboard, command_name
from player.devices.sound import speaker
from player.drawing.call_outs import free_rows, paint_banner
from player.drawing.hint import paint_hint
from player.drawing.scene import Scene
from player.game_view import GameView
from player.keys.layout import keyboard_layout
from player.keys.shortcuts import READS_PLACES
from player.play import touch
from player.play.hints import Hints
from player.play.session import COUNTDOWN_FRAMES, Session
from player.play.stagehand import Stagehand
from player.settings_store import SettingsStore
from schemas.buttons import Button
from schemas.settings import Pad

# What a pad's controls mean when no piece is being played.
PAD_AS_KEYS = {
    "up": "Up", "down": "Down", "left": "Left", "right": "Right",
    "a": "Return", "start": "Return", "b": "Esc",
}  # fmt: skip
# A player who is still turning a piece as the game ends must not dismiss its results.
_DEAF_MS = 500
_FRAMES_A_COUNT = COUNTDOWN_FRAMES // 3
_IDLE_POLL_MS = 30


def pad_as_key(control: str, pad: Pad) -> str:
    """The key that a pad's control acts as in a menu; "" for none."""
    return PAD_AS_KEYS.get(control, "Return" if control == pad.pause else "")


class LiveView(GameView):
    """The playable field. It owns the session, and feeds it the player's input."""

    # A real press of a key that is not playing the game, by its name.
    key_pressed = Signal(str)
    # The hint's key or pad control, while the game is live.
    hint_pressed = Signal()
    # The field may have moved: the widget has another size, or the settings have changed.
    rearranged = Signal()

    def __init__(self, appearance: Appearance, store: SettingsStore, gamepads: Gamepads) -> None:
        super().__init__(appearance)
        self.store = store
        self.gamepads = gamepads
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.setProperty(READS_PLACES, True)
        self.session = Session(self)
        self.hints = Hints(self.session)
        self.hints.changed.connect(self.update)
        self.keyboard = Keyboard(self.session.latch)
        self.fingers = touch.Fingers(self.session.latch)
        # Returns the key that tries again now, if any.
        self.retry_key: Callable[[], str] = str
        # Returns the figures that only a live game has, such as its splits.
        self.figures: Callable[[], tuple[tuple[str, str, str], ...]] = tuple
        self._was_touched = False
        self._deaf_to_pads = QTimer(self, singleShot=True, interval=_DEAF_MS)
        self._cues = Cues()
        self.stagehand = Stagehand(self, self.session, store)
        self._idle_poll = QTimer(self, interval=_IDLE_POLL_MS)
        self._idle_poll.timeout.connect(gamepads.poll)
        self.session.polling.connect(self.keyboard.flush)
        self.session.polling.connect(gamepads.poll)
        self.session.stepped.connect(self._show_step)
        self.session.state_changed.connect(self._show_session)
        gamepads.pressed.connect(self._pad_pressed)
        gamepads.released.connect(self._pad_released)
        gamepads.unplugged.connect(self.session.pause)
        store.changed.connect(self._apply_settings)
        self._apply_settings()

    def _apply_settings(self) -> None:
        settings = self.store.current
        self.keyboard.bind(settings.keys)
        self.gamepads.four_way = settings.four_way
        wanted = self._was_touched or touch.has_touch_screen()
        self.touch_buttons = (
            wanted if settings.touch_buttons == "auto" else settings.touch_buttons == "on"
        )
        self.update()
        self.rearranged.emit()

    def _show_session(self) -> None:
        recorder = self.session.recorder
        self.call_outs = self.session.state == "running"
        self.halted = self.session.state != "running"
        game, course = (recorder.game, recorder.course) if recorder else (None, None)
        self.show_game(game, course, is_step=not self.halted and not self.touch_buttons)
        self.stagehand.follow()

    def _show_step(self, happened: int) -> None:
        self._show_session()
        if happened & events.GAME_OVER:
            self._deaf_to_pads.start()
        volume = self.store.current.volume
        if not volume or self.game is None:
            return
        for name in self._cues.after(self.game, happened):
            speaker().play(name, volume)
        if (
            self.session.state == "countdown"
            and (self.session.countdown + 1) % _FRAMES_A_COUNT == 0
        ):
            speaker().play("count", volume)

    def scene(self) -> Scene | None:
        scene = super().scene()
        hint, figures = (
            self.hints.note(self.retry_key()) if self._shows_hint else None,
            self.figures(),
        )
        return replace(scene, hint=hint, figures=figures) if scene and (hint or figures) else scene

    @property
    def _shows_hint(self) -> bool:
        """A playtest may be showing an earlier position, which the hint is not for."""
        recorder = self.session.recorder
        return self.hints.is_asked and recorder is not None and self.game is recorder.game

    def paint(self, painter: QPainter, scene: Scene) -> None:
        super().paint(painter, scene)
        if self.touch_buttons and self.session.is_live:
            touch.paint_touch_buttons(
                painter, scene.layout, scene.skin.theme, self.session.latch.held
            )
        if self.session.state == "countdown":
            paint_banner(painter, scene, str(-(-self.session.countdown // _FRAMES_A_COUNT)))
        elif self.session.state == "waiting" and free_rows(scene) > 1:
            paint_banner(painter, scene, self._prompt(), size=0.7)
        if self._shows_hint:
            paint_hint(painter, scene, self.hints.cells)

    def _prompt(self) -> str:
        if self.session.busy:
            return "Thinking…"
        way = "Tap" if self.touch_buttons else "Press a key"
        return f"{way} to go on" if self.hints.is_asked else f"{way} to begin"

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QTouchEvent):
            return self._touch_event(event)
        if isinstance(event, QKeyEvent) and self.keyboard.is_for_game(event, self.session.is_live):
            if event.type() == QEvent.Type.ShortcutOverride:
                event.accept()
                return True
            if event.type() == QEvent.Type.KeyPress:
                self.keyPressEvent(event)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        playing = self.session.is_live and self.keyboard.is_bound(event)
        if not self.keyboard.press(event, self.session.is_live):
            return
        if not playing:
            self.key_pressed.emit(command_name(event))
        elif self.keyboard.is_hint(event):
            self.hint_pressed.emit()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.keyboard.release(event)

    def _pad_pressed(self, holder: Hashable, control: str) -> None:
        if not self.hasFocus():
            return
        pad = self.store.current.pad
        if not self.session.is_live:
            if not (self._deaf_to_pads.isActive() and self._was_steering(control)):
                self.key_pressed.emit(pad_as_key(control, pad))
        elif control == pad.pause and self.session.state == "waiting":
            self.session.go_on()
        elif control == pad.pause:
            self.session.pause()
        elif names := [name for name, bound in pad if bound == control and name != "hint"]:
            for name in names:
                self.session.latch.press(("pad", holder), int(Button[name.upper()]))
        elif control == pad.hint:
            self.hint_pressed.emit()

    def _was_steering(self, control: str) -> bool:
        return self.session.state == "over" and control != self.store.current.pad.pause

    def _pad_released(self, holder: Hashable) -> None:
        self.session.latch.release(("pad", holder))

    def _touch_event(self, event: QTouchEvent) -> bool:
        self._was_touched = True
        self._apply_settings()
        if event.type() == QEvent.Type.TouchCancel:
            self.session.pause()
        elif not (self.touch_buttons and self.session.is_live) or self._taps_to_begin(event):
            # Ignored, it comes back as a click on the field or on a menu.
            event.ignore()
            return False
        for point in event.points():
            self._point(point.id(), point, point.state() != QEventPoint.State.Released)
        event.accept()
        return True

    def _taps_to_begin(self, event: QTouchEvent) -> bool:
        return event.type() == QEvent.Type.TouchBegin and self._is_on_waiting_field(event.point(0))

    def _is_on_waiting_field(self, point: QEventPoint) -> bool:
        place = self.to_scene(point.position()).toPoint()
        return self.session.state == "waiting" and self.scene_layout().field.contains(place)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._is_on_waiting_field(event.point(0)):
            self.session.go_on()
        else:
            self._point("mouse", event.point(0), True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point("mouse", event.point(0), True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._point("mouse", event.point(0), False)

    def _point(self, finger: Hashable, point: QEventPoint, down: bool) -> None:
        layout, place = self.scene_layout(), self.to_scene(point.position())
        if not (down and self.touch_buttons and self.session.is_live):
            self.fingers.lift(finger)
        elif touch.pause_area(layout).contains(place.toPoint()):
            self.session.pause()
        else:
            self.fingers.touch(finger, layout, place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.rearranged.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        keyboard_layout().refresh()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.keyboard.forget()
        self.session.pause()

    def showEvent(self, event: QShowEvent) -> None:
        # Both take a moment to open, which must not fall inside the game.
        self.gamepads.poll()
        if self.store.current.volume or self.store.current.music_volume:
            speaker()
        self._idle_poll.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._idle_poll.stop()
        self.session.pause()
        self.stagehand.rest()
