"""A short trial of a built package, for what freezing can leave out."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

# Between them they need the built-in files, workers, the solver, the window, SDL and the codecs.
_COMMANDS = (
    "fd-studio --version",
    "fd-tool --try-window",
    "fd-tool new mine --from first-steps",
    "fd-tool playtest mine.course.toml --runs 2 --jobs 2",
    "fd-tool solve thirty-puzzles --level 1",
    "fd-tool bot mine.course.toml -o game.fdreplay",
    "fd-tool verify game.fdreplay",
    "fd-render game.fdreplay -o game.png",
    "fd-render game.fdreplay -o game.mp4 --to 30 --size 240",
)


def try_package(folder: Path) -> None:
    """Run the programs in a folder, away from the sources. Exits if one fails."""
    with tempfile.TemporaryDirectory() as scratch:
        for command in _COMMANDS:
            _run(folder, command, scratch)
        if "compiled" not in _run(folder, "fd-tool --version", scratch):
            sys.exit("The package lacks the compiled engine.")


def _run(folder: Path, command: str, scratch: str) -> str:
    program, *arguments = command.split()
    result = subprocess.run(
        [folder / program, *arguments],
        cwd=scratch,
        env=os.environ | {"FD_STUDIO_HOME": scratch},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    if result.returncode:
        sys.exit(f"The package fails at `{command}`:\n{result.stderr}")
    return result.stdout
