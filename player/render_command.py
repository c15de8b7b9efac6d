"""The `fd-render` command."""

import sys
from pathlib import Path

import click

from fd import Playback, __version__, load_replay
from fd.art.sources import NO_ART, Art
from fd.art.uses import file_uses
from fd.cli.common import (
    FRAME,
    HELP_FLAGS,
    ReportsFileErrors,
    progress_bar,
    refuse_to_overwrite,
    say,
    warn,
)
from fd.courses.finding_art import art_by_id, courses_beside, fullest_art
from fd.courses.library import installed_packs, open_course, own_courses
from fd.user.folders import Folders
from player.export.video_options import USUAL_HEIGHT, VIDEO_SUFFIXES, VideoOptions
from player.system_check import obstacle
from schemas.course import Course
from schemas.limits import FRAMES_A_SECOND
from schemas.problems import counted

_PICTURE_SIZE, _GIF_RATE = 480, 50


@click.command("fd-render", cls=ReportsFileErrors, context_settings=HELP_FLAGS)
@click.argument("replay")
@click.option("-o", "--output", required=True, metavar="OUT", help="A .png, .gif, .mp4 or .webm.")
@click.option("--frame", type=FRAME, help="The PNG's frame (default: the last).")
@click.option("--from", "first", type=FRAME, help="The first frame (default 0).")
@click.option("--to", "last", type=FRAME, help="The last frame (default: the replay's).")
@click.option("--size", type=click.IntRange(120, 2160), help="The height (480; of a video, 720).")
@click.option(
    "--fps", type=click.Choice([50, 25, 60]), help="A GIF's rate, 50 or 25. A video's is 60."
)
@click.option("--inputs", "input_display", is_flag=True, help="Show the buttons in a video.")
@click.option("--mute", is_flag=True, help="Leave a video without sound.")
@click.option(
    "--linger",
    type=click.IntRange(0, 60),
    default=0,
    metavar="SECONDS",
    help="Hold a video's last picture.",
)
@click.option("--see-through", is_flag=True, help="Show what layers and sight gimmicks hide.")
@click.option("--no-background", is_flag=True, help="Leave out the picture around the field.")
@click.option("--no-music", is_flag=True, help="Leave a video with only the sound effects.")
@click.option(
    "--course",
    metavar="COURSE",
    help="The course or pack that has the replay's pictures and music"
    " (default: the one beside the replay, or in Play).",
)
@click.version_option(__version__, message="fd-render %(version)s")
def main(
    replay: str,
    output: str,
    frame: int | None,
    first: int | None,
    last: int | None,
    size: int | None,
    fps: int | None,
    input_display: bool,
    mute: bool,
    linger: int,
    see_through: bool,
    no_background: bool,
    no_music: bool,
    course: str | None,
) -> None:
    """Draw a frame of a replay as PNG, or a range as GIF, MP4 or WebM. It needs no display."""
    kind = Path(output).suffix.lower()
    is_video = kind in VIDEO_SUFFIXES
    if kind not in (".png", ".gif") and not is_video:
        cause = "the name must end in .png, .gif, .mp4 or .webm"
        raise click.BadParameter(cause, param_hint="--output")
    if (first, last) != (None, None) if kind == ".png" else frame is not None:
        raise click.UsageError("a PNG takes --frame, and a GIF or a video takes --from and --to")
    if fps is not None and (fps == FRAMES_A_SECOND) != is_video:
        raise click.UsageError("a GIF has 50 or 25 pictures a second, and a video has 60")
    if (input_display or mute or no_music or linger) and not is_video:
        raise click.UsageError("--inputs, --mute, --no-music and --linger are for a video")
    playback = Playback(load_replay(replay))
    art = _art_for(playback.replay.course, course, Path(replay))
    used = {use.name: art.find(use.name) for use in file_uses(playback.replay.course)}
    refuse_to_overwrite(output, [replay, *(file.place for file in used.values() if file)])
    if missing := [name for name, file in used.items() if file is None]:
        lacking = f"{counted(len(missing), 'file')} of its course, such as {missing[0]}"
        warn(replay, f"it is drawn without {lacking}; --course says where they are")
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
    height = size or (USUAL_HEIGHT if is_video else _PICTURE_SIZE)
    camera = Camera(playback, Skin(backgrounds=not no_background), height, see_through, art)
    if kind == ".png":
        save_png(camera, end, Path(output))
    elif kind == ".gif":
        with progress_bar("Drawing") as progress:
            save_gif(camera, first or 0, end, Path(output), fps or _GIF_RATE, progress)
    else:
        from player.export.video import save_video

        options = VideoOptions(
            first or 0, end, input_display, not mute, linger * FRAMES_A_SECOND, not no_music
        )
        with progress_bar("Drawing") as progress:
            save_video(camera, options, Path(output), progress)


def _art_for(played: Course, course: str | None, replay: Path) -> Art:
    if course is not None:
        return open_course(course).art
    if not any(file_uses(played)):
        return NO_ART
    folders = Folders.of_user()
    listed = courses_beside(replay)
    listed += [*installed_packs(folders.packs), *own_courses(folders.courses)]
    return fullest_art(played, art_by_id(played, listed))


if __name__ == "__main__":
    main()
