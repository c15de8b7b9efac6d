from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from fd import Button
from player.devices.keyboard import Keyboard
from player.devices.latch import ButtonLatch
from schemas.settings import Keys


def test_a_burst_of_taps_that_ends_in_a_press_leaves_the_button_held():
    latch = ButtonLatch()
    for _ in range(5):
        latch.press("key", Button.LEFT)
        latch.release("key")
    latch.press("key", Button.LEFT)
    assert [bool(latch.sample()) for _ in range(6)] == [True, False, True, True, True, True]


def test_a_key_is_let_go_when_the_focus_leaves(qapp):
    latch = ButtonLatch()
    keyboard = Keyboard(latch)
    keyboard.bind(Keys())
    keyboard.press(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Left, Qt.KeyboardModifier.NoModifier))
    assert latch.sample() == Button.LEFT
    keyboard.forget()
    assert latch.sample() == 0
