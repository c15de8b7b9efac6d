"""The line of key hints under the field."""

from PySide6.QtCore import Qt

from fd.engine.handling import Controls
from player.keys.layout import keyboard_layout
from player.play.session import Session
from player.settings_store import SettingsStore
from player.ui.widgets import OneLine
from schemas.settings import Keys


def key_guide(keys: Keys, controls: Controls) -> str:
    """The hints for the buttons that do something under a level's controls."""
    sideways = (keys.left, keys.right) if controls.shift_sign > 0 else (keys.right, keys.left)
    groups = {
        "move": sideways,
        "turn": (keys.ccw or keys.ccw2, keys.cw2, keys.cw) if controls.rotation else (),
        "soft": (keys.down,),
        "sonic": (keys.sonic,) if controls.sonic_drop else (),
        "hard": (keys.hard,) if controls.hard_drop else (),
        "hold": (keys.hold,) if controls.hold else (),
        "pause": ("Esc",),
    }
    label = keyboard_layout().label
    named = {verb: "/".join(label(key) for key in group if key) for verb, group in groups.items()}
    return "  ·  ".join(f"{names} {verb}" for verb, names in named.items() if names)


class KeyGuide(OneLine):
    """Says which key does what in the game that a session plays."""

    def __init__(self, store: SettingsStore, session: Session) -> None:
        super().__init__(role="dim")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._store = store
        self._session = session
        self._controls: Controls | None = None
        session.state_changed.connect(self._follow_level)
        session.stepped.connect(self._follow_level)
        store.changed.connect(self._show)
        keyboard_layout().changed.connect(self._show)

    def _follow_level(self) -> None:
        recorder = self._session.recorder
        if recorder and recorder.game.conditions.controls is not self._controls:
            self._controls = recorder.game.conditions.controls
            self._show()

    def _show(self) -> None:
        if self._controls is not None:
            self.setText(key_guide(self._store.current.keys, self._controls))
