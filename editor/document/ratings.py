"""The ratings and the target of the course in front."""

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from fd.balance.rating import Cache
from fd.balance.targets import Points, is_off, points_of, targets_from
from player.live_ratings import LiveRatings
from player.settings_store import SettingsStore
from player.workers import SharedPool


class FrontRatings(LiveRatings):
    """Follows whichever course is in front, and rates its selected level first."""

    def __init__(
        self, documents: OpenDocuments, store: SettingsStore, workers: SharedPool, cache: Cache
    ) -> None:
        super().__init__(documents, store, workers, cache)
        self.documents = documents
        self.points: Points = {}
        self.targets: Points = {}
        self._document: Document | None = None
        documents.changed.connect(self._follow_front)

    @property
    def levels_off(self) -> list[int]:
        """The levels whose rating is up to date, and off its target."""
        fresh = filter(None, map(self.fresh, self.targets))
        return [each.level for each in fresh if is_off(each, self.targets[each.level])]

    def _follow_front(self) -> None:
        document = self.documents.current
        is_edit, self._document = document is self._document, document
        course = None if document.source.errors else document.measured_course
        points = points_of(document.course) if document.course else {}
        is_new_target = points != self.points
        self.points, self.targets = points, targets_from(points)
        self.first = document.selection[0] + 1
        self.follow(course, is_edit)
        if is_new_target:
            self.changed.emit()
