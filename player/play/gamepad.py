"""Gamepads and arcade sticks, plugged in and out at any time."""

import ctypes
from typing import Any

from PySide6.QtCore import QObject, Signal

from player.play.sdl import load_sdl

# A stick engages and lets go at different points, so that it cannot chatter.
_ENGAGE, _LET_GO = 16_000, 12_000
_AXES = {
    "leftx": ("left", "right"),
    "lefty": ("up", "down"),
    "lefttrigger": ("", "left-trigger"),
    "righttrigger": ("", "right-trigger"),
}
_BUTTONS = {
    "dpleft": "left",
    "dpright": "right",
    "dpup": "up",
    "dpdown": "down",
    "leftshoulder": "left-shoulder",
    "rightshoulder": "right-shoulder",
}
# For a stick that SDL's database does not know: its buttons in their own order.
_PLAIN_MAPPING = (
    ",Joystick,a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,"
    "leftx:a0,lefty:a1,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8"
)


class Gamepads(QObject):
    # Which part of which pad, and the control's name in the settings.
    pressed = Signal(object, str)
    released = Signal(object)
    unplugged = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._sdl: Any = None
        self._tried = False
        self._pads: dict[int, Any] = {}
        self._leaning: dict[tuple[int, str], str] = {}

    def poll(self) -> None:
        """Events, not states, so that a tap between two polls is not lost."""
        if not self._tried:
            self._start()
        if (sdl := self._sdl) is None:
            return
        event = sdl.SDL_Event()
        while sdl.SDL_PollEvent(ctypes.byref(event)):
            if event.type == sdl.SDL_JOYDEVICEADDED:
                self._plug(event.jdevice.which)
            elif event.type == sdl.SDL_JOYDEVICEREMOVED and event.jdevice.which in self._pads:
                sdl.SDL_GameControllerClose(self._pads.pop(event.jdevice.which))
                self.unplugged.emit()
            elif event.type in (sdl.SDL_CONTROLLERBUTTONDOWN, sdl.SDL_CONTROLLERBUTTONUP):
                name = sdl.SDL_GameControllerGetStringForButton(event.cbutton.button).decode()
                if event.type == sdl.SDL_CONTROLLERBUTTONDOWN:
                    self.pressed.emit((event.cbutton.which, name), _BUTTONS.get(name, name))
                else:
                    self.released.emit((event.cbutton.which, name))
            elif event.type == sdl.SDL_CONTROLLERAXISMOTION:
                axis = sdl.SDL_GameControllerGetStringForAxis(event.caxis.axis).decode()
                self._lean((event.caxis.which, axis), event.caxis.value)

    def _start(self) -> None:
        self._tried = True
        sdl = load_sdl()
        if sdl is not None and sdl.SDL_InitSubSystem(sdl.SDL_INIT_GAMECONTROLLER) == 0:
            self._sdl = sdl
            for index in range(sdl.SDL_NumJoysticks()):
                self._plug(index)

    def _plug(self, index: int) -> None:
        sdl = self._sdl
        identity = sdl.SDL_JoystickGetDeviceInstanceID(index)
        if identity < 0 or identity in self._pads:
            return
        if not sdl.SDL_IsGameController(index):
            guid = ctypes.create_string_buffer(33)
            sdl.SDL_JoystickGetGUIDString(sdl.SDL_JoystickGetDeviceGUID(index), guid, len(guid))
            sdl.SDL_GameControllerAddMapping(guid.value + _PLAIN_MAPPING.encode())
        if pad := sdl.SDL_GameControllerOpen(index):
            self._pads[identity] = pad

    def _lean(self, axis: tuple[int, str], value: int) -> None:
        before = self._leaning.get(axis, "")
        towards = _AXES.get(axis[1], ("", ""))[value > 0]
        now = towards if abs(value) > (_LET_GO if towards == before else _ENGAGE) else ""
        self._leaning[axis] = now
        if before and now != before:
            self.released.emit(axis)
        if now and now != before:
            self.pressed.emit(axis, now)
