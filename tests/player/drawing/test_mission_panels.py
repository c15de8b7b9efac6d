"""What the panels beside the field say of a mission, and where they stand."""

import inspect
from typing import get_args

import pytest
from PySide6.QtGui import QColor, QImage, QPainter

import fd
from fd.formatting.notes import notes
from fd.formatting.objectives import objectives
from fd.sight.rises import coming_rises
from fd.sight.view import Sight
from games import board, course, frames
from player.drawing import columns, note_cards
from player.drawing.call_outs import call_outs
from player.drawing.layout import Layout, note_rows
from player.drawing.lettering import fits, text_width, wrapped
from player.drawing.picture import paint_scene
from player.drawing.readouts import Readout, counter_readouts, level_readouts, standing_readouts
from player.drawing.scene import Scene
from player.drawing.skin import Skin
from schemas.buttons import RETRY
from schemas.expressions.names import CountName

pytestmark = pytest.mark.usefixtures("qapp")
COUNTERS = "".join(f'[[counters]]\nname = "c{n}"\nlabel = "数えるもの {n}"\n' for n in range(32))
EIGHT_PARTS = "goal = {" + ", ".join(f"{name} = 9" for name in get_args(CountName)[:8]) + "}"


def played(script, *levels, **parts):
    made = course(*levels, **parts)
    game = fd.new_game(made)
    game.play(frames(script))
    return game, made


def scene_of(game, made, size=(480, 480), touch=False, **options):
    layout = Layout(*size, touch=touch, note_rows=note_rows(made))
    return Scene(game, made, Skin(), layout, **options)


def painted(scene):
    image = QImage(scene.layout.width, scene.layout.height, QImage.Format.Format_RGB32)
    image.fill(QColor("black"))
    with QPainter(image) as painter:
        paint_scene(painter, scene)
    return image


def figures(scene):
    every = level_readouts(scene) + standing_readouts(scene) + counter_readouts(scene)
    return {each.label: each.value for each in every}


def say(text, when="when = 1"):
    return f'triggers = [{{ {when}, do = [{{ kind = "say", text = "{text}" }}] }}]\n'


def test_each_part_of_a_goal_has_words_and_progress():
    goal = 'goal = { pieces = 1, time = "10s", gems = 2, dig = true, counters = { tsd = 2 } }\n'
    head = 'counters = [{ name = "tsd", label = "Doubles", initial = 1 }]'
    game, made = played(". H .58", goal + board("@@........"), head=head)
    assert [(part.words, part.progress, part.share) for part in objectives(game, made)] == [
        ("Place 1 piece", "1 / 1", 1),
        ("Survive for 0:10", "0:09.00", 0.1),
        ("Collect 2 gems", "0 / 2", 0),
        ("Doubles", "1 / 2", 0.5),
        ("Dig out the starting blocks", "1 row left", None),
    ]


@pytest.mark.parametrize("count", get_args(CountName))
def test_every_count_has_words(count):
    (part,) = objectives(*played("", f"goal = {{ {count} = 3 }}\ntarget_rows = [1, 2, 3]"))
    assert ("0:00.05" if count == "time" else " 3") in part.words


def test_the_readouts_show_what_is_in_force_now():
    do = '{ kind = "change", gravity = 2 }, { kind = "start", gimmick = "no-ghost" }'
    head = (
        'counters = [{ name = "a", label = "Heat", initial = 7 }, { name = "secret" }]\n'
        'grades = [{ name = "S1", when = "pieces" }]'
    )
    level = f"piece_limit = 5\ntriggers = [{{ do = [{do}] }}]"
    shown = figures(scene_of(*played(". H", level, head=head, rules="lives = 3")))
    wanted = {"GRAVITY": "2G", "LIVES": "3", "GRADE": "S1", "PIECES LEFT": "4", "Heat": "7"}
    assert wanted.items() <= shown.items()
    assert ("No ghost" in shown, "secret" in shown) == (True, False)


@pytest.mark.parametrize(("limit", "left"), [("time_limit", "0:10.00"), ("deadline", "0:09.00")])
def test_in_a_later_ready_a_deadline_runs_and_a_time_limit_stands(limit, left):
    game, made = played(".149", f'{limit} = "10s"', rules="lives = 2\nready = 120")
    game.play([RETRY] + [0] * 30)
    assert figures(scene_of(game, made))["TIME LEFT"] == left


@pytest.mark.parametrize("rhythm", ["every_pieces = 3", "every_time = 7", "every_time = 50"])
def test_rows_rise_only_as_forecast(rhythm):
    start = f'{{ kind = "start", gimmick = {{ kind = "rise", rows = "random", {rhythm} }} }}'
    level = f"triggers = [{{ on = 'begin', do = [{start}] }}]\n" + board("XXX....XXX")
    game, _ = played("", level, pieces="I")
    risen = 0
    for held in frames(".17 H " * 4):
        (coming,) = coming_rises(game)
        if game.step(held) & fd.Event.RISE:
            risen += 1
            assert (coming.turns, coming.frames) in ((1, 0), (0, 1))
        elif game.last_turn_end == game.frame:
            assert coming.turns != 1
    assert risen


def test_the_forecast_says_how_many_rows_and_how_soon():
    def forecast(script, rhythm):
        game, _ = played(script, f'gimmicks = [{{ kind = "rise", count = 2, {rhythm} }}]')
        return [(rise.rows, rise.wait_text, rise.is_imminent) for rise in coming_rises(game)]

    assert forecast(". H", "every_pieces = 3") == [(2, "in 2 pieces", False)]
    assert forecast(".70", 'every_time = "5s"') == [(2, "in 4 s", False)]
    assert forecast(".610", 'every_time = "5s"') == [(4, "after this piece", True)]


def test_a_longer_message_stays_longer():
    def shown_for(text):
        game, made = played(". H", say(text))
        while notes(game, made):
            game.step(0)
        return game.frame - 2

    assert (shown_for("Go"), shown_for("Go on " * 20 + "!")) == (248, 724)


def test_a_message_that_is_said_again_replaces_itself():
    game, made = played(". H .5 H", say("{pieces} down", "whenever = 1"))
    assert [note.text for note in notes(game, made)] == ["2 down"]


def test_a_lost_life_says_why_and_what_is_left():
    level = "goal = { lines = 9 }\npiece_limit = 2\n" + say("Stale")
    game, made = played(".31 H .5 H .5", level, rules="lives = 3\nready = 30")
    assert [note[1:] for note in notes(game, made)] == [
        ("Life lost · 2 lives left", "The goal was not met within the piece limit")
    ]
    assert call_outs(game) == []
    game.play(frames(".30"))
    assert [text for text, _ in call_outs(game)] == ["2 lives left"]


def test_a_hidden_board_shows_in_every_ready():
    level = 'gimmicks = ["x-ray"]\n' + board("X.........")
    game, made = played(".40", level, rules="lives = 2\nready = 30")
    game.step(RETRY)
    sight = Sight.of(made.rules, made.levels[0].gimmicks)
    assert {sight.block_opacity(game, game.frame, x, ord("X")) for x in range(10)} == {1}


@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.parametrize("size", [(480, 480), (1260, 620), (330, 440), (40, 40)])
def test_words_never_touch_the_field_nor_leave_the_repainted_part(size, touch):
    level = f'{EIGHT_PARTS}\nbriefing = "{"長い説明です。" * 60}"\n' + say("Look out " * 50)
    scene = scene_of(*played(". H", level, head=COUNTERS), size, touch)
    bare = Scene(*played(". H", EIGHT_PARTS), Skin(), scene.layout)
    image, field = painted(scene), scene.layout.field
    assert image.copy(field) == painted(bare).copy(field)
    with QPainter(image) as painter:
        painter.fillRect(scene.layout.drawn, QColor("black"))
    assert image.allGray()


def written(monkeypatch, module, scene):
    texts = []
    for name in {"_picture", "_placed"} & set(vars(module)):
        monkeypatch.setattr(module, name, inspect.unwrap(getattr(module, name)))
    monkeypatch.setattr(module, "write", lambda _, __, text, *rest, **more: texts.append(text))
    painted(scene)
    return texts


def test_what_has_no_room_is_counted_and_a_wide_view_has_room(monkeypatch):
    game, made = played("", EIGHT_PARTS, head=COUNTERS)
    small = written(monkeypatch, columns, scene_of(game, made))
    shown = sum(text.startswith("数") for text in small)
    assert {"TIME", f"{32 - shown} not shown"} <= set(small)
    assert small.count("0 / 9") + small.count("1 / 9") == 7
    wide = written(monkeypatch, columns, scene_of(game, made, (1260, 620)))
    assert sum(text.startswith("数") for text in wide) == 32


def test_where_only_one_fits_a_message_comes_first_in_play_and_the_briefing_on_pause(monkeypatch):
    game, made = played(". H", f'briefing = "{"Plan. " * 19}"\n' + say("Look out! " * 12))
    assert "Briefing" not in written(monkeypatch, note_cards, scene_of(game, made))
    assert "Briefing" in written(monkeypatch, note_cards, scene_of(game, made, halted=True))


@pytest.mark.parametrize(
    "text", ["Keep <b>it</b> low. " * 9, "長い説明" * 30, "🙂x" * 40, "W" * 90]
)
def test_wrapping_loses_nothing(text):
    lines = wrapped(text, 120, 14)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_width(line, 14) for line in lines) <= 120


def test_a_rise_is_still_announced_while_its_turn_clears_a_line():
    level = 'gimmicks = [{ kind = "rise", every_pieces = 2 }]\n' + board("XXX....XXX")
    game, _ = played(". H", level, pieces="I")
    assert (game.phase, coming_rises(game)[0].turns) == ("line-clear", 2)


@pytest.mark.parametrize("grade", ["S1", "Squire", "Champion", "Night owl", "Dragon Slayer"])
def test_a_grade_never_cuts_its_label_short(grade, monkeypatch):
    cut = []

    def write(painter, box, text, pixels, colour, bold=False):
        if text == "GRADE" and not fits(text, box.width(), pixels, bold=bold):
            cut.append((box.width(), pixels))

    monkeypatch.setattr(columns, "write", write)
    for cell in range(12, 34):
        for style in columns._styles(cell, 1):
            figure = Readout("figure", "GRADE", grade)
            columns._picture.__wrapped__(figure, round(5.8 * cell), style, Skin().theme)
    assert cut == []


def test_the_smallest_text_is_as_large_at_scale_2():
    assert (
        columns.table_pitch(Layout(400, 400, scale=2))
        >= 2 * columns.table_pitch(Layout(200, 200)) - 1
    )


def test_the_gauges_name_is_shortened_and_never_cut(monkeypatch):
    written = []
    monkeypatch.setattr("player.drawing.sides.write", lambda *args, **_: written.append(args[2]))
    game = fd.new_game(made := fd.load_course("speed-road"))
    for side in (240, 900):
        painted(scene_of(game, made, (side, side)))
    assert [text for text in written if "GAUGE" in text] == ["GAUGE", "CASCADE GAUGE"]
