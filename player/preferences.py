"""What the whole application shares: the user's settings, folders and devices."""

from fd.user.folders import Folders
from player.appearance import Appearance
from player.devices.gamepad import Gamepads
from player.settings_store import SettingsStore
from player.ui.messenger import Messenger
from schemas.settings import Settings


class Preferences:
    """The bundle that the window and its pages hold. They hand each view the part that it needs."""

    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self.messenger = Messenger()
        self.store = SettingsStore(folders.settings, self.messenger.notice.emit)
        self.appearance = Appearance(self.store)
        self.gamepads = Gamepads(self.store)

    @property
    def settings(self) -> Settings:
        return self.store.current
