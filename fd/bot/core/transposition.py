"""Trials by key. A dictionary would make an object of every key, at a tenth of the bot's time."""

from typing import Final

from fd.bot.core.node import Trial
from fd.engine.integers import i64

_SLOTS: Final = 61


class TrialTable:
    """A trial can be in one table only, since it carries its own key and link."""

    def __init__(self) -> None:
        # Every trial that was put in, in order, also those that were outdone later.
        self.trials: list[Trial] = []
        self._newest: list[Trial | None] = [None] * _SLOTS

    def get(self, key: i64) -> Trial | None:
        trial = self._newest[key % _SLOTS]
        while trial is not None and trial.key != key:
            trial = trial.older
        return trial

    def put(self, key: i64, trial: Trial) -> None:
        rival = self.get(key)
        if rival is not None:
            rival.outdone = True
        trial.key = key
        trial.older = self._newest[key % _SLOTS]
        self._newest[key % _SLOTS] = trial
        self.trials.append(trial)
