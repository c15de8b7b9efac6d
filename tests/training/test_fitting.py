import json
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from fd.bot.core.weights import HOLE, Styles, Weights
from fd.bot.styles import fitted_styles
from games import ROOT


@pytest.fixture
def training(monkeypatch):
    # It is no part of the installed package. At the end of the path, the sources hide nothing.
    monkeypatch.setattr("sys.path", [*sys.path, str(ROOT)])
    import training.fitting

    return training


def test_the_data_has_the_features_of_every_lesson(training):
    fitted = fitted_styles().values
    assert list(fitted) == list(training.lessons.LESSONS)
    for name, lesson in training.lessons.LESSONS.items():
        assert set(lesson.start) | set(lesson.fixed) <= set(Weights(fitted[name]).values)


def test_a_drill_tells_fitted_weights_from_poor_ones(training):
    drill = replace(training.lessons.LESSONS["fours"].drills[2], pieces=150)
    fitted = fitted_styles()
    poor = Styles(fitted.values | {"fours": fitted.values["survival"]})
    assert training.self_play.points(drill, fitted, 0) > training.self_play.points(drill, poor, 0)


def test_a_fit_rewrites_only_its_style_in_units_of_a_hole(training, monkeypatch, tmp_path):
    fitting, lessons, before = training.fitting, training.lessons.LESSONS, fitted_styles().values
    drills = [replace(lessons["digging"].drills[0], pieces=5)]
    monkeypatch.setitem(
        lessons, "digging", replace(lessons["digging"], drills=drills, generations=4)
    )
    monkeypatch.setattr(fitting, "_FILE", tmp_path / "styles.json")
    monkeypatch.setattr(fitting, "worker_pool", lambda: ThreadPoolExecutor(1))
    fitting._FILE.write_text(json.dumps(before))
    fitting.main(["digging"])
    after = json.loads(fitting._FILE.read_text())
    assert [name for name in before if after[name] != before[name]] == ["digging"]
    new = after["digging"]
    hole = 2 * new["column_transitions"] + new["holes"] + new["rows_with_holes"]
    assert hole == pytest.approx(-HOLE, abs=2)
