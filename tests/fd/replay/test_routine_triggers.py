"""A trigger that fires after every piece must not bury the events that matter."""

import fd
from fd.engine import events
from fd.replay.event_words import event_words
from fd.replay.landmarks import event_filters, frames_with, notable_frames
from games import course, frames

ADD = 'do = [{ kind = "add", name = "score", value = 1 }]'


def analysis():
    level = f'triggers = [{{ {ADD} }}, {{ when = "pieces == 2", {ADD} }}]'
    return fd.Analysis(fd.Playback(fd.run(course(level, pieces="O"), frames(".2 H .2 " * 3))))


def test_only_the_filter_for_triggers_lists_a_routine_one():
    played = analysis()
    filters = event_filters(played)
    assert notable_frames(played, filters["Notable events"]).tolist() == [8]
    assert frames_with(played, filters["Triggers"]).tolist() == [3, 8, 13]
    assert notable_frames(played, events.TRIGGER | events.LOCK).tolist() == [3, 8, 13]


def test_a_routine_trigger_is_named_last_unless_triggers_are_asked_for():
    routine, rare = "trigger 1 (After each piece)", "trigger 2 (When pieces == 2)"
    words = event_words(analysis(), 8)
    assert (words[0], words[-1]) == (rare, routine)
    assert event_words(analysis(), 8, first=events.TRIGGER)[:2] == [routine, rare]
