"""From presses and releases at any moment to the buttons held on each frame."""

from collections import defaultdict, deque
from collections.abc import Hashable

# Enough for two taps within a frame. More would be played long after they were made.
_MOST_WAITING = 4


class ButtonLatch:
    """Queues presses and releases, so that each change of a button gets a frame of its own.

    So a tap shorter than a frame counts once, and a quick release and press is two presses.
    """

    def __init__(self) -> None:
        self._holders: dict[Hashable, int] = {}
        self._waiting: defaultdict[int, deque[bool]] = defaultdict(deque)
        self._sampled = 0

    @property
    def held(self) -> int:
        """What is held right now, by any key, pad or finger."""
        return sum(set(self._holders.values()))

    def press(self, holder: Hashable, button: int) -> None:
        """Hold a button for a key, a pad's control or a finger, in place of any that it held."""
        if self._holders.get(holder) == button:
            return
        self.release(holder)
        if not self.held & button:
            self._change(button, True)
        self._holders[holder] = button

    def release(self, holder: Hashable) -> None:
        """Let go of a holder's button. It stays down while another holds it."""
        button = self._holders.pop(holder, 0)
        if button and not self.held & button:
            self._change(button, False)

    def _change(self, button: int, down: bool) -> None:
        waiting = self._waiting[button]
        if len(waiting) < _MOST_WAITING:
            waiting.append(down)
        else:
            waiting.pop()

    def sample(self) -> int:
        """Return the buttons for the next frame, taking one queued change of each."""
        for button, waiting in self._waiting.items():
            if waiting:
                self._sampled = (
                    self._sampled | button if waiting.popleft() else self._sampled & ~button
                )
        return self._sampled

    def settle(self) -> None:
        """Forget taps that are over, and keep what is still held."""
        self._waiting.clear()
        self._sampled = self.held

    def release_all(self) -> None:
        """Let go of everything at once, and drop the queued changes."""
        self._holders.clear()
        self.settle()
