"""Keeping a live game's music playing, and its next level's scenery ready."""

from PySide6.QtCore import QObject

from fd.courses.scenery import level_staging, staging_of
from player.devices.music import Jukebox, music_named, samples_of
from player.devices.sound import speaker
from player.drawing.preparing import prepare_level
from player.game_view import GameView
from player.play.session import Session
from player.settings_store import SettingsStore
from player.ui.background import Task, TaskRunner


class Stagehand(QObject):
    """Follows the game of a view and its session. Call `follow` whenever that has changed."""

    def __init__(self, view: GameView, session: Session, store: SettingsStore) -> None:
        super().__init__(view)
        self.jukebox = Jukebox(self)
        self._view = view
        self._session = session
        self._store = store
        self._runner = TaskRunner(self)
        self._prepared: object = None

    def follow(self) -> None:
        """Have the music be that of the game as it is, and prepare what a new level may bring."""
        view, state, volume = self._view, self._session.state, self._store.current.music_volume
        game, course, art = view.game, view.course, view.art
        if game is None or course is None or state in ("idle", "over"):
            self.jukebox.want(None, volume)
            return
        music = music_named(staging_of(game, course).music, art)
        self.jukebox.want(music, volume, paused=state == "paused")
        layout, skin = view.scene_layout(), view.appearance.skin
        if state == "paused" or (key := (id(course), game.level, layout)) == self._prepared:
            return
        self._prepared = key
        numbers = range(game.level, min(game.level + 1, len(course.levels)) + 1)
        coming = music_named(level_staging(course, numbers[-1]).music, art)
        loads_music = coming != music and volume and speaker().available

        def prepare(task: Task) -> None:
            for number in numbers:
                prepare_level(course, number, art, layout, skin, task.pause)
            if coming and loads_music:
                samples_of(coming)

        self._runner.start(prepare, lambda _: None)

    def rest(self) -> None:
        """Stop preparing, and wait for that, so that nothing is painted once Qt has ended."""
        self._runner.cancel(wait=True)
        self._prepared = None
