"""The editor for a background, music or a layer's picture."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox

from editor.document.document import Document
from editor.forms.editors import MIXED, Editor, QuietCombo
from fd.art.uses import file_uses
from player.devices.music import Jukebox, music_named
from player.ui import file_dialogs
from player.ui.widgets import action, restyle, row, tip, tool
from schemas.fields.art import MUSIC_NAME, NOTHING, ArtName, is_file_name

_CHOOSE = "Choose a file…"
_LISTENING_VOLUME = 60


class _Names(QuietCombo):
    """A list that looks for the course's other files only as it opens."""

    def __init__(self, editor: "ArtEditor") -> None:
        super().__init__()
        self._editor = editor
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def showPopup(self) -> None:
        self._editor.list_names(every=True)
        super().showPopup()


class ArtEditor(Editor):
    """A list of the built-in names and the course's files, and a way to bring in another file."""

    # Set by its row, since the files are the course's.
    document: Document

    def __init__(self, kind: ArtName, optional: bool) -> None:
        super().__init__()
        self.kind = kind
        self._optional = optional
        self._value: Any = NOTHING
        self.box = _Names(self)
        self.box.activated.connect(self._choose)
        self.setLayout(line := row(self.box, gap=2, grow=self.box))
        self.setFocusProxy(self.box)
        self.jukebox = Jukebox(self)
        self.listen = action(self, "Listen", self._follow_listening, picture="play", always=True)
        self.listen.setCheckable(True)
        if kind is MUSIC_NAME:
            line.addWidget(tool(self.listen))

    def show_value(self, value: Any, inherited: bool) -> None:
        if value != self._value or not self.box.count():
            self._value = value
            self.list_names(every=False)
            self._follow_listening()
        restyle(self.box, "inherited", inherited)

    def list_names(self, every: bool) -> None:
        """Fill the list. Of the course's files it has the present one, or `every` one."""
        value, course = self._value, self.document.course
        files = [value] if isinstance(value, str) and is_file_name(value) else []
        files += [use.name for use in file_uses(course)] if every and course else []
        fitting = sorted({name for name in files if name.lower().endswith(self.kind.suffixes)})
        self.box.clear()
        # First, since the course's files can push the list's end out of view.
        self.box.addItem(_CHOOSE, _CHOOSE)
        if self._optional:
            self.box.addItem("unchanged", None)
        for name in (NOTHING, *self.kind.built_in, *fitting):
            self.box.addItem(name, name)
            words = tip(self.kind.built_in.get(name, ""))
            self.box.setItemData(self.box.count() - 1, words, Qt.ItemDataRole.ToolTipRole)
        shown = -1 if value is MIXED else 1 if value is None else self.box.findData(value)
        self.box.setCurrentIndex(shown)

    def hideEvent(self, event: QHideEvent) -> None:
        self.listen.setChecked(False)
        self._follow_listening()

    def _follow_listening(self) -> None:
        name = self._value if isinstance(self._value, str) else NOTHING
        self.listen.setEnabled(name != NOTHING)
        is_wanted = self.listen.isChecked() and name != NOTHING
        self.listen.setChecked(is_wanted)
        music = music_named(name, self.document.art) if is_wanted else None
        self.jukebox.want(music, _LISTENING_VOLUME)

    def _choose(self, index: int) -> None:
        name = self.box.itemData(index)
        if name == _CHOOSE:
            self.list_names(every=False)
            noun = "Music" if self.kind is MUSIC_NAME else "Pictures"
            kinds = f"{noun} ({' '.join('*' + each for each in self.kind.suffixes)})"
            start = self.document.path.parent if self.document.path else Path.home()
            path = file_dialogs.ask_open_path(self, "Choose a File", start, kinds)
            if path is None or (name := self.document.adopt(path, self.kind)) is None:
                return
        self.edited.emit(name, None)
