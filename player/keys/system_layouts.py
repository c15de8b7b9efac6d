"""Asking X11 or Windows what each key types. Wayland and macOS are not asked."""

import ctypes
import sys
from contextlib import ExitStack
from ctypes import POINTER, byref, c_uint32, c_void_p
from typing import Any

from PySide6.QtGui import QGuiApplication

from player.keys.places import TYPING, XKB_OFFSET

# What each place types with no modifier held, in capitals.
Legends = dict[str, str]
_XKB_LAYOUT_IN_EFFECT = 1 << 7
_SCAN_CODE_TO_VIRTUAL_KEY, _VIRTUAL_KEY_TO_CHARACTER = 1, 2


def system_layouts() -> list[Legends]:
    """The user's layouts, the active one first. Empty if the system does not say."""
    if sys.platform == "win32" and QGuiApplication.platformName() == "windows":
        translate = ctypes.windll.user32.MapVirtualKeyW
        virtual = {
            place: translate(key.windows, _SCAN_CODE_TO_VIRTUAL_KEY)
            for place, key in TYPING.items()
        }
        # The top bit marks a dead key.
        typed = {
            place: translate(key, _VIRTUAL_KEY_TO_CHARACTER) & 0xFFFF
            for place, key in virtual.items()
        }
        return [_legends(typed)]
    application = QGuiApplication.instance()
    if isinstance(application, QGuiApplication) and application.platformName() == "xcb":
        x11: Any = application.nativeInterface()
        return _x11_layouts(c_void_p(x11.connection()))
    return []


def _legends(code_points: dict[str, int]) -> Legends:
    typed = {place: chr(code) for place, code in code_points.items() if chr(code).isprintable()}
    # The capital of "ß" is two letters.
    return {
        place: text.upper() if len(text.upper()) == 1 else text for place, text in typed.items()
    }


def _x11_layouts(connection: c_void_p) -> list[Legends]:
    xkb, x11 = ctypes.CDLL("libxkbcommon.so.0"), ctypes.CDLL("libxkbcommon-x11.so.0")
    xkb.xkb_context_new.restype = c_void_p
    x11.xkb_x11_keymap_new_from_device.restype = c_void_p
    x11.xkb_x11_state_new_from_device.restype = c_void_p
    device = x11.xkb_x11_get_core_keyboard_device_id(connection)
    with ExitStack() as cleanup:
        context = c_void_p(xkb.xkb_context_new(0))
        cleanup.callback(xkb.xkb_context_unref, context)
        if device < 0 or not context:
            return []
        keymap = c_void_p(x11.xkb_x11_keymap_new_from_device(context, connection, device, 0))
        cleanup.callback(xkb.xkb_keymap_unref, keymap)
        if not keymap:
            return []
        state = c_void_p(x11.xkb_x11_state_new_from_device(keymap, connection, device))
        cleanup.callback(xkb.xkb_state_unref, state)
        active = xkb.xkb_state_serialize_layout(state, _XKB_LAYOUT_IN_EFFECT) if state else 0
        groups = sorted(range(xkb.xkb_keymap_num_layouts(keymap)), key=lambda n: n != active)
        return [_xkb_legends(xkb, keymap, group) for group in groups]


def _xkb_legends(xkb: ctypes.CDLL, keymap: c_void_p, group: int) -> Legends:
    typed = {}
    symbols = POINTER(c_uint32)()
    for place, key in TYPING.items():
        code = key.evdev + XKB_OFFSET
        if xkb.xkb_keymap_key_get_syms_by_level(keymap, code, group, 0, byref(symbols)):
            typed[place] = xkb.xkb_keysym_to_utf32(symbols[0])
    return _legends(typed)
