"""The part of the settings that views paint with."""

from PySide6.QtCore import QObject, Signal

from player.drawing.skin import Skin
from player.settings_store import SettingsStore
from player.ui.theme import THEMES, Theme


class Appearance(QObject):
    """The window's theme and the blocks' skin. Views repaint on `changed`."""

    changed = Signal()

    def __init__(self, store: SettingsStore) -> None:
        super().__init__()
        self._store = store
        store.changed.connect(self.changed)

    @property
    def theme(self) -> Theme:
        return THEMES[self._store.current.theme]

    @property
    def skin(self) -> Skin:
        settings = self._store.current
        return Skin(self.theme, settings.world_block, settings.patterns, settings.backgrounds)
