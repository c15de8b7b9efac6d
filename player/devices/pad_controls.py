"""From one pad's buttons, hats and axes to the controls that the settings name."""

import time
from collections.abc import Callable, Sequence

# A stick engages and lets go at different points, so that it cannot chatter.
_ENGAGE, _LET_GO = 16_000, 12_000
_FULL_TRAVEL = 32_768
# An axis that stays this near the centre for this long rests there, wherever it began.
_CENTRE, _SETTLE_SECONDS = 4_000, 0.5
# A lever that springs back from a corner can open its side switch a moment before the other.
_POLLS_AFTER_A_DIAGONAL = 2
_HAT_DIRECTIONS = {1: "up", 2: "right", 4: "down", 8: "left"}
# By SDL's names. An axis has a control for each side.
_AXES = {
    "leftx": ("left", "right"),
    "lefty": ("up", "down"),
    "rightx": ("right-stick-left", "right-stick-right"),
    "righty": ("right-stick-up", "right-stick-down"),
}
_BUTTONS = {
    **{name: name for name in ("a", "b", "x", "y", "back", "start", "guide")},
    **{f"dp{direction}": direction for direction in _HAT_DIRECTIONS.values()},
    **{
        side + part: f"{side}-{part}"
        for side in ("left", "right")
        for part in ("shoulder", "trigger", "stick")
    },
    **{
        sign + axis: control
        for axis, sides in _AXES.items()
        for sign, control in zip("-+", sides, strict=True)
    },
}
# For a stick that SDL's database does not know: its first buttons in their own order.
PLAIN_MAPPING = (
    "a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,"
    "leftx:a0,lefty:a1,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8"
)


class PadControls:
    """One pad's state. What its SDL mapping does not name goes by its number, as "button-9".

    A switch is written as in a mapping: "b3", "h0.8", or one side of an axis, "-a1".
    """

    def __init__(
        self, mapping: str, resting: Sequence[int] = (), now: Callable[[], float] = time.monotonic
    ) -> None:
        self._resting = dict(enumerate(resting))
        self.four_way = True
        self._now = now
        self._names: dict[str, str] = {}
        # Axes that travel from one end to the other, and the sign of the pressed end.
        self._triggers: dict[str, int] = {}
        for entry in mapping.split(","):
            target, _, source = entry.partition(":")
            self._map(target, source.removesuffix("~"), inverted=source.endswith("~"))
        self._closed: dict[str, str] = {}
        self._held: set[str] = set()
        self._waiting: dict[str, int] = {}
        self._centred_since: dict[int, float] = {}
        self._settled: set[int] = set()
        self._changes: list[tuple[str, bool]] = []

    def _map(self, target: str, source: str, inverted: bool) -> None:
        if target in _AXES:
            for sign, control in zip("+-" if inverted else "-+", _AXES[target], strict=True):
                self._names[sign + source.lstrip("+-")] = control
        elif target in _BUTTONS and source.startswith("a"):
            self._triggers[source] = -1 if inverted else 1
            self._names["+" + source] = _BUTTONS[target]
        elif target in _BUTTONS:
            self._names[source] = _BUTTONS[target]

    def button(self, number: int, down: bool) -> None:
        """Take a button's change."""
        self._set(f"b{number}", f"button-{number + 1}", down)

    def hat(self, number: int, directions: int) -> None:
        """Take a hat's new position."""
        for bit in sorted(_HAT_DIRECTIONS, key=lambda bit: directions & bit):
            name = f"hat-{number + 1}-{_HAT_DIRECTIONS[bit]}"
            self._set(f"h{number}.{bit}", name, bool(directions & bit))

    def axis(self, number: int, value: int, initial: int) -> None:
        """Take an axis's new position. The side on which it rests, if any, is ignored.

        It rests where it was when plugged in or, if it had yet to report, at `initial`.
        """
        initial = max(initial, self._resting.get(number, 0), key=abs)
        if sign := self._triggers.get(f"a{number}"):
            value, initial = (sign * value + _FULL_TRAVEL) // 2, 0
        if self._has_settled(number, value):
            initial = 0
        for sign, side, word in ((-1, "-", "minus"), (1, "+", "plus")):
            switch = f"{side}a{number}"
            leaning = sign * value > (_LET_GO if switch in self._closed else _ENGAGE)
            self._set(switch, f"axis-{number + 1}-{word}", leaning and sign * initial <= _LET_GO)

    def changes(self) -> list[tuple[str, bool]]:
        """Return each control that went down (True) or up, in order. Call it once a poll."""
        self._press_closed()
        self._waiting = {control: left - 1 for control, left in self._waiting.items() if left > 1}
        changes, self._changes = self._changes, []
        return changes

    def unplug(self) -> set[str]:
        """Return the controls that may still be held, and will now never be let go."""
        return self._held | {control for control, _ in self._changes}

    def _has_settled(self, number: int, value: int) -> bool:
        """A stick that was being pushed as it was plugged in does not rest off centre."""
        now = self._now()
        if now - self._centred_since.get(number, now) >= _SETTLE_SECONDS:
            self._settled.add(number)
        if abs(value) < _CENTRE:
            self._centred_since.setdefault(number, now)
        else:
            self._centred_since.pop(number, None)
        return number in self._settled

    def _set(self, switch: str, numbered: str, closed: bool) -> None:
        if closed:
            # The press waits for the end of the poll, which may make it half of a diagonal.
            self._closed[switch] = self._names.get(switch, numbered)
        elif switch in self._closed:
            self._press_closed()
            control = self._closed.pop(switch)
            if control not in self._closed.values():
                self._waiting.pop(control, None)
                if control in self._held:
                    self._held.remove(control)
                    self._changes.append((control, False))

    def _press_closed(self) -> None:
        for control in self._closed.values():
            if control in self._held:
                continue
            if self.four_way and self._is_diagonal(control):
                self._waiting[control] = _POLLS_AFTER_A_DIAGONAL
            elif control not in self._waiting:
                self._held.add(control)
                self._changes.append((control, True))

    def _is_diagonal(self, control: str) -> bool:
        """Whether this is an up or a down whose lever also leans sideways."""
        lever, dash, direction = control.rpartition("-")
        sideways = {lever + dash + side for side in ("left", "right")}
        return direction in ("up", "down") and not sideways.isdisjoint(self._closed.values())
