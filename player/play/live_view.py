"""The field while a game is played: it takes the keys, and pauses when it loses them."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QPainter

from player.drawing.call_outs import paint_banner
from player.drawing.scene import Scene
from player.game_view import GameView
from player.play.keyboard import Keyboard, key_name
from player.play.session import COUNTDOWN_FRAMES, Session
from player.preferences import Preferences


class LiveView(GameView):
    # A real press of any key, by its name.
    key_pressed = Signal(str)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.session = Session(self)
        self.keyboard = Keyboard(self.session.latch)
        self.session.polling.connect(self.keyboard.flush)
        self.session.stepped.connect(self._show_session)
        self.session.state_changed.connect(self._show_session)
        preferences.changed.connect(self._bind_keys)
        self._bind_keys()

    def _bind_keys(self) -> None:
        self.keyboard.bind(self.preferences.settings.keys)

    def _show_session(self) -> None:
        recorder = self.session.recorder
        self.call_outs = self.session.state == "running"
        self.show_game(recorder.game if recorder else None, recorder.course if recorder else None)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        super().paint(painter, scene)
        if self.session.state == "countdown":
            paint_banner(painter, scene, str(-(-3 * self.session.countdown // COUNTDOWN_FRAMES)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self.session.is_live and self.keyboard.is_bound(event):
            # A game key is neither a shortcut nor, if it is Tab, a move of the focus.
            if event.type() == QEvent.Type.ShortcutOverride:
                if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                    event.accept()
                    return True
            elif event.type() == QEvent.Type.KeyPress:
                self.keyPressEvent(event)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        playing = self.session.is_live and self.keyboard.is_bound(event)
        if self.keyboard.press(event) and not playing:
            self.key_pressed.emit(key_name(event))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.keyboard.release(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.keyboard.forget()
        self.session.pause()

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.pause()
