"""Gamepads and arcade sticks, plugged in and out at any time."""

import ctypes
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from player.devices.pad_controls import PLAIN_MAPPING, PadControls
from player.devices.sdl import load_sdl


class _Pad(NamedTuple):
    """An open SDL joystick, and the state of its controls."""

    joystick: Any
    controls: PadControls


class Gamepads(QObject):
    """Every pad, read as a joystick: SDL's controllers drop whatever their mapping leaves out."""

    # Which part of which pad, and the control's name in the settings.
    pressed = Signal(object, str)
    released = Signal(object)
    unplugged = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # Whether a diagonal counts as sideways only.
        self.four_way = True
        self._sdl: Any = None
        self._tried = False
        self._pads: dict[int, _Pad] = {}

    def poll(self) -> None:
        """Emit what the pads have done. It reads events, so a tap between polls is not lost."""
        if not self._tried:
            self._start()
        if (sdl := self._sdl) is None:
            return
        for pad in self._pads.values():
            pad.controls.four_way = self.four_way
        event = sdl.SDL_Event()
        while sdl.SDL_PollEvent(ctypes.byref(event)):
            if event.type == sdl.SDL_JOYDEVICEADDED:
                self._plug(event.jdevice.which)
            elif event.jdevice.which in self._pads:
                self._take(event, event.jdevice.which)
        for identity, pad in list(self._pads.items()):
            for control, down in pad.controls.changes():
                if down:
                    self.pressed.emit((identity, control), control)
                else:
                    self.released.emit((identity, control))

    def _take(self, event: Any, identity: int) -> None:
        sdl = self._sdl
        joystick, controls = self._pads[identity]
        if event.type == sdl.SDL_JOYDEVICEREMOVED:
            del self._pads[identity]
            sdl.SDL_JoystickClose(joystick)
            for control in controls.unplug():
                self.released.emit((identity, control))
            self.unplugged.emit()
        elif event.type in (sdl.SDL_JOYBUTTONDOWN, sdl.SDL_JOYBUTTONUP):
            controls.button(event.jbutton.button, event.type == sdl.SDL_JOYBUTTONDOWN)
        elif event.type == sdl.SDL_JOYHATMOTION:
            controls.hat(event.jhat.hat, event.jhat.value)
        elif event.type == sdl.SDL_JOYAXISMOTION:
            initial = ctypes.c_int16()
            sdl.SDL_JoystickGetAxisInitialState(joystick, event.jaxis.axis, ctypes.byref(initial))
            controls.axis(event.jaxis.axis, event.jaxis.value, initial.value)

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
        if joystick := sdl.SDL_JoystickOpen(index):
            known = sdl.SDL_GameControllerMappingForDeviceIndex(index)
            mapping = known.decode(errors="replace") if known else PLAIN_MAPPING
            sdl.SDL_JoystickUpdate()
            axes = range(sdl.SDL_JoystickNumAxes(joystick))
            resting = [sdl.SDL_JoystickGetAxis(joystick, axis) for axis in axes]
            self._pads[identity] = _Pad(joystick, PadControls(mapping, resting))
