"""Between the places on the keyboard and the names that the user's layout gives them."""

from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from player.keys.places import PLACES, TYPING, key_name, native_number, native_place
from player.keys.system_layouts import Legends, system_layouts

_US: Legends = {place: key.us_name for place, key in TYPING.items()}


def _is_latin(legends: Legends) -> bool:
    return {"A", "E", "S"} <= set(legends.values())


class KeyboardLayout(QObject):
    """What each key types: as the system says, or else as the keys pressed so far have shown.

    A binding, in the settings, is either a place ("KeyZ") or a name ("Z", "Shift").
    """

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._from_system: list[Legends] = []
        self._seen: Legends = {}

    def refresh(self) -> None:
        """Ask the system again."""
        if (layouts := system_layouts()) != self._from_system:
            self._from_system, self._seen = layouts, {}
            self.changed.emit()

    def notice(self, event: QKeyEvent) -> None:
        """Learn from a press. Qt does not announce a change of layout on every system."""
        place, name = native_place(event), key_name(event)
        shifted_sign = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not name.isalpha()
        if place not in TYPING or len(name) != 1 or shifted_sign:
            return
        # With Ctrl held, Qt may give a key its Latin name.
        if name not in (self.names(place) if event.modifiers() else [self._name(place)]):
            self.refresh()
        if name != self._name(place) and not event.modifiers():
            self._seen[place] = name
            self.changed.emit()

    def place(self, event: QKeyEvent) -> str:
        """Return where a key is; "" if it has no place. An event with no number goes by name."""
        if native_number(event) is not None:
            return native_place(event)
        places = self._places_named(key_name(event))
        if event.modifiers() & Qt.KeyboardModifier.KeypadModifier:
            places.sort(key=lambda place: not place.startswith("Numpad"))
        return places[0] if places else ""

    def names(self, place: str) -> list[str]:
        """Return the names that the key at a place answers to, its own first."""
        return [name for name in (self._name(place), self.stand_in(place)) if name]

    def stand_in(self, place: str) -> str:
        """The Latin letter, digit or sign that a key stands for, because no key types it.

        So the Russian Я stands for Z, and AZERTY's & for 1. Most keys have "".
        """
        if place not in TYPING:
            return ""
        active = self._active()
        if not _is_latin(active):
            wanted = next(filter(_is_latin, self._from_system), _US).get(place, "")
            return "" if wanted == active.get(place) else wanted
        wanted = _US[place]
        # With only some keys seen, the letter may well be on one of the others.
        unsure = not self._from_system and wanted.isalpha() and active[place].isascii()
        return "" if unsure or wanted in active.values() else wanted

    def label(self, binding: str) -> str:
        """Return what to call a binding in front of the user."""
        if binding not in PLACES:
            places = self._places_named(binding)
            return self._name(places[0]) or binding if places else binding
        name = self._name(binding)
        return PLACES[binding].label or name or PLACES[binding].us_name

    def _active(self) -> Legends:
        return (self._from_system[0] if self._from_system else _US) | self._seen

    def _name(self, place: str) -> str:
        if place in TYPING:
            return self._active().get(place, "")
        return PLACES[place].us_name if place else ""

    def _places_named(self, name: str) -> list[str]:
        own = [place for place in PLACES if self._name(place) == name]
        return own or [place for place in TYPING if name and self.stand_in(place) == name]


@cache
def keyboard_layout() -> KeyboardLayout:
    """The application's one layout."""
    layout = KeyboardLayout()
    layout.refresh()
    return layout
