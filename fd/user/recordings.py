"""The folder in which every game is kept."""

import secrets
from pathlib import Path

from fd.user.folders import file_stem, make_folder
from schemas.replay import Replay
from schemas.replay_file import REPLAY_SUFFIX, save_replay


def keep_recording(folder: Path, replay: Replay, path: Path | None = None) -> Path:
    """Save under a new name, or at `path` if the game was kept before. Raises FileError."""
    # The random part keeps apart two running copies that finish in the same second.
    name = f"{replay.date:%Y-%m-%d-%H%M%S}-{file_stem(replay.course.title)}-{secrets.token_hex(2)}"
    path = path or make_folder(folder) / (name + REPLAY_SUFFIX)
    save_replay(replay, path)
    return path
