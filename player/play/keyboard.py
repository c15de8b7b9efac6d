"""Key events as true presses and releases, with auto-repeat taken out."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QKeyEvent, QKeySequence

from player.play.latch import ButtonLatch
from schemas.buttons import Button
from schemas.settings import Keys

# On X11 a held key repeats as a release and a press with one timestamp, and Qt seldom flags
# them. A release waits this long for such a press.
_REPEAT_WAIT_SECONDS = 0.004


def key_name(event: QKeyEvent) -> str:
    return QKeySequence(event.key()).toString()


def _identity(event: QKeyEvent) -> tuple[str, int]:
    """The physical key: `key()` changes if Shift goes down between press and release."""
    native = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    return ("native", native) if native else ("key", event.key())


@dataclass
class _Release:
    timestamp: int
    seen: float


class Keyboard:
    def __init__(self, latch: ButtonLatch, now: Callable[[], float] = time.perf_counter) -> None:
        self._latch = latch
        self._now = now
        self._buttons: dict[str, int] = {}
        self._down: set[tuple[str, int]] = set()
        self._releases: dict[tuple[str, int], _Release] = {}

    def bind(self, keys: Keys) -> None:
        self._buttons = {key.lower(): int(Button[name.upper()]) for name, key in keys if key}

    def is_bound(self, event: QKeyEvent) -> bool:
        return key_name(event).lower() in self._buttons

    def press(self, event: QKeyEvent) -> bool:
        """True for a real press, False for a repeat."""
        identity = _identity(event)
        if release := self._releases.pop(identity, None):
            if release.timestamp == event.timestamp():
                return False
            self._let_go(identity)
        if identity in self._down:
            return False
        self._down.add(identity)
        if button := self._buttons.get(key_name(event).lower()):
            self._latch.press(identity, button)
        return not event.isAutoRepeat()

    def release(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        if event.timestamp():
            self._releases[_identity(event)] = _Release(event.timestamp(), self._now())
        else:
            self._let_go(_identity(event))

    def flush(self) -> None:
        """Call before each frame: releases that no repeat has cancelled take effect."""
        for identity, release in list(self._releases.items()):
            if self._now() - release.seen >= _REPEAT_WAIT_SECONDS:
                del self._releases[identity]
                self._let_go(identity)

    def forget(self) -> None:
        """No release arrives once the focus has gone."""
        self._releases.clear()
        for identity in list(self._down):
            self._let_go(identity)

    def _let_go(self, identity: tuple[str, int]) -> None:
        self._down.discard(identity)
        self._latch.release(identity)
