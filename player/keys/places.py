"""The places on a keyboard, and each system's number for them.

A place is named after what a US keyboard has there, mostly as the web's `KeyboardEvent.code` does.
"""

import sys
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence


class Place(NamedTuple):
    """One key. A system that lacks it has None for its number."""

    # Qt's name for it under a US layout, with Num Lock on.
    us_name: str
    evdev: int
    windows: int | None
    mac: int | None
    # What the user is shown, if that is not `us_name`.
    label: str = ""


def _run(prefix: str, names: str, first: int, mac: tuple[int, ...]) -> dict[str, Place]:
    """Neighbouring keys, which Linux and Windows number alike and in order."""
    return {
        prefix + name: Place(name, code, code, mac_code)
        for code, (name, mac_code) in enumerate(zip(names, mac, strict=True), first)
    }


# The keys whose meaning depends on the layout.
TYPING = {
    **_run("Digit", "1234567890", 2, (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)),
    **_run("Key", "QWERTYUIOP", 16, (12, 13, 14, 15, 17, 16, 32, 34, 31, 35)),
    **_run("Key", "ASDFGHJKL", 30, (0, 1, 2, 3, 5, 4, 38, 40, 37)),
    **_run("Key", "ZXCVBNM", 44, (6, 7, 8, 9, 11, 45, 46)),
    "Minus": Place("-", 12, 12, 27),
    "Equal": Place("=", 13, 13, 24),
    "BracketLeft": Place("[", 26, 26, 33),
    "BracketRight": Place("]", 27, 27, 30),
    "Semicolon": Place(";", 39, 39, 41),
    "Quote": Place("'", 40, 40, 39),
    "Backquote": Place("`", 41, 41, 50),
    "Backslash": Place("\\", 43, 43, 42),
    "Comma": Place(",", 51, 51, 43),
    "Period": Place(".", 52, 52, 47),
    "Slash": Place("/", 53, 53, 44),
    "IntlBackslash": Place("<", 86, 86, 10),
    "IntlRo": Place("ろ", 89, 0x73, 94),
    "IntlYen": Place("¥", 124, 0x7D, 93),
}
_NAVIGATION = {
    "ArrowLeft": Place("Left", 105, 0xE04B, 123),
    "ArrowRight": Place("Right", 106, 0xE04D, 124),
    "ArrowUp": Place("Up", 103, 0xE048, 126),
    "ArrowDown": Place("Down", 108, 0xE050, 125),
    # Not "Home" and "End", which as names also mean the keypad's.
    "KeyHome": Place("Home", 102, 0xE047, 115),
    "KeyEnd": Place("End", 107, 0xE04F, 119),
    "PageUp": Place("PgUp", 104, 0xE049, 116),
    "PageDown": Place("PgDown", 109, 0xE051, 121),
    "Insert": Place("Ins", 110, 0xE052, 114),
    "Delete": Place("Del", 111, 0xE053, 117),
}
_KEYPAD = {
    **_run("Numpad", "789", 71, (89, 91, 92)),
    **_run("Numpad", "456", 75, (86, 87, 88)),
    **_run("Numpad", "1230", 79, (83, 84, 85, 82)),
    "NumpadDecimal": Place(".", 83, 83, 65),
    "NumpadAdd": Place("+", 78, 78, 69),
    "NumpadSubtract": Place("-", 74, 74, 78),
    "NumpadMultiply": Place("*", 55, 55, 67),
    "NumpadDivide": Place("/", 98, 0xE035, 75),
    "NumpadEnter": Place("Enter", 96, 0xE01C, 76),
}
# On macOS Qt calls Command "Control", and Control "Meta".
_CONTROL, _META, _ALT_LABEL, _META_LABEL = (
    ("Meta", "Control", "Option", "Command")
    if sys.platform == "darwin"
    else ("Control", "Meta", "Alt", "Meta")
)
PLACES = {
    **TYPING,
    **_NAVIGATION,
    **{name: key._replace(label=f"Num {key.us_name}") for name, key in _KEYPAD.items()},
    "Space": Place("Space", 57, 57, 49),
    "Tab": Place("Tab", 15, 15, 48),
    "Return": Place("Return", 28, 28, 36),
    "CapsLock": Place("CapsLock", 58, 58, 57),
    "ShiftLeft": Place("Shift", 42, 42, 56, "Left Shift"),
    "ShiftRight": Place("Shift", 54, 54, 60, "Right Shift"),
    "ControlLeft": Place(_CONTROL, 29, 29, 59, "Left Ctrl"),
    "ControlRight": Place(_CONTROL, 97, 0xE01D, 62, "Right Ctrl"),
    "AltLeft": Place("Alt", 56, 56, 58, f"Left {_ALT_LABEL}"),
    "AltRight": Place("Alt", 100, 0xE038, 61, f"Right {_ALT_LABEL}"),
    "MetaLeft": Place(_META, 125, 0xE05B, 55, f"Left {_META_LABEL}"),
    "MetaRight": Place(_META, 126, 0xE05C, 54, f"Right {_META_LABEL}"),
    "Convert": Place("Henkan", 92, 0x79, None),
    "NonConvert": Place("Muhenkan", 94, 0x7B, None),
}
# X11 and Wayland number a key this much higher than the kernel does.
XKB_OFFSET = 8
_BY_NUMBER: dict[str, dict[int | None, str]] = {
    "linux": {key.evdev + XKB_OFFSET: name for name, key in PLACES.items()},
    "win32": {key.windows: name for name, key in PLACES.items()},
    "darwin": {key.mac: name for name, key in PLACES.items()},
}
_NAVIGATION_BY_NAME = {key.us_name: name for name, key in _NAVIGATION.items()}


def key_name(event: QKeyEvent) -> str:
    """Qt's name for what a key means, which changes with the layout, Shift and Num Lock."""
    return QKeySequence(event.key()).toString()


def native_number(event: QKeyEvent, system: str = sys.platform) -> int | None:
    """The system's number for the key. None for an event that a program has made."""
    if system != "darwin":
        return event.nativeScanCode() or None
    # A Mac's A is number 0.
    real = event.nativeVirtualKey() or event.nativeScanCode() or event.nativeModifiers()
    return event.nativeVirtualKey() if real else None


def native_place(event: QKeyEvent, system: str = sys.platform) -> str:
    """Where the key is. "" if the event does not say, or for a key with no place, such as F1."""
    if (number := native_number(event, system)) is None:
        return ""
    place = _BY_NUMBER.get(system, _BY_NUMBER["linux"]).get(number, "")
    if place in TYPING or event.modifiers() & Qt.KeyboardModifier.KeypadModifier:
        return place
    # The X servers of remote desktops have numbers of their own for these.
    return _NAVIGATION_BY_NAME.get(key_name(event), place)
