"""Ratings kept on disk, so that a course is rated once. Losing them costs only time."""

import contextlib
import hashlib
import os
from functools import cached_property
from pathlib import Path

from pydantic import TypeAdapter

from fd.balance.rating import Rated
from fd.bot.styles import STYLES_FILE
from schemas.problems import FileError
from schemas.text.files import replacing

_MOST_FILES = 4_000
_MOST_IN_MEMORY = 1_500


class StoredRatings:
    """A cache of ratings with a file for each. A file that cannot be read is rated again."""

    def __init__(self, folder: Path, release: str) -> None:
        self._folder = folder
        self._release = release
        self._recent: dict[str, Rated] = {}

    @cached_property
    def _adapter(self) -> TypeAdapter[Rated]:
        return TypeAdapter(Rated)

    @cached_property
    def _bot(self) -> str:
        """A digest of the bot, whose choices may change between releases."""
        return hashlib.sha256(self._release.encode() + STYLES_FILE.read_bytes()).hexdigest()[:8]

    def _path(self, key: str) -> Path:
        return self._folder / f"{self._bot}-{key}.json"

    def get(self, key: str, /) -> Rated | None:
        """Return the rating with this key, if there is one."""
        if (rated := self._recent.get(key)) is None:
            with contextlib.suppress(OSError, ValueError):
                rated = self._adapter.validate_json(self._path(key).read_bytes())
                self._remember(key, rated)
                os.utime(self._path(key))
        return rated

    def __setitem__(self, key: str, rated: Rated, /) -> None:
        self._remember(key, rated)
        with contextlib.suppress(OSError, FileError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(self._path(key)) as file:
                file.write(self._adapter.dump_json(rated))

    def _remember(self, key: str, rated: Rated) -> None:
        self._recent[key] = rated
        for old in list(self._recent)[:-_MOST_IN_MEMORY]:
            self._recent.pop(old, None)

    def tidy(self) -> None:
        """Delete the files that have gone longest unused, if there are very many."""
        with contextlib.suppress(OSError):
            for path in sorted(self._folder.iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
                path.unlink()
