"""Where each of a package's programs begins. Its own name says which one it is."""

import multiprocessing
import sys
from pathlib import Path


def try_window() -> None:
    """Build the window off screen, with the parts that it loads late or can do without."""
    from PySide6.QtWidgets import QApplication

    from editor.app.window import StudioWindow
    from fd.user.folders import Folders
    from player.devices.sdl import load_sdl
    from player.preferences import Preferences

    QApplication(["fd-tool", "-platform", "offscreen"])
    window = StudioWindow(Preferences(Folders.of_user()))
    window.begin([])
    window.edit.load_curves()
    window.show_help("editor")
    window.end_unasked()
    if load_sdl() is None:
        sys.exit("SDL cannot be loaded, so there would be no sound and no gamepads.")


if __name__ == "__main__":
    # A worker is this same program, started again.
    multiprocessing.freeze_support()
    program = Path(sys.executable).stem.lower()
    if sys.argv[1:] == ["--try-window"]:
        try_window()
    elif program == "fd-tool":
        from fd.cli.main import main as tool

        tool()
    elif program == "fd-render":
        from player.render_command import main as render

        render()
    else:
        from editor.main import main as studio

        studio()
