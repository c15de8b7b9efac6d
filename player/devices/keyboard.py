"""Key events as true presses and releases, with auto-repeat taken out."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from player.devices.latch import ButtonLatch
from player.keys.layout import keyboard_layout
from player.keys.places import PLACES, key_name, native_number
from schemas.buttons import Button
from schemas.settings import Keys

# On X11 a held key repeats as a release and a press with one timestamp, and Qt seldom flags
# them. A release waits this long for such a press.
_REPEAT_WAIT_SECONDS = 0.004
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)
_MODIFIER_PLACES = ("Shift", "Control", "Alt", "Meta")


def command_name(event: QKeyEvent) -> str:
    """Return a key's name as a command, such as "R" for Retry, also under a layout with no R."""
    layout = keyboard_layout()
    stand_in = layout.stand_in(layout.place(event))
    return stand_in if stand_in.isalpha() else key_name(event)


def _identity(event: QKeyEvent) -> tuple[str, int]:
    """The physical key: `key()` changes if Shift goes down between press and release."""
    number = native_number(event)
    return ("key", event.key()) if number is None else ("native", number)


def _is_modifier(event: QKeyEvent) -> bool:
    return event.key() in _MODIFIERS or keyboard_layout().place(event).startswith(_MODIFIER_PLACES)


@dataclass
class _Release:
    """A key's release, held back in case auto-repeat's press follows it."""

    timestamp: int
    seen: float


class Keyboard:
    """Holds a latch's buttons while their keys are down."""

    def __init__(self, latch: ButtonLatch, now: Callable[[], float] = time.perf_counter) -> None:
        self._latch = latch
        self._now = now
        self._by_place: dict[str, int] = {}
        self._by_name: dict[str, int] = {}
        self._hint_key = ""
        # The modifiers that are down as game keys, and whether each went down during play.
        self._game_modifiers: dict[tuple[str, int], bool] = {}
        self._down: set[tuple[str, int]] = set()
        self._releases: dict[tuple[str, int], _Release] = {}

    def bind(self, keys: Keys) -> None:
        """Use these keys from now on."""
        self._hint_key = keys.hint
        buttons = {key: int(Button[name.upper()]) for name, key in keys if key and name != "hint"}
        self._by_place = {key: button for key, button in buttons.items() if key in PLACES}
        self._by_name = {key.lower(): buttons[key] for key in buttons if key not in PLACES}

    def is_bound(self, event: QKeyEvent) -> bool:
        """Whether the key has a button, or asks for a hint."""
        return bool(self._button(event)) or self.is_hint(event)

    def is_hint(self, event: QKeyEvent) -> bool:
        """Whether the key asks for a hint. One that also has a button only plays."""
        layout, wanted = keyboard_layout(), self._hint_key
        if not wanted or self._button(event):
            return False
        place = layout.place(event)
        if wanted in PLACES:
            return place == wanted
        return wanted.lower() in map(str.lower, [*layout.names(place), key_name(event)])

    def is_for_game(self, event: QKeyEvent, playing: bool) -> bool:
        """Whether a key must be kept from shortcuts, the menu bar and the focus chain.

        A modifier that is a game key makes no shortcuts, even if the game has ended under it.
        """
        if any(playing or in_play for in_play in self._game_modifiers.values()):
            return True
        command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return playing and self.is_bound(event) and (not command or _is_modifier(event))

    def _button(self, event: QKeyEvent) -> int:
        layout = keyboard_layout()
        place = layout.place(event)
        if place in self._by_place:
            return self._by_place[place]
        names = [*layout.names(place), key_name(event)]
        if place.startswith("Numpad"):
            # With both "4" and "Left" bound by name, Num Lock says which is meant.
            names.reverse()
        return next(filter(None, (self._by_name.get(name.lower()) for name in names)), 0)

    def press(self, event: QKeyEvent, playing: bool = True) -> bool:
        """Take a key press. Return True for a real one, and False for a repeat."""
        identity = _identity(event)
        if release := self._releases.pop(identity, None):
            if release.timestamp == event.timestamp():
                return False
            self._let_go(identity)
        if identity in self._down:
            return False
        self._down.add(identity)
        keyboard_layout().notice(event)
        if button := self._button(event):
            self._latch.press(identity, button)
        if _is_modifier(event) and self.is_bound(event):
            self._game_modifiers[identity] = playing
        return not event.isAutoRepeat()

    def release(self, event: QKeyEvent) -> None:
        """Take a key release. One that may be auto-repeat's waits for `flush`."""
        if event.isAutoRepeat():
            return
        self._game_modifiers.pop(_identity(event), None)
        if event.timestamp():
            self._releases[_identity(event)] = _Release(event.timestamp(), self._now())
        else:
            self._let_go(_identity(event))

    def flush(self) -> None:
        """Apply the releases that no repeat has cancelled. Call it before each frame."""
        for identity, release in list(self._releases.items()):
            if self._now() - release.seen >= _REPEAT_WAIT_SECONDS:
                del self._releases[identity]
                self._let_go(identity)

    def forget(self) -> None:
        """Let go of every key, since no release arrives once the focus has gone."""
        self._releases.clear()
        self._game_modifiers.clear()
        for identity in list(self._down):
            self._let_go(identity)

    def _let_go(self, identity: tuple[str, int]) -> None:
        self._down.discard(identity)
        self._latch.release(identity)
