"""Some frames' buttons as a list of presses."""

from collections.abc import Sequence
from itertools import takewhile

from schemas.buttons import BUTTON_NAMES


def presses_text(buttons: Sequence[int], first_frame: int) -> str:
    """Return each press with the frames for which it is down: "Left 61 to 74, Hard 80"."""
    presses = []
    for index, (before, now) in enumerate(zip([0, *buttons], buttons, strict=False)):
        for bit, name in enumerate(BUTTON_NAMES):
            if (now & ~before) >> bit & 1:
                frames = len(list(takewhile((1 << bit).__and__, buttons[index:])))
                first = first_frame + index
                until = f" to {first + frames - 1}" if frames > 1 else ""
                presses.append(f"{name} {first}{until}")
    return ", ".join(presses)
