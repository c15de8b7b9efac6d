"""Editing the bot's profiles."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QSpinBox, QWidget

from editor.forms.editors import help_text
from fd.bot.report import CAVEAT
from player.settings_store import SettingsStore
from player.ui.widgets import STRETCH, button, column, label, row, tip
from schemas.fields.model import fields_of
from schemas.fields.values import Whole
from schemas.profile import PROFILES, Profile, Profiles
from schemas.settings import Settings


class ProfilesDialog(QDialog):
    """A grid of the bot's profiles. Each value is saved as it is changed."""

    def __init__(self, parent: QWidget, store: SettingsStore) -> None:
        super().__init__(parent)
        self.store = store
        self.setWindowTitle("The Bot's Profiles")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.boxes: dict[tuple[str, str], QSpinBox] = {}
        grid = QGridLayout()
        for place, name in enumerate(PROFILES, 1):
            grid.addWidget(label(name, "strong"), 0, place)
        for line, spec in enumerate(fields_of(Profile).values()):
            if spec.name == "format" or not isinstance(spec.kind, Whole):
                continue
            grid.addWidget(label(spec.label), line, 0)
            grid.addWidget(label(spec.kind.unit, "dim"), line, len(PROFILES) + 1)
            for place, name in enumerate(PROFILES, 1):
                box = self.boxes[name, spec.name] = QSpinBox(
                    minimum=spec.kind.low, maximum=spec.kind.high
                )
                box.setKeyboardTracking(False)
                box.setToolTip(tip(help_text(spec)))
                box.setAccessibleName(f"{name} {spec.label}")
                box.valueChanged.connect(partial(self._set, name, spec.name))
                grid.addWidget(box, line, place)
        restore = button("Restore the usual values", lambda: self._show(Profiles()))
        restore.setAutoDefault(False)
        buttons = row(restore, STRETCH, button("Close", self.accept, "primary"))
        self.setLayout(column(grid, label(CAVEAT, "dim"), buttons, margin=14, gap=12))
        self._show(store.current.profiles)

    def _show(self, profiles: Profiles) -> None:
        for (name, key), box in self.boxes.items():
            box.setValue(getattr(getattr(profiles, name), key))

    def _set(self, name: str, key: str, value: int) -> None:
        def edit(settings: Settings) -> Settings:
            profile = getattr(settings.profiles, name).model_copy(update={key: value})
            profiles = settings.profiles.model_copy(update={name: profile})
            return settings.model_copy(update={"profiles": profiles})

        self.store.apply(edit, announce=False)
