"""Which course a file or a replay is of, and which of two versions is the later."""

import hashlib
import re
from pathlib import Path


def provisional_id(path: Path, title: str) -> str:
    """Return the id by which playtests and packs know a course whose file does not give one yet."""
    return hashlib.sha256(f"{path}{title}".encode(errors="replace")).hexdigest()[:12]


def version_order(version: str) -> tuple[int, ...]:
    """Return a sort key by a version's numbers: "1.10" is after "1.9", and "2.0" is "v2"."""
    numbers = [int(each) for each in re.findall(r"\d+", version)]
    while numbers and not numbers[-1]:
        numbers.pop()
    return tuple(numbers)
