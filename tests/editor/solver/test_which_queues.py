import threading

import pytest

from editor.solver import queues_dialog
from editor.solver.queues_dialog import QueuesDialog
from games import board
from gui import back_to, click, click_cell, dialog, keys, type_into
from solving_window import GAP, settle


@pytest.fixture
def asking(solved):
    """The window, and the dialog for its second level."""
    window, _ = solved("", "goal = { lines = 1 }\n" + board(GAP))
    window.documents.current.select([1])
    keys("Ctrl+Shift+E")
    found = dialog(window, QueuesDialog)
    back_to(found)
    return window, found


def listed(queues):
    model = queues.table.model()
    return "".join(model.index(row, 0).data() for row in range(model.rowCount()))


def search(queues, pattern, qtbot):
    type_into(queues.pattern, pattern)
    qtbot.waitUntil(lambda: queues.found is not None, timeout=60_000)


def test_a_pattern_is_checked_and_counted_as_it_is_typed(asking):
    _, queues = asking
    type_into(queues.pattern, "T,[SZ", enter=False)
    assert queues.note.text() == 'Character 3: this "[" is never closed'
    assert not queues.search.isEnabled()
    type_into(queues.pattern, "T,[SZ]p2,*", enter=False)
    assert (queues.note.text(), queues.search.isEnabled()) == ("14 queues", True)
    for seed, is_valid in (("4294967296", False), ("4294967295", True)):
        type_into(queues.seed, seed, enter=False)
        assert (queues.search.isEnabled(), "seed" in queues.note.text()) == (is_valid, not is_valid)


def test_the_queues_are_filtered_and_previewed_and_one_becomes_the_sequence(asking, qtbot):
    window, queues = asking
    search(queues, "*", qtbot)
    assert queues.summary.text() == "6 of 7 queues solvable (85.7%)"
    by_filter = {}
    for index in reversed(range(queues.filter.count())):
        queues.filter.setCurrentIndex(index)
        by_filter[queues.filter.currentText()] = "".join(sorted(listed(queues)))
    assert by_filter == {
        "All (7)": "IJLOSTZ",
        "Solvable (6)": "IJLSTZ",
        "Exactly one solution (3)": "ISZ",
        "Unsolvable (1)": "O",
        "Unknown (0)": "",
    }
    click_cell(queues.table, listed(queues).index("T"), 0)
    preview = queues.preview
    qtbot.waitUntil(lambda: preview.verdict.text() == "Solvable in 1 piece, 3 ways", timeout=30_000)
    assert [piece.kind for piece in preview.browser.page.pieces] == ["T"]
    click(queues.use)
    back_to(window)
    document = window.documents.current
    assert [(level.sequence, level.repeat) for level in document.course.levels] == [
        (None, True),
        ("T", False),
    ]
    assert document.history.count() == 1
    assert settle(window, qtbot).verdict.text() == "Solvable in 1 piece, 3 ways"


def test_a_new_pattern_drops_the_old_answers(asking, qtbot):
    _, queues = asking
    search(queues, "[IO]", qtbot)
    assert queues.use.isEnabled()
    type_into(queues.pattern, "T", enter=False)
    assert (queues.table.isVisible(), queues.use.isEnabled()) == (False, False)
    assert queues.preview.browser.solution is None


@pytest.mark.parametrize("way", ["cancel", "close", "edit"])
def test_a_search_ends_with_its_question(asking, monkeypatch, way):
    window, queues = asking
    ended = threading.Event()

    def endless(*_, progress, **__):
        try:
            while True:
                progress(0.5)
                ended.wait(0.002)
        finally:
            ended.set()

    monkeypatch.setattr(queues_dialog, "survey", endless)
    type_into(queues.pattern, "*p4")
    assert queues.jobs.isVisible()
    if way == "cancel":
        click(queues.jobs.cancel_button)
    elif way == "close":
        keys("Esc")
    else:
        window.documents.current.set_values("Paint", {("levels", 1, "board"): "X........."})
    assert ended.is_set()
