"""Set up Falling Down Studio in .venv, then run it.

  python run.py [FILE]        start the application
  python run.py test [ARGS]   run the tests; ARGS go to pytest
  python run.py lint          run ruff, mypy and import-linter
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
PACKAGES = ("editor", "fd", "player", "schemas")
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


def system_packages(testing: bool) -> list[str]:
    packages = list(missing_libraries("xcb" if testing else qt_platform()).values())
    if testing:
        packages += [name for tool, name in WINDOW_TEST_TOOLS.items() if not shutil.which(tool)]
    if importlib.util.find_spec("ensurepip") is None:
        packages.append(f"python3.{sys.version_info.minor}-venv")
    return packages


def install_system_packages(testing: bool) -> None:
    """On Debian and Ubuntu. Elsewhere the application names what is missing."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    if not (packages := system_packages(testing)):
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
    for package in PACKAGES:
        files += sorted((ROOT / package).rglob("*"))
    digest = hashlib.sha256(f"{ROOT} {os.environ.get('FD_PURE')}".encode(errors="replace"))
    for file in files:
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(os.fsencode(file) + file.read_bytes())
    return digest.hexdigest()


def install_project(developing: bool) -> None:
    """Install a build of the sources, unless that very build is there."""
    stamp = VENV / "installed-from"
    digest = source_digest()
    installed = stamp.read_text() if stamp.exists() else ""
    if installed in (f"{digest} dev", digest + " dev" * developing):
        return
    say("Installing Falling Down Studio in .venv. Compiling the engine takes about a minute.")
    if not shutil.which("pip", path=SCRIPTS):
        call(sys.executable, "-m", "venv", "--clear", VENV)
    # setuptools would pack the leftovers of files that have since been deleted.
    for leftovers in ROOT.glob("build/lib*"):
        shutil.rmtree(leftovers)
    target = ".[dev]" if developing else "."
    call(SCRIPTS / "python", "-m", "pip", "install", "--quiet", "-c", "constraints.txt", target)
    stamp.write_text(digest + " dev" * developing)
    call(SCRIPTS / "fd-tool", "--version")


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


def run_tool(module: str, arguments: list[str]) -> None:
    """Call the `main` of one of the repository's own tools."""
    # -P keeps the sources off the path, so it is the installed build that they use.
    start = f"import sys; sys.path.append('.'); from {module} import main; main(sys.argv[1:])"
    call(SCRIPTS / "python", "-P", "-c", start, *arguments)


def main(arguments: list[str]) -> None:
    if sys.hexversion < 0x030B0000:
        sys.exit("Falling Down Studio needs Python 3.11 or later.")
    job, rest = (arguments[0] if arguments else ""), arguments[1:]
    if job in ("-h", "--help"):
        print(__doc__)
        return
    install_system_packages(testing=job == "test")
    install_project(developing=job in ("test", "lint", *TOOLS))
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
