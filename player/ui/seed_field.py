"""The field in which a seed is typed."""

from PySide6.QtWidgets import QLineEdit

from player.ui.widgets import restyle
from schemas import limits
from schemas.fields.values import Whole

_SEEDS = Whole(0, limits.SEED)


class SeedField(QLineEdit):
    """Takes any seed. A spin box or an integer validator would stop at 2**31 - 1."""

    def __init__(self, seed: int) -> None:
        super().__init__(str(seed))
        # None while the text is no seed, and then `fault` says why.
        self.seed: int | None = seed
        self.fault = ""
        self.setAccessibleName("Seed")
        self.setToolTip("Decides the pieces and gimmicks that the level leaves to chance.")
        self.textChanged.connect(self._read)

    def _read(self, text: str) -> None:
        try:
            self.seed, self.fault = _SEEDS.read(text), ""
        except ValueError as error:
            self.seed, self.fault = None, f"The seed {error}"
        restyle(self, "invalid", self.seed is None)
