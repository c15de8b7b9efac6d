"""Set up Falling Down Studio in .venv, then run it.

  python run.py [FILE]        start the application
  python run.py test [ARGS]   run the tests; ARGS go to pytest
  python run.py lint          run ruff, mypy and import-linter
  python run.py package       build a folder that needs nothing installed, in dist
  python run.py bench [PART]  run the benchmark
  python run.py fit [STYLE]   fit the bot's weights again

Needs only Python 3.11 or later. Whatever is already set up is left as it is.
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

from player.system_check import missing_libraries, qt_platform

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
# Apart from .venv, so that no tool for developers finds its way into a package.
PACKAGING_VENV = ROOT / "build" / "packaging-venv"
SOURCE_FOLDERS = ("docs", "editor", "fd", "player", "schemas")
BUILD_FILES = ("pyproject.toml", "setup.py", "constraints.txt")
TOOLS = {"bench": "benchmarks.__main__", "fit": "training.fitting"}
WINDOW_TEST_TOOLS = {
    "Xvfb": "xvfb",
    "xauth": "xauth",
    "xdotool": "xdotool",
    "setxkbmap": "x11-xkb-utils",
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def call(*command: object, folder: Path = ROOT) -> None:
    """Run a command, and stop with its exit code if it fails."""
    code = subprocess.call([str(part) for part in command], cwd=folder)
    if code:
        sys.exit(code)


def system_packages(job: str) -> list[str]:
    # A package takes along the libraries that it finds, and must have those of either display.
    platforms = {"test": ["xcb"], "package": ["xcb", "wayland"]}.get(job, [qt_platform()])
    packages = sorted({name for each in platforms for name in missing_libraries(each).values()})
    if job == "test":
        packages += [name for tool, name in WINDOW_TEST_TOOLS.items() if not shutil.which(tool)]
    if importlib.util.find_spec("ensurepip") is None:
        packages.append(f"python3.{sys.version_info.minor}-venv")
    return packages


def install_system_packages(job: str) -> None:
    """On Debian and Ubuntu. Elsewhere the application names what is missing."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    if not (packages := system_packages(job)):
        return
    say(f"Installing missing system packages with apt-get: {' '.join(packages)}")
    if os.geteuid() and not shutil.which("sudo"):
        sys.exit("That needs root, and there is no sudo. Install them, then run this again.")
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    # One broken source in the list is no reason not to try the packages.
    subprocess.call([*apt, "update", "-qq"])
    call(*apt, "install", "-y", "-qq", "--no-install-recommends", *packages)


def source_digest() -> str:
    files = [ROOT / name for name in BUILD_FILES]
    for folder in SOURCE_FOLDERS:
        files += sorted((ROOT / folder).rglob("*"))
    digest = hashlib.sha256(f"{ROOT} {os.environ.get('FD_PURE')}".encode(errors="replace"))
    for file in files:
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(os.fsencode(file) + file.read_bytes())
    return digest.hexdigest()


def install_project(venv: Path, extra: str) -> None:
    """Install a build of the sources with an optional `extra`, unless that very build is there."""
    stamp, scripts = venv / "installed-from", venv / SCRIPTS.name
    digest = source_digest()
    installed = stamp.read_text().split() if stamp.exists() else []
    if {digest, *extra.split()} <= set(installed):
        return
    say(f"Installing Falling Down Studio in {venv.relative_to(ROOT)}. It can take a few minutes.")
    if not shutil.which("pip", path=scripts):
        call(sys.executable, "-m", "venv", "--clear", venv)
    # setuptools would pack the leftovers of files that have since been deleted.
    for leftovers in ROOT.glob("build/lib*"):
        shutil.rmtree(leftovers)
    target = f".[{extra}]" if extra else "."
    call(scripts / "python", "-m", "pip", "install", "--quiet", "-c", "constraints.txt", target)
    stamp.write_text(f"{digest} {extra}")
    version = subprocess.check_output([scripts / "fd-tool", "--version"], text=True)
    say(build_report(version, venv))


def build_report(version: str, venv: Path) -> str:
    """Say which engine has been installed, from what `fd-tool --version` prints."""
    if "compiled" in version:
        return "The engine is compiled."
    if os.environ.get("FD_PURE"):
        return "The engine is pure Python, as FD_PURE asks."
    return (
        "No working C compiler was found, so the engine is pure Python: the bot and the solver"
        f" will be far slower. To compile it, install one and delete {venv.relative_to(ROOT)}."
    )


def test(arguments: list[str]) -> None:
    if arguments:
        call(SCRIPTS / "pytest", *arguments)
        return
    say("== The engine and replays, from the sources: pure Python")
    call(SCRIPTS / "pytest", "-q", "-n", "auto", "tests/fd/engine", "tests/fd/replay")
    say("== Everything, from the installed package")
    call(SCRIPTS / "pytest", "-q", "-n", "auto", "-o", "pythonpath=tests/support")


def lint() -> None:
    call(SCRIPTS / "ruff", "check")
    call(SCRIPTS / "ruff", "format", "--check")
    call(SCRIPTS / "mypy")
    call(SCRIPTS / "lint-imports")


def run_tool(module: str, arguments: list[str], venv: Path = VENV) -> None:
    """Call the `main` of one of the repository's own tools."""
    # -P keeps the sources off the path, so it is the installed build that they use.
    start = f"import sys; sys.path.append('.'); from {module} import main; main(sys.argv[1:])"
    call(venv / SCRIPTS.name / "python", "-P", "-c", start, *arguments)


def main(arguments: list[str]) -> None:
    if sys.hexversion < 0x030B0000:
        sys.exit("Falling Down Studio needs Python 3.11 or later.")
    job, rest = (arguments[0] if arguments else ""), arguments[1:]
    if job in ("-h", "--help"):
        print(__doc__)
        return
    install_system_packages(job)
    if job == "package":
        install_project(PACKAGING_VENV, "package")
        run_tool("installer.building", rest, PACKAGING_VENV)
        return
    install_project(VENV, "dev" if job in ("test", "lint", *TOOLS) else "")
    if job == "test":
        test(rest)
    elif job == "lint":
        lint()
    elif job in TOOLS:
        run_tool(TOOLS[job], rest)
    else:
        call(SCRIPTS / "fd-studio", *arguments, folder=Path.cwd())


if __name__ == "__main__":
    main(sys.argv[1:])
