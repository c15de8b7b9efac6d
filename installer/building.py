"""Building the package for this system, and trying it."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import ImageQt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import fd
from installer.trying import try_package
from player.ui.theme import ART

HERE = Path(__file__).resolve().parent
WORK = HERE.parent / "build" / "package"
FOLDER = HERE.parent / "dist" / "falling-down-studio"
ICON = WORK / "studio.ico"
_NSIS_FOLDER = r"C:\Program Files (x86)\NSIS"


def main(arguments: list[str]) -> None:
    """Build the folder, and from it an installer or an archive."""
    if arguments:
        sys.exit("run.py package takes no arguments.")
    if fd.engine_build() != "compiled":
        sys.exit("A package needs the compiled engine. Install a C compiler, and delete build.")
    makensis = _find_makensis() if sys.platform == "win32" else None
    WORK.mkdir(parents=True, exist_ok=True)
    save_icon(ICON)
    places = ["--distpath", str(FOLDER.parent), "--workpath", str(WORK)]
    freeze = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    subprocess.run([*freeze, *places, HERE / "studio.spec"], cwd=WORK, check=True)
    try_package(FOLDER)
    system = platform.system().lower().replace("darwin", "macos")
    name = f"{FOLDER}-{fd.__version__}-{system}-{platform.machine().lower()}"
    if makensis:
        made = f"{name}-setup.exe"
        values = {"VERSION": fd.__version__, "FOLDER": FOLDER, "ICON": ICON, "OUTPUT": made}
        defines = [f"-D{key}={value}" for key, value in values.items()]
        subprocess.run([makensis, "-V2", "-WX", *defines, HERE / "setup.nsi"], check=True)
    else:
        made = shutil.make_archive(name, "gztar", FOLDER.parent, FOLDER.name)
    print(f"Made {FOLDER} and {made}")


def save_icon(path: Path) -> None:
    """Save the application's picture as a Windows icon of every usual size."""
    picture = QImage(256, 256, QImage.Format.Format_ARGB32)
    picture.fill(0)
    with QPainter(picture) as painter:
        QSvgRenderer(str(ART / "application.svg")).render(painter)
    ImageQt.fromqimage(picture).save(path)


def _find_makensis() -> str:
    found = shutil.which("makensis") or shutil.which("makensis", path=_NSIS_FOLDER)
    return found or sys.exit("The installer needs NSIS 3: install it, or put it on PATH.")
