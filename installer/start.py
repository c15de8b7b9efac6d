"""Where each of a package's programs begins. Its own name says which one it is."""

import multiprocessing
import sys
from pathlib import Path

if __name__ == "__main__":
    # A worker is this same program, started again.
    multiprocessing.freeze_support()
    program = Path(sys.executable).stem.lower()
    if program == "fd-tool":
        from fd.cli.main import main as tool

        tool()
    elif program == "fd-render":
        from player.render_command import main as render

        render()
    else:
        from editor.main import main as studio

        studio()
