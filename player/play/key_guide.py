"""The line of key hints under the field."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from fd.engine import events
from fd.engine.handling import Controls
from player.keys.layout import keyboard_layout
from player.play.session import Session
from player.settings_store import SettingsStore
from player.ui.widgets import OneLine
from schemas.settings import Keys

# What the hints say changes only with these.
_TURNING_POINTS = events.SPAWN | events.LEVEL_UP | events.LIFE_LOST | events.TRIGGER


def key_guide(keys: Keys, controls: Controls, retry: str = "") -> str:
    """The hints for the buttons that do something under a level's controls, and for what R does."""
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
    if retry and not any(key and label(key).upper() == "R" for _, key in keys):
        named[retry] = "R"
    return "  ·  ".join(f"{names} {verb}" for verb, names in named.items() if names)


class KeyGuide(OneLine):
    """Says which key does what in the game that a session plays."""

    def __init__(self, store: SettingsStore, session: Session, retry: Callable[[], str]) -> None:
        super().__init__(role="dim")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._store = store
        self._session = session
        self._retry = retry
        self._shown: tuple[Controls, str] | None = None
        session.state_changed.connect(self._show)
        session.stepped.connect(self._follow_step)
        store.changed.connect(self._show)
        keyboard_layout().changed.connect(self._show)

    def _follow_step(self, happened: int) -> None:
        recorder = self._session.recorder
        if not (recorder and happened & _TURNING_POINTS):
            return
        if (recorder.game.conditions.controls, self._retry()) != self._shown:
            self._show()

    def _show(self) -> None:
        if (recorder := self._session.recorder) is None:
            return
        self._shown = recorder.game.conditions.controls, self._retry()
        if self._session.state == "waiting":
            self.setText("The clock is stopped  ·  Enter or any game key begins  ·  Esc pause")
        else:
            self.setText(key_guide(self._store.current.keys, *self._shown))
