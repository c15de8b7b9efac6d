"""Messages for the user that need no answer."""

from PySide6.QtCore import QObject, Signal


class Messenger(QObject):
    """Carries messages from any view to the window, which shows them."""

    # Something that the user must not miss. It stays until it is dismissed.
    notice = Signal(str)
    # A word that all went well, or a hint. Nothing is lost if it is missed.
    toast = Signal(str)
