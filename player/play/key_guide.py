"""The line that names the keys, under the field."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from fd.engine import events
from fd.engine.handling import Controls
from player.keys.layout import keyboard_layout
from player.play.hints import Hints
from player.settings_store import SettingsStore
from player.ui.widgets import OneLine
from schemas.settings import Keys

# What the guide says changes only with these.
_TURNING_POINTS = events.SPAWN | events.LEVEL_UP | events.LIFE_LOST | events.TRIGGER


def retry_key(keys: Keys) -> str:
    """Return the key that retries during play: R, unless the player has bound it."""
    label = keyboard_layout().label
    return "" if any(key and label(key).upper() == "R" for _, key in keys) else "R"


def key_guide(keys: Keys, controls: Controls, retry: str = "", hint: str = "") -> str:
    """Return the keys that do something under a level's controls.

    `retry` and `hint` are the words for those two keys, if they do anything.
    """
    label = keyboard_layout().label
    is_shadowed = [label(key) for _, key in keys].count(label(keys.hint)) > 1
    sideways = (keys.left, keys.right) if controls.shift_sign > 0 else (keys.right, keys.left)
    groups = {
        "move": sideways,
        "turn": (keys.ccw or keys.ccw2, keys.cw2, keys.cw) if controls.rotation else (),
        "soft": (keys.down,),
        "sonic": (keys.sonic,) if controls.sonic_drop else (),
        "hard": (keys.hard,) if controls.hard_drop else (),
        "hold": (keys.hold,) if controls.hold else (),
        hint: (keys.hint,) if hint and not is_shadowed else (),
        "pause": ("Esc",),
    }
    named = {verb: "/".join(label(key) for key in group if key) for verb, group in groups.items()}
    if retry:
        named[retry] = retry_key(keys)
    return "  ·  ".join(f"{names} {verb}" for verb, names in named.items() if names)


class KeyGuide(OneLine):
    """Says which key does what in the game that a session plays."""

    def __init__(
        self, store: SettingsStore, hints: Hints, words: Callable[[], tuple[str, str]]
    ) -> None:
        """`words` returns what to call the keys that retry and that ask for a hint."""
        super().__init__(role="dim")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._store = store
        self._hints = hints
        self._session = session = hints.session
        self._words = words
        self._shown: tuple[Controls, str, str] | None = None
        hints.changed.connect(self._show)
        session.state_changed.connect(self._show)
        session.stepped.connect(self._follow_step)
        store.changed.connect(self._show)
        keyboard_layout().changed.connect(self._show)

    def _follow_step(self, happened: int) -> None:
        recorder = self._session.recorder
        if not (recorder and happened & _TURNING_POINTS):
            return
        if (recorder.game.conditions.controls, *self._words()) != self._shown:
            self._show()

    def _show(self) -> None:
        if (recorder := self._session.recorder) is None:
            return
        self._shown = recorder.game.conditions.controls, *self._words()
        keys, retry = self._store.current.keys, self._shown[1]
        if self._session.state != "waiting":
            self.setText(key_guide(keys, *self._shown))
            return
        verb = "goes on" if self._hints.is_asked else "begins"
        parts = [
            "The clock is stopped",
            "" if self._session.busy else f"Enter or any game key {verb}",
            "Esc pause",
            f"R {retry}" if retry and retry_key(keys) else "",
        ]
        self.setText("  ·  ".join(filter(None, parts)))
