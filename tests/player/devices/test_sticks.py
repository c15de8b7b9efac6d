"""Arcade sticks and pads, as SDL's virtual joysticks."""

from unittest.mock import MagicMock

import pytest

from fd import Button
from gui import click, keys, run_frames
from player.devices.pad_controls import PLAIN_MAPPING, PadControls
from player.devices.sdl import load_sdl
from player.devices.sound import Speaker
from player.play.settings_dialog import SettingsDialog
from schemas.settings import Pad

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8


@pytest.fixture
def session(window):
    keys("Ctrl+2", "Return")
    return window.play.page.session


class Stick:
    """One that SDL has no mapping for."""

    def __init__(self, session, resting=()):
        self.sdl, self.session = load_sdl(), session
        self.index = self.sdl.SDL_JoystickAttachVirtual(
            self.sdl.SDL_JOYSTICK_TYPE_UNKNOWN, 4, 14, 2
        )
        assert not self.sdl.SDL_IsGameController(self.index)
        self.joystick = self.sdl.SDL_JoystickOpen(self.index)
        for axis, value in resting:
            self.sdl.SDL_JoystickSetVirtualAxis(self.joystick, axis, value)
        run_frames(session, 2)

    def move(self, part, number, value):
        """The buttons that the game has on the next frame."""
        getattr(self.sdl, f"SDL_JoystickSetVirtual{part}")(self.joystick, number, value)
        run_frames(self.session, 1)
        return self.session.recorder.game.held

    def hat(self, *positions):
        return [self.move("Hat", 0, position) for position in positions]


@pytest.fixture
def plug(session):
    sticks = []

    def plug_in(*resting):
        sticks.append(Stick(session, resting))
        return sticks[-1]

    yield plug_in
    for stick in sticks:
        stick.sdl.SDL_JoystickClose(stick.joystick)
        stick.sdl.SDL_JoystickDetachVirtual(stick.index)
    run_frames(session, 1)


def test_an_unknown_stick_has_all_four_directions(plug):
    assert plug().hat(LEFT, RIGHT, DOWN, UP) == [
        Button.LEFT,
        Button.RIGHT,
        Button.DOWN,
        Button.HARD,
    ]


def test_brushing_a_corner_does_not_drop(plug):
    stick = plug()
    assert stick.hat(RIGHT, RIGHT | UP, RIGHT, RIGHT | DOWN) == [Button.RIGHT] * 4
    assert stick.hat(0, LEFT | UP, UP, 0) == [0, Button.LEFT, 0, 0]
    assert stick.move("Axis", 0, 30_000) == stick.move("Axis", 1, -30_000) == Button.RIGHT


def test_rolling_on_to_up_drops_once(plug):
    held = plug().hat(RIGHT | UP, UP, UP, UP, RIGHT | UP, UP)
    assert held == [Button.RIGHT, 0, 0, Button.HARD, Button.HARD | Button.RIGHT, Button.HARD]


def test_the_filter_can_be_switched_off(window, plug):
    window.preferences.store.update(four_way=False)
    assert plug().hat(LEFT | DOWN) == [Button.LEFT | Button.DOWN]


def test_an_axis_that_rests_off_centre_is_ignored(plug):
    stick = plug((0, -32_768), (1, 25_000))
    assert [stick.move("Axis", 0, -31_000), stick.move("Axis", 1, 27_000)] == [0, 0]
    assert stick.hat(UP) == [Button.HARD]


def test_a_stick_that_was_pushed_as_it_was_plugged_in_recovers():
    times = iter([0, 1, 2])
    controls = PadControls(PLAIN_MAPPING, now=lambda: next(times))
    for value in (-30_000, 0, -30_000):
        controls.axis(0, value, initial=-30_000)
    assert controls.changes() == [("left", True)]


@pytest.mark.parametrize(
    ("mapping", "values", "changes"),
    [
        ("lefttrigger:a2", [-32_768, 2000], [("left-trigger", True)]),
        ("lefty:a2~", [0, 30_000, 13_000, 0], [("up", True), ("up", False)]),
        ("dpleft:-a2,dpright:+a2", [0, -32_768], [("left", True)]),
        ("righty:a2", [0, 30_000], [("right-stick-down", True)]),
    ],
)
def test_a_known_pad_is_named_by_its_mapping(mapping, values, changes):
    controls = PadControls(f"0300,Pad,{mapping},platform:Linux,")
    for value in values:
        controls.axis(2, value, initial=values[0])
    assert controls.changes() == changes


def test_any_part_is_bound_by_pressing_it(window, session, plug, new_window):
    stick = plug((3, -32_768))
    dialog = SettingsDialog(window, window.preferences.store, window.preferences.gamepads)
    parts = {
        "hold": ("Button", 12, 1, 0),
        "cw": ("Hat", 1, LEFT, 0),
        "ccw": ("Axis", 3, 32_767, -32_768),
        "pause": ("Button", 9, 1, 0),
        "sonic": ("Button", 7, 1, 0),
    }
    for name, (part, number, pushed, resting) in parts.items():
        click(dialog.pad[name])
        stick.move(part, number, pushed)
        stick.move(part, number, resting)
    assert dialog.pad["hold"].text() == "Button 13"
    session.resume()
    run_frames(session, 90)
    for name in ("hold", "cw", "ccw", "sonic"):
        part, number, pushed, resting = parts[name]
        assert stick.move(part, number, pushed) == Button[name.upper()]
        stick.move(part, number, resting)
    stick.move("Button", 9, 1)
    assert session.state == "paused"
    assert new_window().preferences.settings.pad == Pad(
        hold="button-13", cw="hat-2-left", ccw="axis-4-plus", pause="button-10", sonic="start"
    )


@pytest.mark.parametrize(
    ("driver", "devices", "asked"),
    [(b"wasapi", 0, False), (b"wasapi", 1, True), (b"alsa", 0, True)],
)
def test_windows_is_not_asked_for_a_sound_device_that_it_lacks(monkeypatch, driver, devices, asked):
    sdl = MagicMock()
    sdl.SDL_InitSubSystem.return_value = 0
    sdl.SDL_GetCurrentAudioDriver.return_value = driver
    sdl.SDL_GetNumAudioDevices.return_value = devices
    monkeypatch.setattr("player.devices.sound.load_sdl", lambda: sdl)
    Speaker()
    assert sdl.sdlmixer.Mix_OpenAudioDevice.called == asked
