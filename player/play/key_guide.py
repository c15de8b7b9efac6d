"""The line of key hints under the field."""

from PySide6.QtCore import Qt

from player.play.session import Session
from player.preferences import Preferences
from player.widgets import OneLine
from schemas.settings import Keys


def key_guide(keys: Keys) -> str:
    groups = {
        "move": (keys.left, keys.right),
        "turn": (keys.ccw, keys.cw2, keys.cw),
        "soft": (keys.down,),
        "sonic": (keys.sonic,),
        "hard": (keys.hard,),
        "hold": (keys.hold,),
        "pause": ("Esc",),
    }
    named = {verb: "/".join(filter(None, names)) for verb, names in groups.items()}
    return "  ·  ".join(f"{names} {verb}" for verb, names in named.items() if names)


class KeyGuide(OneLine):
    """Says which key does what in the game that a session plays."""

    def __init__(self, preferences: Preferences, session: Session) -> None:
        super().__init__(role="dim")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        session.state_changed.connect(lambda: self.setText(key_guide(preferences.settings.keys)))
