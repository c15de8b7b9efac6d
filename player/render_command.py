"""The `fd-render` command."""

import sys
from pathlib import Path

import click

from fd import Playback, __version__, load_replay
from fd.cli.common import (
    FRAME,
    HELP_FLAGS,
    ReportsFileErrors,
    progress_bar,
    refuse_to_overwrite,
    say,
    warn,
)
from player.system_check import obstacle


@click.command("fd-render", cls=ReportsFileErrors, context_settings=HELP_FLAGS)
@click.argument("replay")
@click.option("-o", "--output", required=True, metavar="OUT", help="A .png or a .gif file.")
@click.option("--frame", type=FRAME, help="The PNG's frame (default: the last).")
@click.option("--from", "first", type=FRAME, help="The GIF's first frame (default 0).")
@click.option("--to", "last", type=FRAME, help="The GIF's last frame (default: the last).")
@click.option("--size", type=click.IntRange(120, 2160), default=480, help="Width and height (480).")
@click.option("--fps", type=click.Choice([50, 25]), default=50, help="The GIF's rate (50).")
@click.option("--see-through", is_flag=True, help="Show what layers and sight gimmicks hide.")
@click.version_option(__version__, message="fd-render %(version)s")
def main(
    replay: str,
    output: str,
    frame: int | None,
    first: int | None,
    last: int | None,
    size: int,
    fps: int,
    see_through: bool,
) -> None:
    """Draw a frame of a replay as PNG, or a range as GIF. It needs no display."""
    kind = Path(output).suffix.lower()
    if kind not in (".png", ".gif"):
        raise click.BadParameter("the name must end in .png or .gif", param_hint="--output")
    if (first, last) != (None, None) if kind == ".png" else frame is not None:
        raise click.UsageError("a PNG takes --frame, and a GIF takes --from and --to")
    refuse_to_overwrite(output, [replay])
    playback = Playback(load_replay(replay))
    end = next(n for n in (frame, last, playback.last_frame) if n is not None)
    end = end if kind == ".png" else min(end, playback.last_frame)
    if not (first or 0) <= end <= playback.last_frame:
        raise click.UsageError(
            f"there are no such frames: the replay has 0 to {playback.last_frame}"
        )
    if playback.mismatch:
        warn(replay, f"the replay does not verify: {playback.mismatch}")
    if reason := obstacle("offscreen"):
        say(reason)
        sys.exit(1)
    # Importing Qt would itself fail without its libraries.
    from PySide6.QtGui import QGuiApplication

    from player.drawing.skin import Skin
    from player.export.pictures import Camera, save_gif, save_png

    # Off screen, Qt finds no fonts on Windows and macOS, and there it needs no display anyway.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    if QGuiApplication.instance() is None:
        QGuiApplication(["fd-render", *platform])
    camera = Camera(playback, Skin(), size, see_through)
    if kind == ".png":
        save_png(camera, end, Path(output))
    else:
        with progress_bar("Drawing") as progress:
            save_gif(camera, first or 0, end, Path(output), fps, progress)


if __name__ == "__main__":
    main()
