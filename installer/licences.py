"""Gathering the licences of all that a package holds."""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

_NOTICE = Path(__file__).with_name("notice.txt")
# Qt's bill of materials has the notices of the libraries that are built into it.
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|.*\.spdx$)(?!.*\.pyc?$)")
# The licences that the notice names.
_GENERAL = ("BSD-2-Clause", "BSD-3-Clause", "BSD-3-Clause-Clear", "GPL-3.0", "LGPL-3.0", "MIT")


def write_licences(folder: Path, packed: Sequence[Path]) -> None:
    """Fill a folder with a notice, and the licences of wherever the packed files came from."""
    import spdx

    names = copy_wheel_licences(folder, packed)
    _copy_debian_licences(folder / "system", packed)
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    python = next(file for place in places for file in place.glob("LICENSE*.txt"))
    shutil.copyfile(python, folder / "Python.txt")
    for licence in map(spdx.License, spdx.licenses()):
        if licence.id in _GENERAL:
            (folder / f"{licence.id}.txt").write_text(licence.template, encoding="utf-8")
    contents = "".join(f"  {name}\n" for name in [f"Python {sys.version.split()[0]}", *names])
    notice = _NOTICE.read_text(encoding="utf-8") + contents
    (folder / "README.txt").write_text(notice, encoding="utf-8")


def copy_wheel_licences(folder: Path, packed: Sequence[Path]) -> list[str]:
    """Copy the licences of each distribution that has a packed file, and return a line on each."""
    sources = set(map(os.path.normpath, packed))
    lines = []
    for wheel in importlib.metadata.distributions():
        files = wheel.files or []
        if sources.isdisjoint(os.path.normpath(file.locate()) for file in files):
            continue
        for file in files:
            if _LICENCE_FILE.search(file.as_posix()):
                copy = folder.joinpath(wheel.name, *(p for p in file.parts[1:] if p != "licenses"))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.locate(), copy)
        about = wheel.metadata
        terms = about.get_all("License-Expression") or about.get_all("License") or ["its own"]
        lines.append(f"{wheel.name} {wheel.version}: {terms[0].splitlines()[0]}")
    return sorted(lines, key=str.lower)


def _copy_debian_licences(folder: Path, packed: Sequence[Path]) -> None:
    libraries = [f"*/{path.name}" for path in packed if path.match("lib/*-linux-gnu/*.so*")]
    if libraries and shutil.which("dpkg-query"):
        owners = subprocess.run(["dpkg-query", "-S", *libraries], capture_output=True, text=True)
        folder.mkdir()
        for name in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
            if (source := Path("/usr/share/doc", name, "copyright")).exists():
                shutil.copyfile(source, folder / f"{name}.txt")
