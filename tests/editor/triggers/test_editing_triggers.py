"""Triggers, counters and grades, edited through the forms."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

import fd
from editor.forms.field_row import FieldRow
from editor.forms.palette import Palette
from editor.triggers.trigger_form import TriggerForm
from gui import back_to, click, dialog, field, focused, keys, run_frames, type_into
from player.drawing.readouts import counter_readouts, level_readouts
from player.drawing.scene import Scene
from schemas.actions import ACTIONS
from schemas.fields.model import fields_of

TRIGGERS = """triggers = [
  # Lights out.
  { when = "pieces >= 2", do = [{ kind = "start", gimmick = "fade" }] },
  { whenever = "height > 15", do = ["lose"] },  # A ceiling.
]"""
COUNTER = '[[counters]]\nname = "hits"\nlabel = "Boss hits"\n'


def cards(window, key="triggers", form="Level"):
    window.edit.properties.setCurrentIndex(["Level", "Defaults", "Rules", "Course"].index(form))
    return list(field(window, key, form=form).cards.values())


def opened(window, index=0, form="Level"):
    card = cards(window, form=form)[index]
    click(card.sentence)
    QApplication.processEvents()
    return card.form


def actions(form):
    return list(form.do.cards.values())


def choose(window, *searches):
    for words in searches:
        search = dialog(window, Palette).search
        QTest.keyClicks(search, words)
        QTest.keyClick(search, Qt.Key.Key_Return)
    back_to(window)


def pick(row, words):
    row.editor.box.activated.emit(row.editor.box.findText(words))


def triggers(window, level=0):
    return window.documents.current.course.levels[level].triggers


def drop(page, count):
    for _ in range(count):
        run_frames(page.session, 3)
        page.view.setFocus()
        keys("Space")
        run_frames(page.session, 1)


def test_triggers_read_as_sentences_and_have_no_form_until_opened(editing):
    window = editing(TRIGGERS)
    first, second = cards(window)
    assert (first.sentence.occasion.text(), second.sentence.deeds.text()) == (
        "When pieces >= 2",
        "lose",
    )
    assert window.findChildren(TriggerForm) == []
    first.sentence.setFocus()
    keys("Space", "Tab", "Tab", "Tab")
    assert focused() is first.form.condition.editor.line
    click(first.sentence)
    assert window.findChildren(TriggerForm) == []


def test_a_recipe_its_counter_and_the_format_are_one_undo_step(editing):
    window = editing("", "")
    document = window.documents.current
    before = document.source.text
    keys("Ctrl+A", "Ctrl+T")
    choose(window, "arcade")
    course = fd.parse_course(document.source.text)
    assert (course.format, [len(level.triggers) for level in course.levels]) == (2, [2, 2])
    assert [counter.name for counter in course.counters] == ["arcade_level"]
    assert focused() is cards(window)[0].form.condition.editor.line
    keys("Ctrl+Z")
    assert (document.source.text, cards(window)) == (before, [])


def test_the_format_is_raised_only_when_it_is_needed_also_by_typed_text(editing):
    window = editing("")
    document = window.documents.current
    type_into(field(window, "gravity"), "2")
    assert document.course.format == 1
    document.set_text("Type", document.source.text + "piece_limit = 9\n", gesture="typing")
    assert (document.course.format, document.history.count()) == (2, 2)


def test_every_kind_of_action_is_added_with_a_field_for_every_key(editing):
    window = editing("", "")
    keys("Ctrl+T")
    choose(window, "blank")
    form = cards(window)[0].form
    for kind, model in ACTIONS.items():
        click(form.do.add)
        choose(window, model.title, *(["scroll"] if kind in ("start", "apply") else []))
        assert set(actions(form)[-1].form.parts) == set(fields_of(model)) - {"kind"}
        assert [action.kind for action in triggers(window)[0].do] == [kind]
        assert window.documents.current.source.errors == []
        keys("Ctrl+Z")


def test_inherited_shorthand_is_edited_in_the_levels_own_copy(editing):
    window = editing("", "", defaults=TRIGGERS)
    type_into(actions(opened(window))[0].form.parts["gimmick"].form.parts["after"], "1s")
    type_into(actions(opened(window, 1))[0].form.parts["text"], "Too high")
    fade, ceiling = triggers(window)
    assert (fade.do[0].gimmick.after, ceiling.do[0].text) == (60, "Too high")
    assert triggers(window, 1)[0].do[0].gimmick.after == 240
    assert window.documents.current.source.text.count("# A ceiling.") == 2


def test_an_actions_gimmick_is_chosen_and_its_pattern_painted(editing):
    window = editing(TRIGGERS)
    slot = actions(opened(window))[0].form.parts["gimmick"]
    click(slot.choose)
    choose(window, "rising")
    pick(slot.form.parts["rows"], "pattern")
    assert "no pattern" in actions(cards(window)[0].form)[0].problem.text()
    click(slot.form.parts["pattern"].editor.paint)
    keys("Right", "Space")
    assert triggers(window)[0].do[0].gimmick.pattern.count("X") == 1
    assert window.documents.current.source.errors == []


def test_an_open_card_follows_its_trigger_and_comments_do_too(editing):
    window = editing(TRIGGERS)
    form = opened(window)
    cards(window)[0].later.trigger()
    assert [card.form for card in cards(window)] == [None, form]
    cards(window)[1].duplicate.trigger()
    type_into(form.condition, "pieces >= 9")
    assert [each.condition for each in triggers(window)] == [
        "height > 15",
        "pieces >= 9",
        "pieces >= 2",
    ]
    cards(window)[0].remove.trigger()
    text = window.documents.current.source.text
    assert (text.count("# Lights out."), "ceiling" in text) == (2, False)
    assert [card.form for card in cards(window)] == [form, None]


def test_with_several_levels_a_card_stands_for_those_that_have_its_trigger(editing):
    window = editing(TRIGGERS, 'triggers = [{ whenever = "height > 15", do = ["lose"] }]', "")
    keys("Ctrl+A")
    assert [card.sentence.occasion.text()[-8:] for card in cards(window)] == [
        "(1 of 3)",
        "(2 of 3)",
    ]
    form = opened(window, 1)
    type_into(form.condition, "height > 9")
    click(actions(form)[0].duplicate)
    assert triggers(window)[1] == triggers(window, 1)[0]
    assert (triggers(window)[1].whenever, len(triggers(window)[1].do)) == ("height > 9", 2)


def test_once_and_the_moment(editing):
    window = editing("triggers = [{ every_time = 60, do = [] }]")
    form, seen = opened(window), []
    for step in (form.once.click, form.once.click, lambda: type_into(form.condition, "0")):
        step()
        seen.append((triggers(window)[0].when, triggers(window)[0].whenever))
    form.once.click()
    pick(form.on, "At the goal")
    assert seen == [(1, None), (None, None), (None, 0)]
    assert triggers(window)[0].to_data() == {"on": "goal", "when": 0, "do": []}


def test_an_error_shows_as_it_is_typed_and_only_bad_grammar_is_held_back(editing):
    window = editing(TRIGGERS)
    condition = opened(window).condition
    type_into(condition, "lines >= ", enter=False)
    assert condition.complaint.isVisible()
    assert not window.commit_typing()
    type_into(condition, "hieght > 3", enter=False)
    assert 'did you mean "height"?' in condition.complaint.text()
    keys("Return")
    assert (triggers(window)[0].when, condition.complaint.isVisible()) == ("hieght > 3", True)
    keys("Ctrl+Z")
    assert not condition.complaint.isVisible()


def test_completion_lists_counters_values_and_functions(editing):
    window = editing(TRIGGERS, head=COUNTER)
    editor = opened(window).condition.editor
    type_into(editor, "1 + h", enter=False)
    popup = editor.completion.popup
    model = popup.model()
    listed = {
        model.index(row, 0).data().strip(): model.index(row, 1).data()
        for row in range(model.rowCount())
    }
    assert list(listed) == ["hits", "height", "holes", "height_at(x)", "used_hold"]
    assert (listed["hits"], listed["height"]) == ("Counter: Boss hits.", "The height of the stack.")
    QTest.keyClick(popup, Qt.Key.Key_Down)
    QTest.keyClick(popup, Qt.Key.Key_Return)
    assert (editor.line.text(), popup.isVisible()) == ("1 + height", False)
    assert window.documents.current.history.count() == 0
    QTest.keyClicks(editor.line, " > 30s")
    assert not popup.isVisible()
    QTest.keyClicks(editor.line, " or lines")
    QTest.keyClick(popup, Qt.Key.Key_Return)
    assert triggers(window)[0].when == "1 + height > 30s or lines"


def test_half_a_name_is_an_error_only_once_the_list_is_closed(editing):
    condition = opened(editing(TRIGGERS)).condition
    type_into(condition, "hol", enter=False)
    assert not condition.complaint.isVisible()
    QTest.keyClick(condition.editor.completion.popup, Qt.Key.Key_Escape)
    assert (condition.editor.line.text(), condition.complaint.isVisible()) == ("hol", True)


def test_a_message_completes_a_name_after_a_brace(editing):
    window = editing(TRIGGERS, head=COUNTER)
    text = actions(opened(window, 1))[0].form.parts["text"]
    type_into(text, "Only {hi", enter=False)
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Tab)
    assert text.editor.line.text() == "Only {hits}"


def test_an_action_can_name_a_new_counter(editing):
    window = editing('triggers = [{ do = [{ kind = "add", name = "score" }] }]')
    document = window.documents.current
    name = actions(opened(window))[0].form.parts["name"]
    for typed, expected in (("Lines", "score"), ("Boss hits", "boss_hits")):
        pick(name, "New counter…")
        question = dialog(window, QInputDialog)
        question.setTextValue(typed)
        question.accept()
        assert (name.editor.box.currentText(), triggers(window)[0].do[0].name) == (expected,) * 2
    assert (document.source.errors, document.history.count()) == ([], 1)


def test_counters_and_grades_are_added_and_a_rename_mends_them(editing):
    window = editing("")
    document = window.documents.current
    window.edit.properties.setCurrentIndex(3)
    click(field(window, "counters", form="Course").add)
    QTest.keyClicks(focused(), "hp")
    click(field(window, "grades", form="Course").add)
    (counter,), (grade,) = cards(window, "counters", "Course"), cards(window, "grades", "Course")
    type_into(grade.cells["when"], "hp > 2")
    type_into(counter.cells["name"], "health")
    assert (document.course.grades[0].when, grade.cells["when"].editor.line.text()) == (
        "health > 2",
    ) * 2
    keys("Ctrl+Z")
    assert (document.course.counters[0].name, document.course.grades[0].when) == ("hp", "hp > 2")
    type_into(counter.cells["name"], "lines")
    assert "already means" in counter.cells["name"].complaint.text()


@pytest.mark.parametrize(
    ("parts", "path"),
    [
        (
            {"defaults": TRIGGERS.replace("height", "hight")},
            ("defaults", "triggers", 1, "whenever"),
        ),
        (
            {"head": 'triggers = [{ do = [{ kind = "add", name = "x" }] }]'},
            ("triggers", 0, "do", 0, "name"),
        ),
        ({"head": COUNTER * 2}, ("counters", 1, "name")),
        ({"head": '[[grades]]\nname = "A"\nwhen = "x"'}, ("grades", 0, "when")),
        ({}, ("levels", 1, "triggers", 0, "do", 1, "level")),
    ],
)
def test_a_problem_leads_to_its_field(editing, parts, path):
    own = "" if parts else 'triggers = [{ do = ["lose", { kind = "go-to", level = 2 }] }]'
    window = editing("", own, **parts)
    problems = window.edit.problems
    row = [each.path for each in window.documents.current.problems].index(path)
    problems.itemClicked.emit(problems.item(row))
    (found,) = [row for row in window.findChildren(FieldRow) if row.isAncestorOf(focused())]
    assert (found.paths, found.isVisible()) == ([path], True)


def test_a_playtest_shows_values_and_firings_and_takes_up_a_retuned_trigger(editing, home):
    window = editing(TRIGGERS, pieces="I")
    condition, page = opened(window).condition, window.edit.playtest
    first, second = (card.sentence.fired for card in cards(window))
    keys("F5")
    drop(page, 3)
    keys("Esc")
    assert condition.editor.present.text() == "Now true (pieces is 3)"
    assert first.text().startswith("Fired at 0:00.1")
    type_into(condition, "piece == 'I' and time < 1min", enter=False)
    assert condition.editor.present.text() == "Now true (piece is I, time is 0:00.20)"
    keys("Esc", "F6", "F6")
    assert condition.editor.present.text() == "Now false (pieces is 1)"
    click(page.overlay.buttons[0])
    assert first.text() == ""
    type_into(condition, "pieces >= 3")
    page.resume()
    run_frames(page.session, 90)
    drop(page, 2)
    assert [gimmick.kind for gimmick in fd.games.active_gimmicks(page.view.game)] == ["fade"]
    keys("Esc", "Q")
    assert first.text().startswith("Fired in the last playtest at 0:00.")
    assert second.text() == "Did not fire in the last playtest"
    assert not condition.editor.present.isVisible()
    assert [fd.verify(fd.load_replay(each)) for each in (home / "replays").iterdir()] == [None] * 2


def test_a_trigger_of_frame_0_is_seen_and_looking_draws_no_random_number(editing):
    window = editing('triggers = [{ on = "begin", when = "random(9) < 9", do = [] }]')
    present = opened(window).condition.editor.present
    keys("F5", "Esc")
    assert (cards(window)[0].sentence.fired.text(), present.text()) == (
        "Fired at 0:00.00",
        "Now true",
    )
    assert window.edit.playtest.session.recorder.game.mission.draws == 1


def test_the_missions_keys_stay_out_of_the_way_until_they_are_used(editing):
    window = editing("", 'sequence = "I"\npiece_limit = 3')
    rows = [field(window, key) for key in ("repeat", "piece_limit", "briefing")]
    assert [row.isVisible() for row in rows] == [False] * 3
    window.documents.current.select([1])
    assert [row.isVisible() for row in rows] == [True] * 3


def test_levels_with_different_briefings_can_be_given_one(editing):
    window = editing('briefing = "One"', 'briefing = "Two"')
    keys("Ctrl+A")
    box = field(window, "briefing").editor.text
    assert (box.toPlainText(), box.placeholderText()) == ("", "mixed")
    type_into(box, "Both", enter=False)
    window.commit_typing()
    assert [level.briefing for level in window.documents.current.course.levels] == ["Both"] * 2


def test_the_course_tab_says_what_its_triggers_and_an_empty_label_mean(editing):
    window = editing("", head='counters = [{ name = "hits" }]')
    (counter,) = cards(window, "counters", "Course")
    assert counter.cells["label"].editor.line.placeholderText() == "not shown"
    notes = [field(window, "triggers", form=form)._empty.text() for form in ("Course", "Level")]
    assert notes == ["These run on every level, beside its own.", ""]


def test_a_boss_with_health_is_one_undo_step_and_shows_on_its_level_alone(editing):
    window = editing("", "goal = { lines = 30 }")
    document, text = window.documents.current, window.documents.current.source.text
    document.select([1])
    keys("Ctrl+T")
    choose(window, "health")
    course, shown = document.playable(), []
    for level in (1, 2):
        scene = Scene(fd.new_game(course, level=level), course, None, None)
        shown.append([each.label for each in level_readouts(scene) + counter_readouts(scene)])
    assert ["Damage" in labels for labels in shown] == [False, True]
    assert (course.levels[1].goal.kinds, document.problems) == (["counters"], [])
    document.history.undo()
    assert document.source.text == text


@pytest.mark.parametrize("form", ["Level", "Defaults", "Course"])
def test_a_recipe_that_sets_the_goal_is_offered_only_for_levels(editing, form):
    window = editing("")
    cards(window, form=form)
    field(window, "triggers", form=form).ask()
    palette = dialog(window, Palette)
    QTest.keyClicks(palette.search, "health")
    assert palette.tree.topLevelItemCount() == (form == "Level")
    palette.reject()
