"""The named scripts of one replay."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from fd.replay.editing import Script
from schemas import limits
from schemas.fields.spelling import shown
from schemas.replay import Branch, Replay


@dataclass(frozen=True)
class Branches:
    """Scripts by name. The `main` one is the game that the file plays, and the rest ride along."""

    scripts: Mapping[str, Script]
    main: str

    @classmethod
    def of(cls, replay: Replay) -> "Branches":
        """Return a replay's own script, and those of its branches."""
        others = {b.name: Script(b.inputs, b.markers, b.changes) for b in replay.branches}
        return cls({replay.branch: Script.of(replay), **others}, replay.branch)

    def stored_in(self, main: Replay) -> Replay:
        """Return the replay of the main branch with its markers, and with the other branches."""
        others = tuple(
            Branch.model_construct(name=name, markers=s.markers, changes=s.changes, inputs=s.inputs)
            for name, s in self.scripts.items()
            if name != self.main
        )
        return main.updated(
            markers=self.scripts[self.main].markers, branch=self.main, branches=others
        )

    def unused_name(self) -> str:
        """Return a name to offer for a new branch."""
        names = (f"branch {number}" for number in count(len(self.scripts)))
        return next(name for name in names if name not in self.scripts)

    def with_script(self, name: str, script: Script) -> "Branches":
        """Return a copy in which a branch has another script."""
        return Branches({**self.scripts, name: script}, self.main)

    def added(self, name: str, script: Script) -> "Branches":
        """Return a copy with one more branch. Raises ValueError."""
        self._check_new(name)
        if len(self.scripts) > limits.BRANCHES:
            raise ValueError(f"a replay holds at most {limits.BRANCHES} besides its main one")
        return self.with_script(name, script)

    def renamed(self, old: str, new: str) -> "Branches":
        """Return a copy in which a branch has another name. Raises ValueError."""
        self._check_new(new)
        scripts = {new if name == old else name: each for name, each in self.scripts.items()}
        return Branches(scripts, new if self.main == old else self.main)

    def without(self, name: str) -> "Branches":
        """Return a copy that lacks a branch other than the main one."""
        return Branches({key: s for key, s in self.scripts.items() if key != name}, self.main)

    def _check_new(self, name: str) -> None:
        if not name:
            raise ValueError("a branch needs a name")
        if name in self.scripts:
            raise ValueError(f"another branch is called {shown(name)}")
