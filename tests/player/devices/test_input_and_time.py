import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from fd import Button
from player.devices.keyboard import Keyboard
from player.devices.latch import ButtonLatch
from player.ui.clock import Pacer
from schemas.settings import Keys

L = Button.LEFT


class Rig:
    """A keyboard on a clock that the test moves."""

    def __init__(self):
        self.time = 0.0
        self.latch = ButtonLatch()
        self.keyboard = Keyboard(self.latch, lambda: self.time)
        self.keyboard.bind(Keys())

    def send(self, down, stamp, key=Qt.Key.Key_Left, repeat=False):
        kind = QEvent.Type.KeyPress if down else QEvent.Type.KeyRelease
        event = QKeyEvent(kind, key, Qt.KeyboardModifier.NoModifier, 113, 113, 0, "", repeat)
        event.setTimestamp(stamp)
        return (self.keyboard.press if down else self.keyboard.release)(event)

    def frames(self, count, seconds=1 / 60):
        sampled = []
        for _ in range(count):
            self.time += seconds
            self.keyboard.flush()
            sampled.append(self.latch.sample())
        return sampled


@pytest.fixture
def rig(qapp):
    return Rig()


@pytest.mark.parametrize("flagged", [False, True])
def test_a_held_key_is_one_press_whatever_auto_repeat_sends(rig, flagged):
    assert rig.send(True, 10)
    for stamp in (500, 533, 566):
        rig.send(False, stamp, repeat=flagged)
        assert rig.frames(1, seconds=0.001) == [L]
        assert not rig.send(True, stamp, repeat=flagged)
        assert rig.frames(2) == [L, L]
    rig.send(False, 600)
    assert rig.frames(1) == [0]


def test_a_tap_shorter_than_a_frame_counts_once(rig):
    rig.send(True, 10)
    rig.send(False, 12)
    assert rig.frames(3) == [L, 0, 0]


def test_a_release_and_press_within_a_frame_is_a_released_frame_then_a_press(rig):
    rig.send(True, 10)
    rig.frames(1)
    rig.send(False, 30)
    rig.send(True, 32)
    assert rig.frames(3) == [0, L, L]


def test_a_key_is_released_even_if_shift_has_changed_its_name(rig):
    rig.send(True, 10)
    rig.send(False, 90, key=Qt.Key.Key_4)
    assert rig.frames(2) == [L, 0]


def test_a_button_stays_down_while_any_device_holds_it():
    latch = ButtonLatch()
    latch.press("key", L)
    latch.press("pad", L)
    latch.release("key")
    assert [latch.sample(), latch.sample()] == [L, L]


@pytest.mark.parametrize("wakes_a_second", [30, 50, 60, 75, 144, 240])
def test_sixty_steps_a_second_however_often_it_wakes(wakes_a_second):
    pacer = Pacer(0, 60)
    assert (
        sum(pacer.steps_due(n / wakes_a_second) for n in range(1, 10 * wakes_a_second + 1)) == 600
    )


def test_after_a_stall_it_does_not_race_ahead():
    pacer = Pacer(0, 60)
    assert [pacer.steps_due(now) for now in (2.0, 2.001, 2.017)] == [1, 0, 1]
