"""Which presses of a game did nothing. That is known only once the button is let go."""

from array import array

from fd.engine.explanation import Explanation
from schemas.buttons import INPUT_NAMES, RETRY, Inputs

_BUTTONS = [1 << index for index in range(len(INPUT_NAMES))]


class Presses:
    """Follows each press that did nothing on its own frame, for as long as it is held."""

    def __init__(self) -> None:
        # One item a frame: the buttons pressed on it that have not acted.
        self.ignored = array("H")
        # For a press that acted later, by its frame and button: the frame on which it first did.
        self.acted_later: dict[tuple[int, int], int] = {}
        # By button, the frame of a press that is still held and has not acted.
        self._waiting: dict[int, int] = {}

    def add_frame(self, held: int, explanation: Explanation | None) -> None:
        """Take in the next frame. Frame 0 has no explanation."""
        frame = len(self.ignored)
        self.ignored.append(0)
        if explanation is None:
            return
        if self._waiting:
            self._follow_up(frame, held, explanation.used)
        for button in explanation.ignored:
            self.ignored[frame] |= button
            self._waiting[button] = frame

    def add_retry(self, is_new: bool, acted: bool) -> None:
        """Take in that Retry is down on the last frame added. The engine does not explain it."""
        frame = len(self.ignored) - 1
        if acted:
            self._follow_up(frame, ~0, RETRY)
        elif is_new:
            self.ignored[frame] |= RETRY
            self._waiting[RETRY] = frame

    def before(self, frame: int, inputs: Inputs) -> "Presses":
        """A copy of what was known before `frame` was played."""
        earlier = Presses()
        earlier.ignored = self.ignored[:frame]
        for (pressed, button), acted in self.acted_later.items():
            if acted < frame:
                earlier.acted_later[pressed, button] = acted
            elif pressed < frame:
                earlier.ignored[pressed] |= button
        for button in _BUTTONS:
            pressed = frame
            while pressed > 1 and inputs[pressed - 2] & button:
                pressed -= 1
            if pressed < frame and earlier.ignored[pressed] & button:
                earlier._waiting[button] = pressed
        return earlier

    def _follow_up(self, frame: int, held: int, used: int) -> None:
        for button, pressed in list(self._waiting.items()):
            if not held & button:
                del self._waiting[button]
            elif used & button:
                del self._waiting[button]
                self.ignored[pressed] &= ~button
                self.acted_later[pressed, button] = frame
