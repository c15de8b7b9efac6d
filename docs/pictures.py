"""Make the manual's pictures.

python docs/pictures.py screenshots   the window, as in the README and the manual
python docs/pictures.py difficulty    the chart of the built-in courses' ratings
"""

import os
import sys
import tempfile
from concurrent.futures import Executor
from datetime import timedelta
from pathlib import Path
from statistics import fmean

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pyqtgraph as pg
from PIL import Image, ImageDraw, ImageFilter
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

import fd
from editor.app.window import StudioWindow
from editor.files.publish_dialog import PublishDialog
from editor.solver.queues_dialog import QueuesDialog
from fd.balance.targets import points_of, targets_from
from fd.courses.library import GRADES
from fd.tas.tightening import tighten
from fd.user.folders import Folders
from fd.workers import worker_pool
from player.play.game_page import GameRequest
from player.preferences import Preferences
from player.ui.plotting import add_plot, style_plot
from player.ui.theme import LIGHT
from schemas.goal import Goal

IMAGES = Path(__file__).parent / "images"
SOLUTIONS = Path(__file__).parents[1] / "tests" / "fd" / "courses" / "solutions"


def wait() -> None:
    loop = QEventLoop()
    QTimer.singleShot(500, loop.quit)
    loop.exec()


def save(widget: QWidget, name: str) -> None:
    wait()
    widget.grab().save(str(IMAGES / name))


def screenshots() -> None:
    with tempfile.TemporaryDirectory() as home:
        window = StudioWindow(Preferences(Folders(Path(home))))
        window.resize(1440, 810)
        window.show()
        # The menus are set for a workspace as it comes to the front.
        window.switch_to(window.play)
        window.new_course("chaos-road")
        window.edit.load_curves()
        board = "LL......JJ\nLSS..T.ZZJ\nSSOOTTT.ZZ\nIIOO.JJJL*\nXXXXXX.XXX"
        window.documents.current.set_values("Paint", {("levels", 40, "board"): board})
        window.documents.current.select([40])
        while window.edit.ratings.missing:
            wait()
        save(window, "editor.png")
        _balance(window)

        replay = fd.bot_game(fd.load_course("speed-road"), seed=3, level=30)
        window.switch_to(window.inspect)
        window.inspect.restore(replay)
        panels = window.inspect.panels
        kicks = [
            n for n, bits in enumerate(panels.inspection.analysis.events) if bits & fd.Event.KICK
        ]
        panels.inspection.seek(
            max(kicks, key=lambda n: len(fd.explain(panels.inspection.analysis, n)))
        )
        panels.frame.list.setCurrentRow(1)
        save(window, "inspector.png")
        _review(window)
        _branches(window)
        _library(window)
        _trigger_editor(window)
        _puzzle(window)
        _mission_in_play(window)
        _art_and_packs(window, Path(home))
        _results(window)
        for document in window.documents.all:
            document.history.setClean()
        window.close()


def _balance(window: StudioWindow) -> None:
    window.new_course("summit-road")
    window.documents.current.select([23])
    window.edit.rate()
    why = window.edit.balance.pages.ratings.why
    while window.edit.ratings.missing or len(why.factors.pairs) < 2:
        wait()
    save(window, "balance.png")
    window.edit.switch_view()


def _review(window: StudioWindow) -> None:
    panels = window.inspect.panels
    panels.inspection.history.setClean()
    window.inspect.restore(fd.bot_game(fd.load_course("speed-road"), profile=25, level=15))
    panels.inspection.history.setClean()
    panels.tabs.setCurrentWidget(panels.review)
    panels.review.run.click()
    while panels.review.result is None:
        wait()
    panels.review.turning_point.click()
    wait()
    save(window, "review.png")


def _branches(window: StudioWindow) -> None:
    panels = window.inspect.panels
    inspection = panels.inspection
    inspection.rearrange("Branch", lambda old: old.added("tight", inspection.script), "tight")
    spawns = inspection.analysis.spawn_frames
    inspection.splice("Tighten", *tighten(inspection.analysis, range(spawns[20], spawns[30])).edit)
    panels.branches.compare_requested.emit("first")
    panels.comparison.ghost.setChecked(True)
    panels.tabs.setCurrentWidget(panels.branches)
    inspection.seek(inspection.analysis.spawn_frames[23] + 1)
    save(window, "branches.png")
    inspection.history.setClean()


def _library(window: StudioWindow) -> None:
    folder, course = window.preferences.folders.replays, fd.load_course("speed-road")
    folder.mkdir(exist_ok=True)
    for day in range(42):
        skill = (25, 40, 55)[day % 3]
        game = fd.bot_game(course, seed=day, profile=skill + day // 4)
        date = game.date - timedelta(days=42 - day)
        game = game.updated(date=date, player=f"Skill {skill} and up")
        fd.save_replay(game, folder / f"game-{day + 1}.fdreplay")
    window.switch_to(window.library)
    while window.preferences.library.busy:
        wait()
    levels = window.library.panels.course.levels
    levels.sortByColumn(levels.figures.keys.index("lost"), Qt.SortOrder.DescendingOrder)
    save(window, "library.png")


def _trigger_editor(window: StudioWindow) -> None:
    window.new_course("boss-rush")
    window.documents.current.select([0])
    window.edit.properties.reveal(("levels", 0, "triggers", 0, "whenever"))
    save(window, "triggers.png")


def _puzzle(window: StudioWindow) -> None:
    window.resize(1280, 720)
    window.new_course("puzzle")
    level = {
        "name": "The last five",
        "goal": Goal(all_clears=1),
        "sequence": "TLOZI",
        "repeat": False,
        "board": "IIII......\nLOOZZ.....\nLOOJZZ....\nLLJJJ.....",
    }
    values = {("levels", 0, key): value for key, value in level.items()}
    window.documents.current.set_values("Make a puzzle", values)
    solver = window.edit.solver
    while solver.answers.busy:
        wait()
    solver.mark.trigger()
    while solver.answers.busy:
        wait()
    save(window, "puzzle.png")

    solver.queues.trigger()
    (queues,) = window.findChildren(QueuesDialog)
    queues.resize(920, 560)
    queues.pattern.setText("T,*p4")
    queues.search.click()
    while queues.jobs.busy:
        wait()
    queues.filter.setCurrentIndex(2)
    save(queues, "queues.png")
    queues.reject()


def _mission_in_play(window: StudioWindow) -> None:
    """The last cave of Gem Hunt, just after it has begun."""
    playback = fd.Playback(fd.load_replay(SOLUTIONS / "gem-hunt.fdreplay"))
    frame, _ = fd.Analysis(playback).levels[-1]
    window.resize(1280, 720)
    window.switch_to(window.play)
    window.play.start(GameRequest(playback.replay.course, "played"))
    window.play.page.play(playback.recorder(frame, "played"), "running")
    save(window, "mission.png")
    window.play.stop()


def _art_and_packs(window: StudioWindow, folder: Path) -> None:
    cloud, moon = Image.new("RGBA", (600, 300), "#dfe8ff00"), Image.new("RGBA", (200, 200))
    for x, y, radius in ((150, 180, 70), (260, 130, 95), (380, 165, 80), (470, 195, 55)):
        ImageDraw.Draw(cloud).circle((x, y), radius, "#dfe8ff")
    cloud.filter(ImageFilter.GaussianBlur(9)).save(folder / "cloud.png")
    ImageDraw.Draw(moon).circle((100, 100), 90, "#ffe08a")
    ImageDraw.Draw(moon).circle((135, 80), 75, "#ffe08a00")
    moon.save(folder / "moon.png")
    layers = [
        {"kind": "picture", "file": "cloud.png", "motion": "scroll", "direction": "left"},
        {"kind": "picture", "file": "moon.png", "motion": "scatter", "density": 10},
    ]
    course = fd.Course(
        title="Night Shift",
        author="Falling Down Studio",
        id="night-shift",
        description="Clouds, a rising floor, and a race against the dawn.",
        defaults={"background": "city", "music": "drive"},
        levels=[
            {"name": "Overcast", "gimmicks": layers},
            {"name": "Rush Hour", "gravity": "1", "gimmicks": ["rise"]},
            {"name": "Last Train", "gravity": "20G"},
            {"name": "Dawn", "gravity": "20G", "time_limit": "5s", "background": "dawn"},
        ],
    )
    fd.save_course(course, folder / "night-shift.course.toml")
    window.open_path(folder / "night-shift.course.toml")
    while window.edit.ratings.missing:
        wait()
    save(window, "art.png")
    window.edit.publish()
    (dialog,) = window.findChildren(PublishDialog)
    dialog.resize(720, 300)
    while dialog.jobs.busy:
        wait()
    save(dialog, "publish.png")
    dialog.reject()
    fd.publish(folder / "night-shift.course.toml", folder / "night-shift.fdpack")
    window.open_path(folder / "night-shift.fdpack")
    while window.play.shelf.busy or window.toast.isVisible():
        wait()
    save(window, "menu.png")


def _results(window: StudioWindow) -> None:
    """Two games by the bot, the second against the splits of the first."""
    course, page = fd.load_course("speed-road"), window.play.page
    for seed in (1, 2):
        window.play.start(GameRequest(course, "played", seed=seed, name="speed-road"))
        for held in fd.bot_game(course, profile=30, seed=seed).inputs:
            page.session.latch.release_all()
            page.session.latch.press("bot", held)
            page.session.step()
    save(window, "results.png")


def difficulty() -> None:
    canvas = pg.GraphicsLayoutWidget()
    canvas.setBackground(LIGHT.panel)
    canvas.resize(900, 760)
    with worker_pool() as pool:
        roads = _chart(canvas, 0, "Speed Road and Chaos Road")
        for name, colour in zip(("speed-road", "chaos-road"), LIGHT.series, strict=False):
            course = fd.load_course(name)
            _add_line(roads, course.title, _ratings(course, pool), colour)
        summit, course = _chart(canvas, 1, "Summit Road"), fd.load_course("summit-road")
        _add_line(summit, "Target", list(targets_from(points_of(course)).values()), LIGHT.good)
        _add_line(summit, "Rating", _ratings(course, pool), LIGHT.series[0])
        grades = _chart(canvas, 2, "Grade Test")
        each = [_ratings(fd.load_course(grade), pool) for grade in GRADES]
        _add_line(grades, "Hardest level", list(map(max, each)), LIGHT.series[3])
        _add_line(grades, "Mean level", list(map(fmean, each)), LIGHT.series[0])
        names = [grade.removeprefix("grade-") for grade in GRADES]
        grades.getAxis("bottom").setTicks([list(enumerate(names, 1))])
        canvas.show()
        save(canvas, "difficulty.png")


def _ratings(course: fd.Course, pool: Executor) -> list[float]:
    return [each.rating or 0 for each in fd.rate(course, executor=pool)]


def _chart(canvas: pg.GraphicsLayoutWidget, row: int, title: str) -> pg.PlotItem:
    plot = add_plot(canvas, row)
    style_plot(plot, LIGHT)
    plot.setTitle(title, color=LIGHT.text)
    plot.setLabel("left", "Rating")
    plot.setYRange(0, 100)
    plot.addLegend(offset=(10, 2), labelTextColor=LIGHT.text)
    return plot


def _add_line(plot: pg.PlotItem, name: str, values: list[float], colour: str) -> None:
    print(name, *(f"{value:.0f}" for value in values), flush=True)
    pen = pg.mkPen(colour, width=2)
    plot.plot(range(1, len(values) + 1), values, pen=pen, name=name, antialias=True)


if __name__ == "__main__":
    application = QApplication([])
    {"screenshots": screenshots, "difficulty": difficulty}[sys.argv[1]]()
