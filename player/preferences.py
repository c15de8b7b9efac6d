"""What the whole application shares: the user's settings, folders, devices, workers and library."""

from fd import __version__
from fd.balance.stored import StoredRatings
from fd.user.folders import Folders
from player.appearance import Appearance
from player.devices.gamepad import Gamepads
from player.live_library import LiveLibrary
from player.settings_store import SettingsStore
from player.ui.messenger import Messenger
from player.workers import SharedPool
from schemas.settings import Settings


class Preferences:
    """The bundle that the window and its pages hold. They hand each view the part that it needs."""

    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self.messenger = Messenger()
        self.store = SettingsStore(folders.settings, self.messenger.notice.emit)
        self.appearance = Appearance(self.store)
        self.gamepads = Gamepads(self.store)
        self.workers = SharedPool()
        self.stored_ratings = StoredRatings(folders.ratings, __version__)
        self.library = LiveLibrary(folders, self.workers, self.messenger.notice.emit)

    @property
    def settings(self) -> Settings:
        return self.store.current
