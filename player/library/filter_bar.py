"""The row of choices that narrows the library."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from fd.library.entries import KINDS, Entry
from fd.library.filtering import PEOPLE, Filter, by_course, version_numbers
from fd.library.words import NO_NAME, when
from player.ui.widgets import action, row, tool
from schemas.problems import counted, printable, shorten

_NAMES = ("course", "version", "player", "kind", "result")
_LONGEST_CHOICE = 60


class FilterBar(QWidget):
    """Offers the courses, versions, players, kinds and results that the library has."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes = {name: QComboBox() for name in _NAMES}
        self.starred = action(self, "Only Starred", self.changed.emit, picture="star")
        self.starred.setCheckable(True)
        self.courses: dict[str, list[Entry]] = {}
        # For each course, the number of each version.
        self.versions: dict[str, dict[str, int]] = {}
        layout = row(*self.boxes.values(), tool(self.starred))
        for name, box in self.boxes.items():
            box.setAccessibleName(name.capitalize())
            box.setMaxVisibleItems(20)
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(7)
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            layout.setStretchFactor(box, 3 if name == "course" else 2)
        self.boxes["course"].currentIndexChanged.connect(self._offer_versions)
        for box in self.boxes.values():
            box.currentIndexChanged.connect(self.changed)
        self.setLayout(layout)

    def chosen(self, stars: Collection[str]) -> Filter:
        """Return the filter that is set."""
        values = {name: box.currentData() for name, box in self.boxes.items()}
        return Filter(**values, paths=stars if self.starred.isChecked() else None)

    def choose(self, name: str, value: str | None) -> None:
        """Set one of the choices; None is all."""
        box = self.boxes[name]
        box.setCurrentIndex(max(0, box.findData(value)))

    def clear(self) -> None:
        """Let every entry pass."""
        with QSignalBlocker(self):
            self.starred.setChecked(False)
            for name in _NAMES:
                self.choose(name, None)
        self.changed.emit()

    def offer(self, entries: Collection[Entry]) -> None:
        """Offer what these entries have. A choice that none has any more goes back to all."""
        self.courses = by_course(entries)
        self.versions = {key: version_numbers(games) for key, games in self.courses.items()}
        titles = {key: games[-1].title for key, games in self.courses.items()}
        self._fill("course", dict(sorted(titles.items(), key=lambda pair: pair[1].casefold())))
        self._offer_versions()
        players = sorted({entry.player for entry in entries if entry.version}, key=str.casefold)
        self._fill("player", {name: name or NO_NAME for name in players})
        kinds = {entry.kind for entry in entries}
        self._fill("kind", {kind: kind for kind in (PEOPLE, *KINDS) if kind in {PEOPLE, *kinds}})
        self._fill("result", {word: word for word in sorted({each.result for each in entries})})

    def _offer_versions(self) -> None:
        course = self.boxes["course"].currentData()
        games: dict[str, list[Entry]] = {}
        for entry in self.courses.get(course, ()):
            games.setdefault(entry.version, []).append(entry)
        names = {}
        for version, number in reversed(self.versions.get(course, {}).items()):
            since, count = when(games[version][0]).partition(" ")[0], len(games[version])
            named = next((each.version_name for each in games[version] if each.version_name), "")
            published = f" (published as {shorten(named, 12)})" if named else ""
            names[version] = f"v{number}{published}, {since}, {counted(count, 'game')}"
        self._fill("version", names)
        self.boxes["version"].setEnabled(len(names) > 1)

    def _fill(self, name: str, choices: Mapping[str, str]) -> None:
        box = self.boxes[name]
        items: list[tuple[str, str | None]] = [(f"All {name}s", None)]
        items += [(shorten(printable(text), _LONGEST_CHOICE), key) for key, text in choices.items()]
        # Filling it again would close its list under the user's hand.
        if items != [(box.itemText(n), box.itemData(n)) for n in range(box.count())]:
            chosen = box.currentData()
            with QSignalBlocker(box):
                box.clear()
                for text, key in items:
                    box.addItem(text, key)
                self.choose(name, chosen)
            box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
