"""PyInstaller's recipe: the three programs in one folder, with their licences."""

import re
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules

# Last, so that the installed build comes before the sources.
sys.path.append(str(Path(SPECPATH).parent))
from installer.building import FOLDER, ICON
from installer.licences import write_licences

sys.path.pop()

UNUSED = (
    # The application is in English, and uses neither OpenGL nor SDL's pictures and fonts.
    r"PySide6/(Qt/)?translations/|opengl32sw|EglF[Ss]|plugins/(egldevice|generic)",
    r"platforms/libq(eglfs|linuxfb|minimal|vkkhr|vnc)",
    r"sdl2dll/dll/(lib)?(SDL2_(gfx|image|ttf)|avif|dav1d|tiff|webp)",
    # These work only in the version that matches the rest of a Linux system.
    r"libqgtk|-linux-gnu/lib(atk|atspi|cairo|epoxy|gbm|gcc_s|gdk|gtk|mvec|pango|stdc\+\+)",
)


def is_used(place, source, kind):
    return not any(re.search("|".join(UNUSED), Path(each).as_posix()) for each in (place, source))


found = Analysis(
    # A copy, since PyInstaller would take the sources beside it for the installed build.
    [shutil.copy(Path(SPECPATH, "start.py"), workpath)],
    # The imports of compiled modules cannot be read.
    hiddenimports=[*collect_submodules("fd"), *collect_submodules("schemas")],
    datas=[
        file for name in ("editor", "fd", "player", "schemas") for file in collect_data_files(name)
    ],
    binaries=collect_dynamic_libs(
        "sdl2dll", search_patterns=["*.dll", "*.so*", "SDL2", "SDL2_mixer"]
    ),
    excludes=["PySide6.QtNetwork", "pip", "readline", "setuptools", "tkinter"],
)
binaries, datas = (
    [entry for entry in entries if is_used(*entry)] for entries in (found.binaries, found.datas)
)
modules = PYZ(found.pure)
programs = [
    EXE(
        modules,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=name != "fd-studio",
        icon=str(ICON) if sys.platform == "win32" else None,
    )
    for name in ("fd-studio", "fd-tool", "fd-render")
]
COLLECT(*programs, binaries, datas, name=FOLDER.name)
write_licences(FOLDER / "licences", [Path(file) for _, file, _ in [*found.pure, *binaries] if file])
